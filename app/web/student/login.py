"""The way in: the code, assent, and the problem for those who work on paper."""

import logging
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from app.classroom.guessing import WINDOW
from app.classroom.login import Door, enter, find_door, is_seated
from app.classroom.refusals import Reason, Refusal
from app.classroom.room import Classroom
from app.logs import event
from app.study.codes import read_code
from app.web.access import Room, anyone, forget_code, held_code, hold_code, seat_of, sign_in
from app.web.language import keep_language
from app.web.pages import go_to, page

log = logging.getLogger(__name__)
router = APIRouter(dependencies=[Depends(anyone)])

Typed = Annotated[str, Form()]
_UNSEATED = {Reason.ASSENT_NEEDED: "/assent", Reason.ON_PAPER: "/paper"}


@router.get("/")
async def login_page(request: Request, room: Room) -> Response:
    # The device's last student may have left without finishing, so offer their chat; never open it.
    seat = seat_of(request)
    return page(
        request,
        "student/login.html",
        code="",
        reason=Reason.MOVED if "moved" in request.query_params else None,
        seated=seat is not None and await is_seated(room, seat),
    )


@router.post("/")
async def login(request: Request, room: Room, code: Typed = "") -> Response:
    try:
        door = await find_door(room, code, _address(request))
        return await _enter(request, room, door, code)
    except Refusal as refusal:
        return _refused(request, refusal.reason, code)


@router.get("/assent")
async def assent_page(request: Request, room: Room) -> Response:
    if not (door := await _held_door(request, room)).may_agree:
        raise Refusal(Reason.SIGNED_OUT)
    return page(request, "student/assent.html", door=door)


@router.post("/assent")
async def answer(request: Request, room: Room, holder: Typed = "", agree: Typed = "") -> Response:
    door = await _held_door(request, room)
    # A tab left open must not answer for the device's next student.
    if holder != door.participant_id or agree not in ("yes", "no"):
        raise Refusal(Reason.SIGNED_OUT)
    try:
        return await _enter(request, room, door, held_code(request), agree == "yes")
    except Refusal as refusal:
        return _refused(request, refusal.reason)


@router.get("/paper")
async def paper_page(request: Request, room: Room) -> Response:
    if not (door := await _held_door(request, room)).on_paper:
        raise Refusal(Reason.SIGNED_OUT)
    return page(request, "student/paper.html", door=door)


@router.post("/paper")
async def leave_paper(request: Request) -> Response:
    response = go_to(request, "/")
    forget_code(response, request)
    return response


async def _enter(
    request: Request, room: Classroom, door: Door, code: str, assent: bool | None = None
) -> Response:
    try:
        seat = await enter(room, door, assent)
        response = go_to(request, "/chat")
        sign_in(request, response, seat)
    except Refusal as refusal:
        if refusal.reason not in _UNSEATED:
            raise
        response = go_to(request, _UNSEATED[refusal.reason])
        hold_code(request, response, read_code(code))
    keep_language(request, response, door.language)
    return response


async def _held_door(request: Request, room: Classroom) -> Door:
    try:
        return await find_door(room, held_code(request), _address(request))
    except Refusal:
        raise Refusal(Reason.SIGNED_OUT) from None


def _refused(request: Request, reason: Reason, code: str = "") -> Response:
    response = page(
        request, "student/login.html", 400, code=code[:100], reason=reason, seated=False
    )
    if reason is Reason.TOO_MANY_GUESSES:
        log.warning("Too many wrong codes came from one address.", extra=event("codes_limited"))
        response.status_code = 429
        response.headers["Retry-After"] = str(WINDOW.seconds)
    return response


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
