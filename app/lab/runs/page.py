"""report.html: one file that loads nothing, so it can be sent on or opened with no server."""

import base64
import hashlib
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from app.lab.runs.findings import Listed, RunReport
from app.lab.runs.transcript import MOST_TRANSCRIPTS, Transcript
from app.render.templates import new_templates
from app.resources import STATIC

_SCRIPTS = (
    "vendor/katex/katex.min.js",
    "shared/formulas.js",
    "shared/scrollers.js",
    "staff/lab-report.js",
)
_STYLES = (
    "shared/site.css",
    "shared/chat.css",
    *(f"staff/{name}.css" for name in ("staff", "workbench", "studies", "scoring", "lab")),
)


def whole_page(
    made: RunReport,
    transcripts: Iterable[tuple[Listed, Transcript | None]],
    most: int = MOST_TRANSCRIPTS,
) -> Iterator[str]:
    licence = _static("vendor/katex/LICENSE")
    script = f"/* KaTeX\n{licence}*/\n{_static(*_SCRIPTS)}"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        new_templates()
        .get_template("lab/report.html")
        .generate(
            made=made,
            transcripts=transcripts,
            most=most,
            style=Markup(_static(*_STYLES)),
            script=Markup(script),
            policy=f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
            f"script-src 'sha256-{digest}'",
        )
    )


def _static(*names: str) -> str:
    return "\n".join((STATIC / name).read_text("utf-8") for name in names)
