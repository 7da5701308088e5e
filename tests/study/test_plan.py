import pytest
from scipy import stats

from app.study.plan import AnalysisPlan, estimate, power, students_needed


# Cohen (1992), "A power primer", Table 2, for each group. His 393 is 393.4, which is rounded up.
@pytest.mark.parametrize(
    ("effect", "alpha", "each"), [(0.2, 0.05, 394), (0.5, 0.05, 64), (0.8, 0.05, 26)]
)
def test_the_students_needed_are_the_published_numbers(effect, alpha, each):
    assert students_needed(AnalysisPlan(effect_size=effect, alpha=alpha), [1, 1]) == 2 * each


def test_the_power_of_unequal_groups_agrees_with_simulated_t_tests():
    first = stats.norm.rvs(0.8, size=(20_000, 15), random_state=1)
    second = stats.norm.rvs(size=(20_000, 30), random_state=2)
    simulated = (stats.ttest_ind(first, second, axis=1).pvalue < 0.05 / 3).mean()
    assert power(AnalysisPlan(effect_size=0.8), [3, 1, 2], 90) == pytest.approx(simulated, abs=0.01)


def test_the_edges_give_no_nonsense():
    assert estimate(AnalysisPlan(), [1]) is None
    assert power(AnalysisPlan(), [1, 1], 0) == 0
    assert students_needed(AnalysisPlan(effect_size=3), [1, 1]) == 8
    assert students_needed(AnalysisPlan(effect_size=0.05, power=0.999), [1, 1, *[100] * 9]) is None
