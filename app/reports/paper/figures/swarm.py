"""Students with the same value, set side by side so that none hides another."""

import math
from collections.abc import Sequence

from app.reports.paper.figures.drawing import Point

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
