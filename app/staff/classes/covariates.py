"""Store students' covariates and a list's allocation, and count who has them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.studies import classes_of, lock_class
from app.db.tables import Assignment, Participant, Study
from app.errors import UserError
from app.render.wording import counted, listed
from app.staff.classes.covariate_columns import ARM, Values, Wanted
from app.staff.classes.covariate_file import CovariateFile
from app.staff.classes.covariate_values import is_number
from app.staff.studies.store import lock, protocol_in
from app.study.codes import read_code


@dataclass(frozen=True)
class Given:
    where: str  # Its file and row, for a refusal.
    values: Values


@dataclass(frozen=True)
class Coverage:
    """Of the students who have not withdrawn."""

    students: int
    values: dict[str, Counter[str]]  # How many have each, by a covariate's name or ARM.
    unnamed: tuple[str, ...]  # Those of them that are stored, though the design has dropped them.

    def numbers_in(self, name: str) -> int:
        return sum(count for value, count in self.values[name].items() if is_number(value))


async def store_values(
    db: AsyncSession,
    study: Study,
    given: Mapping[str, Given],
    act: Act,
    clear: Collection[str] = (),
) -> list[str]:
    """By participant id. A missing value removes a stored one only under a name in `clear`.

    Returns what was done, in sentences that hold no value.
    """
    await db.flush()
    named = Participant.id.in_(given)
    classes = select(Participant.class_id).where(named).distinct().order_by(Participant.class_id)
    for class_id in (await db.scalars(classes)).all():
        await lock_class(db, class_id)  # As a login and a withdrawal do.
    own = select(Participant, Assignment.arm).outerjoin(Assignment).where(named)
    found = await db.execute(own.execution_options(populate_existing=True))
    students = {student.id: (student, arm) for student, arm in found}
    changes: Counter[tuple[str, str]] = Counter()
    withdrawn = 0
    for participant_id, news in given.items():
        if participant_id not in students:
            raise UserError(f"{news.where}: that code has just been removed.")
        student, assigned = students[participant_id]
        if student.withdrawn_at:
            withdrawn += 1
            continue
        before = _values_of(student)
        after = {name: value for name, value in before.items() if name not in clear} | news.values
        if assigned and after.get(ARM) not in (before.get(ARM), assigned):
            raise UserError(
                f"{news.where}: that student has begun the study, so their arm cannot change."
            )
        for name in before | after:
            if before.get(name) != after.get(name):
                how = "changed" if name in before else "added"
                changes[name, how if name in after else "removed"] += 1
        student.allocation, student.covariates = after.pop(ARM, None), after or None
    done = [f"{name} {how} for {count:,}" for (name, how), count in sorted(changes.items())]
    if done:
        act.record(db, study.id, Kind.COVARIATES_SET, "; ".join(done))
    notes = [f"Stored: {listed(done)}." if done else "Nothing was new."]
    if withdrawn:
        notes.append(f"Nothing is stored for {counted(withdrawn, 'student')} who withdrew.")
    return notes


async def store_file(
    db: AsyncSession, study: Study, file: CovariateFile, act: Act, *, clear: bool
) -> list[str]:
    await lock(db, study)
    Wanted.by(await protocol_in(db, study)).check_known(file.names)  # It may just have changed.
    holders = {
        read_code(code): student.id
        for student in await _students_of(db, study)
        for code in (student.code, student.first_code, student.id)
        if code
    }
    given: dict[str, Given] = {}
    rows: dict[str, int] = {}
    for line in file.rows:
        where = f"{file.source}, row {line.row}"
        holder, *others = (holders.get(read_code(code)) for code in line.codes)
        if holder is None or None in others:
            raise UserError(f"{where}: no student of {study.slug} has that code or participant_id.")
        if any(other != holder for other in others):
            raise UserError(f"{where}: the code and the participant_id are different students'.")
        if rows.setdefault(holder, line.row) != line.row:
            raise UserError(f"{where}: row {rows[holder]} is the same student. Keep one of them.")
        given[holder] = Given(where, line.values)
    return [*await store_values(db, study, given, act, file.names if clear else ()), *file.notes]


async def erase_values(
    db: AsyncSession, study: Study, act: Act, which: Callable[[str], bool]
) -> list[str]:
    """Every student's, under `which` names. Returns what was done, as `store_values` does."""
    await lock(db, study)
    for class_id in sorted(each.id for each in await classes_of(db, study)):
        await lock_class(db, class_id)
    erased: Counter[str] = Counter()
    for student in await _students_of(db, study):
        own = _values_of(student)
        if names := [*filter(which, own)]:
            erased.update(names)
            kept = {name: value for name, value in own.items() if name not in names}
            student.allocation, student.covariates = kept.pop(ARM, None), kept or None
    done = [f"{name} removed for {count:,}" for name, count in sorted(erased.items())]
    if done:
        act.record(db, study.id, Kind.COVARIATES_SET, "; ".join(done))
    return [f"Done: {listed(done)}." if done else "Nothing was stored."]


async def coverage_of(db: AsyncSession, study: Study, wanted: Wanted) -> Coverage:
    stored = [_values_of(each) for each in await _students_of(db, study) if not each.withdrawn_at]
    unnamed = sorted({name for own in stored for name in own} - {*wanted.names})
    values = {
        name: Counter(own[name] for own in stored if name in own)
        for name in (*wanted.names, *unnamed)
    }
    return Coverage(len(stored), values, tuple(unnamed))


async def _students_of(db: AsyncSession, study: Study) -> Sequence[Participant]:
    real = Participant.class_id.in_([each.id for each in await classes_of(db, study)])
    students = select(Participant).where(real).execution_options(populate_existing=True)
    return (await db.scalars(students)).all()


def _values_of(student: Participant) -> Values:
    return (student.covariates or {}) | ({ARM: student.allocation} if student.allocation else {})
