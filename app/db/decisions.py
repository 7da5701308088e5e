"""Which typed answers one decision covers, and forgetting a decision once their words are gone."""

import re

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Answer, AnswerAttempt, DesignVersion, MarkDecision, Session

_SPACES = re.compile("  +")
_IDS_AT_ONCE = 500


def alike_form(typed: str) -> str:
    """Only spare spaces go. Case, signs and a single space can each change a value."""
    return _SPACES.sub(" ", typed.strip())


async def forget_unused_decisions(db: AsyncSession, study_id: int) -> None:
    """Those that quote words which no student of the study has left. The caller holds its lock."""
    quoting = select(MarkDecision.id, MarkDecision.answer).filter_by(study_id=study_id, typed=True)
    if not (decisions := (await db.execute(quoting)).all()):
        return
    left: set[str] = set()
    for table in (Answer, AnswerAttempt):
        texts = select(table.text).join(Session).join(DesignVersion).filter_by(study_id=study_id)
        left.update(map(alike_form, await db.scalars(texts.distinct())))
    unused = [decision for decision, answer in decisions if answer not in left]
    for start in range(0, len(unused), _IDS_AT_ONCE):
        some = unused[start : start + _IDS_AT_ONCE]
        await db.execute(delete(MarkDecision).where(MarkDecision.id.in_(some)))
