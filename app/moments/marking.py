"""Give, change and remove one's own mark of a turn."""

import re

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.studies import DesignCache
from app.db.tables import Account, DesignVersion, MomentMark, Role, Session, Turn
from app.errors import UserError
from app.moments.votes import NEEDS, NEITHER
from app.safety.masking import masked
from app.study.design import Design

MAX_WHY_LENGTH = 1000
"""Characters in the reason for marking a turn as a moment."""


async def set_mark(
    db: AsyncSession, designs: DesignCache, turn: Turn, need: str, why: str, act: Act
) -> None:
    """The caller holds the session's lock, so that no mark outlasts a withdrawal."""
    assert act.account
    why = why.strip()
    if need not in (*NEEDS, NEITHER):
        raise UserError("Choose what the student needed: scaffolding, rigor or neither.")
    if not why:
        raise UserError("Say why, in a sentence or two.")
    if len(why) > MAX_WHY_LENGTH:
        raise UserError(
            f"Your reason has {len(why):,} characters, and the limit is {MAX_WHY_LENGTH:,}."
        )
    session = await db.get_one(Session, turn.session_id)
    design = await designs.get(db, session.design_id)
    # To refuse a teacher's words would tell them what the conditions are called.
    if act.account.role == Role.RESEARCHER:
        _refuse_conditions(why, design)
    mark = await _own_mark(db, turn, act.account)
    saw_others = await _others_marked(db, turn, act.account)
    await _record(db, turn, "changed" if mark and not mark.removed else "marked", act)
    if mark is None:
        mark = MomentMark(session_id=session.id, turn=turn.number, account_id=act.account.id)
        mark.first_need, mark.marked_at = need, act.at
        db.add(mark)
    elif not saw_others:
        mark.first_need = need
    mark.need, mark.why = need, masked(why, design.problem(session.problem).statement)
    mark.removed = False


async def remove_mark(db: AsyncSession, turn: Turn, act: Act) -> None:
    assert act.account
    mark = await _own_mark(db, turn, act.account)
    if mark is None or mark.removed:
        return
    if await _others_marked(db, turn, act.account):
        mark.removed, mark.why = True, ""
    else:
        await db.delete(mark)
    await _record(db, turn, "removed", act)


async def _others_marked(db: AsyncSession, turn: Turn, account: Account) -> bool:
    """A removed mark counts, since it may have been seen before it went."""
    of_turn = exists().where(
        MomentMark.session_id == turn.session_id, MomentMark.turn == turn.number
    )
    return bool(await db.scalar(select(of_turn.where(MomentMark.account_id != account.id))))


def _refuse_conditions(why: str, design: Design) -> None:
    # One letter, such as A, is more often a word or a variable.
    for name in (it.name for it in design.conditions if len(it.name) > 1):
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", why, re.IGNORECASE):
            raise UserError(
                f"Your reason names the condition {name}. Teachers can read it and it is "
                "exported, so say it in other words."
            )


async def _own_mark(db: AsyncSession, turn: Turn, account: Account) -> MomentMark | None:
    return await db.get(MomentMark, (turn.session_id, turn.number, account.id))


async def _record(db: AsyncSession, turn: Turn, done: str, act: Act) -> None:
    session = await db.get_one(Session, turn.session_id)
    study_id = (await db.get_one(DesignVersion, session.design_id)).study_id
    act.record(db, study_id, Kind.MOMENT_MARKED, f"turn {turn.number} {done}", None, session.id)
