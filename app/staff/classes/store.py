"""A study's classes: their teachers, and their guardians' consent."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.status import CURRENT_SESSION
from app.db.studies import add_class, classes_of
from app.db.tables import (
    Account,
    ClassTeacher,
    Concern,
    Joiner,
    Participant,
    Role,
    SchoolClass,
    Session,
    Study,
)
from app.db.tables.board import ProjectorLink
from app.errors import UserError
from app.files.decoding import storable
from app.files.mistakes import suggestion
from app.staff.studies.store import is_own, lock
from app.study.codes import printed, read_code

MAX_CLASS_NAME_LENGTH = 60
"""Characters in a class's name."""


@dataclass(frozen=True)
class ClassSummary:
    school_class: SchoolClass
    study: Study
    codes: int
    teachers: list[Account]
    safety_flags: int = 0  # Students with one that nobody has cleared.

    @property
    def settings(self) -> tuple[str, set[str]]:
        """What `set_class` overwrites."""
        return self.school_class.name, {teacher.id for teacher in self.teachers}


async def own_classes(
    db: AsyncSession, account: Account, *which: ColumnElement[bool], rehearsals: bool = False
) -> list[ClassSummary]:
    """A teacher's own, or those of a researcher's studies."""
    codes = select(func.count()).where(Participant.class_id == SchoolClass.id).scalar_subquery()
    flags = select(func.count(Participant.id.distinct())).select_from(Concern)
    flags = flags.join(Session).join(Participant)
    flags = flags.where(Participant.class_id == SchoolClass.id, Concern.cleared_at.is_(None))
    query = select(SchoolClass, Study, codes, flags.scalar_subquery()).join(Study)
    query = query.where(_is_own_class(account), *which)
    query = query if rehearsals else query.where(~SchoolClass.simulated)
    rows = await db.execute(query.order_by(Study.created_at.desc(), SchoolClass.name))
    found = {
        it.id: ClassSummary(it, study, count, [], flagged) for it, study, count, flagged in rows
    }
    teachers = select(ClassTeacher.class_id, Account).join(Account).order_by(Account.username)
    for class_id, teacher in await db.execute(teachers.where(ClassTeacher.class_id.in_(found))):
        found[class_id].teachers.append(teacher)
    return list(found.values())


async def has_class(db: AsyncSession, account: Account, class_id: str) -> bool:
    own = select(SchoolClass.id).join(Study).where(SchoolClass.id == class_id)
    return await db.scalar(own.where(_is_own_class(account))) is not None


def _is_own_class(account: Account) -> ColumnElement[bool]:
    teaches = (ClassTeacher.class_id == SchoolClass.id) & (ClassTeacher.account_id == account.id)
    own = is_own(account) if account.role == Role.RESEARCHER else exists().where(teaches)
    return own & ~SchoolClass.preview


def as_class_name(typed: str) -> str:
    name = " ".join(storable(typed).split())
    if len(name) > MAX_CLASS_NAME_LENGTH:
        raise UserError(f"A class's name may have {MAX_CLASS_NAME_LENGTH} characters.")
    return name


async def classes_by_name(db: AsyncSession, study: Study) -> dict[str, SchoolClass]:
    return {it.name.casefold(): it for it in await classes_of(db, study)}


async def find_class(db: AsyncSession, study: Study, name: str) -> SchoolClass:
    known = await classes_by_name(db, study)
    if (wanted := as_class_name(name).casefold()) not in known:
        advice = suggestion(name, (it.name for it in known.values()))
        raise UserError(f"{study.slug} has no class {name!r}; {advice}")
    return known[wanted]


async def add_empty_class(db: AsyncSession, study: Study, typed: str, act: Act) -> SchoolClass:
    """For its teacher to fill. If there is a class of that name already, it is that one."""
    if not (name := as_class_name(typed)):
        raise UserError("Give the class a name.")
    await lock(db, study)
    if (school_class := (await classes_by_name(db, study)).get(name.casefold())) is None:
        school_class = await add_class(db, study, name, act.at)
        act.record(db, study.id, Kind.CLASS_SET, f"{name}, with no codes yet", school_class.id)
    return school_class


async def set_class(
    db: AsyncSession, summary: ClassSummary, name: str, teacher_ids: Collection[str], act: Act
) -> None:
    school_class, name = summary.school_class, as_class_name(name)
    namesake = (await classes_by_name(db, summary.study)).get(name.casefold(), school_class)
    if not name or namesake.id != school_class.id:
        raise UserError("Give the class a name that no other class in this study has.")
    school_class.name = name
    chosen = Account.id.in_(teacher_ids) & (Account.role == Role.TEACHER)
    teachers = (await db.scalars(select(Account).where(chosen).order_by(Account.username))).all()
    if not {it.id for it in summary.teachers} <= {it.id for it in teachers}:
        # Whoever is taken off the class may know its projector's code.
        await db.execute(delete(ProjectorLink).filter_by(class_id=school_class.id))
    await db.execute(delete(ClassTeacher).where(ClassTeacher.class_id == school_class.id))
    db.add_all(ClassTeacher(class_id=school_class.id, account_id=it.id) for it in teachers)
    detail = f"{name}, taught by {', '.join(it.username for it in teachers) or 'nobody'}"
    act.record(db, school_class.study_id, Kind.CLASS_SET, detail, school_class.id)


async def participants_of(
    db: AsyncSession, school_class: SchoolClass
) -> Sequence[tuple[Participant, Session | None]]:
    own = select(Participant, Session).outerjoin(Session, CURRENT_SESSION)
    own = own.where(Participant.class_id == school_class.id).order_by(Participant.code)
    return [(participant, session) for participant, session in await db.execute(own)]


async def holder_of(db: AsyncSession, study: Study, typed: str, class_id: str = "") -> Participant:
    """By login code or `participant_id`, which are in the teacher's key, or by outside id."""
    code, participant_id = read_code(typed), storable(typed).strip().lower()
    by_code = (Participant.code == code) | (Participant.first_code == code)
    outsiders = select(Joiner.participant_id).filter_by(outside_id=storable(typed).strip())
    named = by_code | (Participant.id == participant_id) | Participant.id.in_(outsiders)
    own = select(Participant).join(SchoolClass).where(SchoolClass.study_id == study.id, named)
    if class_id:
        own = own.where(Participant.class_id == class_id)
    if not (found := (await db.scalars(own)).all()):
        where = "This class" if class_id else study.slug
        raise UserError(f"{where} has no code or participant {typed[:40]!r}.")
    if len(found) > 1:
        raise UserError(
            f"{typed[:40]!r} is one participant's outside id, and another's code or id. "
            "Name them in another way."
        )
    return found[0]


async def record_consent(
    db: AsyncSession, study: Study, consents: Sequence[tuple[Participant, bool]], act: Act
) -> None:
    changed = [(it, given) for it, given in consents if bool(it.guardian_consent) != given]
    for participant, given in changed:
        assigned = exists().where(Session.participant_id == participant.id, Session.condition != "")
        if not (given or participant.withdrawn_at) and await db.scalar(select(assigned)):
            raise UserError(
                f"{printed(participant.code)} has already taken part. To take consent back, "
                "withdraw that student, which erases what they wrote. Nothing was changed."
            )
        participant.guardian_consent = given
    if changed:
        more = sum(given for _, given in changed)
        act.record(
            db, study.id, Kind.CONSENT_SET, f"{more} given, {len(changed) - more} taken back"
        )
