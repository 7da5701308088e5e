"""Store a person's mark for all alike answers, or undo it. No decision replaces one unseen."""

import re
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.tables import Account, MarkDecision, Run, Study
from app.errors import UserError
from app.export.keyed import KeyedQuestion, digest_of
from app.export.marks import DECIDED, SHARES, UNDONE
from app.export.versions import versions_of
from app.render.wording import counted
from app.scoring.answer_review import answers_given
from app.scoring.setup import sees_conditions
from app.staff.studies.store import lock

_ID = re.compile("[0-9a-f]{16}-[0-9]{1,9}")


@dataclass(frozen=True)
class SentDecision:
    id: str  # The page's own random name, and its count of what it has sent.
    question: str
    answer: str
    decision: str
    known: str  # The id of the latest decision on these answers when the page was made.


async def decide(
    db: AsyncSession, study: Study, run: Run, account: Account, act: Act, sent: SentDecision
) -> None:
    """Sending it twice does no harm."""
    if sent.decision not in (*SHARES, UNDONE) or not _ID.fullmatch(sent.id):
        raise UserError("Mark an answer as right, half or wrong.")
    await lock(db, study)  # Against other deciders, an amendment and a withdrawal.
    if await db.get(MarkDecision, sent.id):
        return
    keyed, text, count = await _named(db, study, run, act, sent)
    same = {"study_id": study.id, "question": keyed.digest, "key": keyed.key, "answer": text}
    newest_first = select(MarkDecision).filter_by(**same).order_by(MarkDecision.number.desc())
    latest, share = await db.scalar(newest_first.limit(1)), SHARES.get(sent.decision)
    if share == (latest.share if latest else None):
        return
    if latest and latest.id != sent.known:
        (its_page, its_count), (page, own_count) = latest.id.split("-"), sent.id.split("-")
        if its_page != page:
            done = f"marked {DECIDED[latest.share]}" if latest.share is not None else "unmarked"
            raise UserError(
                f"This answer was {done} elsewhere after you opened the page, so your mark was "
                "not saved. Reload to change it."
            )
        if int(its_count) > int(own_count):  # A request that was held up on its way.
            return
    last = await db.scalar(select(func.max(MarkDecision.number)).filter_by(study_id=study.id))
    decision = MarkDecision(id=sent.id, number=(last or 0) + 1, share=share, at=act.at, **same)
    decision.typed, decision.account_id = not keyed.question.options, account.id
    decision.could_see_conditions = await sees_conditions(db, study, account)
    db.add(decision)
    detail = f"{keyed.question.id}: {sent.decision}, for {counted(count, 'alike answer')}"
    act.record(db, study.id, Kind.ANSWER_MARKED, detail)


async def _named(
    db: AsyncSession, study: Study, run: Run, act: Act, sent: SentDecision
) -> tuple[KeyedQuestion, str, int]:
    """The question, the answer, and how many gave it."""
    versions = await versions_of(db, study.id, pilot=True)
    if not (alike := [keyed for keyed in versions.all_questions if keyed.name == sent.question]):
        raise UserError(
            "This question's key was amended after you opened the page, so your mark was not "
            "saved. Reload to see the new key."
        )
    given = await answers_given(db, study, versions, run, act.at, alike)
    for text, count in given.get(alike[0], {}).items():
        if digest_of(text) == sent.answer:
            return alike[0], text, count
    raise UserError("No student has this answer under this key now, so your mark was not saved.")
