"""Rate limits, the order of turns, and each student's share."""

import asyncio
import time

import pytest

from app.content.problem import load_problem
from app.llm.asker import Asker, asking_for
from app.llm.call_queue import RateLimit
from app.llm.fair_share import MAX_PACING_SECONDS, FairShare
from app.study.demo import demo_design
from app.tutor.conversation import Conversation, Exchange
from app.tutor.turn import take_turn
from tests.support.model_server import Fails, Says
from tests.support.waiting import until


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def turn(settings):
    design = demo_design(settings)

    async def take(provider, condition, name, *earlier, message=None):
        chat = Conversation(load_problem("country"), "Hi", earlier, message or name)
        with asking_for(name) as asker:
            return await take_turn(provider, design.tutor(condition), chat, lambda _: None), asker

    return take


def limited(seconds):
    return Fails(429, headers={"Retry-After": str(seconds)})


def test_a_rate_limit_longer_than_the_tracers_timeout_is_waited_out(
    with_provider, turn, model, settings
):
    settings.tracer_timeout = 1
    model.assessments.append(limited(1.1))
    record, asker = with_provider(lambda provider: turn(provider, "V1", "ana"))
    assert (record.ending, record.assessment.features) == ("complete", "g")
    assert list(record.calls) == ["tracer", "tutor"]
    assert asker.delayed_ms >= 1100


def test_a_rate_limit_that_names_no_time_is_waited_out(with_provider, turn, model):
    model.assessments.extend([Fails(429)] * 6)
    record, _ = with_provider(lambda provider: turn(provider, "V1", "ana"))
    assert (record.ending, record.assessment.call.rate_limited) == ("complete", 6)


@pytest.mark.parametrize("refusal", [limited(3600), limited("nan"), Fails(429)])
@pytest.mark.parametrize("condition", ["V1", "V2"])
def test_a_limit_that_does_not_lift_fails_the_turn(
    with_provider, turn, model, monkeypatch, refusal, condition
):
    monkeypatch.setattr("app.llm.provider.MAX_WAIT_SECONDS", 0.2)
    model.rule = lambda body: refusal
    record, _ = with_provider(lambda provider: turn(provider, condition, "ana"))
    assert (record.ending, record.tutor_text) == ("rate_limited", "")
    assert bool(model.tutor_calls) == (condition == "V2")


def test_a_request_larger_than_the_limit_holds_nobody_up(with_provider, turn, model):
    model.rule = lambda body: Fails(429, "Request too large for gpt on tokens per min (TPM)")
    record, _ = with_provider(lambda provider: turn(provider, "V2", "ana"))
    assert (record.ending, len(model.requests)) == ("too_long", 1)


def test_the_class_backs_off_together_and_then_goes_in_order(with_provider, turn, model, settings):
    settings.max_model_calls = 1
    names, times = [f"pupil{number}" for number in range(5)], []
    model.rule = lambda body: times.append(time.monotonic()) or (len(times) == 1 and limited(0.3))

    def lesson(provider):
        unsteered = (turn(provider, "V2", name) for name in names[1:])
        return asyncio.gather(turn(provider, "V1", names[0]), *unsteered)

    assert {record.ending for record, _ in with_provider(lesson)} == {"complete"}
    assert times[1] - times[0] >= 0.3
    order = [int(str(body["messages"][-1]).partition("pupil")[2][0]) for body in model.requests]
    # The slot that the tracer frees may be taken, but the steered reply has the next one.
    assert order in ([0, 0, 0, 1, 2, 3, 4], [0, 0, 1, 0, 2, 3, 4])


def test_the_delay_is_known_while_it_lasts(with_provider, turn, model, settings):
    settings.max_model_calls = 1
    model.replies.append(first := Says("|Done"))

    async def lesson(provider):
        ahead = asyncio.create_task(turn(provider, "V2", "ana"))
        await asyncio.to_thread(until, lambda: model.requests)
        tutor = demo_design(settings).tutor("V2")
        with asking_for("ben") as asker:
            behind = asyncio.create_task(provider.complete((), tutor.model, timeout=9))
        await asyncio.to_thread(until, lambda: asker.delayed_ms > 20)
        first.go_on()
        await behind
        return (await ahead)[1].delayed_ms

    assert with_provider(lesson) == 0


def test_delays_that_overlap_count_once(monkeypatch):
    asker = Asker("ana")
    monkeypatch.setattr("app.llm.asker.time", type("Clock", (), {"monotonic": lambda: 10}))
    for start in (6, 8, 7):
        asker.lost_since(start)
    assert asker.delayed_ms == 4000


def test_after_a_limit_requests_go_at_the_pace_that_the_provider_took():
    limit = RateLimit()
    for number in range(121):
        limit.sent(1000 + number / 12)
    limit.met(1010, 1010, retry_after=50, first_pause=0.5)
    assert limit.next_request_at == 1060
    for _ in range(20):
        limit.sent(limit.next_request_at)
    assert limit.next_request_at == pytest.approx(1070, abs=0.5)
    assert not limit.is_pacing(1060 + 3600)


def minutes_of_class(classmates, seconds_apart, tokens, *, pastes):
    """The waits of one student, beside classmates who use 2,500 tokens each 30 s."""
    shares, waits, ready_at = FairShare(), [], 0
    for now in range(1, 600):
        for classmate in range(classmates):
            if (now + classmate) % 30 == 0:
                assert shares.due(str(classmate), 2500, now, pastes=False, at_the_limit=True) == now
        if now >= ready_at:
            due = shares.due("one", tokens, now, pastes=pastes, at_the_limit=False)
            waits.append(due - now)
            ready_at = due + seconds_apart
    return waits


def test_a_student_who_pastes_gets_about_twice_a_classmates_tokens():
    waits = minutes_of_class(34, 5, 8000, pastes=True)
    assert len(waits) * 8000 < 2.5 * 20 * 2500
    assert max(waits) <= MAX_PACING_SECONDS


def test_a_student_who_floods_with_short_messages_is_paced_too():
    assert len(minutes_of_class(34, 3, 8000, pastes=False)) * 8000 < 12 * 30_000


def test_a_quick_student_and_a_lone_one_are_never_slowed():
    assert not any(minutes_of_class(34, 12, 4000, pastes=False))
    assert not any(minutes_of_class(0, 20, 8000, pastes=True))


def test_a_student_who_floods_before_classmates_have_written_is_paced():
    assert len(minutes_of_class(0, 3, 8000, pastes=True)) <= 31


def test_only_the_student_who_pastes_is_paced(with_provider, turn, monkeypatch):
    monkeypatch.setattr("app.llm.fair_share.MAX_PACING_SECONDS", 0.1)
    pasted = "word " * 400

    async def lesson(provider):
        for name in "abcd":
            await turn(provider, "V2", name)
        earlier = [Exchange(pasted, "Go on.")] * 10
        flood = [await turn(provider, "V2", "x", *earlier, message=pasted) for _ in range(3)]
        steered = [await turn(provider, "V1", "a") for _ in range(3)]
        return flood[-1][1].delayed_ms, steered[-1][1].delayed_ms

    flooder, classmate = with_provider(lesson)
    assert (flooder >= 90, classmate) == (True, 0)
