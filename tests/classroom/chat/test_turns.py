import html
import json
from datetime import timedelta

import pytest

from tests.support.cases import STUDENT_TEXTS
from tests.support.model_server import DEFAULT_REPLY, REPORTED_MODEL, Fails, Says, traced
from tests.support.waiting import at_once, until


@pytest.mark.smoke
def test_each_turn_stores_its_whole_record(school, model):
    student = school.student("V1")
    model.assessments.extend([traced("a", "A wrong path."), traced("ac")])
    student.say("Add them up")
    student.say("It is 71")

    export = school.export("v1")
    assert [(turn["turn"], turn["features"], turn["intents"]) for turn in export.turns] == [
        ("1", "a", "guide_self_correction"),
        ("2", "ac", "correct offload"),
    ]
    turn, record = export.turns[0], export.records[1]["record"]
    assert (turn["tutor_text"], turn["reply_status"]) == (DEFAULT_REPLY, "complete")
    assert (turn["model"], turn["tracer"], turn["tracer_fallback"]) == (REPORTED_MODEL, "full", "0")
    assert turn["justification"] == "A wrong path."
    assert int(turn["wait_ms"]) >= 0
    assert record["reply"]["prompt"] == model.tutor_calls[1]["messages"]
    assert record["assessment"]["call"]["prompt"] == model.tracer_calls[1]["messages"]
    assert "A wrong path." in json.dumps(record["assessment"]["call"]["prompt"])
    fired = {"from": ["guide_self_correction"], "unless": [], "when": "c", "to": "offload"}
    assert fired in record["selection"]["arrows"]
    assert (record["placement"], record["reply"]["completion_tokens"]) == ("last-user", 7)
    for identifier in (student.code, turn["session_id"], export.sessions[0]["participant_id"]):
        assert identifier not in json.dumps(model.requests)


def test_v2_makes_no_tracer_call(school, model):
    school.student("V2").say("Add them up")
    (turn,) = school.export("v2").turns
    assert (turn["features"], turn["intents"], turn["tracer_fallback"]) == ("", "", "0")
    assert model.tracer_calls == []


def test_a_broken_assessment_is_recorded(school, model):
    model.assessments.extend([Says("Sorry, I cannot do JSON.")] * 3)
    assert "What do you notice" not in school.student("V1").say("Add them up")
    (turn,) = school.export("v1").turns
    assert (turn["features"], turn["tracer_fallback"], turn["reply_status"]) == (
        "",
        "1",
        "invalid_answer",
    )


def test_what_students_type_reaches_the_provider_the_page_and_the_export_unchanged(school, model):
    student = school.student("V1")
    texts = [*STUDENT_TEXTS, "  spaces at both ends ", "a lone\rreturn", "é" * 2000]
    for text in texts:
        shown = html.unescape(student.say(text))
        assert text.strip("$").replace("\r", "\n") in shown
        assert model.tutor_calls[-1]["messages"][-1]["content"].startswith(f"{text}\n\n<")
        assert text in model.tracer_calls[-1]["messages"][-1]["content"]
    assert [turn["student_text"] for turn in school.export("v1").turns] == texts


def test_a_null_character_cannot_lose_a_message(school):
    school.student("V2").say("a\0b\r\nc")
    assert school.export("v2").turns[0]["student_text"] == "a\ufffdb\nc"


def test_a_double_tap_makes_one_turn(school, model):
    student = school.student("V2")
    answers = at_once(lambda _: student.post_message("Once", "same"), range(6))
    student.settled()
    answers.append(student.post_message("Once", "same"))
    assert {answer.status_code for answer in answers} == {200}
    assert len(school.export("v2").turns) == len(model.requests) == 1


def test_other_text_under_a_used_id_is_not_lost(school):
    student = school.student("V2")
    for text in ("First", "Second"):
        student.post_message(text, "same")
        student.settled()
    assert [turn["student_text"] for turn in school.export("v2").turns] == ["First", "Second"]


def test_a_message_waits_for_the_reply_to_the_last(school, model):
    model.replies.append(reply := Says("|Done"))
    student = school.student("V2")
    student.post_message("First")
    refused = student.post_message("Second")
    assert refused.status_code == 409
    assert "still answering" in refused.text
    assert [turn["reply_status"] for turn in school.export("v2").turns] == ["pending"]
    reply.go_on()


def test_messages_outside_the_limits_are_refused_kindly(school, monkeypatch):
    student = school.student("V2")
    for text, words in [(" \n", "Type a message"), ("x" * 2001, "2,000"), ("x" * 99_000, "2,000")]:
        refused = student.post_message(text)
        assert refused.is_client_error
        assert words in refused.text
    monkeypatch.setattr("app.classroom.chat.messages.MAX_TURNS", 1)
    student.say("The only one")
    assert "as many messages" in student.post_message("One too many").text
    assert len(school.export("v2").turns) == 1


@pytest.mark.parametrize(
    ("steps", "status", "words"),
    [
        ([Fails(429, headers={"Retry-After": "3600"})], "rate_limited", "answer that time"),
        ([Fails(500, "Traceback: boom")] * 4, "provider_error", "answer that time"),
        ([Says("Half a", finish=None)], "cut", "answer that time"),
        ([Fails(401)], "bad_key", "tell your teacher"),
    ],
)
def test_a_failed_reply_keeps_the_message_and_can_be_retried(school, model, steps, status, words):
    model.replies.extend(steps)
    student = school.student("V1")
    shown = student.say("My idea")
    assert all(part in shown for part in ("My idea", words, "Try again"))
    assert not any(part in shown for part in ("Half a", "boom"))
    assert school.export("v1").turns[0]["reply_status"] == status

    student.try_again()
    assert "What do you notice" in student.try_again()
    export = school.export("v1")
    assert [(it["reply_status"], it["attempts"]) for it in export.turns] == [("complete", "2")]
    assert [it["record"]["ending"] for it in export.records] == [status, "complete"]


def test_a_stalled_reply_times_out(settings, request, model):
    settings.reply_timeout = 0.5
    model.replies.append(Says("|never"))
    school = request.getfixturevalue("school")
    assert "Try again" in school.student("V2").say("My idea")
    assert school.export("v2").turns[0]["reply_status"] == "timeout"


def test_after_a_failure_the_model_sees_both_messages_and_no_half_reply(school, model):
    model.replies.append(Says("Half a", finish=None))
    student = school.student("V2")
    student.say("First")
    student.say("Second")
    assert model.tutor_calls[1]["messages"][1:] == [{"role": "user", "content": "First\n\nSecond"}]


def test_the_time_that_an_outage_took_is_given_back(school, model):
    model.replies.append(reply := Says("|", then={"error": {"message": "Pay", "code": 402}}))
    student = school.student("V2")
    student.post_message("My idea")
    until(lambda: model.requests)
    school.ahead = timedelta(seconds=100)
    reply.go_on()
    student.settled()
    assert student.seconds_left() > 860
    assert int(school.export("v2").sessions[0]["given_back_ms"]) >= 100_000


def test_a_reply_is_stored_after_the_student_has_left(school, model):
    model.replies.append(reply := Says("Here |it is."))
    student = school.student("V2")
    student.post_message("My idea")
    student.finish()
    reply.go_on()
    until(lambda: school.export("v2").turns[0]["reply_status"] == "unseen")
    assert school.export("v2").turns[0]["tutor_text"] == "Here it is."
