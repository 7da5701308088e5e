import asyncio
import contextlib
import logging
from datetime import timedelta
from email.utils import format_datetime

import pytest

from app.clock import utc_now
from app.lab.harness.server import free_port
from app.llm.chat import Message, ModelSettings
from app.llm.connect import connect
from tests.support.model_server import (
    REPORTED_MODEL,
    Fails,
    Says,
    SendsRaw,
    openrouter_flags,
    running_model_server,
)
from tests.support.waiting import run, until

MODEL = ModelSettings(name="scripted", temperature=1, top_p=1, max_tokens=50)
SCHEMA = {"type": "object"}


@pytest.fixture
def database_url():
    return None


def ask(provider, text="Hi", timeout=20, **options):
    options = options or {"on_text": lambda text: None}
    return provider.complete(
        [Message(role="user", content=text)], MODEL, timeout=timeout, **options
    )


@pytest.fixture
def calls(settings, quick_retries):
    async def make(count, **options):
        async with contextlib.aclosing(connect(settings)) as provider:
            return [await ask(provider, **options) for _ in range(count)]

    return lambda count, **options: run(make(count, **options))


@pytest.fixture
def call(calls):
    return lambda **options: calls(1, **options)[0]


def test_a_reply_streams_and_is_recorded(call, model):
    model.replies.append(Says("One two three"))
    seen = []
    made = call(on_text=seen.append)
    assert seen == ["One ", "One two ", "One two three"]
    assert (made.text, made.ending, made.model) == ("One two three", "complete", REPORTED_MODEL)
    assert (made.prompt_tokens, made.completion_tokens) == (120, 7)
    assert made.sent | {"messages": [{"role": "user", "content": "Hi"}]} == model.requests[0]
    assert made.sent["store"] is False


@pytest.mark.parametrize(
    ("step", "ending"),
    [
        (Says("Half a", finish=None), "cut"),
        (Says("Half a", hang_up=True), "cut"),
        (Says("Half a", finish="length"), "length"),
        (Says("Half a", finish="content_filter"), "content_filter"),
        (Says("Half a", finish="error"), "provider_error"),
        (Says("Half a", then={"error": {"message": "Overloaded"}}), "provider_error"),
        (Says("", then={"choices": [{"delta": {"refusal": "No."}}]}), "refusal"),
        (Says(" "), "empty"),
        (Says("x" * 30_000), "length"),
        (Fails(429, code="insufficient_quota"), "quota"),
        (Fails(429, type="insufficient_quota"), "quota"),
        (Fails(402), "quota"),
        (Says("", then={"error": {"message": "Pay", "code": 402}}), "quota"),
        (Fails(400, "Your credit balance is too low to access the Anthropic API."), "quota"),
        (Fails(400, "You have reached your specified API usage limits."), "quota"),
        *((Fails(status, type="budget_exceeded"), "quota") for status in (400, 401, 429)),
        (Fails(403, "Key limit exceeded"), "quota"),
        (openrouter_flags("harassment"), "content_filter"),
        (Fails(403, "Your input was flagged"), "content_filter"),
        (Fails(400, "litellm.ContentPolicyViolationError: no"), "content_filter"),
        (Says("", finish="content_filter: PROHIBITED_CONTENT"), "content_filter"),
        (Says("", finish="RECITATION"), "content_filter"),
        (Fails(400, "API key not valid. Please pass a valid API key."), "bad_key"),
        (Fails(401), "bad_key"),
        (Fails(404, "No such model"), "rejected"),
        (Fails(400, code="content_filter"), "content_filter"),
    ],
)
def test_what_is_not_an_ordinary_reply_is_named_and_not_asked_again(call, model, step, ending):
    model.replies.append(step)
    assert call().ending == ending
    assert len(model.requests) == 1


def test_a_connection_lost_after_the_finish_is_harmless(call, model):
    model.replies.append(Says("All", then={"choices": [{"finish_reason": "stop"}]}, hang_up=True))
    assert call().ending == "complete"


@pytest.mark.parametrize(
    ("step", "ending"),
    [
        *((Fails(status), "provider_error") for status in (408, 409, 500, 502, 503)),
        (Fails(429), "rate_limited"),
        (Fails(429, "You exceeded your current quota, please check your plan"), "rate_limited"),
        (Says("", finish="insufficient_system_resource"), "provider_error"),
        (Says("", then={"error": {"message": "Overloaded"}}), "provider_error"),
        (SendsRaw("<h1>Sign in to the Wi-Fi</h1>"), "cut"),
        (SendsRaw("data: {broken\n\n", "text/event-stream"), "provider_error"),
        (SendsRaw("data: [1]\n\n", "text/event-stream"), "provider_error"),
    ],
)
def test_a_passing_fault_is_retried_in_one_layer(calls, model, step, ending):
    model.replies.extend([step] * 5)
    failed, recovered = calls(2)
    assert (failed.ending, failed.requests) == (ending, 4)
    assert (recovered.ending, recovered.requests) == ("complete", 2)
    assert len(model.requests) == 6


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("<h1>Sign in</h1>", "provider_error"),
        ('{"error": {"message": "Overloaded"}}', "provider_error"),
        ('{"error": {"message": "Pay", "code": 402}}', "quota"),
        ('{"error": [{"error": {"message": "Slow down", "code": 429}}]}', "rate_limited"),
        ('{"choices": [{"message": {"content": "{}"}}]}', "complete"),
    ],
)
def test_odd_answers_that_are_not_streamed(call, model, body, ending):
    model.assessments.extend([SendsRaw(body, "application/json")] * 4)
    assert call(schema=SCHEMA).ending == ending


def test_retry_after_is_waited_for(call, model):
    model.replies.append(Fails(429, headers={"Retry-After": "0.4"}))
    made = call()
    assert made.ending == "complete"
    assert made.total_ms >= 400


