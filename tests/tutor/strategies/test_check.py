from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.files.yaml_documents import FileMistakes, parse_yaml
from app.tutor.select import select
from app.tutor.strategies.check import strategy_warnings
from app.tutor.strategies.reach import explore
from app.tutor.strategies.strategy import Strategy, load_strategy
from tests.support.graphs import LETTERS, small_strategies

OWN = """\
name: mine
start: ask
intents:
  ask: Ask.
  tell: {instruction: Tell., contradicts: ask}
arrows:
  - {from: any, when: a, to: ask}
"""


def mistakes(text):
    with pytest.raises(FileMistakes) as raised:
        parse_yaml(text, "mine.yaml").read(Strategy)
    return raised.value.found


def warnings(text):
    document = parse_yaml(text, "mine.yaml")
    return [(document.line(it.place), it.text) for it in strategy_warnings(document.read(Strategy))]


def test_every_mistake_is_named_once_with_its_line():
    found = mistakes(
        """\
name: mine
titel: Mine
start: [seek_stratgy]
arrows:
  - {from: any, wen: a, to: hint}
  - from:
      - hint
      - corect
    when: asks_hw
    to: give hint
  - {from: [], when: a or or b, to: hint, to: state}
fallback: []
"""
    )
    assert found == [
        (2, "'titel' is not a known key; did you mean 'title'?"),
        (3, "'seek_stratgy' is not an intent; did you mean 'seek_strategy'?"),
        (5, "'wen' is not a known key; did you mean 'when'?"),
        (8, "'corect' is not an intent; did you mean 'correct'?"),
        (9, "'asks_hw' is not a feature; did you mean 'asks_how'?"),
        (10, "'give hint' is not an intent; did you mean 'hint'?"),
        (11, "'to' is given twice."),
        (11, "from: at least one is needed."),
        (11, "a feature is missing before 'or' in 'a or or b'."),
        (12, "'fallback' is not a known key; did you mean 'fallbacks'?"),
    ]


@pytest.mark.parametrize(
    ("more", "line", "cause"),
    [
        ("  - {from: any, when: a, to: hint}", 8, "`extends: paper` keeps"),
        ("extends: papers", 8, "did you mean 'paper'"),
        ("features:\n  a: {name: not, description: x}", 9, "the name 'not' is taken"),
        (
            "features:\n  a: {name: xx, description: x}\n  yy: {name: zz, description: y}",
            10,
            "a to z",
        ),
        ("guards: [{instruction: No., unless: tel}]", 8, "did you mean 'tell'"),
        ("implications: [{problem_kind: invent, when: a, then: b}]", 8, "mean 'invention'"),
        ("title: Note: this", 8, "put text that holds a colon in quotes"),
        ("fallbacks: ask", 8, "write a list"),
    ],
)
def test_a_mistake_comes_with_advice(more, line, cause):
    ((found_line, found_cause),) = mistakes(OWN + more)
    assert found_line == line
    assert cause in found_cause


def test_a_flood_of_mistakes_is_cut_short():
    assert len(mistakes(OWN + "  - {from: any, when: zz, to: nothing}\n" * 500)) == 50


@given(st.data())
def test_any_value_anywhere_is_read_or_named_as_a_mistake(data):
    lines = (OWN + "extends: paper\nfeatures:\n  n:\n    name: new\n    description: x").split("\n")
    number = data.draw(st.integers(0, len(lines) - 1))
    odd = data.draw(st.sampled_from(["", "x", "[x]", "[[x]]", "{x: y}", "[{x: [y]}]", '"\\ud800"']))
    lines[number] = f"{lines[number].partition(':')[0]}: {odd}"
    try:
        assert isinstance(warnings("\n".join(lines)), list)
    except FileMistakes as refusal:
        found = refusal.found
        assert all(1 <= line <= len(lines) for line, _ in found)


def test_extending_the_paper_keeps_its_vocabulary_and_changes_only_what_is_given():
    text = OWN.replace("  ask: Ask.", "  ask: Ask.\n  hint: Nudge.") + "extends: paper"
    strategy = parse_yaml(text, "mine.yaml").read(Strategy)
    assert len(strategy.intents) == 18
    assert (strategy.intents["hint"].group, strategy.intents["hint"].instruction) == (
        "scaffolding",
        "Nudge.",
    )
    assert len(strategy.guards) == 2
    assert Strategy.model_validate(strategy.model_dump()) == strategy


@pytest.mark.parametrize(
    ("more", "line", "text"),
    [
        ("", 5, "'tell' is unreachable: no arrow leads to it"),
        ("  - {from: any, when: b and not b, to: tell}", 8, "'b and not b' never holds"),
        ("  - {from: tell, when: b, to: tell}", 8, "'tell' is never current"),
        ("  - {from: tell, when: b, to: tell}", 5, "no arrow to it ever selects it"),
        ("  - {from: ask, unless: ask, when: b, to: tell}", 8, "never current without 'ask'"),
        ("fallbacks: [{when: a and b, to: tell}]", 8, "so does an arrow's"),
        ("displacements: [{by: ask, drop: ask}]", 7, "always displaced"),
        ("displacements: [{by: ask, drop: tell}, {by: tell, drop: ask}]", 8, "displaces the other"),
        ("  - {from: ask, when: b, to: tell}", 8, "'wrong_method' and 'algebra_error'"),
    ],
)
def test_a_doubtful_rule_is_warned_of(more, line, text):
    assert [found for found, words in warnings(OWN + more) if text in words] == [line]


@pytest.mark.parametrize(
    "more",
    [
        "  - {from: any, when: b and not a, to: tell}",
        "  - {from: any, when: b, to: tell}\ndisplacements: [{by: tell, drop: ask}]",
    ],
)
def test_intents_that_cannot_meet_do_not_contradict(more):
    assert warnings(OWN + more) == []


def test_the_papers_known_weaknesses_are_found():
    goodbye, affective = (it.text for it in strategy_warnings(load_strategy("productive-failure")))
    assert goodbye.startswith("'farewell' contradicts")
    assert affective.endswith("'challenge', 'confidence', 'control' and 'curiosity'.")


@given(small_strategies())
def test_the_search_finds_just_what_selecting_turn_by_turn_does(strategy):
    messages = [set(held) for size in range(4) for held in combinations(LETTERS, size)]
    states, fired, effective, clashes = [frozenset(strategy.start)], set(), set(), set()
    for state in states:
        for features in messages:
            chosen = select(strategy, state, features)
            rules, intents = {*chosen.arrows, *chosen.fallbacks}, frozenset(chosen.intents)
            fired |= rules
            effective |= {rule for rule in rules if rule.to in intents}
            clashes |= {
                (name, other)
                for name in intents
                for other in intents.intersection(strategy.intents[name].contradicts) - {name}
            }
            states += [intents] if intents not in states else []
    reach = explore(strategy)
    assert (reach.fired, reach.effective, set(reach.contradictions)) == (fired, effective, clashes)
    for pair, example in reach.contradictions.items():
        assert {*pair} <= {*select(strategy, example.current, set(example.features)).intents}


def test_a_graph_too_large_to_search_says_so_and_accuses_no_arrow():
    letters = "abcdefghijklmnopqrstuvwxyz"
    strategy = Strategy(
        name="large",
        start="on_a",
        features={it: {"name": f"has_{it}", "description": it} for it in letters},
        intents={f"on_{it}": "Go." for it in letters},
        arrows=[
            {"from": "any", "unless": f"on_{it}", "when": it, "to": f"on_{it}"} for it in letters
        ],
    )
    (doubt,) = strategy_warnings(strategy)
    assert "warnings may be missing" in doubt.text
