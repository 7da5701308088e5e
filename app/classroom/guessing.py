"""The limit on wrong login codes. It is in the database, so it holds across workers."""

import hashlib
import ipaddress
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import WrongCode

# A whole school shares one address, so this allows for many typing mistakes. Only different
# codes count, so a child who holds down Enter locks nobody out.
MAX_WRONG_CODES = 100
WINDOW = timedelta(minutes=1)


async def is_guessing(db: AsyncSession, address: str, now: datetime) -> bool:
    recent = (WrongCode.address == source_of(address)) & (WrongCode.tried_at > now - WINDOW)
    return (await db.scalar(select(func.count()).where(recent)) or 0) >= MAX_WRONG_CODES


async def note_wrong_code(db: AsyncSession, address: str, code: str, now: datetime) -> None:
    dialect = sqlite if db.get_bind().dialect.name == "sqlite" else postgresql
    row = {"address": source_of(address), "guess": _hash(code), "tried_at": now}
    await db.execute(dialect.insert(WrongCode).values(row).on_conflict_do_nothing())


async def forget_wrong_codes(db: AsyncSession, now: datetime) -> None:
    await db.execute(delete(WrongCode).where(WrongCode.tried_at <= now - WINDOW))


def source_of(address: str) -> str:
    """What stands for a network address in a limit, since the address itself is never stored."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return _hash(address)
    # One IPv6 machine can use any address in its network.
    return _hash(str(parsed.ipv4_mapped or int(parsed) >> 64))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
