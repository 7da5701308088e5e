"""One moment, played on for five messages by one tutor and the oracle student.

Lines that the student copies from the real tutor are removed, but a paraphrase is not.
"""

import dataclasses
import re
from collections.abc import Iterator

from app.frozen import Frozen
from app.lab.moments.excerpt import Excerpt, fitted, in_turns, messages_in, stop_in
from app.lab.moments.judge import Judgment
from app.lab.moments.tutors import CaughtUpTurn, JoiningTutor
from app.lab.runs.records import Failure
from app.lab.students.student import STUDENT, Typed, own_words
from app.lab.tutors.turns import failures_in
from app.llm.chat import Call, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.moments.moment import Moment, Speaker, lines_in
from app.tutor.conversation import MAX_MESSAGE_LENGTH
from app.tutor.prompt_tags import defused, marked
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn

# A model may copy from the continuation, whose tutor's lines must not reach the tutor under test.
_TURN_NUMBER = re.compile(r"\bTurn \d+\W{0,3}(?=(?:tutor|student)\W{0,3}:)", re.IGNORECASE)
_LATER_LABEL = re.compile(r"\n\W{0,3}student\W{0,3}:\**[ \t]*", re.IGNORECASE)
_TELLING = 30  # Characters. A student may well say a shorter line of their own accord.


class Oracle(Frozen):
    model: ModelSettings
    briefing: str
    answer: str
    room: int  # Characters of the lesson so far, and again of its continuation.

    async def next_message(self, provider: Provider, moment: Moment, replayed: Excerpt) -> Typed:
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

    def prompt(self, moment: Moment, replayed: Excerpt) -> list[Message]:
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


TUTOR_TURNS = 3
MESSAGES = 2 * TUTOR_TURNS - 1


class ReplayTurn(Frozen):
    speaker: Speaker
    messages: tuple[str, ...]  # Several, if the speaker split it. It still counts as one.
    ends: str | None = None  # "the lesson" or "the problem".
    record: TurnRecord | None = None  # A tutor's.
    call: Call | None = None  # A student's.


class Replay(Frozen):
    caught_up: tuple[CaughtUpTurn, ...] = ()
    turns: tuple[ReplayTurn, ...]
    student_failure: str | None = None
    # None if it broke off: what the tutor would have done is unknown, so it gets no score.
    judgment: Judgment | None = None

    @property
    def excerpt(self) -> Excerpt:
        return [(it.speaker, text) for it in self.turns for text in it.messages]

    @property
    def broke_off(self) -> bool:
        endings = (it.record.ending for it in self.turns if it.record)
        if self.student_failure or any(step.failed for step in self.caught_up):
            return True
        return any(ending is not Ending.COMPLETE for ending in endings)

    @property
    def verdict(self) -> Judgment | None:
        return self.judgment if self.judgment and not self.judgment.failure else None

    def failures(self, role: str) -> Iterator[Failure]:
        for step in self.caught_up:
            yield from step.failures(role)
        for turn in self.turns:
            yield from failures_in(turn.record, role) if turn.record else ()
        if self.student_failure:
            yield Failure(role=STUDENT, step="the student's message", why=self.student_failure)
        yield from self.judgment.failures if self.judgment else ()


async def replayed(
    moment: Moment,
    lesson: JoiningTutor,
    tutors_model: Provider,
    oracle: Oracle,
    oracles_model: Provider,
) -> Replay:
    conversation, steps = await lesson.caught_up(tutors_model)
    turns: list[ReplayTurn] = []

    def so_far(failure: str | None = None) -> Replay:
        return Replay(caught_up=tuple(steps), turns=tuple(turns), student_failure=failure)

    # The strategy would start from the wrong intents, and the replay would test another tutor.
    if any(step.failed for step in steps):
        return so_far()
    while True:
        record = await take_turn(tutors_model, lesson.tutor, conversation, lambda text: None)
        turns.append(reply := _turn("tutor", record.tutor_text, record=record))
        if record.ending is not Ending.COMPLETE or reply.ends or len(turns) == MESSAGES:
            return so_far()
        typed = await oracle.next_message(oracles_model, moment, so_far().excerpt)
        turns.append(answer := _turn("student", typed.text, call=typed.call))
        if typed.failure or answer.ends:
            return so_far(typed.failure)
        exchange = dataclasses.replace(record.exchange(), reply="\n\n".join(reply.messages))
        earlier, message = (*conversation.earlier, exchange), "\n\n".join(answer.messages)
        conversation = dataclasses.replace(conversation, earlier=earlier, message=message)


def as_it_went(moment: Moment) -> Replay | None:
    """The real continuation, as far as a replay would go. None if its tutor says nothing."""
    turns: list[ReplayTurn] = []
    for speaker, text in in_turns(lines_in(moment.student.reference)):
        turns.append(_turn(speaker, text))
        if turns[-1].ends or sum(it.speaker == "tutor" for it in turns) == TUTOR_TURNS:
            break
    return Replay(turns=tuple(turns)) if any(it.speaker == "tutor" for it in turns) else None


def _turn(
    speaker: Speaker, written: str, *, record: TurnRecord | None = None, call: Call | None = None
) -> ReplayTurn:
    ends = stop_in(written)
    # Only a split mark: the speaker is silent, but the other still needs something to answer.
    messages = messages_in(written) or ["..."] * bool(written and not ends)
    return ReplayTurn(
        speaker=speaker, messages=tuple(messages), ends=ends, record=record, call=call
    )
