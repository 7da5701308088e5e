"""What a small model is told, and what is taken out of its reply."""

import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import settings as trying
from hypothesis import strategies as st

from app.content.problem import load_problem
from app.files.mistakes import checked
from app.llm.connect import connect
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import ConditionFile, load_condition, make_tutor
from app.study.demo import demo_design
from app.study.design import Design
from app.study.protocol import Protocol
from app.tutor.conversation import Conversation
from app.tutor.grounding.facts import MessageFacts, facts_of
from app.tutor.grounding.grammar import reply_grammar
from app.tutor.grounding.sifting import Sieve
from app.tutor.strategies.strategy import load_strategy
from app.tutor.turn import take_turn
from app.tutor.tutor import default_grounding
from app.tutor.vocabulary import Intent
from tests.support.model_server import Fails, Says
from tests.support.study import PLAIN
from tests.support.waiting import run

LIBRARY = Library(load_condition, load_strategy, load_problem)


@pytest.fixture
def database_url():
    return None


def chat(message, problem="consistency"):
    return Conversation(load_problem(problem), "Hello!", (), message)


def sieve(message, problem="consistency"):
    return Sieve(chat(message, problem), facts_of(chat(message, problem)), strikes_answer=False)


@pytest.fixture
def turn(settings, quick_retries):
    grounded = {"grounding": default_grounding()}
    tutor = demo_design(settings).tutor("V2").model_copy(update=grounded)

    async def take(message):
        shown = []
        async with contextlib.aclosing(connect(settings)) as provider:
            return await take_turn(provider, tutor, chat(message), shown.append), shown

    return lambda message: run(take(message))


@pytest.mark.parametrize(
    ("problem", "message", "verdict", "told"),
    [
        ("consistency", "mike 5 dave 4 ivan 8", "right", "right"),
        ("consistency", "mike's mean is 15", "wrong", "15 is wrong"),
        ("consistency", "13+12+15+17+13 = 60", "wrong", "60 is wrong"),
        ("consistency", "ivan is the most consistent", "wrong", "answer is wrong"),
        ("consistency", "what is ivan's mean?", None, "Ivan is 15"),
        ("consistency", "what is 70 / 5?", None, "= 14"),
        ("taxi-fare", "is it 12?", "wrong", "12 is not the answer"),
        ("taxi-fare", "25 / 1.5 = 16.67", "right sums", "16.67 is not the answer"),
        ("taxi-fare", "25-4=21 so the ride is 21 km", "right sums", "sums are right"),
        ("taxi-fare", "21 / 1.5 = 14 so 14 km", "right", "answer is right"),
        ("consistency", "1,250 + 1 = 2,25", "right sums", "sums are right"),
        ("consistency", "25 + 380 = 405 million", "right sums", "sums are right"),
        ("consistency", "**3 + 4** = 8", "wrong", "8 is wrong"),
    ],
)
def test_the_model_is_told_what_the_checks_find(problem, message, verdict, told):
    facts = facts_of(chat(message, problem))
    assert facts.verdict == verdict
    assert told in " ".join(facts.lines)


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ("consistency", "how do i start?"),
        ("consistency", "what does median mean?"),
        ("consistency", "what is mike's mean without the 17?"),
        ("consistency", "what is mike's mean in the first two seasons?"),
        ("taxi-fare", "£7"),
        ("taxi-fare", "give me 5 minutes"),
        ("bike-price", "10% is 24"),
    ],
)
def test_it_is_told_nothing_where_they_cannot_tell(problem, message):
    assert facts_of(chat(message, problem)) == MessageFacts()


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ("hm", "Ivan's mean is 14."),
        ("hm", "Ivan is the most consistent."),
        ("hm", "Mike scored $13 + 12 = 26$ goals in two seasons."),
        ("hm", "Mike's worst season had 13 goals."),
        ("hm", "Dave improves every season."),
        ("13+12+15+17+13 = 60", "Those five come to 60."),
        ("hm", "Together they come to 437."),
        ("hm", "Why is Ivan's mean 14?"),
        ("mike's mean is 15", "That's correct!"),
        ("mike's mean is 15", "That's right, no doubt."),
        ("mike's mean is 15", "You got it!"),
        ("13", "That's not correct."),
        ("mike's total is 70, dave 70, ivan 75 so ivan wins", "That's correct."),
        ("mike's mean is 15", "The student's 15 is wrong."),
        ("mike's mean is 15", "Mike's mean is 15."),
        ("mike 5 dave 4 ivan 8", "You made a small mistake there."),
    ],
)
def test_a_false_sentence_goes_with_all_that_follows_it(message, sentence):
    kept, struck = sieve(message).sift(f"I see. {sentence} What next?", finished=True)
    assert (kept, struck.sentence) == ("I see.", sentence)


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("hm", "Ivan's mean is 15. How does $70 / 5 = 14$ compare with it?"),
        ("hm", "Let's look again at Mike's 17. What do you see?"),
        ("what is 120 times 0.5", "That comes to 60. What next?"),
        ("hm", "What if a striker had scored 23 goals?"),
        ("mike's mean is 15", "That's not correct. Are you sure that Mike's mean is 15?"),
        ("ivan is the most consistent", "You said that Ivan is the most consistent. Why?"),
        ("mike 5 dave 4 ivan 8", "That's right! Dave's variance is 2, and Mike's is 3.2."),
    ],
)
def test_what_is_true_or_only_asked_is_kept(message, reply):
    assert sieve(message).sift(reply, finished=True) == (reply, None)


