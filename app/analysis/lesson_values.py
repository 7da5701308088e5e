"""Each analysed student's values by lesson, with what amendments make of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from app.analysis.cohort import Cohort
from app.analysis.reading.copies import cells_differ
from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.outcomes import SCORES, OutcomeRow, scores_in
from app.analysis.reading.sessions import in_order
from app.analysis.results import Undecided
from app.analysis.undecided import HOW_TO_DECIDE_A_GAIN
from app.errors import UserError
from app.render.wording import counted, listed
from app.study.amendments.pooling import in_versions, outcome_forms
from app.study.amendments.words import changed_outcomes
from app.study.design import Design
from app.study.measured import baselines
from app.study.outcomes import measures_in
from app.study.steps import placed_steps
from app.study.subscales import subscale_outcomes


class LessonValue(NamedTuple):
    row: OutcomeRow
    condition: str  # Its pooled label.
    arm: str  # That of all who were assigned as this student was.
    form: str  # The id of its outcome, which tells an amended one's forms apart.


class LessonValues:
    def __init__(self, export: Export, cohort: Cohort, folder: Folder, model_scores: bool) -> None:
        self._export, self._cohort, self._by_model = export, cohort, model_scores
        # A lesson of tests alone may have run under a version that taught nobody.
        rows = [row for row in self._rows(folder) if row.student in cohort.analysed]
        met = {*export.pools.designs, *(row.version or 0 for row in rows)}
        self.designs = export.designs.only(met).versions
        self._met = {(row.version or 0, row.lesson, row.outcome) for row in rows}
        self._every_form = outcome_forms(self.designs, lambda *form: form in self._met)
        self._forms = {
            (lesson, name, version): form
            for (lesson, name), forms in self._every_form.items()
            for form in (forms if len(forms) > 1 else ())
            for version in form
        }
        self.values = self._placed(rows, folder)
        self.planned_in: dict[str, set[str]] = {}  # By the first design that has each outcome.
        for design in reversed(self.designs.values()):
            self.planned_in |= _lessons_planned(design)
        self.compared_in = dict(self._lessons_compared())

    def undecided(self, hide_outcomes: bool) -> Iterator[Undecided]:
        tests, schedules = defaultdict(list), [each.schedule for each in self.designs.values()]
        # Their answers are counted with their tests.
        parts = {"gain", *(name for own in schedules for name in subscale_outcomes(own).values())}
        steps = (step for own in schedules for _, step in placed_steps(own))
        has_points = any(question.points != 1 for step in steps for question in step.test)
        for each in self.values:
            if each.row.outcome not in parts:
                tests[each.row.lesson, each.row.outcome].append(each)
        for (lesson, name), own in tests.items():
            waiting = Counter[str]()
            for each in own:
                waiting[each.condition] += each.row.undecided or 0
            if waiting.total():
                yield Undecided(
                    test=name,
                    lesson=lesson,
                    answers=waiting.total(),
                    of_answers=None
                    if has_points
                    else int(sum(each.row.out_of or 0 for each in own)),
                    by_condition={} if hide_outcomes else dict(sorted(waiting.items())),
                )

    def warnings(self) -> Iterator[str]:
        yield from self._of_gains()
        yield from self._not_compared()
        yield from changed_outcomes(self._every_form)
        forms = defaultdict(set)
        for version, design in self.designs.items():
            for planned in measures_in(design):
                is_met = (version, planned.lesson, planned.outcome) in self._met
                if is_met and planned.kind in ("test", "problems", "rating"):
                    forms[version, planned.lesson, planned.outcome].add(planned.form)
        for (_, lesson, name), own in forms.items():
            if len(own) > 1:
                yield (
                    f"In the lesson {lesson}, the conditions do not all get {name} with the same "
                    "questions, time and place, so a difference in it may come from that."
                )

    def _placed(self, rows: Sequence[OutcomeRow], folder: Folder) -> list[LessonValue]:
        # By lesson, the arms whose students were not all taught alike by then.
        self.mixed: dict[str, set[str]] = defaultdict(set)

        @cache
        def labels(student: str, lesson: str, name: str, version: int | None) -> tuple[str, str]:
            condition = self._cohort.condition(student, lesson, name, version)
            if condition != (arm := self._cohort.assigned(student, lesson, name)):
                self.mixed[lesson].add(arm)
            return condition, arm

        return [
            LessonValue(
                row,
                *labels(row.student, row.lesson, row.condition, row.version),
                self._form(row, folder),
            )
            for row in rows
        ]

    def _rows(self, folder: Folder) -> list[OutcomeRow]:
        written = self._export.outcomes
        if self._by_model:
            written = [row for row in written if row.outcome not in SCORES]
        rows, differing = {(row.student, row.lesson, row.outcome): row for row in written}, 0
        for row in scores_in(self._export.tutored, self._by_model):
            old = rows.get(key := (row.student, row.lesson, row.outcome), row)
            rows[key], differing = row, differing + cells_differ(old.value, row.value)
        if differing:
            folder.warnings.append(
                f"{differing:,} of the scores in {folder.sources['outcomes']} differ from those "
                f"in {folder.sources['sessions']}, which are used."
            )
        return [rows[key] for key in sorted(rows)]

    def _form(self, row: OutcomeRow, folder: Folder) -> str:
        if self.designs and row.version not in (
            self.designs if self._forms else (*self.designs, None)
        ):
            raise UserError(
                f"{folder.sources.get('outcomes', folder.roster)}: {row.outcome[:60]} "
                f"of {row.student[:60]!r} has no design_version that is in designs.jsonl, so what "
                "it measured is not known. Keep that column as it was exported."
            )
        form = self._forms.get((row.lesson, row.outcome, row.version or 0))
        return f"{row.outcome} ({in_versions(form)})" if form else row.outcome

    def _lessons_compared(self) -> Iterator[tuple[str, list[str]]]:
        """Each outcome's, in order. One that an amendment added is not, as it changes the plan."""
        valued = defaultdict(set)
        for _, lesson, name in self._met:
            valued[name].add(lesson)
        for name, lessons in valued.items():
            # Values from before the conditions differed never stand in for later ones.
            own = lessons & self.planned_in.get(name, lessons) or lessons - self._before(name)
            yield name, [each for each in in_order(self._cohort.planned, own) if each in own]

    def _before(self, name: str) -> set[str]:
        found = (baselines(each.schedule, each.crossover) for each in self.designs.values())
        return {lesson for own in found for lesson in own.get(name, ())}

    def _not_compared(self) -> Iterator[str]:
        met = {(lesson, name) for _, lesson, name in self._met}
        apart = {
            name
            for lesson, name in met
            if lesson not in (*self.compared_in[name], *self._before(name))
        }
        for name in sorted(name for name in apart if self.compared_in[name]):
            homes = listed(self.compared_in[name])
            yield f"The outcome {name} is compared only in {homes}, which first had it."
        for lesson in in_order(self._cohort.planned, self.mixed):
            if arms := sorted(self.mixed[lesson]):
                yield (
                    f"No outcome of the lesson {lesson} is compared for {listed(arms, 'or')}: by "
                    "then, an amendment had changed what some of those students were taught."
                )

    def _of_gains(self) -> Iterator[str]:
        """Its rows are apart from the tests', so deciding an answer in those leaves it behind."""
        rows = {(each.row.student, each.row.outcome): each.row for each in self.values}
        waiting = stale = 0
        for (student, name), gain in rows.items():
            before, after = rows.get((student, "pretest")), rows.get((student, "posttest"))
            if name == "gain" and before and after:
                is_whole = before.out_of == after.out_of
                waiting += gain.undecided or 0
                stale += (gain.undecided or 0) > (before.undecided or 0) + (
                    after.undecided or 0
                ) or (is_whole and cells_differ(gain.value, after.value - before.value))
        if stale:
            yield f"The gain of {counted(stale, 'student')} does not agree with their tests."
        if waiting or stale:
            yield HOW_TO_DECIDE_A_GAIN


def _lessons_planned(design: Design) -> dict[str, set[str]]:
    """By outcome, without those in which it is a baseline for later ones."""
    planned, before = defaultdict(set), baselines(design.schedule, design.crossover)
    for each in measures_in(design):
        planned[each.outcome].add(each.lesson)
    return {name: own.difference(before.get(name, ())) or own for name, own in planned.items()}
