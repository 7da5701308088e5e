from itertools import combinations

import pytest

from app.tutor.select import select
from app.tutor.strategies.strategy import load_strategy
from tests.support.cases import cases

GRAPHS = ["productive-failure", "productive-failure-released"]
LETTERS = "abcdefghijklm"


def by_the_table(graph, now, features):
    """The rules of the paper, written out apart from the strategy files and their parser."""
    a, b, c, d, e, f, g, h, i, j, k, l, m = (letter in features for letter in LETTERS)  # noqa: E741
    guiding, seeking = "guide_self_correction" in now, "seek_strategy" in now
    released_hint = seeking and g and (d or f) and (l or k)
    rules = {
        "reflect": k,
        "offload": i or (guiding and c),
        "state": h,
        "elicit_articulation": (e and not g) or ("prompt_intuition" in now and f),
        "guide_self_correction": a or b or c,
        "seek_strategy": (d and not (a or b or c)) or (guiding and f),
        "identify_limits": "farewell" not in now and j and not k,
        "farewell": "reflect" in now or "farewell" in now,
        "correct": guiding and not f and (a or b),
        "prompt_intuition": seeking and g and not d and not f,
        "hint": released_hint if graph.endswith("released") else l or m,
    }
    chosen = {intent for intent, holds in rules.items() if holds}
    if not chosen and (f or g):
        chosen = {"seek_strategy"}
    if chosen & {"correct", "offload"}:
        chosen.discard("guide_self_correction")
    return tuple(sorted(chosen))


@pytest.mark.parametrize("graph", GRAPHS)
def test_selection_cases(graph):
    strategy = load_strategy(graph)
    for case in cases("selection"):
        chosen = select(strategy, set(case["intents"]), set(case["features"]))
        assert list(chosen.intents) == case[graph], case


@pytest.mark.parametrize("graph", GRAPHS)
def test_every_set_of_features_from_every_intent_that_has_an_arrow(graph):
    strategy = load_strategy(graph)
    sources = ["guide_self_correction", "seek_strategy", "prompt_intuition", "reflect", "farewell"]
    feature_sets = [set(held) for size in range(14) for held in combinations(LETTERS, size)]
    for now in [set(), *({source} for source in sources), set(strategy.intents)]:
        for features in feature_sets:
            assert select(strategy, now, features).intents == by_the_table(graph, now, features)


def test_a_selection_says_how_it_came_about():
    strategy = load_strategy("productive-failure")
    displacing = select(strategy, {"guide_self_correction"}, {"a"})
    assert [arrow.when for arrow in displacing.arrows] == ["a or b or c", "not f and (a or b)"]
    assert displacing.displaced == ("guide_self_correction",)
    falling_back = select(strategy, {"hint"}, {"f"})
    assert falling_back.arrows == ()
    assert [fallback.when for fallback in falling_back.fallbacks] == ["f or g"]
