"""The outcomes of a study of lessons: described always, and compared where a t-test is sound."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.analysis.cohort import Cohort
from app.analysis.comparisons import comparisons_of
from app.analysis.flow import Sample
from app.analysis.reading.copies import cells_differ
from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.lessons import SCORES, OutcomeRow, read_outcomes, scores_in
from app.analysis.reading.sessions import in_order
from app.analysis.reading.shape import REPEATED
from app.analysis.results import (
    ByLesson,
    Comparison,
    Described,
    Flow,
    MeasuredOutcome,
    Outcome,
    Undecided,
)
from app.errors import UserError
from app.stats.t_tests import summary
from app.study.amendments.pooling import in_versions, outcome_forms
from app.study.amendments.words import changed_outcomes
from app.study.outcomes import Kind, measures_in

_CHANGED = "an amendment changed a condition while some students were part of the way through it"
_BUILT_IN: dict[str, tuple[str, Kind]] = {
    "pf_score": ("Productive Failure score", "score"),
    "n_rsms": ("Number of RSMs", "score"),
    "n_turns": ("Messages sent", "turns"),
    "time_on_task": ("Time on task (s)", "time"),
    "gain": ("Gain from pre-test to post-test", "test"),
}


class _Value(NamedTuple):
    row: OutcomeRow
    condition: str  # Its pooled label.
    form: str  # The id of its outcome, which tells an amended one's forms apart.


class LessonAnalysis:
    def __init__(self, export: Export, sample: Sample, folder: Folder, model_scores: bool) -> None:
        self._export, self._sample, self._by_model = export, sample, model_scores
        self._cohort = cohort = Cohort(export, sample)
        # A lesson of tests alone may have run under a version that taught nobody.
        rows = [row for row in self._rows(folder) if row.student in cohort.analysed]
        met = {*export.pools.designs, *(row.version or 0 for row in rows)}
        self._designs = export.designs.only(met).versions
        self._forms = {
            (lesson, name, version): form
            for (lesson, name), forms in outcome_forms(self._designs).items()
            for form in (forms if len(forms) > 1 else ())
            for version in form
        }
        self._values = [
            _Value(
                row,
                cohort.condition(row.student, row.lesson, row.condition, row.version),
                self._form(row, folder),
            )
            for row in rows
        ]
        self.misfits = tuple(dict.fromkeys((*export.shape.misfits, *self._misfits_in_the_data())))
        self.outcomes = tuple(self._outcomes())

    def described(self, hide_outcomes: bool) -> ByLesson:
        values = () if hide_outcomes else self._values
        return ByLesson(
            why_no_tests=self.misfits,
            groups=() if hide_outcomes else tuple(self._groups()),
            flow=tuple(self._cohort.lessons()),
            analysed={(each.row.student, each.row.lesson): each.condition for each in values},
            forms={
                (each.row.lesson, each.row.outcome, each.row.version or 0): each.form
                for each in values
                if each.form != each.row.outcome
            },
        )

    def flow(self) -> Flow:
        plan = self._export.designs.plan
        first = self.outcomes[0].measures if self.outcomes else SCORES[0]
        name = plan.primary_outcome if plan else first
        valued = {each.row.student for each in self._values if each.row.outcome == name}
        label = _BUILT_IN[name][0] if name in _BUILT_IN else name
        return self._sample.flow_of(tuple(self._cohort.flows(valued)), name, label)

    @property
    def pairs(self) -> int:
        return (
            0 if self.misfits else math.comb(len(self._export.conditions), 2) * len(self.outcomes)
        )

    def comparisons(self) -> Iterator[Comparison]:
        """Each student has one value of an outcome, so the tests take students as their rows."""
        if self.misfits:
            return
        firsts = (self._cohort.first[student] for student in sorted(self._cohort.analysed))
        students = [replace(first, id=first.student, problem="") for first in firsts]
        values: dict[str, dict[str, float]] = defaultdict(dict)
        given, measured = defaultdict(set), defaultdict(set)
        for each in self._values:
            values[each.form][each.row.student] = each.row.value
            given[each.form].add(each.condition)
            measured[each.row.outcome].add(each.row.student)
        for outcome in self.outcomes:
            own = values[outcome.id]
            # One who had another form of it is not missing from this one.
            asked = self._cohort.analysed - (measured[outcome.measures] - own.keys())
            conditions = [name for name in self._export.conditions if name in given[outcome.id]]
            measure = MeasuredOutcome(outcome, ("",), own, frozenset(asked))
            yield from comparisons_of(measure, students, conditions, self._export.pools)

    def undecided(self, hide_outcomes: bool) -> Iterator[Undecided]:
        tests = defaultdict(list)
        for each in self._values:
            if each.row.outcome != "gain":  # Its answers are counted with their tests.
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
                    of_answers=sum(each.row.out_of or 0 for each in own),
                    by_condition={} if hide_outcomes else dict(sorted(waiting.items())),
                )

    def warnings(self) -> Iterator[str]:
        yield from changed_outcomes(self._designs)
        forms = defaultdict(set)
        for version, design in self._designs.items():
            for planned in measures_in(design):
                if planned.kind in ("test", "problems", "rating"):
                    forms[version, planned.lesson, planned.outcome].add(planned.form)
        for (_, lesson, name), own in forms.items():
            if len(own) > 1:
                yield (
                    f"In the lesson {lesson}, the conditions do not all get {name} with the same "
                    "questions, time and place, so a difference in it may come from that."
                )

    def _rows(self, folder: Folder) -> list[OutcomeRow]:
        written = read_outcomes(folder, self._export.students)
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
        if self._designs and row.version not in (
            self._designs if self._forms else (*self._designs, None)
        ):
            raise UserError(
                f"{folder.sources.get('outcomes', folder.sources['sessions'])}: {row.outcome[:60]} "
                f"of {row.student[:60]!r} has no design_version that is in designs.jsonl, so what "
                "it measured is not known. Keep that column as it was exported."
            )
        form = self._forms.get((row.lesson, row.outcome, row.version or 0))
        return f"{row.outcome} ({in_versions(form)})" if form else row.outcome

    def _misfits_in_the_data(self) -> Iterator[str]:
        if self._export.shape.misfits:
            return
        if len({(each.row.student, each.row.outcome) for each in self._values}) < len(self._values):
            yield REPEATED
        if any(each.condition != self._cohort.arm(each.row.student) for each in self._values):
            yield _CHANGED

    def _outcomes(self) -> Iterator[Outcome]:
        designs = reversed(self._designs.values())
        kinds = {each.outcome: each.kind for design in designs for each in measures_in(design)}
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for each in self._values:
            forms[each.row.outcome][each.form] += 1
        plan = self._export.designs.plan
        # A plan with covariates asks for a model that is not fitted here.
        planned = plan.primary_outcome if plan and not (plan.covariates or self.misfits) else ""
        for name in in_order((name for name in kinds if name in forms), forms):
            words, kind = _BUILT_IN.get(name) or (name, kinds.get(name, "test"))
            by_model = self._by_model and kind == "score"
            for form in in_order((), forms[name]):
                is_planned = name == planned and form == forms[name].most_common(1)[0][0]
                yield Outcome(
                    id=form,
                    measures=name,
                    label=words + form.removeprefix(name),
                    kind=kind,
                    low=None,
                    high=None,
                    exploratory=by_model or not is_planned,
                    model_labelled=by_model,
                )

    def _groups(self) -> Iterator[Described]:
        groups: dict[tuple[str, str, str], list[OutcomeRow]] = defaultdict(list)
        for each in self._values:
            groups[each.row.lesson, each.form, each.condition].append(each.row)
        orders: Sequence[Sequence[str]] = (
            in_order(self._cohort.planned, (key[0] for key in groups)),
            [outcome.id for outcome in self.outcomes],
            in_order(self._export.conditions, (key[2] for key in groups)),
        )
        places = [{name: place for place, name in enumerate(order)} for order in orders]
        for key in sorted(groups, key=lambda key: [*map(dict.__getitem__, places, key)]):
            whole = summary([row.value for row in groups[key]])
            most = {row.out_of for row in groups[key]}
            yield Described(
                lesson=key[0],
                outcome=key[1],
                condition=key[2],
                n=whole.n,
                mean=whole.mean,
                sd=math.sqrt(whole.variance) if whole.n > 1 else None,
                out_of=most.pop() if len(most) == 1 else None,
                undecided=sum(row.undecided or 0 for row in groups[key]),
            )
