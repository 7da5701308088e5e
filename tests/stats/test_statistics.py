"""Against what R 4.6.1 prints for its own data sets, or against another computation.

`sleep` is from Cushny and Peebles (1905) and Student (1908), `PlantGrowth` from Dobson (1983), and
`ToothGrowth` from Crampton (1947) and Bliss (1952). They are shifted or scaled to fit a column.
"""

import itertools
import math
import random
import statistics
from fractions import Fraction

import pandas as pd
import pytest
from pytest import approx  # noqa: PT013
from scipy import integrate, stats
from statsmodels.formula.api import ols

from app.stats.permutation import DRAWS, permutation_test
from tests.analysis.written import only

SLEEP = (
    [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
    [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
)
PLANT_GROWTH = {
    "ctrl": [4.17, 5.58, 5.18, 6.11, 4.5, 4.61, 5.17, 4.53, 5.33, 5.14],
    "trt1": [4.81, 4.17, 4.41, 3.59, 5.87, 3.83, 6.03, 4.89, 4.32, 4.69],
    "trt2": [6.31, 5.12, 5.54, 5.5, 5.37, 5.29, 4.92, 6.15, 5.8, 5.26],
}
TOOTH_GROWTH = {
    ("OJ", 0.5): [15.2, 21.5, 17.6, 9.7, 14.5, 10, 8.2, 9.4, 16.5, 9.7],
    ("VC", 0.5): [4.2, 11.5, 7.3, 5.8, 6.4, 10, 11.2, 11.2, 5.2, 7],
    ("OJ", 1): [19.7, 23.3, 23.6, 26.4, 20, 25.2, 25.8, 21.2, 14.5, 27.3],
    ("VC", 1): [16.5, 16.5, 15.2, 17.3, 22.5, 17.3, 13.6, 14.5, 18.8, 15.5],
    ("OJ", 2): [25.5, 26.4, 22.4, 24.5, 24.8, 30.9, 26.4, 27.3, 29.4, 23],
    ("VC", 2): [23.6, 18.5, 33.9, 25.5, 26.4, 32.5, 26.7, 21.5, 23.3, 29.5],
}


def scores(export, first, second):
    export.students("V1", "pf_score", first)
    export.students("V2", "pf_score", second)
    return only(export.results().comparisons, outcome="pf_score")


def test_both_t_tests_on_sleep(export):
    for condition, extra in zip(("V1", "V2"), SLEEP, strict=True):
        export.students(condition, "posttest_score", [it + 2 for it in extra])
    results = export.results()
    it = only(results.comparisons, outcome="posttest")
    assert (it.n, it.mean, it.difference) == ((10, 10), approx((2.75, 4.33)), approx(-1.58))
    assert (it.t, it.df, it.p) == approx((-1.860813467, 17.77647352, 0.0793941402))
    assert it.ci95 == approx((-3.365483230712, 0.205483230712))
    assert (it.p_pooled, it.p_holm, it.small) == (approx(0.0791867142159), None, True)
    group = only(results.groups, outcome="posttest", condition="V1")
    assert group.ci95 == approx((2 - 0.529780413526, 2 + 2.029780413526))
    assert group.sd == approx(statistics.stdev(SLEEP[0]))


def test_paired_gains_on_sleep(export):
    for before, after in zip(*SLEEP, strict=True):
        export.student(pretest_score=before + 2, posttest_score=after + 2)
    export.student(pretest_score=1)
    [it] = export.results().gains
    assert (it.n, it.missing, it.pretest, it.posttest) == approx((10, 1, 2.75, 4.33))
    assert (it.gain, it.p, *it.ci95) == approx((1.58, 0.0028328902, 0.700114236723, 2.459885763277))


def test_holm_on_plant_growth(export):
    for condition, weights in PLANT_GROWTH.items():
        export.students(condition, "posttest_score", weights)
    results = export.results()
    welch, pooled = (
        [it.p_holm for it in rows if it.outcome == "posttest"]
        for rows in (results.comparisons, results.models)
    )
    # pairwise.t.test, with pool.sd false and then true.
    assert welch == approx([0.2503825085875, 0.0957985112039, 0.0278952141518])
    assert pooled == approx([0.194387880054, 0.175363350125, 0.0133777078146])


@pytest.mark.parametrize(
    ("column", "covariate", "error", "p"),
    [
        ("problem", "problem", 0.988279529572, 4.29279276785e-04),  # len ~ supp + factor(dose)
        ("class_id", "class", 0.988279529572, 4.29279276785e-04),
        ("pretest_score", "pretest", 1.093604499810, 1.30066247400e-03),  # len ~ supp + dose
    ],
)
def test_the_model_on_tooth_growth(export, column, covariate, error, p):
    for (supplement, dose), lengths in TOOTH_GROWTH.items():
        export.students(supplement, "posttest_score", lengths, **{column: dose})
    it = only(export.results().models, outcome="posttest")
    assert (it.difference, it.se, it.p) == approx((3.7, error, p))
    assert (it.covariates, it.n, it.small) == ((covariate,), 60, False)


def test_the_model_is_one_with_a_column_for_each_class(export):
    chance = random.Random(1)
    for _ in range(300):
        facts = {"class_id": f"c{chance.randrange(120)}", "problem": chance.choice("abc")}
        export.student(chance.choice(["V1", "V2", "V3"]), pf_score=chance.randint(0, 4), **facts)
    rows = pd.DataFrame(export.tables["sessions"])
    fit = ols("pf_score ~ C(condition, Treatment('V3')) + problem + class_id", rows).fit()
    it = only(export.results().models, outcome="pf_score", conditions=("V2", "V3"))
    term = "C(condition, Treatment('V3'))[T.V2]"
    assert (it.difference, it.p, it.df) == approx(
        (fit.params[term], fit.pvalues[term], fit.df_resid)
    )
    assert it.ci95 == approx(tuple(fit.conf_int().loc[term]))


@pytest.mark.parametrize(
    ("first", "second", "classes", "difference", "why"),
    [
        ([1, 2, 4], [0, 1, 3], ("a", "b"), 1, "V1 and V2 each have only one class"),
        ([3], [1], ("a", "a"), 2, "too few students"),
        ([4 / 3] * 3, [2, 2], ("a", "a"), -2 / 3, "no variation"),
        ([1, 2], [None], ("a", "a"), None, "No student in V2"),
    ],
)
def test_a_model_that_cannot_be_tested_says_why(export, first, second, classes, difference, why):
    export.students("V1", "pf_score", first, class_id=classes[0])
    export.students("V2", "pf_score", second, class_id=classes[1])
    it = only(export.results().models, outcome="pf_score")
    assert (it.difference, it.p, it.ci95) == (approx(difference), None, None)
    assert why in it.note


def test_hedges_g_is_unbiased_by_its_definition(export):
    first, second = [4, 3, 3, 1], [0, 2, 1]
    it = scores(export, first, second)
    pooled = math.sqrt((3 * statistics.variance(first) + 2 * statistics.variance(second)) / 5)
    # The bias of d is the mean of sigma / s.
    bias, _ = integrate.quad(lambda x: math.sqrt(5 / x) * stats.chi2.pdf(x, 5), 0, math.inf)
    g = 1.75 / pooled / bias
    margin = 1.959964 * math.sqrt(7 / 12 + g**2 / 14)
    assert (it.hedges_g, *it.hedges_g_ci95) == approx((g, g - margin, g + margin))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([3, 3, 2, 1, 3, 2], [0, 1, 1, 0, 2, 3, 0]),
        ([3], [0, 1, 1]),
        ([1, 1], [0, 0]),
        ([0, 2], [1, 1]),
    ],
)
def test_the_permutation_test_counts_every_split(first, second):
    pooled = [Fraction(4 * it, 3) for it in first + second]

    def gap(chosen):
        return abs(sum(chosen) / len(first) - (sum(pooled) - sum(chosen)) / len(second))

    gaps = [gap(it) for it in itertools.combinations(pooled, len(first))]
    expected = sum(it >= gaps[0] for it in gaps) / len(gaps)
    # As a spreadsheet saves thirds.
    saved = ([round(4 * it / 3, 9) for it in group] for group in (first, second))
    assert permutation_test(*saved) == (approx(expected), True)


