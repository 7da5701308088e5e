"""All that a board reads of its students. No column here tells apart conditions that look alike."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from app.db.among import among
from app.db.events import Kind
from app.db.status import CURRENT_SESSION, LAST_VISIT
from app.db.tables import DONE, Concern, Event, Participant, Presence, Session, StepVisit, Turn

# A class made by a command may have thousands. Those that are in use are all shown.
MAX_UNUSED_SHOWN = 200


class Facts(NamedTuple):
    """Of a participant, their current session if they have one, and its last turn."""

    class_id: str
    participant_id: str
    number: int
    came_withdrawn: bool
    session_id: str | None
    status: str
    deadline: datetime
    stopped_at: datetime | None
    waiting: bool
    replying: bool
    session_number: int
    begun_at: datetime | None
    has_chat: bool
    signed_in: bool
    is_done_for_good: bool
    hand_up_at: datetime | None
    seen_at: datetime | None
    typed_at: datetime | None
    turns: int | None
    sent_at: datetime | None
    asked_at: datetime | None
    reply_status: str | None
    circling: str | None


class VisitFacts(NamedTuple):
    """Columns of the `StepVisit` that they last came to."""

    design_id: int
    lesson_number: int
    place: int
    next_place: int | None
    timed: bool
    status: str
    deadline: datetime
    stopped_at: datetime | None
    waiting: bool
    started_at: datetime
    done_at: datetime | None

    @property
    def replying(self) -> bool:
        return False


@dataclass(frozen=True)
class StudentFacts:
    facts: Facts
    visit: VisitFacts | None
    concerns: int  # That nobody has cleared.
    cleared: dict[str, datetime]  # When each other kind of flag last was.


_IS_WANTED = among(Participant.class_id, "classes") | among(Participant.id, "participants")
_ANY_TURN = aliased(Turn)
_LAST = select(func.max(_ANY_TURN.number)).where(_ANY_TURN.session_id == Session.id)
_FACTS = (
    select(
        *(Participant.class_id, Participant.id, Participant.number, Participant.came_withdrawn),
        *(Session.id, Session.status, Session.deadline, Session.stopped_at, Session.waiting),
        *(Session.replying, Session.number, Session.begun_at, Session.tutor == "chat"),
        *(Session.device.is_not(None), Session.device == DONE),
        *(Session.hand_up_at, Presence.seen_at, Presence.typed_at),
        *(Turn.number, Turn.sent_at, Turn.asked_at, Turn.reply_status, Turn.circling),
        *(getattr(StepVisit, name) for name in VisitFacts._fields),
    )
    .select_from(Participant)
    .outerjoin(Session, CURRENT_SESSION)
    .outerjoin(StepVisit, LAST_VISIT)
    .outerjoin(Presence, Presence.session_id == Session.id)
    .outerjoin(
        Turn,
        (Turn.session_id == Session.id)
        & (Turn.number == _LAST.correlate(Session).scalar_subquery()),
    )
    .where(_IS_WANTED)
    .where(
        Session.id.is_not(None)
        | Participant.came_withdrawn
        | (Participant.number < MAX_UNUSED_SHOWN)
    )
    .order_by(Participant.number)
)
_SESSIONS = select(Session.id).join(Participant).where(_IS_WANTED)
# A safety flag stays with its student, whichever problem they have gone on to.
_CONCERNS = (
    select(Participant.id, func.count())
    .select_from(Concern)
    .join(Session)
    .join(Participant)
    .where(_IS_WANTED, Concern.cleared_at.is_(None))
    .group_by(Participant.id)
)
_CLEARED = (
    select(Event.session_id, Event.detail, func.max(Event.at))
    .where(Event.session_id.in_(_SESSIONS), Event.kind == Kind.FLAG_CLEARED)
    .group_by(Event.session_id, Event.detail)
)


async def students_of(
    db: AsyncSession, class_ids: Collection[str], only: Mapping[str, Collection[str]]
) -> dict[str, list[StudentFacts]]:
    """By class. It takes three queries, however many students and classes there are."""
    whole = [class_id for class_id in class_ids if class_id not in only]
    asked = {"classes": whole, "participants": [each for some in only.values() for each in some]}
    connection = await db.connection()
    concerns: dict[str | None, int] = defaultdict(int)
    cleared: dict[str | None, dict[str, datetime]] = defaultdict(dict)
    found: dict[str, list[StudentFacts]] = {class_id: [] for class_id in class_ids}
    everyone = (await connection.execute(_FACTS, asked)).all()
    for participant_id, count in await connection.execute(_CONCERNS, asked):
        concerns[participant_id] = count
    for cleared_of, kind, at in await connection.execute(_CLEARED, asked):
        cleared[cleared_of][kind] = at
    for row in everyone:
        facts, visit = (
            Facts._make(row[: len(Facts._fields)]),
            VisitFacts._make(row[len(Facts._fields) :]),
        )
        student = StudentFacts(
            facts,
            visit if visit.design_id else None,
            concerns[facts.participant_id],
            cleared[facts.session_id],
        )
        found[facts.class_id].append(student)
    return found
