"""The queries behind an export. The dashboard reads them too, so that their counts agree."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Label, Select, case, false, func, null, select, true
from sqlalchemy.orm import QueryableAttribute, aliased

from app.db.status import is_overdue, status_at
from app.db.tables import (
    LATER,
    NOT_DRAWN,
    Assignment,
    StepVisit,
    UNSEEN,
    Account,
    Answer,
    Attempt,
    DesignVersion,
    Event,
    FinalScore,
    Mark,
    Participant,
    Rating,
    Response,
    Run,
    SchoolClass,
    Scoring,
    Session,
    SessionStatus,
    Turn,
)

Query = Select[*tuple[Any, ...]]


def sessions(study_id: int, now: datetime, pilot: bool = False) -> Query:
    ended_at = case((is_overdue(now), Session.deadline), else_=Session.ended_at)
    over = status_at(now) != SessionStatus.ACTIVE
    turns_kept = select(func.count()).where(Turn.session_id == Session.id).scalar_subquery()
    n_turns = case((Session.status != SessionStatus.WITHDRAWN, turns_kept))
    by_model = aliased(Rating)
    columns = select(
        Session.id.label("session_id"),
        Session.participant_id,
        Participant.class_id,
        func.nullif(Session.condition, "").label("condition"),
        func.nullif(Session.problem, "").label("problem"),
        status_at(now).label("status"),
        _if_took_part("started_at", Session.started_at),
        _if_took_part("ended_at", ended_at),
        _if_took_part("n_turns", n_turns),
        Rating.pf_score,
        Rating.n_rsms,
        _handed_in("questionnaire").label("answered_at"),
        _if_took_part("given_back_ms", Session.given_back_ms),
        DesignVersion.version.label("design_version"),
        func.nullif(Session.problem_draw, NOT_DRAWN).label("problem_draw"),
        Assignment.position.label("condition_draw"),
        _is_pilot(),
        _handed_in("pretest").label("pretest_at"),
        _handed_in("posttest").label("posttest_at"),
        _if_took_part("prompt_tokens", case((over, Session.prompt_tokens))),
        _if_took_part("completion_tokens", case((over, Session.completion_tokens))),
        DesignVersion.hash.label("design_hash"),
        # The tests are marked as they are read, and these two are filled in then.
        null().label("pretest_score"),
        null().label("posttest_score"),
        FinalScore.standing.label("scoring"),
        by_model.pf_score.label("model_pf_score"),
        by_model.n_rsms.label("model_n_rsms"),
        _if_took_part("waited_ms", Session.waited_ms),
        _if_took_part("paused_ms", Session.paused_ms),
        _if_took_part("added_ms", Session.added_ms),
        _if_took_part("cut_short_ms", Session.cut_short_ms),
        case((Session.simulated | (Session.condition != ""), Session.simulated)).label("simulated"),
        _if_took_part("outage_ms", Session.outage_ms),
        _if_took_part("lost_ms", Session.lost_ms),
        null().label("chat_ms"),  # From `clocks`, as it is read.
        null().label("posttest_version"),  # From `posttest_designs`.
    )
    scored = (
        columns.select_from(Session)
        .join(Participant)
        .outerjoin(Assignment, Assignment.participant_id == Session.participant_id)
        .outerjoin(FinalScore, FinalScore.session_id == Session.id)
        .outerjoin(Rating, Rating.id == FinalScore.rating_id)
        .outerjoin(
            by_model, (by_model.session_id == Session.id) & (by_model.model == _model_of(study_id))
        )
    )
    return _of_study(scored, study_id, pilot)


def clocks(now: datetime) -> Query:
    """Of the sessions whose chat is over, with what tells how much time each had."""
    without = (SessionStatus.ACTIVE, SessionStatus.DECLINED, SessionStatus.WITHDRAWN)
    return select(
        Session.id,
        Session.begun_at,
        (Session.allowed_ms + Session.added_ms - Session.cut_short_ms - Session.lost_ms).label("ms"),
        Session.deadline,
        func.coalesce(Session.ended_at, Session.stopped_at, Session.deadline).label("stopped_at"),
    ).where(Session.condition != "", status_at(now).not_in(without))


def posttest_designs() -> Query:
    """Each session's own, that of its post-test if they have come to it, and if they wait for it."""
    sat = (StepVisit.session_id == Session.id) & (StepVisit.step == "posttest")
    waits = (Session.device == LATER) & (Session.run == Run.MAIN)
    columns = select(Session.id, Session.design_id, StepVisit.design_id, waits)
    return columns.outerjoin(StepVisit, sat).where(Session.condition != "")


