"""How many students a plan needs, given how they are assigned and how often they are measured."""

import bisect
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from app.render.wording import counted, listed, sentences
from app.stats.intervals import welch_df
from app.study.design import Design
from app.study.measured import lessons_measuring
from app.study.plan import AnalysisPlan
from app.study.protocol import Protocol
from app.study.steps import LessonPlan

MAX_STUDENTS_NEEDED = 1_000_000
USUAL_ICC = 0.15


@dataclass(frozen=True)
class PowerEstimate:
    needed: int | None  # None if it is past the limit.
    power_with_codes: float
    words: str


@dataclass(frozen=True)
class PowerModel:
    """The outcome has an SD of 1: some lies between classes, and covariates explain some more."""

    plan: AnalysisPlan
    weights: Mapping[str, int]  # Of two conditions or more.
    by_class: bool = False
    crossover: bool = False
    lessons: Sequence[LessonPlan] = ()
    covariates: int = 0

    @classmethod
    def of(cls, study: Design | Protocol) -> Self | None:
        """None with no plan, or with one condition, which is compared with nothing."""
        if study.analysis is None or len(study.conditions) < 2:
            return None
        weights, by_class = study.condition_weights, study.assign_by == "class"
        covariates = {*study.analysis.covariates}
        if study.pretest and study.analysis.primary_outcome == "posttest":
            covariates.add("pretest")
        return cls(
            study.analysis, weights, by_class, study.crossover, study.schedule, len(covariates)
        )

    def estimate(self, codes: int = 0) -> PowerEstimate:
        needed = self.students_needed()
        return PowerEstimate(needed, self.power(codes), self._in_words(needed))

    def power(self, students: int) -> float:
        """Of the weakest confirmatory contrast, when it alone has an effect."""
        pairs = self.plan.pairs([*self.weights])
        # Holm's correction is at its strictest for the first of them.
        alpha = self.plan.alpha / len(pairs)
        sizes = {(self.weights[first], self.weights[second]) for first, second in pairs}
        return min(self._power_of(students, pair, alpha) for pair in sizes)

    def students_needed(self) -> int | None:
        """In all, and in whole shares of the weights."""
        step = sum(self.weights.values()) // math.gcd(*self.weights.values())
        step *= self.plan.class_size if self.by_class else 1
        sizes = range(step, MAX_STUDENTS_NEEDED + 1, step)
        enough = bisect.bisect_left(sizes, self.plan.power, key=self.power)
        return sizes[enough] if enough < len(sizes) else None

    @property
    def icc(self) -> float:
        return (USUAL_ICC if self.by_class else 0) if self.plan.icc is None else self.plan.icc

    @property
    def repeats(self) -> int:
        """The lessons in which the primary outcome is measured."""
        return max(
            1, len(lessons_measuring(self.lessons, self.crossover, self.plan.primary_outcome))
        )

    @property
    def explained(self) -> float:
        return self.plan.explained if self.covariates else 0

    @property
    def _is_paired(self) -> bool:
        return self.crossover and self.repeats >= len(self.weights)

    def _power_of(self, students: int, weights: tuple[int, int], alpha: float) -> float:
        plan, stay = self.plan, 1 - self.plan.attrition
        units = students / plan.class_size if self.by_class else students * stay
        first, second = (units * weight / sum(self.weights.values()) for weight in weights)
        if min(first, second) < 2:
            return 0
        # The variance of one unit's mean in one condition, but for what the model takes out.
        own = (1 - self.icc) * (1 - self.explained)
        if self._is_paired:
            own *= (1 - plan.correlation) / (self.repeats // len(self.weights))
        else:
            own *= plan.correlation + (1 - plan.correlation) / self.repeats
        own = self.icc + own / (plan.class_size * stay) if self.by_class else own

        variance, df = own * (1 / first + 1 / second), first + second - 2
        if self._is_paired:
            variance, df = 2 * own / units, units - 2
        elif self.by_class or self.repeats > 1:
            df = welch_df([(1 / first, first - 1), (1 / second, second - 1)])
        if self.covariates and not self.by_class:  # Their slopes are estimated too.
            if (df := df - self.covariates) < 2:
                return 0
            variance *= 1 + self.covariates / (df - 1)
        return power_of_a_test(plan.effect_size**2 / variance, df, alpha)

    def _in_words(self, needed: int | None) -> str:
        plan, contrasts = self.plan, len(self.plan.pairs([*self.weights]))
        assumed = []
        if self.icc or self.by_class:
            assumed.append(f"an intraclass correlation of {self.icc:g}")
        if self.by_class:
            classes = (
                counted(needed // plan.class_size, "class", "classes") if needed else "classes"
            )
            assumed.append(f"{classes} of {plan.class_size}")
        if self.explained:
            share = f"{self.explained * 100:g}% of the variance within classes"
            assumed.append(f"covariates that explain {share}")
        if self.repeats > 1:
            lessons = f"a student's {self.repeats} lessons"
            assumed.append(f"a correlation of {plan.correlation:g} between {lessons}")
        if self.by_class and self._is_paired:
            assumed.append("that a class's lessons are unrelated, which is cautious")
        lost = f"{plan.attrition * 100:g}% attrition" if plan.attrition else "no attrition"
        test = f"The test is two-sided, at \N{GREEK SMALL LETTER ALPHA} = {plan.alpha:g}"
        if self._is_paired:
            test += ", within students"
        if contrasts > 1:
            test += f", with Holm's correction for {contrasts} contrasts"
        return sentences(f"{test}.", f"The figure assumes {listed([*assumed, lost])}.")


def power_of_a_test(shift: float, df: float, alpha: float) -> float:
    """Of a two-sided t-test. `shift` is the true effect over its standard error, squared."""
    from scipy import special  # type: ignore[import-untyped]

    # As an F-test, whose one tail holds both of the t-test's.
    missed = special.ncfdtr(1, df, shift, special.fdtri(1, df, 1 - alpha))
    return 1.0 if math.isnan(missed) else float(1 - missed)


def power_of(protocol: Protocol, codes: int = 0) -> PowerEstimate | None:
    model = PowerModel.of(protocol)
    return model.estimate(codes) if model else None
