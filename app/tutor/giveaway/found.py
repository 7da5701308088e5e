"""What the detector finds. Records hold it, so it imports nothing of the detector."""

from typing import Literal

from app.frozen import Frozen

Kind = Literal["answer", "step"]


class Giveaway(Frozen):
    kind: Kind
    """What is given away."""
    step: int | None
    """The rubric step's number, from 1. Null for an answer, and for what belongs to no one step."""
    quote: str
    """The reply's words."""
    what: str
    """For a reader: a value, a name, or the step's text."""
