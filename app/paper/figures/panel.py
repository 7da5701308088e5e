"""One outcome by condition: each student's point, beside the mean and its interval."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from app.render.figures.drawing import COLOURS, GREY, INK, PALE, Drawing, DrawnText, Pen, Point
from app.render.figures.lettering import wrapped
from app.render.wording import number
from app.stats.intervals import Interval

HEIGHT, GUTTER = 118.0, 36.0  # Of the plot, and of the axis to its left.
DIAMOND = 2.6  # From its middle to a corner.
_HEADROOM = 9.0  # Beyond the axis's ends, for dots that are stacked there.


@dataclass(frozen=True)
class PanelColumn:
    values: Sequence[float]
    mean: float | None
    ci95: Interval | None = None
    p: str = ""  # Printed under it.


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: tuple[float, ...]
    ends: Interval

    def height(self, value: float) -> float:
        """Down from the plot's top."""
        low, high = self.ends
        return _HEADROOM + (high - value) / (high - low) * (HEIGHT - 2 * _HEADROOM)


@dataclass(frozen=True)
class Panel:
    title: str
    axis: Axis
    columns: Sequence[PanelColumn]
    p: str = ""  # Printed over its two columns.

    def swarms(self, width: float, pitch: float) -> list[list[Point]] | None:
        spread = _spread(width, len(self.columns))
        found = [swarm([*map(self.axis.height, it.values)], spread, pitch) for it in self.columns]
        return None if None in found else [points or [] for points in found]

    @property
    def reaches(self) -> list[tuple[float, float]]:
        """The heights of each interval's top and bottom."""
        intervals = (it.ci95 for it in self.columns if it.ci95)
        return [(self.axis.height(high), self.axis.height(low)) for low, high in intervals]


