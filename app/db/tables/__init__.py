"""The tables. They declare no relationships, so every query is in plain sight."""

from app.db.tables import approaches, teaching
from app.db.tables.base import Table, UtcTime, new_id
from app.db.tables.board import Concern, Presence
from app.db.tables.moments import MomentMark
from app.db.tables.scoring import FinalScore, Mark, Purpose, Rater, Rating, Scoring, Standing
from app.db.tables.server import Guesser, Pulse
from app.db.tables.sessions import (
    INTERRUPTED,
    NOT_DRAWN,
    OVER_BUDGET,
    PENDING,
    UNANSWERED,
    UNSEEN,
    Answer,
    Attempt,
    Response,
    Run,
    Session,
    SessionStatus,
    Turn,
)
from app.db.tables.staff import Account, Link, Material, Role, SignIn, TrialTurn
from app.db.tables.studies import (
    ClassTeacher,
    DesignVersion,
    Event,
    Lesson,
    Member,
    Participant,
    SchoolClass,
    Study,
    StudyState,
)

__all__ = [
    "INTERRUPTED",
    "NOT_DRAWN",
    "OVER_BUDGET",
    "PENDING",
    "UNANSWERED",
    "UNSEEN",
    "Account",
    "Answer",
    "Attempt",
    "ClassTeacher",
    "Concern",
    "DesignVersion",
    "Event",
    "FinalScore",
    "Guesser",
    "Lesson",
    "Link",
    "Mark",
    "Material",
    "Member",
    "MomentMark",
    "Participant",
    "Presence",
    "Pulse",
    "Purpose",
    "Rater",
    "Rating",
    "Response",
    "Role",
    "Run",
    "SchoolClass",
    "Scoring",
    "Session",
    "SessionStatus",
    "SignIn",
    "Standing",
    "Study",
    "StudyState",
    "Table",
    "TrialTurn",
    "Turn",
    "UtcTime",
    "approaches",
    "new_id",
    "teaching",
]
