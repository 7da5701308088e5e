"""The way in: the sign-in form, one-time links, and one's own account."""

import re
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.db.studies import is_demo
from app.db.tables import Role
from app.errors import UserError
from app.scoring.desk import desks_of
from app.scoring.setup import studies_to_score
from app.staff.accounts.links import has_accounts, open_link, use_link
from app.staff.accounts.passwords import MIN_PASSWORD_LENGTH
from app.staff.accounts.sign_in import account_awaiting_code, change_password, sign_in, sign_out
from app.staff.classes.store import own_classes
from app.staff.materials.trial_chats import has_practised
from app.staff.studies.store import own_studies
from app.web.access import (
    SignedIn,
    Staff,
    Worker,
    account_of,
    anyone,
    keep_staff_token,
    require_second_factor,
    staff_token,
)
from app.web.cookies import caller_of, mark_browser
from app.web.forms import Submitted
from app.web.pages import go_to, page
from app.web.staff.workbench.trial_chats import comparison_values

router = APIRouter(prefix="/staff")
_OPEN = [Depends(anyone)]
CODE_PATH = "/staff/code"


@router.get("", dependencies=_OPEN)
async def front_page(request: Request, worker: Worker) -> Response:
    if account := await account_of(request):
        require_second_factor(request, account)
        async with worker.database.read() as db:
            if account.role == Role.RATER:
                desks = await desks_of(db, account, worker.clock())
                return page(request, "staff/home.html", desks=desks, studies=())
            to_score = len(await studies_to_score(db, account))
            classes = await own_classes(db, account)
            flagged = [summary for summary in classes if summary.safety_flags]
            studies = await own_studies(db, account) if account.role == Role.RESEARCHER else ()
            values = {"to_score": to_score, "flagged": flagged, "studies": studies}
            # Everyone has the demo, and a researcher has its class.
            has_begun = not all(map(is_demo, studies)) if studies else bool(classes)
            if not (has_begun or await has_practised(db, account)):
                values |= await comparison_values(db, account, request.app.state.settings)
        return page(request, "staff/home.html", 200, **values)
    return await _sign_in_page(request, worker)


@router.post("", dependencies=_OPEN)
async def sign_staff_in(request: Request, worker: Worker, form: Submitted) -> Response:
    username, password = form.text("username"), form.text("password")
    try:
        token = await sign_in(worker.database, username, password, caller_of(request), worker.clock)
    except UserError as error:
        return await _sign_in_page(request, worker, username[:200], str(error))
    if replaced := staff_token(request):
        async with worker.database.write() as db:
            await sign_out(db, replaced)
    return await _past_the_password(request, worker, token)


@router.post("/sign-out")
async def sign_staff_out(request: Request, worker: Worker, account: SignedIn) -> Response:
    async with worker.database.write() as db:
        await sign_out(db, staff_token(request))
    return signed_in_at(request, "", "/staff")


@router.get("/join/{token}", dependencies=_OPEN)
async def link_page(request: Request, worker: Worker, token: str) -> Response:
    return await _link_page(request, worker, token)


@router.post("/join/{token}", dependencies=_OPEN)
async def join(request: Request, worker: Worker, token: str, form: Submitted) -> Response:
    username, password = form.text("username"), form.text("password")
    try:
        signed_in = await use_link(worker.database, token, username, password, worker.clock())
    except UserError as error:
        return await _link_page(request, worker, token, username[:200], str(error))
    return await _past_the_password(request, worker, signed_in)


@router.get("/account")
async def account_page(request: Request, account: Staff) -> Response:
    return _account_page(request)


@router.post("/account")
async def new_password(
    request: Request, worker: Worker, account: Staff, form: Submitted
) -> Response:
    old, new, caller = form.text("current"), form.text("password"), caller_of(request)
    try:
        token = await change_password(worker.database, account, old, new, caller, worker.clock)
    except UserError as error:
        return _account_page(request, str(error))
    return signed_in_at(request, token, "/staff/account?changed")


async def _sign_in_page(
    request: Request, worker: Worker, username: str = "", mistake: str = ""
) -> Response:
    async with worker.database.read() as db:
        empty = not await has_accounts(db)
    return _form_page(request, "sign_in", mistake, username=username, empty=empty)


async def _link_page(
    request: Request, worker: Worker, token: str, username: str = "", mistake: str = ""
) -> Response:
    try:
        async with worker.database.read() as db:
            link, known = await open_link(db, token, worker.clock())
    except UserError as error:
        raise HTTPException(410, str(error)) from None
    return _form_page(request, "join", mistake, role=link.role, known=known, username=username)


def _account_page(request: Request, mistake: str = "") -> Response:
    return _form_page(request, "account", mistake, changed="changed" in request.query_params)


def _form_page(request: Request, name: str, mistake: str, **values: object) -> Response:
    values |= {"mistake": mistake, "shortest": MIN_PASSWORD_LENGTH}
    response = page(request, f"staff/{name}.html", 400 if mistake else 200, **values)
    mark_browser(request, response)
    return response


async def _past_the_password(request: Request, worker: Worker, token: str) -> Response:
    path = wanted_path(request)
    async with worker.database.quick_read() as db:
        if await account_awaiting_code(db, token, worker.clock()):
            path = f"{CODE_PATH}?{urlencode({'next': path})}"
    return signed_in_at(request, token, path)


def wanted_path(request: Request) -> str:
    """Only a page of ours, so that a crafted link cannot send someone elsewhere."""
    wanted = request.query_params.get("next", "")
    return wanted if re.fullmatch(r"/staff[\w/-]*", wanted) else "/staff"


def signed_in_at(request: Request, token: str, path: str) -> Response:
    response = go_to(request, path)
    keep_staff_token(request, response, token)
    return response
