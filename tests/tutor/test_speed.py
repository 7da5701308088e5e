"""The fast tracer within a turn, its hand-over, and starting early."""

import contextlib
import threading
import time

import pytest

from app.content.problem import load_problem
from app.llm.asker import asking_for, current_asker
from app.llm.connect import connect
from app.llm.fair_share import FairShare
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.tutor.conversation import Conversation, Exchange
from app.tutor.early_start import EarlyReply
from app.tutor.record import TurnRecord
from app.tutor.steer import steer
from app.tutor.turn import take_turn
from tests.support.model_server import Fails, Says, traced
from tests.support.waiting import run, until

ASKS = "What does proportional mean?"
FRENCH = "Je ne comprends pas du tout comment il faut partager les sièges entre les états"


@pytest.fixture
def database_url():
    return None


def chat(message, *earlier):
    return Conversation(load_problem("country"), "Tell me your first idea.", earlier, message)


@pytest.fixture
def turn(settings, quick_retries):
    async def take(conversation, on_text=lambda text: None, **keys):
        tutor = make_tutor(ConditionFile(name="mine", **keys), settings)
        async with contextlib.aclosing(connect(settings)) as provider:
            return await take_turn(provider, tutor, conversation, on_text)

    return lambda *arguments, **keys: run(take(*arguments, **keys))


@pytest.fixture
def broken_weights(settings, tmp_path):
    settings.fast_tracer = tmp_path / "broken.npz"
    settings.fast_tracer.write_text("not weights")


def assess_after_the_early_reply(model, features, shown):
    """The tracer answers only when the early reply has been asked for, and nothing was shown."""

    def rule(body):
        if not body.get("stream"):
            until(lambda: model.tutor_calls and not model.replies[0].text.startswith("Early"))
            assert not any(shown)
            return traced(features)
        return None

    model.rule = rule


def test_the_fast_tracer_steers_with_one_model_call(turn, model):
    record = turn(chat(ASKS), tracer="fast", hand_over=True, start_early=True)
    assert (record.assessment.tracer, record.assessment.features) == ("fast", "h")
    assert (record.selection.intents, record.early) == (("state",), None)
    assert list(record.calls) == ["tutor"]
    assert len(model.requests) == 1
    assert TurnRecord.model_validate(record.model_dump(mode="json")) == record


def test_an_unsure_turn_is_marked_and_is_handed_over_unless_the_condition_says_no(turn, model):
    kept = turn(chat(FRENCH), tracer="fast", hand_over=False).assessment
    assert (kept.tracer, bool(kept.reading.doubt), model.tracer_calls) == ("fast", True, [])
    model.assessments.append(traced("gm"))
    handed = turn(chat(FRENCH), tracer="fast").assessment
    assert (handed.tracer, handed.features, handed.handed_over) == ("full", "gm", True)
    assert handed.reading.doubt == kept.reading.doubt


def test_the_full_tracer_stands_in_for_one_that_cannot_be_loaded(turn, broken_weights, caplog):
    assessment = turn(chat(ASKS), tracer="fast").assessment
    assert (assessment.tracer, assessment.features, assessment.handed_over) == ("full", "g", True)
    assert "broken.npz" in caplog.text


def test_a_fault_in_the_fast_tracer_costs_no_reply_and_logs_no_words(turn, monkeypatch, caplog):
    def read(self, conversation):
        raise KeyError(conversation.message)

    turn(chat(ASKS), tracer="fast")  # So that it is loaded, which reads a message too.
    monkeypatch.setattr("app.tutor.fast.tracer.FastTracer.read", read)
    assert turn(chat(ASKS), tracer="fast").assessment.handed_over
    assert "KeyError" in caplog.text
    assert "proportional" not in caplog.text


def test_an_early_reply_is_released_when_the_guess_is_right(turn, model):
    model.replies.extend([Says("Early words."), Says("Never asked for.")])
    assess_after_the_early_reply(model, "h", shown := [])
    record = turn(chat(ASKS), shown.append, start_early=True)
    assert (record.tutor_text, shown[-1]) == ("Early words.", "Early words.")
    assert (record.early.hit, record.early.wasted_prompt_tokens) == (True, 0)
    assert len(model.tutor_calls) == 1


@pytest.mark.parametrize("early", ["Early |words.", "Early words."])
def test_no_word_made_under_the_wrong_intents_is_shown(turn, model, settings, early):
    model.replies.extend([Says(early), Says("Right words.")])
    assess_after_the_early_reply(model, "a", shown := [])
    record = turn(chat(ASKS), shown.append, start_early=True)
    assert (record.tutor_text, shown[-1]) == ("Right words.", "Right words.")
    assert not any("Early" in text for text in shown)
    assert (record.early.guessed, record.early.hit) == (("state",), False)
    assert record.early.wasted_prompt_tokens >= 120
    tutor = make_tutor(ConditionFile(name="mine"), settings)
    assert [*record.reply.prompt] == steer(tutor, chat(ASKS), ["guide_self_correction"])


def test_an_early_reply_that_failed_unseen_is_begun_again(turn, model, caplog):
    def rule(body):
        if not body.get("stream"):
            until(lambda: "ended as rejected" in caplog.text)
            return traced("h")
        return None

    model.rule = rule
    model.replies.extend([Fails(404), Says("Second try.")])
    record = turn(chat(ASKS), start_early=True)
    assert (record.tutor_text, record.early.hit) == ("Second try.", False)