def test_a_drawn_permutation_test_is_near_the_exact_one_and_never_0():
    first, second = list(range(10)), [it + 2.5 for it in range(10)]
    exact = statistics.mean(
        abs(sum(it) - 57.5) >= 12.5 for it in itertools.combinations(first + second, 10)
    )
    assert permutation_test(first, second) == (approx(exact, abs=0.006), False)
    assert permutation_test(first[::-1], second[::-1]) == permutation_test(first, second)
    assert permutation_test(range(30), range(100, 130)) == (1 / (DRAWS + 1), False)


def test_unscored_sessions_are_counted_and_are_not_0(export):
    it = scores(export, [2, 4, None, None], [0, 1])
    assert (it.n, it.missing, it.mean) == ((2, 2), (2, 0), (3, 0.5))


@pytest.mark.parametrize(
    ("first", "second", "note"),
    [
        ([1, 2], [None], "No student in V2 has a value"),
        ([1], [2, 3], "Only one student in V1"),
        ([4 / 3] * 7, [8 / 3] * 6, "do not vary in V1 or V2"),
        ([4 / 3, 1.3333, 1.33], [2, 2], "do not vary in V1 or V2"),
    ],
)
def test_what_cannot_be_tested_says_why(export, first, second, note):
    it = scores(export, first, second)
    assert (it.p, it.t, it.ci95) == (None, None, None)
    assert note in it.note


def test_one_constant_group_is_still_tested(export):
    it = scores(export, [1, 2, 4], [0, 0, 0, 0])
    assert (it.p, it.df) == approx((stats.ttest_1samp([1, 2, 4], 0).pvalue, 2))
    assert it.note == "Every student in V2 has the same value."
