"""What the fast tracer makes of a message."""

from app.frozen import Frozen, off_unless_given


class FastReading(Frozen):
    # Letters of the paper's features, in order. If it is unsure, without what lacks evidence.
    features: str
    # What the exact checks found, such as "13 + 12 is 25, not 26."
    justification: str = ""
    # Why it is unsure, in a few words. None if it is sure.
    doubt: str | None = None
    # Names the weights that were used, so that a retrained tracer shows in the record.
    weights: str
    rules: int = off_unless_given(1)  # The version of the checks, and of what they allow.
    total_ms: float
