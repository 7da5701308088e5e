"""What the fast tracer makes of a message."""

from app.frozen import Frozen, off_unless_given


class FastReading(Frozen):
    features: str
    """Letters of the paper's features, in order. If it is unsure, without what lacks evidence."""
    justification: str = ""
    """What the exact checks found, such as `13 + 12 is 25, not 26.`"""
    doubt: str | None = None
    """Why it is unsure, in a few words. Null if it is sure."""
    weights: str
    """Names the weights that were used, so that a retrained tracer shows in the record."""
    rules: int = off_unless_given(1)
    """The version of the checks, and of what they allow. Left out, it is 1."""
    total_ms: float
    """How long it took."""
