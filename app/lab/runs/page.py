"""report.html: one file that loads nothing, so it can be sent on or opened with no server."""

import base64
import hashlib
from collections.abc import Iterable, Iterator

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from app.content.render import render_markdown, render_student
from app.lab.runs.findings import Listed, RunReport
from app.lab.runs.transcript import Transcript
from app.resources import STATIC, TEMPLATES

MOST_TRANSCRIPTS = 500
_STYLES = tuple(
    f"{it}.css" for it in ("site", "chat", "staff", "workbench", "studies", "scoring", "lab")
)


def whole_page(
    made: RunReport, transcripts: Iterable[tuple[Listed, Transcript | None]]
) -> Iterator[str]:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["markdown"] = lambda text: Markup(render_markdown(text))
    templates.filters["typed"] = lambda text: Markup(render_student(text))
    licence = _static("vendor/katex/LICENSE")
    script = f"/* KaTeX\n{licence}*/\n{_static('vendor/katex/katex.min.js', 'lab-report.js')}"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return templates.get_template("lab/report.html").generate(
        made=made,
        transcripts=transcripts,
        most=MOST_TRANSCRIPTS,
        style=Markup(_static(*_STYLES)),
        script=Markup(script),
        policy=f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        f"script-src 'sha256-{digest}'",
    )


def _static(*names: str) -> str:
    return "\n".join((STATIC / name).read_text("utf-8") for name in names)
