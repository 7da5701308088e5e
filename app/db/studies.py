"""Queries on studies, their designs and their login codes."""

import itertools
import secrets
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Select, bindparam, exists, func, select, text, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.figures import keep_bank_figures
from app.db.tables import (
    DesignVersion,
    Lesson,
    Participant,
    SchoolClass,
    Session,
    SessionStatus,
    Study,
    StudyState,
    new_id,
)
from app.errors import UserError
from app.files.manifest import Origin
from app.files.mistakes import suggestion
from app.study.codes import new_code
from app.study.demo import DEMO
from app.study.design import Design
from app.study.randomisation import draw, lot, next_position
from app.study.steps import LessonPlan

OPEN = StudyState.OPEN
CLASSES = "classes"  # The stratum of their draws.

_SPENT = (
    select(func.sum(Session.prompt_tokens), func.sum(Session.completion_tokens))
    .join(DesignVersion, DesignVersion.id == Session.design_id)
    .where(DesignVersion.study_id == bindparam("study"), ~Session.simulated)
)
_OF_REAL_STUDENTS = ~SchoolClass.preview & ~SchoolClass.simulated


class DesignCache:
    """Stored designs never change, so each is read and parsed once."""

    def __init__(self) -> None:
        self._parsed: dict[int, Design] = {}
        self._schedules: dict[int, tuple[LessonPlan, ...]] = {}
        self._seeds: dict[int, str] = {}

    def known(self, design_id: int) -> Design | None:
        return self._parsed.get(design_id)

    async def get(self, db: AsyncSession, design_id: int) -> Design:
        if design_id not in self._parsed:
            stored = await db.get_one(DesignVersion, design_id)
            self._parsed[design_id] = Design.model_validate(stored.body)
        return self._parsed[design_id]

    async def schedule(self, db: AsyncSession, design_id: int) -> tuple[LessonPlan, ...]:
        """The short form's is built anew each time that a design is asked."""
        if design_id not in self._schedules:
            self._schedules[design_id] = (await self.get(db, design_id)).schedule
        return self._schedules[design_id]

    async def seed(self, db: AsyncSession, design_id: int) -> str:
        """Of the design's study."""
        if design_id not in self._seeds:
            seeds = select(Study.seed).join(DesignVersion, DesignVersion.study_id == Study.id)
            found = await db.scalars(seeds.where(DesignVersion.id == design_id))
            self._seeds[design_id] = found.one()
        return self._seeds[design_id]


async def find_study(db: AsyncSession, slug: str) -> Study:
    slugs = (await db.scalars(select(Study.slug))).all()
    if slug.lower() in slugs:
        return (await db.scalars(select(Study).where(Study.slug == slug.lower()))).one()
    if not slugs:
        raise UserError(
            f"There is no study {slug!r}: this database is empty. Run `stratl serve` first, with "
            "the same STRATL_DATA_DIR and STRATL_DATABASE_URL."
        )
    raise UserError(f"There is no study {slug!r}; {suggestion(slug, slugs)}")


def is_demo(study: Study) -> bool:
    return study.slug == DEMO and study.protocol is None


async def current_design_id(db: AsyncSession, study_id: int) -> int:
    return (await db.scalars(_latest(study_id).with_only_columns(DesignVersion.id))).one()


async def current_version(db: AsyncSession, study_id: int) -> DesignVersion | None:
    """None for a draft that nobody has tried."""
    return await db.scalar(_latest(study_id))


async def running_design_ids(db: AsyncSession) -> Sequence[int]:
    """Those that a student who logs in now could get."""
    latest = select(func.max(DesignVersion.id)).join(Study).group_by(Study.id)
    return (await db.scalars(latest.where(Study.state.in_([OPEN, StudyState.PILOT])))).all()


