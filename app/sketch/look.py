"""How a sketch looks, for the pad, the SVG and the PNG alike."""

from typing import Any, NamedTuple, get_args

from app.sketch.strokes import (
    HEIGHT,
    MAX_LABELS,
    MAX_SKETCH_LENGTH,
    MAX_TYPED_LABEL,
    WIDTH,
    Colour,
    Paper,
)

INKS: dict[Colour, str] = {
    "black": "#1a1a1a",
    "blue": "#0b5cc4",
    "red": "#c62a1a",
    "green": "#13792f",
}
PEN_WIDTH, LETTER_SIZE = 4, 30
FONT = "DejaVu Sans, Verdana, sans-serif"
_SQUARE = 50


class Ruling(NamedTuple):
    """Lines that are printed on the paper."""

    ink: str
    width: int
    lines: list[tuple[int, int, int, int]]  # From one point to another.


def rulings(paper: Paper) -> list[Ruling]:
    x, y = WIDTH // 2, HEIGHT // 2
    upright = [(at, 0, at, HEIGHT) for at in range(_SQUARE, WIDTH, _SQUARE)]
    level = [(0, at, WIDTH, at) for at in range(y % _SQUARE, HEIGHT, _SQUARE)]
    squares = Ruling("#cdd6e0", 1, [*upright, *level])
    arrows = [(WIDTH, y, WIDTH - 16, y + side) for side in (-8, 8)]
    arrows += [(x, 0, x + side, 16) for side in (-8, 8)]
    axes = Ruling("#66707c", 2, [(0, y, WIDTH, y), (x, 0, x, HEIGHT), *arrows])
    return {"blank": [], "squared": [squares], "axes": [squares, axes]}[paper]


def as_path(ruling: Ruling) -> str:
    return "".join("M{} {}L{} {}".format(*line) for line in ruling.lines)


def for_the_pad() -> dict[str, Any]:
    papers = {
        paper: [(ruling.ink, ruling.width, as_path(ruling)) for ruling in rulings(paper)]
        for paper in get_args(Paper)
    }
    sizes = {"width": WIDTH, "height": HEIGHT, "pen": PEN_WIDTH, "letters": LETTER_SIZE}
    most = {"length": MAX_SKETCH_LENGTH, "labels": MAX_LABELS, "label": MAX_TYPED_LABEL}
    return sizes | {"font": FONT, "inks": INKS, "papers": papers, "most": most}
