"""A figure's marks, in points from its top left corner. Texts are measured, then placed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from app.render.figures.lettering import LEADING, SMALL
from app.render.report import Figure

ONE_COLUMN, TWO_COLUMNS, PAGE_HEIGHT = (mm / 25.4 * 72 for mm in (85, 175, 225))
INK, GREY, FAINT, PALE, WHITE = "#000000", "#666666", "#b8b8b8", "#f0f0f0", "#ffffff"
# Okabe and Ito's, without the yellow, which is lost on white. Position always says the same.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class DrawnText:
    words: str
    at: Point  # The middle of its line, in height.
    align: Align = "left"
    size: float = SMALL
    colour: str = INK
    upright: bool = False  # It reads from the bottom up.


@dataclass(frozen=True)
class Pen:
    colour: str | None = INK
    width: float = 0.6
    fill: str | None = None  # A shape with one is closed.
    dashed: bool = False


@dataclass
class Drawing:
    """Shapes come out in the order in which their pens were first used, then dots, then texts."""

    width: float
    height: float = 0
    texts: list[DrawnText] = field(default_factory=list)
    shapes: dict[Pen, list[Sequence[Point]]] = field(default_factory=dict)
    dots: dict[tuple[str, float], list[Point]] = field(default_factory=dict)  # By colour and size.

    def write(
        self,
        lines: Sequence[str],
        at: Point,
        align: Align = "left",
        size: float = SMALL,
        colour: str = INK,
    ) -> float:
        """Downwards from a point. Returns where they end."""
        (x, top), step = at, size * LEADING
        for row, line in enumerate(lines):
            self.texts.append(DrawnText(line, (x, top + (row + 0.5) * step), align, size, colour))
        return top + len(lines) * step

    def line(self, pen: Pen, *points: Point) -> None:
        self.shapes.setdefault(pen, []).append(points)

    def box(self, pen: Pen, corner: Point, width: float, height: float, radius: float = 0) -> None:
        (left, top), right, bottom = corner, corner[0] + width, corner[1] + height
        corners = [(right, top), (right, bottom), (left, bottom), corner]
        start = (left + width / 2, top)
        self.line(pen, *(rounded([start, *corners, start], radius) if radius else corners))

    def arrow(self, pen: Pen, *points: Point, radius: float = 0) -> None:
        *earlier, (x, y) = points
        (x0, y0), head = earlier[-1], 3.6 + pen.width * 1.1
        length = math.hypot(x - x0, y - y0)
        dx, dy = (x - x0) / length * head, (y - y0) / length * head
        self.line(pen, *rounded([*earlier, (x - dx * 0.9, y - dy * 0.9)], radius))
        sides = [(x - dx + side * dy, y - dy - side * dx) for side in (0.45, -0.45)]
        self.line(Pen(None, fill=pen.colour), (x, y), *sides)


Drawn = tuple[Figure, Drawing]


def shade(share: float) -> str:
    """Of the first colour."""
    strength, full = 0.15 + 0.85 * share, bytes.fromhex(COLOURS[0][1:])
    return f"#{bytes(round(255 - (255 - it) * strength) for it in full).hex()}" if share else PALE


def height_of(lines: Sequence[str], size: float = SMALL) -> float:
    return len(lines) * size * LEADING


def rounded(points: Sequence[Point], radius: float) -> list[Point]:
    if not radius:
        return list(points)
    path = [points[0]]
    for (before, corner), (_, after) in pairwise(pairwise(points)):
        ends = [_towards(corner, it, radius) for it in (before, after)]
        for t in (0, 0.2, 0.4, 0.6, 0.8, 1):
            x, y = (
                (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
                for a, b, c in zip(ends[0], corner, ends[1], strict=True)
            )
            path.append((x, y))
    return [*path, points[-1]]


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = min(0.5, distance / math.dist(start, end))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
