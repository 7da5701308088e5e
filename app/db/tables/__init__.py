"""The tables. They declare no relationships, so every query is in plain sight."""

from app.db.tables import approaches
from app.db.tables.base import Base, UtcTime, new_id
from app.db.tables.board import Concern, Presence, UnreadWords
from app.db.tables.figures import StoredFigure
from app.db.tables.moments import MomentMark
from app.db.tables.scoring import (
    FinalScore,
    Mark,
    MarkDecision,
    OpenRating,
    Purpose,
    Rater,
    Rating,
    Scoring,
    Standing,
)
from app.db.tables.server import Guesser, Pulse
from app.db.tables.sessions import (
    DONE,
    ENDED,
    INTERRUPTED,
    LATER,
    LEFT,
    NOT_DRAWN,
    OVER_BUDGET,
    OVERTAKEN,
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
from app.db.tables.steps import AnswerAttempt, Assignment, HintTaken, StepVisit, WrittenWorking
from app.db.tables.studies import (
    ClassTeacher,
    DesignVersion,
    Event,
    Joiner,
    Lesson,
    Member,
    Participant,
    SchoolClass,
    Study,
    StudyState,
)
