"""The figures' font, and how much room a text needs in it."""

from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.font_manager import get_font
from matplotlib.ft2font import LoadFlags

from app.render.wording import one_line

# It comes with matplotlib, so a figure is the same on every machine.
FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
SMALL, LARGE = 7.0, 8.0  # In points.
LEADING = 1.25


def width_of(text: str, size: float = SMALL) -> float:
    return sum(map(_advance, text)) * size


def in_font(character: str) -> bool:
    return bool(get_font(FONT).get_char_index(ord(character)))


def wrapped(text: str, width: float, most: int = 4, size: float = SMALL) -> list[str]:
    """In `most` lines at most. What is left over becomes an ellipsis."""
    lines: list[str] = []
    rest = one_line(text)
    while rest and len(lines) < most:
        end = _fitting(rest, width, size)
        if end < len(rest) and len(lines) == most - 1:
            return [*lines, rest[: _fitting(rest, width - size, size)].rstrip() + "…"]
        if end < len(rest):
            breaks = (rest.rfind(" ", 0, end + 1), max(rest.rfind(it, 0, end) for it in "-_"))
            end = next((it + 1 for it in breaks if it > 0), end)
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines


def _fitting(text: str, width: float, size: float) -> int:
    for end, character in enumerate(text):
        width -= _advance(character) * size
        if width < 0:
            return max(end, 1)
    return len(text)


@cache
def _advance(character: str) -> float:
    if not in_font(character):
        return 1.15  # The width of the box that stands in for it.
    font = get_font(FONT)
    font.set_size(100, 72)
    return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
