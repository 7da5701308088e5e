"""Hand a run's transcripts to raters, as a closed study of their own.

They are then scored blind, settled, exported and analysed just as a class's are.
"""

import hashlib
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.stored_replies import summarise
from app.db.events import Act, Kind
from app.db.records import packed
from app.db.studies import add_class, add_participants, add_study, add_version
from app.db.tables import (
    Assignment,
    Attempt,
    Event,
    Member,
    Purpose,
    Rating,
    Session,
    SessionStatus,
    StepVisit,
    Study,
    StudyState,
    Turn,
    new_id,
)
from app.errors import UserError
from app.lab.runs.calls import JUDGE
from app.lab.runs.folder import RunFolder
from app.lab.simulate.chat import Chat
from app.lab.simulate.experiment import Simulation
from app.lab.tutors.turns import TUTOR
from app.llm.chat import Ending
from app.scoring.blind import add_marks
from app.scoring.setup import scoring_to_change
from app.staff.studies.store import free_slug, is_own
from app.study.design import Design
from app.study.questionnaire import Questionnaire

# They are stored in one transaction, which on SQLite a lesson would wait for.
MAX_TRANSCRIPTS = 300
"""Simulated conversations that can go to raters."""

Conversations = list[tuple[dict[str, str], Chat]]


def read_for_raters(folder: RunFolder) -> tuple[Simulation, Conversations]:
    """The first of the run, which are a fair sample, less those that broke off."""
    run, chats = folder.experiment(), Conversations()
    if not isinstance(run, Simulation):
        raise UserError("Only the conversations of `stratl simulate` can go to raters.")
    for _, record in folder.finished(run):
        if (chat := record.result_as(Chat)).ended_by != "failure":
            chats.append((record.labels, chat))
        if len(chats) > MAX_TRANSCRIPTS:
            raise UserError(f"Raters can be given {MAX_TRANSCRIPTS} conversations at most.")
    if not chats:
        raise UserError("This run has no whole conversation to score.")
    return run, chats


async def make_study(db: AsyncSession, run: Simulation, chats: Conversations, act: Act) -> Study:
    """Or find the one that was made of the same conversations."""
    origin = f"from a run of {len(chats):,} simulated conversations ({_fingerprint(run, chats)})"
    if made := await _made_before(db, origin, act):
        return made
    title, now = f"Simulated: {run.title}"[:200], act.at
    study = await add_study(db, await free_slug(db, "simulated"), StudyState.CLOSED, now)
    design = Design(
        title=title,
        minutes=15,
        questionnaire=Questionnaire(items=()),
        provider=run.models[TUTOR].host,
        **{key: getattr(run, key) for key in ("greeting", "conditions", "language")},
        # Its students had no answer box, so an export must not mark them as wrong.
        problems=tuple(
            problem.model_copy(update={"answer": "", "tolerance": 0}) for problem in run.problems
        ),
    )
    version = await add_version(db, study, design, now)
    if act.account:
        db.add(Member(study_id=study.id, account_id=act.account.id))
    act.record(db, study.id, Kind.CREATED, origin)
    (await scoring_to_change(db, study)).model = judge = run.models[JUDGE].name

    school_class = await add_class(db, study, "Simulated students", now)
    students = await add_participants(db, school_class, [new_id("p") for _ in chats], now)
    await db.flush()
    for number, (student, (labels, chat)) in enumerate(zip(students, chats, strict=True)):
        session = Session(
            id=new_id("s"),
            participant_id=student.id,
            design_id=version.id,
            problem=labels["problem"],
            condition=labels["condition"],
            status=SessionStatus.FINISHED,
            simulated=True,
            lesson="lesson",
            step="problems",
            problem_draw=number,
            visit_number=1,
            **dict.fromkeys(("started_at", "begun_at", "deadline", "ended_at", "left_at"), now),
        )
        db.add(session)
        await db.flush()
        db.add_all(_way_to(session, now))
        await _add_turns(db, session, chat, now)
        if (judged := chat.judgment) and not judged.failure:
            rating = Rating(id=new_id("r"), session_id=session.id, purpose=Purpose.MODEL)
            rating.model, rating.started_at, rating.finished_at = judge, now, now
            rating.pf_score, rating.n_rsms = judged.pf_score, judged.n_rsms
            db.add(rating)
            await db.flush()
            add_marks(db, rating, judged.marks)
    return study


def _way_to(session: Session, now: datetime) -> tuple[Assignment, StepVisit]:
    """As a class's student has them. The arm was chosen, so it has no draw."""
    own = {"participant_id": session.participant_id, "design_id": session.design_id}
    visit = StepVisit(
        **own,
        **{key: getattr(session, key) for key in ("lesson", "step", "condition", "status")},
        **dict.fromkeys(("started_at", "deadline", "ended_at", "done_at"), now),
        number=1,
        session_id=session.id,
        lesson_number=0,
        kind="problems",
        place=0,
    )
    return Assignment(**own, arm=session.condition, assigned_at=now), visit


def _fingerprint(run: Simulation, chats: Conversations) -> str:
    digest = hashlib.sha256(run.model_dump_json().encode())
    for _, chat in chats:
        digest.update(chat.model_dump_json().encode())
    return digest.hexdigest()[:12]


async def _made_before(db: AsyncSession, origin: str, act: Act) -> Study | None:
    made = select(Event.study_id).where(Event.kind == Kind.CREATED, Event.detail == origin)
    studies = select(Study).where(Study.id.in_(made), Study.erased_at.is_(None))
    if act.account:
        studies = studies.where(is_own(act.account))
    return (await db.scalars(studies.order_by(Study.id))).first()


async def _add_turns(db: AsyncSession, session: Session, chat: Chat, now: datetime) -> None:
    session.last_prompts = None
    records = [*enumerate((it.record for it in chat.turns), 1)]
    for number, record in records:
        turn = Turn(
            session_id=session.id, number=number, send_id=str(number), revision=0, attempt=1
        )
        turn.student_text = record.student_text
        turn.sent_at = turn.asked_at = turn.replied_at = now
        summarise(turn, record)
        turn.filtered = record.ending is Ending.CONTENT_FILTER
        db.add(turn)
    await db.flush()
    db.add_all(
        Attempt(
            session_id=session.id,
            turn=number,
            number=1,
            design_id=session.design_id,
            asked_at=now,
            ended_at=now,
            record=packed(record, session),
        )
        for number, record in records
    )
