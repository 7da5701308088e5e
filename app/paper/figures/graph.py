"""A strategy's graph. Its intents stand in a column, and each arrow has a lane to itself.

Arrows from any intent come in from the left. The others leave their source on the right, and turn
back into their target. A graph too large for that names each arrow's source at the lane's start.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.render.figures.drawing import (
    COLOURS,
    FAINT,
    GREY,
    INK,
    PAGE_HEIGHT,
    PALE,
    TWO_COLUMNS,
    WHITE,
    Drawing,
    DrawnText,
    Pen,
    Point,
    height_of,
)
from app.render.figures.lettering import LARGE, width_of, wrapped

_GAP, _TRACK, _MOST_TRACKS = 6.0, 7.0, 8
_ANY, _LANE, _INTENT = 18.0, 166.0, 92.0  # Widths, from the left.
_NAMED = 130.0  # The width of a box at either end of a lane, where sources are named.


@dataclass(frozen=True)
class Lane:
    sources: tuple[str, ...]  # Empty for any intent.
    target: str
    label: str
    count: int
    dashed: bool
    trial: str = ""  # Which one it is a side of, with any effect.


@dataclass(frozen=True)
class Node:
    name: str
    detail: str
    starts: bool


def graphs(nodes: Sequence[Node], lanes: Sequence[Lane]) -> list[Drawing]:
    most = max([1, *(lane.count for lane in lanes)])
    wired = _wired(nodes, lanes, most)
    return [wired] if wired else list(_with_sources_named(nodes, lanes, most))


def _wired(nodes: Sequence[Node], lanes: Sequence[Lane], most: int) -> Drawing | None:
    sources = {source for lane in lanes for source in lane.sources}
    if len(sources) > _MOST_TRACKS:
        return None
    left = _ANY + _LANE
    right = left + _INTENT
    drawing, y = Drawing(TWO_COLUMNS if sources else right + 2), 2.0
    width = TWO_COLUMNS - right - _TRACK * len(sources) - 6
    exits: dict[str, float] = {}
    entries: list[tuple[Lane, float]] = []
    for node in nodes:
        own = [lane for lane in lanes if lane.target == node.name]
        sides = [[lane for lane in own if bool(lane.sources) == side] for side in (False, True)]
        needs = [
            sum(_height(it, _LANE) for it in sides[0]),
            sum(_height(it, width) for it in sides[1]),
        ]
        needs[1] += 9 * (node.name in sources)
        height = max(*needs, _node_height(node, _INTENT))
        _draw_node(drawing, node, (left, y), _INTENT, height)
        for side, need in zip(sides, needs, strict=True):
            down = y + (height - need) / 2
            for lane in side:
                room = width if lane.sources else _LANE
                down += _height(lane, room)
                tip, tail = (right, right + room) if lane.sources else (left, _ANY)
                _draw_label(drawing, lane, (tip, down - 5), tail)
                entries.append((lane, down - 5))
        exits[node.name] = y + (height + needs[1]) / 2 - 5
        y += height + _GAP
    drawing.height = y - _GAP + 2
    if drawing.height > PAGE_HEIGHT:
        return None

    def reach(source: str) -> float:
        return max(abs(y - exits[source]) for lane, y in entries if source in lane.sources)

    # Short arrows turn first, so that fewer cross.
    order = sorted(sources, key=lambda source: (reach(source), source))
    tracks = {source: right + width + _TRACK * (n + 1) for n, source in enumerate(order)}
    if not all(lane.sources for lane in lanes):
        drawing.box(Pen(GREY, fill=WHITE), (2, 2), _ANY - 2, drawing.height - 4, radius=4)
        middle = (_ANY / 2 + 1, drawing.height / 2)
        words = "any intent" if drawing.height > 52 else "any"
        drawing.texts.append(DrawnText(words, middle, "center", LARGE, upright=True))
    for lane, y in sorted(entries, key=lambda entry: entry[0].count):
        if not lane.sources:
            drawing.arrow(_pen(lane, most), (_ANY, y), (left, y))
        for source in lane.sources:
            x, out = tracks[source], exits[source]
            drawing.dots.setdefault((INK, 4), []).append((right, out))
            drawing.arrow(_pen(lane, most), (right, out), (x, out), (x, y), (right, y), radius=5)
    return drawing


def _with_sources_named(
    nodes: Sequence[Node], lanes: Sequence[Lane], most: int
) -> Iterator[Drawing]:
    start, end = 2 + _NAMED, TWO_COLUMNS - 2 - _NAMED
    drawing = Drawing(TWO_COLUMNS, 2)
    for node in nodes:
        own = [lane for lane in lanes if lane.target == node.name]
        # A few at a time, so that no box is taller than a page.
        for first in range(0, len(own) or 1, 12):
            some = own[first : first + 12]
            names = [wrapped(" or ".join(it.sources) or "any intent", _NAMED - 8) for it in some]
            heights = [
                max(_height(lane, end - start), height_of(name) + 7)
                for lane, name in zip(some, names, strict=True)
            ]
            height = max(sum(heights), _node_height(node, _NAMED))
            if drawing.height + height > PAGE_HEIGHT - _GAP:
                yield drawing
                drawing = Drawing(TWO_COLUMNS, 2)
            _draw_node(drawing, node, (end, drawing.height), _NAMED, height)
            y = drawing.height + (height - sum(heights)) / 2
            for lane, name, tall in zip(some, names, heights, strict=True):
                y += tall
                top, pen = y - height_of(name) - 4, Pen(GREY, fill=PALE if lane.sources else WHITE)
                drawing.box(pen, (2, top), _NAMED, height_of(name) + 4, radius=3)
                drawing.write(name, (2 + _NAMED / 2, top + 2), "center")
                _draw_label(drawing, lane, (end, y - 5), start)
                drawing.arrow(_pen(lane, most), (start, y - 5), (end, y - 5))
            drawing.height += height + _GAP
    yield drawing


def _pen(lane: Lane, most: int) -> Pen:
    if not lane.count:
        return Pen(FAINT, 0.5, dashed=lane.dashed)
    return Pen(
        COLOURS[5 if lane.trial else 0], round(0.8 + 2.8 * lane.count / most, 1), dashed=lane.dashed
    )


def _label(lane: Lane, width: float) -> list[str]:
    room = width - 22 - width_of(f"{lane.count:,}", LARGE)
    return [*wrapped(lane.label, room), *wrapped(lane.trial, room)]


def _height(lane: Lane, width: float) -> float:
    return height_of(_label(lane, width)) + 8.5


def _draw_label(drawing: Drawing, lane: Lane, tip: Point, tail: float) -> None:
    """Over the arrow: its count by the head, and its condition by the tail."""
    (x, y), colour = tip, INK if lane.count else GREY
    lines, back = _label(lane, abs(tail - x)), 1 if tail > x else -1
    count_at = (x + back * 9, y - 12.4)
    drawing.write([f"{lane.count:,}"], count_at, "left" if back > 0 else "right", LARGE, colour)
    label_at = (tail - back * 5, y - 2.7 - height_of(lines))
    drawing.write(lines, label_at, "right" if back > 0 else "left", colour=colour)


def _node_height(node: Node, width: float) -> float:
    name = wrapped(node.name, width - 6, size=LARGE)
    return height_of(name, LARGE) + height_of([node.detail]) + 6


def _draw_node(drawing: Drawing, node: Node, at: Point, width: float, height: float) -> None:
    drawing.box(Pen(INK, 1.6 if node.starts else 0.6, PALE), at, width, height, radius=4)
    x, top = at[0] + width / 2, at[1] + (height - _node_height(node, width)) / 2 + 3
    y = drawing.write(wrapped(node.name, width - 6, size=LARGE), (x, top), "center", LARGE)
    drawing.write([node.detail], (x, y), "center", colour=GREY)
