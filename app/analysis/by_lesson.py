"""The outcomes of a study of lessons, or of any other that the paper's analysis does not fit."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from app.analysis.cohort import Cohort
from app.analysis.flow import Sample
from app.analysis.lesson_values import LessonValue, LessonValues
from app.analysis.observations import Covariate, Due, Observed, Outcome, OutcomeData
from app.analysis.reading.export import Export
from app.analysis.reading.folder import Folder
from app.analysis.reading.outcomes import SCORES, OutcomeRow
from app.analysis.reading.sessions import in_order
from app.analysis.results import ByLesson, Described, Flow, Undecided
from app.analysis.summaries import mean_and_sd
from app.render.wording import counted, listed
from app.study.measured import baselines
from app.study.outcomes import Kind, measures_in

_BUILT_IN: dict[str, tuple[str, Kind]] = {
    "n_rsms": ("Number of RSMs", "score"),
    "n_turns": ("Messages sent", "turns"),
    "time_on_task": ("Time on task (s)", "time"),
    "gain": ("Gain from pre-test to post-test", "test"),
}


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
        self._read = read = LessonValues(export, cohort, folder, model_scores)
        self._values, self._compared_in = read.values, read.compared_in
        plan = export.designs.plan
        lessons = self._compared_in.get(plan.primary_outcome if plan else "")
        self._late = cohort.joined_late(lessons[-1] if lessons else None)
        self.outcomes = tuple(self._outcomes())
        self.data, self.unmodelled = [*self._data()], ()
        planned = (each for each in self.data if not plan or each.outcome.id == self._planned)
        self.primary = next(planned, None)

    def described(self, hide_outcomes: bool) -> ByLesson:
        values = () if hide_outcomes else self._values
        return ByLesson(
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
        first = SCORES[0] if self._export.has_sessions else "any outcome"
        first = self.outcomes[0].measures if self.outcomes else first
        name = plan.primary_outcome if plan else first
        valued = {each.row.student for each in self._values if each.row.outcome == name}
        label = self._named(name)[0]
        return self._sample.flow_of(tuple(self._cohort.flows(valued)), name, label)

    @property
    def pairs(self) -> int:
        return max(math.comb(len(self._export.conditions), 2), 1) * len(self.outcomes)

    def due(self, data: OutcomeData) -> Counter[Due]:
        lessons, name = self._compared_in[data.outcome.measures], data.outcome.measures
        # If an amendment moved it to another lesson, the first is not waited for.
        ahead = self._read.planned_in.get(name, set())
        ahead = ahead if ahead.issuperset(lessons) else set()
        # One who had another form of it is not missing from this one.
        had = {
            (each.row.student, each.row.lesson) for each in self._values if each.row.outcome == name
        }
        others = had - {(row.student, row.lesson) for row in data.rows}
        planned = {
            (each.lesson, each.condition)
            for design in self._read.designs.values()
            for each in measures_in(design)
            if each.outcome == name
        }
        return Counter(
            Due(
                lesson,
                self._cohort.assigned(student, lessons[-1], condition),
                self._cohort.first[student].assigned_version,
            )
            for lesson in {*lessons, *ahead}
            for student, condition in self._cohort.due_in(lesson).items()
            if (student, lesson) not in others and ((lesson, condition) in planned or not planned)
        )

    def baselines(self) -> Iterator[Covariate]:
        """An amended one comes once for each of its forms. A lesson takes the latest before it."""
        design = self._export.designs.latest
        before = baselines(design.schedule, design.crossover) if design else {}
        order = [plan.id for plan in design.schedule] if design else []
        for name, lessons in before.items():
            own = [each for each in self._values if each.row.outcome == name]
            forms: dict[str, dict[tuple[str, ...], float | str]] = defaultdict(dict)
            for lesson, until in zip(lessons, [*lessons[1:], None], strict=True):
                served = order[order.index(lesson) : order.index(until) if until else None]
                for each in (each for each in own if each.row.lesson == lesson):
                    keys = ((each.row.student, later) for later in served)
                    forms[each.form] |= dict.fromkeys(keys, each.row.value)
            yield from (Covariate(name, values) for values in forms.values())

    def undecided(self, hide_outcomes: bool) -> Iterator[Undecided]:
        return self._read.undecided(hide_outcomes)

    def warnings(self) -> Iterator[str]:
        yield from self._read.warnings()
        yield from filter(None, [late_in_words(self._late)])
        lone = [data.outcome.id[:60] for data in self.data if len(data.conditions) == 1]
        if lone and not self._export.designs.latest and len(self._export.conditions) > 1:
            yield f"Only one condition has values of {listed(lone[:5], 'or')}. Is a name misspelt?"
        if (plan := self._export.designs.plan) and self._values and not self.primary:
            yield f"The plan's primary outcome, {plan.primary_outcome}, has no values yet."

    def _named(self, name: str) -> tuple[str, Kind | None]:
        if name == "pf_score":
            return self._export.designs.score_name, "score"
        return _BUILT_IN.get(name) or (name, None)

    def _modelled_as(self, value: LessonValue) -> str:
        """Over several lessons, whose questions differ anyway, amended forms are one outcome."""
        lessons = self._compared_in[value.row.outcome]
        if value.row.lesson not in lessons:
            return ""
        return value.row.outcome if lessons[1:] else value.form

    def _outcomes(self) -> Iterator[Outcome]:
        designs, plan = reversed(self._read.designs.values()), self._export.designs.plan
        kinds = {each.outcome: each.kind for design in designs for each in measures_in(design)}
        only_before = self._export.designs.only_baselines
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        out_of = defaultdict(set)
        for each in self._values:
            forms[each.row.outcome][each.form] += 0
            out_of[each.form].add(each.row.out_of)
            if modelled := self._modelled_as(each):
                forms[each.row.outcome][modelled] += 1
                out_of[modelled].add(each.row.out_of)
        commonest = forms.get(plan.primary_outcome if plan else "", Counter()).most_common(1)
        self._planned = commonest[0][0] if commonest else ""
        known = dict.fromkeys([*kinds, *(row.outcome for row in self._export.outcomes)])
        for name in in_order(filter(forms.__contains__, known), forms):
            words, built_in = self._named(name)
            kind = built_in or kinds.get(name, "test")
            by_model = self._by_model and kind == "score"
            for form in in_order((), forms[name]):
                low, high = self._export.designs.ends_of(name, kind, out_of[form])
                yield Outcome(
                    id=form,
                    measures=name,
                    label=words + form.removeprefix(name),
                    kind=kind,
                    low=low,
                    high=high,
                    exploratory=by_model or form != self._planned,
                    model_labelled=by_model,
                    only_baseline=name in only_before,
                )

    def _data(self) -> Iterator[OutcomeData]:
        """The arms are as they stood after an outcome's last lesson."""
        cohort, blocks, assigned = self._cohort, self._export.blocks, cache(self._cohort.assigned)
        rows = defaultdict(list)
        for each in self._values:
            row, first = each.row, cohort.first[each.row.student]
            if (modelled := self._modelled_as(each)) and each.arm not in self._read.mixed[
                row.lesson
            ]:
                last, class_id = self._compared_in[row.outcome][-1], row.class_id or first.class_id
                rows[modelled].append(
                    Observed(
                        *row[:3],
                        assigned(row.student, last, row.condition),
                        row.value,
                        class_id,
                        blocks.get(row.student) or class_id,
                        first.assigned_version,
                        each.form,
                    )
                )
        design, measured = self._export.designs.latest, defaultdict(list)
        for form in self.baselines():
            measured[form.name].append(form)
        for outcome in (outcome for outcome in self.outcomes if outcome.id in rows):
            pools = cohort.pools(self._compared_in[outcome.measures][-1])
            given = {row.condition for row in rows[outcome.id]}
            known = (*(arm.label for arm in pools.arms), *self._export.conditions)
            conditions = [name for name in in_order(known, given) if name in given]
            has_baseline = outcome.measures in measured and not outcome.only_baseline
            # The short form adjusts its post-test for its pre-test, whatever the plan says.
            is_posttest = outcome.measures == "posttest" and design and not design.lessons
            pretest = (
                (*measured["pretest"],)
                if is_posttest and len(measured.get("pretest", ())) == 1
                else ()
            )
            yield OutcomeData(outcome, rows[outcome.id], conditions, pools, pretest, has_baseline)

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
            mean, sd = mean_and_sd([row.value for row in groups[key]])
            most = {row.out_of for row in groups[key]}
            yield Described(
                lesson=key[0],
                outcome=key[1],
                condition=key[2],
                n=len(groups[key]),
                mean=mean,
                sd=sd,
                out_of=most.pop() if len(most) == 1 else None,
                undecided=sum(row.undecided or 0 for row in groups[key]),
            )
