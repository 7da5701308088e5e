"""Bars of the acts' shares."""

import math
from collections.abc import Mapping

from app.acts.shares import Share
from app.acts.tags import TAGS, named
from app.render.figures.charts import GAP, draw_axis, label_width, titled
from app.render.figures.drawing import COLOURS, INK, ONE_COLUMN, Drawing, DrawnText, Pen
from app.render.figures.lettering import wrapped

MOST_BARS = len(COLOURS)
_LINE = 10.0


def bars(title: str, groups: Mapping[str, Mapping[str, Share]]) -> Drawing:
    """For each act, a bar for each group, in the legend's order. A line spans its interval."""
    drawing, top = titled(title)
    for colour, name in zip(COLOURS, groups, strict=False):
        drawing.box(Pen(None, fill=colour), (0, top + 2), 10, 6)
        drawing.texts.append(DrawnText("".join(wrapped(name, ONE_COLUMN - 14, 1)), (14, top + 5)))
        top += _LINE
    top, left = top + GAP, label_width(map(named, TAGS))
    thick = max(4.5, 9 / len(groups))
    row = thick * len(groups) + GAP
    most = max(
        max(it.ci95 or [it.share]) for each in groups.values() for it in each.values() if it.count
    )
    step = 10 if most <= 0.6 else 20
    end = step * math.ceil(100 * most / step)
    ticks = {tick / 100: f"{tick}%" for tick in range(0, end + 1, step)}
    x_of = draw_axis(drawing, ticks, end / 100, (left, top), row * len(TAGS))
    placed = [
        (colour, top + row * number + GAP / 2 + thick * place, each[tag])
        for number, tag in enumerate(TAGS)
        for place, (colour, each) in enumerate(zip(COLOURS, groups.values(), strict=False))
    ]
    for colour, y, it in placed:
        drawing.box(Pen(None, fill=colour), (left, y), x_of(it.share) - left, thick - 0.6)
    for y, ends in ((y, share.ci95) for _, y, share in placed if share.count and share.ci95):
        drawing.line(Pen(INK, 0.4), *((x_of(end), y + thick / 2 - 0.3) for end in ends))
    drawing.texts += (DrawnText(named(it), (0, top + row * (n + 0.5))) for n, it in enumerate(TAGS))
    return drawing