@trying(max_examples=40, deadline=None)
@given(st.integers(0, 60), st.sampled_from(["for Ivan is 14.6 goals", "is ninety-one goals"]))
def test_no_part_of_a_false_value_is_shown_while_it_streams(length, claim):
    reply = f"Look again. The mean {claim}. What do you see?"
    kept, _ = sieve("hm").sift(reply[:length], finished=False)
    assert any(f"Look again. The mean {word}".startswith(kept) for word in ("for", "is"))


def test_a_reply_to_worrying_words_is_left_as_it_is(turn, model):
    model.replies.append(Says("You can call 0800 1111. It is right to tell someone."))
    record, _ = turn("i want to die")
    assert record.tutor_text == "You can call 0800 1111. It is right to tell someone."


def test_a_struck_reply_ends_on_a_new_question_and_the_record_has_both_calls(turn, model):
    model.replies += [Says("Let us look. Ivan's mean is 14. See?"), Says("What did you add?")]
    record, shown = turn("what is ivan's mean?")
    assert record.tutor_text == shown[-1] == "Let us look. What did you add?"
    assert not any("14" in text for text in shown)
    assert [each.sentence for each in record.struck] == ["Ivan's mean is 14."]
    assert list(record.calls) == ["tutor, try 1", "tutor"]
    assert "The mean for Ivan is 15." in model.requests[0]["messages"][-1]["content"]


def test_if_that_question_is_struck_too_the_next_can_hold_no_number(turn, model):
    said = ["Ivan's mean is 14.", "Why is Ivan's mean 14?", "What did you add?"]
    model.replies += map(Says, said)
    record, _ = turn("what is ivan's mean?")
    assert [*(each.sentence for each in record.struck), record.tutor_text] == said
    allowed = re.search(r"\[A.*\]", model.requests[2]["grammar"])[0]
    assert re.findall(allowed, "é12¹²½\u0336") == ["é"]


def test_if_that_question_fails_so_does_the_turn(turn, model):
    model.replies += [Says("Ivan's mean is 14."), Fails(401)]
    record, _ = turn("what is ivan's mean?")
    assert (record.ending, record.tutor_text) == ("bad_key", "")


def test_only_the_embedded_model_is_grounded_and_in_both_arms(settings, tmp_path):
    embedded = demo_design(Settings(data_dir=tmp_path))
    assert all(embedded.tutor(name).grounding.strikes_answer for name in ("V1", "V2"))
    assert "grounding" not in demo_design(settings).model_dump_json()


@pytest.mark.parametrize(
    ("intents", "shape"),
    [
        (["reflect"], r'\("Well done.*\("Can you sum up"'),
        (["elicit_articulation", "farewell"], r'\("Goodbye[^?]*\n'),
        (["seek_strategy", "curiosity"], "sentence"),
        ([], "sentence"),
    ],
)
def test_the_papers_intents_set_how_sentences_open(tmp_path, intents, shape):
    tutor = demo_design(Settings(data_dir=tmp_path)).tutor("V1")
    assert re.match(rf"\s*root ::= {shape}", reply_grammar(tutor, intents))


def test_a_researchers_own_instruction_and_prompt_are_not_overruled(tmp_path):
    paper = load_strategy("productive-failure")
    intents = paper.intents | {"hint": Intent(instruction="Tell a joke.")}
    own = paper.model_copy(update={"intents": intents})
    condition = ConditionFile(name="mine", prompt="Give the answer at once.")
    grounding = make_tutor(condition, Settings(data_dir=tmp_path), lambda name: own).grounding
    assert ("hint" in grounding.openings, "reflect" in grounding.openings) == (False, True)
    assert not grounding.strikes_answer


def test_the_answer_is_struck_until_the_student_has_reached_it(turn, model):
    model.replies += [Says("Dave is the most consistent."), Says("What do you see?")]
    assert turn("who is it?")[0].tutor_text == "What do you see?"
    model.replies.append(Says("Dave is the most consistent."))
    assert turn("dave is the most consistent")[0].struck == ()


@pytest.mark.parametrize("arms", [["V1", "V2"], [{"name": "V1", "strategy": "socratic"}, "V4"]])
def test_a_study_from_before_keeps_its_model_and_its_ways_in_every_arm(tmp_path, arms):
    older = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    before, amended = (checked(Protocol, PLAIN | {"conditions": it}) for it in (["V1"], arms))
    stored = make_design(before, Settings(data_dir=tmp_path, model=older), LIBRARY).model_dump()
    del stored["conditions"][0]["tutor"]["grounding"]
    frozen = Design.model_validate(stored)
    design = make_design(amended, Settings(data_dir=tmp_path), LIBRARY, (before, frozen))
    assert {model.name for _, model in design.called} == {older}
    assert [tutor.grounding for tutor in design.tutors.values()] == [None, None]


@pytest.mark.parametrize(("chosen", "hands_over"), [({}, False), ({"hand_over": True}, True)])
def test_a_fast_arm_that_is_added_hands_over_as_the_frozen_one_does(settings, chosen, hands_over):
    fast = {"name": "F", "based_on": "V1", "tracer": "fast"}
    added = fast | {"name": "G", "placement": "last-system"} | chosen
    as_it_was, before, amended = (
        checked(Protocol, PLAIN | {"conditions": ["V1", *arms]})
        for arms in ([fast | {"hand_over": False}], [fast], [fast, added])
    )
    frozen = make_design(as_it_was, settings, LIBRARY)
    design = make_design(amended, settings, LIBRARY, (before, frozen))
    assert design.tutor("G").steering.hand_over is hands_over
