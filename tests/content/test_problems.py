"""The problem bank. Each solution is worked out again from the statement that students see."""

import re
from collections import Counter
from importlib import import_module

import pytest

from app.content.problem import load_problem
from app.resources import PROBLEMS
from app.text.figures import replaced
from app.text.markdown import render_markdown
from tests.content.solutions import practice
from tests.content.solutions.ratio import seat_quotas

BANK = {path.stem: load_problem(str(path)) for path in sorted(PROBLEMS.glob("*.y*ml"))}
FROM_THE_PAPER = {"consistency", "country"}
PRACTICE = {name: problem for name, problem in BANK.items() if problem.answer}

every_problem = pytest.mark.parametrize("problem", BANK.values(), ids=BANK)


def worked(problem):
    return getattr(practice, problem.id.replace("-", "_"))(
        replaced(problem.statement, lambda _: "")
    )


def unchecked(text, phrases):
    """The lines that still hold a digit once each phrase, which must be there, is taken out."""
    for phrase in sorted(phrases, key=len, reverse=True):
        # A sign, a letter or a digit that runs into the phrase would change what it says.
        whole = r"(?<![\w-])" + re.escape(phrase) + (r"(?![\w%])" if phrase[-1].isalnum() else "")
        text, found = re.subn(whole, "\n", text, count=1)
        assert found, f"missing: {phrase}"
    return [line for line in text.split("\n") if any(map(str.isnumeric, line))]


@every_problem
def test_every_number_in_the_solution_is_recomputed(problem):
    if problem.answer:
        phrases = worked(problem).phrases
    else:
        topic = import_module(f"tests.content.solutions.{problem.topic}")
        phrases = list(getattr(topic, problem.id.replace("-", "_"))(problem.statement))
    assert phrases
    assert unchecked(problem.solution, phrases) == []


@every_problem
def test_every_number_in_the_notes_is_recomputed(problem):
    phrases = []
    if problem.id == "country":
        phrases.append(f"makes {sum(map(round, seat_quotas(problem.statement).values()))} seats")
    notes = "\n".join(problem.rubric + problem.approaches + problem.common_errors)
    assert unchecked(notes, phrases) == []


def test_the_bank_is_spread_over_topics_kinds_and_grades():
    assert len(PRACTICE) == 8
    problems = [problem for name, problem in BANK.items() if name not in PRACTICE]
    assert len(problems) == 20
    topics = ["statistics", "ratio", "algebra", "geometry", "probability"]
    assert Counter(problem.topic for problem in problems) == dict.fromkeys(topics, 4)
    kinds = Counter(problem.kind for problem in problems)
    assert kinds == {"invention": 8, "ill-structured": 6, "well-structured": 6}
    grades = Counter(problem.grade for problem in problems)
    assert sorted(grades) == [7, 8, 9, 10, 11]
    assert min(grades.values()) >= 3


def test_each_file_is_named_after_its_id():
    assert [problem.id for problem in BANK.values()] == list(BANK)


@every_problem
def test_a_problem_has_what_scoring_needs(problem):
    assert len(problem.rubric) in ({4} if problem.kind == "invention" else {3, 4})
    assert len(problem.approaches) >= 4
    assert len(problem.common_errors) >= 2


@every_problem
def test_a_problem_says_where_it_came_from(problem):
    if problem.id in FROM_THE_PAPER:
        assert "Puech et al." in problem.source
    else:
        assert problem.source == "Model-written for StratL, and untried in class."


@every_problem
def test_formulas_and_tables_render(problem):
    for text in (problem.statement, problem.solution):
        html = render_markdown(text)
        assert not set(html) & set("$|*")
        # The line of dashes under a table's heading is not a row.
        table_rows = re.findall(r"^\|(?!-)", text, re.MULTILINE)
        assert html.count("<tr>") == len(table_rows)
