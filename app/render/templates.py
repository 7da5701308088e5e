"""The templates, for the server's pages and for a run's report alike."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.resources import TEMPLATES
from app.sketch.look import for_the_pad
from app.sketch.strokes import stored_sketch
from app.sketch.svg import sketch_svg
from app.text.markdown import render_markdown, render_phrase, render_student


def new_templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        markdown=lambda text: Markup(render_markdown(text)),
        authored=lambda text: Markup(render_markdown(text)),
        authored_line=lambda text: Markup(render_markdown(text, as_line=True)),
        phrase=lambda text: Markup(render_phrase(text)),
        typed=lambda text: Markup(render_student(text)),
        sketch=stored_sketch,
        svg=lambda sketch, figure_address: Markup(sketch_svg(sketch, figure_address)),
    )
    templates.globals.update(for_the_pad=for_the_pad)
    return templates
