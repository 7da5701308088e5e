"""One-time links, which make accounts and reset passwords with no mail server."""

from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.database import Database
from app.db.tables import Account, Link, Role, new_id
from app.errors import UserError
from app.staff.accounts.passwords import hash_password
from app.staff.accounts.sign_in import as_username, set_password, start_sign_in
from app.tokens import hash_token, new_token

INVITATION_LASTS = timedelta(days=7)
RESET_LASTS = FIRST_LINK_LASTS = timedelta(days=1)
MAX_USERNAME_LENGTH = 100
"""Characters in a username."""

_FIRST = Link.made_by.is_(None) & Link.account_id.is_(None)
_SPENT = "This link has been used, or has expired. Ask for a new one."


def link_path(token: str) -> str:
    return f"/staff/join/{token}"


async def has_accounts(db: AsyncSession) -> bool:
    """The first is a researcher's. A rehearsal's teacher may come before it."""
    return bool(await db.scalar(select(exists().where(Account.role == Role.RESEARCHER))))


async def first_link(db: AsyncSession, now: datetime) -> str | None:
    """While there is no account, a token that makes the first researcher's."""
    if await has_accounts(db):
        return None
    return await _add(db, Link(role=Role.RESEARCHER), now, FIRST_LINK_LASTS)


async def invitation(db: AsyncSession, role: Role, by: Account, now: datetime) -> str:
    return await _add(db, Link(role=role, made_by=by.id), now, INVITATION_LASTS)


async def reset_link(db: AsyncSession, account: Account, by: Account | None, now: datetime) -> str:
    """It replaces any earlier one. The old password works until it is used."""
    await db.execute(delete(Link).where(Link.account_id == account.id))
    link = Link(role=account.role, account_id=account.id, made_by=by.id if by else None)
    return await _add(db, link, now, RESET_LASTS)


async def open_link(db: AsyncSession, token: str, now: datetime) -> tuple[Link, Account | None]:
    """The link, and the account if it resets one. Looking does not use it up."""
    link = await db.get(Link, hash_token(token))
    if link is None or link.expires_at <= now or (_is_first(link) and await has_accounts(db)):
        raise UserError(_SPENT)
    return link, await db.get_one(Account, link.account_id) if link.account_id else None


async def use_link(database: Database, token: str, typed: str, password: str, now: datetime) -> str:
    """Returns a token that signs the account in. After a mistake, the link still works."""
    async with database.read() as db:
        link, known = await open_link(db, token, now)
    username = known.username if known else as_username(typed)
    if not 0 < len(username) <= MAX_USERNAME_LENGTH or not username.isprintable():
        raise UserError(f"Choose a username of up to {MAX_USERNAME_LENGTH} ordinary characters.")
    password_hash = await hash_password(password, username)
    async with database.write() as db:
        # Deleting decides a race. Each start of `serve` prints a first link, and one may win.
        spent = delete(Link).where(
            _FIRST if _is_first(link) else Link.token_hash == link.token_hash
        )
        if link.token_hash not in (await db.scalars(spent.returning(Link.token_hash))).all():
            raise UserError(_SPENT)
        if known:
            account = await db.get_one(Account, known.id, with_for_update=True)
        else:
            account = await _new_account(db, username, link, now)
        await set_password(db, account, password_hash)
        return await start_sign_in(db, account, now)


async def _new_account(db: AsyncSession, username: str, link: Link, now: datetime) -> Account:
    account = Account(
        id=new_id("a"),
        username=username,
        role=link.role,
        form_token=new_token(),
        invited_by=link.made_by,
        created_at=now,
    )
    db.add(account)
    try:
        await db.flush()
    except IntegrityError:
        raise UserError(f"The username {username!r} is taken. Choose another.") from None
    return account


def _is_first(link: Link) -> bool:
    return link.made_by is None and link.account_id is None


async def _add(db: AsyncSession, link: Link, now: datetime, lasts: timedelta) -> str:
    await db.execute(delete(Link).where(Link.expires_at <= now))
    token = new_token()
    link.token_hash, link.expires_at = hash_token(token), now + lasts
    db.add(link)
    return token
