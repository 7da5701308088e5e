"""The accounts, and who may reset or remove which."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Select, delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, Link, Rater, Role, Study
from app.errors import UserError
from app.files.mistakes import suggestion
from app.staff.accounts.sign_in import as_username, set_password


async def accounts(db: AsyncSession) -> Sequence[Account]:
    return (await db.scalars(select(Account).order_by(Account.username))).all()


async def account_named(db: AsyncSession, typed: str) -> Account:
    known = {account.username: account for account in await accounts(db)}
    if not known:
        raise UserError("There is no account yet. `stratl serve` prints a link to make the first.")
    if as_username(typed) not in known:
        raise UserError(f"There is no account {typed[:100]!r}; {suggestion(typed, known)}")
    return known[as_username(typed)]


def looks_after(researcher: Account, other: Account) -> bool:
    """A reset link opens an account, so only its inviter and the first researcher may make one."""
    is_first = researcher.invited_by is None
    return other.id != researcher.id and (is_first or other.invited_by == researcher.id)


async def remove_access(db: AsyncSession, account: Account) -> None:
    """What they made stays. A reset link lets them back in."""
    await set_password(db, account, None)
    await db.execute(delete(Link).where(Link.made_by == account.id))


async def open_invitations(db: AsyncSession, by: Account, now: datetime) -> Sequence[Link]:
    own = (Link.made_by == by.id) & Link.account_id.is_(None) & (Link.expires_at > now)
    return (await db.scalars(select(Link).where(own).order_by(Link.expires_at))).all()


async def cancel_invitation(db: AsyncSession, by: Account, token_hash: str) -> None:
    await db.execute(delete(Link).where(Link.made_by == by.id, Link.token_hash == token_hash))


async def possible_raters(db: AsyncSession) -> Sequence[Account]:
    return (await db.scalars(_may_score())).all()


async def raters_of(db: AsyncSession, study: Study) -> Sequence[Account]:
    return (await db.scalars(_may_score().join(Rater).where(Rater.study_id == study.id))).all()


def _may_score() -> Select[Account]:
    # A teacher would know their students by their words, and may read no other class's.
    able = (Account.role != Role.TEACHER) & Account.password_hash.is_not(None)
    return select(Account).where(able).order_by(Account.username)
