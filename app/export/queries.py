"""The queries behind an export. The dashboard reads them too, so that their counts agree."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Label,
    Select,
    Text,
    case,
    cast,
    exists,
    false,
    func,
    literal,
    null,
    or_,
    select,
    true,
)
from sqlalchemy.orm import QueryableAttribute, aliased

from app.content.problem import MarkKind
from app.db.status import is_overdue, status_at
from app.db.tables import (
    LATER,
    NOT_DRAWN,
    UNSEEN,
    Account,
    Answer,
    AnswerAttempt,
    Assignment,
    Attempt,
    DesignVersion,
    Event,
    FinalScore,
    HintTaken,
    Mark,
    MarkDecision,
    OpenRating,
    Participant,
    Purpose,
    Rating,
    Response,
    Run,
    SchoolClass,
    Scoring,
    Session,
    SessionStatus,
    StepVisit,
    Turn,
    WrittenWorking,
)

Query = Select[*tuple[Any, ...]]

# A test that its clock or the teacher closed counts with what was saved.
HANDED_IN = (SessionStatus.FINISHED, SessionStatus.TIMED_OUT)
# Not so for one who came to the problem only after the teacher had ended its step.
REACHED = Session.begun_at.is_not(None) & (
    (Session.allowed_ms + Session.added_ms > Session.cut_short_ms)
    | (Session.status == SessionStatus.FINISHED)
)


def _sketch_file(table: type[Turn | Answer | WrittenWorking], *parts: Any) -> Label[str]:
    """With dots between its parts, which no id has."""
    name = literal("sketches/", Text) + table.session_id
    for part in (*parts, "png"):
        name = name + "." + part
    return case((table.sketch != "", name)).label("sketch")


_SKETCH_FILES: dict[type[Turn | Answer | WrittenWorking], Label[str]] = {
    Turn: _sketch_file(Turn, cast(Turn.number, Text)),
    Answer: _sketch_file(Answer, Answer.lesson, Answer.step, Answer.item),
    WrittenWorking: _sketch_file(WrittenWorking, "working"),
}


def has_work_to_score(study_id: int) -> ColumnElement[bool]:
    """In the short form, so has a session that was never begun: its 0 is a person's decision."""
    version = aliased(DesignVersion)
    short = select(version.id).where(version.study_id == study_id)
    short = short.where(version.body["lessons"].as_string().is_(None))
    return (Session.problem != "") & (REACHED | Session.design_id.in_(short))


def students(study_id: int, pilot: bool = False) -> Query:
    """In the order in which they first logged in."""
    return _of_study(select(Session.participant_id).where(Session.number == 1), study_id, pilot)


def sessions(study_id: int, now: datetime, pilot: bool = False) -> Query:
    ended_at = case((is_overdue(now), Session.deadline), else_=Session.ended_at)
    over = status_at(now) != SessionStatus.ACTIVE
    turns_kept = select(func.count()).where(Turn.session_id == Session.id).scalar_subquery()
    has_chat = (Session.tutor == "chat") & (Session.problem != "")
    n_turns = case((has_chat & (Session.status != SessionStatus.WITHDRAWN), turns_kept))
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
        _position(study_id, func.nullif(Session.problem_draw, NOT_DRAWN)).label("problem_draw"),
        _position(study_id, Assignment.position).label("condition_draw"),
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
        _if_took_part("lesson", Session.lesson),
        _if_took_part("step", func.nullif(Session.step, "")),
        _if_took_part("tutor", Session.tutor),
        _if_took_part("session_number", Session.number),
        _if_took_part("reached", case((REACHED, 1), (Session.problem != "", 0))),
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
    """Of the sessions that have a problem, with what tells how much time each had."""
    had = Session.allowed_ms + Session.added_ms - Session.cut_short_ms - Session.lost_ms
    worked = or_(
        exists().where(Turn.session_id == Session.id),
        exists().where(HintTaken.session_id == Session.id),
        exists().where(AnswerAttempt.session_id == Session.id, AnswerAttempt.text != ""),
        exists().where(WrittenWorking.session_id == Session.id, WrittenWorking.is_written),
    )
    return (
        select(Session.id, Session.design_id, Session.begun_at, had.label("ms"), Session.deadline)
        .add_columns(case((status_at(now) == SessionStatus.ABANDONED, ~worked)).label("deserted"))
        .add_columns(
            func.coalesce(Session.ended_at, Session.stopped_at, Session.deadline).label(
                "stopped_at"
            )
        )
        .where(Session.condition != "", Session.problem != "")
        .where(Session.status != SessionStatus.DECLINED)
        .order_by(Session.number)
    )


