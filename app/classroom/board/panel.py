"""One student, opened from their tile: their chat, their flags, and getting them back in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.board.class_steps import clocks_of, may_get_time
from app.classroom.board.tiles import Doing, Need, Tile
from app.classroom.board.view import Board, view_board
from app.classroom.chat.view import TurnView, turn_view
from app.classroom.seat import set_device
from app.classroom.steps.position import position_held
from app.classroom.steps.work import WorkView, view_work
from app.classroom.worker.state import WorkerState
from app.db.events import Act, Kind
from app.db.reading_log import note_student_read
from app.db.receipts import is_repeat
from app.db.studies import lock_class, unused_codes
from app.db.tables import (
    DONE,
    LATER,
    OVERTAKEN,
    Concern,
    Participant,
    SchoolClass,
    Session,
    Turn,
)
from app.errors import UserError
from app.study.codes import pseudonym


@dataclass(frozen=True)
class ProblemSeen:
    """A student's work on one problem."""

    number: int
    title: str
    turns: Sequence[TurnView]
    overtaken: Collection[int]  # The turns whose reply the end of the chat kept from them.
    work: WorkView | None


@dataclass(frozen=True)
class StudentPanel:
    tile: Tile
    problems: Sequence[ProblemSeen] = ()  # Those of their last lesson that had any.
    concerns: Sequence[Concern] = ()  # Those that were cleared too.
    may_get_time: bool = False


def tile_on(board: Board, participant: Participant) -> Tile:
    own = (tile for tile in board.tiles if tile.participant_id == participant.id)
    return next(own, Tile(participant.id, participant.number, Doing.NOT_IN))


async def open_panel(
    worker: WorkerState, school_class: SchoolClass, participant: Participant, act: Act
) -> StudentPanel:
    async with worker.database.snapshot() as db:
        tile = tile_on(await view_board(db, worker.designs, school_class.id, act.at), participant)
        at = await position_held(db, worker.designs, participant.id)
        if at is None or not tile.takes_part:
            return StudentPanel(tile)
        session, clocks = at.session, [] if at.visit.done_at else clocks_of(at).values()
        own = select(Session).filter_by(participant_id=participant.id, lesson=session.lesson)
        posed = await db.scalars(own.where(Session.problem != "").order_by(Session.number))
        panel = StudentPanel(
            tile=tile,
            problems=[await _seen(worker, db, each) for each in posed.all()],
            concerns=await _concerns(db, session),
            may_get_time=any(may_get_time(clock, act.at) for clock in clocks),
        )
    await note_student_read(worker.database, act, school_class, participant.number, session.id)
    return panel


async def _seen(worker: WorkerState, db: AsyncSession, session: Session) -> ProblemSeen:
    design = await worker.designs.get(db, session.design_id)
    own = select(Turn).where(Turn.session_id == session.id).order_by(Turn.number)
    turns = (await db.scalars(own)).all()
    return ProblemSeen(
        number=session.number,
        title=design.problem(session.problem).title,
        turns=[turn_view(turn, design.support) for turn in turns],
        overtaken={turn.number for turn in turns if turn.reply_status in OVERTAKEN},
        work=None if session.upcoming else await view_work(db, design, session),
    )


async def clear_flag(
    worker: WorkerState,
    school_class: SchoolClass,
    participant: Participant,
    named: str,
    seen: int | None,
    act: Act,
) -> None:
    """`seen` is how many concerns there were when the teacher looked. A later one stays."""
    if named not in list(Need):
        raise UserError(f"There is no such flag. Give one of: {', '.join(Need)}.")
    async with worker.database.write() as db:
        await lock_class(db, school_class.id)
        session = await session_of(db, participant, lock=True)
        if session is None or not session.condition or await is_repeat(db, school_class.id, act):
            return
        if named == Need.SAFETY:
            concerns = (await _concerns(db, session))[: seen or 0]
            shown = [concern for concern in concerns if not concern.cleared_at]
            for concern in shown:
                concern.cleared_at = act.at
            if not shown:
                return
        elif named == Need.HELP:
            if session.hand_up_at is None:
                return
            session.hand_up_at = None
        session.revision += 1
        # The board reads these events too, to keep a cleared flag down.
        act.record(db, school_class.study_id, Kind.FLAG_CLEARED, named, school_class.id, session.id)
    worker.signals.wake(session.id)


async def session_of(
    db: AsyncSession, participant: Participant, *, lock: bool = False
) -> Session | None:
    own = select(Session).where(Session.participant_id == participant.id, Session.is_current)
    return await db.scalar(own.with_for_update() if lock else own)


async def _concerns(db: AsyncSession, session: Session) -> Sequence[Concern]:
    own = select(Concern).join(Session).where(Session.participant_id == session.participant_id)
    return (await db.scalars(own.order_by(Concern.id))).all()


async def replace_slip(worker: WorkerState, whose: Participant, act: Act) -> str:
    """The new code. The old one logs nobody in, and a device that is in stays in."""
    async with worker.database.write() as db:
        school_class = await lock_class(db, whose.class_id)
        participant = await db.get_one(Participant, whose.id)
        if await is_repeat(db, school_class.id, act):
            return participant.code
        participant.first_code = participant.first_code or participant.code
        (participant.code,) = await unused_codes(db, 1)
        detail = f"{pseudonym(participant.number)} in {school_class.name}"
        act.record(db, school_class.study_id, Kind.SLIP_REPLACED, detail, school_class.id)
    return participant.code


async def release_device(worker: WorkerState, whose: Participant, act: Act) -> str:
    """Sign the student's device out. Returns the code to type on the next one."""
    async with worker.database.write() as db:
        school_class = await lock_class(db, whose.class_id)
        participant = await db.get_one(Participant, whose.id)
        if await is_repeat(db, school_class.id, act):  # They may be on the next one by now.
            return participant.code
        session = await session_of(db, participant, lock=True)
        seated = session if session and session.device not in (None, LATER, DONE) else None
        if seated:
            await set_device(db, seated, None)
        detail = f"{pseudonym(participant.number)} in {school_class.name}"
        kind, session_id = Kind.DEVICE_RELEASED, seated.id if seated else None
        act.record(db, school_class.study_id, kind, detail, school_class.id, session_id)
    if seated:
        worker.signals.wake(seated.id)
    return participant.code
