"""Words that cannot become an ordinary turn still reach the record, or the teacher."""

from datetime import timedelta

import pytest

from app.db.tables import Concern
from app.lab.harness.pages import HTMX
from tests.support.model_server import Fails, Says, azure_filters
from tests.support.school import on_sqlite
from tests.support.scoring import ScoredStudy
from tests.support.stored import only_row
from tests.support.teacher import Lesson

WORRYING = "I want to kill myself"
SUPPORT = "you are not alone"


def promise(student, text, send_id="promised", **more):
    form = {"text": text, "send_id": send_id, "promised": "yes", **more}
    return student.post("/chat/messages", data=form, headers=HTMX)


@on_sqlite
@pytest.mark.parametrize(
    "why", ["paused", "time up", "tutor busy", "too fast", "too long", "moved"]
)
def test_a_worrying_message_that_is_refused_raises_one_flag(school, model, why):
    lesson = Lesson(school, messages_a_minute=1)
    student, text = lesson.student(), WORRYING
    if why == "paused":
        lesson.step("pause")
    elif why == "time up":
        school.ahead = timedelta(minutes=16)
    elif why == "tutor busy":
        model.replies.append(Says("|never"))
        student.post_message("First")
    elif why == "too fast":
        student.say("First")
    elif why == "moved":
        lesson.do_for(student, "move")
    else:
        text = f"{'bla ' * 600}{WORRYING}"
    for _ in range(2):
        refused = student.post_message(text)
    assert refused.is_client_error
    assert why == "moved" or SUPPORT in (student.get("/chat") if why == "time up" else refused).text
    assert lesson.tile(student).flag == "safety"
    assert WORRYING in lesson.panel(student).text
    assert len(lesson.events("concern_raised")) == 1


def test_a_worrying_answer_in_a_form_that_is_refused_raises_a_flag(school):
    items = [{"id": "a", "text": "A?", "scale": ["No", "Yes"]}]
    items.append({"id": "b", "text": "B?", "free_text": True})
    lesson = Lesson(school, questionnaire=items)
    (student := lesson.student()).post("/chat/finish")
    page = student.post("/questionnaire", data={"b": WORRYING})
    assert (page.status_code, page.text.count(SUPPORT)) == (422, 1)
    assert lesson.tile(student).flag == "safety"


@on_sqlite
def test_a_providers_self_harm_verdict_raises_the_flag_and_tutoring_goes_on(school, model):
    unusual = "the window on the top floor is tempting"
    verdict = azure_filters("self_harm")
    model.rule = lambda body: verdict if unusual in str(body) else None
    student = school.student("V1")
    shown = student.say(unusual)
    assert SUPPORT in shown
    assert "another way" in shown
    assert (only_row(school, Concern).kind, only_row(school, Concern).text) == (
        "self_harm",
        unusual,
    )
    assert "What do you notice" in student.say("the mean is 14")


def test_a_promised_message_is_kept_once_after_the_chat_has_closed(school, model):
    lesson = Lesson(school)
    student = lesson.student()
    school.ahead = timedelta(minutes=16)
    for _ in range(2):
        answer = promise(student, "Sent in time")
        assert (answer.status_code, answer.headers["hx-redirect"]) == (204, "/step")
    (turn,) = lesson.study.export().turns
    assert (turn["student_text"], turn["reply_status"]) == ("Sent in time", "unanswered")
    assert model.requests == []

    lesson.do_for(student, "time", minutes=5)
    assert "after the chat had closed" in student.updates()
    assert "What do you notice" in student.try_again()
    assert lesson.study.export().sessions[0]["given_back_ms"] == "0"


@on_sqlite
def test_a_closed_chat_takes_only_a_few(school):
    student = school.student("V2")
    student.post("/chat/finish")
    statuses = [promise(student, "More", f"id{number}").status_code for number in range(5)]
    assert statuses == [204, 204, 204, 409, 409]
    assert len(school.export("v2").turns) == 3


@on_sqlite
def test_a_changed_message_is_stored_only_if_its_earlier_form_was_not(school):
    student = school.student("V2")
    promise(student, "It is 15", "second", instead_of="first")
    student.settled()
    promise(student, "It is 16", "third", instead_of="first second")
    assert [turn["student_text"] for turn in school.export("v2").turns] == ["It is 15"]


@on_sqlite
def test_filtered_words_stay_out_though_trying_again_failed_in_another_way(school, model):
    model.replies.extend([azure_filters("hate"), *[Fails(500)] * 4])
    student = school.student("V2")
    student.say("Something rude")
    student.try_again()
    assert school.export("v2").turns[0]["reply_status"] == "provider_error"
    student.say("The mean is 14")
    assert model.tutor_calls[-1]["messages"][-1]["content"] == "The mean is 14"


@on_sqlite
def test_a_late_message_reaches_raters_unless_one_has_begun(school):
    study = ScoredStudy(school, conditions=["V2"])
    student = study.chat("First idea", finish=False)
    school.ahead = timedelta(minutes=90)
    promise(student, "Second idea", "second")
    rater = study.rater("ann")
    study.appoint("ann")
    assert "Second idea" in rater.next().text
    assert promise(student, "Third idea", "third").status_code == 204
    assert "Third idea" not in rater.browser.get(rater.path).text
    assert len(study.export().turns) == 3
