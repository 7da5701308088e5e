"""What a browser gets when a request cannot be served. It is never a traceback."""

import logging
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.classroom.refusals import Reason, Refusal
from app.db.database import UNAVAILABLE, cause_of
from app.errors import UserError
from app.files.mistakes import Mistakes
from app.logs import event
from app.web.access import NotSignedIn
from app.web.form_labels import all_in_form
from app.web.pages import from_htmx, go_to, page
from app.web.protection import HEADERS, is_for_staff

log = logging.getLogger(__name__)

# These refusals mean that the student is at another step than the page that asked.
ELSEWHERE = {
    Reason.SIGNED_OUT: "/",
    Reason.SEAT_ENDED: "/?seat_ended",
    Reason.WITHDRAWN: "/?withdrawn",
    Reason.REPLACED_CODE: "/?replaced_code",
    Reason.MOVED: "/?moved",
    Reason.OTHER_STEP: "/step",
    Reason.LATER: "/thanks?later",
    Reason.ALL_DONE: "/thanks",
}


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return go_to(request, ELSEWHERE[refusal.reason])

    @app.exception_handler(HTTPException)
    async def not_served(request: Request, error: HTTPException) -> Response:
        is_plain = error.detail == HTTPStatus(error.status_code).phrase
        response = _failure(request, error.status_code, "" if is_plain else error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(NotSignedIn)
    async def not_signed_in(request: Request, error: NotSignedIn) -> Response:
        if request.method != "GET":
            # Leaving the page would lose what was typed into it.
            return _failure(request, 401)
        wanted = request.url.path.removeprefix(request.scope.get("root_path", ""))
        return go_to(request, f"/staff?{urlencode({'next': wanted})}")

    @app.exception_handler(UserError)
    async def mistaken(request: Request, error: UserError) -> Response:
        return _failure(request, 422, str(error))

    @app.exception_handler(Mistakes)
    async def mistaken_fields(request: Request, mistakes: Mistakes) -> Response:
        return _failure(request, 422, all_in_form(mistakes))

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return _failure(request, 400)

    @app.exception_handler(ClientDisconnect)
    async def cut_off(request: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=400)  # Poor Wi-Fi is no fault of the server's.

    async def database_down(request: Request, error: Exception) -> Response:
        if request.app.state.worker.database.found_no_room(error):
            return _failure(request, 507)
        log.error("The database failed.", extra=event("database_failed", cause=cause_of(error)))
        return _failure(request, 503)

    for kind in UNAVAILABLE:
        app.add_exception_handler(kind, database_down)

    @app.exception_handler(Exception)
    async def bug(request: Request, error: Exception) -> Response:
        # This one runs outside the middleware. The server logs where it arose afterwards.
        response = _failure(request, 500)
        response.headers.update(HEADERS)
        return response


def _failure(request: Request, status: int, words: str = "") -> Response:
    if is_for_staff(request.scope):
        template = "staff/notice.html" if from_htmx(request) else "staff/failure.html"
        response = page(request, template, status, reason=status, words=words)
        response.headers.update({"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"})
        return response
    template = "notice.html" if from_htmx(request) else "failure.html"
    return page(request, template, status, reason=status)
