"""What a worker learns of a model: its parameters, its need of tokens, and its reasoning."""

import pytest

from app.content.problem import load_problem
from app.llm.asker import asking_for
from app.llm.reasoning import PLAIN_ANSWERS
from app.study.demo import demo_design
from app.tutor.conversation import Conversation
from app.tutor.prompt_tags import for_the_student
from app.tutor.turn import take_turn
from tests.support.model_server import Fails, Says

REPLY = "Good. Go on."
BARE = f"SECRET steering says hint.</think>\n\n{REPLY}"


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def turns(with_provider, settings, model, monkeypatch):
    """Each turn's record, with all that was passed on for its student, on a worker just started."""
    monkeypatch.setattr("app.llm.reasoning.PLAIN_ANSWERS", PLAIN_ANSWERS)
    design, chat = demo_design(settings), Conversation(load_problem("country"), "Hi", (), "How?")

    async def take(provider, conditions, names):
        taken = []
        for condition, name in zip(conditions, names or ["ana"] * len(conditions), strict=True):
            with asking_for(name):
                shown = []
                record = await take_turn(provider, design.tutor(condition), chat, shown.append)
            taken.append((record, shown))
        return taken

    return lambda *conditions, names=(): with_provider(lambda p: take(p, conditions, names))


def limits(calls):
    return [call["max_tokens"] for call in calls]


def test_each_role_asks_for_what_it_needs_under_a_design_that_allows_more(turns, model, settings):
    [(record, _)] = turns("V1")
    assert demo_design(settings).tutor("V1").model.max_tokens == 4000
    assert limits(model.requests) == limits(c.sent for c in record.calls.values()) == [400, 800]


@pytest.mark.parametrize(
    "ran_out",
    [
        Says("", finish="length"),
        Says("<think>SECRET " * 300, finish="length"),
        Fails(400, "Could not finish: max_tokens or model output limit was reached"),
    ],
)
def test_a_model_that_spends_its_tokens_on_reasoning_gets_more(turns, model, ran_out):
    model.rule = lambda body: body["max_tokens"] < 4000 and ran_out
    assert {record.ending for record, _ in turns("V1", "V1")} == {"complete"}
    assert limits(model.requests) == [400, 4000, 800, 4000, 4000, 4000]


def test_one_long_reply_gets_more_tokens_for_its_own_student_alone(turns, model):
    model.replies.extend([*[Says()] * PLAIN_ANSWERS, Says("word " * 600, finish="length")])
    turns(*["V2"] * 7, names="aaaabaa")
    assert limits(model.requests)[3:] == [800, 800, 4000, 800]


def test_what_is_refused_for_the_tracer_is_still_sent_for_the_tutor(turns, model):
    refusal = Fails(400, "top_p must be 1 when using greedy sampling")
    model.rule = lambda body: body["temperature"] == 0 and "top_p" in body and refusal
    turns("V1", "V2", "V1")
    assert [call["top_p"] for call in model.tutor_calls] == [1, 1, 1]
    assert ["top_p" in call for call in model.tracer_calls] == [True, False, False]


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize(
    "passing",
    [
        Fails(400, "Failed to generate JSON. Please adjust your prompt.", "json_validate_failed"),
        Fails(400, "Parsing failed", "output_parse_failed"),
        Fails(400, "Something went wrong"),
    ],
)
def test_a_passing_failure_does_not_turn_the_schema_off(turns, model, passing, times):
    model.assessments.extend([passing] * times)
    assert {record.ending for record, _ in turns("V1", "V1")} == {"complete"}
    assert model.tracer_calls[-1]["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize(
    "written",
    [
        BARE,
        f"<thought>SECRET</thought>{REPLY}",
        f"[THINK]SECRET plan[/THINK]{REPLY}",
        f"analysis SECRET plan.assistantfinal{REPLY}",
    ],
)
def test_no_reasoning_is_shown_in_the_first_reply_or_any_later_one(turns, model, written):
    model.replies.extend(Says(text) for text in [written, *[REPLY] * 4, written])
    taken = turns(*["V2"] * 6)
    assert all(REPLY.startswith(text) for _, shown in taken for text in shown)
    assert (taken[0][0].tutor_text, taken[0][0].reply.text) == (REPLY, written)


@pytest.mark.parametrize(
    "block",
    [
        "<thought>SECRET</thought>",
        "[THINK]SECRET[/THINK]",
        "<|channel>thought\nSECRET<channel|>",
        "<|channel|>analysis<|message|>SECRET<|end|><|channel|>final<|message|>",
    ],
)
def test_marked_reasoning_is_hidden_at_every_character(block):
    written = block + REPLY
    for length in range(len(written)):
        assert REPLY.startswith(for_the_student(written[:length], finished=False))
    assert for_the_student(written, finished=True) == REPLY


@pytest.mark.parametrize("finish", ["length", None])
def test_reasoning_that_breaks_off_before_its_end_is_never_shown(turns, model, finish):
    model.rule = lambda body: Says("SECRET, so the answer is 33", finish=finish)
    [(record, shown)] = turns("V2")
    assert (record.ending, record.tutor_text, shown) == (finish or "cut", "", [])
    assert (record.reply.withheld, "SECRET" in record.reply.text) == (True, True)


@pytest.mark.parametrize("condition", ["V1", "V2"])
def test_a_plain_model_streams_once_it_is_known_with_no_extra_request(turns, model, condition):
    taken = turns(*[condition] * (PLAIN_ANSWERS + 1))
    assert [len(shown) > 1 for _, shown in taken] == [*[False] * PLAIN_ANSWERS, True]
    assert len(model.tutor_calls) == len(taken)


def test_a_model_that_seemed_plain_is_caught_by_how_its_reasoning_opens(turns, model):
    model.replies.extend([*[Says()] * PLAIN_ANSWERS, Says(f"Okay, so the student {BARE}")])
    record, shown = turns(*["V2"] * (PLAIN_ANSWERS + 1))[-1]
    assert all(REPLY.startswith(text) for text in shown)
    assert not record.reply.reasoning_shown


def test_reasoning_that_nothing_foretold_is_recorded_and_not_shown_twice(turns, model):
    model.replies.extend([*[Says()] * PLAIN_ANSWERS, Says(BARE), Says(BARE)])
    *_, (first, _), (second, shown) = turns(*["V2"] * (PLAIN_ANSWERS + 2))
    assert (first.reply.reasoning_shown, second.reply.reasoning_shown) == (True, False)
    assert "SECRET" not in "".join(shown)
