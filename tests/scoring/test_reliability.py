import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

from app.scoring.reliability import RaterSheet, Scores, reliability_of
from app.scoring.reliability_words import scoring_section

ROW = Scores("V1", "agreed", 1, None, None, None)
THIRDS = [0, 1, 4 / 3, 2, 8 / 3, 3, 4]


def sheet(session, rater, score=0, **more):
    return replace(RaterSheet(str(session), rater, False, False, score, None, None), **more)


def of(sheets):
    return reliability_of(sheets, {it.session_id: ROW for it in sheets})


def scored(units):
    """Each value is a score, and also the mark on a step."""
    return [
        sheet(session, "ABCD"[rater], value, steps={1: str(value)})
        for session, unit in enumerate(units)
        for rater, value in enumerate(unit)
        if value is not None
    ]


def measures(sheets):
    return {it.measure: it for it in of(sheets).between_raters}


def from_table(table):
    return [(a, b) for a, row in enumerate(table) for b, n in enumerate(row) for _ in range(n)]


def test_alpha_matches_krippendorffs_worked_example():
    # "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units.
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[None if it == "." else int(it) for it in u] for u in zip(*observers, strict=True)]
    found = measures(scored(units))
    assert found["steps"].alpha == pytest.approx(0.743, abs=0.0005)
    assert found["pf_score"].alpha == pytest.approx(0.849, abs=0.0005)
    assert found["pf_score"].transcripts == 11


def test_kappa_matches_cohens_worked_example():
    # Cohen (1960), Table 2: 200 units, of which 140 agree where chance would give 82.
    steps = measures(scored(from_table([[88, 14, 18], [10, 40, 10], [2, 6, 12]])))["steps"]
    assert (steps.kappa, steps.same) == pytest.approx((0.492, 0.7), abs=0.0005)
    assert steps.kappa_ci95 == pytest.approx((0.392, 0.592), abs=0.015)
    assert steps.note == ""


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.sampled_from(THIRDS)] * 2), max_size=25))
def test_kappa_matches_statsmodels_with_weights_from_the_values(pairs):
    pairs = [(0, 0), (4 / 3, 4), *pairs]
    table = np.zeros((7, 7))
    for first, second in pairs:
        table[THIRDS.index(first), THIRDS.index(second)] += 1
    found = measures(scored(pairs))
    with np.errstate(all="ignore"):
        weighted = cohens_kappa(table, np.subtract.outer(THIRDS, THIRDS) ** 2, False)
        unweighted = cohens_kappa(table, return_results=False)
    assert found["pf_score"].kappa == pytest.approx(weighted, abs=1e-9)
    assert found["steps"].kappa == pytest.approx(unweighted, abs=1e-9)


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(THIRDS), max_size=3), max_size=16), st.randoms())
def test_any_scores_give_bounded_numbers_or_a_reason_in_any_order(units, chance):
    found = of(scored(units))
    assert of(scored(chance.sample(units, len(units)))) == found
    assert "nan" not in (repr(found) + repr(scoring_section(found))).lower()
    for it in found.between_raters:
        for value, interval in ((it.kappa, it.kappa_ci95), (it.alpha, it.alpha_ci95)):
            assert value is None or -1 - 1e-9 <= value <= 1
            assert interval[0] < interval[1] <= 1 if interval else it.note


@pytest.mark.parametrize(
    ("units", "kappa", "says"),
    [
        ([(1,)], None, "No transcript"),
        ([(1, 2)], None, "Only one"),
        ([(4 / 3, 4 / 3)] * 40, None, "Every mark is the same"),
        ([(0, 0), (1, 1), (4, 4)], 1, "A small sample"),
        ([(0, 0), (1, 1), (4, 4)] * 20, 1, "No marks differ"),
        ([(2, 0), (2, 1), (2, 4)] * 20, 0, "vary too little"),
    ],
)
def test_no_interval_is_given_where_the_bootstrap_degenerates(units, kappa, says):
    found = measures(scored(units))["pf_score"]
    assert (found.kappa, found.kappa_ci95) == (pytest.approx(kappa, abs=1e-9), None)
    assert says in found.note


