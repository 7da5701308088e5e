"""A second factor for staff: codes from an authenticator app (TOTP), and recovery codes."""

import hmac
import logging
from datetime import datetime

import pyotp
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.clock import Clock
from app.db.database import Database
from app.db.login_limit import Caller, Pace, TooManyGuesses, try_at_pace
from app.db.tables import Account, SignIn
from app.errors import UserError
from app.logs import event
from app.staff.accounts.sign_in import (
    account_awaiting_code,
    require_password,
    sign_out,
    start_sign_in,
)
from app.study.codes import new_code, read_code
from app.tokens import hash_token

log = logging.getLogger(__name__)

RECOVERY_CODES = 10
RECOVERY_CODE_LENGTH = 12
# For one account, from anywhere. Only someone who has its password can use them up.
WRONG_CODES_AT_ONCE = 10
WRONG_CODES_A_MINUTE = 1
_STEP_SECONDS = 30
_WRONG = (
    "That code is not right, or has been used. Wait for the app's next one, and check that its "
    "device has the right time."
)


async def offered_secret(db: AsyncSession, token: str) -> str:
    """The same throughout a sign-in, since a phone may reload the page after it was scanned."""
    signed_in = await db.get_one(SignIn, hash_token(token), with_for_update=True)
    signed_in.offered_secret = signed_in.offered_secret or pyotp.random_base32()
    return signed_in.offered_secret


def address_for_an_app(secret: str, account: Account, host: str) -> str:
    # A colon parts the issuer from the name.
    name = f"{account.username} at {host}".replace(":", " ")
    return pyotp.TOTP(secret).provisioning_uri(name, issuer_name="StratL")


async def turn_on(
    database: Database,
    account: Account,
    token: str,
    password: str,
    typed: str,
    caller: Caller,
    clock: Clock,
) -> list[str]:
    """Signs the account's other browsers out, and returns its recovery codes."""
    await require_password(database, account, password, caller, clock)
    async with database.write() as db:
        current = await db.get_one(Account, account.id, with_for_update=True)
        if current.totp_secret:
            raise UserError("This account has a second factor already.")
        own = await db.get(SignIn, hash_token(token))
        if not (own and own.offered_secret):
            raise UserError("You have signed in again since that was shown. Scan this one instead.")
        current.totp_secret, current.totp_step, own.offered_secret = own.offered_secret, 0, None
        if not _use_up(current, typed, clock()):
            raise UserError(_WRONG)
        others = (SignIn.account_id == account.id) & (SignIn.token_hash != own.token_hash)
        await db.execute(delete(SignIn).where(others))
        log.warning("A second factor was turned on.", extra=_event("second_factor_on", account))
        return _new_recovery_codes(current)


async def finish_sign_in(database: Database, token: str, typed: str, clock: Clock) -> str:
    """After the password. Returns the token that takes the place of this one."""
    too_late = UserError("That took too long. Sign in again.")
    async with database.quick_read() as db:
        if (account := await account_awaiting_code(db, token, clock())) is None:
            raise too_late
    await _require_code(database, account, typed, clock)
    async with database.write() as db:
        await db.get_one(Account, account.id, with_for_update=True)  # As a reset does.
        if await account_awaiting_code(db, token, clock()) is None:
            raise too_late
        await sign_out(db, token)
        return await start_sign_in(db, account, clock(), has_given_code=True)


async def renew_recovery_codes(
    database: Database, account: Account, password: str, typed: str, caller: Caller, clock: Clock
) -> list[str]:
    await require_password(database, account, password, caller, clock)
    await _require_code(database, account, typed, clock)
    async with database.write() as db:
        return _new_recovery_codes(await db.get_one(Account, account.id, with_for_update=True))


async def turn_off(
    database: Database, account: Account, password: str, typed: str, caller: Caller, clock: Clock
) -> None:
    await require_password(database, account, password, caller, clock)
    await _require_code(database, account, typed, clock)
    async with database.write() as db:
        _forget(await db.get_one(Account, account.id, with_for_update=True))


async def take_away(db: AsyncSession, account: Account) -> None:
    """For one who has lost their phone, which may itself be signed in."""
    _forget(account)
    await db.execute(delete(SignIn).where(SignIn.account_id == account.id))


def _forget(account: Account) -> None:
    account.totp_secret, account.recovery_hashes = None, []
    log.warning("A second factor was turned off.", extra=_event("second_factor_off", account))


async def _require_code(database: Database, account: Account, typed: str, clock: Clock) -> None:
    async def check() -> bool | None:
        async with database.write() as db:
            own = select(Account).filter_by(id=account.id).with_for_update()
            if _use_up((await db.scalars(own)).one(), typed, clock()):
                return True
        log.warning("A wrong code was tried.", extra=_event("wrong_second_factor", account))
        return None

    key = hash_token(f"second factor of {account.id}")
    pace = Pace(key, WRONG_CODES_AT_ONCE, WRONG_CODES_A_MINUTE, max_wait_seconds=0)
    try:
        if not await try_at_pace(database, clock, [pace], check):
            raise UserError(_WRONG)
    except TooManyGuesses:
        raise UserError("Too many wrong codes were tried. Wait a minute, then try again.") from None


def _use_up(account: Account, typed: str, now: datetime) -> bool:
    """Either kind of code works once. An app's clock may be one step out."""
    code = read_code(typed)
    if (hashed := hash_token(code)) in account.recovery_hashes:
        account.recovery_hashes = [kept for kept in account.recovery_hashes if kept != hashed]
        return True
    if not account.totp_secret:
        return False
    app, current = pyotp.HOTP(account.totp_secret), int(now.timestamp()) // _STEP_SECONDS
    for step in range(current - 1, current + 2):
        if step > account.totp_step and hmac.compare_digest(app.at(step).encode(), code.encode()):
            account.totp_step = step
            return True
    return False


def _new_recovery_codes(account: Account) -> list[str]:
    codes = [new_code(RECOVERY_CODE_LENGTH) for _ in range(RECOVERY_CODES)]
    account.recovery_hashes = [*map(hash_token, codes)]
    return ["-".join((code[:4], code[4:8], code[8:])) for code in codes]


def _event(name: str, account: Account) -> dict[str, object]:
    return event(name, account=account.id)