async def keep_demo_current(db: AsyncSession, design: Design, now: datetime) -> Study | None:
    """Make the demo in an empty database, or move it and its live sessions to `design`."""
    if db.get_bind().dialect.name == "postgresql":
        await db.execute(text("LOCK TABLE studies IN SHARE ROW EXCLUSIVE MODE"))
    if not await db.scalar(select(exists(Study))):
        return await create_study(db, DEMO, design, now)
    study = await db.scalar(select(Study).where(Study.slug == DEMO))
    if study is None or not is_demo(study):
        return None
    # Or the codes that the server is about to print would not work.
    ended = (SchoolClass.study_id == study.id) & (SchoolClass.lesson == Lesson.ENDED)
    await db.execute(update(SchoolClass).where(ended).values(lesson=None))
    current = await db.get_one(DesignVersion, await current_design_id(db, study.id))
    if current.hash != design.hash():
        latest = await add_version(db, study, design, now)
        live = (Session.design_id == current.id) & (Session.status == SessionStatus.ACTIVE)
        await db.execute(update(Session).where(live).values(design_id=latest.id))
    return study


async def create_study(db: AsyncSession, slug: str, design: Design, now: datetime) -> Study:
    """An open study with one class."""
    study = await add_study(db, slug, StudyState.OPEN, now)
    await add_class(db, study, "", now)
    await add_version(db, study, design, now)
    return study


async def add_study(db: AsyncSession, slug: str, state: StudyState, now: datetime) -> Study:
    study = Study(slug=slug, state=state, seed=secrets.token_hex(16), created_at=now)
    db.add(study)
    await db.flush()
    return study


async def add_version(
    db: AsyncSession, study: Study, design: Design, now: datetime
) -> DesignVersion:
    current = await current_version(db, study.id)
    stored = DesignVersion(
        study_id=study.id,
        version=current.version + 1 if current else 1,
        hash=design.hash(),
        body=design.model_dump(mode="json"),
        created_at=now,
    )
    db.add(stored)
    await db.flush()
    await keep_bank_figures(db, stored.body)
    return stored


async def classes_of(db: AsyncSession, study: Study) -> Sequence[SchoolClass]:
    own = select(SchoolClass).where(SchoolClass.study_id == study.id, _OF_REAL_STUDENTS)
    return (await db.scalars(own.order_by(SchoolClass.created_at, SchoolClass.name))).all()


async def add_class(
    db: AsyncSession, study: Study, name: str, now: datetime, **kind: bool
) -> SchoolClass:
    """With no name, it gets the next free number. `kind` is `preview`, `simulated` or `by_link`."""
    if not name:
        taken = {it.name.casefold() for it in await classes_of(db, study)}
        name = next(f"Class {n}" for n in itertools.count(1) if f"class {n}" not in taken)
    school_class = SchoolClass(id=new_id("c"), study_id=study.id, name=name, created_at=now, **kind)
    db.add(school_class)
    await db.flush()
    await draw_classes(db, study)
    return school_class


async def give_link_its_class(
    db: AsyncSession, study: Study, design: Design, now: datetime
) -> None:
    """As a study with an open link comes to take participants. The caller holds its lock."""
    classes = await classes_of(db, study)
    if design.entry == "link" and not any(each.by_link for each in classes):
        is_free = all(each.name.casefold() != "online" for each in classes)
        await add_class(db, study, "Online" if is_free else "", now, by_link=True)


async def draw_classes(db: AsyncSession, study: Study) -> None:
    """Where a frozen study assigns whole classes: each that has no arm takes the next draw."""
    await db.flush()
    await db.refresh(study, ["state"], with_for_update={"key_share": True})
    version = await current_version(db, study.id)
    if not version or version.draft or version.body.get("assign_by") != "class":
        return
    weights = Design.model_validate(version.body).arm_weights
    classes, position = await classes_of(db, study), 0
    if drawn := [each for each in classes if each.arm]:
        last = max(drawn, key=lambda each: each.arm_position or 0)
        before = (await DesignCache().get(db, last.arm_design_id or version.id)).arm_weights
        position = next_position(last.arm_position or 0, before, weights, repeats=1)
    # In an order that nobody can foresee, since a block's last draw follows from the others.
    waiting = sorted({*classes} - {*drawn}, key=lambda each: lot(study.seed, each.id))
    for place, each in enumerate(waiting, start=position):
        each.arm = draw(study.seed, CLASSES, weights, place, repeats=1)
        each.arm_position, each.arm_design_id = place, version.id


