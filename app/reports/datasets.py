"""The tables of an export: their columns, and the queries that fill them."""

from datetime import datetime
from typing import Any

from sqlalchemy import Select, case, func, literal, null, select

from app.db.tables import (
    Attempt,
    DesignVersion,
    Participant,
    Response,
    Session,
    SessionStatus,
    Turn,
    UtcTime,
)

Query = Select[*tuple[Any, ...]]


def sessions(study_id: int, now: datetime) -> Query:
    # A session whose time ran out while no server was running is not yet marked so.
    overdue = (Session.status == SessionStatus.ACTIVE) & (
        Session.deadline <= literal(now, UtcTime())
    )
    n_turns = select(func.count()).where(Turn.session_id == Session.id).scalar_subquery()
    columns = select(
        Session.id.label("session_id"),
        Session.participant_id,
        Participant.class_id,
        Session.condition,
        Session.problem,
        case((overdue, SessionStatus.TIMED_OUT.value), else_=Session.status).label("status"),
        Session.started_at,
        case((overdue, Session.deadline), else_=Session.ended_at).label("ended_at"),
        n_turns.label("n_turns"),
        null().label("pf_score"),
        null().label("n_rsms"),
        Session.answered_at,
        Session.given_back_ms,
        DesignVersion.version.label("design_version"),
        Session.problem_draw,
        Session.condition_draw,
    )
    return _of_study(columns.select_from(Session).join(Participant), study_id)


def turns(study_id: int) -> Query:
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
    )
    return _of_study(columns.join(Session), study_id).order_by(Turn.number)


def responses(study_id: int) -> Query:
    columns = select(Response.session_id, Response.item, Response.value)
    return _of_study(columns.join(Session), study_id).order_by(Response.item)


def attempts(study_id: int) -> Query:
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
        .where(DesignVersion.study_id == study_id)
        .order_by(Attempt.session_id, Attempt.turn, Attempt.number)
    )


def designs(study_id: int) -> Query:
    return (
        select(
            DesignVersion.version,
            DesignVersion.hash,
            DesignVersion.created_at,
            DesignVersion.body.label("design"),
        )
        .where(DesignVersion.study_id == study_id)
        .order_by(DesignVersion.version)
    )


def _of_study(query: Query, study_id: int) -> Query:
    return (
        query.join(DesignVersion, DesignVersion.id == Session.design_id)
        .where(DesignVersion.study_id == study_id)
        .order_by(Session.started_at, Session.id)
    )
