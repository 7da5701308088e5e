"""The ethics pack tells what the study is, and who knows or has seen what."""

import pytest

from tests.staff.classes.test_enrolment import answered, key_on, made
from tests.support.lessons import ALONE, EXAM, TALK, lessons
from tests.support.scoring import ScoredStudy
from tests.support.staff import fields_of, words
from tests.support.study import Study, codes_on
from tests.support.teacher import Lesson

ONLY_THE_SCHOOL = "without their name. Only the school knows whose code is whose."
RESEARCHERS_TOO = "without their name. The school and the research team know whose code is whose."
NAMES = "Name\nAda Byron\nEmmy Noether"


@pytest.fixture
def database_url():
    return None


def pack(study):
    return words(study.lead.get(f"{study.home}/ethics"))


def test_it_gives_the_frozen_hash_and_each_amendment(school):
    study = Study(school)
    study.student()
    study.edit(minutes="30", reason="More time")
    frozen, amended = (line["hash"] for line in study.export().designs)
    for said in (f"Frozen design {frozen}", "amended once", amended, "from 15 to 30", "More time"):
        assert said in pack(study)


def test_parents_are_told_who_can_know_whose_code_is_whose(school):
    study = Study(school)
    assert "[who will know whose code is whose]" in pack(study)
    study.codes(2)
    assert ONLY_THE_SCHOOL in pack(study)
    assert len(codes_on(study.enrol(names=NAMES, name="9C"))) == 2
    assert (RESEARCHERS_TOO in pack(study), "Only the school" in pack(study)) == (True, False)


def test_it_lists_a_former_rater_but_no_removed_researcher(school):
    study = ScoredStudy(school)
    school.staff("researcher", "gone")
    (member,) = school.lead.fields("/staff/team")["account"]
    school.lead.save(study.home, f"{study.home}/researchers", member=member)
    assert "gone" in pack(study)
    school.lead.submit("/staff/team/remove", account=member)
    assert "Researchers (lead) see everything" in pack(study)

    ana, _ = study.rater("ana"), study.rater("ben")
    student = study.chat("The range")
    study.appoint("ana")
    ana.next()
    study.appoint("ben")
    assert study.submit("/withdraw", code=student.code).status_code < 300
    assert "Raters (ben) read" in pack(study)
    assert "These were raters, and could read chats then: ana." in pack(study)


def test_a_researcher_who_gives_a_teachers_list_again_knows_the_codes(school):
    lesson = Lesson(school, 1)
    study, to_class = lesson.study, fields_of(lesson.teacher.get(lesson.home))["class"]
    slips = study.enrol(lesson.teacher, names=NAMES, how="add", **{"class": to_class})
    assert ONLY_THE_SCHOOL in pack(study)
    again = made(study, answered(study, NAMES, "replace", key_on(slips)))
    assert (codes_on(again), RESEARCHERS_TOO in pack(study)) == (codes_on(slips), True)


def test_it_says_whether_masking_is_on_and_when_it_was_off(school):
    study = Study(school, masking=False)
    for said in ("Masking is off", "The unmasked chat", "these are saved too"):
        assert said in pack(study)
    assert "are masked" not in pack(study)

    study.student()
    study.edit(masking="yes", reason="Asked by the school")
    for said in ("are masked", "Masking was off in version 1", "turned on the masking of names"):
        assert said in pack(study)
    assert "these are saved too" not in pack(study)


def test_the_letters_promise_no_tutor_or_problem_that_a_child_will_not_meet(school):
    plan = {"analysis": {"primary_outcome": "exam"}, "conditions": ["V1", ALONE]}
    work = {"id": "work", "problems": ["consistency"], "only": ["V1"]}
    said = pack(Study(school, "draft", **plan, **lessons([work, TALK, EXAM])))
    assert said.count("Some students work on maths problems") == 2
    assert said.count("Some have an AI tutor, and some do not.") == 2

    plan["conditions"] = [ALONE]
    said = pack(Study(school, "draft", slug="none", **plan, **lessons([TALK, EXAM])))
    assert ("read the chat " in said, "problem on paper" in said) == (False, False)
    assert "distress or harm are flagged to the teacher" in said


@pytest.mark.parametrize(
    ("host", "in_the_summary", "in_each_letter"),
    [
        ("openrouter.ai", "openrouter.ai is a gateway", "on to other companies: [their names]"),
        ("localhost", "cannot tell whether localhost runs", "is run by: [who runs it, and who"),
        ("llm.example.org", "cannot tell whether llm.example.org", "is run by: [who runs it"),
        ("api.openai.com", "go to api.openai.com", "the service that runs the AI (api.openai.com)"),
    ],
)
def test_only_a_host_that_is_known_to_run_the_ai_is_said_to(
    school, monkeypatch, host, in_the_summary, in_each_letter
):
    # Only the design's word for the host changes, so nothing is sent there.
    monkeypatch.setattr("app.settings.Settings.destination", host)
    said = pack(Study(school, "draft"))
    assert (said.count(in_the_summary), said.count(in_each_letter)) == (1, 2)
    assert ("service that runs the AI" in said) is (host == "api.openai.com")
    assert "our own server" not in said
