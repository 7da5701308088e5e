"""The templates, for the server's pages and for a run's report alike."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.resources import TEMPLATES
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
        phrase=lambda text: Markup(render_phrase(text)),
        typed=lambda text: Markup(render_student(text)),
    )
    return templates