def turns(study_id: int, pilot: bool = False) -> Query:
    columns = select(
        Turn.session_id,
        Turn.number.label("turn"),
        Turn.student_text,
        Turn.tutor_text,
        Turn.features,
        Turn.intents,
        Turn.tracer_fallback,
        Turn.reply_status,
        Turn.wait_ms,
        Turn.model,
        Turn.tracer,
        Turn.justification,
        Turn.attempt.label("attempts"),
        Turn.sent_at,
        Turn.replied_at,
        Turn.selector_fallback,
        Turn.ready_ms,
        Turn.tracer_unsure,
        Turn.early_hit,
        Turn.wasted_tokens,
        case((Turn.reply_status != UNSEEN, Turn.giveaway)).label("giveaway"),
        Turn.held_back,
        Turn.stood_in,
        Turn.given_back_ms,
    )
    return _of_study(columns.join(Session), study_id, pilot).order_by(Turn.number)


def responses(study_id: int, pilot: bool = False) -> Query:
    columns = select(Response.session_id, Response.item, Response.value)
    return _of_study(columns.join(Session), study_id, pilot).order_by(Response.item)


def answers(study_id: int, pilot: bool = False) -> Query:
    """Not yet marked. Each comes with the id of the design that asked its question."""
    columns = select(
        Answer.session_id,
        Answer.step.label("test"),
        Answer.item,
        Answer.text.label("answer"),
        StepVisit.design_id,
    )
    visited = (StepVisit.session_id == Answer.session_id) & (StepVisit.lesson == Answer.lesson)
    columns = columns.join_from(Answer, Session).join(StepVisit, visited & (StepVisit.step == Answer.step))
    return _of_study(columns, study_id, pilot).order_by(StepVisit.number, Answer.item)


def participants(study_id: int, pilot: bool = False) -> Query:
    return (
        select(
            Participant.id.label("participant_id"),
            Participant.class_id,
            Participant.guardian_consent,
            Participant.assent,
            Participant.withdrawn_at,
            Session.id.label("session_id"),
            _is_pilot(),
        )
        .join_from(Participant, SchoolClass)
        .outerjoin(Session, (Session.participant_id == Participant.id) & (Session.number == 1))
        .where(SchoolClass.study_id == study_id, ~SchoolClass.preview)
        .where((Session.id.is_(None) & ~SchoolClass.simulated) | _exported(pilot))
        .order_by(Participant.class_id, Participant.id)
    )


def events(study_id: int, pilot: bool = False) -> Query:
    return (
        select(Event.at, Event.kind, Event.actor, Event.class_id, Event.session_id, Event.detail)
        .outerjoin(Session, Session.id == Event.session_id)
        .outerjoin(SchoolClass, SchoolClass.id == Event.class_id)
        .where(Event.study_id == study_id, ~func.coalesce(SchoolClass.preview, false()))
        .where(Session.id.is_(None) | _exported(pilot))
        .where(true() if pilot else SchoolClass.simulated.is_not(True))
        .order_by(Event.at, Event.id)
    )


