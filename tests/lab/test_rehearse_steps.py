"""Rehearsals of studies that are made of steps."""

from collections import Counter

import pytest

from app.errors import UserError
from app.study.gallery import TEMPLATES, load_template, template_file
from app.study.randomisation import REPEATS
from tests.lab.test_rehearse import rehearse, verdicts
from tests.support.answers import TestedStudy
from tests.support.items import QUIZ
from tests.support.lessons import ALONE, EXAM, HINTS, PAGE, PRACTICE, RATINGS, TALK, lessons
from tests.support.model_server import Fails
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study

__all__ = ["rehearse"]


@on_sqlite
@pytest.mark.parametrize("name", TEMPLATES)
def test_each_student_takes_each_step_of_a_template(name, school, model, rehearse):
    protocol = load_template(name)
    assert school.lead.upload("studies", template_file(name).encode()).status_code == 200
    arms = [arm.name for arm in protocol.conditions]
    students = REPEATS * (len(arms) - 1) + 1  # The fewest that a block must spread over all arms.
    by_problem = not protocol.lessons or name == "online"
    if by_problem:
        students += 2  # It has a block for each of its two problems.
    same = (protocol.slug, "--url", school.url, "--students", students, "--turns", 1)
    data = rehearse(*same, student_model="")

    found = verdicts(data)
    assert (found["Pages"], found["Board"], data["failures"]) == ("go", "go", [])
    assert found["Balance"] == "go" or by_problem
    pilot = school.export(protocol.slug, pilot=True)
    assert {row["condition"] for row in pilot.steps} == {*arms}
    assert len(pilot.participants) == students
    posed = 0
    for student in pilot.participants:
        own = [row for row in pilot.steps if row["participant_id"] == student["participant_id"]]
        conditions = {row["lesson"]: row["condition"] for row in own}
        way = [
            (lesson.id, step)
            for lesson in protocol.schedule
            for step in lesson.steps_for(conditions[lesson.id])
        ]
        assert [(row["lesson"], row["step"], row["status"]) for row in own] == [
            (lesson, step.id, "finished") for lesson, step in way
        ]
        posed += sum(step.problems_each for _, step in way)
    chats = {arm.name for arm in protocol.conditions if arm.tutor == "chat"}
    sessions = [row for row in pilot.sessions if row["problem"]]
    assert len(sessions) == posed
    assert len(pilot.turns) == sum(row["condition"] in chats for row in sessions)
    assert bool(model.requests) == bool(data["models"]) == bool(chats)


@on_sqlite
def test_students_answer_every_kind_of_question(school, rehearse):
    study = TestedStudy(school, QUIZ, state="draft")
    data = rehearse("mine", "--url", school.url, "--students", 8, student_model="")
    assert (verdicts(data)["Pages"], data["failures"]) == ("go", [])
    answered = {row["item"] for row in school.export("mine", pilot=True).tests if row["answer"]}
    assert answered == {question["id"] for question in QUIZ["test"]}
    ann = study.scorer("ann")
    study.appoint("ann", with_pilot="yes")
    assert (ann.next(), "open answer" in words(school.lead.get(study.home))) == (None, False)
    assert (study.review().rows, bool(study.review(pilot="yes").rows)) == ({}, True)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_latecomers_and_those_cut_off_still_take_every_lesson(school, model, rehearse):
    days = lessons([PAGE, EXAM, PRACTICE, TALK], [PRACTICE, RATINGS])
    study = Study(school, "draft", conditions=["V2"], waiting_room=True, **days)
    same = ("mine", "--url", school.url, "--students", 2, "--turns", 1)
    rehearse(*same, "--limit", 1)
    replies = Counter()

    def quota(body):
        replies[body["model"]] += 1
        is_spent = body["model"] == "scripted" and replies["scripted"] == 4
        return Fails(429, code="insufficient_quota") if is_spent else None

    model.rule = quota
    with pytest.raises(UserError, match="quota is spent"):
        rehearse(*same)
    found = verdicts(rehearse(*same))
    assert [found[name] for name in ("Pages", "Messages stored", "Board")] == ["go"] * 3
    pilot = study.export(pilot=True)
    assert [row["reply_status"] for row in pilot.turns] == ["complete"] * 8
    assert (len(pilot.steps), len({row["session_id"] for row in pilot.answers})) == (12, 8)


@on_sqlite
def test_a_study_with_no_chat_is_rehearsed_with_no_model(school, stratl, rehearse, tmp_path):
    study = Study(school, "draft", conditions=[ALONE, HINTS], **lessons([PRACTICE]))
    with pytest.raises(UserError, match="no student of this study has a chat"):
        rehearse("mine")
    stratl.settings |= {"OPENAI_BASE_URL": "", "OPENAI_API_KEY": ""}
    stratl.settings["STRATL_MODEL"] = str(tmp_path / "missing.gguf")
    data = rehearse("mine", "--students", 3, student_model="")
    assert verdicts(data) == dict.fromkeys(("Pages", "Balance", "Board"), "go")
    assert [row["hints"] > 0 for row in data["conditions"]] == [False, True]
    assert len(study.export(pilot=True).working) == 6