def axis_for(
    label: str, values: Sequence[float], intervals: Iterable[Interval | None] = ()
) -> Axis:
    low, high = math.floor(min(values)), math.ceil(max(values))
    high = max(high, low + 1)
    steps = (size * 10**power for power in range(309) for size in (1, 2, 5))
    step = next(it for it in steps if math.ceil(high / it) - low // it <= 7)
    ticks = tuple(range(low // step * step, high + step, step))
    # An interval may pass the scale's end. One from two students would squash all else.
    spare = 0.4 * (ticks[-1] - ticks[0])
    ends = [end for interval in intervals for end in interval or ()]
    ends = [*ticks, *(end for end in ends if ticks[0] - spare <= end <= ticks[-1] + spare)]
    return Axis(label, ticks, (min(ends), max(ends)))


def middles(width: float, columns: int) -> tuple[list[float], float]:
    """Of each column, from the panel's left; and a column's width."""
    slot = (width - GUTTER - 4) / columns
    return [GUTTER + (it + 0.5) * slot for it in range(columns)], slot


def draw_plot(drawing: Drawing, panel: Panel, at: Point, width: float, pitch: float | None) -> None:
    """With no pitch, a bar stands for the students at each value."""
    left, top = at
    _draw_axis(drawing, panel.axis, at, width)
    centres, _ = middles(width, len(panel.columns))
    spread = used = _spread(width, len(panel.columns))
    swarms = panel.swarms(width, pitch) if pitch else None
    if pitch and swarms:
        used = pitch + 2 * max(aside for points in swarms for aside, _ in points)
    levels = [tied([*map(panel.axis.height, it.values)], 1.5) for it in panel.columns]
    most = max((len(level) for column in levels for level in column), default=1)
    thickness = min([6, *(0.75 * room for column in levels for room in rooms(column))])
    for place, column in enumerate(panel.columns):
        x, colour = left + centres[place] - 4.5, COLOURS[place % len(COLOURS)]
        if pitch and swarms:
            dots = [(x + aside, top + down) for aside, down in swarms[place]]
            drawing.dots.setdefault((colour, pitch * 0.84), []).extend(dots)
        else:
            for level in levels[place]:
                length = max(0.5, spread * len(level) / most)
                corner = (x - length / 2, top + fmean(level) - thickness / 2)
                drawing.box(Pen(None, fill=colour), corner, length, thickness)
        _draw_mean(drawing, column, panel.axis, (x + used / 2 + 6, top))


def _spread(width: float, columns: int) -> float:
    """How wide a column's dots may be, which leaves room for its mean."""
    return min(middles(width, columns)[1] * 0.86 - 9, 64)


def _draw_axis(drawing: Drawing, axis: Axis, at: Point, width: float) -> None:
    (left, top), x = at, at[0] + GUTTER
    for tick in axis.ticks:
        y = top + axis.height(tick)
        drawing.line(Pen(PALE), (x, y), (left + width - 4, y))
        if tick == 0 and axis.ticks[0] < 0:
            drawing.line(Pen(GREY, 0.5, dashed=True), (x, y), (left + width - 4, y))
        drawing.line(Pen(), (x - 2.5, y), (x, y))
        drawing.texts.append(DrawnText(number(tick, 0), (x - 4, y), "right"))
    drawing.line(Pen(), (x, top), (x, top + HEIGHT), (left + width - 4, top + HEIGHT))
    lines = wrapped(axis.label, HEIGHT + 4, most=2)
    for row, line in enumerate(lines):
        middle = (left + 14 + (row + 1 - len(lines)) * 8.5, top + HEIGHT / 2)
        drawing.texts.append(DrawnText(line, middle, "center", upright=True))


def _draw_mean(drawing: Drawing, column: PanelColumn, axis: Axis, at: Point) -> None:
    if column.mean is None:
        return
    (x, top), pen = at, Pen(INK, 0.9)
    y = top + axis.height(column.mean)
    for end in map(axis.height, column.ci95 or ()):
        if abs(top + end - y) < DIAMOND:
            continue
        if 0 <= end <= HEIGHT:
            drawing.line(pen, (x, y), (x, top + end))
            drawing.line(pen, (x - 2.6, top + end), (x + 2.6, top + end))
        else:
            drawing.arrow(pen, (x, y), (x, top + min(max(end, 0), HEIGHT)))
    corners = (x - DIAMOND, y), (x, y - DIAMOND), (x + DIAMOND, y), (x, y + DIAMOND)
    drawing.line(Pen(None, fill=INK), *corners)


PITCHES = (4.4, 3.6, 2.9, 2.3, 1.8)  # From one dot to the next. Smaller ones would not print.


def swarm(heights: Sequence[float], width: float, pitch: float) -> list[Point] | None:
    """Each point's offset from the middle, and its height. None if they do not fit."""
    levels, across = tied(heights, pitch), max(1, int(width / pitch))
    points: list[Point] = []
    for level, room in zip(levels, rooms(levels), strict=True):
        rows = math.ceil(len(level) / across)
        if rows > 1 and rows * pitch > min(0.62 * room, 16):
            return None
        for row in range(rows):
            members, rise = level[row::rows], (row - (rows - 1) / 2) * pitch
            points += [
                ((place - (len(members) - 1) / 2) * pitch, height + rise)
                for place, height in enumerate(members)
            ]
    return points


def tied(heights: Sequence[float], within: float) -> list[list[float]]:
    """Values too near to be drawn apart, such as 1.33 and 1.333, count as one level."""
    levels: list[list[float]] = []
    for height in sorted(heights):
        if levels and height - levels[-1][0] < within:
            levels[-1].append(height)
        else:
            levels.append([height])
    return levels


def rooms(levels: Sequence[Sequence[float]]) -> list[float]:
    """How far each level is from its nearest neighbour."""
    edges = [-math.inf, *(level[0] for level in levels), math.inf]
    return [min(b - a, c - b) for a, b, c in zip(edges, edges[1:], edges[2:], strict=False)]