def posttest_designs() -> Query:
    """Each session's own, that of a post-test that they came to, and whether they wait for one."""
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
        _SKETCH_FILES[Turn],
    )
    return _of_study(columns.join(Session), study_id, pilot).order_by(Turn.number)


def drawn_turns(study_id: int, pilot: bool = False) -> Query:
    """Every turn, since a draw's success is in the one after it."""
    columns = select(
        *(Turn.session_id, Turn.number, Turn.draws, Turn.features, Turn.tracer_fallback),
        *(Turn.intents, Turn.reply_status, Turn.stood_in, Turn.sent_at, Session.design_id),
    )
    return _of_study(columns.join(Session), study_id, pilot).order_by(Turn.number)


def turn_labels(study_id: int, pilot: bool = False) -> Query:
    """Raters' finished ones. Of a turn's, the first is the one that counts."""
    return (
        marks(study_id, pilot)
        .where(Mark.kind == MarkKind.FEATURES, Rating.finished_at.is_not(None))
        .order_by(None)
        .order_by(Mark.session_id, Mark.turn, Rating.purpose != Purpose.SETTLING, Rating.started_at)
    )


def responses(study_id: int, pilot: bool = False) -> Query:
    columns = select(
        Response.session_id, Response.lesson, Response.step, Response.item, Response.value
    )
    own = _of_study(_with_its_visit(columns, Response), study_id, pilot)
    return own.order_by(StepVisit.number, Response.item)


def answers(study_id: int, pilot: bool = False) -> Query:
    """To tests, not yet marked. Each comes with the design that asked its question."""
    columns = select(Answer.session_id, Answer.lesson, Answer.step, Answer.item, Answer.text)
    columns = _with_its_visit(columns, Answer).add_columns(
        StepVisit.status.in_(HANDED_IN), Answer.sketch, _SKETCH_FILES[Answer].label("file")
    )
    return _of_study(columns, study_id, pilot).order_by(StepVisit.number, Answer.item)


def answer_attempts(study_id: int, pilot: bool = False) -> Query:
    columns = select(
        AnswerAttempt.session_id,
        AnswerAttempt.number.label("attempt"),
        AnswerAttempt.text.label("answer"),
        *(null().label(name) for name in ("correct", "readable", "last")),  # As they are read.
        AnswerAttempt.checked,
        AnswerAttempt.told,
        AnswerAttempt.at,
        *(null().label(name) for name in ("automatic", "marked_by", "points")),
    )
    return _of_study(columns.join(Session), study_id, pilot).order_by(AnswerAttempt.number)


def hints(study_id: int, pilot: bool = False) -> Query:
    columns = select(HintTaken.session_id, HintTaken.number.label("hint"), HintTaken.at)
    return _of_study(columns.join(Session), study_id, pilot).order_by(HintTaken.number)


def working(study_id: int, pilot: bool = False) -> Query:
    columns = select(
        WrittenWorking.session_id,
        WrittenWorking.text.label("working_text"),
        WrittenWorking.typed_at.label("at"),
        _SKETCH_FILES[WrittenWorking],
    )
    return _of_study(columns.join(Session), study_id, pilot)


def sketches(study_id: int, pilot: bool = False) -> list[Query]:
    """Each gives the names of PNG files, with the strokes."""
    found = (
        select(name.label("file"), table.sketch).join_from(table, Session).where(table.sketch != "")
        for table, name in _SKETCH_FILES.items()
    )
    return [_of_study(query, study_id, pilot).order_by(None) for query in found]


