from collections import Counter
from itertools import pairwise, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.study.codes import new_code, printed, read_code
from app.study.randomisation import balanced_orders, draw, sample

EVEN = {"V1": 1, "V2": 1}


@given(st.text(), st.dictionaries(st.sampled_from("ABCD"), st.integers(1, 4), min_size=1))
def test_every_block_keeps_to_the_weights(seed, weights):
    size = 2 * sum(weights.values())
    for start in (0, size):
        drawn = Counter(draw(seed, "class", weights, start + place) for place in range(size))
        assert drawn == {name: 2 * weight for name, weight in weights.items()}


def test_every_order_of_a_block_is_about_as_likely():
    orders = Counter(
        tuple(draw(str(seed), "class", EVEN, place) for place in range(4)) for seed in range(1200)
    )
    assert len(orders) == 6
    assert all(150 < count < 250 for count in orders.values())


def test_a_recorded_seed_gives_the_same_draws_in_every_release():
    drawn = "".join(draw("seed", "class", EVEN, place)[1] for place in range(16))
    assert drawn == "1212221112212121"


@given(st.sampled_from(["", " ", "-", " - ", "\u2013", "\u00a0"]), st.booleans())
def test_a_code_is_read_however_it_is_typed(between, lower):
    code = new_code()
    typed = f" {between.join(printed(code))} "
    assert read_code(typed.lower() if lower else typed) == code


def test_codes_hold_no_look_alikes():
    assert set("".join(new_code() for _ in range(500))).isdisjoint("0OQ1IL2Z5S6G8BUV")


@given(st.lists(st.integers(0, 3), max_size=60), st.integers(0, 100))
def test_a_sample_is_the_share_of_each_stratum(kinds, percent):
    strata = {f"s{number}": kind for number, kind in enumerate(kinds)}
    drawn = sample("seed", strata, percent)
    assert len(drawn) - 1 < len(kinds) * percent / 100 <= len(drawn)
    assert drawn == sample("seed", dict(reversed(strata.items())), percent)
    assert drawn <= sample("seed", strata, min(100, percent + 10))
    for kind in set(kinds):
        share = kinds.count(kind) * len(drawn) / len(kinds)
        assert abs(sum(strata[it] == kind for it in drawn) - share) <= 2


@pytest.mark.parametrize("size", range(2, 13))
def test_orders_put_each_condition_as_often_in_each_place_and_after_each_other(size):
    names = "ABCDEFGHIJKL"[:size]
    orders, times = balanced_orders(names), 1 + size % 2
    assert len({*orders}) == len(orders) == size * times
    places = Counter(placed for order in orders for placed in enumerate(order))
    assert places == dict.fromkeys(product(range(size), names), times)
    pairs = Counter(pair for order in orders for pair in pairwise(order))
    assert pairs == dict.fromkeys(permutations(names, 2), times)
