"""What is sent to keep a student from waiting, and what a condition sends in its place."""

import pytest

from app.llm.chat import Message, ModelSettings
from tests.support.model_server import Fails, Says

SWITCHES = {"reasoning_effort", "thinking", "chat_template_kwargs"}


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def calls(with_provider):
    def make(count, schema=None, **keys):
        settings = ModelSettings(name="any", max_tokens=4000, **{"reasoning_effort": "none"} | keys)
        prompt, on_text = [Message(role="user", content="Hi")], None if schema else lambda _: None
        options = {"timeout": 20, "schema": schema, "on_text": on_text, "usual_tokens": 800}

        async def ask(provider):
            return [await provider.complete(prompt, settings, **options) for _ in range(count)]

        return with_provider(ask)

    return make


@pytest.mark.parametrize(
    ("refused", "words", "sent", "requests"),
    [
        (["none"], "'reasoning_effort' does not support 'none' with this model.", "minimal", 2),
        (["none", "minimal"], "Reasoning is mandatory for this endpoint.", "low", 3),
        (["none", "minimal", "low"], "Invalid value for reasoning_effort", None, 4),
        (["none", "minimal", "low"], "Unrecognized request argument: reasoning_effort", None, 2),
        (["none", "minimal", "low"], "reasoning_effort is not enabled for this model", None, 2),
    ],
)
def test_a_model_gets_the_least_effort_that_it_takes(calls, model, refused, words, sent, requests):
    model.rule = lambda body: body.get("reasoning_effort") in refused and Fails(400, words)
    first, second = calls(2)
    assert (first.ending, first.requests, second.requests) == ("complete", requests, 1)
    assert second.sent.get("reasoning_effort") == sent


@pytest.mark.parametrize("schema", [None, {"type": "object"}])
def test_a_server_that_refuses_the_switches_without_saying_so_still_works(calls, model, schema):
    model.rule = lambda body: SWITCHES & body.keys() and Fails(400, "Bad request")
    made = calls(4, schema)
    assert {call.ending for call in made} == {"complete"}
    assert (made[-1].requests, made[-1].refused) == (1, ("reasoning",))


def test_once_the_switches_have_worked_no_bad_request_is_put_down_to_them(calls, model):
    model.replies.extend([Says(), Fails(400, "Bad request")])
    assert [(call.ending, call.requests) for call in calls(2)] == [("complete", 1), ("rejected", 1)]


def test_an_effort_that_a_condition_chose_is_never_given_up(calls, model, caplog):
    model.rule = lambda body: "reasoning_effort" in body and Fails(400, "does not support thinking")
    (call,) = calls(1, reasoning_effort="high")
    assert (call.ending, call.requests, call.token_limit) == ("rejected", 1, 4000)
    assert SWITCHES & call.sent.keys() == {"reasoning_effort"}
    assert "does not take this reasoning effort" in caplog.text


@pytest.mark.parametrize("effort", [None, "unset"])
def test_an_effort_that_is_unset_sends_nothing(calls, effort):
    assert not SWITCHES & calls(1, reasoning_effort=effort)[0].sent.keys()


@pytest.mark.parametrize("limit", [100, 9000])
def test_a_conditions_output_limit_is_what_every_request_asks_for(calls, model, limit):
    model.replies.append(Says("", finish="length"))
    assert [call.ending for call in calls(2, output_limit=limit)] == ["length", "complete"]
    assert [body["max_tokens"] for body in model.requests] == [limit, limit]


@pytest.mark.parametrize(
    "step",
    [
        Says(usage={"completion_tokens_details": {"reasoning_tokens": 30}}),
        Says(usage={"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 45}),
        Says(then={"choices": [{"delta": {"reasoning_content": "x" * 120}}]}),
    ],
)
def test_hidden_reasoning_is_recorded(calls, model, step):
    model.replies.append(step)
    assert [call.reasoning_tokens for call in calls(2)] == [30, 0]
