"""Turn templates into responses."""

import os
import re
from collections.abc import AsyncIterator, Iterator
from contextvars import ContextVar
from datetime import datetime
from typing import Any, BinaryIO, get_args

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse, StreamingResponse
from fastapi.sse import EventSourceResponse

from app.classroom.steps.work import MAX_WORKING_LENGTH
from app.content.problem import MAX_HINTS, ProblemKind
from app.db.retention import is_erasure_due, keep_until
from app.files.pictures.picture import MAX_PICTURE_BYTES
from app.llm.faults import ADVICE, advice_on
from app.maths.key import MAX_ANSWER_LENGTH
from app.moments.marking import MAX_WHY_LENGTH
from app.render.templates import figure_html, new_templates
from app.staff.materials.draws import draws_in_words, move_of
from app.staff.materials.picture import lights, picture
from app.staff.studies.limits import limits_of
from app.study.codes import printed
from app.study.languages import LANGUAGES, translator
from app.text.figures import MAX_DESCRIPTION_LENGTH, Mention, with_descriptions
from app.text.formulas import without_unfinished_formula
from app.tutor.conversation import MAX_MESSAGE_LENGTH
from app.tutor.strategies.words import in_words, spoken
from app.web.access import end_freshness, is_fresh
from app.web.assets import asset_path
from app.web.cookies import audience_of, held_link, language_of
from app.web.form_labels import in_form
from app.web.help import help_path
from app.web.protection import MAX_UPLOAD_BODY_BYTES, is_for_staff
from app.web.stale_forms import fingerprint

# Of the page that is being rendered. A macro that is imported cannot see the page's values.
_figures_at: ContextVar[tuple[str, str]] = ContextVar("address and language")


def _figure_address(figure: str | None) -> str:
    return f"{_figures_at.get()[0]}/{figure}"


def _figure(mention: Mention) -> str:
    return figure_html(mention, _figure_address(mention.figure), translator(_figures_at.get()[1]))


_templates = new_templates(_figure)
_templates.globals.update(
    asset=asset_path,
    figure_address=_figure_address,
    fingerprint=fingerprint,
    help_path=help_path,
    limits_of=limits_of,
    keep_until=keep_until,
    is_erasure_due=is_erasure_due,
    max_message_length=MAX_MESSAGE_LENGTH,
    max_answer_length=MAX_ANSWER_LENGTH,
    max_working_length=MAX_WORKING_LENGTH,
    most_hints=MAX_HINTS,
    max_upload_bytes=MAX_UPLOAD_BODY_BYTES,
    max_picture_bytes=MAX_PICTURE_BYTES,
    max_description_length=MAX_DESCRIPTION_LENGTH,
    max_why_length=MAX_WHY_LENGTH,
    languages=LANGUAGES,
    advice=ADVICE,
    advice_on=advice_on,
    problem_kinds={kind: kind for kind in get_args(ProblemKind)},
)
_templates.filters.update(
    with_descriptions=with_descriptions,
    ready=without_unfinished_formula,
    spoken=spoken,
    in_words=in_words,
    in_form=in_form,
    picture=picture,
    lights=lights,
    move_of=move_of,
    draws_in_words=draws_in_words,
    grouped="{:,}".format,
    score=lambda value: f"{round(value, 2):g}",
    printed=printed,
    moment=lambda at: at.strftime("%d %b %Y, %H:%M UTC"),
)
_templates.tests["local"] = re.compile(r"https?://(localhost|127\.[\d.]+|\[::1\])(:|/|$)").match


def render(request: Request, template: str, **values: Any) -> str:
    if "for_templates" not in request.scope:  # A stream renders many times.
        request.scope["for_templates"] = _for_templates(request)
    shared = request.scope["for_templates"] | {
        "account": getattr(request.state, "account", None),
        "is_rater": getattr(request.state, "is_rater", False),
        "page_template": template,
    }
    for_staff, language = shared["for_staff"], shared["language"]
    provider = request.app.state.worker.provider
    shared["readiness"] = provider.readiness if shared["embedded"] else None
    usual = "/staff/figures" if for_staff else "/figures"
    figures = values.get("figures_at", usual)
    _figures_at.set((_root(request) + figures, values.get("language", language)))
    return _templates.get_template(template).render(shared | values)


def _for_templates(request: Request) -> dict[str, Any]:
    for_staff = is_for_staff(request.scope)
    language = "en" if for_staff else language_of(request)
    audience = "students" if for_staff else audience_of(request)
    return {
        "root": _root(request),
        "embedded": request.app.state.settings.embedded,
        "clock": request.app.state.clock,
        "for_staff": for_staff,
        "language": language,
        "_": translator(language, audience),
        "for_adults": audience == "adults",
        "by_link": bool(held_link(request)),
    }


def page(request: Request, template: str, status: int = 200, **values: Any) -> Response:
    return HTMLResponse(render(request, template, **values), status)


def own_page(
    request: Request, template: str, owner: str, status: int = 200, **values: Any
) -> Response:
    """One student's, which only the tab in which they typed their code may show (`tab.js`)."""
    response = page(request, template, status, tab_owner=owner, fresh=is_fresh(request), **values)
    if is_fresh(request):
        end_freshness(request, response)
    return response


def yaml_file(slug: str, text: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{slug}.yaml"'}
    return Response(text, headers=headers, media_type="application/yaml")


def zip_file(name: str, now: datetime, archive: BinaryIO) -> Response:
    def pieces() -> Iterator[bytes]:
        with archive:
            yield from iter(lambda: archive.read(1 << 18), b"")

    headers = {
        "Content-Disposition": f'attachment; filename="{name}-{now:%Y-%m-%d-%H%M}.zip"',
        "Content-Length": str(archive.seek(0, os.SEEK_END)),
    }
    archive.seek(0)
    return StreamingResponse(pieces(), headers=headers, media_type="application/zip")


def event_stream(events: AsyncIterator[bytes]) -> Response:
    return EventSourceResponse(events, headers={"X-Accel-Buffering": "no"})  # For nginx.


def from_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def go_to(request: Request, path: str, *, taken: bool = False) -> Response:
    if from_htmx(request):
        # A message that was not taken must not be answered as if it were.
        status = 204 if taken or request.method == "GET" else 409
        return Response(status_code=status, headers={"HX-Redirect": _root(request) + path})
    return RedirectResponse(_root(request) + path, 303)


def address_of(request: Request, path: str) -> str:
    """Whole, for a link that is passed on to someone else."""
    return f"{request.url.scheme}://{request.url.netloc}{_root(request)}{path}"


def _root(request: Request) -> str:
    return str(request.scope.get("root_path", ""))
