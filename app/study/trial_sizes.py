"""How often a trial's arrow held in a try-out, and so how many students the trial needs."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from app.frozen import Frozen
from app.study.design import AnyCondition
from app.study.plan import AnalysisPlan
from app.study.trials import StudyTrial, students_for_trial, trial_power, trials_in

Source = Literal["pilot", "rehearsal", "simulation"]


class TrialRate(Frozen):
    source: Source
    students: int = Field(ge=1)  # All who chatted, with a draw or none.
    messages: int
    draws: int

    @property
    def draws_each(self) -> float:
        return self.draws / self.students


@dataclass(frozen=True)
class TrialSize:
    id: str
    key: str
    chance: float
    conditions: tuple[str, ...]
    family: AnalysisPlan  # Its `trials` are those that Holm's correction takes with this one.

    def needed(self, draws_each: float) -> int | None:
        return students_for_trial(self.family, self.chance, draws_each)

    def power(self, draws_each: float, students: int) -> float:
        return trial_power(self.family, self.chance, draws_each, students)


def rate_key(trial: StudyTrial) -> str:
    """A rate holds only for the form that it was counted in. A run's report stores this."""
    form = json.dumps([trial.trial.id, trial.form], default=sorted)
    return hashlib.sha256(form.encode()).hexdigest()[:16]


def trial_sizes(conditions: Iterable[AnyCondition], plan: AnalysisPlan) -> list[TrialSize]:
    """The plan's come first."""
    by_id: dict[str, list[StudyTrial]] = {}
    for each in sorted(trials_in(conditions), key=lambda own: own.trial.id not in plan.trials):
        by_id.setdefault(each.trial.id, []).append(each)
    others = plan.model_copy(update={"trials": tuple(by_id.keys() - {*plan.trials})})
    return [
        TrialSize(
            id=name,
            key=rate_key(alike[0]),
            # Of several, the least even, which needs most.
            chance=max((each.trial.chance for each in alike), key=lambda odds: abs(odds - 0.5)),
            conditions=tuple(each.condition for each in alike),
            family=plan if name in plan.trials else others,
        )
        for name, alike in by_id.items()
    ]


def rates_in(
    source: Source, messages: Iterable[tuple[object, Mapping[str, str], Collection[str]]]
) -> dict[str, TrialRate]:
    """By `rate_key`. Of each message: who sent it, its tutor's keys by id, and the ids drawn."""
    held: dict[str, list[tuple[object, bool]]] = {}
    for student, keys, drawn in messages:
        for name, key in keys.items():
            held.setdefault(key, []).append((student, name in drawn))
    return {
        key: TrialRate(
            source=source,
            students=len({student for student, _ in own}),
            messages=len(own),
            draws=sum(was_drawn for _, was_drawn in own),
        )
        for key, own in held.items()
    }


def rate_keys(conditions: Iterable[AnyCondition]) -> dict[str, dict[str, str]]:
    """By condition, and then by trial."""
    keys: dict[str, dict[str, str]] = {}
    for each in trials_in(conditions):
        keys.setdefault(each.condition, {})[each.trial.id] = rate_key(each)
    return keys
