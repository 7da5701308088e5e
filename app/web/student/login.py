"""The way in and out: the code, assent, the problem on paper, and Not me."""

import logging
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response

from app.classroom.entry.link import move_to_browser
from app.classroom.entry.login import CodeHolder, enter, find_code_holder, leave, still_at_work
from app.classroom.refusals import Reason, Refusal
from app.classroom.worker.state import WorkerState
from app.logs import event
from app.study.codes import read_code
from app.study.languages import LANGUAGES, Audience, translator
from app.tokens import new_token
from app.web.access import (
    Worker,
    anyone,
    forget_code,
    held_code,
    hold_code,
    seat_of,
    sign_in,
    sign_out,
)
from app.web.cookies import (
    caller_of,
    forget_link,
    held_link,
    joined_browser,
    keep_words,
    mark_browser,
)
from app.web.pages import go_to, own_page, page
from app.web.student.link import keep_visitor, link_path

log = logging.getLogger(__name__)
router = APIRouter(dependencies=[Depends(anyone)])

Typed = Annotated[str, Form()]
MAX_DRAFTS = 100
"""Unsent drafts that a device may ask about at once."""
_UNSEATED = {Reason.ASSENT_NEEDED: "/assent", Reason.ON_PAPER: "/paper"}
_SENT_BACK = (Reason.MOVED, Reason.SEAT_ENDED, Reason.WITHDRAWN, Reason.REPLACED_CODE)


@router.get("/")
async def login_page(request: Request) -> Response:
    reason = next((reason for reason in _SENT_BACK if reason in request.query_params), None)
    if (link := held_link(request)) and "lang" not in request.query_params:
        return page(request, "student/rejoin.html", own_link=link)
    response = page(request, "student/login.html", code="", reason=reason)
    mark_browser(request, response)
    return response


@router.post("/")
async def login(request: Request, worker: Worker, code: Typed = "") -> Response:
    try:
        student = await find_code_holder(worker, code, caller_of(request))
    except Refusal as refusal:
        return _refused(request, refusal.reason, refusal.language, code)
    return await _enter(request, worker, student, code)


@router.post("/not-me")
async def not_me(request: Request, worker: Worker, owner: str = "") -> Response:
    response, seat = go_to(request, "/", taken=True), seat_of(request)
    # A tab left open must not sign out the device's next student.
    if seat and await leave(worker, seat, owner):
        sign_out(request, response)
        forget_link(request, response)
    forget_code(request, response)
    return response


@router.get("/drafts")
async def drafts_to_keep(
    worker: Worker, session: Annotated[list[str], Query(max_length=MAX_DRAFTS)]
) -> list[str]:
    """Of the sessions whose unsent words a device holds."""
    return await still_at_work(worker, [name for name in session if name.isidentifier()])


@router.get("/assent")
async def assent_page(request: Request, worker: Worker) -> Response:
    if not (student := await _code_holder(request, worker)).may_agree:
        raise Refusal(Reason.SEAT_ENDED)
    return own_page(request, "student/assent.html", student.participant_id, student=student)


@router.post("/assent")
async def answer(
    request: Request, worker: Worker, holder: Typed = "", agree: Typed = ""
) -> Response:
    if not held_code(request) and seat_of(request):  # The answer to an earlier try was lost.
        return go_to(request, "/chat", taken=True)
    student = await _code_holder(request, worker)
    # A tab left open must not answer for the device's next student.
    if holder != student.participant_id or agree not in ("yes", "no"):
        raise Refusal(Reason.SEAT_ENDED)
    return await _enter(request, worker, student, held_code(request), agree == "yes")


@router.get("/paper")
async def paper_page(request: Request, worker: Worker) -> Response:
    if not (student := await _code_holder(request, worker)).on_paper:
        raise Refusal(Reason.SIGNED_OUT)
    return own_page(request, "student/paper.html", student.participant_id, student=student)


@router.post("/paper")
async def leave_paper(request: Request) -> Response:
    response = go_to(request, "/", taken=True)
    forget_code(request, response)
    return response


async def _enter(
    request: Request,
    worker: WorkerState,
    student: CodeHolder,
    code: str,
    assent: bool | None = None,
) -> Response:
    browser = joined_browser(request) or new_token()
    try:
        seat = await enter(worker, student, assent)
        response = go_to(request, "/chat", taken=True)
        sign_in(request, response, seat)
        if visitor := await move_to_browser(worker, student.participant_id, browser):
            keep_visitor(request, response, visitor)
            return response
    except Refusal as refusal:
        # One who came by a link still needs it, for their next lesson or the finishing address.
        if refusal.reason in (Reason.LATER, Reason.USED_CODE) and (
            visitor := await move_to_browser(worker, student.participant_id, browser)
        ):
            response = go_to(request, link_path(visitor), taken=True)
            keep_visitor(request, response, visitor)
            return response
        if refusal.reason not in _UNSEATED:
            typed = code if assent is None else ""
            return _refused(request, refusal.reason, student.language, typed, student.audience)
        response = go_to(request, _UNSEATED[refusal.reason], taken=True)
        hold_code(request, response, read_code(code))
    keep_words(request, response, student.language, student.audience)
    forget_link(request, response)
    return response


async def _code_holder(request: Request, worker: WorkerState) -> CodeHolder:
    try:
        return await find_code_holder(worker, held_code(request), caller_of(request))
    except Refusal as refusal:
        if refusal.reason is Reason.TOO_MANY_GUESSES:
            raise HTTPException(503) from None  # The page stays, and tries again.
        is_replaced = refusal.reason is Reason.REPLACED_CODE
        raise Refusal(refusal.reason if is_replaced else Reason.SEAT_ENDED) from None


def _refused(
    request: Request,
    reason: Reason,
    language: str | None,
    code: str,
    audience: Audience = "students",
) -> Response:
    own = {}
    if language in LANGUAGES:
        own = {"language": language, "_": translator(language, audience)}
    response = page(request, "student/login.html", 400, code=code[:100], reason=reason, **own)
    if reason is Reason.TOO_MANY_GUESSES:
        log.warning("Too many wrong codes are being tried.", extra=event("codes_limited"))
    if reason in (Reason.TOO_MANY_GUESSES, Reason.SERVER_FULL):
        response.status_code = 429
        response.headers["Retry-After"] = "60"
    mark_browser(request, response)
    return response
