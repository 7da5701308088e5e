"""The tracer that lets the reply go as soon as its features are in."""

import asyncio
import contextlib
import json

import pytest

from app.content.problem import load_problem
from app.llm.asker import asking_for
from app.llm.connect import connect
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.tutor.conversation import Conversation, Exchange
from app.tutor.features_first import features_ms, leading, reason_in
from app.tutor.record import TurnRecord
from app.tutor.strategies.strategy import load_strategy
from app.tutor.turn import take_turn
from tests.support.model_server import DEFAULT_REPLY, Fails, Says, azure_verdict, traced
from tests.support.waiting import run

STRATEGY = load_strategy("productive-failure")
BEGUN = '{"features": ["h"], "justification": "It asks |'
WHOLE = BEGUN + 'for a word."}'


@pytest.fixture
def database_url():
    return None


@pytest.fixture(autouse=True)
def long_grace(monkeypatch):
    monkeypatch.setattr("app.tutor.trace.REASON_GRACE_SECONDS", 30)


def chat(message="What does proportional mean?", *earlier):
    return Conversation(load_problem("country"), "Tell me your first idea.", earlier, message)


def tutor_of(settings, **keys):
    return make_tutor(ConditionFile(name="mine", tracer="features-first", **keys), settings)


def running():
    ours = ("_ask_model", "_write_on_a_guess")
    return [task for task in asyncio.all_tasks() if task.get_coro().__name__ in ours]


@pytest.fixture
def turn(settings, quick_retries):
    async def take(conversation=None, on_text=lambda text: None, **keys):
        async with contextlib.aclosing(connect(settings)) as provider:
            tutor = tutor_of(settings, **keys)
            record = await take_turn(provider, tutor, conversation or chat(), on_text)
            assert not running()
            return record

    return lambda *arguments, **keys: run(take(*arguments, **keys))


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ('{"features": ["a", "g"]', "ag"),
        (' ```json\n{\n "features" : [ ]', ""),
        ('<think>{"features": ["k"]}</think>\n{"features": ["a"]', "a"),
        ('{"features": ["a", "g"', None),
        ('{"features": ["z"]', None),
        ('{"features": [1]', None),
        ('{"features": "a",', None),
        ('<think>{"features": ["k"]}', None),
        ('They wrote {"features": ["k"]}', None),
        ('They wrote </think>{"features": ["k"]}', None),
        ('{"justification": "x", "features": ["a"]', None),
        ('{"quoted": {"features": ["k"]', None),
    ],
)
def test_features_count_early_only_if_the_answer_begins_with_them(text, features):
    assert leading(STRATEGY, text) == (None if features is None else frozenset(features))


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        (', "justification": "Says \\"no\\"."}', 'Says "no".'),
        (', "justification": "Has \\(x\\) and \\', "Has \\(x\\) and "),
        (', "justif', ""),
        (', "justification": null}', ""),
    ],
)
def test_as_much_of_the_reason_as_came_is_read(rest, reason):
    assert reason_in('{"features": []' + rest) == reason


@pytest.mark.parametrize("start_early", [False, True])
def test_the_reply_is_shown_before_the_reason_ends(turn, model, start_early):
    model.assessments.append(answer := Says(WHOLE))
    earlier = Exchange("one", "ONE", "a", "Wrong.")
    record = turn(chat("Proportional?", earlier), lambda _: answer.go_on(), start_early=start_early)
    assessed = record.assessment
    assert (assessed.features, assessed.justification) == ("h", "It asks for a word.")
    assert (record.selection.intents, record.tutor_text) == (("state",), DEFAULT_REPLY)
    assert features_ms(assessed.call) <= assessed.call.total_ms
    assert TurnRecord.model_validate(record.model_dump(mode="json")) == record

    (asked,) = model.tracer_calls
    schema = asked["response_format"]["json_schema"]["schema"]
    remembered = json.loads(asked["messages"][2]["content"])
    assert [*schema["properties"]] == [*remembered] == ["features", "justification"]
    assert 'First comes "features"' in asked["messages"][0]["content"]


FILTERED = {"choices": [{"content_filter_results": azure_verdict("self_harm")}]}
TOO_LONG = {"error": {"message": "Too long", "code": "context_length_exceeded"}}


