"""Who may use a route. Each depends on one of `RULES`, and a test fails on one that does not."""

import re
import secrets
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response

from app.classroom.refusals import Reason, Refusal
from app.classroom.room import Classroom
from app.classroom.seat import Seat
from app.db.tables import Account, Role
from app.staff.sign_in import SIGN_IN_LASTS, signed_in_account
from app.web.forms import submitted

_COOKIE = "stratl_student"
_SEAT = re.compile(r"(s_[0-9a-f]{12})\.([0-9a-f]{48})")
# Long enough to outlast a tablet that restarts in mid-lesson.
_COOKIE_SECONDS = 6 * 3600
_CODE_COOKIE = "stratl_code"
_CODE_SECONDS = 45 * 60
_STAFF_COOKIE = "stratl_staff"


class NotSignedIn(Exception):
    pass


async def anyone() -> None:
    """No sign-in is needed."""


async def student(request: Request) -> Seat:
    """The classroom checks the seat against its session with each action."""
    seat = seat_of(request)
    # A page names its session, so that a tab left open cannot act for the device's next student.
    if seat is None or request.query_params.get("session", seat.session_id) != seat.session_id:
        raise Refusal(Reason.SIGNED_OUT)
    return seat


async def staff(request: Request) -> Account:
    """Any role. A form must also carry the account's token, which no other site can read."""
    account = await account_of(request)
    if account is None:
        raise NotSignedIn
    if request.method not in ("GET", "HEAD"):
        sent = (await submitted(request)).text("form_token")
        if not secrets.compare_digest(sent.encode(), account.form_token.encode()):
            raise HTTPException(403)
    return account


async def author(request: Request) -> Account:
    """A teacher or a researcher. A rater who knew the tutors could tell them apart."""
    return _with_role(await staff(request), Role.TEACHER, Role.RESEARCHER)


async def researcher(request: Request) -> Account:
    return _with_role(await staff(request), Role.RESEARCHER)


async def rater(request: Request) -> Account:
    """A researcher may score too, on the same blind pages."""
    return _with_role(await staff(request), Role.RATER, Role.RESEARCHER)


def _with_role(account: Account, *roles: Role) -> Account:
    if account.role not in roles:
        raise HTTPException(403, f"This page is not for {account.role}s.")
    return account


RULES = (anyone, student, staff, author, researcher, rater)


async def _classroom(request: Request) -> Classroom:
    room: Classroom = request.app.state.classroom
    return room


Student = Annotated[Seat, Depends(student)]
Staff = Annotated[Account, Depends(staff)]
Author = Annotated[Account, Depends(author)]
Researcher = Annotated[Account, Depends(researcher)]
Scorer = Annotated[Account, Depends(rater)]
Room = Annotated[Classroom, Depends(_classroom)]


def seat_of(request: Request) -> Seat | None:
    found = _SEAT.fullmatch(request.cookies.get(_COOKIE, ""))
    return Seat(found[1], found[2]) if found else None


def sign_in(request: Request, response: Response, seat: Seat) -> None:
    keep_cookie(request, response, _COOKIE, f"{seat.session_id}.{seat.token}")
    if held_code(request):
        forget_code(response)


def sign_out(response: Response) -> None:
    response.delete_cookie(_COOKIE)


def held_code(request: Request) -> str:
    return request.cookies.get(_CODE_COOKIE, "")


def hold_code(request: Request, response: Response, code: str) -> None:
    """Before assent, and on paper, the server keeps nothing, so the browser keeps the code."""
    sign_out(response)
    keep_cookie(request, response, _CODE_COOKIE, code, _CODE_SECONDS)


def forget_code(response: Response) -> None:
    response.delete_cookie(_CODE_COOKIE)


def keep_cookie(
    request: Request,
    response: Response,
    name: str,
    value: str,
    seconds: int = _COOKIE_SECONDS,
    path: str = "/",
) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, path=path, secure=secure, httponly=True)


def staff_token(request: Request) -> str:
    return request.cookies.get(_STAFF_COOKIE, "")


async def account_of(request: Request) -> Account | None:
    room = await _classroom(request)
    async with room.database.read() as db:
        account = await signed_in_account(db, staff_token(request), room.clock())
    request.state.account = account  # For the menu of whatever page answers.
    return account


def keep_staff_token(request: Request, response: Response, token: str) -> None:
    """An empty token signs the browser out."""
    seconds = int(SIGN_IN_LASTS.total_seconds()) if token else 0
    path = f"{request.scope.get('root_path', '')}/staff"
    keep_cookie(request, response, _STAFF_COOKIE, token, seconds, path)
