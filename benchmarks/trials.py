"""Simulate classes under a trial: its false rejections, its coverage, and the students it needs.

Some students leave at each turn, which counts as no success, so the true effect is a little under
the planted one. The targets are at most 6 false rejections in 100, and a coverage of at least 93.
"""

import argparse
import bisect
import random
from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import NamedTuple

from scipy import stats  # type: ignore[import-untyped]

from app.analysis.estimates import TrialEffect
from app.analysis.reading.draws import DrawRow
from app.analysis.trials import effect_of
from app.study.plan import AnalysisPlan
from app.study.trials import students_for_trial
from app.tutor.draws import trial_draw

CLASSES, STUDENTS, MOST_TURNS, EFFECT = 2000, 30, 20, 0.15
_SIZES = range(60, 188, 4)
_LEAVES = 0.04  # After a turn.


class Draw(NamedTuple):
    row: DrawRow
    effect: float  # The true one, of this draw.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=CLASSES)
    classes = parser.parse_args().classes
    print("| Chance | False rejections | Coverage | True effect | Mean estimate |")
    print("|--:|--:|--:|--:|--:|")
    for chance in (0.5, 0.2):
        covered, truth, mean = coverage(classes, chance)
        rejections = rejected(classes, STUDENTS, 0, chance)
        print(
            f"| {chance} | {rejections:.1%} | {covered:.1%} | {truth:.3f} | {mean:.3f} |",
            flush=True,
        )

    print("\n| Later turns | Draws a student | Shown | Trial | Between students |")
    print("|---|--:|--:|--:|--:|")
    for lasting in (False, True):
        every = (of_a_class(seed, STUDENTS, EFFECT, 0.5, lasting) for seed in range(classes))
        draws = [draw for own in every for draw in own]
        each, truth = len(draws) / classes / STUDENTS, fmean(draw.effect for draw in draws)
        shown = students_for_trial(AnalysisPlan(trial_difference=truth), 0.5, each)
        powers = (
            partial(rejected, classes, effect=EFFECT, chance=0.5, lasting=lasting),
            partial(between_students, classes, lasting=lasting),
        )
        trial, between = (_SIZES[bisect.bisect_left(_SIZES, 0.8, key=power)] for power in powers)
        later = "changed" if lasting else "unchanged"
        print(f"| {later} | {each:.1f} | {shown} | {trial} | {between} |", flush=True)


def of_a_class(
    seed: int, students: int, effect: float, chance: float, lasting: bool = True
) -> Iterator[Draw]:
    for student in range(students):
        yield from of_a_student(seed, f"p{student}", effect, chance, lasting)


def of_a_student(
    seed: int, student: str, effect: float, chance: float, lasting: bool
) -> Iterator[Draw]:
    """They differ in errors, in success and in what the move does for them, which is 0 on average.

    If `lasting`, it also makes later errors rarer and later successes likelier.
    """
    luck = random.Random(f"{seed}/{student}")
    errs, succeeds = luck.uniform(0.1, 0.6), luck.uniform(0.2, 0.5)
    # The same for each of their draws, and no guide to how many they get.
    own = effect + luck.uniform(-0.1, 0.1)
    for turn in range(1, MOST_TURNS + 1):
        holds, is_last = luck.random() < errs, luck.random() < _LEAVES or turn == MOST_TURNS
        if holds:
            drawn = trial_draw(str(seed), student, turn, "after_error", chance)
            success = not is_last and luck.random() < succeeds + own * drawn
            after = "none" if is_last else "traced"
            row = DrawRow(student, student, turn, "t", chance, drawn, success, True, after, None, 1)
            yield Draw(row, own * (not is_last))
            if drawn and lasting:
                errs, succeeds = errs * 0.9, min(0.7, succeeds + 0.04)
        if is_last:
            return


def estimated(draws: list[Draw]) -> TrialEffect:
    return effect_of("after_error", (), [draw.row for draw in draws], None)


def rejected(
    classes: int, students: int, effect: float, chance: float, lasting: bool = True
) -> float:
    found = (
        estimated([*of_a_class(seed, students, effect, chance, lasting)]) for seed in range(classes)
    )
    return fmean(each.p is not None and each.p < 0.05 for each in found)


def coverage(classes: int, chance: float) -> tuple[float, float, float]:
    """With the true effect, over all classes' draws, and the mean of its estimates."""
    every = [[*of_a_class(seed, STUDENTS, EFFECT, chance)] for seed in range(classes)]
    truth, found = fmean(draw.effect for own in every for draw in own), [*map(estimated, every)]
    covered = fmean(bool(each.ci95 and each.ci95[0] <= truth <= each.ci95[1]) for each in found)
    return covered, truth, fmean(each.difference or 0 for each in found)


def between_students(classes: int, students: int, lasting: bool) -> float:
    """The power if each student always gets one move. Their share of successes is the outcome."""
    found = 0
    for seed in range(classes):
        arms: list[list[float]] = [[], []]
        for student in range(students):
            draws = [*of_a_student(seed, f"p{student}", EFFECT, student % 2, lasting)]
            arms[student % 2] += [fmean(draw.row.success for draw in draws)] if draws else []
        found += stats.ttest_ind(*arms, equal_var=False).pvalue < 0.05
    return found / classes


if __name__ == "__main__":
    main()
