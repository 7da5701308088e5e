from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.content.problem import load_problem
from app.errors import UserError
from app.text import encoder
from app.tutor.conversation import Conversation, Exchange
from app.tutor.fast.tracer import load_tracer
from app.tutor.fast.version import BUNDLED, MAX_BYTES

# The examples hold nothing on this problem.
PROBLEM = load_problem("consistency").model_copy(
    update={
        "id": "pencils",
        "statement": "A box holds 12 pencils. Sam buys 7 boxes and gives away 9. How many remain?",
        "solution": "7 x 12 = 84 pencils, and 84 - 9 = 75.",
        "kind": "well-structured",
        "rubric": ("Multiplies, then subtracts.",),
        "approaches": (),
        "common_errors": (),
    }
)
PIECES = [
    *"0123456789+-*/^=<>()[]{}|%.,?$~_ xya\n\0²½√π😀٣\ud800",
    *(r"\frac", "sqrt", " is ", " so ", " mean of ", " mike ", "999999999", "0.0", " = x", "^-"),
]
anything = st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def read(tracer, student, tutor="Hello! What is your first idea?", problem=PROBLEM):
    return tracer.read(Conversation(problem, tutor, (), student))


@pytest.mark.parametrize(
    ("student", "letter"),
    [
        ("12(n + 7) = 12n + 7", "b"),
        ("7 x 12 = 82", "c"),
        ("maybe i could work out how many he bought first", "d"),
        ("its the thing with the other stuff", "e"),
        ("how should i go about this one?", "g"),
        ("what does product mean", "h"),
        ("could you do 7 times 12 for me", "i"),
        ("He buys 7 x 12 = 84 pencils and 84 - 9 = 75, so 75 remain.", "k"),
        ("pencils are so boring, i dont care", "l"),
        ("im too stupid to ever get this", "m"),
    ],
)
def test_it_finds_features_on_a_new_problem(tracer, student, letter):
    assert letter in read(tracer, student).features


def test_it_finds_a_wrong_method_and_several_features_or_none(tracer):
    country = load_problem("country")
    assert read(tracer, "all six states should get equal seats", problem=country).features == "a"
    assert read(tracer, "im awful at maths. how do i begin?").features == "gm"
    assert read(tracer, "ok thanks, one sec").features == ""


def test_an_answer_is_read_against_the_last_complete_reply(tracer):
    earlier = (Exchange("hi", "What is $7 \\times 12$?"), Exchange("um", None))
    right, wrong = (
        tracer.read(Conversation(PROBLEM, "What is 80 + 2?", earlier, it)) for it in ("84", "82")
    )
    assert (right.features, right.doubt, right.weights) == ("f", None, tracer.name)
    assert (wrong.features, wrong.justification) == ("c", "7 * 12 is 84, not 82.")


@pytest.mark.parametrize(
    ("student", "doubt"),
    [
        ("je ne sais pas comment faire", "not English"),
        ("Ich verstehe die Aufgabe nicht", "not English"),
        ("我不知道怎么做", "not English"),
        ("I think it is a lot. " * 900, "too long to read whole"),
        ("1+1=2 " * 150, "too long to read whole"),
    ],
    ids=range(5),
)
def test_it_says_why_it_is_unsure(tracer, student, doubt):
    assert read(tracer, student).doubt == doubt


@pytest.mark.parametrize("student", ["x² + 2πr", "84", "idk lol", "René has 84 of them"])
def test_symbols_and_names_are_not_another_language(tracer, student):
    assert read(tracer, student).doubt != "not English"


@settings(max_examples=150)
@given(anything, anything, anything)
def test_no_text_makes_it_fail(tracer, student, tutor, statement):
    problem = PROBLEM.model_copy(update={"statement": statement, "solution": tutor + statement})
    reading = read(tracer, student, tutor, problem)
    assert "k" not in reading.features or "j" in reading.features
    assert reading.model_dump_json()


def test_threads_get_what_one_thread_gets(tracer):
    def found(n):
        return read(tracer, f"{n} x 12 = 84, help").model_dump(exclude={"total_ms"})

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(found, range(20))) == [found(n) for n in range(20)]


def test_the_bundled_weights_are_small():
    assert BUNDLED.stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": np.array(99)}, "format 99"),
        ({"hidden": np.zeros((3, 3))}, "not a tracer"),
        ({"output_bias": np.full(13, np.nan)}, "not a tracer"),
        ({"pairs": np.array([print], object)}, "not a tracer"),
        ({"ngrams": np.zeros((MAX_BYTES // 13, 13), np.float16)}, "not a tracer"),
    ],
)
def test_unfit_weights_are_refused(tmp_path, change, message):
    with np.load(BUNDLED) as arrays:
        np.savez_compressed(tmp_path / "own.npz", **{**arrays, **change})
    with pytest.raises(UserError, match=message):
        load_tracer(tmp_path / "own.npz")


@pytest.mark.parametrize(("size", "message"), [(9, "not a tracer"), (MAX_BYTES + 1, "larger")])
def test_another_file_is_refused(tmp_path, size, message):
    (tmp_path / "own.npz").write_bytes(b"x" * size)
    with pytest.raises(UserError, match=message):
        load_tracer(tmp_path / "own.npz")


def test_the_encoder_is_fetched_only_if_it_is_missing(tracer, monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError("No route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    assert encoder.load_encoder.__wrapped__().meaning("hi").shape == (encoder.WIDTH,)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    with pytest.raises(UserError, match=r"Could not fetch .*No route"):
        encoder.load_encoder.__wrapped__()


def test_a_fluent_solution_that_reaches_another_answer_is_not_finished(tracer):
    wrong = (
        "Sam buys 7 boxes, which is 7 x 12 = 84 pencils. Then there are the 9 pencils, so he has "
        "84 + 9 = 93. Therefore 93 pencils remain."
    )
    for tutor in ("Please talk me through your solution.", "So how many remain?"):
        found = {*read(tracer, wrong, tutor).features}
        assert found & {*"abc"}
        assert not found & {*"jk"}
