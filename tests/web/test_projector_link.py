import logging
import re
from datetime import timedelta

from app.classroom.board.projector import LINK_LASTS
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.teacher import Lesson

PAGES = ("/projector/door", "/projector/door/count", "/projector/approaches")


def new_code(lesson, key=""):
    assert lesson.post("projector", key=key).status_code == 204
    return re.search(
        r'class="secret">([^<]*)', lesson.teacher.get(f"{lesson.home}/projector").text
    )[1]


def computer_with(school, code):
    computer = school.device()
    computer.page = computer.post("/projector", data={"code": code})
    return computer


def is_shut_out(computer):
    return {computer.get(path).url.path for path in PAGES} == {"/projector"}


def test_a_link_shows_its_own_class_two_pages_and_leads_nowhere_else(school, caplog):
    caplog.set_level(logging.INFO)
    lesson = Lesson(school)
    Lesson(school, 1, lesson.study, "9C").student()
    lesson.student().say("i want to kill myself")
    code = new_code(lesson)
    before = all_stored(school)
    computer = computer_with(school, code.lower().replace("-", " "))
    assert "1 of 3 are in" in words(computer.page)
    assert computer.get(PAGES[1]).json() == {"came": 1, "total": 3}
    for page in (computer.page, computer.get(PAGES[2])):
        addresses = re.findall(r'(?:href|action|data-from)="(?!/static)([^"]*)', page.text)
        assert {*addresses} <= {*PAGES}
        assert not re.search(rf"worrying|myself|\b[cps]_\w{{12}}|{code[:4]}", page.text)
    assert computer.get(f"{lesson.home}/board").url.path == "/staff"
    assert computer.get("/chat").url.path == "/"
    assert all_stored(school) == before
    told = [vars(record) for record in caplog.records if record.name.startswith("app")]
    assert "/projector/door" in str(told)
    assert not re.search(code.replace("-", "-?"), str([told, lesson.study.export().events]))
    for path in ("door", "approaches/projector"):
        assert "/board" not in lesson.teacher.get(f"{lesson.home}/{path}").text


def test_a_link_ends_when_replaced_or_ended_with_time_and_with_its_teacher(school):
    lesson = Lesson(school)
    first = new_code(lesson, "a")
    assert new_code(lesson, "a") == first
    for wrong in ("", "\0", lesson.codes[0], first[:-1]):
        assert computer_with(school, wrong).page.status_code == 400

    computer = computer_with(school, first)
    second = new_code(lesson, "b")
    assert is_shut_out(computer)
    computer = computer_with(school, second)
    lesson.post("projector", end="yes")
    assert is_shut_out(computer)

    computer = computer_with(school, new_code(lesson))
    lesson.taught_by(lesson.teacher_id)
    assert not is_shut_out(computer)
    lesson.taught_by()
    assert is_shut_out(computer)

    lesson.taught_by(lesson.teacher_id)
    computer = computer_with(school, new_code(lesson))
    school.ahead += LINK_LASTS - timedelta(minutes=1)
    assert not is_shut_out(computer)
    school.ahead += timedelta(minutes=1)
    assert is_shut_out(computer)
