"""What either method of grouping gives back."""

from dataclasses import dataclass

from app.files.decoding import storable

SKETCHES = "Sketches"  # The title of the group for those that no words place.
MAX_TITLE_LENGTH = 100
"""Characters in the title of a group of approaches."""
MAX_NEW_GROUPS = 8
MAX_TEXT_LENGTH = 400  # Of a longer message, only the beginning decides its group.


@dataclass(frozen=True)
class Group:
    texts: tuple[str, ...]  # The clearest first. No text is in two groups.
    listed: str = ""  # The approach in the problem's list, if it is one of those.
    title: str = ""


def as_title(text: str) -> str:
    return " ".join(storable(text).split())
