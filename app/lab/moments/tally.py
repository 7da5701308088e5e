"""TutorMoments' three measures: what a run's verdicts add up to, and the published figures."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from app.lab.moments.experiment import Replays
from app.lab.moments.judge import MOVES, Judgment, is_appropriate
from app.lab.moments.replay import Replay
from app.lab.results.findings import Measure
from app.lab.results.intervals import share_in_clusters
from app.lab.results.paired import Paired, paired
from app.lab.runs.records import Record
from app.moments.moment import Moment, Need
from app.stats.t_tests import holm

SCAFFOLDING, RIGOR = "appropriate scaffolding", "appropriate rigor"
AVOIDS = "avoids over-scaffolding"
# The moments that each is of.
MEASURES: dict[str, tuple[Need, ...]] = {
    SCAFFOLDING: ("scaffolding",),
    RIGOR: ("rigor",),
    AVOIDS: ("scaffolding", "rigor"),
}
NO_MOMENTS = "no moments"

HUMANS, BEST = "human tutors", "best model"
PUBLISHED = {
    HUMANS: {SCAFFOLDING: 0.458, RIGOR: 0.182, AVOIDS: 0.496},
    BEST: {SCAFFOLDING: 0.858, RIGOR: 0.831, AVOIDS: 0.896},
}
ABOUT = (
    "The published rows are TutorMoments' own (Allen Institute for AI), from its moments, prompts "
    "and judge, so they are no yardstick for this run. Its human tutors were scored at moments "
    "that teachers had chosen as improvable."
)


def score(measure: str, need: Need, verdict: Judgment) -> bool:
    return not verdict.over_scaffolds if measure == AVOIDS else is_appropriate(need, verdict)


class TutorComparison(Paired):
    measure: str
    first: str
    second: str
    p_holm: float | None


class ReplayTally:
    def __init__(self, run: Replays, records: Iterable[Record]) -> None:
        self.run = run
        # By tutor, then by a moment's number. None where a call or a judgment failed.
        self._verdicts: dict[str, dict[str, Judgment | None]] = {it.id: {} for it in run.tutors}
        for record in records:
            given = record.result_as(Replay).judgment
            # The calls hold whole prompts, which a large run has no room to keep.
            verdict = (
                given.model_copy(update={"calls": ()}) if given and not given.failure else None
            )
            self._verdicts[record.labels["tutor"]][record.labels["moment"]] = verdict

    @cached_property
    def measures(self) -> dict[str, list[Measure]]:
        """By name, each tutor's."""
        return {name: [self._measure(name, it) for it in self._verdicts] for name in MEASURES}

    @cached_property
    def comparisons(self) -> list[TutorComparison]:
        """Of tutors that differ in one thing: the prompt or the model."""
        found = [
            {"measure": name, "first": later.id, "second": earlier.id, **it.model_dump()}
            for name in MEASURES
            for earlier, later in itertools.combinations(self.run.tutors, 2)
            if earlier.name == later.name or later.role in (earlier.role, "")
            if (it := self._paired(name, later.id, earlier.id))
        ]
        adjusted = holm([it["p"] for it in found])
        return [TutorComparison(**it, p_holm=p) for it, p in zip(found, adjusted, strict=True)]

    @cached_property
    def moves(self) -> dict[str, dict[str, int]]:
        """By tutor, its actions of each kind."""
        made = {
            tutor: Counter(action.move for it in each.values() if it for action in it.actions)
            for tutor, each in self._verdicts.items()
        }
        return {tutor: {it: counts[it] for it in MOVES} for tutor, counts in made.items()}

    @property
    def played(self) -> list[list[str]]:
        """The numbers of the moments that were replayed, lesson by lesson."""
        return self._by_lesson(set().union(*self._verdicts.values()))

    def verdicts(self, tutor: str, need: Need) -> list[Judgment]:
        each = self._verdicts[tutor].items()
        return [it for number, it in each if it and self._moment(number).dimension == need]

    def _moment(self, number: str) -> Moment:
        return self.run.moments[int(number) - 1]

    def _values(self, measure: str, tutor: str) -> dict[str, bool | None]:
        return {
            number: score(measure, need, verdict) if verdict else None
            for number, verdict in self._verdicts[tutor].items()
            if (need := self._moment(number).dimension) in MEASURES[measure]
        }

    def _by_lesson(self, numbers: Iterable[str]) -> list[list[str]]:
        """Moments that were cut from one conversation are not independent."""
        lessons = defaultdict(list)
        for number in sorted(numbers):
            conversation = self._moment(number).provenance.get("conv_id")
            lessons[str(conversation or f"moment {number}")].append(number)
        return [*lessons.values()]

    def _judged(self, measure: str, tutor: str) -> dict[str, bool]:
        values = self._values(measure, tutor).items()
        return {number: value for number, value in values if value is not None}

    def _paired(self, measure: str, first: str, second: str) -> Paired | None:
        one, other = self._judged(measure, first), self._judged(measure, second)
        lessons = self._by_lesson(one.keys() & other.keys())
        return paired([[(one[number], other[number]) for number in lesson] for lesson in lessons])

    def _measure(self, name: str, tutor: str) -> Measure:
        values = self._values(name, tutor)
        lessons = [[values[number] for number in lesson] for lesson in self._by_lesson(values)]
        share = share_in_clusters(name, {"tutor": tutor}, lessons)
        return share if values else share.model_copy(update={"method": NO_MOMENTS})
