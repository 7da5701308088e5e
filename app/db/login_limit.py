"""Keep guessing hopeless, without shutting out those who share the guesser's address.

A browser that keeps trying is refused. But a script can pass for many browsers, so all who share
an address, or try a username, are also answered at a set pace. That delays a right try as much as
a wrong one, which would otherwise tell them apart. The counts are in the database, so they hold
across workers.
"""

import asyncio
import ipaddress
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.clock import Clock
from app.db.database import Database, insert_into
from app.db.tables import Guesser
from app.tokens import hash_token

T = TypeVar("T")

MAX_WAIT_SECONDS = 20
WRONG_TRIES_A_BROWSER = 10  # At once, and then as many a minute.

_one_at_a_time: WeakValueDictionary[tuple[Database, str], asyncio.Lock] = WeakValueDictionary()


class TooManyGuesses(Exception):
    pass


@dataclass(frozen=True)
class Pace:
    """So many wrong tries at once, and then so many a minute."""

    key: str
    at_once: int
    a_minute: int
    max_wait_seconds: float = MAX_WAIT_SECONDS

    @property
    def seconds_each(self) -> float:
        return 60 / self.a_minute


@dataclass(frozen=True)
class Caller:
    address: str
    browser: str  # Its cookie. Empty if it keeps none, as no student's or teacher's does.

    def own_pace(self, secret: str) -> list[Pace]:
        if not self.browser:
            return []
        tries = WRONG_TRIES_A_BROWSER
        return [Pace(hash_token(f"{secret} in {self.browser}"), tries, tries, max_wait_seconds=0)]

    def shared_pace(self, name: str, at_once: int, a_minute: int) -> Pace:
        """Those with no cookie queue apart, so that a plain script delays no browser."""
        return Pace(hash_token(f"{name} {bool(self.browser)}"), at_once, a_minute)

    @property
    def network(self) -> str:
        try:
            parsed = ipaddress.IPv6Address(self.address)
        except ValueError:
            return self.address
        # One IPv6 machine can use any address in its network.
        return str(parsed.ipv4_mapped or int(parsed) >> 64)


async def try_at_pace(
    database: Database,
    clock: Clock,
    paces: Sequence[Pace],
    check: Callable[[], Awaitable[T | None]],
) -> T | None:
    """`check` gives None for a wrong try. It is not called where the wait would be too long."""
    if not paces:
        return await check()
    # Or a right try among many at once would overtake the counting of the wrong ones.
    async with _one_at_a_time.setdefault((database, paces[-1].key), asyncio.Lock()):
        async with database.quick_read() as db:
            owed = await _seconds_owed(db, paces, clock())
        waits = {pace: owed[pace] - (pace.at_once - 1) * pace.seconds_each for pace in paces}
        if any(wait > pace.max_wait_seconds for pace, wait in waits.items()):
            raise TooManyGuesses
        if (found := await check()) is None:
            async with database.write() as db:
                await _count_wrong_try(db, paces, clock())
    await asyncio.sleep(max(waits.values()))
    return found


async def remember(db: AsyncSession, key: str, until: datetime) -> None:
    row = insert_into(db, Guesser).values(key=key, until=until)
    await db.execute(row.on_conflict_do_update(index_elements=["key"], set_={"until": until}))


async def forget_guessers(db: AsyncSession, now: datetime) -> None:
    over = select(Guesser.key).where(Guesser.until <= now).with_for_update(skip_locked=True)
    await db.execute(delete(Guesser).where(Guesser.key.in_(over)))


async def _count_wrong_try(db: AsyncSession, paces: Sequence[Pace], now: datetime) -> None:
    for pace, owed in (await _seconds_owed(db, paces, now, lock=True)).items():
        await remember(db, pace.key, now + timedelta(seconds=owed + pace.seconds_each))


async def _seconds_owed(
    db: AsyncSession, paces: Sequence[Pace], now: datetime, *, lock: bool = False
) -> dict[Pace, float]:
    query = select(Guesser.key, Guesser.until).where(Guesser.key.in_(pace.key for pace in paces))
    query = query.order_by(Guesser.key).with_for_update() if lock else query
    stored = {key: (until - now).total_seconds() for key, until in await db.execute(query)}
    owed = {}
    for pace in paces:
        seconds = stored.get(pace.key, 0)
        # More than could have built up means that the clock was set back.
        possible = 2 * (pace.at_once * pace.seconds_each + pace.max_wait_seconds)
        owed[pace] = seconds if 0 < seconds <= possible else 0
    return owed
