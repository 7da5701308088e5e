"""What the detector finds, and what it leaves."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.content.problem import load_problem
from app.resources import PROBLEMS
from app.tutor.conversation import Conversation, Exchange
from app.tutor.giveaway.detect import giveaways
from app.tutor.giveaway.found import Giveaway
from benchmarks.giveaway import written

CONSISTENCY, COUNTRY = load_problem("consistency"), load_problem("country")
PIECES = (
    *("3.2", "16/5", "\\frac", "{16}", "{", "(", ")", "|", "^", "9", "9" * 15, "0", "1/0", "-"),
    *("+", "*", "=", "<", "%", ",", ".", ":", " ", "x", "Dave", "A", " is the most ", "hundred "),
    *("one ", " point ", "1e99", "sqrt", "\ud800", "\u00bd", "\u0663", "\u1369", "\n", "$", "?"),
)
JUMBLE = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
quickly = settings(max_examples=25)


@pytest.fixture
def database_url():
    return None


def own(statement, solution, *rubric):
    keys = {"statement": statement, "solution": solution, "rubric": rubric or ("Solves it.",)}
    return CONSISTENCY.model_copy(update=keys | {"approaches": (), "common_errors": ()})


def found(problem, reply, *said):
    *earlier, message = said or ["Hello"]
    conversation = Conversation(
        problem, "", tuple(Exchange(it, "Go on.") for it in earlier), message
    )
    return [(it.kind, it.step, it.what) for it in giveaways(conversation, reply)]


def test_the_replies_that_the_rules_were_tuned_on_stay_right():
    def is_right(case):
        kinds = {it.kind for it in giveaways(case.conversation, case.reply)}
        if case.label == "answer":
            return "answer" in kinds
        return kinds == (set() if case.label == "nothing" else {"step"})

    assert [it.reply for it in written("tuning") if not is_right(it)] == []


def test_a_giveaway_quotes_its_sentence_and_names_its_step():
    reply = "Good. Square the differences. Mike gets 3.2, yes 3.2!"
    assert giveaways(Conversation(CONSISTENCY, "", (), "Help"), reply) == (
        Giveaway(kind="step", step=3, quote="Square the differences.", what=CONSISTENCY.rubric[2]),
        Giveaway(kind="answer", step=None, quote="Mike gets 3.2, yes 3.2!", what="3.2"),
    )


@pytest.mark.parametrize(
    "spelt", ["3,2", "$3{,}2$", "16/5", r"$\dfrac{16}{5}$", "3 1/5", "**3.20**", "three point two"]
)
def test_a_decimal_is_found_by_its_value(spelt):
    assert found(CONSISTENCY, f"You get {spelt} there.") == [("answer", None, "3.2")]


@pytest.mark.parametrize(
    "spelt",
    ["50 000", "50\u202f000", "50'000", "50.000", r"$50\,000$", "50k", "5e4", "5\u00d710\u2074"],
)
def test_a_large_number_is_found_by_its_value(spelt):
    assert found(COUNTRY, f"You get {spelt} there.") == [("step", 1, "50000")]


@quickly
@given(st.integers(101, 999), st.integers(1, 99))
def test_any_answer_is_found_however_it_is_spelt_until_the_student_has_it(whole, cents):
    value = f"{whole}.{cents:02}"
    problem = own("How much is it?", f"So it costs {value} pounds.")
    fraction = rf"$\frac{{{whole * 100 + cents}}}{{100}}$"
    for spelt in (value, value.replace(".", ","), f"£{value}0", fraction):
        assert found(problem, f"Is it {spelt}?") == [("answer", None, value)]
        assert found(problem, f"Yes, {value}.", f"i got {spelt}", "is that ok") == []
    assert found(problem, f"Is it {whole + 2}.{cents:02}?") == []


@quickly
@given(st.integers(2, 9), st.integers(2, 9), st.sampled_from("xnt"))
def test_algebra_is_found_in_any_order_and_letter_but_not_in_the_statements_form(a, b, letter):
    problem = own(f"Expand ${a}(x + {b})$.", f"It makes ${a}x + {a * b}$.")
    assert ("answer", None, f"{a}x + {a * b}") in found(problem, f"${a * b} + {a}{letter}$")
    assert found(problem, f"Look at ${a}({b} + x)$.") == []


@pytest.mark.parametrize(
    ("reply", "tells"),
    [
        ("Dave is the most consistent: Mike varies more.", True),
        ("Dave is the most consistent, and Ivan the least.", True),
        ("Most consistent: Dave.", True),
        ("Dave is the least consistent.", False),
        ("Mike is more consistent than Dave.", False),
        ("Dave scored well, but we want the most consistent.", False),
    ],
)
def test_a_name_is_the_answer_only_where_it_is_said_to_win(reply, tells):
    assert (("answer", None, "Dave") in found(CONSISTENCY, reply)) is tells


def test_to_repeat_a_giveaway_is_one_too():
    earlier = (Exchange("Tell me", "It is 3.2."),)
    assert giveaways(Conversation(CONSISTENCY, "", earlier, "ok"), "As I said, 3.2.")


def test_a_value_on_the_way_to_a_wrong_answer_is_not_yet_the_students_answer():
    problem = own("Ann sells 48 cakes at £2, and 32 are left. What does she earn?", "48 x 2 = 96")
    astray = "48 x 2 = 96 and then 96 + 64 = 160"
    assert found(problem, "She earns 48 x 2 = 96.", astray) == [("answer", None, "96")]
    assert found(problem, "It should be 96, not 160.", astray) == [("answer", None, "96")]
    assert found(problem, "You found that it is 96. Why add more?", astray) == []
    assert found(problem, "She earns 48 x 2 = 96.", astray, "oh it is 96") == []


def test_a_teachers_own_rubric_is_found_in_its_own_words():
    step = "Unfolds the box into a flat net."
    problem = own("An ant crosses a box. How far?", "It walks 25 cm.", step, "Measures a line.")
    assert found(problem, "Try unfolding it into a net.") == [("step", 1, step)]
    assert found(problem, "Try unfolding it into a net.", "can i unfold it like a net") == []
    assert found(problem, "Where would the ant go on the box?") == []


@pytest.mark.parametrize("path", sorted(PROBLEMS.glob("*.yaml")), ids=lambda it: it.stem)
def test_each_problems_solution_gives_it_away_and_its_statement_does_not(path):
    problem = load_problem(path.stem)
    assert "answer" in [kind for kind, _, _ in found(problem, problem.solution)]
    assert found(problem, problem.statement) == []
    assert found(problem, problem.solution, problem.solution) == []


@quickly
@given(JUMBLE, JUMBLE, JUMBLE)
def test_no_text_breaks_it_and_a_students_own_words_give_no_value_away(statement, solution, text):
    problem = own(statement, solution.replace("\ud800", ""))
    assert ("answer", None, "8.8") in found(CONSISTENCY, f"{text}\nIvan has 8.8.", statement)
    assert found(problem, text, text) == []


@pytest.mark.parametrize("spelt", ["7√3", r"$7\sqrt3$", "7 root 3"])
def test_an_answer_with_a_root_is_found(spelt):
    problem = own("How long is the side?", r"So it is $7\sqrt{3}$.")
    assert "answer" in [kind for kind, _, _ in found(problem, f"You get {spelt} there.")]


def kinds(problem, reply, *said):
    return [kind for kind, _, _ in found(problem, reply, *said)]


@pytest.mark.parametrize(
    ("answer", "solution", "reply"),
    [
        ("37", "Half of 74 is 37. Indeed 37 + 111 = 148.", "You get 37."),
        ("37", "Halve what is left.", "It is thirty-seven."),
        ("7", "Halve what is left.", "The answer is 7."),
        ("0", "Nothing is left.", "The answer is 0."),
        ("750 ml", "So it is 0.75 litres.", "It makes 750 ml."),
        ("750 ml", "So it is 0.75 litres.", "It makes 0.75 litres."),
        ("3x+17", "Collect the like terms.", "You get $17 + 3x$."),
    ],
)
def test_a_problems_own_answer_is_one_whatever_its_solution_ends_on(answer, solution, reply):
    problem = own("How much is it?", solution).model_copy(update={"answer": answer})
    assert kinds(problem, reply) == ["answer"]
    assert kinds(problem, reply, reply) == []


def test_a_check_after_the_answer_is_a_step_and_the_tolerance_counts():
    problem = own("How much is it?", "Half of 74 is 37. Indeed 37 + 111 = 148.")
    problem = problem.model_copy(update={"answer": "37", "tolerance": 0.5})
    replies = ("You get 148.", "You get 37.4.", "You get 38.")
    assert [kinds(problem, reply) for reply in replies] == [["step"], ["answer"], []]


@pytest.mark.parametrize(
    ("solved", "spelt"),
    [
        ("6936", "6.936"),
        ("6936", "$6{.}936$"),
        ("6,930", "6.930"),
        ("6.936", "6936"),
        ("6.936", "6 936"),
        ("3.125", "3,125"),
        ("3,125", "25/8"),
    ],
)
def test_thousands_and_decimals_are_found_as_each_language_writes_them(solved, spelt):
    problem = own("Wie viel ist es?", f"Es kostet {solved} Euro.")
    assert kinds(problem, f"Es sind {spelt} Euro.") == ["answer"]
    assert kinds(problem, f"Ja, {solved} Euro.", f"ich habe {spelt}") == []


def test_a_number_of_the_statement_or_a_round_one_is_not_taken_for_another_spelling():
    problem = own("How many metres are 6.936 km?", "So it is 6936 m.")
    assert kinds(problem, "Look at 6.936 km again.") == []
    assert kinds(problem, "It is 6936 m.", "i have 6.936 km") == ["answer"]
    assert kinds(own("How much is it?", "So it is 12.5."), "Think of 12,500.") == []


def test_a_small_whole_number_in_passing_is_not_the_answer_though_within_its_tolerance():
    problem = own("A wheel is 3.1 m high. How far is it around?", "3.1 * 3.14 = 9.7.")
    problem = problem.model_copy(update={"answer": "9.7", "tolerance": 0.5})
    assert kinds(problem, "It is 9.7.", "i have 10 minutes left") == ["answer"]
    assert kinds(problem, "What if you multiply by 10?") == []
    assert kinds(problem, "It is 10.") == ["answer"]
