import pytest

from tests.support.model_server import Fails, Says, traced
from tests.support.school import on_sqlite
from tests.support.staff import words

SEND = "/staff/trial/messages"


def test_a_trial_follows_the_unsaved_form_and_is_no_part_of_any_study(school, model):
    lead = school.lead
    form = lead.fields("/staff/strategies/productive-failure")
    form["intents.correct.instruction"] = "Point at the <slip>."
    model.assessments.extend([traced("a"), traced("a", "Still <i>wrong</i>.")])
    lead.submit(SEND, form, text="Ivan")
    page = words(lead.submit(SEND, form, text="Still Ivan"))

    assert "Point at the <slip>." in model.tutor_calls[1]["messages"][-1]["content"]
    assert "Still <i>wrong</i>." in page
    assert "to guide self correction (displaced)" in page
    for call in model.requests:
        assert all(" ".join(it["content"].split()) in page for it in call["messages"])
    assert school.export("demo").turns == []

    assert "Still Ivan" in words(lead.get("/staff/strategies/productive-failure"))
    assert "Still Ivan" not in words(lead.get("/staff/strategies/productive-failure?problem=sale"))
    teacher = school.staff("teacher")
    assert "Still Ivan" not in words(teacher.get("/staff/strategies/productive-failure"))
    lead.submit("/staff/trial/clear", form)
    assert "Still Ivan" not in words(lead.get("/staff/strategies/productive-failure"))


@on_sqlite
def test_each_side_of_a_comparison_remembers_its_own_replies(school, model):
    def by_steering(body):
        steered = "teaching_notes" in body["messages"][-1]["content"]
        return Says("Steered." if steered else "Plain.") if body["stream"] else None

    model.rule, form = by_steering, school.lead.fields("/staff/compare")
    school.lead.submit(SEND, form, text="First")
    page = words(school.lead.submit(SEND, form, text="Second"))
    assert page.count("V1 Tutor: Steered.") == page.count("V2 Tutor: Plain.") == 2
    for call in model.tutor_calls[2:]:
        assert call["messages"][2]["content"] == by_steering(call).text


@on_sqlite
def test_a_trial_that_cannot_run_says_why_and_calls_no_model(school, model, monkeypatch):
    form = school.lead.fields("/staff/strategies/socratic") | {"text": "Hello"}
    for changes, cause in [
        ({"text": "x" * 2001}, "up to 2,000 characters"),
        ({"arrows.0.when": "vauge"}, "first mend"),
        ({"problem": "contry"}, "did you mean 'country'"),
    ]:
        assert cause in words(school.lead.submit(SEND, form | changes))
    monkeypatch.setattr("app.staff.materials.trial_chats.MAX_TRIAL_TURNS", 0)
    assert "Press Start again" in words(school.lead.submit(SEND, form))
    assert model.requests == []


@pytest.mark.parametrize("condition", ["V1", "V2", "V3", "V4"])
@on_sqlite
def test_a_researcher_sees_every_attempt_at_a_stored_turn(school, model, condition):
    student = school.student(condition)
    model.replies.append(Fails(401))
    student.say("<script>mine</script>")
    student.try_again()
    (session,) = school.export(condition).sessions

    assert session["session_id"] in words(school.lead.get("/staff/sessions"))
    page = school.lead.get(f"/staff/sessions/{session['session_id']}")
    assert "<script>mine" not in page.text
    assert "This reply failed (bad key)" in words(page)
    assert words(page).count("The tutor's prompt") == 2
    assert ("data-lights" in page.text) == (condition in ("V1", "V3"))


def test_long_lists_come_a_page_at_a_time(school, monkeypatch):
    monkeypatch.setattr("app.staff.studies.transcripts.TURNS_A_PAGE", 2)
    monkeypatch.setattr("app.staff.studies.transcripts.SESSIONS_A_PAGE", 1)
    student, _ = school.student("V2"), school.student("V3")
    for number in (1, 2, 3):
        student.say(f"Idea {number}")
    session = school.export("v2").sessions[0]["session_id"]
    assert "Older" in words(school.lead.get("/staff/sessions"))
    assert session in words(school.lead.get("/staff/sessions?page=2"))
    pages = [words(school.lead.get(f"/staff/sessions/{session}?page={n}")) for n in (1, 2)]
    assert [("Turn 2" in it, "Turn 3" in it, "Later turns" in it) for it in pages] == [
        (True, False, True),
        (False, True, False),
    ]


@pytest.mark.parametrize(("condition", "step"), [("V1", "Tracing"), ("V4", "Picking")])
@on_sqlite
def test_a_turn_that_could_not_be_steered_says_so(school, model, condition, step):
    model.assessments.extend([traced("g")] * (condition == "V4") + [Fails(402)])
    school.student(condition).say("How?")
    (session,) = school.export(condition).sessions
    page = words(school.lead.get(f"/staff/sessions/{session['session_id']}"))
    assert f"{step} failed (quota), so the tutor was not asked" in page
    assert "Not steered" not in page
