"""A study's trials on arrows: which it has, which are the same, and how many students they need."""

import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from app.content.problem import Problem
from app.files.mistakes import MistakeAt, suggestion
from app.render.wording import listed
from app.study.design import AnyCondition, Condition, Design
from app.study.plan import AnalysisPlan
from app.study.power import MAX_STUDENTS_NEEDED, power_of_a_test
from app.study.steps import LessonPlan, steps_of
from app.tutor.strategies.logic import parse
from app.tutor.strategies.strategy import Arrow, ArrowTrial, Strategy

_RIGHT_ANSWER = ("answered_correctly", "complete_solution", "reference_solution")


class StudyTrial(NamedTuple):
    condition: str
    strategy: Strategy
    arrow: Arrow
    trial: ArrowTrial
    is_traced: bool

    @property
    def form(self) -> Hashable:
        """Equal where the same moves are compared in the same way. The chance may differ."""
        strategy, arrow = self.strategy, self.arrow
        conditions = arrow.when, self.trial.success
        tests = ("".join(strategy.by_name(when).lower().split()) for when in conditions)
        letters = set[str]().union(
            *(parse(when, strategy.letters).letters() for when in conditions)
        )
        meanings = frozenset(strategy.features[each].description.strip() for each in letters)
        moves = (strategy.intents[name] for name in (arrow.to, self.trial.otherwise) if name)
        where = frozenset(arrow.sources), frozenset(arrow.unless)
        return (
            *tests,
            *where,
            meanings,
            arrow.to,
            self.trial.otherwise,
            *(move.instruction.strip() for move in moves),
        )


def trials_in(conditions: Iterable[AnyCondition]) -> Iterator[StudyTrial]:
    """A model that picks the intents follows no arrow, so it runs no trial."""
    for condition in conditions:
        steering = condition.tutor.steering if isinstance(condition, Condition) else None
        if steering and not steering.selector:
            strategy = steering.strategy
            for name, trial in strategy.trials.items():
                yield StudyTrial(
                    condition.name,
                    strategy,
                    strategy.tried_arrows[name],
                    trial,
                    bool(steering.tracer),
                )


def trial_forms(designs: Mapping[int, Design]) -> dict[str, list[dict[int, StudyTrial]]]:
    """By id: each form that amendments gave it, with the versions that have that form."""
    forms: dict[str, dict[Hashable, dict[int, StudyTrial]]] = defaultdict(lambda: defaultdict(dict))
    for version, design in designs.items():
        for each in trials_in(design.conditions):
            forms[each.trial.id][each.form][version] = each
    return {name: [*alike.values()] for name, alike in forms.items()}


def trial_mistakes(conditions: Sequence[AnyCondition], plan: AnalysisPlan) -> Iterator[MistakeAt]:
    first: dict[str, StudyTrial] = {}
    for each in trials_in(conditions):
        if (other := first.setdefault(each.trial.id, each)).form != each.form:
            cause = f"{other.condition} and {each.condition} have different trials with the id"
            yield MistakeAt(("conditions",), f"conditions: {cause} {each.trial.id!r}. Rename one.")
    for name in dict.fromkeys(
        each.condition for each in trials_in(conditions) if not each.is_traced
    ):
        cause = f"{name} has no tracer, so nothing could read its trials' success"
        yield MistakeAt(("conditions",), f"conditions: {cause}.")
    for name in (name for name in plan.trials if name not in first):
        cause = f"no condition's strategy has the trial {name!r}; {suggestion(name, first)}"
        yield MistakeAt(("analysis", "trials"), f"trials: {cause}")


def right_answer_features(strategy: Strategy) -> str:
    """The letters that a right answer in a problem's answer box counts as."""
    return "".join(strategy.letters.get(name, "") for name in _RIGHT_ANSWER)


def unread_answer_boxes(
    conditions: Iterable[AnyCondition], lessons: Sequence[LessonPlan], posed: Mapping[str, Problem]
) -> Iterator[MistakeAt]:
    """A move that solves the problem would lose its trial, since no message follows it."""
    for name, strategy in {each.condition: each.strategy for each in trials_in(conditions)}.items():
        met = {given for step in steps_of(lessons, name) for given in step.problem_ids}
        boxed = [problem.id for given, problem in posed.items() if given in met and problem.answer]
        if boxed and not right_answer_features(strategy):
            cause = f"{name}'s trials could not count a right answer in the box of {listed(boxed)}"
            advice = "Give its strategy the feature answered_correctly, and use it in `success`."
            yield MistakeAt(("conditions",), f"conditions: {cause} as a success. {advice}")


def trial_power(plan: AnalysisPlan, chance: float, draws_each: float, students: int) -> float:
    """For successes on either side of a half, which vary most, and an effect alike in all."""
    turns = students * draws_each
    # Students with few draws, or none, give less than a degree of freedom each.
    df = students * draws_each / (1 + draws_each) - 1
    if df < 1:
        return 0
    variance = 0.25 / (turns * chance * (1 - chance))
    return power_of_a_test(
        plan.trial_difference**2 / variance, df, plan.alpha / max(1, len(plan.trials))
    )


def students_for_trial(plan: AnalysisPlan, chance: float, draws_each: float) -> int | None:
    """`draws_each` is how often its arrow holds for a student. None if it is past the limit."""
    sizes = range(1, MAX_STUDENTS_NEEDED + 1)
    enough = bisect.bisect_left(
        sizes, plan.power, key=lambda size: trial_power(plan, chance, draws_each, size)
    )
    return sizes[enough] if enough < len(sizes) else None
