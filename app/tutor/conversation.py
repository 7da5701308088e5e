"""What has been said so far, and what the method made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.content.problem import Problem

MAX_MESSAGE_LENGTH = 2000  # A student's.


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


@dataclass(frozen=True)
class Conversation:
    problem: Problem
    greeting: str
    earlier: tuple[Exchange, ...]
    message: str  # The student's latest, which the tutor has yet to answer.
    # This turn's, by trial: true for an arrow's own intent.
    draws: Mapping[str, bool] = field(default_factory=dict, hash=False)

    @property
    def recalled(self) -> list[Exchange]:
        """The earlier turns that go into a prompt."""
        return [exchange for exchange in self.earlier if not exchange.set_aside]
