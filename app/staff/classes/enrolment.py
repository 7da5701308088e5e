"""Make a class's codes, slips and key. Names pass through here, and are never stored."""

import csv
import hmac
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, repeat

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.receipts import is_repeat
from app.db.studies import add_class, add_participants, lock_class
from app.db.tables import Participant, SchoolClass, Study
from app.errors import UserError
from app.files.spreadsheets import guarded
from app.staff.classes.class_list import KEY_COLUMNS, ListedStudent
from app.staff.classes.code_removal import remove_codes
from app.staff.classes.covariate_columns import Values
from app.staff.classes.covariates import Given, store_values
from app.staff.classes.mended_list import Enrolled, enrolled_already, left_off
from app.staff.classes.store import as_class_name, classes_by_name
from app.staff.studies.store import lock
from app.study.codes import printed, pseudonym
from app.tokens import hash_token


@dataclass(frozen=True)
class Slip:
    name: str
    code: str
    participant_id: str
    class_name: str
    pseudonym: str = ""

    def written(self) -> dict[str, str]:
        cells = self.name, self.code, self.participant_id, self.class_name
        return dict(zip(KEY_COLUMNS, cells, strict=True))


def slip_for(student: Participant, class_name: str, name: str = "") -> Slip:
    return Slip(name, printed(student.code), student.id, class_name, pseudonym(student.number))


def unnamed(count: int) -> list[ListedStudent]:
    return [ListedStudent(row, "", "") for row in range(1, count + 1)]


def placed(pupils: Iterable[ListedStudent], class_name: str) -> list[ListedStudent]:
    """Each in the class that was asked for, or else in that of their row. Empty is a new class."""
    class_name, found = as_class_name(class_name), []
    for pupil in pupils:
        try:
            found.append(replace(pupil, group=class_name or as_class_name(pupil.group)))
        except UserError as error:
            raise UserError(f"Row {pupil.row}: {error}") from None
    return found


async def enrol(
    db: AsyncSession,
    study: Study,
    pupils: Sequence[ListedStudent],
    batch: str,
    act: Act,
    holders: Sequence[str] | None = None,
    leaving: Collection[str] | None = None,
) -> list[Slip]:
    """In the list's order. The same `batch` gives the same slips, so a reload makes no more.

    With `holders`, the list replaces that of its classes, and each who has an id keeps their code.
    `leaving` has the ids of those whom a preview said that would remove. No others may be.
    """
    await lock(db, study)
    if (study.protocol or {}).get("entry") == "link":
        raise UserError(
            f"Participants come to {study.slug} by its open link, so it needs no codes."
        )
    # The batch is a secret that is never stored, so an id tells nothing of a place in the list.
    key = f"{study.seed}/{batch}".encode()
    fresh = [f"p_{hmac.digest(key, b'%d' % n, 'sha256').hex()[:12]}" for n in range(len(pupils))]
    is_reload = await db.scalar(select(exists().where(Participant.id.in_(fresh))))
    ids = [kept or new for new, kept in zip(fresh, chain(holders or (), repeat("")), strict=False)]
    new_ids = set(fresh)
    if holders is not None:
        enrolled = await enrolled_already(db, study, pupils)
        # So that no id which was sent along can show the code of another class's student.
        own = new_ids | {each.id for participants in enrolled.values() for each in participants}
        if not own.issuperset(ids):
            raise UserError("The class has changed since this preview. Preview the list again.")
        if not is_reload:
            once = replace(act, key=hash_token(batch))
            await _remove_others(db, pupils, enrolled, holders, leaving, once)
            for school_class in enrolled if any(holders) else ():
                act.record(db, study.id, Kind.LIST_REPLACED, school_class.name, school_class.id)
    if not is_reload:
        listed = zip(ids, pupils, strict=True)
        await _add(db, study, {each: pupil for each, pupil in listed if each in new_ids}, act)
        valued = {
            each: Given(f"Row {pupil.row}", pupil.values)
            for each, pupil in zip(ids, pupils, strict=True)
            if pupil.values
        }
        if valued:
            await store_values(db, study, valued, act)
    made = select(Participant, SchoolClass.name).join(SchoolClass).where(Participant.id.in_(ids))
    found = {it.id: (it, class_name) for it, class_name in await db.execute(made)}
    if len(found) != len(ids):
        raise UserError("This list has changed since its codes were made. Preview it again.")
    return [slip_for(*found[each], pupil.name) for pupil, each in zip(pupils, ids, strict=True)]


def values_of_the_new(pupils: Sequence[ListedStudent], holders: Sequence[str]) -> list[Values]:
    """Those who keep their codes keep their values."""
    return [pupil.values for pupil, holder in zip(pupils, holders, strict=True) if not holder]


def key_as_csv(slips: Iterable[Slip]) -> str:
    """For a spreadsheet, so a name that would run as a formula gets an apostrophe."""
    key = io.StringIO()
    writer = csv.DictWriter(key, KEY_COLUMNS)
    writer.writeheader()
    writer.writerows({k: guarded(v) for k, v in slip.written().items()} for slip in slips)
    return key.getvalue()


def key_file_name(slips: Sequence[Slip], now: datetime) -> str:
    """A key cannot be made again, so no other download may take its name."""
    classes = "-".join(list(dict.fromkeys(slip.class_name for slip in slips))[:3])
    of = re.sub(r"\W+", "-", classes)[:40].strip("-")
    if any(slip.name for slip in slips):
        return f"key-{of}-{now:%Y%m%dT%H%M%SZ}.csv"
    return f"codes-without-names-{of}.csv"


async def _remove_others(
    db: AsyncSession,
    pupils: Sequence[ListedStudent],
    enrolled: Enrolled,
    holders: Sequence[str],
    leaving: Collection[str] | None,
    act: Act,
) -> None:
    for school_class in enrolled:
        await lock_class(db, school_class.id)
    for school_class, participants in (await left_off(db, pupils, enrolled, holders)).items():
        if await is_repeat(db, school_class.id, act):
            continue
        if leaving is not None and any(student.id not in leaving for student in participants):
            raise UserError(
                f"Someone has added codes to {school_class.name} since this preview, and this "
                "list would remove them. Nothing was changed. Preview the list again."
            )
        await remove_codes(db, school_class.id, participants, act)


async def _add(db: AsyncSession, study: Study, pupils: dict[str, ListedStudent], act: Act) -> None:
    classes = await classes_by_name(db, study)
    for pupil in pupils.values():
        if pupil.group.casefold() not in classes:
            classes[pupil.group.casefold()] = await add_class(db, study, pupil.group, act.at)
    for name, size in Counter(pupil.group.casefold() for pupil in pupils.values()).items():
        ids = [each for each, pupil in pupils.items() if pupil.group.casefold() == name]
        await add_participants(db, classes[name], ids, act.at)
        # The ethics pack tells from this who can know whose code is whose.
        without_names = "" if any(pupils[each].name for each in ids) else " unnamed"
        detail = f"{size}{without_names} for {classes[name].name}"
        act.record(db, study.id, Kind.CODES_MADE, detail, classes[name].id)