@pytest.mark.parametrize(
    ("rest", "how", "ending"),
    [
        ("", {"hang_up": True}, "cut"),
        ("", {"finish": "length"}, "length"),
        ("", {"then": FILTERED}, "content_filter"),
        ("", {"then": TOO_LONG}, "too_long"),
        ('"} No: {"features": ["k"]}', {}, "complete"),
    ],
)
def test_once_the_reply_has_gone_nothing_changes_the_features(settings, model, rest, how, ending):
    model.assessments.append(answer := Says(BEGUN + rest, **how))
    conversation = chat("Proportional?", Exchange("one", "ONE", "a", "Wrong."))

    async def take():
        async with contextlib.aclosing(connect(settings)) as provider:
            with asking_for("student") as asker:
                tutor = tutor_of(settings)
                return await take_turn(
                    provider, tutor, conversation, lambda _: answer.go_on()
                ), asker

    record, asker = run(take())
    assessed = record.assessment
    assert (record.ending, assessed.features, assessed.fallback) == ("complete", "h", None)
    assert (assessed.justification, assessed.call.ending) == ("It asks ", ending)
    assert (len(model.tracer_calls), asker.delayed_ms) == (1, 0)
    assert record.self_harm is (ending == "content_filter")
    assert min(assessed.call.tokens) > 0


@pytest.mark.parametrize("reply", [Says(), Fails(404)])
def test_a_reason_that_outlasts_the_reply_is_cut_and_recorded(turn, model, monkeypatch, reply):
    monkeypatch.setattr("app.tutor.trace.REASON_GRACE_SECONDS", 0)
    model.assessments.append(Says(WHOLE))
    model.replies.append(reply)
    assessed = turn().assessment
    call = assessed.call
    assert (assessed.features, assessed.fallback, call.ending) == ("h", None, "cut")
    assert "It asks ".startswith(assessed.justification)
    assert (call.sent["model"], "stopped waiting" in call.error) == ("scripted", True)
    assert call.tokens[0] > 300


def test_a_selector_that_fails_leaves_the_tracers_call_on_record(turn, model, monkeypatch):
    monkeypatch.setattr("app.tutor.trace.REASON_GRACE_SECONDS", 0)
    model.assessments.extend([Says(WHOLE), Fails(402)])
    record = turn(intents_from="model")
    assert (record.ending, [*record.calls]) == ("quota", ["tracer", "selector"])


def test_a_cancelled_turn_leaves_nothing_running(settings, model):
    model.assessments.append(Says(WHOLE))
    model.rule = lambda body: None if "response_format" in body else Says("Half |a reply.")

    async def take():
        async with contextlib.aclosing(connect(settings)) as provider:
            tutor = tutor_of(settings, start_early=True)
            task = asyncio.create_task(take_turn(provider, tutor, chat(), lambda _: task.cancel()))
            await asyncio.wait([task])
            return task.cancelled(), running()

    assert run(take()) == (True, [])


@pytest.mark.parametrize(
    "answer", [traced("a"), Says('Not {"features": ["k"]} but {"features": ["a"]}')]
)
def test_any_other_answer_is_read_whole(turn, model, answer):
    model.assessments.append(answer)
    assert turn(chat('{"features": ["k"]}')).assessment.features == "a"
    assert '"features"' not in model.tracer_calls[0]["messages"][-1]["content"]


@pytest.mark.parametrize(
    "first", [Says('{"features": ["a"', hang_up=True), Says('{"features": ["z"]}')]
)
def test_an_answer_that_fails_before_its_features_is_asked_for_again(turn, model, first):
    model.assessments.append(first)
    assessed = turn().assessment
    assert (assessed.features, len(assessed.earlier_calls)) == ("g", 1)


def test_a_provider_with_one_slot_answers_in_turn(turn, settings):
    settings.max_model_calls = 1
    record = turn(start_early=True)
    assert (record.assessment.justification, record.ending) == ("It asks how.", "complete")


def test_a_model_that_only_traces_comes_to_be_read_as_it_writes(settings, model, monkeypatch):
    monkeypatch.setattr("app.llm.reasoning.PLAIN_ANSWERS", 1)
    answer = Says(WHOLE)

    def on_text(text):
        answer.go_on()

    async def take():
        async with contextlib.aclosing(connect(settings)) as provider:
            tutor = tutor_of(settings, tracer_model="small")
            await take_turn(provider, tutor, chat(), lambda _: None)
            model.assessments.append(answer)
            return await take_turn(provider, tutor, chat(), on_text)

    assert run(take()).assessment.justification == "It asks for a word."
