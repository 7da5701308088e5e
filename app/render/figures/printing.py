"""A drawing as SVG, PDF or PNG, the same to the byte each time."""

import base64
import io
import threading
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from app.render.figures.drawing import WHITE, Drawing, Pen, Point
from app.render.figures.lettering import FONT

# matplotlib reads its settings from one dictionary, which threads would share.
_IN_USE = threading.Lock()
# An SVG keeps its text as text, so a browser finds letters that the font lacks.
_SETTINGS: dict[Any, Any] = {"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "stratl"}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_PNG_DPI = 300


def printed(drawing: Drawing, suffix: str, creator: str) -> bytes:
    with _IN_USE, matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # A user's own settings must not move a label.
        matplotlib.rcParams.update(_SETTINGS)
        warnings.filterwarnings("ignore", "Glyph .* missing from")  # The report says so, once.
        file, metadata = io.BytesIO(), {"Creator": creator, **_UNDATED[suffix]}
        dpi = _PNG_DPI if suffix == "png" else 72
        _figure(drawing, dpi).savefig(file, format=suffix, metadata=metadata)
        return file.getvalue()


def embedded(drawings: Mapping[str, Drawing]) -> dict[str, str]:
    """Each one's SVG in base 64, for a page that holds its figures."""
    svgs = {name: printed(it, "svg", "StratL") for name, it in drawings.items()}
    return {name: base64.b64encode(svg).decode() for name, svg in svgs.items()}


def _figure(drawing: Drawing, dpi: int) -> Figure:
    figure = Figure((drawing.width / 72, drawing.height / 72), dpi=dpi, facecolor=WHITE)
    page = Affine2D().scale(1, -1).translate(0, drawing.height).scale(dpi / 72)
    for pen, shapes in drawing.shapes.items():
        patch = PathPatch(
            Path.make_compound_path(*(_path(pen, points) for points in shapes)),
            edgecolor=pen.colour or "none",
            facecolor=pen.fill or "none",
            linewidth=pen.width,
            linestyle=(0, (2 + 2 / pen.width, 1 + 1 / pen.width)) if pen.dashed else "solid",
            transform=page,
        )
        figure.add_artist(patch)
    for (colour, size), points in drawing.dots.items():
        xs, ys = [x for x, _ in points], [y for _, y in points]
        dots = Line2D(
            xs, ys, linestyle="none", color=colour, marker="o", markersize=size, markeredgewidth=0
        )
        dots.set_transform(page)
        figure.add_artist(dots)
    for text in drawing.texts:
        (x, y), drop = text.at, text.size * 0.34  # From the middle of a line to its baseline.
        label = Text(
            *((x + drop, y) if text.upright else (x, y + drop)),
            text.words,
            color=text.colour,
            horizontalalignment=text.align,
            fontproperties=FontProperties(
                family=["DejaVu Sans", "sans-serif"], size=text.size, fname=FONT
            ),
            rotation=90 * text.upright,
            rotation_mode="anchor",
            parse_math=False,
            transform=page,
        )
        figure.add_artist(label)
    return figure


def _path(pen: Pen, points: Sequence[Point]) -> Path:
    return Path([*points, points[0]], closed=True) if pen.fill else Path(points)
