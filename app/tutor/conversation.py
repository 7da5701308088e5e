"""What has been said so far, and what the method made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.content.problem import Problem
from app.llm.chat import PromptImage

MAX_MESSAGE_LENGTH = 2000
"""Characters in a student's message, free-text answer or open answer."""


@dataclass(frozen=True)
class SketchInPrompt:
    """A sketch that came with a message."""

    background: str  # Such as "on squared paper".
    labels: tuple[str, ...] = ()
    picture: PromptImage | None = None
    was_shown: bool = False  # In its own turn. An old one loses its picture.


@dataclass(frozen=True)
class Exchange:
    """An earlier turn."""

    student: str
    reply: str | None  # None if no complete reply came.
    features: str | None = None  # None if the message was not traced.
    justification: str = ""
    intents: tuple[str, ...] = ()
    # The message may be why its turn failed, as under a content filter. No later prompt has it.
    set_aside: bool = False
    drawing: SketchInPrompt | None = None

    @property
    def words(self) -> str:
        """All that the student typed, on a sketch too."""
        labels = self.drawing.labels if self.drawing else ()
        return "\n".join(filter(None, [self.student, *labels]))


@dataclass(frozen=True)
class Conversation:
    problem: Problem
    greeting: str
    earlier: tuple[Exchange, ...]
    message: str  # The student's latest, which the tutor has yet to answer.
    # This turn's, by trial: true for an arrow's own intent.
    draws: Mapping[str, bool] = field(default_factory=dict, hash=False)
    drawing: SketchInPrompt | None = None  # That came with the message.

    @property
    def latest(self) -> Exchange:
        return Exchange(self.message, reply=None, drawing=self.drawing)

    @property
    def recalled(self) -> list[Exchange]:
        """The earlier turns that go into a prompt."""
        return [exchange for exchange in self.earlier if not exchange.set_aside]
