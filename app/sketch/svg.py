"""A sketch as SVG, for a page or a file."""

from html import escape

from app.sketch.look import FONT, INKS, LETTER_SIZE, PEN_WIDTH, as_path, rulings
from app.sketch.strokes import HEIGHT, WIDTH, Sketch, Stroke

_WHOLE = f'width="{WIDTH}" height="{HEIGHT}"'


def sketch_svg(sketch: Sketch, figure_address: str) -> str:
    parts = [f'<rect {_WHOLE} fill="#fff"/>']
    if sketch.figure:
        parts.append(f'<image {_WHOLE} href="{escape(figure_address)}"/>')
    parts += (
        f'<path stroke="{ruling.ink}" stroke-width="{ruling.width}" d="{as_path(ruling)}"/>'
        for ruling in rulings(sketch.paper)
    )
    pen = f'stroke-width="{PEN_WIDTH}" stroke-linecap="round" stroke-linejoin="round"'
    parts += [f'<g fill="none" {pen}>', *map(_path, sketch.strokes), "</g>"]
    parts.append(f'<g font-family="{FONT}" font-size="{LETTER_SIZE}">')
    parts += (
        f'<text x="{label.x}" y="{label.y}" fill="{INKS[label.colour]}">{escape(label.text)}</text>'
        for label in sketch.labels
    )
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" {_WHOLE}>'
    return f"{opening}{''.join(parts)}</g></svg>"


def _path(stroke: Stroke) -> str:
    # SVG's own way of writing steps. A step of nothing makes a lone point show as a dot.
    return f'<path stroke="{INKS[stroke.colour]}" d="m{stroke.path} 0 0"/>'
