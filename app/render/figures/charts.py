"""The heat map, and what every chart that is one column wide shares. They suit a phone."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from matplotlib.ticker import MaxNLocator

from app.render.figures.drawing import (
    FAINT,
    GREY,
    INK,
    ONE_COLUMN,
    WHITE,
    Drawing,
    DrawnText,
    Pen,
    shade,
)
from app.render.figures.lettering import LARGE, width_of, wrapped
from app.render.wording import number

GAP = 6.0
_ROW, _NARROWEST, _WIDEST_LABEL = 14.0, 12.0, 92.0

# Its words, and a shade from 0 to 1. With no shade it is a total, beside the map.
Cell = tuple[str, float | None]


def heat_map(
    title: str, columns: Sequence[str], rows: Mapping[str, Sequence[Cell]], across: str = ""
) -> Drawing:
    """`across` says what the columns are."""
    drawing, top = titled(title)
    lines = [(across, [(name, None) for name in columns]), *rows.items()]
    left = label_width(label for label, _ in lines)
    widest = max((width_of(words) for _, cells in lines for words, _ in cells), default=0)
    wide = max((ONE_COLUMN - left) / max(1, len(columns)), widest + 1, _NARROWEST)
    for line, (label, cells) in enumerate(lines):
        y = top + _ROW * line
        if label:
            drawing.texts.append(DrawnText(fitted(label), (0, y + _ROW / 2)))
        for place, (words, strength) in enumerate(cells):
            x, colour = left + wide * place, GREY
            if strength is not None:
                drawing.box(Pen(WHITE, fill=shade(strength)), (x, y), wide, _ROW)
                colour = WHITE if strength > 0.75 else INK
            if words:
                centre = (x + wide / 2, y + _ROW / 2)
                drawing.texts.append(DrawnText(words, centre, "center", colour=colour))
    drawing.width = max(ONE_COLUMN, left + wide * len(columns))
    drawing.height = top + _ROW * len(lines) + 2
    return drawing


def titled(title: str) -> tuple[Drawing, float]:
    """A new chart, and where its title ends."""
    drawing = Drawing(ONE_COLUMN)
    return drawing, drawing.write(wrapped(title, ONE_COLUMN, 2, LARGE), (0, 0), size=LARGE) + 4


def draw_axis(
    drawing: Drawing,
    ticks: Mapping[float, str],
    end: float,
    corner: tuple[float, float],
    high: float,
) -> Callable[[float], float]:
    """From 0 to `end`, under a plot with that top left corner. Returns the x of a value."""
    left, top = corner

    def x_of(value: float) -> float:
        return left + (ONE_COLUMN - left - 2 * GAP) * value / end

    for value, words in ticks.items():
        drawing.line(Pen(FAINT, 0.4), (x_of(value), top), (x_of(value), top + high))
        drawing.texts.append(DrawnText(words, (x_of(value), top + high + 7), "center", colour=GREY))
    drawing.height = top + high + 14
    return x_of


def round_ticks(values: Sequence[float]) -> dict[float, str]:
    """A few that span the values, each with its label."""
    low, high = min(values), max(values)
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high if high > low else low + 1)
    places = max(0, -math.floor(math.log10(ticks[1] - ticks[0]) + 1e-9))
    return {round(float(tick), places): number(tick, places) for tick in ticks}


def label_width(labels: Iterable[str]) -> float:
    return max((width_of(fitted(label)) for label in labels), default=0) + GAP


def fitted(label: str) -> str:
    return "".join(wrapped(label, _WIDEST_LABEL, 1))
