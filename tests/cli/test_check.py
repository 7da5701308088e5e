import json

import pytest

from app.content.check import doubts
from app.content.problem import load_problem
from app.resources import PROBLEMS
from tests.support.command import PROGRAM

WRONG = "name: mine\nstart: hnit\narrows:\n  - {from: any, when: a and, to: hint}\n"


@pytest.fixture
def database_url():
    return None


def test_strategy_check_names_each_mistake_and_fails(stratl):
    (stratl.folder / "mine.yaml").write_text(WRONG)
    message = stratl.mistake("strategy", "check", "mine.yaml")
    assert "mine.yaml, line 2: 'hnit' is not an intent; did you mean 'hint'?" in message
    assert "mine.yaml, line 4: 'a and' ends where a feature should be." in message

    result = stratl("strategy", "check", "-", "--json", stdin=WRONG)
    assert result.returncode == 1
    assert [mistake["line"] for mistake in json.loads(result.stdout)["mistakes"]] == [2, 4]


def test_warnings_alone_do_not_fail(stratl):
    result = stratl("strategy", "check", "productive-failure", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"], len(report["warnings"])) == (0, True, 2)


def test_problem_list_has_the_bank(stratl):
    bank = json.loads(stratl("problem", "list", "--json").stdout)
    _, *rows = stratl("problem", "list").stdout.splitlines()
    assert [problem["id"] for problem in bank] == [row.split()[0] for row in rows]
    assert len(bank) == 20


def test_problem_check_prints_any_title_on_any_terminal(stratl):
    stratl.program = PROGRAM
    stratl.settings["PYTHONIOENCODING"] = "ascii"
    text = (PROBLEMS / "country.yaml").read_text().replace("title: Seats", "title: Sièges")
    assert "is valid: 'Si\\xe8ges" in stratl("problem", "check", "-", stdin=text).stdout


def test_problem_check_names_each_mistake(stratl):
    text = (PROBLEMS / "country.yaml").read_text().replace("ill-s", "il-s").replace("grade", "grad")
    message = stratl.mistake("problem", "check", "-", stdin=text)
    assert (
        "line 4: kind: 'il-structured' is not a choice; did you mean 'ill-structured'?" in message
    )
    assert "line 5: 'grad' is not a known key; did you mean 'grade'?" in message


@pytest.mark.parametrize(
    ("statement", "warning"),
    [
        (r"Is \frac{1}{2} more?", r"\frac is outside a formula"),
        ("Is $x^2 more?", "$x^2 is outside a formula"),
        ("| A | B |\n| 1 | 2 |", "a table will show as plain text"),
        ("![plan](plan.png)", "pictures are not shown"),
        (load_problem("country").solution, "it holds the solution"),
    ],
    ids=range(5),
)
def test_text_that_will_not_show_as_meant_is_warned_of(statement, warning):
    (doubt,) = doubts(load_problem("country").model_copy(update={"statement": statement}))
    assert warning in doubt.text


def test_prices_and_the_bank_raise_no_warning():
    prices = load_problem("country").model_copy(update={"statement": r"$5, $10 or \$x: $\pi$?"})
    bank = [load_problem(path.stem) for path in PROBLEMS.glob("*.yaml")]
    assert [doubt for problem in [prices, *bank] for doubt in doubts(problem)] == []
