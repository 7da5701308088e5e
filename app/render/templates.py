"""The templates, for the server's pages and for a run's report alike."""

from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.resources import TEMPLATES
from app.sketch.look import for_the_pad
from app.sketch.strokes import stored_sketch
from app.sketch.svg import sketch_svg
from app.text.figures import Mention
from app.text.markdown import render_authored, render_markdown, render_phrase, render_student

FIGURE_WORDS = ("Enlarge", "Close")


def figure_html(mention: Mention, address: str, translate: Callable[[str], str] = str) -> str:
    """static/shared/figures.js works the button."""
    return Markup(
        '<span class="illustration"><img data-figure="{}" src="{}" alt="{}">'
        '<button type="button" class="enlarge" aria-label="{}" data-close="{}"></button></span>'
    ).format(mention.figure, address, mention.description, *map(translate, FIGURE_WORDS))


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a `ChainMap`, whose copying takes a third of a small template's time.
        return super().make_globals(d) if d else self.globals


def new_templates(draw: Callable[[Mention], str]) -> Environment:
    """`authored` is for a researcher's own text, and `markdown` for anyone else's."""
    templates = _Templates(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(
        markdown=lambda text: Markup(render_markdown(text)),
        authored=lambda text: Markup(render_authored(text, draw)),
        authored_line=lambda text: Markup(render_authored(text, draw, as_line=True)),
        phrase=lambda text: Markup(render_phrase(text)),
        typed=lambda text: Markup(render_student(text)),
        sketch=stored_sketch,
        svg=lambda sketch, figure_address: Markup(sketch_svg(sketch, figure_address)),
    )
    templates.globals.update(for_the_pad=for_the_pad)
    return templates
