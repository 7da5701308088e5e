"""Panels in a grid, on as many pages as they need."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from app.paper.figures.panel import DIAMOND, GUTTER, HEIGHT, PITCHES, Panel, draw_plot, middles
from app.render.figures.drawing import (
    GREY,
    ONE_COLUMN,
    PAGE_HEIGHT,
    TWO_COLUMNS,
    Drawing,
    Pen,
    Point,
    height_of,
)
from app.render.figures.lettering import LARGE, width_of, wrapped
from app.render.wording import one_line, sentences

_NARROWEST_COLUMN = 36


@dataclass(frozen=True)
class Page:
    drawing: Drawing
    panels: Sequence[Panel]
    legend: str  # What its marks mean, for the caption.


def pages_of(panels: Sequence[Panel], conditions: Sequence[str]) -> list[Page]:
    # Columns widen so that no name is broken inside a word. Names too long for that get numbers.
    words = (word for name in conditions for word in re.split("(?<=[-_ ])", one_line(name)))
    column = max(_NARROWEST_COLUMN, *(width_of(word) + 4 for word in words))
    named = GUTTER + 4 + len(conditions) * column <= TWO_COLUMNS
    needed = GUTTER + 4 + len(conditions) * (column if named else _NARROWEST_COLUMN)
    fit = min(3, max(1, int(TWO_COLUMNS / needed)))
    across = math.ceil(len(panels) / math.ceil(len(panels) / fit))
    whole = ONE_COLUMN if across == 1 and needed <= ONE_COLUMN else TWO_COLUMNS
    width = whole / across

    _, slot = middles(width, len(conditions))
    names, key = [wrapped(name, slot - 3, most=4) for name in conditions], ""
    if not named or max(map(len, names)) > 3:
        names = [[str(place)] for place in range(1, len(names) + 1)]
        key = "Conditions: " + "; ".join(f"{n}, {it}" for n, it in enumerate(conditions, 1)) + "."

    titles = [wrapped(it.title, width - 24, most=2, size=LARGE) for it in panels]
    above = max(height_of(it, LARGE) for it in titles) + 4 + 13 * any(it.p for it in panels)
    p_row = any(column.p for panel in panels for column in panel.columns)
    step = above + HEIGHT + max(map(height_of, names)) + 10 * p_row + 24
    each = across * int(PAGE_HEIGHT / step)

    pages = []
    for first in range(0, len(panels), each):
        shown = panels[first : first + each]
        drawing = Drawing(whole, math.ceil(len(shown) / across) * step - 4)
        pitches = [next((it for it in PITCHES if p.swarms(width, it)), None) for p in shown]
        # One size of dot throughout, or none, so that the panels can be compared by eye.
        pitch = None if None in pitches else min(filter(None, pitches))
        for place, panel in enumerate(shown):
            left, top = place % across * width, place // across * step + 2
            if len(shown) > 1:
                drawing.write([f"({ascii_lowercase[place]})"], (left + 2, top), size=LARGE)
            drawing.write(titles[first + place], (left + 19, top), size=LARGE)
            draw_plot(drawing, panel, (left, top + above), width, pitch)
            _label_columns(drawing, panel, names, (left, top + above), width)
        pages.append(Page(drawing, shown, sentences(_legend(shown, pitch), key)))
    return pages


def _label_columns(
    drawing: Drawing, panel: Panel, names: Sequence[list[str]], at: Point, width: float
) -> None:
    (left, top), (centres, _) = at, middles(width, len(names))
    under = top + HEIGHT + 4 + max(map(height_of, names))
    for centre, name, column in zip(centres, names, panel.columns, strict=True):
        drawing.write(name, (left + centre, top + HEIGHT + 3), "center")
        rows = [f"{len(column.values):,}", *filter(None, [column.p])]
        drawing.write(rows, (left + centre, under), "center", colour=GREY)
    rows = ["n", "p"][: 1 + any(column.p for column in panel.columns)]
    drawing.write(rows, (left + GUTTER - 4, under), "right", colour=GREY)
    if panel.p:
        start, end, y = left + centres[0], left + centres[1], top - 4
        drawing.line(Pen(), (start, y + 2.5), (start, y), (end, y), (end, y + 2.5))
        drawing.write([panel.p], ((start + end) / 2, y - 10), "center")


def _legend(panels: Sequence[Panel], pitch: float | None) -> str:
    reaches = [reach for panel in panels for reach in panel.reaches]
    return sentences(
        "Each dot is a student."
        if pitch
        else "Students are too many for dots: a bar's width is in proportion to their number.",
        f"Diamonds are means{', and whiskers are 95% confidence intervals' * bool(reaches)}.",
        "An interval that does not show is within its diamond."
        if any(bottom - top < 2 * DIAMOND for top, bottom in reaches)
        else "",
        "An arrowhead marks an interval that runs off the scale."
        if any(top < 0 or bottom > HEIGHT for top, bottom in reaches)
        else "",
    )
