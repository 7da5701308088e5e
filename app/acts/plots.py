"""Bars of the acts' shares, and shaded grids. Each is one column wide, to be read on a phone."""

import math
from collections.abc import Mapping, Sequence

from app.acts.shares import Share
from app.acts.tags import TAGS, named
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

MOST_BARS = len(COLOURS)
_LINE, _GAP, _WIDEST_LABEL = 10.0, 6.0, 92.0


def bars(title: str, groups: Mapping[str, Mapping[str, Share]]) -> Drawing:
    """For each act, a bar for each group, in the legend's order. A line spans its interval."""
    drawing, top = _titled(title)
    for colour, name in zip(COLOURS, groups, strict=False):
        drawing.box(Pen(None, fill=colour), (0, top + 2), 10, 6)
        drawing.texts.append(DrawnText("".join(wrapped(name, ONE_COLUMN - 14, 1)), (14, top + 5)))
        top += _LINE
    top, left = top + _GAP, _label_width([*map(named, TAGS)])
    thick = max(4.5, 9 / len(groups))
    row, most = (
        thick * len(groups) + _GAP,
        max(it.ci95[1] for each in groups.values() for it in each.values() if it.count),
    )
    step = 10 if most <= 0.6 else 20
    end, bottom = step * math.ceil(100 * most / step), top + row * len(TAGS)

    def x_of(share: float) -> float:
        return left + (ONE_COLUMN - left - 2 * _GAP) * 100 * share / end

    for tick in range(0, end + 1, step):
        drawing.line(Pen(FAINT, 0.4), (x_of(tick / 100), top), (x_of(tick / 100), bottom))
        drawing.texts.append(
            DrawnText(f"{tick}%", (x_of(tick / 100), bottom + 7), "center", colour=GREY)
        )
    placed = [
        (colour, top + row * number + _GAP / 2 + thick * place, each[tag])
        for number, tag in enumerate(TAGS)
        for place, (colour, each) in enumerate(zip(COLOURS, groups.values(), strict=False))
    ]
    for colour, y, it in placed:
        drawing.box(Pen(None, fill=colour), (left, y), x_of(it.share) - left, thick - 0.6)
    for y, it in ((y, it) for _, y, it in placed if it.count):
        drawing.line(Pen(INK, 0.4), *((x_of(end), y + thick / 2 - 0.3) for end in it.ci95))
    drawing.texts += (DrawnText(named(it), (0, top + row * (n + 0.5))) for n, it in enumerate(TAGS))
    drawing.height = bottom + 14
    return drawing


def grid(
    title: str, columns: Sequence[str], rows: Mapping[str, Sequence[tuple[str, float]]]
) -> Drawing:
    """Each cell has its words, and a shade from 0 to 1."""
    drawing, top = _titled(title)
    left, high = _label_width([*rows]), 14.0
    words = [*columns, *(it for row in rows.values() for it, _ in row)]
    wide = max((ONE_COLUMN - left) / len(columns), max(map(width_of, words)) + 1)
    for place, name in enumerate(columns):
        drawing.texts.append(DrawnText(name, (left + wide * (place + 0.5), top + 4), "center"))
    for number, (name, cells) in enumerate(rows.items()):
        y = top + _LINE + high * number
        drawing.texts.append(DrawnText(_fitted(name), (0, y + high / 2)))
        for place, (said, strength) in enumerate(cells):
            x, colour = left + wide * place, WHITE if strength > 0.75 else INK
            drawing.box(Pen(WHITE, fill=shade(strength)), (x, y), wide, high)
            drawing.texts += [
                DrawnText(said, (x + wide / 2, y + high / 2), "center", colour=colour)
            ] * bool(said)
    drawing.width, drawing.height = left + wide * len(columns), top + _LINE + high * len(rows) + 2
    return drawing


def _titled(title: str) -> tuple[Drawing, float]:
    drawing = Drawing(ONE_COLUMN)
    return drawing, drawing.write(wrapped(title, ONE_COLUMN, 2, LARGE), (0, 0), size=LARGE) + 4


def _label_width(labels: Sequence[str]) -> float:
    return max(width_of(_fitted(it)) for it in labels) + _GAP


def _fitted(label: str) -> str:
    return "".join(wrapped(label, _WIDEST_LABEL, 1))
