"""Notice a student who is going in circles, from their own words alone."""

from collections.abc import Sequence
from enum import StrEnum


class Circling(StrEnum):
    REPEATING = "repeating"
    STUCK = "stuck"


def circling(messages: Sequence[str]) -> Circling | None:
    """As of the last of a student's messages, which are in order."""
    return Circling.REPEATING if len(messages) > 2 and len({*messages[-3:]}) == 1 else None
