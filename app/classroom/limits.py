"""A study's token budget, and a student's rate limit."""

import math
import time
from datetime import datetime, timedelta

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import defer

from app.db.events import Kind, record_for
from app.db.studies import tokens_spent
from app.db.tables import Attempt, DesignVersion, Event, Session, Study
from app.tutor.record import TurnRecord

MINUTE = timedelta(minutes=1)
SPENDING_FRESH_SECONDS = 1.0
NEARLY_SPENT = 2_000_000  # Tokens: more than 2,000 students spend in that time.


async def study_of(db: AsyncSession, session: Session) -> Study:
    own = select(Study).join(DesignVersion).where(DesignVersion.id == session.design_id)
    return (await db.scalars(own.options(defer(Study.protocol, raiseload=True)))).one()


async def is_over_budget(db: AsyncSession, study: Study) -> bool:
    budget = study.token_budget
    return budget is not None and sum(await tokens_spent(db, study.id)) >= budget


class RecentSpending:
    """Adding up a large study's sessions at each message would cost more than its turn does."""

    def __init__(self) -> None:
        self._read: dict[int, tuple[float, int]] = {}  # By study: when, and its tokens.

    async def is_over_budget(self, db: AsyncSession, study: Study) -> bool:
        if (budget := study.token_budget) is None:
            return False
        now = time.monotonic()
        at, spent = self._read.get(study.id, (-math.inf, 0))
        if now > at + SPENDING_FRESH_SECONDS or spent > budget - NEARLY_SPENT:
            spent = sum(await tokens_spent(db, study.id))
            self._read[study.id] = now, spent
        return spent >= budget


async def is_too_fast(db: AsyncSession, study: Study, session: Session, now: datetime) -> bool:
    """Trying a reply again counts too. It is recorded once a minute at most."""
    if study.messages_a_minute is None:
        return False
    # Bounded on both sides, in case the clock was set back.
    recent = (Attempt.session_id == session.id) & Attempt.asked_at.between(now - MINUTE, now)
    if (await db.scalar(select(func.count()).where(recent)) or 0) < study.messages_a_minute:
        return False
    noted = (Event.session_id == session.id) & (Event.kind == Kind.RATE_LIMITED)
    if not await db.scalar(select(exists().where(noted, Event.at > now - MINUTE))):
        record_for(db, session, Kind.RATE_LIMITED, now)
    return True


def count_tokens(session: Session, record: TurnRecord) -> None:
    spent = [call.tokens for call in record.calls.values()]
    if early := record.early:
        spent.append((early.wasted_prompt_tokens, early.wasted_completion_tokens))
    for read, written in spent:
        session.prompt_tokens += read
        session.completion_tokens += written
