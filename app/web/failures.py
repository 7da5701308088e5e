"""What a browser gets when a request cannot be served. It is never a traceback."""

import logging
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from app.classroom.refusals import Reason, Refusal
from app.errors import UserError
from app.web.access import NotSignedIn
from app.web.pages import from_htmx, go_to, page
from app.web.protection import HEADERS, is_for_staff

log = logging.getLogger(__name__)

# These refusals mean that the student is at another stage than the page that asked.
ELSEWHERE = {
    Reason.SIGNED_OUT: "/",
    Reason.MOVED: "/?moved",
    Reason.CHAT_NOT_OVER: "/chat",
    Reason.CHAT_OVER: "/questionnaire",
    Reason.PRETEST_DUE: "/pretest",
    Reason.POSTTEST_DUE: "/posttest",
    Reason.POSTTEST_LATER: "/thanks?later",
    Reason.ALL_DONE: "/thanks",
}


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return go_to(request, ELSEWHERE[refusal.reason])

    @app.exception_handler(HTTPException)
    async def not_served(request: Request, error: HTTPException) -> Response:
        is_plain = error.detail == HTTPStatus(error.status_code).phrase
        return _failure(request, error.status_code, "" if is_plain else error.detail)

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

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return _failure(request, 400)

    @app.exception_handler(OperationalError)
    async def database_down(request: Request, error: OperationalError) -> Response:
        log.error("The database failed: %s", error.orig)
        return _failure(request, 503)

    @app.exception_handler(Exception)
    async def bug(request: Request, error: Exception) -> Response:
        # This one runs outside the middleware. The server logs the traceback afterwards.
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
