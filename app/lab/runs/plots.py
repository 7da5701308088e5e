"""Plots that any experiment can use. Each is one column wide, so it can be read on a phone."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.lab.runs.findings import Measure
from app.render.figures.drawing import (
    COLOURS,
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

_ROW, _CELL, _MARGIN, _WIDEST_LABEL = 25.0, 12.0, 6.0, 84.0


@dataclass(frozen=True)
class Row:
    label: str
    measure: Measure
    values: Sequence[float] = ()
    published: float | None = None


def interval_plot(title: str, rows: Sequence[Row], most: float | None = None) -> Drawing:
    """Each mean with its interval, over the items' own values. A diamond is a published figure."""
    ends = (it.measure.ci95[1] for it in rows if it.measure.ci95)
    others = (value for it in rows for value in (*it.values, it.published or 0))
    top = most or math.ceil(max([1, *ends, *others]))
    drawing = Drawing(ONE_COLUMN)
    y = drawing.write(wrapped(title, ONE_COLUMN, 2, LARGE), (0, 0), size=LARGE) + _MARGIN
    left, bottom = _label_width([it.label for it in rows]), y + _ROW * len(rows)

    def x_of(value: float) -> float:
        return left + (ONE_COLUMN - left - 2 * _MARGIN) * value / top

    step = top / 4 if most else math.ceil(top / 8)
    for tick in (step * it for it in range(int(top / step) + 1)):
        drawing.line(Pen(FAINT, 0.4), (x_of(tick), y), (x_of(tick), bottom))
        drawing.texts.append(
            DrawnText(f"{tick:g}", (x_of(tick), bottom + 7), "center", colour=GREY)
        )
    for number, row in enumerate(rows):
        middle, measure = y + _ROW * (number + 0.5), row.measure
        drawing.texts.append(DrawnText(_fitted(row.label), (0, middle)))
        for value, times in Counter(round(it, 2) for it in row.values).items():
            size = round(1.5 + 3.5 * math.sqrt(times / len(row.values)), 1)
            drawing.dots.setdefault((FAINT, size), []).append((x_of(value), middle - 6))
        if measure.mean is None or measure.ci95 is None:
            drawing.texts.append(DrawnText("nothing measured", (left + 4, middle), colour=GREY))
        else:
            drawing.line(Pen(COLOURS[0], 1.4), *((x_of(it), middle) for it in measure.ci95))
            drawing.dots.setdefault((COLOURS[0], 5), []).append((x_of(measure.mean), middle))
        if row.published is not None:
            x, low = x_of(row.published), middle + 6.5
            corners = ((x - 3, low), (x, low - 3), (x + 3, low), (x, low + 3))
            drawing.line(Pen(INK, 0.4, fill=COLOURS[1]), *corners)
    drawing.height = bottom + 14
    return drawing


def heat_map(
    title: str, across: str, counts: Mapping[str, Sequence[int]], of: Sequence[int]
) -> Drawing:
    """A row for each label, and columns numbered from 1. A shade is a count's share of `of`."""
    left = _label_width([*counts, across, "out of"])
    cell = max(_CELL, width_of(str(max(of, default=0))) + 3)
    drawing = Drawing(max(ONE_COLUMN, left + cell * len(of)))
    top = drawing.write(wrapped(title, ONE_COLUMN, 2, LARGE), (0, 0), size=LARGE) + 2
    rows = [(across, range(1, len(of) + 1)), *counts.items(), ("out of", of)]
    for row, (label, numbers) in enumerate(rows):
        y, is_edge = top + row * _CELL, row in (0, len(rows) - 1)
        drawing.texts.append(DrawnText(_fitted(label), (0, y + 6), colour=GREY if is_edge else INK))
        for column, count in enumerate(numbers):
            x, share = left + column * cell, 0 if is_edge else count / max(1, of[column])
            if not is_edge:
                drawing.box(Pen(WHITE, fill=shade(share)), (x, y), cell, _CELL)
            if count or is_edge:
                colour = GREY if is_edge else WHITE if share > 0.75 else INK
                drawing.texts.append(
                    DrawnText(str(count), (x + cell / 2, y + 6), "center", colour=colour)
                )
    drawing.height = top + len(rows) * _CELL + 2
    return drawing


def _label_width(labels: Sequence[str]) -> float:
    return max((width_of(_fitted(it)) for it in labels), default=0) + _MARGIN + 2


def _fitted(label: str) -> str:
    return "".join(wrapped(label, _WIDEST_LABEL, 1))
