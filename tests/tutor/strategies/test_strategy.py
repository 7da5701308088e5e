import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import UserError
from app.tutor.select import select
from app.tutor.strategies.logic import parse_when
from app.tutor.strategies.strategy import Strategy, load_strategy
from tests.support.graphs import CONDITIONS

LETTERS = {"a": "a", "b": "b", "c": "c"}


@pytest.fixture
def load(tmp_path):
    def load(arrow, more=""):
        path = tmp_path / "mine.yaml"
        path.write_text(f"name: mine\nstart: []\narrows:\n  - {arrow}\n{more}")
        return load_strategy(str(path))

    return load


def test_the_papers_vocabulary_is_whole():
    strategy = load_strategy("productive-failure")
    assert "".join(strategy.features) == "abcdefghijklm"
    assert len(strategy.intents) == 16
    assert [name for name, intent in strategy.intents.items() if not intent.instruction] == [
        "other"
    ]


def test_a_stored_strategy_is_the_same_strategy():
    strategy = load_strategy("productive-failure")
    assert Strategy.model_validate_json(strategy.model_dump_json()) == strategy


@given(CONDITIONS, st.sets(st.sampled_from("abc")))
def test_conditions_mean_what_they_do_in_boolean_logic(text, held):
    assert parse_when(text, LETTERS)(held) == eval(text, {name: name in held for name in LETTERS})


@given(st.lists(st.sampled_from(["a", "z", "and", "or", "not", "(", ")", "always", "!"])))
def test_any_text_is_a_condition_or_a_clear_error(words):
    with contextlib.suppress(ValueError):
        assert parse_when(" ".join(words), LETTERS)({"a"}) in (True, False)


def test_features_may_be_named_and_case_is_ignored(load):
    strategy = load("{from: Any, when: Asks_How AND NOT d, to: Hint}")
    assert select(strategy, set(), {"g"}).intents == ("hint",)
    assert select(strategy, set(), {"g", "d"}).intents == ()


def test_a_strategy_may_bring_its_own_vocabulary(load):
    strategy = load(
        "{from: any, when: stuck, to: nudge}",
        "features: {s: {name: stuck, description: is stuck}}\nintents: {nudge: {instruction: Go.}}",
    )
    assert select(strategy, set(), {"s"}).intents == ("nudge",)


@pytest.mark.parametrize(
    ("arrow", "message"),
    [
        ("{from: any, when: a, to: hnit}", "'hnit' is not an intent; did you mean 'hint'"),
        ("{from: anny, when: a, to: hint}", "'anny' is not an intent"),
        ("{from: any, when: unclera, to: hint}", "'unclera' is not a feature; did you mean 'uncl"),
        ("{from: any, when: (a or b, to: hint}", "a bracket .* is not closed"),
        ("{from: any, when: a b, to: hint}", "expected 'and' or 'or' before 'b'"),
        ("{from: any, when: a and, to: hint}", ".* ends where a feature should be"),
        ("{from: any, when: __import__('os'), to: hint}", "'__import__' is not a feature"),
        ("{from: any, when: " + "(" * 30 + "a, to: hint}", ".*nested 20 deep at most"),
        ("{from: any, when: " + "a or " * 200 + "a, to: hint}", ".*500 characters at most"),
        ("{from: any, to: hint}", "'when' is missing"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named_with_its_line(load, arrow, message):
    with pytest.raises(UserError, match=f"line 4: {message}"):
        load(arrow)
