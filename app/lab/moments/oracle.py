"""The oracle student, who knows how the real lesson went on."""

import re

from app.frozen import Frozen
from app.lab.moments.talk import Talk, fitted, in_turns
from app.lab.students.student import Typed, own_words
from app.llm.chat import Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.moments.moment import Moment, lines_in
from app.tutor.conversation import MAX_MESSAGE_LENGTH
from app.tutor.prompt_tags import defused, marked

# A model may copy from the continuation, whose tutor's lines must not reach the tutor under test.
_TURN_NUMBER = re.compile(r"\bTurn \d+\W{0,3}(?=(?:tutor|student)\W{0,3}:)", re.IGNORECASE)
_LATER_LABEL = re.compile(r"\n\W{0,3}student\W{0,3}:\**[ \t]*", re.IGNORECASE)
_TELLING = 30  # Characters. A student may well say a shorter line of their own accord.


class Oracle(Frozen):
    model: ModelSettings
    briefing: str
    answer: str
    room: int  # Characters of the lesson so far, and again of its continuation.

    async def next_message(self, provider: Provider, moment: Moment, replayed: Talk) -> Typed:
        prompt, timeout = self.prompt(moment, replayed), provider.reply_timeout
        call = await provider.complete(prompt, self.model, timeout=timeout, on_text=lambda it: None)
        if call.ending is not Ending.COMPLETE:
            return Typed(call, failure=call.ending.value)
        unnumbered = _TURN_NUMBER.sub("\n", without_reasoning(call.text))
        text = _LATER_LABEL.sub("\n", own_words(f"\n{unnumbered}"))
        for who, line in lines_in(moment.student.reference):
            if who == "tutor" and len(line) >= _TELLING:
                text = text.replace(line, "")
        text = text.strip()[:MAX_MESSAGE_LENGTH]
        return Typed(call, text, None if text else Ending.EMPTY.value)

    def prompt(self, moment: Moment, replayed: Talk) -> list[Message]:
        """The student is the model's own side of the chat."""
        real = moment.student
        known = {
            "The lesson": real.context,
            "The student": real.trait.persona,
            "How the real lesson went on": real.reference.strip() or "It ended here.",
        }
        parts = (f"{name}:\n{defused(it[: self.room])}" for name, it in known.items() if it.strip())
        briefing = "\n\n".join(it.strip() for it in (self.briefing, *parts, self.answer))
        turns = in_turns(
            [*fitted([(it.role, it.text) for it in moment.context], self.room), *replayed]
        )
        if turns[0][0] == "student":  # Some chat templates demand that the user speaks first.
            turns.insert(0, ("tutor", "(The lesson is under way.)"))
        chat = (
            Message(role="user", content=marked(who, defused(text)))
            if who == "tutor"
            else Message(role="assistant", content=defused(text))
            for who, text in turns
        )
        return [Message(role="system", content=briefing), *chat]
