"""Who may use a route. Each depends on one of `RULES`, and a test fails on one that does not."""

import re
import secrets
from datetime import timedelta
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response

from app.classroom.board.projector import link_with
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.worker.state import WorkerState
from app.db.tables import Account, Role
from app.staff.accounts.sign_in import SIGN_IN_LASTS, account_in_use
from app.web.cookies import cookie, forget_cookie, keep_cookie
from app.web.forms import submitted

_COOKIE = "stratl_student"
_SESSION = "s_[0-9a-f]{12}"
_SEAT = re.compile(rf"({_SESSION})\.([0-9a-f]{{48}})")
_CODE_COOKIE = "stratl_code"
_CODE_SECONDS = 45 * 60
_FRESH_COOKIE = "stratl_fresh"
_FRESH_SECONDS = 120
_STAFF_COOKIE = "stratl_staff"
_PROJECTOR_COOKIE = "stratl_projector"
SECOND_FACTOR_PATH = "/staff/account/second-factor"


class NotSignedIn(Exception):
    pass


async def anyone() -> None:
    """No sign-in is needed."""


async def student(request: Request) -> Seat:
    """The classroom checks the seat against its session with each action."""
    seat = seat_of(request)
    # A page names its session, so that a tab left open cannot act for the device's next student.
    named = request.query_params.get("session")
    if seat is None or not (named is None or re.fullmatch(_SESSION, named)):
        raise Refusal(Reason.SEAT_ENDED if named else Reason.SIGNED_OUT)
    return Seat(named, seat.token, is_named=True) if named and named != seat.session_id else seat


async def signed_in(request: Request) -> Account:
    """A form must also carry the account's token, which no other site can read."""
    account = await account_of(request)
    if account is None:
        raise NotSignedIn
    if request.method not in ("GET", "HEAD"):
        sent = (await submitted(request)).text("form_token")
        if not secrets.compare_digest(sent.encode(), account.form_token.encode()):
            raise HTTPException(403)
    return account


async def staff(request: Request) -> Account:
    """Any role, with a second factor if the server requires one."""
    account = await signed_in(request)
    require_second_factor(request, account)
    return account


def lacks_second_factor(request: Request, account: Account) -> bool:
    # A rehearsal's teacher has no password, so nobody can sign in as it.
    is_required = request.app.state.settings.require_second_factor and account.password_hash
    return bool(is_required) and not account.totp_secret


def require_second_factor(request: Request, account: Account) -> None:
    if not lacks_second_factor(request, account):
        return
    if request.method != "GET" or "hx-request" in request.headers:
        raise HTTPException(403, "This server requires a second factor. Set it up under Account.")
    address = request.scope.get("root_path", "") + SECOND_FACTOR_PATH
    raise HTTPException(303, headers={"Location": address})


async def author(request: Request) -> Account:
    """A teacher or a researcher. A rater who knew the tutors could tell them apart."""
    return _with_role(await staff(request), Role.TEACHER, Role.RESEARCHER)


async def researcher(request: Request) -> Account:
    return _with_role(await staff(request), Role.RESEARCHER)


async def rater(request: Request) -> Account:
    """A researcher may score too, on the same blind pages."""
    return _with_role(await staff(request), Role.RATER, Role.RESEARCHER)


async def projector(request: Request) -> str:
    """Whoever holds a class's projector link. Returns the class's id."""
    worker = await _worker(request)
    async with worker.database.quick_read() as db:
        link = await link_with(db, cookie(request, _PROJECTOR_COOKIE), worker.clock())
    if link is None:
        raise HTTPException(303, headers={"Location": _projector_path(request)})
    return link.class_id


async def monitor(request: Request) -> None:
    """Whoever holds `STRATL_METRICS_TOKEN`. With none set, there is no such page."""
    if (token := request.app.state.settings.metrics_token) is None:
        raise HTTPException(404)
    scheme, _, sent = request.headers.get("authorization", "").partition(" ")
    right = secrets.compare_digest(sent.strip().encode(), token.get_secret_value().encode())
    if scheme.lower() != "bearer" or not right:
        raise HTTPException(401, headers={"WWW-Authenticate": "Bearer"})


def _with_role(account: Account, *roles: Role) -> Account:
    if account.role not in roles:
        raise HTTPException(403, f"This page is not for {account.role}s.")
    return account


RULES = (anyone, student, signed_in, staff, author, researcher, rater, projector, monitor)


async def _worker(request: Request) -> WorkerState:
    worker: WorkerState = request.app.state.worker
    await worker.heartbeat.catch_up()
    return worker


Student = Annotated[Seat, Depends(student)]
SignedIn = Annotated[Account, Depends(signed_in)]
Staff = Annotated[Account, Depends(staff)]
Author = Annotated[Account, Depends(author)]
Researcher = Annotated[Account, Depends(researcher)]
Scorer = Annotated[Account, Depends(rater)]
Projected = Annotated[str, Depends(projector)]
Worker = Annotated[WorkerState, Depends(_worker)]


def seat_of(request: Request) -> Seat | None:
    found = _SEAT.fullmatch(cookie(request, _COOKIE))
    return Seat(found[1], found[2]) if found else None


def keep_seat(request: Request, response: Response, seat: Seat) -> None:
    keep_cookie(request, response, _COOKIE, f"{seat.session_id}.{seat.token}")


def sign_in(request: Request, response: Response, seat: Seat) -> None:
    keep_seat(request, response, seat)
    keep_cookie(request, response, _FRESH_COOKIE, "yes", _FRESH_SECONDS)
    if held_code(request):
        forget_code(request, response)


def sign_out(request: Request, response: Response) -> None:
    forget_cookie(request, response, _COOKIE)


def is_fresh(request: Request) -> bool:
    """A code has just been typed, and no page has been shown since."""
    return bool(cookie(request, _FRESH_COOKIE))


def end_freshness(request: Request, response: Response) -> None:
    forget_cookie(request, response, _FRESH_COOKIE)


def held_code(request: Request) -> str:
    return cookie(request, _CODE_COOKIE)


def hold_code(request: Request, response: Response, code: str) -> None:
    """Before assent, and on paper, the server keeps nothing, so the browser keeps the code."""
    sign_out(request, response)
    keep_cookie(request, response, _CODE_COOKIE, code, _CODE_SECONDS)
    keep_cookie(request, response, _FRESH_COOKIE, "yes", _FRESH_SECONDS)


def forget_code(request: Request, response: Response) -> None:
    forget_cookie(request, response, _CODE_COOKIE)


def keep_projector_link(request: Request, response: Response, code: str, lasts: timedelta) -> None:
    seconds = int(lasts.total_seconds())
    keep_cookie(request, response, _PROJECTOR_COOKIE, code, seconds, _projector_path(request))


def _projector_path(request: Request) -> str:
    return f"{request.scope.get('root_path', '')}/projector"


def staff_token(request: Request) -> str:
    return cookie(request, _STAFF_COOKIE)


async def account_of(request: Request) -> Account | None:
    worker = await _worker(request)
    account, is_rater = await account_in_use(worker.database, staff_token(request), worker.clock())
    # For the menu of whatever page answers.
    request.state.account, request.state.is_rater = account, is_rater
    return account


def keep_staff_token(request: Request, response: Response, token: str) -> None:
    """An empty token signs the browser out."""
    seconds = int(SIGN_IN_LASTS.total_seconds()) if token else 0
    path = f"{request.scope.get('root_path', '')}/staff"
    keep_cookie(request, response, _STAFF_COOKIE, token, seconds, path)
