"""The outcomes of a study of lessons: described always, and compared where a t-test is sound."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
from app.analysis.results import (
    ByLesson,
    Comparison,
    Described,
    Flow,
    MeasuredOutcome,
    Outcome,
    Undecided,
)
from app.analysis.undecided import HOW_TO_DECIDE_A_GAIN
from app.errors import UserError
from app.render.wording import counted, listed
from app.stats.t_tests import summary
from app.study.amendments.pooling import in_versions, outcome_forms
from app.study.amendments.words import changed_outcomes
from app.study.outcomes import Kind, measures_in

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


def late_in_words(joined_late: Mapping[str, int]) -> str:
    """Empty if there are none."""
    if not joined_late:
        return ""
    each = ", ".join(f"{count:,} in {arm}" for arm, count in joined_late.items())
    return (
        f"Of those analysed, {counted(sum(joined_late.values()), 'student')} ({each}) first logged "
        "in after the last lesson in which the conditions differ, and so met no difference. They "
        "count as they were assigned, which tends to make an effect look smaller."
    )


class LessonAnalysis:
    def __init__(self, export: Export, sample: Sample, folder: Folder, model_scores: bool) -> None:
        self._export, self._sample, self._by_model = export, sample, model_scores
        self._cohort = cohort = Cohort(export, sample)
        # A lesson of tests alone may have run under a version that taught nobody.
        rows = [row for row in self._rows(folder) if row.student in cohort.analysed]
        met = {*export.pools.designs, *(row.version or 0 for row in rows)}
        self._designs = export.designs.only(met).versions
        self._met = {(row.version or 0, row.lesson, row.outcome) for row in rows}
        self._every_form = outcome_forms(self._designs, lambda *form: form in self._met)
        self._forms = {
            (lesson, name, version): form
            for (lesson, name), forms in self._every_form.items()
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
        self._compared_in = dict(self._lessons_compared())
        # By lesson, the arms whose students were not all taught alike by then.
        self._mixed: dict[str, set[str]] = defaultdict(set)
        for row, condition, _ in self._values:
            if condition != (arm := cohort.assigned(row.student, row.lesson, row.condition)):
                self._mixed[row.lesson].add(arm)
        self.misfits = export.shape.misfits
        plan = export.designs.plan
        self._late = cohort.joined_late(self._compared_in.get(plan.primary_outcome if plan else ""))
        self.outcomes = tuple(self._outcomes())

    def described(self, hide_outcomes: bool) -> ByLesson:
        values = () if hide_outcomes else self._values
        return ByLesson(
            why_no_tests=self.misfits,
            groups=() if hide_outcomes else tuple(self._groups()),
            flow=tuple(self._cohort.lessons()),
            joined_late=self._late,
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
        drawn = [
            replace(first, id=first.student, problem="", design_version=first.assigned_version)
            for first in firsts
        ]
        values: dict[str, dict[str, float]] = defaultdict(dict)
        given, measured = defaultdict(set), defaultdict(set)
        for each in self._values:
            if each.row.lesson != self._compared_in.get(each.row.outcome):
                continue
            values[each.form][each.row.student] = each.row.value
            given[each.form].add(each.condition)
            measured[each.row.outcome].add(each.row.student)
        students = {
            lesson: [
                replace(
                    each,
                    condition=self._cohort.assigned(each.id, lesson, each.drawn or each.condition),
                )
                for each in drawn
            ]
            for lesson in {*self._compared_in.values()}
        }
        for outcome in self.outcomes:
            if not (own := values[outcome.id]):
                continue
            lesson = self._compared_in[outcome.measures]
            pools = self._cohort.pools(lesson)
            # One who had another form of it is not missing from this one.
            asked = self._cohort.analysed - (measured[outcome.measures] - own.keys())
            arms = in_order(
                (arm.label for arm in pools.arms), {each.condition for each in students[lesson]}
            )
            conditions = [name for name in arms if name in given[outcome.id] - self._mixed[lesson]]
            measure = MeasuredOutcome(outcome, ("",), own, frozenset(asked))
            yield from comparisons_of(measure, students[lesson], conditions, pools)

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
        yield from self._of_gains()
        yield from filter(None, [late_in_words(self._late)])
        yield from () if self.misfits else self._not_compared()
        yield from changed_outcomes(self._every_form)
        forms = defaultdict(set)
        for version, design in self._designs.items():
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

    def _lessons_compared(self) -> Iterator[tuple[str, str]]:
        """An outcome's only lesson with values, or the only one that first had it."""
        valued, first = defaultdict(set), dict[str, set[str]]()
        for _, lesson, name in self._met:
            valued[name].add(lesson)
        for design in reversed(self._designs.values()):
            planned = defaultdict(set)
            for each in measures_in(design):
                planned[each.outcome].add(each.lesson)
            first |= planned
        for name, lessons in valued.items():
            own = lessons & first.get(name, lessons) if len(lessons) > 1 else lessons
            if len(own) == 1:
                yield name, min(own)

    def _not_compared(self) -> Iterator[str]:
        apart = {name for _, lesson, name in self._met if lesson != self._compared_in.get(name)}
        for name in sorted(apart):
            home = self._compared_in.get(name)
            how = f"is compared only in {home}, which first had it" if home else "is not compared"
            yield f"The outcome {name} has values in several lessons, so it {how}."
        for lesson in in_order(self._cohort.planned, self._mixed):
            if arms := sorted(self._mixed[lesson]):
                yield (
                    f"No outcome of the lesson {lesson} is compared for {listed(arms, 'or')}: by "
                    "then, an amendment had changed what some of those students were taught."
                )

    def _of_gains(self) -> Iterator[str]:
        """Its rows are apart from the tests', so deciding an answer in those leaves it behind."""
        rows = {(each.row.student, each.row.outcome): each.row for each in self._values}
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

    def _outcomes(self) -> Iterator[Outcome]:
        designs = reversed(self._designs.values())
        kinds = {each.outcome: each.kind for design in designs for each in measures_in(design)}
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        for each in self._values:
            is_compared = each.row.lesson == self._compared_in.get(each.row.outcome)
            forms[each.row.outcome][each.form] += is_compared
        plan = self._export.designs.plan
        # A plan with covariates asks for a model that is not fitted here.
        planned = plan.primary_outcome if plan and not (plan.covariates or self.misfits) else ""
        for name in in_order((name for name in kinds if name in forms), forms):
            words, kind = _BUILT_IN.get(name) or (name, kinds.get(name, "test"))
            by_model = self._by_model and kind == "score"
            for form in in_order((), forms[name]):
                commonest, compared = forms[name].most_common(1)[0]
                is_planned = name == planned and form == commonest and compared > 0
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
