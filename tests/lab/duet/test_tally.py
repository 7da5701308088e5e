"""The figures of a run, against values worked out another way."""

import itertools
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from app.lab.duet.tally import MarkedAttempt, accuracy_of, difference_of
from app.lab.results.paired import sign_flip


def attempts(*runs, subjects="aaaaaaaa"):
    """Each run is a digit for each problem: 1 if it is right, and - if a call failed."""
    verdicts = {"1": "right", "0": "wrong", "-": None}
    return [
        MarkedAttempt(problem, subjects[problem], run, verdicts[it], 100)
        for run, marks in enumerate(runs)
        for problem, it in enumerate(marks)
    ]


def test_accuracy_is_the_mean_of_the_cells_with_both_standard_errors():
    found = accuracy_of(attempts("111010", "100000", subjects="aaaabb"))
    cells = [75, 50, 25, 0]
    assert found.accuracy == pytest.approx(statistics.fmean(cells))  # Pooled, it would be 41.7.
    assert found.se_cells == pytest.approx(stats.sem(cells))
    assert found.se_runs == pytest.approx(stats.sem([62.5, 12.5]))
    assert found.tokens_per_right_answer == 1200 / 5


@pytest.mark.parametrize("marks", ["11100000", "00000000", "11111111"])
def test_runs_that_only_repeat_each_other_leave_wilsons_interval_as_it_was(marks):
    wilson = stats.binomtest(marks.count("1"), 8).proportion_ci(method="wilson")
    for runs in (1, 3):
        found = accuracy_of(attempts(*[marks] * runs))
        assert found.ci95 == pytest.approx([100 * it for it in wilson], abs=1e-9)
    assert accuracy_of(attempts(marks)).se_runs is None


def test_modes_are_compared_problem_by_problem():
    once = difference_of(attempts("1111110-"), attempts("00000111"))
    assert (once.problems, once.better, once.worse) == (7, 5, 1)
    assert once.p == pytest.approx(stats.binomtest(1, 6).pvalue)

    twice = difference_of(attempts("1111", "1110"), attempts("0011", "0101"))
    by_problem = stats.ttest_1samp([100, 50, 50, -50], 0).confidence_interval()
    assert (twice.difference, *twice.ci95) == pytest.approx((37.5, by_problem.low, 100))
    same = difference_of(attempts("10", "10"), attempts("10", "10"))
    assert (same.p, same.ci95[0] < -50, same.ci95[1] > 50) == (1, True, True)
    assert difference_of(attempts("--"), attempts("10")) is None


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(-3, 3), max_size=8))
def test_the_exact_test_counts_every_way_of_flipping_the_signs(gaps):
    sums = [sum(it) for it in itertools.product(*((gap, -gap) for gap in gaps))]
    assert sign_flip(gaps) == pytest.approx(
        statistics.fmean(abs(it) >= abs(sum(gaps)) for it in sums)
    )
