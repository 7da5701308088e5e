"""A simulated student's next message. The student never sees the solution or the rubric."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from app.content.problem import Problem
from app.files.reading import read_yaml
from app.frozen import Frozen
from app.lab.students.persona import Persona
from app.llm.chat import Call, Ending, Message, ModelSettings
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.settings import Settings
from app.study.conditions.condition_file import model_settings
from app.study.languages import LANGUAGES, Language
from app.text.figures import with_descriptions
from app.tutor.conversation import MAX_MESSAGE_LENGTH, Exchange
from app.tutor.prompt_tags import defused, marked

STUDENT = "student"  # The role.

# A small model would write an essay, and then the tutor's answer to it.
_TWO_SENTENCES = r"""
root ::= sentence (" " sentence)?
sentence ::= [^.?!<\n] ([^.?!<\n] | [0-9] "." [0-9]){1,160} [.?!]
"""
_LEAVES = re.compile(r"\[\s*END\s*\]", re.IGNORECASE)
_OWN_LABEL = re.compile(r"\A\W{0,3}student\W{0,3}:\**\s*|</?student>", re.IGNORECASE)
_SPEAKS_FOR_THE_TUTOR = re.compile(r"(?:\n\W{0,3}tutor\W{0,3}:|<tutor>).*", re.I | re.DOTALL)


class _Prompts(Frozen):
    student: str
    misconception: str
    language: str
    answer: str


class Acting(Frozen):
    """How a model is asked to play any student."""

    model: ModelSettings
    prompts: _Prompts

    @classmethod
    def under(cls, settings: Settings) -> Self:
        grammar = _TWO_SENTENCES if settings.embedded else None
        temperature = 0.7 if settings.embedded else 1
        model = model_settings(settings, "", temperature=temperature, top_p=1, grammar=grammar)
        return cls(model=model, prompts=_prompts())


@dataclass(frozen=True)
class Typed:
    call: Call
    text: str = ""  # As a chat would take it. Empty if the student left, or if the call failed.
    failure: str | None = None


@dataclass(frozen=True)
class Student:
    acting: Acting
    persona: Persona
    problem: Problem
    greeting: str
    misconception: str = ""
    language: Language = "en"

    async def next_message(self, provider: Provider, earlier: Sequence[Exchange]) -> Typed:
        call = await provider.complete(
            self.prompt(earlier),
            self.acting.model,
            timeout=provider.reply_timeout,
            on_text=lambda text: None,
        )
        if call.ending is not Ending.COMPLETE:
            return Typed(call, failure=call.ending.value)
        said = own_words(call.text)
        text = _LEAVES.sub("", said).strip()[:MAX_MESSAGE_LENGTH]
        if not text and not (earlier and _LEAVES.search(said)):
            return Typed(call, failure=Ending.EMPTY.value)
        return Typed(call, text)

    def prompt(self, earlier: Sequence[Exchange]) -> list[Message]:
        """The student is the model's own side of the chat."""
        chat = [_heard(with_descriptions(self.greeting))]
        for exchange in earlier:
            chat.append(Message(role="assistant", content=defused(exchange.student)))
            chat.append(_heard(exchange.reply or "(No reply came.)"))
        return [self._briefing(), *chat]

    def _briefing(self) -> Message:
        prompts, language = self.acting.prompts, LANGUAGES[self.language]
        parts = [
            prompts.student,
            f"The problem:\n{with_descriptions(self.problem.statement)}",
            self.persona.behaviour,
            self.misconception and f"{prompts.misconception.strip()}\n{self.misconception}",
            f"{prompts.language.strip()} {language}." if self.language != "en" else "",
            prompts.answer,
        ]
        return Message(role="system", content="\n\n".join(it.strip() for it in parts if it.strip()))


def own_words(written: str) -> str:
    """A model may label its message, and go on to write the tutor's."""
    return _OWN_LABEL.sub("", _SPEAKS_FOR_THE_TUTOR.sub("", without_reasoning(written)))


def _heard(reply: str) -> Message:
    return Message(role="user", content=marked("tutor", defused(reply)))


@cache
def _prompts() -> _Prompts:
    return read_yaml(Path(__file__).with_name("prompts.yaml"), _Prompts)
