"""What the fast tracer makes of a message."""

from app.frozen import Frozen


class FastReading(Frozen):
    # Letters of the paper's features, in order. Its best guess, even when it is unsure.
    features: str
    # What the exact checks found, such as "13 + 12 is 25, not 26."
    justification: str = ""
    # Why it is unsure, in a few words. None if it is sure.
    doubt: str | None = None
    # Names the weights that were used, so that a retrained tracer shows in the record.
    weights: str
    total_ms: float