@pytest.mark.parametrize("as_date", [False, True])
def test_a_retry_after_past_the_deadline_ends_the_call(call, model, as_date):
    when = format_datetime(utc_now() + timedelta(hours=1), usegmt=True) if as_date else "3600"
    model.replies.append(Fails(429, headers={"Retry-After": when}))
    assert (call().ending, len(model.requests)) == ("rate_limited", 1)


def test_the_deadline_is_on_the_whole_call(settings, model):
    drip = Says("word |" * 1000)
    model.replies.append(drip)

    async def dripping():
        async with contextlib.aclosing(connect(settings)) as provider:
            return await ask(provider, timeout=1, on_text=lambda text: later(0.05, drip.go_on))

    def later(*arguments):
        asyncio.get_running_loop().call_later(*arguments)

    assert run(dripping()).ending == "timeout"


def test_a_provider_that_is_down(call, settings):
    settings.openai_base_url = f"http://127.0.0.1:{free_port()}/v1"
    assert call().ending == "unreachable"


@pytest.mark.parametrize(
    ("offending", "message", "dropped"),
    [
        ({"temperature"}, "Unsupported parameter: 'temperature'", "temperature"),
        ({"temperature", "top_p"}, "`temperature` and `top_p` cannot both be specified", "top_p"),
        ({"store"}, 'Unknown name "store": Cannot find field.', "store"),
        ({"stream_options"}, "stream_options: extra inputs are not permitted", "stream_options"),
        ({"max_tokens"}, "Use 'max_completion_tokens' in place of 'max_tokens'", "max_tokens"),
    ],
)
def test_a_refused_parameter_is_never_dropped_in_silence(
    calls, model, caplog, offending, message, dropped
):
    model.rule = lambda body: offending <= body.keys() and Fails(400, message)
    first, second = calls(2)
    assert (first.requests, second.requests) == (2, 1)
    assert (second.ending, second.refused) == ("complete", (dropped,))
    assert dropped not in second.sent
    assert 50 in (second.sent.get("max_tokens"), second.sent.get("max_completion_tokens"))
    assert caplog.text.count(f"refuses {dropped}") == 1


def test_an_error_that_only_mentions_a_parameter_drops_nothing_for_good(calls, model):
    model.replies.extend([Fails(400, "Blocked: 'what is the temperature'")] * 2)
    rejected, later = calls(2)
    assert rejected.ending == "rejected"
    assert later.sent["temperature"] == 1


@pytest.mark.parametrize("accepted", ["json_schema", "json_object", None])
def test_the_response_format_steps_down_to_what_the_server_takes(call, model, accepted):
    def kind(body):
        return body.get("response_format", {}).get("type")

    model.rule = lambda body: kind(body) not in (accepted, None) and Fails(400, "Invalid request")
    made = call(schema=SCHEMA)
    assert (made.ending, kind(made.sent)) == ("complete", accepted)


@pytest.mark.parametrize(("counted", "cut"), [(4096, True), (9000, False)])
def test_a_prompt_cut_without_an_error_is_noticed(call, model, counted, cut):
    model.replies.append(Says(usage={"prompt_tokens": counted}))
    assert call(text="word " * 8000).prompt_cut is cut


def test_text_that_a_database_would_refuse_is_made_safe(call, model):
    model.replies.append(reply := Says("a\0b \ud83d|\ude42 \ud800"))
    reply.go_on()
    assert call().text == "a\ufffdb 🙂 \ufffd"


def test_neither_the_key_nor_a_students_words_leak_through_an_error(call, model, caplog):
    caplog.set_level(logging.INFO)
    model.replies.append(Fails(401, "Bad key sk-test-secret for 'my private words'"))
    assert "sk-test-secret" not in call().model_dump_json()
    assert "Check OPENAI_API_KEY" in caplog.text
    assert "private" not in caplog.text


def test_calls_in_flight_are_bounded_and_queue_in_order(settings, model):
    settings.max_model_calls = 2
    held = Says("|Done")
    model.replies.extend([held] * 6)

    async def class_presses_send():
        async with contextlib.aclosing(connect(settings)) as provider:
            asked = asyncio.gather(*(ask(provider, str(number)) for number in range(6)))
            for finished in range(6):
                started = min(finished + 2, 6)
                await asyncio.to_thread(until, lambda n=started: len(model.requests) >= n)
                await asyncio.sleep(0.05)
                texts = {body["messages"][0]["content"] for body in model.requests}
                assert texts == {str(number) for number in range(started)}
                held.go_on()
            return await asked

    assert {made.ending for made in run(class_presses_send())} == {"complete"}


@pytest.mark.parametrize(
    "sent", [b"", b"not HTTP\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"]
)
@pytest.mark.parametrize("options", [{}, {"schema": SCHEMA}])
def test_a_connection_that_breaks_is_no_timeout_and_no_crash(
    settings, quick_retries, sent, options
):
    async def hang_up(reader, writer):
        await reader.read(65536)
        writer.write(sent)
        writer.close()

    async def call():
        async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as server:
            settings.openai_base_url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
            async with contextlib.aclosing(connect(settings)) as provider:
                return await ask(provider, **options), await provider.listed_models()

    made, listed = run(call())
    assert (made.ending, made.requests, listed) == ("unreachable", 4, {})


def test_a_provider_cannot_send_a_call_on_to_another_host(call, model):
    with running_model_server() as other:
        elsewhere = f"{other.url}/chat/completions".replace("127.0.0.1", "localhost")
        model.rule = lambda body: Fails(307, headers={"Location": elsewhere})
        assert call().ending != "complete"
    assert (bool(model.requests), other.requests) == (True, [])
