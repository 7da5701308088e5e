"""The answer guard, from one turn to a study's report."""

import contextlib
import re

import pytest

from app.classroom.chat.equal_waits import retype
from app.content.problem import load_problem
from app.files.mistakes import Mistakes
from app.llm.connect import connect
from app.study.conditions.condition_file import ConditionFile, make_tutor
from app.study.languages import LANGUAGES
from app.tutor.conversation import Conversation, Exchange
from app.tutor.record import TurnRecord
from app.tutor.turn import take_turn
from app.tutor.tutor import default_answer_guard
from tests.support.model_server import DEFAULT_REPLY, Says, traced
from tests.support.staff import words
from tests.support.study import Study
from tests.support.waiting import run

ANSWER, STEP = "Dave is the most consistent.", "Square the differences."
GUARD = default_answer_guard()


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def turn(settings, model):
    """Returns the record, and all that was passed on for the student."""

    async def take(replies, earlier=(), **keys):
        model.replies.extend(it if isinstance(it, Says) else Says(it) for it in replies)
        keys = {"intents_from": "nowhere", "answer_guard": True} | keys
        tutor, shown = make_tutor(ConditionFile(name="mine", **keys), settings), []
        conversation = Conversation(load_problem("consistency"), "Hi", earlier, "I am stuck")
        async with contextlib.aclosing(connect(settings)) as provider:
            return await take_turn(provider, tutor, conversation, shown.append), shown

    return lambda *replies, **keys: run(take(replies, **keys))


def test_a_giveaway_is_held_back_and_the_tutor_is_asked_again(turn):
    record, shown = turn(ANSWER, f"{GUARD.note} What do you see?")
    assert shown == [record.tutor_text] == ["What do you see?"]
    assert [(it.call.text, it.giveaways[0].what) for it in record.held_back] == [(ANSWER, "Dave")]
    assert list(record.calls) == ["tutor, try 1", "tutor"]
    assert [GUARD.note in it.prompt[-1].content for it in record.calls.values()] == [False, True]
    assert TurnRecord.model_validate_json(record.model_dump_json()) == record


def test_when_every_try_tells_the_student_gets_a_question_that_they_have_not_had(turn):
    record, shown = turn(ANSWER, STEP, ANSWER, earlier=(Exchange("Help", GUARD.stand_ins[0]),))
    assert shown == [record.exchange().reply] == [GUARD.stand_ins[1]]
    assert (record.stood_in, len(record.held_back), len(record.calls)) == (True, 3, 3)


def test_no_word_of_a_try_that_breaks_off_is_shown(turn):
    record, shown = turn(STEP, Says("Dave is the mo", finish="length"))
    assert (record.ending, record.tutor_text, any(shown)) == ("length", "", False)
    assert (len(record.calls), record.stood_in, record.gave_away) == (2, False, None)


@pytest.mark.parametrize(("unless", "sent"), [((), STEP), ("none", DEFAULT_REPLY)])
def test_a_hint_may_tell_a_step_but_never_the_answer(turn, model, unless, sent):
    model.assessments.append(traced("m"))
    record, shown = turn(ANSWER, STEP, intents_from="graph", answer_guard_unless=unless)
    assert (record.selection.intents, shown) == (("hint",), [sent])
    assert record.gave_away == ("step" if sent == STEP else "nothing")


def test_an_early_reply_is_guarded_too(turn, model):
    model.rule = lambda body: Says(ANSWER) if body["stream"] else None
    keys = {"intents_from": "graph", "strategy": "socratic", "start_early": True}
    record, shown = turn(**keys)
    assert (shown, record.stood_in) == ([GUARD.stand_ins[0]], True)


def test_with_no_guard_a_giveaway_streams_and_is_recorded(turn):
    record, shown = turn(ANSWER, answer_guard=False)
    assert (shown[-1], record.gave_away, record.held_back) == (ANSWER, "answer", ())


def test_a_guarded_reply_reaches_the_page_in_pieces(turn):
    (record, _), shown = turn("Tell me more"), []
    run(retype(record.tutor_text, record.reply, shown.append))
    assert shown == ["Tell", "Tell me", "Tell me more"]


def test_the_guard_is_in_a_design_only_if_asked_for_and_knows_its_intents(settings):
    assert "answer_guard" not in make_tutor(ConditionFile(name="plain"), settings).model_dump()
    with pytest.raises(Mistakes, match="'hnit' is not an intent"):
        make_tutor(
            ConditionFile(name="mine", answer_guard=True, answer_guard_unless="hnit"), settings
        )
    assert len({default_answer_guard(it).stand_ins for it in LANGUAGES}) == len(LANGUAGES)


def test_a_study_hides_what_was_held_back_from_the_student_and_records_it(school, model):
    conditions = ["V2", {"name": "guarded", "based_on": "V2", "answer_guard": True}]
    study = Study(school, conditions=conditions, language="de")
    students = list(map(study.student, study.codes(4)))
    arm = {it["session_id"]: it["condition"] for it in study.export().sessions}
    by_arm = {arm[it.cookies["stratl_student"].partition(".")[0]]: it for it in students}
    stand_in = default_answer_guard("de").stand_ins[0]
    model.replies.extend([*[Says(ANSWER)] * 3, Says(stand_in), Says(STEP)])
    pages = [by_arm[it].say("Hilfe") for it in ("guarded", "V2")]
    assert stand_in in pages[0]
    assert (
        len({re.sub(r"s_\w{12}|[0-9a-f]{16,}|seconds-left=\S+|\d+:\d\d", "", it) for it in pages})
        == 1
    )
    by_arm["V2"].say("Und?")
    by_arm["guarded"].finish()

    export = study.export()
    assert export.designs[0]["design"]["equal_waits"]
    facts = [
        (arm[it["session_id"]], it["giveaway"], it["held_back"], it["stood_in"])
        for it in export.turns
    ]
    assert sorted(facts) == [
        ("V2", "nothing", "0", "0"),
        ("V2", "step", "0", "0"),
        ("guarded", "nothing", "3", "1"),
    ]
    [session] = [
        it for it in export.sessions if (it["condition"], it["n_turns"]) == ("guarded", "1")
    ]
    assert session["completion_tokens"] == str(3 * 7)
    transcript = words(school.lead.get(f"/staff/sessions/{session['session_id']}"))
    assert all(it in transcript for it in ("Try 3 was held back", ANSWER, "a fixed question"))
