"""What the check of a reply finds. Records hold it, so it imports nothing of the check."""

from app.frozen import Frozen


class Struck(Frozen):
    """A sentence that the student never saw whole. What followed it went with it."""

    sentence: str
    """The sentence."""
    cause: str
    """Why it was struck."""