async def make_codes(db: AsyncSession, study: Study, count: int, now: datetime) -> list[str]:
    """New participants in the study's first class."""
    first = next(iter(await classes_of(db, study)), None) or await add_class(db, study, "", now)
    ids = [new_id("p") for _ in range(count)]
    return [participant.code for participant in await add_participants(db, first, ids, now)]


async def add_participants(
    db: AsyncSession, school_class: SchoolClass, ids: Sequence[str], now: datetime
) -> list[Participant]:
    await lock_class(db, school_class.id)  # So that no two get one number.
    taken = set(await db.scalars(select(Participant.number).filter_by(class_id=school_class.id)))
    free = (number for number in itertools.count() if number not in taken)
    # In the order of their random ids, so that the table keeps nothing of a class list's order.
    holders = zip(sorted(ids), await unused_codes(db, len(ids)), strict=True)
    made = [
        Participant(id=each, class_id=school_class.id, code=code, number=number, created_at=now)
        for number, (each, code) in zip(free, holders, strict=False)
    ]
    db.add_all(made)
    return made


async def lock_class(db: AsyncSession, class_id: str) -> SchoolClass:
    """Whoever also locks a session locks its class first."""
    own = select(SchoolClass).where(SchoolClass.id == class_id).with_for_update()
    return (await db.scalars(own.execution_options(populate_existing=True))).one()


def lesson_of(school_class: SchoolClass, design: Design | None) -> Lesson:
    waits = design and design.waiting_room and not school_class.preview
    lesson = Lesson(school_class.lesson or (Lesson.WAITING if waits else Lesson.RUNNING))
    return Lesson.PAUSED if lesson is Lesson.RUNNING and school_class.chats_paused else lesson


async def unused_codes(db: AsyncSession, count: int) -> set[str]:
    codes: set[str] = set()
    while len(codes) < count:
        fresh = {new_code() for _ in range(count - len(codes))}
        taken = await db.scalars(select(Participant.code).where(Participant.code.in_(fresh)))
        codes |= fresh - set(taken)
    return codes


async def spare_codes(db: AsyncSession, study: Study, count: int, now: datetime) -> list[str]:
    """The oldest unused codes, and new ones if there are too few."""
    unused = await db.scalars(
        select(Participant.code)
        .join(SchoolClass)
        .where(SchoolClass.study_id == study.id, _OF_REAL_STUDENTS)
        .where(~exists().where(Session.participant_id == Participant.id))
        .where(Participant.withdrawn_at.is_(None))
        .order_by(Participant.created_at, Participant.code)
        .limit(count)
    )
    codes = list(unused)
    return codes + sorted(await make_codes(db, study, count - len(codes), now))


async def tokens_spent(db: AsyncSession, study_id: int) -> tuple[int, int]:
    """Read and written, with those of pilots and previews, but not of rehearsals."""
    read, written = (await db.execute(_SPENT, {"study": study_id})).one()
    return read or 0, written or 0


def _latest(study_id: int) -> Select[DesignVersion]:
    versions = select(DesignVersion).where(DesignVersion.study_id == study_id)
    return versions.order_by(DesignVersion.version.desc()).limit(1)


def origin_of(study: Study, withdrawn: int = 0) -> Origin:
    return Origin(key=study.key, slug=study.slug, erased_at=study.erased_at, withdrawn=withdrawn)