def ratings(study_id: int, pilot: bool = False) -> Query:
    gives_final = Rating.id == FinalScore.rating_id
    gives_models = (Rating.model == _model_of(study_id)) & Rating.finished_at.is_not(None)
    columns = _with_rater(Rating.purpose).add_columns(
        case((gives_final | gives_models, 1), else_=0).label("used"),
        Rating.finished_at,
        Rating.changed_at,
        Rating.pf_score,
        Rating.n_rsms,
        func.nullif(Rating.guess, "").label("guess"),
        Rating.could_see_conditions,
        Rating.failure,
        Rating.prompt_tokens,
        Rating.completion_tokens,
    )
    own = _of_study(columns, study_id, pilot).order_by(None).order_by(Rating.started_at, Rating.id)
    return own.outerjoin(FinalScore, FinalScore.session_id == Session.id)


def marks(study_id: int, pilot: bool = False) -> Query:
    columns = _with_rater().add_columns(
        Mark.kind, Mark.number, Mark.value, Mark.turn, Mark.quote, Mark.void
    )
    own = _of_study(columns.join(Mark, Mark.rating_id == Rating.id), study_id, pilot)
    return own.order_by(Rating.started_at, Rating.id, Mark.kind.desc(), Mark.number)


def attempts(study_id: int, pilot: bool = False) -> Query:
    return (
        select(
            Attempt.session_id,
            Attempt.turn,
            Attempt.number.label("attempt"),
            DesignVersion.version.label("design_version"),
            Attempt.asked_at,
            Attempt.ended_at,
            Attempt.wait_ms,
            Attempt.record,
        )
        .join(DesignVersion, DesignVersion.id == Attempt.design_id)
        .join(Session, Session.id == Attempt.session_id)
        .where(DesignVersion.study_id == study_id, _exported(pilot))
        .order_by(Attempt.session_id, Attempt.turn, Attempt.number)
    )


def designs(study_id: int, pilot: bool = False) -> Query:
    versions = (
        select(
            DesignVersion.version,
            DesignVersion.hash,
            DesignVersion.created_at,
            DesignVersion.body.label("design"),
            DesignVersion.author,
            DesignVersion.reason,
            DesignVersion.draft,
        )
        .where(DesignVersion.study_id == study_id, DesignVersion.version > 0)
        .order_by(DesignVersion.version)
    )
    return versions if pilot else versions.where(~DesignVersion.draft)


def _of_study(query: Query, study_id: int, pilot: bool) -> Query:
    return (
        query.join(DesignVersion, DesignVersion.id == Session.design_id)
        .where(DesignVersion.study_id == study_id, _exported(pilot))
        .order_by(Session.started_at, Session.id)
    )


def _with_rater(*more: QueryableAttribute[Any]) -> Query:
    return (
        select(
            Rating.id.label("rating_id"),
            Rating.session_id,
            func.coalesce(Account.username, Rating.model).label("rater"),
            *more,
            case((Rating.model.is_(None), 0), else_=1).label("model_labelled"),
        )
        .join_from(Rating, Session)
        .outerjoin(Account, Account.id == Rating.account_id)
    )


def _model_of(study_id: int) -> ColumnElement[str | None]:
    return select(Scoring.model).where(Scoring.study_id == study_id).scalar_subquery()


def _exported(pilot: bool) -> ColumnElement[bool]:
    return Session.run.in_([Run.MAIN, Run.PILOT] if pilot else [Run.MAIN])


def _handed_in(step: str) -> ColumnElement[datetime | None]:
    own = select(func.min(StepVisit.done_at)).where(StepVisit.session_id == Session.id)
    is_in = StepVisit.status.in_([SessionStatus.FINISHED, SessionStatus.TIMED_OUT])
    return own.where(StepVisit.step == step, is_in).correlate(Session).scalar_subquery()


def _is_pilot() -> Label[int]:
    return case((Session.run == Run.PILOT, 1), else_=0).label("pilot")


def _if_took_part(name: str, value: ColumnElement[Any] | QueryableAttribute[Any]) -> Label[Any]:
    """Missing for a student who worked on paper, even one who was withdrawn afterwards."""
    took_part = (Session.condition != "") & (Session.status != SessionStatus.DECLINED)
    return case((took_part, value)).label(name)
