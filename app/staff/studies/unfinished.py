"""Who has not finished a study, for whoever closes it."""

from collections import defaultdict
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.retention import is_past_its_date
from app.db.status import may_come_back_for_posttest, status_at
from app.db.studies import DesignCache
from app.db.tables import Participant, Run, SchoolClass, Session, SessionStatus, Study
from app.study.codes import pseudonym

MAX_NAMED = 8  # In one sentence.

_IN_LESSON = "Still in the lesson, and can finish it"
_OWED = "Yet to take the post-test, and can still log in for it"
_HELD = "Yet to take the post-test, and can log in for it once it is released"
_LEFT = "Left before the questionnaire, and can still log in for it and the post-test"
_LEFT_HELD = "Left before the questionnaire, and can log in for it once the post-test is released"
_STRANDED = "Left before their chat began or ended, so the post-test needs the study to be open"
_OUT = (SessionStatus.DECLINED, SessionStatus.WITHDRAWN)


async def unfinished_in(db: AsyncSession, study: Study, now: datetime) -> list[str]:
    """A sentence for each class and each thing that is left to do."""
    status, designs = status_at(now), DesignCache()
    owes_posttest = Session.posttest_design_id.is_not(None) & Session.posttest_at.is_(None)
    students = (
        select(SchoolClass, Participant.number, Session, status)
        .select_from(Session)
        .join(Participant)
        .join(SchoolClass)
        .where(SchoolClass.study_id == study.id, Session.run == Run.MAIN)
        .where(Session.status.not_in(_OUT), Session.answered_at.is_(None) | owes_posttest)
        .order_by(SchoolClass.name, Participant.number)
    )
    found = defaultdict(list)
    for school_class, number, session, now_is in await db.execute(students):
        has_left = now_is == SessionStatus.ABANDONED or (
            now_is == SessionStatus.FINISHED and session.deadline < now
        )
        if session.answered_at is None and not has_left:
            found[_IN_LESSON, school_class.name].append(number)
        elif session.posttest_design_id is not None and not is_past_its_date(study, now):
            is_later = (await designs.get(db, session.posttest_design_id)).posttest_later
            is_held = is_later and school_class.posttest_released_at is None
            found[_posttest_words(session, is_held, now), school_class.name].append(number)
    return [f"{what}: {_who(numbers)} in {name}." for (what, name), numbers in found.items()]


def _posttest_words(session: Session, is_held: bool, now: datetime) -> str:
    if not may_come_back_for_posttest(session, now):
        return _STRANDED
    if session.answered_at is None:
        return _LEFT_HELD if is_held else _LEFT
    return _HELD if is_held else _OWED


def _who(numbers: list[int]) -> str:
    named = ", ".join(map(pseudonym, numbers[:MAX_NAMED]))
    return f"{named} and {len(numbers) - MAX_NAMED} more" if len(numbers) > MAX_NAMED else named
