"""What a turn's `reply_status` means to a report."""

from collections.abc import Mapping

from app.db.tables import OVERTAKEN
from app.llm.chat import Ending

NOT_FAILED = (Ending.COMPLETE, *OVERTAKEN)


def unsteered_warning(counts: Mapping[str, tuple[int, int]]) -> str:
    """From each condition's replies that were shown unsteered, and all that were shown."""
    parts = [
        f"{unsteered:,} of {shown:,} in {condition}"
        for condition, (unsteered, shown) in counts.items()
        if unsteered
    ]
    if not parts:
        return ""
    return (
        f"Students saw replies that were not steered as designed: {', '.join(parts)}. Tracing or "
        "picking intents had failed, and the tutor answered anyway. That makes the conditions "
        "more alike than the design says, so report it with any result."
    )
