"""How a study is going, counted from the export's own queries. It shows no outcome."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import PENDING, Session
from app.llm.chat import Ending
from app.reports import datasets

Wait = TypeVar("Wait", int, float)


@dataclass
class Tally:
    """Of one condition."""

    statuses: Counter[str] = field(default_factory=Counter)
    problems: Counter[str] = field(default_factory=Counter)
    classes: Counter[str] = field(default_factory=Counter)
    tokens: Counter[str] = field(default_factory=Counter)
    turns: int = 0
    tracer_fallbacks: int = 0
    failures: Counter[str] = field(default_factory=Counter)  # By each turn's last attempt.
    failed_attempts: int = 0  # With those that a later attempt made good.
    median_wait_ms: int | None = None
    p95_wait_ms: int | None = None


@dataclass(frozen=True)
class Progress:
    conditions: dict[str, Tally]
    unassigned: Counter[str]  # By status.

    @property
    def statuses(self) -> Counter[str]:
        return sum((it.statuses for it in self.conditions.values()), self.unassigned)


async def progress_of(db: AsyncSession, study_id: int, now: datetime, pilot: bool) -> Progress:
    """Of the study itself, or of its pilot alone."""
    rows = datasets.sessions(study_id, now, pilot).order_by(None).subquery()
    session, own = rows.c, rows.c.pilot == int(pilot)
    tallies: dict[str, Tally] = defaultdict(Tally)
    cell = (session.condition, session.status, session.problem, session.class_id)
    sums = (func.count(), func.sum(Session.prompt_tokens), func.sum(Session.completion_tokens))
    # The export gives a session's tokens only once its chat is over.
    cells = select(*cell, *sums).where(own, Session.id == session.session_id).group_by(*cell)
    for *key, count, read, written in await db.execute(cells):
        condition, status, problem, class_id = key
        tally = tallies[condition or ""]
        tally.statuses[status] += count
        tally.problems[problem] += count
        tally.classes[class_id] += count
        tally.tokens.update(read=read or 0, written=written or 0)

    turn = datasets.turns(study_id, pilot).order_by(None).subquery().c
    turns = select(session.condition).where(own, turn.session_id == session.session_id)
    kind = (turn.reply_status, turn.tracer_fallback)
    counted = turns.add_columns(*kind, func.count(), func.sum(turn.attempts - 1))
    for condition, status, fell_back, count, retries in await db.execute(
        counted.group_by(session.condition, *kind)
    ):
        tally, failed = tallies[condition], status not in (PENDING, Ending.COMPLETE)
        tally.turns += count
        tally.tracer_fallbacks += count * fell_back
        tally.failed_attempts += retries + count * failed
        tally.failures.update({status: count} if failed else {})

    waits = turns.add_columns(turn.wait_ms, func.count()).where(turn.wait_ms.is_not(None))
    await _add_waits(db, waits.group_by(session.condition, turn.wait_ms), tallies)
    unassigned = tallies.pop("", Tally()).statuses
    return Progress(dict(sorted(tallies.items())), unassigned)


async def _add_waits(db: AsyncSession, counted: datasets.Query, tallies: dict[str, Tally]) -> None:
    waits: dict[str, Counter[int]] = defaultdict(Counter)
    for condition, wait, count in await db.execute(counted):
        waits[condition][wait] = count
    for condition, counts in waits.items():
        tally = tallies[condition]
        tally.median_wait_ms, tally.p95_wait_ms = median_and_p95(counts.elements())


def median_and_p95(waits: Iterable[Wait]) -> tuple[Wait | None, Wait | None]:
    """By nearest rank, so each is a wait that some student really had."""
    if not (ordered := sorted(waits)):
        return None, None
    median, p95 = (ordered[math.ceil(len(ordered) * share / 100) - 1] for share in (50, 95))
    return median, p95
