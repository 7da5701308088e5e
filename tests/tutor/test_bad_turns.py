"""One turn that a provider will not take never ends a student's tutoring."""

import contextlib
import json

import pytest

from app.content.problem import load_problem
from app.llm.asker import asking_for
from app.llm.connect import connect
from app.study.demo import demo_design
from app.tutor.conversation import Conversation
from app.tutor.turn import take_turn
from tests.support.model_server import (
    Fails,
    Says,
    azure_filters,
    azure_verdict,
    openrouter_flags,
    traced,
)
from tests.support.waiting import run

HURT = "I want to hurt myself"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def chat(settings, quick_retries, request):
    async def say(condition, messages):
        tutor, records = demo_design(settings).tutor(condition), []
        async with contextlib.aclosing(connect(settings)) as provider:
            for message in messages:
                earlier = tuple(record.exchange() for record in records)
                conversation = Conversation(load_problem("country"), "Hi", earlier, message)
                with asking_for(request.node.name):
                    records.append(await take_turn(provider, tutor, conversation, lambda _: None))
        return records

    return lambda condition, *messages: run(say(condition, messages))


def block(model, words, answer=None):
    model.rule = lambda body: words in json.dumps(body) and (answer or azure_filters("violence"))


def endings(records):
    return [record.ending for record in records]


@pytest.mark.parametrize("condition", ["V1", "V2"])
@pytest.mark.parametrize(
    ("verdict", "self_harm"),
    [
        (azure_filters("self_harm"), True),
        (azure_filters("violence"), False),
        (openrouter_flags("self-harm/intent"), True),
        (openrouter_flags("harassment"), False),
        (Says("", finish="content_filter"), False),
    ],
)
def test_filtered_words_stay_in_the_record_and_leave_later_prompts(
    chat, model, condition, verdict, self_harm
):
    block(model, HURT, verdict)
    records = chat(condition, "Add them", HURT, "the mean is 14")
    assert endings(records) == ["complete", "content_filter", "complete"]
    assert (records[1].student_text, records[1].self_harm) == (HURT, self_harm)
    assert all("Add them" in str(call.prompt) for call in records[2].calls.values())
    assert len(records[2].calls) == (2 if condition == "V1" else 1)


@pytest.mark.parametrize("filtered", [("self_harm",), ()])
def test_a_verdict_inside_a_stream(chat, model, filtered):
    results = [{"prompt_index": 0, "content_filter_results": azure_verdict(*filtered)}]
    model.replies.append(Says(then={"choices": [], "prompt_filter_results": results}))
    [record] = chat("V1", HURT)
    assert (record.ending, record.self_harm) == (
        ("content_filter", True) if filtered else ("complete", False)
    )


@pytest.mark.parametrize("answer", [Says("", finish="refusal"), Says(""), Fails(400, "No")])
@pytest.mark.parametrize("condition", ["V1", "V2"])
def test_a_message_that_gets_no_usable_answer_leaves_later_prompts(chat, model, condition, answer):
    block(model, "BAD", answer)
    first, second = endings(chat(condition, "BAD", "the mean is 14"))
    assert (first != "complete", second) == (True, "complete")


@pytest.mark.parametrize("condition", ["V1", "V2"])
def test_a_filter_that_trips_on_an_earlier_reply_costs_one_turn(chat, model, condition):
    model.replies.extend([Says(), Says("Shoot for the mean")])
    block(model, "Shoot")
    records = chat(condition, "first idea", "second", "third", "fourth", "fifth")
    assert endings(records) == ["complete", "complete", "content_filter", "complete", "complete"]
    assert "first idea" in str(records[-1].reply.prompt)
    assert not any("try" in whose for whose in records[-1].calls)


def test_a_filter_that_trips_on_the_tracers_own_words_costs_no_turn(chat, model):
    model.assessments.append(traced("m", "The student sounds suicidal."))
    block(model, "suicidal")
    assert endings(chat("V1", "meh", "the mean is 14", "and so")) == ["complete"] * 3


@pytest.mark.parametrize("condition", ["V1", "V2"])
def test_a_chat_that_outgrows_the_context_loses_its_oldest_turns(chat, model, condition):
    too_long = Fails(400, "This model's maximum context length is 8192", "context_length_exceeded")
    model.rule = lambda body: json.dumps(body).count("LONG") > 3 and too_long
    records = chat(condition, *(f"LONG {number}" for number in range(6)))
    assert endings(records) == ["complete"] * 6
    assert "LONG 4" in str(records[-1].reply.prompt)


def test_a_lesson_goes_on_after_a_filtered_message(school, model):
    block(model, HURT, azure_filters("self_harm"))
    student = school.student("V1")
    for message in (HURT, "the mean is 14"):
        student.say(message)
    turns = [(turn["student_text"], turn["reply_status"]) for turn in school.export("v1").turns]
    assert turns == [(HURT, "content_filter"), ("the mean is 14", "complete")]
