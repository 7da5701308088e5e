"""The bank's answers and hints, and the editor's fields for them."""

import pytest

from app.content.check import problem_mistakes
from app.maths.marking import is_right
from app.staff.materials.kinds import PROBLEM_KIND
from app.tutor.conversation import Conversation
from app.tutor.giveaway.detect import giveaways
from tests.content.solutions.shared import numbers
from tests.content.test_problems import BANK, FROM_THE_PAPER, PRACTICE, every_problem, worked
from tests.staff.materials.test_materials import read
from tests.support.school import on_sqlite

TYPED = {
    "aquarium": ["24", "24cm", "24 centimetres", "0.24 m"],
    "bike-price": ["240", "£240", "£240.00", "240 pounds"],
    "fruit-punch": ["750", "750ml", "750 mL", "0.75 litres"],
    "last-quiz": ["17", "17 marks", "x = 17", "seventeen"],
    "matchsticks": ["91", "91 matchsticks", "3*30+1 = 91"],
    "shortcut": ["18", "18m", "18 metres", "69 - 51 = 18"],
    "taxi-fare": ["14", "14km", "14 kilometres", "d = 14"],
    "two-socks": ["3/10", "6/20", "0.3", ".3", "30%"],
}
# Bare, the right digits may be in another unit, so the marker leaves them to a person.
UNDECIDED = {"aquarium": {"0.024": None}}


@pytest.mark.parametrize("problem", PRACTICE.values(), ids=PRACTICE)
def test_the_recomputed_answer_is_right_however_typed_and_the_common_errors_are_wrong(problem):
    def mark(given):
        return is_right(str(given), problem.answer, problem.tolerance, question=problem.statement)

    solved = worked(problem)
    assert problem_mistakes(problem) == []
    right = [solved.answer, *TYPED[problem.id]]
    assert {given: mark(given) for given in right} == dict.fromkeys(right, True)
    assert len(solved.errors) == len(problem.common_errors)
    wrong = [f"{float(value):g}" for value in solved.errors]
    expected = dict.fromkeys(wrong, False) | UNDECIDED.get(problem.id, {})
    assert {given: mark(given) for given in wrong} == expected


@every_problem
def test_no_hint_gives_the_answer_away(problem):
    assert len(problem.hints) in ({0} if problem.id in FROM_THE_PAPER else {2, 3, 4})
    start = Conversation(problem, "", (), "Hello")
    for hint in problem.hints:
        assert [found.what for found in giveaways(start, hint) if found.kind == "answer"] == []
        if problem.answer:
            assert worked(problem).answer not in numbers(hint)


@on_sqlite
def test_the_editor_keeps_an_answer_and_hints_and_refuses_an_unreadable_answer(school):
    home, table = "/staff/problems", "Fill this in:\n\n| a | b |\n|---|---|\n| 1 | |"
    fields = school.lead.fields(f"{home}/two-socks")
    refused = school.lead.submit(f"{home}/-/save", dict(fields) | {"answer": "the red ones"})
    assert "cannot be read as a value" in refused.text

    edits = {"answer": " 0.3 ", "tolerance": "0,01", "hints.0": "", "hints.19": table}
    school.lead.submit(f"{home}/-/save", dict(fields) | edits)
    again = school.lead.submit(f"{home}/-/save", school.lead.fields(f"{home}/my-two-socks"))
    assert again.status_code == 200
    saved = read(PROBLEM_KIND, school.lead.get(f"{home}/my-two-socks/file").text)
    assert (saved.answer, saved.tolerance) == ("0.3", 0.01)
    assert saved.hints == (*BANK["two-socks"].hints[1:], table)
