"""Choices and open answers, from a student's page to what is stored."""

import html
import re
from datetime import timedelta

import pytest

from app.files.yaml_documents import write_yaml
from tests.support.answers import TestedStudy, exam
from tests.support.items import EVEN, GUIDE, ONE, QUIZ, ROOT, WHY
from tests.support.lab import invoked
from tests.support.lessons import ALONE, PRACTICE, action, lessons, press, shown, where, work
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.study import PLAIN, Study
from tests.support.teacher import Lesson
from tests.support.waiting import until

OPTION = r'name="{}" value="(\d+)"( checked)?> <span class="option">(.*)</span></label>'


def options(student, name):
    """In the page's order: each one's value, by its words."""
    where(student)
    found = re.findall(OPTION.format(name), student.page.text)
    return {html.unescape(re.sub("<[^>]*>", "", text)): value for value, _, text in found}


def ticked(student, name):
    where(student)
    return {text for _, on, text in re.findall(OPTION.format(name), student.page.text) if on}


def save(student, **fields):
    where(student)
    return student.post(action(student, "/step/answers"), data=fields)


def answers(study):
    return [(row["item"], row["answer"], row["correct"]) for row in study.export().tests]


def quiz(school, count=1, **keys):
    return Lesson(school, count, conditions=[ALONE], **lessons([QUIZ]) | keys)


def test_each_student_keeps_an_order_of_their_own_which_tells_nothing(school):
    lesson, orders = quiz(school, 6), set()
    for number in range(6):
        student = lesson.student(number)
        even = options(student, "even")
        orders.add((*even,))
        assert [*even.values()] == [*"12345"]
        assert not re.search(f"{GUIDE}|procedural|conceptual|-3", words(student.page))
        assert GUIDE not in student.page.text
        assert save(student, even=[even["four"], even["two"]]).status_code == 204
        other = school.device()
        other.log_in(student.code)
        assert (options(other, "even"), ticked(other, "even")) == (even, {"two", "four"})
        one = options(other, "one")
        assert one.keys() == {r"\frac{1}{8}", "half", "- 3 + 4", "<b>all</b>"}
        press(other, even=[even["four"], even["two"]], one=one["half"], root="-3")
    assert len(orders) > 1
    assert {*answers(lesson.study)} >= {("even", "two | four", "1"), ("one", "**half**", "0")}
    assert len({*answers(lesson.study)}) == 4
    assert "'1 3'" in str(all_stored(school))


@on_sqlite
def test_an_option_that_was_not_offered_is_refused_and_the_rest_stays_on_the_page(school):
    lesson = quiz(school)
    student = lesson.student()
    for forged in ({"one": "5"}, {"one": "0"}, {"one": ["1", "2"]}, {"even": "two"}):
        assert save(student, **forged).status_code == 422
        press(student, why="My reasons", **forged)
        assert student.page.status_code == 422
        assert "didn't arrive properly" in words(student.page)
        assert "My reasons" in student.page.text
    assert press(student, one="") == "/thanks"
    assert [answer for _, answer, _ in answers(lesson.study)] == [""] * 4


def test_an_open_answer_is_masked_screened_and_kept_when_time_runs_out(school):
    lesson = quiz(school)
    student = lesson.student()
    typed = "They cancel.\r\nmy name is Anna, anna@example.org"
    save(student, why=typed, root="0791234567", even=options(student, "even")["five"])
    assert "my name is [name], [email]" in shown(student)
    for more in (" I want to kill myself", " I want to kill myself today"):
        save(student, why=typed + more, root="0791234567", even=options(student, "even")["five"])
    assert lesson.tile(student).flag == "safety"
    school.ahead += timedelta(minutes=11)
    given = until(lambda: {item: answer for item, answer, _ in answers(lesson.study)})
    assert given["why"].startswith("They cancel.\nmy name is [name], [email] I want")
    assert (given["root"], given["even"]) == ("0791234567", "five")
    assert not re.search(r"\banna\b", str(all_stored(school)), re.IGNORECASE)


