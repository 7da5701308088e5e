"""Differences between conditions, each with its interval, against a line at 0."""

from collections.abc import Sequence
from typing import NamedTuple

from app.render.figures.charts import round_ticks, titled
from app.render.figures.drawing import COLOURS, GREY, ONE_COLUMN, PALE, Drawing, DrawnText, Pen
from app.render.figures.lettering import width_of, wrapped
from app.render.wording import estimate
from app.stats.intervals import Interval

_ROW, _MARGIN = 28.0, 14.0


class Difference(NamedTuple):
    label: str
    value: float
    ci95: Interval | None


def estimate_plot(title: str, rows: Sequence[Difference], places: int, unit: str) -> Drawing:
    drawing, top = titled(title)
    ticks = round_ticks([0, *(end for row in rows for end in row.ci95 or [row.value])])
    low, high, bottom = min(ticks), max(ticks), top + _ROW * len(rows)

    def x_of(value: float) -> float:
        return _MARGIN + (ONE_COLUMN - 2 * _MARGIN) * (value - low) / (high - low)

    for value, words in ticks.items():
        drawing.texts.append(DrawnText(words, (x_of(value), bottom + 8), "center", colour=GREY))
    for place, row in enumerate(rows):
        above = top + _ROW * place
        y, said = above + 19, estimate(row.value, row.ci95, places)
        for value in ticks:
            pen = Pen(PALE) if value else Pen(GREY, dashed=True)
            drawing.line(pen, (x_of(value), y - 7), (x_of(value), y + 7))
        drawing.write(wrapped(row.label, ONE_COLUMN - width_of(said) - 8, 1), (0, above + 2))
        drawing.write([said], (ONE_COLUMN - 1, above + 2), "right")
        if row.ci95:
            drawing.line(Pen(COLOURS[0], 1.6), *((x_of(end), y) for end in row.ci95))
        drawing.dots.setdefault((COLOURS[0], 6), []).append((x_of(row.value), y))
    drawing.line(Pen(), (x_of(low), bottom), (x_of(high), bottom))
    drawing.height = drawing.write([unit], (ONE_COLUMN / 2, bottom + 14), "center") + 2
    return drawing
