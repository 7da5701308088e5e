"""The paper's analysis: one session from each student, who was drawn singly."""

import math
from collections import Counter
from collections.abc import Iterator

from app.analysis.comparisons import comparisons_of, gain_of, groups_of
from app.analysis.flow import Sample
from app.analysis.from_outcomes import undecided_work
from app.analysis.gaps import unmeasured_in
from app.analysis.observations import Covariate, Due, Observed, OutcomeData
from app.analysis.outcomes import measures_of, primary_of
from app.analysis.posttests import measures_of_pretests, undecided_in
from app.analysis.reading.export import Export
from app.analysis.results import Flow, MeasuredOutcome, Undecided, label


class ProblemAnalysis:
    def __init__(self, export: Export, sample: Sample, model_scores: bool) -> None:
        self._export, self._sample, self._blocks = export, sample, export.blocks
        self._measures = measures_of(export, sample.analysed, model_scores)
        self._pretests = [*measures_of_pretests(export, sample.analysed)]
        self._primary = primary_of(export, self._measures) or self._measures[0]
        self.outcomes = tuple(measure.outcome for measure in self._measures)
        self.data = [*map(self._data, self._measures)]
        self.unmodelled = [*map(self._data, self._pretests)]
        self.primary = None
        if primary := primary_of(export, self._measures):
            self.primary = self.data[self._measures.index(primary)]

    @property
    def pairs(self) -> int:
        problems = sum(len(measure.problems) for measure in self._measures)
        return max(math.comb(len(self._export.conditions), 2), 1) * problems

    def tables(self) -> dict[str, object]:
        """The parts of the results that only this analysis has."""
        export, analysed = self._export, self._sample.analysed
        conditions, measures = export.conditions, self._measures
        return {
            "comparisons": tuple(
                test
                for measure, data in zip(measures, self.data, strict=True)
                for test in comparisons_of(measure, analysed, data.conditions, export.pools)
            ),
            "groups": tuple(
                group for measure in measures for group in groups_of(measure, analysed, conditions)
            ),
            "gains": tuple(
                gain_of(measure, condition, analysed)
                for measure in measures
                if measure.outcome.kind == "test" and measure.outcome.measures == "gain"
                for condition in conditions
            ),
        }

    def flow(self) -> Flow:
        return self._sample.flow(self._primary, label(self._primary.outcome))

    def due(self, data: OutcomeData) -> Counter[Due]:
        measure = self._measures[self.outcomes.index(data.outcome)]
        analysed = {session.id for session in self._sample.analysed}
        return Counter(
            Due("", session.condition, session.design_version)
            for session in self._export.sessions
            if session.condition and (session.id not in analysed or measure.applies_to(session.id))
        )

    def baselines(self) -> Iterator[Covariate]:
        """An amended one comes once for each of its forms."""
        for data in (*self.unmodelled, *self.data):
            if data.outcome.only_baseline and data.rows:
                yield Covariate(data.outcome.measures, {row[:1]: row.value for row in data.rows})

    def undecided(self, hide_outcomes: bool) -> Iterator[Undecided]:
        return undecided_in(self._export, self._sample.analysed, hide_outcomes)

    def warnings(self) -> Iterator[str]:
        yield from undecided_work(self._export, self._sample.analysed)
        yield from unmeasured_in(self._export, self._measures)

    def _data(self, measure: MeasuredOutcome) -> OutcomeData:
        export, outcome, analysed = self._export, measure.outcome, self._sample.analysed
        rows = [
            Observed(
                *(each.student, "", outcome.measures, each.condition, measure.values[each.id]),
                class_id=each.class_id,
                block=self._blocks.get(each.student) or each.class_id,
                version=each.design_version,
                form=outcome.id,
                problem=each.problem,
            )
            for each in analysed
            if each.id in measure.values
        ]
        starts = (each for each in analysed if each.id in measure.pretests)
        pretest = Covariate(
            "pretest", {(each.student,): measure.pretests[each.id] for each in starts}
        )
        # Without a chat, there are no messages to count.
        conditions = export.chats if outcome.kind == "turns" else export.conditions
        adjusted_for = (pretest,) if outcome.adjusted else ()
        return OutcomeData(outcome, rows, conditions, export.pools, adjusted_for)
