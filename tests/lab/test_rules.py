import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from app.lab.results.intervals import mean_of, share_of
from app.lab.runs.calls import CallLimit
from app.lab.runs.differences import differences
from tests.support.waiting import run


def test_intervals_agree_with_scipys():
    values = [1, 2, 2, 3, 2, 1, 3]
    assert mean_of("", {}, values, 4).ci95 == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )
    wilson, exact = (
        stats.binomtest(k, 7).proportion_ci(method=it) for k, it in ((2, "wilson"), (7, "exact"))
    )
    assert share_of("", {}, [True] * 2 + [False] * 5).ci95 == pytest.approx(wilson)
    assert mean_of("", {}, [4] * 7, 4).ci95 == pytest.approx((4 * exact.low, 4))
    assert mean_of("", {}, [1] * 3).ci95 == pytest.approx(
        stats.chi2.ppf([0.025, 0.975], [6, 8]) / 6
    )


@given(st.lists(st.none() | st.integers(0, 4), max_size=8), st.sampled_from([4, None]))
def test_a_mean_has_an_interval_of_some_width_and_a_failure_moves_nothing(values, most):
    found, known = mean_of("", {}, values, most), [it for it in values if it is not None]
    assert (found.n, found.failed) == (len(known), values.count(None))
    assert found.ci95 == mean_of("", {}, known, most).ci95
    if known:
        low, high = found.ci95
        assert 0 <= low <= found.mean <= high <= (most or high)
        assert low < high
    else:
        assert found.mean is None


_NAMED = st.fixed_dictionaries({"name": st.sampled_from("ab"), "size": st.integers(0, 1)})
_SETTINGS = st.dictionaries(
    st.sampled_from("xy"),
    st.integers(0, 1) | st.text("ab ", max_size=2) | st.lists(_NAMED, max_size=3),
    min_size=2,
)


@given(_SETTINGS, _SETTINGS)
def test_settings_differ_just_when_a_difference_is_named(first, second):
    assert bool(differences(first, second)) == (first != second)


def test_a_long_text_is_shown_where_it_changed():
    (found,) = differences({"prompt": "word " * 100 + "brief"}, {"prompt": "word " * 100 + "long"})
    assert (found.first[-10:], found.second[-9:]) == ("word brief", "word long")


def test_a_call_limit_lets_the_lowest_place_in_and_outlasts_those_who_give_up():
    async def queue():
        call_limit, passed = CallLimit(0), []

        async def one(place):
            async with call_limit.passing(lambda: place):
                passed.append(place)
                await asyncio.sleep(0)

        tasks = {place: asyncio.create_task(one(place)) for place in (3, 1, 0, 4, 2)}
        await asyncio.sleep(0)
        tasks[0].cancel()
        call_limit.resize(1)
        tasks[1].cancel()  # It has just been let in, and has not yet woken.
        await asyncio.wait(tasks.values())
        return passed

    assert run(queue()) == [2, 3, 4]
