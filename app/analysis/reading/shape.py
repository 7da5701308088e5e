"""How students were assigned, and whether the paper's tests of single students would be right."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from app.analysis.reading.designs import Designs
from app.analysis.reading.sessions import SessionRow
from app.db.studies import CLASSES
from app.db.tables import SessionStatus
from app.errors import UserError
from app.study.design import THEN, Design
from app.study.outcomes import measures_in

BY_CLASS = "whole classes were assigned, and classmates are not independent of each other"
BY_LIST = "the conditions came from a list, so the groups may differ in other ways"
CROSSOVER = "each student meets several conditions, and their values are not independent"
REPEATED = "an outcome is measured in several lessons, and a student's values are not independent"
SEVERAL = "students have several sessions, which are not independent of each other"
UNKNOWN = "the files hold lessons and steps, and no design says how students were assigned"


class Code(NamedTuple):
    """A row of the participants."""

    student: str
    used: bool
    arm: str = ""
    stratum: str = ""
    drawn: bool = True
    version: int | None = None  # Whose weights drew the arm.


class Shape(NamedTuple):
    by_lesson: bool  # Its outcomes are read from `outcomes.csv`.
    misfits: tuple[str, ...]  # Why tests of independent students would be wrong.

    @property
    def by_class(self) -> bool:
        return BY_CLASS in self.misfits

    @property
    def crossover(self) -> bool:
        return CROSSOVER in self.misfits


def shape_of(
    designs: Designs, sessions: Sequence[SessionRow], codes: Collection[Code], assign_by: str | None
) -> Shape:
    """`assign_by` is what the user says."""
    assigned = [session for session in sessions if session.condition]
    several = any(count > 1 for count in Counter(each.student for each in assigned).values())
    if designs.latest:
        if assign_by not in (None, designed := designs.latest.assign_by):
            cause = f"the design in designs.jsonl assigns by {designed}"
            raise UserError(f"--assign-by {assign_by}: {cause}. Leave the option out.")
        students = {session.student for session in assigned}
        numbers = {code.version for code in codes if code.student in students}
        numbers |= {session.design_version for session in assigned}
        ran = [*designs.only({number or 0 for number in numbers}).versions.values(), designs.latest]
        misfits = [reason for design in ran for reason in misfits_of(design)]
        # What an amendment measures again is only described, and takes no result away.
        misfits += [REPEATED] if _repeats(ran[0]) else []
        has_lessons = any(design.lessons for design in ran)
        misfits += [SEVERAL] if several and not has_lessons else []
        return Shape(has_lessons or bool(misfits), tuple(dict.fromkeys(misfits)))
    # A withdrawn student's draw may be left out of the files.
    students = {each.student for each in assigned if each.status != SessionStatus.WITHDRAWN}
    codes = [code for code in codes if code.arm and code.student in students]
    found = {
        BY_CLASS: assign_by == "class"
        or (not assign_by and any(code.stratum.rpartition("/")[2] == CLASSES for code in codes)),
        BY_LIST: any(not (code.drawn or code.stratum) for code in codes),
        CROSSOVER: any(THEN in code.arm for code in codes) or _mostly_cross_over(assigned),
        SEVERAL: several,
        UNKNOWN: any(
            each.lesson and (each.lesson, each.step) != ("lesson", "problems") for each in assigned
        ),
    }
    misfits = [reason for reason, holds in found.items() if holds]
    return Shape(bool(misfits), tuple(misfits))


def orders_in(sessions: Sequence[SessionRow]) -> dict[str, list[str]]:
    """Each student's condition in each lesson that they took."""
    met: dict[str, dict[str, str]] = defaultdict(dict)
    for session in sorted(sessions, key=lambda each: each.number or 0):
        if session.condition:
            met[session.student].setdefault(session.lesson, session.condition)
    return {student: [*own.values()] for student, own in met.items()}


def _mostly_cross_over(sessions: Sequence[SessionRow]) -> bool:
    orders = [order for order in orders_in(sessions).values() if len(order) > 1]
    return 2 * sum(len({*order}) > 1 for order in orders) > len(orders)


def misfits_of(design: Design) -> Iterator[str]:
    if design.assign_by != "student":
        yield BY_CLASS if design.assign_by == "class" else BY_LIST
    if design.crossover:
        yield CROSSOVER


def _repeats(design: Design) -> bool:
    """For one condition, or for the primary outcome over all of them."""
    primary = design.analysis.primary_outcome if design.analysis else None
    lessons = defaultdict(set)
    for each in () if design.crossover else measures_in(design):
        lessons[each.outcome, "" if each.outcome == primary else each.condition].add(each.lesson)
    return any(len(own) > 1 for own in lessons.values())
