"""A class's whole list, given again. No name is stored, so only its key says who has which code."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Participant, SchoolClass, Study
from app.errors import UserError
from app.staff.classes.class_list import ListedStudent
from app.staff.classes.code_removal import unused_in
from app.staff.classes.store import classes_by_name
from app.staff.classes.teacher_key import KeyRow
from app.study.codes import pseudonym
from app.text.words import folded

Enrolled = dict[SchoolClass, Sequence[Participant]]


async def enrolled_already(
    db: AsyncSession, study: Study, pupils: Sequence[ListedStudent]
) -> Enrolled:
    """Each of the list's classes that has codes."""
    classes, found = await classes_by_name(db, study), Enrolled()
    for name in sorted({pupil.group.casefold() for pupil in pupils} & classes.keys()):
        own = select(Participant).filter_by(class_id=classes[name].id).order_by(Participant.number)
        if participants := (await db.scalars(own)).all():
            found[classes[name]] = participants
    return found


def likely_doubled(pupils: Sequence[ListedStudent], enrolled: Enrolled) -> SchoolClass | None:
    """A class of several codes, for which the list has at least half as many names."""
    sizes = Counter(pupil.group.casefold() for pupil in pupils if pupil.name)
    for school_class, participants in enrolled.items():
        if 1 < len(participants) <= 2 * sizes[school_class.name.casefold()]:
            return school_class
    return None


def holders_by_key(
    pupils: Sequence[ListedStudent], enrolled: Enrolled, key: Sequence[KeyRow]
) -> list[str]:
    """Each pupil's participant id, or "" for one who needs a new code."""
    holders = [""] * len(pupils)
    everyone = {each.id for participants in enrolled.values() for each in participants}
    if key and not any(row.participant_id in everyone for row in key):
        raise UserError("That key has none of this class's codes. It may be another class's.")
    for school_class, participants in enrolled.items():
        unclaimed = {participant.id for participant in participants}
        for spelling in (_exactly, _loosely):
            rows = [row for row in key if row.participant_id in unclaimed]
            names = {
                place: pupil.name
                for place, pupil in enumerate(pupils)
                if _is_in(pupil, school_class) and not holders[place]
            }
            for place, row in _matched(names, rows, spelling).items():
                holders[place] = row.participant_id
                unclaimed.remove(row.participant_id)
    return holders


async def left_off(
    db: AsyncSession, pupils: Sequence[ListedStudent], enrolled: Enrolled, holders: Sequence[str]
) -> Enrolled:
    """The unused codes that nobody on the list holds, once it is sure that nobody gets two."""
    class_of = {
        each.id: school_class for school_class in enrolled for each in enrolled[school_class]
    }
    held = [(pupil, holder) for pupil, holder in zip(pupils, holders, strict=False) if holder]
    are_own = all(holder in class_of and _is_in(pupil, class_of[holder]) for pupil, holder in held)
    kept = {holder for _, holder in held}
    if len(holders) != len(pupils) or len(kept) != len(held) or not are_own:
        raise UserError("The class has changed since this preview. Preview the list again.")
    found = Enrolled()
    for school_class, participants in enrolled.items():
        unused = await unused_in(db, school_class.id)
        others = [participant for participant in participants if participant.id not in kept]
        used = [participant for participant in others if participant.id not in unused]
        listed = sum(_is_in(pupil, school_class) for pupil in pupils)
        if used and listed > len(participants) - len(others):
            raise UserError(
                f"{pseudonym(used[0].number)} in {school_class.name} has logged in, and may be one "
                "of the names that would get a new code. Give the class's key, with that student "
                "spelled as in the list. Or add only the students who are new."
            )
        found[school_class] = [participant for participant in others if participant.id in unused]
    return found


def _is_in(pupil: ListedStudent, school_class: SchoolClass) -> bool:
    return pupil.group.casefold() == school_class.name.casefold()


def _matched(
    names: dict[int, str], rows: Sequence[KeyRow], spelling: Callable[[str], str]
) -> dict[int, KeyRow]:
    """By place in the list. Namesakes are taken in order."""
    places, keyed = defaultdict(list), defaultdict(list)
    for place, name in names.items():
        places[spelling(name)].append(place)
    for row in rows:
        keyed[spelling(row.name)].append(row)
    found: dict[int, KeyRow] = {}
    for name, namesakes in keyed.items():
        if 0 < len(places[name]) < len(namesakes):
            raise UserError(
                f"Rows {namesakes[0].row} and {namesakes[1].row} of the key have the same name, "
                "and the list has it less often. Delete from the key the row of whoever has left."
            )
        found.update(zip(places[name], namesakes, strict=False))
    return found


def _exactly(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _loosely(name: str) -> str:
    """Whatever its accents, hyphens and order of words, which are what gets mended."""
    plain = folded(name)
    return " ".join(sorted(re.findall(r"\w+", plain))) or plain
