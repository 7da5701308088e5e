"""Trials in a strategy: what is refused, what is selected, and what the check sees."""

import itertools
import json
import random
from statistics import fmean

import pytest

from app.files.mistakes import Mistakes, checked
from app.tutor.draws import trial_draw
from app.tutor.select import select
from app.tutor.strategies.check import strategy_warnings
from app.tutor.strategies.reach import explore
from app.tutor.strategies.strategy import Strategy, load_strategy

TRIAL = {"id": "after_error", "chance": "0,5", "otherwise": "Hint", "success": "f and not a"}
ARROW = {"from": "any", "when": "a", "to": "correct"}


def strategy(*others, fallbacks=(), displacements=(), **trial):
    arrows = [ARROW | {"trial": TRIAL | trial}, *others]
    rules = {"arrows": arrows, "fallbacks": [*fallbacks], "displacements": [*displacements]}
    return checked(Strategy, {"name": "mine", "start": []} | rules)


def warnings(made):
    return " ".join(text for _, text in strategy_warnings(made))


@pytest.mark.parametrize(
    ("trial", "key", "cause"),
    [
        ({"chance": "0.05"}, "chance", "0.1"),
        ({"chance": "0.95"}, "chance", "0.9"),
        ({"chance": "nan"}, "chance", "chance"),
        ({"success": "f and not z"}, "success", "'z' is not a feature"),
        ({"success": ""}, "success", "empty"),
        ({"otherwise": "hnt"}, "otherwise", "did you mean 'hint'"),
        ({"otherwise": "correct"}, "otherwise", "nothing is compared"),
    ],
)
def test_a_trial_that_cannot_run_is_refused_at_its_key(trial, key, cause):
    with pytest.raises(Mistakes, match=cause) as raised:
        strategy(**trial)
    assert [each.place for each in raised.value.found] == [("arrows", 0, "trial", key)]


def test_two_trials_may_not_share_an_id():
    with pytest.raises(Mistakes, match="another trial has the id 'after_error'"):
        strategy(ARROW | {"when": "b", "trial": TRIAL | {"id": "After_Error"}})


def test_a_draw_picks_the_side_and_a_side_of_nothing_wakes_no_fallback():
    always = [{"when": "always", "to": "state"}]
    for otherwise, expected in (("hint", ("hint",)), ("", ())):
        made = strategy(fallbacks=always, otherwise=otherwise)
        drawn, other = (select(made, set(), {"a"}, {"after_error": it}) for it in (True, False))
        assert (drawn.intents, other.intents) == (("correct",), expected)
        assert (drawn.draws, other.draws) == ((("after_error", True),), (("after_error", False),))
        idle = select(made, set(), {"b"}, {"after_error": False})
        assert (idle.intents, "draws" in idle.model_dump()) == (("state",), False)


def test_the_check_follows_both_sides():
    after_hint = {"from": "hint", "when": "f", "to": "reflect"}
    assert "can never fire" not in warnings(strategy(after_hint))
    assert "can never fire" in warnings(strategy(after_hint, otherwise=""))
    assert "'hint' too, whatever is drawn" in warnings(strategy(ARROW | {"to": "hint"}))
    drops = [{"by": "state", "drop": "hint"}]
    made = strategy(ARROW | {"to": "state"}, displacements=drops)
    assert "'hint' is always displaced" in warnings(made)
    assert "trial" not in warnings(load_strategy("productive-failure-trials"))


@pytest.mark.parametrize("seed", range(25))
def test_the_check_reaches_just_what_selection_can(seed):
    chance, names = random.Random(seed), ["hint", "state", "correct", "reflect"]
    arrows = []
    for number in range(4):
        to, other = chance.sample(names, 2)
        when = chance.choice(["a", "b", "a and not b", "always"])
        arrows.append({"from": chance.choice(["any", *names]), "when": when, "to": to})
        if number % 2:
            trial = {"id": f"t{number}", "otherwise": chance.choice([other, ""]), "success": "f"}
            arrows[-1]["trial"] = trial
    made = checked(Strategy, {"name": "mine", "start": ["hint"], "arrows": arrows})
    states, fired = [frozenset(made.start)], set()
    for state in states:
        for held, first, second in itertools.product(("", "a", "b", "ab"), *[(True, False)] * 2):
            selection = select(made, state, {*held}, {"t1": first, "t3": second})
            fired.update(selection.arrows)
            states += {frozenset(selection.intents)}.difference(states)
    assert explore(made).fired == fired


def test_draws_have_their_chance_and_follow_from_all_four_keys():
    def draws(seed="seed", session="s", trial="t", chance=0.5):
        return [trial_draw(seed, session, turn, trial, chance) for turn in range(4000)]

    assert fmean(draws(chance=0.2)) == pytest.approx(0.2, abs=0.02)
    for other in (draws(seed="x"), draws(session="x"), draws(trial="x"), [*draws()[1:], True]):
        assert fmean(map(bool.__eq__, draws(), other)) == pytest.approx(0.5, abs=0.03)


def test_the_command_takes_a_lines_draws(stratl):
    lines = [
        {"intents": [], "features": "a"} | each for each in ({}, {"draws": {"after_error": 0}})
    ]
    given = "\n".join(map(json.dumps, lines))
    printed = stratl("strategy", "select", "productive-failure-trials", stdin=given).stdout
    assert [*map(json.loads, printed.splitlines())] == [
        {"intents": ["guide_self_correction"], "draws": {"after_error": True}},
        {"intents": ["hint"], "draws": {"after_error": False}},
    ]
