"""A plan's covariates and contrasts, and the checks on its result."""

import statistics

import numpy as np
import pytest

from app.stats.attrition_bounds import Followed, trimming_bounds, worst_case_bounds
from app.stats.intraclass import intraclass_correlation
from tests.analysis.test_lessons import EXAM, PRACTICE, enrol, of_lessons, words_of
from tests.analysis.written import design, only
from tests.support.lessons import ALONE, EFFORT, HINTS, a_test

PRE = a_test("pre")
ARMS = ["Alone"] * 4 + ["Hints"] * 4
EXAMS, BEFORE = [1, 4, 2, 6, 5, 9, 4, 8], [0, 3, 2, 4, 1, 5, 1, 3]


def measure(export, name, values, lesson="day1"):
    for number, value in enumerate(values):
        whose = {"participant_id": f"p{number}", "condition": ARMS[number], "design_version": 1}
        export.tables["outcomes"].append(
            whose | {"lesson": lesson, "outcome": name, "value": value}
        )


def study(export, *lessons, **plan):
    export.designs = [of_lessons(*lessons, analysis={"primary_outcome": "exam"} | plan)]
    for arm, exam in zip(ARMS, EXAMS, strict=True):
        enrol(export, arm, *[exam] * len(lessons))


def adjusted_for(covariate):
    columns = np.column_stack([np.array(ARMS) == "Alone", np.ones(8), covariate])
    return pytest.approx(np.linalg.lstsq(columns, EXAMS)[0][0])


def test_a_later_lessons_pretest_is_no_baseline(export):
    study(export, [PRE, PRACTICE, EXAM], [PRE, PRACTICE, EXAM], covariates=["pre"])
    measure(export, "pre", BEFORE)
    measure(export, "pre", EXAMS, "day2")
    results = export.results()
    assert results.primary.contrasts[0].difference == adjusted_for(BEFORE)
    assert results.primary.unadjusted[0].difference == pytest.approx(-3.25)
    [baseline] = results.baseline
    pooled = statistics.fmean(map(statistics.variance, (BEFORE[:4], BEFORE[4:]))) ** 0.5
    assert [(group.n, group.mean) for group in baseline.groups] == [(4, 2.25), (4, 2.5)]
    assert baseline.standardised == pytest.approx(0.25 / pooled)


def test_a_choice_in_an_earlier_questionnaire_is_categories(export):
    device = {"id": "device", "text": "On what?", "options": ["Phone", "Tablet", "Laptop"]}
    about = {"id": "about", "questionnaire": [device]}
    study(export, [about, PRACTICE, EXAM], covariates=["device"])
    chosen = [1, 2, 3, 2, 1, 2, 3, 3]
    for row, value in zip(export.tables["participants"], chosen, strict=True):
        answer = {"lesson": "day1", "item": "device", "value": value}
        export.tables["responses"].append({"session_id": row["session_id"]} | answer)
    expected = adjusted_for(np.eye(4)[chosen][:, 2:])
    assert export.results().primary.contrasts[0].difference == expected


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("effort", "was measured after the conditions had begun to differ"),
        ("prior_grade", "is missing for every student"),
    ],
)
def test_a_planned_covariate_that_cannot_be_used_is_named_beside_the_result(export, name, cause):
    study(export, [PRACTICE, {"id": "ask", "questionnaire": [EFFORT]}, EXAM], covariates=[name])
    measure(export, "effort", [1, 2, 3, 1, 2, 3, 3, 3])
    primary = export.results().primary
    assert primary.contrasts[0].difference == pytest.approx(-3.25)
    assert primary.departures[0].startswith(f"The covariate {name} {cause}")


def test_other_covariates_than_the_plans_make_every_result_exploratory(export):
    study(export, [PRE, PRACTICE, EXAM])
    measure(export, "pre", BEFORE)
    results = export.results(covariates=["pre"])
    assert results.primary.contrasts[0].difference == adjusted_for(BEFORE)
    assert not results.primary.confirmatory
    assert all(model.exploratory for model in results.models)
    assert "assigns by student" in export.mistake(assign_by="class")


def test_only_the_plans_contrasts_are_confirmatory_and_they_keep_its_order(export):
    plan = {"primary_outcome": "exam", "contrasts": ["hints vs. Alone", "New - Alone"]}
    conditions = [ALONE, HINTS, ALONE | {"name": "New"}]
    export.designs = [of_lessons([PRACTICE, EXAM], conditions=conditions, analysis=plan)]
    for arm, exam in zip([*ARMS, "New", "New"], [*EXAMS, 2, 3], strict=True):
        enrol(export, arm, exam)
    first, second, other = export.results().models
    assert (first.conditions, first.difference) == (("Hints", "Alone"), pytest.approx(3.25))
    assert (first.p_holm, second.p_holm) == pytest.approx((2 * first.p, second.p))
    assert [each.exploratory for each in (first, second, other)] == [False, False, True]


def test_the_estimate_with_everyone_stands_beside_an_exclusion(export):
    plan = {"primary_outcome": "exam", "exclude": ["abandoned"], "covariates": ["pre"]}
    export.designs = [of_lessons([PRE, PRACTICE, EXAM], analysis=plan)]
    for arm, exam in zip(ARMS, EXAMS, strict=True):
        enrol(export, arm, exam, status="abandoned" if exam == 1 else "finished")
    measure(export, "pre", BEFORE)
    results = export.results()
    [planned], [everyone] = results.primary.contrasts, results.primary.intention_to_treat
    assert (planned.n, everyone.n, everyone.difference) == (7, 8, adjusted_for(BEFORE))
    [bounds] = results.primary.bounds
    assert bounds.trimmed == pytest.approx((4 - 22 / 3, 4 - 17 / 3))
    assert bounds.worst_case == pytest.approx((3 - 6.5, 5.25 - 6.5))
    assert "Intention to treat: with any values of the 1 student" in words_of(results)


