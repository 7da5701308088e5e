import json

import pytest

from app.content.check import picture_mistakes, problem_warnings
from app.content.problem import load_problem
from app.resources import PROBLEMS
from benchmarks.serving import PROGRAM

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
    assert len(bank) == 28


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
        (r"Is \left(1\right) more?", r"\left is outside a formula"),
        ("Is $x^2 more?", "$x^2 is outside a formula"),
        ("| A | B |\n| 1 | 2 |", "a table will show as plain text"),
        (r"Is $\foo{x}$ more?", r"$\foo{x}$ cannot be drawn"),
        (r"$x^2^3$", "Double superscript"),
        (r"$\frac{1}$", "cannot be drawn"),
        (r"$\begin{align}a\end{align}$", "only in display mode"),
        (r"$\href{a}{b}$", r"\href is not allowed"),
        ("$" + "{" * 1900 + "}" * 1900 + "$", "too deeply nested"),
        (load_problem("country").solution, "it holds the solution"),
    ],
    ids=range(10),
)
def test_text_that_will_not_show_as_meant_is_warned_of(statement, warning):
    (doubt,) = problem_warnings(load_problem("country").model_copy(update={"statement": statement}))
    assert warning in doubt.text


def test_prices_and_the_bank_raise_no_warning():
    prices = load_problem("country").model_copy(update={"statement": r"$5, $10 or \$x: $\pi$?"})
    bank = [load_problem(path.stem) for path in PROBLEMS.glob("*.yaml")]
    assert [doubt for problem in [prices, *bank] for doubt in problem_warnings(problem)] == []


@pytest.mark.parametrize(
    "picture",
    [
        "![plan](plan.png)",
        "![the *floor*\nplan of $x$][1]",
        "<IMG src=plan.png>",
        "<svg><circle/></svg>",
        r"$\includegraphics{plan}$",
    ],
)
def test_a_picture_that_cannot_be_shown_is_a_mistake_in_any_text(picture):
    problem = load_problem("country").model_copy(update={"statement": picture, "rubric": [picture]})
    assert [found.place for found in picture_mistakes(problem, ("problems", 0))] == [
        ("problems", 0, "statement"),
        ("problems", 0, "rubric", 0),
    ]
    (found,) = picture_mistakes(picture, ("assent",))
    assert str(found).startswith(("assent: write a picture as", "assent: there is no picture"))


def test_code_and_factorials_are_no_pictures():
    assert picture_mistakes("Type `![a](b)` or `<img>`. Is $n![a](b)$ even? Yes! [Why](not)") == []


def test_the_checks_refuse_a_picture_and_a_feature_with_no_description(stratl):
    text = (PROBLEMS / "country.yaml").read_text().replace("title: Seats", "title: A ![b](c)")
    assert "line 3: title: a figure cannot" in stratl.mistake("problem", "check", "-", stdin=text)
    text = "name: a\nstart: []\narrows: []\nfeatures:\n  a: {name: guesses, description: ' '}"
    message = stratl.mistake("strategy", "check", "-", stdin=text)
    assert "line 5: the feature 'guesses' has no description" in message
