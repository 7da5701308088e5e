"""A study of several lessons, and a student who goes through its pages."""

import html
import re

from tests.support.staff import words

PROBLEM = {
    "kind": "well-structured",
    "grade": 8,
    "minutes": 5,
    "source": "Made for a test.",
    "solution": "Work it out.",
    "rubric": ["Finds the operation.", "Carries it out."],
}
SUM = PROBLEM | {"id": "sum", "title": "A sum", "statement": "What is $412 + 305$?"}
SUM |= {"answer": "717", "hints": ["Begin with the hundreds.", "Then add the ones."]}
HALF = PROBLEM | {"id": "half", "title": "A half", "statement": "What is half of 3?"}
HALF |= {"answer": "3/2", "hints": ["Share three apples between two."]}


def a_test(name, answer="5", **more):
    return {"id": name, "test": [{"id": "mean", "text": f"Mean {name}?", "answer": answer}], **more}


PAGE = {"id": "intro", "page": "Today is about **spread**."}
PRACTICE = {"id": "practice", "problems": [SUM, HALF], "give": "all", "minutes": 20}
TALK = {"id": "talk", "teacher": "Look to the front."}
EXAM = a_test("exam", "6", minutes=10)
EFFORT = {"id": "effort", "text": "How hard did you try?", "scale": ["Not", "A bit", "Very"]}
RATINGS = {"id": "ratings", "questionnaire": [EFFORT]}
ALONE, HINTS = {"name": "Alone", "tutor": "none"}, {"name": "Hints", "tutor": "hints"}


def lessons(*each):
    """Keys for `Study`, from a list of steps for each lesson."""
    named = [{"id": f"day{number}", "steps": steps} for number, steps in enumerate(each, start=1)]
    return {"problems": [], "lessons": named}


def where(student):
    student.page = student.get("/step")
    return student.page.url.path


def shown(student):
    where(student)
    return words(student.page)


def action(student, path):
    """The address that a form on their last page posts to."""
    return html.unescape(re.search(rf'"({path}\?[^"]*)"', student.page.text)[1])


def press(student, **fields):
    """The main button of their step's page, with no script. Returns where it leads."""
    path = where(student)
    if path == "/problem":
        fields = {"done": "yes"} | fields
    address = action(student, "/chat/finish" if path == "/chat" else path)
    student.page = student.post(address, data=fields)
    return student.page.url.path


def work(student, **fields):
    """As the page's script saves working, checks an answer or asks for a hint."""
    where(student)
    return student.post(action(student, "/problem"), data=fields, headers={"HX-Request": "true"})