def test_points_and_subscales_reach_the_papers_analysis(export):
    test = [
        {"id": "one", "text": "One?", "answer": "1", "points": 2.5, "subscale": "transfer"},
        {"id": "two", "text": "Two?", "answer": "2"},
    ]
    export.designs = [
        design(posttest=test, score_name="Quality", analysis={"primary_outcome": "transfer"})
    ]
    for number, (one, two) in enumerate([(2.5, 1), (1.25, 0), (0, 1), (0, 0)]):
        whose = {"participant_id": f"p{number}", "condition": f"V{1 + number // 2}"}
        session = export.student(**whose, posttest_score=one + two, pf_score=1)
        for item, points, most in (("one", one, 2.5), ("two", two, 1)):
            marks = {"correct": int(points == most), "points": points, "out_of": most}
            export.tables["tests"].append(
                {"session_id": session, "test": "posttest", "item": item} | marks
            )
        value = {"outcome": "transfer", "value": one, "out_of": 2.5, "design_version": 1}
        export.tables["outcomes"].append(whose | {"lesson": "lesson"} | value)
    results = export.results()
    [planned] = results.primary.contrasts
    assert (planned.outcome, planned.difference) == ("transfer", pytest.approx(1.875))
    assert only(results.means, outcome="posttest", condition="V1").mean == 2.375
    assert only(results.outcomes, id="posttest").high == 3.5
    assert only(results.scales, outcome="posttest").items[0].mean == 3.75 / 4
    assert "Failure score" not in words_of(results)
    assert "Quality" in words_of(results)


def test_the_intraclass_correlation_is_that_of_an_analysis_of_variance():
    values = np.random.default_rng(1).normal(size=(6, 5)) + np.arange(6)[:, None] % 3
    between, inside = 5 * values.mean(axis=1).var(ddof=1), values.var(axis=1, ddof=1).mean()
    classes = np.repeat(np.arange(6), 5)
    found = intraclass_correlation(values.ravel(), classes, np.zeros_like(classes))
    assert found == pytest.approx((between - inside) / (between + 4 * inside))
    # What the arms differ by is no difference between classes.
    plain, shifted = (
        intraclass_correlation(values.ravel() + effect * (classes // 3), classes, classes // 3)
        for effect in (0, 10)
    )
    assert shifted == pytest.approx(plain)


@pytest.mark.parametrize("seed", range(20))
def test_the_bounds_hold_the_difference_that_attrition_hid(seed):
    chance = np.random.default_rng(seed)
    values, kept = chance.integers(0, 11, 30).astype(float), chance.random(30) < 0.7
    # The same students in both arms, with no effect, and only one arm loses any.
    arms = Followed(values, 30), Followed(values[kept], 30)
    for low, high in (trimming_bounds(*arms), worst_case_bounds(*arms, (0, 10))):
        assert low - 1e-9 <= 0 <= high + 1e-9


@pytest.mark.parametrize("covariates", [[], ["exam"]])
def test_an_outcome_that_is_also_a_baseline_is_compared_only_afterwards(export, covariates):
    study(export, [EXAM], [PRACTICE, EXAM], covariates=covariates)
    for row in export.tables["outcomes"]:
        if row["lesson"] == "day1":
            row["value"] = BEFORE[int(row["participant_id"][1:])]
    results = export.results()
    [model] = results.primary.contrasts
    assert model.difference == (adjusted_for(BEFORE) if covariates else pytest.approx(-3.25))
    assert (model.n, results.baseline[0].groups[0].mean) == (8, 2.25)
    assert not any("compared only" in warning for warning in results.warnings)


def test_a_lesson_that_is_yet_to_come_makes_the_result_provisional(export):
    export.designs = [of_lessons([PRACTICE, EXAM], [PRACTICE, EXAM])]
    for arm, exam in zip(ARMS, EXAMS, strict=True):
        enrol(export, arm, exam)
    primary = export.results().primary
    assert primary.provisional == ("there are no values to compare from day2",)
    assert [(arm.due, arm.measured) for arm in primary.followup] == [(8, 4), (8, 4)]


@pytest.mark.parametrize("assign_by", ["student", "class"])
@pytest.mark.parametrize("before", [BEFORE, [0] * 7 + [None]])
def test_the_short_form_adjusts_for_a_pretest_that_varies(export, assign_by, before):
    tests = {name: [EXAM["test"][0] | {"points": 9}] for name in ("pretest", "posttest")}
    export.designs = [
        design(**tests, assign_by=assign_by, analysis={"primary_outcome": "posttest"})
    ]
    for number, scores in enumerate(zip(before, EXAMS, strict=True)):
        whose = {"participant_id": f"p{number}", "condition": f"V{1 + number // 4}"}
        whose |= {"lesson": "lesson", "class_id": f"c{number // 2 * (assign_by == 'class')}"}
        export.student(**whose, step="problems", pretest_score=scores[0], posttest_score=scores[1])
        for name, value in zip(tests, scores, strict=True):
            export.tables["outcomes"].append(whose | {"outcome": name, "value": value})
    [model] = export.results().primary.contrasts
    assert model.n == 8
    assert model.difference == (adjusted_for(BEFORE) if any(before) else pytest.approx(-3.25))


def test_the_methods_count_those_whom_a_covariate_costs(export):
    study(export, [PRE, PRACTICE, EXAM], covariates=["pre"])
    measure(export, "pre", BEFORE[:6])
    said = words_of(export.results())
    assert ("The model takes only 6 of them" in said, "intention to treat" in said) == (True, False)
