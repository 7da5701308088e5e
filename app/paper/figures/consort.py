"""The participant flow, drawn as the CONSORT statement draws it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.render.figures.drawing import (
    INK,
    PAGE_HEIGHT,
    PALE,
    TWO_COLUMNS,
    WHITE,
    Drawing,
    Pen,
    Point,
    height_of,
)
from app.render.figures.lettering import LARGE, SMALL, width_of, wrapped

_ACROSS = 4
_WIDEST, _GAP, _PAD, _DROP, _FORK = 170.0, 8.0, 4.0, 12.0, 9.0


@dataclass(frozen=True)
class FlowStage:
    title: str
    count: int
    details: Sequence[tuple[str, int]] = ()
    lost: bool = False  # They go no further.


def consort(
    enrolment: Sequence[tuple[FlowStage, FlowStage | None]], arms: Sequence[list[FlowStage]]
) -> list[Drawing]:
    """Each stage of enrolment comes with those who left after it. Each arm has the same stages."""
    drawing, y, middle, width = Drawing(TWO_COLUMNS), 2.0, TWO_COLUMNS / 2, _WIDEST
    for place, (stage, left) in enumerate(enrolment):
        y += _box(drawing, stage, (middle - width / 2, y), width, _height(stage, width))
        if place < len(enrolment) - 1:
            aside = _height(left, width) if left else 0
            if left:
                _box(drawing, left, (middle + 44, y + 6), width, aside)
                drawing.arrow(Pen(), (middle, y + 6 + aside / 2), (middle + 44, y + 6 + aside / 2))
            drawing.arrow(Pen(), (middle, y), (middle, y := y + aside + _DROP))

    return list(_arms(drawing, y, arms))


def _arms(drawing: Drawing, y: float, arms: Sequence[list[FlowStage]]) -> Iterator[Drawing]:
    """A few abreast, in bands. The later bands hang from a line down the left margin."""
    bands, middle = math.ceil(len(arms) / _ACROSS), TWO_COLUMNS / 2
    across, margin = math.ceil(len(arms) / bands), 2 + 8 * (bands > 1)
    width = min(_WIDEST, (TWO_COLUMNS - 2 * margin + _GAP) / across - _GAP)
    start = middle - (across * (width + _GAP) - _GAP) / 2
    drawing.line(Pen(), (middle, y), (middle, fork := y + _FORK))
    for first in range(0, len(arms), across):
        rows = list(zip(*arms[first : first + across], strict=True))
        heights = [max(_height(stage, width) for stage in stages) for stages in rows]
        if y + _FORK + sum(heights) + _DROP * len(rows) + 2 > PAGE_HEIGHT:
            yield drawing
            drawing, y, fork = Drawing(TWO_COLUMNS), 0, 0
        y += _FORK
        centres = [start + place * (width + _GAP) + width / 2 for place in range(len(rows[0]))]
        trunk = [(2, fork), (2, y)] if bands > 1 else [(centres[0], y)]
        drawing.line(Pen(), *trunk, (centres[-1], y))
        for stages, height in zip(rows, heights, strict=True):
            for x, stage in zip(centres, stages, strict=True):
                drawing.arrow(Pen(), (x, y), (x, y + _DROP))
                _box(drawing, stage, (x - width / 2, y + _DROP), width, height)
            y += _DROP + height
        drawing.height = y + 2
    yield drawing


def _rows(stage: FlowStage, width: float) -> list[tuple[list[str], str, float]]:
    """Each one's lines, count and size of type."""
    rows = [(stage.title, f"n = {stage.count:,}", LARGE)]
    rows += [(words, f"{count:,}", SMALL) for words, count in stage.details]
    return [
        (wrapped(words, width - 2 * _PAD - width_of(count, size) - 4, 6, size), count, size)
        for words, count, size in rows
    ]


def _height(stage: FlowStage, width: float) -> float:
    return 2 * _PAD + sum(height_of(lines, size) for lines, _, size in _rows(stage, width))


def _box(drawing: Drawing, stage: FlowStage, at: Point, width: float, height: float) -> float:
    drawing.box(Pen(INK, fill=WHITE if stage.lost else PALE), at, width, height)
    left, y = at[0], at[1] + _PAD
    for lines, count, size in _rows(stage, width):
        drawing.write([count], (left + width - _PAD, y), "right", size)
        y = drawing.write(lines, (left + _PAD, y), size=size)
    return height
