"""Plots that any experiment can use. Each is one column wide, so it can be read on a phone."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.lab.results.findings import Measure
from app.render.figures import charts
from app.render.figures.charts import draw_axis, fitted, label_width, titled
from app.render.figures.drawing import COLOURS, FAINT, GREY, INK, Drawing, DrawnText, Pen

_ROW = 25.0


@dataclass(frozen=True)
class PlotRow:
    label: str
    measure: Measure
    values: Sequence[float] = ()
    published: float | None = None


def interval_plot(title: str, rows: Sequence[PlotRow], most: float | None = None) -> Drawing:
    """Each mean with its interval, over the items' own values. A diamond is a published figure."""
    ends = (it.measure.ci95[1] for it in rows if it.measure.ci95)
    others = (value for it in rows for value in (*it.values, it.published or 0))
    top = most or math.ceil(max([1, *ends, *others]))
    (drawing, y), left = titled(title), label_width(row.label for row in rows) + 2
    step = top / 4 if most else math.ceil(top / 8)
    ticks = {step * n: f"{step * n:g}" for n in range(int(top / step) + 1)}
    x_of = draw_axis(drawing, ticks, top, (left, y), _ROW * len(rows))
    for number, row in enumerate(rows):
        middle, measure = y + _ROW * (number + 0.5), row.measure
        drawing.texts.append(DrawnText(fitted(row.label), (0, middle)))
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
    return drawing


def map_of_counts(
    title: str, across: str, counts: Mapping[str, Sequence[int]], of: Sequence[int]
) -> Drawing:
    """A row for each label, and columns numbered from 1. A shade is a count's share of `of`."""
    rows: dict[str, list[charts.Cell]] = {
        label: [
            (str(count or ""), count / max(1, whole)) for count, whole in zip(row, of, strict=True)
        ]
        for label, row in counts.items()
    }
    rows["out of"] = [(str(whole), None) for whole in of]
    return charts.heat_map(title, [str(n + 1) for n in range(len(of))], rows, across)
