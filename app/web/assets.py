"""Static files, joined and compressed once, so that a page on poor Wi-Fi needs few."""

import gzip
import hashlib
from functools import cache

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.resources import STATIC
from app.web.access import anyone
from app.web.protection import LAYOUT_WORKER_POLICY

BUNDLES = {
    "site.css": ["shared/site.css", "shared/figures.css"],
    "no-script.css": ["shared/no-script.css"],
    "old-browser.js": ["shared/old-browser.js"],
    "has-selector.js": ["shared/has-selector.js"],
    "site.js": [
        "shared/polyfills.js",
        "student/tab.js",
        "student/unsent.js",
        "student/forms.js",
        "shared/site.js",
        "shared/scrollers.js",
        "shared/figures.js",
    ],
    # For pages that no student signs in to.
    "page.js": [
        "shared/polyfills.js",
        "shared/site.js",
        "shared/scrollers.js",
        "shared/figures.js",
    ],
    "icon.svg": ["shared/icon.svg"],
    "chat.css": ["vendor/katex/katex-swap.min.css", "shared/chat.css", "student/steps.css"],
    "chat.js": [
        "vendor/htmx/htmx.min.js",
        "vendor/htmx/hx-sse.min.js",
        "vendor/katex/katex.min.js",
        "shared/formulas.js",
        "student/clock.js",
        "student/chat.js",
        "student/lesson.js",
        "student/find-formulas.js",
        "student/preview.js",
        "student/composer.js",
        "student/above-keyboard.js",
        "student/sketch-button.js",
        "student/formula-button.js",
        "student/read-as.js",
        "student/work.js",
        "student/minimum.js",
    ],
    "keyboard.js": ["vendor/mathlive/mathlive.min.js", "student/keyboard.js"],
    "pad.js": ["student/pad-pointers.js", "student/pad-picture.js", "student/pad.js"],
    "pad.css": ["student/pad.css"],
    "reading.js": ["vendor/katex/katex.min.js", "shared/formulas.js", "shared/reading.js"],
    "step.js": [
        "vendor/katex/katex.min.js",
        "shared/formulas.js",
        "shared/reading.js",
        "student/clock.js",
        "student/step.js",
        "student/sketch-button.js",
        "student/formula-button.js",
        "student/read-as.js",
        "student/work.js",
        "student/minimum.js",
    ],
    "staff.css": [
        "vendor/katex/katex-swap.min.css",
        "shared/chat.css",
        "staff/staff.css",
        "staff/workbench.css",
        "staff/studies.css",
        "staff/scoring.css",
        "teacher/board.css",
        "teacher/approaches.css",
        "teacher/projector.css",
        "staff/lab.css",
        "teacher/moments.css",
        "staff/manual.css",
    ],
    "staff.js": [
        "vendor/htmx/htmx.min.js",
        "vendor/katex/katex.min.js",
        "shared/formulas.js",
        "staff/staff.js",
        "staff/sign-out.js",
        "staff/unsaved.js",
        "staff/try-first.js",
        "staff/editor.js",
        "staff/add-figure.js",
        "staff/graph.js",
        "staff/trial.js",
        "staff/solve.js",
        "staff/studies.js",
    ],
    "sign-out.js": ["staff/sign-out.js"],
    "rating.js": [
        "staff/saving.js",
        "staff/use-keys.js",
        "staff/rating.js",
        "staff/rating-keys.js",
    ],
    "answers.js": ["staff/saving.js", "staff/use-keys.js", "staff/answers.js"],
    "board.js": [
        "teacher/live.js",
        "teacher/board.js",
        "teacher/board-student.js",
        "vendor/nosleep/NoSleep.min.js",
        "teacher/awake.js",
    ],
    "key.js": ["vendor/fflate/fflate.min.js", "teacher/key.js"],
    "approaches.js": ["teacher/approaches.js"],
    "door.js": ["teacher/projector.js"],
    "check.css": ["vendor/katex/katex-swap.min.css", "student/check.css"],
    "check.js": [
        "shared/old-browser.js",
        "vendor/katex/katex.min.js",
        "shared/formulas.js",
        "student/check.js",
    ],
    "layout.js": ["vendor/viz/viz-global.js", "staff/layout.js"],
}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "woff2": "font/woff2"}

router = APIRouter(dependencies=[Depends(anyone)])


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(assets()[name])


@cache
def assets() -> dict[str, bytes]:
    fonts = (STATIC / "vendor/katex/fonts").iterdir()
    found = {f"fonts/{font.name}": font.read_bytes() for font in fonts}
    for name, files in BUNDLES.items():
        separator = b"\n;" if name.endswith(".js") else b"\n"
        found[name] = separator.join((STATIC / file).read_bytes() for file in files)
    return found


@cache
def _version() -> str:
    bodies = b"".join(body for _, body in sorted(assets().items()))
    return hashlib.sha256(bodies).hexdigest()[:10]


def asset_path(name: str) -> str:
    """The path changes when any asset does, so browsers may keep each for good."""
    return f"/static/{_version()}/{name}"


@router.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    body = assets().get(name)
    if body is None:
        raise HTTPException(404)
    headers = {"Vary": "Accept-Encoding"}
    if version == _version():
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if name == "layout.js":
        headers["Content-Security-Policy"] = LAYOUT_WORKER_POLICY
    if name in BUNDLES and "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = _gzipped(name), "gzip"
    return Response(body, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])
