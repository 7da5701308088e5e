"""A sketch as a PNG, for a model or an export. It takes some time, so call it in a thread."""

import io

from PIL import Image, ImageDraw, ImageFont, ImageOps

from app.resources import fonts
from app.sketch.look import INKS, LETTER_SIZE, PEN_WIDTH, rulings
from app.sketch.strokes import HEIGHT, WIDTH, Sketch

_SCALE = 2  # Pillow's lines have hard edges, so it is drawn large and then shrunk.
# Pillow keeps other threads waiting while it draws a line, so a long stroke is drawn in parts.
_POINTS_AT_ONCE = 20


def sketch_png(sketch: Sketch, figure: bytes | None) -> bytes:
    """`figure` is the PNG that it lies over."""
    size = WIDTH * _SCALE, HEIGHT * _SCALE
    if figure:
        page = ImageOps.pad(Image.open(io.BytesIO(figure)).convert("RGB"), size, color="white")
    else:
        page = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(page)
    for ruling in rulings(sketch.paper):
        for line in ruling.lines:
            pen.line([at * _SCALE for at in line], ruling.ink, ruling.width * _SCALE)
    for stroke in sketch.strokes:
        points, ink = [(x * _SCALE, y * _SCALE) for x, y in stroke.points], INKS[stroke.colour]
        for start in range(0, len(points), _POINTS_AT_ONCE):
            pen.line(points[start : start + _POINTS_AT_ONCE + 1], ink, PEN_WIDTH * _SCALE)
        for point in points:  # Round ends and corners.
            pen.circle(point, (PEN_WIDTH * _SCALE - 1) / 2, ink)
    # For each call, since threads may not share a font.
    font = ImageFont.truetype(fonts() / "DejaVuSans.ttf", LETTER_SIZE * _SCALE)
    for label in sketch.labels:
        # A tablet's font may be narrower, and none of the words may fall off the edge.
        room = max(0, page.width - font.getlength(label.text))
        at = min(label.x * _SCALE, room), label.y * _SCALE
        pen.text(at, label.text, INKS[label.colour], font, anchor="ls")
    out = io.BytesIO()
    page.reduce(_SCALE).save(out, "PNG", compress_level=3)
    return out.getvalue()
