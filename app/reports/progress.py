"""How a study is going, counted from the export's own queries. It shows no outcome."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from sqlalchemy import ColumnElement, func, select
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
    median_ready_ms: int | None = None
    held: int = 0
    fast_turns: int = 0
    unsure_turns: int = 0
    early_starts: int = 0
    early_hits: int = 0
    wasted_tokens: int = 0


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

    speeding = (turn.tracer_unsure, turn.early_hit)
    held = func.count().filter(turn.wait_ms > turn.ready_ms)
    counted = turns.add_columns(*speeding, func.count(), held, func.sum(turn.wasted_tokens))
    for condition, unsure, hit, count, held_back, wasted in await db.execute(
        counted.group_by(session.condition, *speeding)
    ):
        tally = tallies[condition]
        tally.held += held_back
        tally.fast_turns += count * (unsure is not None)
        tally.unsure_turns += count * bool(unsure)
        tally.early_starts += count * (hit is not None)
        tally.early_hits += count * bool(hit)
        tally.wasted_tokens += wasted or 0

    for condition, waits in (await _waits(db, turns, turn.wait_ms)).items():
        tally = tallies[condition]
        tally.median_wait_ms, tally.p95_wait_ms = median_and_p95(waits.elements())
    for condition, waits in (await _waits(db, turns, turn.ready_ms)).items():
        tallies[condition].median_ready_ms, _ = median_and_p95(waits.elements())
    unassigned = tallies.pop("", Tally()).statuses
    return Progress(dict(sorted(tallies.items())), unassigned)


async def _waits(
    db: AsyncSession, turns: datasets.Query, wait: ColumnElement[int]
) -> dict[str, Counter[int]]:
    counted = turns.add_columns(wait, func.count()).where(wait.is_not(None))
    waits: dict[str, Counter[int]] = defaultdict(Counter)
    for condition, ms, count in await db.execute(counted.group_by(*turns.selected_columns, wait)):
        waits[condition][ms] = count
    return waits


def median_and_p95(waits: Iterable[Wait]) -> tuple[Wait | None, Wait | None]:
    if not (ordered := sorted(waits)):
        return None, None
    return percentile(ordered, 50), percentile(ordered, 95)


def percentile(ordered: Sequence[Wait], share: int) -> Wait:
    """By nearest rank, so it is a wait that some student really had."""
    return ordered[math.ceil(len(ordered) * share / 100) - 1]
