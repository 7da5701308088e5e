"""`outcomes.csv`: a value for each student, lesson and outcome. It may be another tool's.

A folder needs only `outcomes.csv` or `outcomes.xlsx`, with the columns `participant_id`,
`condition`, `outcome` and `value`. Add `class_id`, and `lesson` if there are several. With no plan,
all is exploratory, and the file's first outcome leads.

- A covariate is a further column of that file, or else of `participants.csv`. Numbers are a
  quantity, and anything else is categories, so numbers that stand for categories need a letter. One
  that is an outcome, or tells two conditions apart, is refused, and a constant one is left out.
- If most students with several lessons meet several conditions, it is a crossover. Without
  `--assign-by`, classes count as assigned if most students' classes have one condition. A warning
  says either.
- Attrition counts empty values, and the lessons that a student's classmates had.

For trials, a folder needs only `draws.csv`, with `participant_id`, `trial`, `drawn` and `success`,
and `chance` if that varies.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from app.analysis.reading.designs import Designs
from app.analysis.reading.folder import Folder
from app.analysis.reading.sessions import MAX_COUNT, SessionRow, Sessions, in_order, spelt_alike
from app.analysis.reading.table import NeededColumns
from app.errors import UserError
from app.export.outcomes import lesson_scores
from app.files import cells
from app.study.outcomes import measures_in
from app.study.step_check import BUILT_IN_OUTCOMES

SCORES = ("pf_score", "n_rsms")

NEEDED = ("participant_id", "condition", "outcome", "value")
_OPTIONAL = (
    *("lesson", "class_id", "design_version"),
    *("out_of", "undecided", "pilot", "simulated"),
)


class OutcomeRow(NamedTuple):
    student: str
    lesson: str
    outcome: str
    condition: str
    value: float
    version: int | None
    class_id: str = ""
    out_of: float | None = None
    undecided: int | None = None


class OutcomesFile:
    def __init__(self, folder: Folder, designs: Designs) -> None:
        self._folder, self._designs = folder, designs

    def rows(self, students: Collection[str]) -> list[OutcomeRow]:
        """Those that have a value."""
        if (table := self._table) is None:
            cause = "There is no outcomes.csv, so only the sessions' scores are given."
            self._folder.warnings.append(cause)
            return []
        whose, lessons, names = keys_of(table, self._designs)
        keys = zip(whose, lessons, names, strict=True)
        table.refuse_repeats(keys, "this outcome of student", "participant_id")
        if strangers := sum(student not in students for student in whose):
            self._folder.warnings.append(
                f"{strangers:,} of the rows in {table.source} are of students who are not in "
                f"{self._folder.roster}, and are left out."
            )
        table.refuse_thousands("value")
        rows = zip(
            *(whose, lessons, names, self._conditions(table), table.read("value", cells.number)),
            table.read("design_version", cells.whole()),
            table.read("class_id", cells.optional_key),
            table.read("out_of", cells.between(0, MAX_COUNT)),
            table.read("undecided", cells.whole(0, MAX_COUNT)),
            strict=True,
        )
        found = [OutcomeRow(*row) for row in rows if row[4] is not None]
        for row in found:
            if row.out_of is not None and abs(row.value) > row.out_of + 1e-9:
                cause = f"{row.outcome} of {row.student[:60]!r} is above its out_of"
                raise UserError(f"{table.source}: {cause} of {row.out_of:g}.")
        return found

    def as_sessions(self) -> Sessions:
        """Where there are none, one for each student and lesson."""
        if (table := self._table) is None:
            raise UserError(f"{self._folder.copies('outcomes')[0]} has no sheet outcomes.")
        whose, lessons, _ = keys_of(table, self._designs)
        facts = {
            "condition": self._conditions(table),
            "class_id": table.read("class_id", cells.optional_key),
        }
        firsts: dict[tuple[str, str], int] = {}
        for place, key in enumerate(zip(whose, lessons, strict=True)):
            first = firsts.setdefault(key, place)
            for column, values in facts.items():
                if values[place] != values[first]:
                    cause = f"differs from row {table.numbers[first]}, of the same student"
                    advice = "Give each student an id of their own, and each lesson its name"
                    raise table.wrong_cell(place, column, f"{cause} and lesson. {advice}")
        numbers = {lesson: number for number, lesson in enumerate(in_order((), lessons), start=1)}
        versions = table.read("design_version", cells.whole())
        pilots, simulated = (table.read(column, cells.flag) for column in ("pilot", "simulated"))
        sessions = (
            SessionRow(
                id=f"{student}/{lesson}",
                row=table.numbers[place],
                condition=facts["condition"][place],
                class_id=facts["class_id"][place],
                pilot=pilots[place],
                design_version=versions[place],
                simulated=simulated[place],
                participant=student,
                lesson=lesson,
                number=numbers[lesson],
            )
            for (student, lesson), place in firsts.items()
        )
        path = self._folder.path / self._folder.roster
        return Sessions(path, table.columns.keys(), {each.id: each for each in sessions})

    @cached_property
    def _table(self) -> NeededColumns | None:
        return self._folder.table("outcomes", NEEDED, _OPTIONAL)

    def _conditions(self, table: NeededColumns) -> list[str]:
        return spelt_alike(table.filled("condition", _name), self._designs.conditions)


def keys_of(table: NeededColumns, designs: Designs) -> tuple[list[str], list[str], list[str]]:
    """Each row's student, lesson and outcome. A file of one lesson need not name it."""
    planned = {each.outcome for design in designs.versions.values() for each in measures_in(design)}
    has_lessons = any(table.read("lesson", cells.optional_key))
    return (
        table.filled("participant_id", cells.optional_key),
        (table.filled if has_lessons else table.read)("lesson", cells.optional_key),
        spelt_alike(table.filled("outcome", _name), [*BUILT_IN_OUTCOMES, *planned]),
    )


def scores_in(sessions: Sequence[SessionRow], by_model: bool) -> Iterator[OutcomeRow]:
    """From the sessions, where a researcher may have typed them."""
    lessons, whose = defaultdict(list), "model_" if by_model else ""
    for session in (session for session in sessions if session.problem):
        lessons[session.student, session.lesson].append(session)
    for (student, lesson), own in lessons.items():
        first = own[0]
        if other := next((each for each in own if each.condition != first.condition), None):
            raise UserError(
                f"The sessions in rows {first.row} and {other.row} are of one student and lesson, "
                "and differ in their condition. Add a column lesson that tells them apart."
            )
        given = (
            (each.reached, getattr(each, f"{whose}pf_score"), getattr(each, f"{whose}n_rsms"))
            for each in own
        )
        condition = first.drawn or first.condition
        for name, value in lesson_scores(given).items():
            yield OutcomeRow(
                student, lesson, name, condition, value, first.design_version, first.class_id
            )


def _name(cell: str) -> str:
    return "" if cells.is_missing(cell) else cells.name(cell)