def test_two_people_are_kappas_sides_whoever_began_first():
    sheets = scored([(0, 1), (1, 2), (2, 3), (3, 4), (0, 2), (1, 1)])
    mixed = random.Random(1).sample(sheets, len(sheets))
    assert measures(mixed) == measures(sheets)


def test_from_a_pool_the_sides_are_first_and_second():
    pairs = [(0, 1), (1, 2), (2, 3), (3, 4)]
    pool = [replace(it, rater=name) for it, name in zip(scored(pairs), "ABBACABC", strict=True)]
    assert measures(pool) == measures(scored(pairs))


def test_settling_sheets_and_other_sessions_are_left_out():
    sheets = scored([(0, 1), (3, 3), (4,)])
    more = [sheet(2, "C", 0, settles=True, could_see_conditions=True), sheet("other", "D")]
    unscored = Scores("V2", None, None, None, None, None)
    found = reliability_of(sheets + more, {"0": ROW, "1": ROW, "2": ROW, "3": unscored})
    assert found.between_raters == of(sheets).between_raters
    assert (found.raters, found.raters_who_could_see_conditions) == (3, 1)
    assert (found.scoring, found.unscored, found.guesses.could_not_tell) == ({"agreed": 3}, 1, 5)
    assert "1 of the 3 raters could see the conditions" in scoring_section(found).paragraphs[0]


def test_scores_with_no_sheet_are_not_claimed_to_be_blind():
    found = reliability_of([sheet(0, "A")], {"0": ROW, "1": replace(ROW, scoring=None)})
    assert "Another 1 score came from outside StratL" in scoring_section(found).paragraphs[0]


def test_features_are_each_letter_on_each_turn_that_two_labelled():
    labels = [{1: "ab", 2: "", 3: "z"}, {1: "a", 2: ""}, {1: "b"}, {1: "ab"}]
    sheets = [sheet(n // 2, "AB"[n % 2], labels=it) for n, it in enumerate(labels)]
    features = measures(sheets)["features"]
    assert features.same == pytest.approx(4 / 6)
    assert features.kappa == pytest.approx(cohens_kappa([[2, 1], [1, 2]]).kappa)
    assert list(measures([sheets[0], sheet(0, "B")])) == ["pf_score"]


def test_a_model_is_compared_with_final_scores_and_called_model_labelled():
    pairs = [(0, 1), (2, 2), (4, 3), (None, 4), (1, None)]
    rows = {str(n): Scores("V1", None, a, None, b, None) for n, (a, b) in enumerate(pairs)}
    found = reliability_of([], rows)
    assert found.model_with_raters == (measures(scored(pairs))["pf_score"],)
    assert "model-labelled" in scoring_section(found).tables[0].caption


def test_guesses_have_wilsons_interval_and_the_chance_of_blind_guessing():
    truths, guesses = "AAAAAABBBB", [*"AAAAAAAB", "B", None]
    rows = {str(n): replace(ROW, condition=it) for n, it in enumerate(truths)}
    found = reliability_of([sheet(n, "A", guess=it) for n, it in enumerate(guesses)], rows).guesses
    assert (found.made, found.right, found.could_not_tell) == (9, 8, 1)
    assert found.ci95 == pytest.approx(proportion_confint(8, 9, method="wilson"))
    assert found.chance == pytest.approx(7 / 9 * 6 / 9 + 2 / 9 * 3 / 9)


def test_two_alike_guesses_on_a_transcript_are_no_surer_than_one():
    rows = {str(n): replace(ROW, condition=it) for n, it in enumerate("AAAAAAAABB")}
    sheets = [sheet(n, rater, guess="A") for n in range(10) for rater in "XY"]
    found = reliability_of(sheets, rows).guesses
    assert (found.made, found.right) == (20, 16)
    assert found.ci95 == pytest.approx(proportion_confint(8, 10, method="wilson"))


def test_the_scoring_page_loads_no_heavy_library():
    script = (
        "import sys, app.scoring.reliability_words, app.scoring.reliability as it;"
        "it.reliability_of([], {}); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "scipy", "statsmodels", "matplotlib"}.intersection(loaded)
