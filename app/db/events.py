"""Record what happens in a study: what staff do, for the audit log, and what students meet."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account, DesignVersion, Event, Session

COMMAND_LINE = "(command line)"


class Kind(StrEnum):
    CREATED = "created"
    EDITED = "edited"
    PILOTED = "piloted"
    OPENED = "opened"
    AMENDED = "amended"
    CLOSED = "closed"
    LIMITS_SET = "limits_set"
    RESEARCHERS_SET = "researchers_set"
    CODES_MADE = "codes_made"
    LIST_REPLACED = "list_replaced"
    CODES_REMOVED = "codes_removed"
    CLASS_SET = "class_set"
    CONSENT_SET = "consent_set"
    POSTTEST_RELEASED = "posttest_released"
    WITHDRAWN = "withdrawn"
    EXPORTED = "exported"
    ERASED = "erased"
    SCORING_SET = "scoring_set"
    MODEL_SCORING = "model_scoring"
    OUTCOMES_SEEN = "outcomes_seen"
    MOMENT_MARKED = "moment_marked"

    WAITING_ROOM_OPENED = "waiting_room_opened"
    LESSON_STARTED = "lesson_started"
    LESSON_PAUSED = "lesson_paused"
    LESSON_RESUMED = "lesson_resumed"
    LESSON_ENDED = "lesson_ended"
    TIME_ADDED = "time_added"
    NOTICE_SET = "notice_set"
    FLAG_CLEARED = "flag_cleared"
    TRANSCRIPT_OPENED = "transcript_opened"
    SLIP_REPLACED = "slip_replaced"
    DEVICE_RELEASED = "device_released"
    APPROACHES_GATHERED = "approaches_gathered"
    APPROACHES_CHANGED = "approaches_changed"
    PROJECTOR_LINK_SET = "projector_link_set"

    LOGGED_IN = "logged_in"
    MOVED_DEVICE = "moved_device"
    RATE_LIMITED = "rate_limited"
    OVER_BUDGET = "over_budget"
    HAND_RAISED = "hand_raised"
    HAND_LOWERED = "hand_lowered"
    CONCERN_RAISED = "concern_raised"
    SIGNED_OUT = "signed_out"
    OUTAGE = "outage"
    CLOCK_STEPPED = "clock_stepped"

    LESSON_OPENED = "lesson_opened"
    STEP_ENDED = "step_ended"
    COVARIATES_SET = "covariates_set"
    ANSWER_MARKED = "answer_marked"
    MOVE_KEPT = "move_kept"
    LINES_READ = "lines_read"
    OUTSIDE_IDS_READ = "outside_ids_read"


@dataclass(frozen=True)
class Act:
    """Who does something to a study, and when. With no account, it is a command on the server."""

    account: Account | None
    at: datetime
    key: str = ""  # The same for each arrival of one request: see `receipts.py`.

    @property
    def actor(self) -> str:
        return self.account.username if self.account else COMMAND_LINE

    def record(
        self,
        db: AsyncSession,
        study_id: int,
        kind: Kind,
        detail: str = "",
        class_id: str | None = None,
        session_id: str | None = None,
    ) -> None:
        event = Event(study_id=study_id, at=self.at, kind=kind, detail=detail, class_id=class_id)
        event.actor, event.session_id = self.actor, session_id
        db.add(event)


def record_for(
    db: AsyncSession, session: Session, kind: Kind, now: datetime, detail: str = ""
) -> None:
    of_session = select(DesignVersion.study_id).where(DesignVersion.id == session.design_id)
    study_id = of_session.scalar_subquery()
    db.add(Event(study_id=study_id, at=now, kind=kind, session_id=session.id, detail=detail))
