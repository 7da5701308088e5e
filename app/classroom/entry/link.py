"""Let a participant in by a study's open link. Their browser and their outside id stand for a code.

An id alone opens nothing, since ids travel in addresses and others know them.
"""

from dataclasses import dataclass

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.entry.admission import is_over, lacks_its_tutor, require_capacity, run_of
from app.classroom.entry.login import seat_participant, welcome
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.steps.lessons import lesson_to_join
from app.classroom.worker.state import WorkerState
from app.db.studies import add_participants, current_design_id, lock_class
from app.db.tables import (
    Assignment,
    Joiner,
    Participant,
    Run,
    SchoolClass,
    Session,
    SessionStatus,
    Study,
    new_id,
)
from app.study.design import Design
from app.tokens import hash_token


@dataclass(frozen=True)
class OpenLink:
    slug: str
    class_id: str
    design: Design
    finish_url: str


@dataclass(frozen=True)
class Visitor:
    link: OpenLink
    outside_id: str  # Empty if the study asks for none.
    browser: str

    @property
    def claim(self) -> str:
        return hash_token(f"{self.outside_id} joins {self.link.class_id} in {self.browser}")


async def find_link(worker: WorkerState, slug: str) -> OpenLink | None:
    """None for a study that has never had its link open, as for no study at all."""
    own = select(SchoolClass, Study.protocol["finish_url"].as_string()).join(Study)
    own = own.where(Study.slug == slug.lower(), SchoolClass.by_link)
    async with worker.database.quick_read() as db:
        if (found := (await db.execute(own)).first()) is None:
            return None
        school_class, finish_url = found
        design = await worker.designs.get(db, await current_design_id(db, school_class.study_id))
    link = OpenLink(slug.lower(), school_class.id, design, finish_url or "")
    return link if design.entry == "link" else None


async def has_begun(worker: WorkerState, visitor: Visitor) -> bool:
    """False for one who may begin now. Anyone else is refused, before they read and agree."""
    async with worker.database.quick_read() as db:
        own = await _joiner(db, visitor)
        if own and await _is_assigned(db, own):
            return True
        await _require_room(
            worker, db, await db.get_one(SchoolClass, visitor.link.class_id), visitor
        )
    require_capacity(worker)
    return False


async def join(worker: WorkerState, visitor: Visitor, assent: bool | None) -> Seat:
    """Or come back. A refusal stores nothing, so it uses up neither a place nor the id."""
    async with worker.database.write() as db:
        school_class = await lock_class(db, visitor.link.class_id)
        joiner = await _joiner(db, visitor)
        if is_new := not (joiner and await _is_assigned(db, joiner)):
            await _require_room(worker, db, school_class, visitor)
            if assent is None:
                require_capacity(worker)
        if joiner is None:
            if assent is False and await _has_had_many_refusals(db, visitor.link):
                raise Refusal(Reason.ON_PAPER)
            joiner = await _new_joiner(worker, db, school_class, visitor)
        participant = await db.get_one(Participant, joiner.participant_id)
        entered = await seat_participant(
            worker, db, school_class, participant, assent, is_same_device=True
        )
        if entered and is_new:  # Only now have they agreed to its being kept.
            joiner.outside_id = visitor.outside_id or None
    return await welcome(worker, entered)


async def move_to_browser(worker: WorkerState, participant_id: str, browser: str) -> Visitor | None:
    """After a login by code. None for anyone who did not come by a link."""
    async with worker.database.quick_read() as db:
        theirs = select(Study.slug).join(SchoolClass).join(Joiner)
        slug = await db.scalar(theirs.where(Joiner.participant_id == participant_id))
    if not (link := slug and await find_link(worker, slug)):
        return None
    async with worker.database.write() as db:
        joiner = await db.get_one(Joiner, participant_id, with_for_update=True)
        visitor = Visitor(link, joiner.outside_id or "", browser)
        joiner.claim = visitor.claim
    return visitor


async def places_left(db: AsyncSession, study: Study, design: Design) -> int:
    own = await db.scalar(select(SchoolClass.id).filter_by(study_id=study.id, by_link=True))
    return max(
        0, design.most_participants - await _count(db, own or "", Run.MAIN, have_agreed=True)
    )


async def _joiner(db: AsyncSession, visitor: Visitor) -> Joiner | None:
    """One who has the id comes first: they may have said no in this browser, and yes in another."""
    own = select(Joiner, Participant.withdrawn_at).join(Participant)
    own = own.where(Joiner.claim == visitor.claim).order_by(Joiner.outside_id.is_(None))
    joiner, withdrawn_at = (await db.execute(own)).first() or (None, None)
    if withdrawn_at:
        raise Refusal(Reason.WITHDRAWN)
    return joiner


async def _is_assigned(db: AsyncSession, joiner: Joiner) -> bool:
    return await db.get(Assignment, joiner.participant_id) is not None


async def _require_room(
    worker: WorkerState, db: AsyncSession, school_class: SchoolClass, visitor: Visitor
) -> None:
    taken = exists().where(Joiner.class_id == school_class.id)
    if await db.scalar(select(taken.where(Joiner.outside_id == visitor.outside_id))):
        raise Refusal(Reason.OTHER_BROWSER)
    study, design = await db.get_one(Study, school_class.study_id), visitor.link.design
    if (run := run_of(study, school_class)) is None or is_over(study, school_class, worker.clock()):
        raise Refusal(Reason.STUDY_CLOSED)
    # A pupil who was away joins the class's lesson. A stranger would only miss the first.
    if lesson_to_join(design, school_class, run) > 0:
        raise Refusal(Reason.STUDY_CLOSED)
    if await _count(db, school_class.id, run, have_agreed=True) >= design.most_participants:
        raise Refusal(Reason.STUDY_FULL)
    if await lacks_its_tutor(worker, db, study, design):
        raise Refusal(Reason.CANNOT_START)


async def _has_had_many_refusals(db: AsyncSession, link: OpenLink) -> bool:
    """They take no place, so they need a bound of their own."""
    count = sum([await _count(db, link.class_id, run, have_agreed=False) for run in Run])
    return count >= 10 * link.design.most_participants


async def _count(db: AsyncSession, class_id: str, run: Run, *, have_agreed: bool) -> int:
    """The withdrawn count, since they were assigned."""
    first = select(func.count()).select_from(Session).join(Participant)
    first = first.where(Participant.class_id == class_id, Session.number == 1, Session.run == run)
    which = Session.condition != "" if have_agreed else Session.status == SessionStatus.DECLINED
    return await db.scalar(first.where(which)) or 0


async def _new_joiner(
    worker: WorkerState, db: AsyncSession, school_class: SchoolClass, visitor: Visitor
) -> Joiner:
    (participant,) = await add_participants(db, school_class, [new_id("p")], worker.clock())
    await db.flush()
    joiner = Joiner(participant_id=participant.id, class_id=school_class.id, claim=visitor.claim)
    db.add(joiner)
    return joiner