def visits(study_id: int, pilot: bool = False) -> Query:
    """What is null here is filled in as they are read."""
    visit = StepVisit
    columns = select(
        *(visit.participant_id, null().label("class_id"), visit.condition),
        *(visit.lesson, visit.step, visit.kind, visit.status, visit.number.label("visit")),
        *(visit.session_id, visit.started_at, visit.ended_at, visit.done_at),
        *(null().label("time_ms"), null().label("late_ms"), visit.waited_ms, visit.paused_ms),
        *(visit.given_back_ms, visit.added_ms, visit.cut_short_ms),
        *(DesignVersion.version.label("design_version"), _is_pilot(), Session.simulated),
        *(visit.timed, (visit.closed_ms + visit.lost_ms).label("uncounted_ms")),
    )
    return (
        columns.select_from(visit)
        .join(Session, Session.id == visit.session_id)
        .join(DesignVersion, DesignVersion.id == visit.design_id)
        .where(DesignVersion.study_id == study_id, _exported(pilot))
    )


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
            Assignment.arm,
            _stratum(study_id).label("stratum"),
            _position(study_id, Assignment.position).label("position"),
            DesignVersion.version.label("assigned_version"),
            Participant.covariates,
        )
        .join_from(Participant, SchoolClass)
        .outerjoin(Assignment, Assignment.participant_id == Participant.id)
        .outerjoin(DesignVersion, DesignVersion.id == Assignment.design_id)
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


def open_ratings(study_id: int, pilot: bool = False) -> Query:
    """The finished ones. What is null here is filled in as the answers are read."""
    rating = OpenRating
    columns = select(
        *(rating.session_id, rating.lesson, rating.step, rating.item),
        *(Account.username.label("rater"), rating.points, null().label("out_of")),
        *(rating.purpose, null().label("used"), rating.finished_at, rating.changed_at),
        *(rating.could_see_conditions, rating.read),
    )
    named = columns.join_from(rating, Session).join(Account, Account.id == rating.account_id)
    own = _of_study(named.where(rating.points.is_not(None)), study_id, pilot)
    return own.order_by(rating.lesson, rating.step, rating.item, rating.started_at, rating.id)


def deciders(study_id: int) -> Select[str, str]:
    return (
        select(Account.id, Account.username)
        .join(MarkDecision)
        .filter_by(study_id=study_id)
        .distinct()
    )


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


def _with_its_visit(query: Query, table: type[Answer | Response]) -> Query:
    visited = (StepVisit.session_id == table.session_id) & (StepVisit.lesson == table.lesson)
    own = query.join_from(table, Session).join(StepVisit, visited & (StepVisit.step == table.step))
    return own.add_columns(StepVisit.design_id, StepVisit.condition)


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


def _stratum(study_id: int) -> ColumnElement[str | None]:
    """Missing where it would tell a withdrawn student's covariates."""
    is_safe = Participant.withdrawn_at.is_(None) | _is_unstratified(study_id)
    return case((is_safe, Assignment.stratum))


def _position(
    study_id: int, place: ColumnElement[Any] | QueryableAttribute[Any]
) -> ColumnElement[int | None]:
    """Missing for their classmates too, or the gap that they leave would show their stratum."""
    left = aliased(Participant)
    classes = select(left.class_id).where(left.withdrawn_at.is_not(None))
    is_safe = Participant.class_id.not_in(classes) | _is_unstratified(study_id)
    return case((is_safe, place))


def _is_unstratified(study_id: int) -> ColumnElement[bool]:
    version = aliased(DesignVersion)
    stratified = select(version.id).where(version.study_id == study_id)
    stratified = stratified.where(version.body["stratify_by"].as_string().is_not(None))
    return Assignment.design_id.not_in(stratified)


def _model_of(study_id: int) -> ColumnElement[str | None]:
    return select(Scoring.model).where(Scoring.study_id == study_id).scalar_subquery()


def _exported(pilot: bool) -> ColumnElement[bool]:
    return Session.run.in_([Run.MAIN, Run.PILOT] if pilot else [Run.MAIN])


def _handed_in(step: str) -> ColumnElement[datetime | None]:
    own = select(func.min(StepVisit.done_at)).where(StepVisit.session_id == Session.id)
    is_in = StepVisit.status.in_(HANDED_IN)
    return own.where(StepVisit.step == step, is_in).correlate(Session).scalar_subquery()


def _is_pilot() -> Label[int]:
    return case((Session.run == Run.PILOT, 1), else_=0).label("pilot")


def _if_took_part(name: str, value: ColumnElement[Any] | QueryableAttribute[Any]) -> Label[Any]:
    """Missing for a student who worked on paper, even one who was withdrawn afterwards."""
    took_part = (Session.condition != "") & (Session.status != SessionStatus.DECLINED)
    return case((took_part, value)).label(name)