def test_with_features_of_its_own_the_guess_is_that_the_last_ones_hold_again(turn, model):
    model.replies.extend([Says("Early words."), Says("Never asked for.")])
    assess_after_the_early_reply(model, "v", [])
    earlier = Exchange("Stuff", "Such as?", features="v")
    record = turn(chat("Things", earlier), strategy="socratic", start_early=True)
    assert record.early.hit
    assert record.early.guessed == record.selection.intents != ()


def test_an_early_reply_is_never_shown_if_tracing_fails(turn, model):
    def rule(body):
        if not body.get("stream"):
            until(lambda: model.tutor_calls)
            return Fails(402)
        return None

    model.rule = rule
    record = turn(chat(ASKS), pytest.fail, start_early=True)
    assert (record.ending, record.tutor_text, record.early.hit) == ("quota", "", False)


def test_a_turn_fails_if_both_tracers_do(turn, model, broken_weights):
    model.assessments.append(Fails(402))
    assert (turn(chat(ASKS), tracer="fast").ending, model.tutor_calls) == ("quota", [])


def in_a_lesson(settings, before=None, on_text=lambda text: None, **keys):
    """A student's turn that starts early, and who asked. `before` gets the provider."""

    async def take():
        tutor = make_tutor(ConditionFile(name="mine", start_early=True, **keys), settings)
        async with contextlib.aclosing(connect(settings)) as provider:
            if before:
                await before(provider, tutor)
            with asking_for("student") as asker:
                return await take_turn(provider, tutor, chat("Things"), on_text), asker

    return run(take())


# With features of its own, so that the guess is made at once.
SOCRATIC = {"strategy": "socratic", "tracer_model": "small"}


@pytest.mark.parametrize("role", ["tutor", "tracer"])
def test_no_reply_starts_early_while_either_model_is_limited(settings, model, role):
    async def meet_the_limit(provider, tutor):
        limited = tutor.models[role]
        now = time.monotonic()
        provider._queue.limits[limited.name].met(now - 1, now, 0.3, 0.3)
        assert provider.is_limiting(limited)

    record, _ = in_a_lesson(settings, meet_the_limit, **SOCRATIC)
    assert (record.ending, record.early, len(model.tutor_calls)) == ("complete", None, 1)


def test_no_reply_starts_early_with_no_free_slot(settings, model):
    settings.max_model_calls = 1
    record, asker = in_a_lesson(settings, **SOCRATIC)
    assert (record.early, len(model.tutor_calls), asker.delayed_ms) == (None, 1, 0)


@pytest.mark.parametrize("status", [429, 500])
def test_a_guess_that_must_wait_gives_way_and_is_nobodys_delay(
    settings, model, monkeypatch, status
):
    gave_way, give_way, lost = threading.Event(), EarlyReply._give_way, []
    monkeypatch.setattr(EarlyReply, "_give_way", lambda self: (give_way(self), gave_way.set()))
    model.replies.append(Fails(status))

    def rule(body):
        if not body["stream"]:
            assert gave_way.wait(30)
            lost.append(askers[0].delayed_ms)

    askers, model.rule = [], rule
    monkeypatch.setattr("app.tutor.turn._pastes", lambda _: askers.append(current_asker.get()))
    record, _ = in_a_lesson(settings, **SOCRATIC)
    early = record.early
    assert (record.ending, len(model.tutor_calls), lost) == ("complete", 2, [0])
    assert (early.hit, early.wasted_prompt_tokens, early.rate_limited) == (False, 0, status == 429)


@pytest.mark.parametrize("tracer", ["full", "features-first"])
def test_a_turn_is_charged_to_its_students_share_once(settings, model, monkeypatch, tracer):
    charged, due = [], FairShare.due
    monkeypatch.setattr(
        FairShare, "due", lambda *given, **keys: charged.append(1) or due(*given, **keys)
    )
    model.rule = lambda body: (
        "response_format" in body and until(lambda: model.tutor_calls) and None
    )
    record, _ = in_a_lesson(settings, tracer=tracer, **SOCRATIC)
    assert (record.early.hit, charged) == (True, [1])


@pytest.mark.parametrize("tracer", ["full", "features-first"])
def test_a_student_who_is_past_their_share_gets_no_early_start(settings, monkeypatch, tracer):
    monkeypatch.setattr(FairShare, "due", lambda self, name, tokens, now, **keys: now + 0.5)
    assert in_a_lesson(settings, tracer=tracer, **SOCRATIC)[0].early is None


def test_a_reply_that_was_ready_is_still_shown_word_by_word(settings, model, monkeypatch):
    written, on_text = [], EarlyReply._on_text
    monkeypatch.setattr(
        EarlyReply, "_on_text", lambda self, text: (on_text(self, text), written.append(text))
    )
    model.replies.append(Says("One two three."))
    model.rule = lambda body: not body["stream"] and until(lambda: len(written) == 3) and None
    record, _ = in_a_lesson(settings, on_text=(shown := []).append, **SOCRATIC)
    assert (record.early.hit, [text.strip() for text in shown]) == (
        True,
        ["One", "One two", "One two three."],
    )
