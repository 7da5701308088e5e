"""Students' stored sessions, with their conditions and traces. Only researchers may see these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.problem import Problem
from app.db.studies import Designs
from app.db.tables import Attempt, DesignVersion, Session, Study, Turn
from app.staff.turns import TakenTurn
from app.tutor.turn import TurnRecord

SESSIONS_A_PAGE = 50
TURNS_A_PAGE = 20


@dataclass(frozen=True)
class Transcript:
    session: Session
    problem: Problem
    greeting: str
    # One page of turns, each with every attempt that ended.
    turns: list[tuple[Turn, list[TakenTurn]]]
    more: bool


async def sessions(db: AsyncSession, page: int) -> tuple[Sequence[Row[*tuple[Any, ...]]], bool]:
    """One page, newest first, and whether there are more."""
    turns = select(func.count()).where(Turn.session_id == Session.id).scalar_subquery()
    query = (
        select(Session, Study.slug, turns)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .join(Study)
        .order_by(Session.started_at.desc(), Session.id)
        .offset((page - 1) * SESSIONS_A_PAGE)
        .limit(SESSIONS_A_PAGE + 1)
    )
    rows = (await db.execute(query)).all()
    return rows[:SESSIONS_A_PAGE], len(rows) > SESSIONS_A_PAGE


async def transcript(db: AsyncSession, designs: Designs, session: Session, page: int) -> Transcript:
    first, last = (page - 1) * TURNS_A_PAGE + 1, page * TURNS_A_PAGE
    shown = (Turn.session_id == session.id) & Turn.number.between(first, last + 1)
    turns = (await db.scalars(select(Turn).where(shown).order_by(Turn.number))).all()
    taken: dict[int, list[TakenTurn]] = {turn.number: [] for turn in turns}
    ended = (Attempt.session_id == session.id) & Attempt.turn.between(first, last)
    for attempt in (await db.scalars(select(Attempt).where(ended).order_by(Attempt.number))).all():
        # Each attempt under its own version of the design, which may not be the session's last.
        tutor = (await designs.get(db, attempt.design_id)).tutor(session.condition)
        taken[attempt.turn].append(TakenTurn(tutor, TurnRecord.model_validate(attempt.record)))
    design = await designs.get(db, session.design_id)
    return Transcript(
        session=session,
        problem=design.problem(session.problem),
        greeting=design.greeting,
        turns=[(turn, taken[turn.number]) for turn in turns[:TURNS_A_PAGE]],
        more=len(turns) > TURNS_A_PAGE,
    )
