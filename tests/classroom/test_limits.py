from datetime import timedelta

from app.lab.harness.pages import HTMX
from tests.support.model_server import Fails, Says
from tests.support.school import on_sqlite
from tests.support.staff import words
from tests.support.study import Study


def test_past_the_budget_a_message_is_kept_and_its_wait_is_given_back(school, model):
    study = Study(school, conditions=["V2"], token_budget=200)
    early, late = study.codes(2)
    student = study.student(early)
    student.say("One")
    student.say("Two")  # 127 tokens each.
    assert "reached this study" in student.say("Three")
    assert len(model.requests) == 2
    assert "Your code still works" in study.student(late).page.text
    assert "budget is spent" in words(school.lead.get(f"{study.home}/progress"))
    export = study.export()
    assert [it["reply_status"] for it in export.turns] == ["complete", "complete", "over_budget"]
    assert len(export.sessions) == 1

    school.ahead = timedelta(minutes=5)
    school.lead.save(f"{study.home}/progress", f"{study.home}/limits", token_budget="1 000")
    assert "reached this study" not in student.try_again()
    assert student.seconds_left() > 870
    assert study.student(late).page.url.path == "/chat"
    export = study.export()
    assert (export.turns[2]["student_text"], export.turns[2]["reply_status"]) == (
        "Three",
        "complete",
    )
    assert len(export.designs) == 1


@on_sqlite
def test_tokens_are_estimated_where_a_provider_reports_none(school, model):
    study = Study(school, conditions=["V2"])
    model.replies.append(Says("x" * 40, usage={}))
    (student := study.student()).say("Hello")
    student.finish()
    (session,) = study.export().sessions
    read = sum(len(message["content"]) for message in model.requests[0]["messages"])
    assert (int(session["prompt_tokens"]), session["completion_tokens"]) == (read // 4, "10")


def test_one_students_rate_limit_covers_retries_and_spares_the_others(school, model):
    study = Study(school, conditions=["V2"], messages_a_minute=2)
    student, other = map(study.student, study.codes(2))
    student.say("One")
    model.replies.append(Fails(400))
    student.say("Two")
    for refused in (student.post_message("Three"), student.post("/chat/retry", headers=HTMX)):
        assert (refused.status_code, "Your words are kept" in refused.text) == (429, True)
    without_scripts = student.post("/chat/messages", data={"text": "Three", "send_id": "3"})
    assert "Three</textarea>" in without_scripts.text
    other.say("Mine")
    school.ahead = timedelta(seconds=61)
    student.say("Three")
    export = study.export()
    assert sorted(it["student_text"] for it in export.turns) == ["Mine", "One", "Three", "Two"]
    assert [it["kind"] for it in export.events].count("rate_limited") == 1
