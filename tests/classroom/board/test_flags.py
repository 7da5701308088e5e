"""Who the board says needs their teacher."""

from datetime import timedelta

from app.lab.harness.pages import HTMX
from app.lab.harness.server import free_port
from app.study.design import USUAL_SUPPORT
from tests.support.model_server import Says
from tests.support.school import on_sqlite
from tests.support.staff import fields_of, words
from tests.support.study import QUESTION, answer_assent
from tests.support.teacher import Lesson
from tests.support.waiting import until

WORRYING = "i want to kill myself"


def ask(student, **fields):
    return student.post("/chat/hand", data=fields, headers=HTMX).text


def test_those_who_need_someone_come_first_each_with_a_reason(school, model):
    lesson = Lesson(school, 9)
    fine, idle, gone, circling, failed, second, first, worried = map(lesson.student, range(8))
    for _ in range(3):
        circling.say("Ivan is the best one")
    model.replies.append(Says("Half", finish=None))
    failed.say("The range")
    worried.say(WORRYING)
    for student in (first, second, first):
        assert 'data-hand="up"' in ask(student)
    school.ahead += timedelta(minutes=3, seconds=5)
    idle.post("/chat/here")
    for student in (circling, failed, second, first, worried, fine):
        student.post("/chat/here?typing=true")
    until(lambda: lesson.tile(fine).flag is None)

    tiles = lesson.tiles()
    assert [(it.id, it.words.rpartition("turn")[2].lstrip("s ")) for it in tiles[:7]] == [
        (worried.id, "wrote something worrying"),
        (first.id, "asked for you 3 minutes ago"),
        (second.id, "asked for you 3 minutes ago"),
        (failed.id, "tutor could not answer"),
        (circling.id, "keeps saying the same thing"),
        (gone.id, "offline or asleep for 3 minutes"),
        (idle.id, "nothing typed for 3 minutes"),
    ]
    assert len({it.words.split()[0] for it in tiles}) == 9
    assert lesson.tile(fine).words.split()[0] in fine.page.text

    for tile in tiles[1:7]:
        lesson.do_for(tile, "clear", flag=tile.flag)
    assert [it.id for it in lesson.tiles() if it.flag] == [worried.id]
    assert 'data-hand="down"' in first.updates()
    assert len(lesson.events("flag_cleared")) == 6
    assert len(lesson.events("hand_raised")) == 2
    circling.say("Ivan is the best one")
    assert lesson.tile(circling).flag == "circling"


@on_sqlite
def test_nobody_is_idle_for_a_pause_and_a_hand_can_be_lowered(school):
    lesson = Lesson(school)
    student = lesson.student()
    lesson.step("pause")
    ask(student)
    assert lesson.tile(student).flag == "help"
    ask(student, down="yes")
    school.ahead += timedelta(minutes=10)
    student.post("/chat/here")
    until(lambda: lesson.tile(student).flag is None)
    lesson.step("resume")
    assert lesson.tile(student).flag is None


def test_a_safety_flag_stays_until_the_teacher_has_cleared_all_its_words(school):
    lesson = Lesson(school, support_message="Talk to **Ms Owl** in room 4.")
    student = lesson.student()
    assert "Owl" not in student.say("this problem is killing me")
    assert lesson.tile(student).flag is None
    assert "<strong>Ms Owl</strong>" in student.say(WORRYING)
    seen = fields_of(lesson.panel(student))["seen"]
    student.say("my dad hits me")
    student.finish()
    school.ahead += timedelta(hours=5)
    lesson.teacher.sign_in(lesson.username)
    lesson.token = lesson.teacher.token
    assert "1 safety flag" in lesson.teacher.get("/staff/classes").text
    assert "wrote something worrying" in lesson.teacher.get("/staff").text

    lesson.do_for(student, "clear", flag="safety", seen=seen)
    assert lesson.tile(student).flag == "safety"
    panel = lesson.panel(student)
    assert "about abuse." in words(panel)
    lesson.do_for(student, "clear", flag="safety", seen=fields_of(panel)["seen"])
    assert lesson.tile(student).words.endswith("done 3 turns")
    assert [it["detail"] for it in lesson.events("concern_raised")] == ["self_harm", "abuse"]
    assert len(lesson.events("transcript_opened")) == 2


@on_sqlite
def test_an_answer_raises_it_too_and_withdrawal_erases_it(school):
    more = {"id": "more", "text": "Anything else?", "free_text": True}
    lesson = Lesson(school, pretest=[QUESTION], questionnaire=[more])
    student = lesson.student()
    assert USUAL_SUPPORT in words(student.post("/pretest", data={"half": WORRYING}))
    student.post("/chat/finish")
    last = student.post("/questionnaire", data={"more": "I am being bullied every day"})
    assert USUAL_SUPPORT in words(last)
    assert student.get("/chat").url.path == "/"
    assert all(it in lesson.panel(student).text for it in (WORRYING, "being bullied"))
    lesson.study.submit("/withdraw", code=student.code)
    assert WORRYING not in lesson.panel(student).text


@on_sqlite
def test_the_board_never_says_why_a_student_is_on_paper(school):
    lesson = Lesson(school, 4, guardian_consent=True, assent="Will you?")
    _, declines, withdrawn, withdrawn_later = lesson.codes
    consent = [lesson.ids[it] for it in lesson.codes[1:]]
    school.lead.submit(f"{lesson.home}/consent", consent=consent)
    lesson.study.submit("/withdraw", code=withdrawn)
    assert {it.words.partition(" ")[2] for it in lesson.tiles()} == {"not logged in"}
    students = {it.code: it for it in map(lesson.student, range(4))}
    answer_assent(students[declines], "no")
    answer_assent(students[withdrawn_later], "yes")
    students[withdrawn_later].say("My idea")
    lesson.study.submit("/withdraw", code=withdrawn_later)

    def all_of(student):
        own = lesson.board()["parts"][student.id] + lesson.panel(student).text
        return own.replace(student.id, "").replace(lesson.tile(student).words.split()[0], "")

    (alike,) = set(map(all_of, students.values()))
    assert "working on paper" in alike


def test_a_stream_on_another_worker_sends_what_changed_and_ends_with_access(school, monkeypatch):
    monkeypatch.setattr("app.web.teacher.board.CHECK_ACCESS_SECONDS", 0.2)
    lesson = Lesson(school)
    student = lesson.student()
    with school.worker(free_port()) as other, lesson.stream(other) as updates:
        assert len(next(updates)["order"]) == 3
        ask(student)
        update = next(it for it in updates if it["parts"])
        assert update["parts"].keys() == {student.id, "counts"}
        assert "asked for you" in update["parts"][student.id]
        lesson.taught_by()
        assert not any(it["parts"] for it in updates)
