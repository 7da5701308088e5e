"""The second factor: give its code after the password, and turn it on or off."""

from fastapi import APIRouter, Depends, Request, Response

from app.db.tables import Account
from app.errors import UserError
from app.render.qr import qr_picture
from app.staff.accounts import second_factor
from app.staff.accounts.sign_in import account_awaiting_code
from app.web.access import SECOND_FACTOR_PATH, SignedIn, Worker, anyone, staff_token
from app.web.cookies import caller_of
from app.web.forms import Submitted
from app.web.pages import go_to, page
from app.web.staff.sign_in import CODE_PATH, signed_in_at, wanted_path

router = APIRouter()


@router.get(CODE_PATH, dependencies=[Depends(anyone)])
async def code_page(request: Request, worker: Worker) -> Response:
    return await _code_page(request, worker)


@router.post(CODE_PATH, dependencies=[Depends(anyone)])
async def give_code(request: Request, worker: Worker, form: Submitted) -> Response:
    held, typed = staff_token(request), form.text("code")
    try:
        token = await second_factor.finish_sign_in(worker.database, held, typed, worker.clock)
    except UserError as error:
        return await _code_page(request, worker, str(error))
    return signed_in_at(request, token, wanted_path(request))


@router.get(SECOND_FACTOR_PATH)
async def settings_page(request: Request, worker: Worker, account: SignedIn) -> Response:
    return await _settings_page(request, worker, account)


@router.post(SECOND_FACTOR_PATH)
async def change(request: Request, worker: Worker, account: SignedIn, form: Submitted) -> Response:
    database = worker.database
    proof = form.text("current"), form.text("code"), caller_of(request), worker.clock
    try:
        match form.text("action"):
            case "on":
                codes = await second_factor.turn_on(database, account, staff_token(request), *proof)
            case "renew":
                codes = await second_factor.renew_recovery_codes(database, account, *proof)
            case "off":
                await second_factor.turn_off(database, account, *proof)
                return go_to(request, "/staff/account", taken=True)
            case _:
                raise UserError("This form did not arrive properly. Try again.")
    except UserError as error:
        return await _settings_page(request, worker, account, str(error))
    return page(request, "staff/recovery_codes.html", codes=codes)


async def _code_page(request: Request, worker: Worker, mistake: str = "") -> Response:
    async with worker.database.quick_read() as db:
        is_awaited = await account_awaiting_code(db, staff_token(request), worker.clock())
    if not (is_awaited or mistake):
        return go_to(request, "/staff")
    status = 400 if mistake else 200
    return page(request, "staff/code.html", status, mistake=mistake, is_awaited=bool(is_awaited))


async def _settings_page(
    request: Request, worker: Worker, account: Account, mistake: str = ""
) -> Response:
    offer = {}
    if not account.totp_secret:
        async with worker.database.write() as db:
            secret = await second_factor.offered_secret(db, staff_token(request))
        address = second_factor.address_for_an_app(secret, account, request.url.hostname or "")
        offer = {"secret": secret, "address": address, "picture": qr_picture(address)}
    required = request.app.state.settings.require_second_factor
    values = {"offer": offer, "required": required, "mistake": mistake}
    return page(request, "staff/second_factor.html", 400 if mistake else 200, **values)
