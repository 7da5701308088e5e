"""Signing in and out, and the limit on wrong passwords."""

import contextlib
import logging
import unicodedata
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, exists, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.clock import Clock
from app.db.database import UNAVAILABLE, Database
from app.db.login_limit import Caller, TooManyGuesses, remember, try_at_pace
from app.db.tables import Account, Guesser, Link, Rater, SignIn
from app.errors import UserError
from app.logs import event
from app.staff.accounts.passwords import hash_password, is_password
from app.tokens import hash_token, new_token

log = logging.getLogger(__name__)

SIGN_IN_LASTS = timedelta(hours=12)
CODE_AWAITED_FOR = timedelta(minutes=10)
IDLE_LIMIT = timedelta(hours=2)
# So that most requests write nothing.
_NOTE_USE_EVERY = timedelta(minutes=5)
WRONG_PASSWORDS_A_USERNAME = 30  # At once, and then as many a minute.
WRONG_PASSWORDS_AN_ADDRESS = 60
# A browser that has signed in to an account waits for nobody else's guesses at it.
BROWSER_KNOWN_FOR = timedelta(days=90)


def as_username(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).lower().split())


async def sign_in(
    database: Database, typed: str, password: str, caller: Caller, clock: Clock
) -> str:
    """Returns the token for the browser to keep."""
    account = await _proven(database, as_username(typed), password, caller, clock)
    if account is None:
        raise UserError("That username and password do not match. Check both, and try again.")
    async with database.write() as db:
        # A reset while the password was being checked must win.
        current = await db.get_one(Account, account.id, with_for_update=True)
        if current.password_hash != account.password_hash:
            raise UserError("This account's password has just changed. Try again.")
        if caller.browser:
            await remember(db, _known_as(account.username, caller), clock() + BROWSER_KNOWN_FOR)
        return await start_sign_in(db, current, clock())


async def start_sign_in(
    db: AsyncSession, account: Account, now: datetime, *, has_given_code: bool = False
) -> str:
    """With a second factor, it opens nothing yet: see `second_factor.finish_sign_in`."""
    token, awaits_code = new_token(), bool(account.totp_secret) and not has_given_code
    expires_at = now + (CODE_AWAITED_FOR if awaits_code else SIGN_IN_LASTS)
    await db.execute(delete(SignIn).where(SignIn.expires_at <= now))
    begun = SignIn(token_hash=hash_token(token), account_id=account.id, awaits_code=awaits_code)
    begun.expires_at, begun.used_at = expires_at, now
    db.add(begun)
    if not awaits_code:
        log.info("A member of staff signed in.", extra=event("signed_in", account=account.id))
    return token


async def account_in_use(
    database: Database, token: str, now: datetime
) -> tuple[Account | None, bool]:
    """Who is signed in with the token, and whether any study has them as a rater.

    Asking counts as use.
    """
    current = _is_current(token, now) & ~SignIn.awaits_code
    rates = exists().where(Rater.account_id == Account.id)
    async with database.quick_read() as db:
        holder = select(Account, SignIn.used_at, rates).join_from(Account, SignIn).where(current)
        account, used_at, is_rater = (await db.execute(holder)).first() or (None, None, False)
    if used_at and used_at <= now - _NOTE_USE_EVERY:
        with contextlib.suppress(*UNAVAILABLE):  # With a full disk, staff can still read.
            async with database.write() as db:
                await db.execute(update(SignIn).where(current).values(used_at=now))
    return account, is_rater


async def account_awaiting_code(db: AsyncSession, token: str, now: datetime) -> Account | None:
    holder = select(Account).join(SignIn).where(_is_current(token, now), SignIn.awaits_code)
    return await db.scalar(holder)


def _is_current(token: str, now: datetime) -> ColumnElement[bool]:
    in_use = or_(SignIn.used_at.is_(None), SignIn.used_at > now - IDLE_LIMIT)
    return (SignIn.token_hash == hash_token(token)) & (SignIn.expires_at > now) & in_use


async def sign_out(db: AsyncSession, token: str) -> None:
    await db.execute(delete(SignIn).where(SignIn.token_hash == hash_token(token)))


async def change_password(
    database: Database, account: Account, old: str, new: str, caller: Caller, clock: Clock
) -> str:
    """Signs every browser out, and returns a new token for this one."""
    await require_password(database, account, old, caller, clock)
    password_hash = await hash_password(new, account.username)
    async with database.write() as db:
        current = await db.get_one(Account, account.id, with_for_update=True)
        if current.password_hash != account.password_hash:
            raise UserError("This account's password has just changed. Sign in again.")
        await set_password(db, current, password_hash)
        return await start_sign_in(db, account, clock(), has_given_code=True)


async def require_password(
    database: Database, account: Account, password: str, caller: Caller, clock: Clock
) -> None:
    """Of one who is signed in, before they change how they sign in."""
    if await _proven(database, account.username, password, caller, clock) is None:
        raise UserError("That is not your current password.")


async def set_password(db: AsyncSession, account: Account, password_hash: str | None) -> None:
    """Whatever the old password or an earlier link gave access to ends here."""
    account.password_hash = password_hash
    await db.execute(delete(SignIn).where(SignIn.account_id == account.id))
    await db.execute(delete(Link).where(Link.account_id == account.id))


async def _proven(
    database: Database, username: str, password: str, caller: Caller, clock: Clock
) -> Account | None:
    async with database.quick_read() as db:
        account = await db.scalar(select(Account).where(Account.username == username))
        is_known = await db.get(Guesser, _known_as(username, caller))
    paces = caller.own_pace("passwords")
    if not is_known:
        for name, tries in (
            (f"passwords for {username}", WRONG_PASSWORDS_A_USERNAME),
            (f"passwords from {caller.network}", WRONG_PASSWORDS_AN_ADDRESS),
        ):
            paces.append(caller.shared_pace(name, tries, tries))

    async def check() -> Account | None:
        if await is_password(password, account.password_hash if account else None):
            return account
        # Not the typed username, which may be a password in the wrong field.
        facts = event("wrong_password", account=account.id if account else None)
        log.warning("A wrong password was tried.", extra=facts)
        return None

    try:
        return await try_at_pace(database, clock, paces, check)
    except TooManyGuesses:
        log.warning("Sign-in is being limited.", extra=event("sign_in_limited"))
        words = "Too many wrong passwords were tried. Wait a minute, then try again."
        raise UserError(words) from None


def _known_as(username: str, caller: Caller) -> str:
    return hash_token(f"{username} is known in {caller.browser}")