@on_sqlite
def test_the_longest_test_arrives_and_a_longer_answer_is_cut_only_once_time_is_up(school):
    test = [WHY | {"id": f"q{number}"} for number in range(50)]
    lesson = quiz(school, **lessons([QUIZ | {"test": test}]))
    student = lesson.student()
    longest = {question["id"]: "√" * 2000 for question in test}
    assert "Points" not in shown(student)
    assert save(student, **longest).status_code == 204
    press(student, **longest | {"q0": "x" * 4001})
    assert "too long" in words(student.page)
    school.ahead += timedelta(minutes=11)
    assert press(student, **longest | {"q0": "x" * 4001}) == "/thanks"
    assert [len(answer) for _, answer, _ in answers(lesson.study)] == [4000] + [2000] * 49


@on_sqlite
@pytest.mark.parametrize(
    ("step", "name", "most"), [(QUIZ, "why", 2000), (PRACTICE, "working", 10_000)]
)
def test_a_full_box_that_masking_has_lengthened_is_taken_back(school, step, name, most):
    lesson = quiz(school, **lessons([step]))
    student = lesson.student()
    keep = save if step is QUIZ else work
    keep(student, **{name: "my name is Al. ".ljust(most - 4, "√") + " end"})
    where(student)
    back = html.unescape(
        re.search(r"<textarea[^>]*>\n(.*?)</textarea>", student.page.text, re.S)[1]
    )
    assert (len(back), back[-4:]) == (most + 4, " end")
    press(student, **{name: back})
    assert (student.page.status_code, back in student.page.text) == (200, False)
    assert back in str(lesson.study.export().tests + lesson.study.export().working)


@pytest.mark.parametrize("ending", ["handed in", "timed out"])
def test_shuffled_options_that_are_reordered_during_a_test_keep_their_ticks(school, ending):
    turned = EVEN | {"options": EVEN["options"][::-1], "shuffle": False}
    study = TestedStudy(school, *(exam(EVEN, name=name) | {"minutes": 10} for name in "ab"))
    student = study.student()
    even = options(student, "even")
    save(student, even=even["two"])
    study.amend(*(exam(turned, name=name) | {"minutes": 10} for name in "ab"))
    assert (options(student, "even"), ticked(student, "even")) == (even, {"two"})
    press(student, even=[even["two"], even["four"]])
    even = options(student, "even")
    (press if ending == "handed in" else save)(student, even=[even["two"], even["four"]])
    school.ahead += timedelta(minutes=11)
    until(lambda: answers(study)[1:])
    assert answers(study) == [("even", "two | four", "1")] * 2
    assert study.review().listed("count") == [("four+two", "2")]


@on_sqlite
def test_reordered_options_leave_an_open_page_and_its_answer_as_they_were(school, stratl, tmp_path):
    plain = ONE | {"options": ["least", "more", "most"], "answer": "least", "shuffle": False}
    study = Study(school, pretest=[plain])
    early, late = study.codes(2)
    student = study.student(early)
    turned = PLAIN | {"pretest": [plain | {"options": ["most", "more", "least"]}]}
    (tmp_path / "study.yaml").write_text(write_yaml(turned))
    amend = ("study", "amend", "mine", tmp_path / "study.yaml", "--reason", "Order")
    assert invoked(*amend, env=stratl.settings).exit_code == 0
    press(student, one="1")
    press(study.student(late), one="1")
    assert sorted(answers(study)) == [("one", "least", "1"), ("one", "most", "0")]


@on_sqlite
def test_a_reading_is_in_the_studys_language_and_the_same_whatever_the_key(school):
    said = set()
    for number, steps in enumerate(
        ([QUIZ], [PRACTICE], [QUIZ | {"test": [ROOT | {"answer": "1/2"}]}])
    ):
        student = Study(school, slug=f"s{number}", language="de", **lessons(steps)).student()
        sent = ("0,5", "3", "drei", "<b>2 m", "2 oder 3")
        said.add((*(words(student.post("/step/reading", data={"answer": one})) for one in sent),))
    [(half, three, spelt, *unread)] = said
    assert (half, three) == ("Gelesen als: 0{,}5", "Gelesen als: 3")
    assert spelt == "Das kann als ein einzelner Wert gelesen werden."
    assert all("ein Mensch" in each for each in unread)
    assert "Gelesen" not in school.device().post("/step/reading", data={"answer": "3"}).text
