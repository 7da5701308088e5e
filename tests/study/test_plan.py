import pytest
from scipy import stats

from app.files.mistakes import Mistakes, checked
from app.study.gallery import load_template
from app.study.plan import AnalysisPlan
from app.study.power import PowerModel, power_of
from app.study.protocol import Protocol


def model(weights=(1, 1), by_class=False, **plan):
    return PowerModel(
        AnalysisPlan(**plan), dict(zip("ABCDEFGHIJK", weights, strict=False)), by_class
    )


def with_plan(template, **plan):
    written = load_template(template).written()
    return checked(Protocol, written | {"analysis": written["analysis"] | plan})


# Cohen (1992), "A power primer", Table 2, for each group. His 393 is 393.4, which is rounded up.
@pytest.mark.parametrize(("effect", "each"), [(0.2, 394), (0.5, 64), (0.8, 26)])
def test_the_students_needed_are_the_published_numbers(effect, each):
    assert model(effect_size=effect).students_needed() == 2 * each


def test_the_power_of_unequal_groups_agrees_with_simulated_t_tests():
    first = stats.norm.rvs(0.8, size=(20_000, 15), random_state=1)
    second = stats.norm.rvs(size=(20_000, 30), random_state=2)
    simulated = (stats.ttest_ind(first, second, axis=1).pvalue < 0.05 / 3).mean()
    assert model([3, 1, 2], effect_size=0.8).power(90) == pytest.approx(simulated, abs=0.01)


def test_whole_classes_have_the_power_of_a_t_test_on_their_means():
    means = model(effect_size=0.5 / (0.15 + 0.85 / 25) ** 0.5)
    assert model(by_class=True).power(500) == pytest.approx(means.power(20))
    assert model(by_class=True).students_needed() == 25 * means.students_needed()


def test_fewer_contrasts_and_a_covariate_need_fewer_students_and_attrition_more():
    changes = (
        {"contrasts": "Plain vs Alone"},
        {},
        {"explained": 0},
        {"explained": 0, "attrition": 0.9},
    )
    needed = [power_of(with_plan("tutor-or-none", **each), 600) for each in changes]
    powers = [each.power_with_codes for each in needed]
    assert powers == sorted({*powers}, reverse=True)
    assert "45 classes of 25" in needed[1].words


def test_the_edges_give_no_nonsense():
    assert model().power(0) == model(by_class=True).power(50) == 0
    assert model(effect_size=3).students_needed() == 8
    assert model([1, 1, *[100] * 9], effect_size=0.05, power=0.999).students_needed() is None


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"contrasts": "Hint vs Alone"}, "there is no condition 'Hint'; did you mean 'Hints'"),
        ({"contrasts": "Hints"}, "name two conditions"),
        ({"contrasts": "Hints vs Alone, alone vs hints"}, "given twice"),
        ({"covariates": "practice"}, "'practice' is measured once the conditions have begun"),
        ({"icc": "15"}, "icc"),
    ],
)
def test_a_plan_that_cannot_be_followed_is_refused(plan, cause):
    with pytest.raises(Mistakes, match=cause):
        with_plan("hints", **plan)
