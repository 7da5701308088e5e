"""What the rules let pass reaches the encoder, wherever it was typed and whatever goes wrong."""

from datetime import timedelta

import pytest

from app.classroom.chat.unread import SETTLING
from app.classroom.worker.screening import LEASE
from app.lab.harness.server import free_port
from app.safety.distress import distress_in
from app.safety.serving import local_reader
from tests.support.encoder import HINT
from tests.support.lessons import ALONE, PRACTICE, action, lessons, press, where, work
from tests.support.school import on_sqlite
from tests.support.sketches import WITH_DRAWING, sketch
from tests.support.staff import words
from tests.support.stored import all_stored
from tests.support.teacher import Lesson
from tests.support.waiting import until

SUPPORT = "you are not alone"
WHY = {"id": "why", "text": "Why?", "open": "Any reason."}
EXAM = {"id": "exam", "test": [WHY], "minutes": 10}
COMMENT = {"id": "end", "questionnaire": [{"id": "why", "text": "Why?", "free_text": True}]}


def unread(school):
    return [row.text for row in all_stored(school)["unread_words"]]


def concerns(school):
    """Once all has been read."""
    until(lambda: not unread(school))
    return [row.text for row in all_stored(school)["concerns"]]


def of_one_step(school, step):
    plan = {"primary_outcome": "exam"}
    steps = [step] if step is EXAM else [step, EXAM]
    return Lesson(school, 1, conditions=[ALONE], analysis=plan, **lessons(steps))


def test_a_message_is_answered_at_once_and_flagged_when_it_has_been_read(reader, school):
    assert distress_in(HINT) is None
    reader.may_read.clear()
    lesson = Lesson(school)
    student = lesson.student()
    assert SUPPORT not in student.say(HINT)
    reader.may_read.set()
    until(lambda: SUPPORT in student.updates())
    assert lesson.tile(student).flag == "safety"
    student.say("12 + 3")
    student.say("mail me at ana@example.org")
    assert concerns(school) == [HINT]
    assert reader.read == [HINT, "mail me at [email]"]
    assert len(lesson.events("concern_raised")) == 1
    assert lesson.part("rules-alone") == ""


@on_sqlite
def test_every_arm_reads_a_message_with_the_one_before(reader, school):
    for condition in ("V1", "V2"):
        student = school.student(condition)
        student.say("the rope is")
        student.say("under my bed")
        until(lambda student=student: student.updates().count(SUPPORT) == 1)
    assert concerns(school) == ["the rope is\nunder my bed"] * 2


@on_sqlite
def test_a_sketchs_labels_are_read(reader, school):
    Lesson(school, **WITH_DRAWING).student().say("", sketch(HINT))
    assert concerns(school) == [HINT]


@on_sqlite
def test_while_it_cannot_load_the_rules_work_the_board_says_so_and_words_wait(reader, school):
    reader.is_damaged = True
    lesson = Lesson(school)
    hinting, plain = lesson.student(0), lesson.student(1)
    hinting.say(HINT)
    assert SUPPORT in plain.say("I want to kill myself")
    until(lambda: "could not be loaded" in lesson.part("rules-alone"))
    assert (lesson.tile(hinting).flag, lesson.tile(plain).flag) == (None, "safety")
    reader.is_damaged = False
    until(lambda: lesson.tile(hinting).flag == "safety")
    assert lesson.part("rules-alone") == ""


@on_sqlite
def test_when_it_is_off_the_board_says_so_and_nothing_is_put_by(school):
    lesson = Lesson(school)
    lesson.student().say(HINT)
    assert "turned off" in lesson.part("rules-alone")
    assert unread(school) == []


def test_words_that_a_worker_took_and_never_finished_are_flagged_once(reader, school):
    reader.may_read.clear()
    lesson = Lesson(school)
    lesson.student().say(HINT)
    until(lambda: reader.read)
    (taken,) = all_stored(school)["unread_words"]
    with school.worker(free_port()):
        school.ahead += LEASE + timedelta(seconds=1)
        until(lambda: all_stored(school)["unread_words"][0].due_at > taken.due_at)
        reader.may_read.set()
        assert concerns(school) == [HINT]
    assert reader.read == [HINT, HINT]


def test_withdrawal_erases_words_that_are_being_read(reader, school):
    reader.may_read.clear()
    lesson = Lesson(school)
    gone, other = lesson.student(0), lesson.student(1)
    gone.say(HINT)
    until(lambda: reader.read)
    lesson.study.submit("/withdraw", code=gone.code)
    assert HINT not in str(all_stored(school))
    reader.may_read.set()
    other.say("is it the range")
    assert concerns(school) == []


def test_refused_words_are_read(reader, school):
    lesson = Lesson(school)
    student = lesson.student()
    student.say("hello there")
    until(lambda: reader.read)
    lesson.step("pause")
    refused = student.post_message(HINT)
    assert refused.is_client_error
    assert concerns(school) == [HINT]


def test_a_flood_of_words_is_bounded(reader, school, monkeypatch):
    monkeypatch.setattr("app.classroom.chat.unread.MAX_UNREAD", 3)
    reader.may_load.clear()
    student = of_one_step(school, PRACTICE).student()
    for start in (0, 10):
        work(student, working="\n".join(f"{start + line} is next" for line in range(5)))
    assert len(unread(school)) == 3


@pytest.mark.parametrize(
    ("step", "field"), [(PRACTICE, "working"), (PRACTICE, "answer"), (EXAM, "why")]
)
def test_words_that_are_saved_as_they_are_typed_are_read_once_they_stand(
    reader, school, step, field, monkeypatch
):
    monkeypatch.setattr("app.classroom.steps.work.SETTLING", wait := SETTLING * 12)
    monkeypatch.setattr("app.classroom.steps.questions.SETTLING", wait)
    student = of_one_step(school, step).student()
    address = action(student, "/problem" if where(student) == "/problem" else "/step/answers")
    for typed in (HINT[:8], HINT[:15], HINT):
        student.post(address, data={field: typed})
    school.ahead += wait
    assert concerns(school) == [HINT]
    assert reader.read == [HINT]


@pytest.mark.parametrize("step", [EXAM, COMMENT], ids=["test", "questionnaire"])
def test_a_student_who_hands_in_worrying_words_is_shown_the_support_message(
    reader, school, step, monkeypatch
):
    lesson = of_one_step(school, step)
    student = lesson.student()
    with lesson.stream() as updates:  # An open board has the encoder loaded.
        next(updates)
        until(lambda: local_reader(school.settings.safety_encoder).is_ready)
    # So that the background does not take the words first.
    monkeypatch.setattr("app.classroom.worker.upkeep.screen_unread", do_nothing)
    press(student, why=HINT)
    assert SUPPORT in words(student.page)
    assert concerns(school) == [HINT]


async def do_nothing(worker):
    pass
