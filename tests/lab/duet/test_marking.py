"""Answers are marked by value, and none can hang the marking."""

import contextlib
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.lab.duet.marking.extraction import boxed_answer, boxes_in
from app.lab.duet.marking.marker import Marker
from app.lab.duet.marking.values import is_readable, same_value, surely_differ
from tests.support.cases import cases
from tests.support.waiting import run

pytestmark = pytest.mark.slow

COLUMN = r"\begin{pmatrix} 1/5 \\ -18/5 \end{pmatrix}"
# A reference, the ways of writing it, and answers that only look like it.
CASES = [
    (r"\frac{1}{2}", [r"\dfrac12", "0.5", "2/4", r"$\tfrac{1}{2}$.", "x = .5"], ["2", r"-\frac12"]),
    (r"\frac13", ["0.333333", r"0.\overline{3}"], ["0.33", r"0.\overline{4}"]),
    (r"3\frac18", ["25/8", "3.125", "3 1/8"], [r"\frac38"]),
    (r"2\sqrt{2}", [r"\sqrt8", "2√2", "2*sqrt(2)", r"\frac{4}{\sqrt{2}}"], ["2.83", r"\sqrt2"]),
    (r"3 \pm 2 \sqrt{2}", [r"3-2\sqrt2, 3+2\sqrt2"], [r"3+2\sqrt2"]),
    (r"7\pi", ["7π", "7 pi", r"7\pi \text{ cm}^2"], ["7", "22"]),
    (r"\frac \pi4", [r"\frac{\pi}4", r"\frac14\pi", "pi/4"], [r"\frac4\pi"]),
    ("2x+1", ["1 + 2x", "y = 2x + 1"], ["1", "2", "2y+1"]),
    ("2+m", ["m + 2", "2 + m"], ["2"]),
    ("3ab", ["3 ab", "3ba"], ["3"]),
    ("6 - 5i", ["-5i+6", "6 - 5 i", r"6-5\mathrm{i}"], ["6+5i", "1"]),
    ("[0,1)", [r"\left[0, 1\right)", r"0 \le x < 1", r"x \in [0,1)"], ["[0,1]", "(0,1)", "0, 1"]),
    (
        r"(-\infty,-8)\cup (8,\infty)",
        [r"(8,\infty) \cup (-\infty,-8)", "(-∞, -8) \u222a (8, ∞)"],
        [r"(8,\infty)", "(-8,8)"],
    ),
    ("(2,12)", [r"\left( \frac42, 12 \right)", "2, 12"], ["(12,2)", "12, 2", "[2,12]", "12"]),
    ("(3,-3,1)", ["(3, -3, 1.0)", "(x,y,z) = (3,-3,1)"], ["(-3,3,1)", "1, 3, -3", "(3,-3)"]),
    ("1,-2", ["-2, 1", r"\{1,-2\}", r"x=1 \text{ or } x=-2"], ["1", "-2", "1, -2, 3"]),
    (
        COLUMN,
        [r"\begin{bmatrix} 0.2 \\ -\frac{18}{5} \end{bmatrix}", "(1/5, -18/5)"],
        [r"\begin{pmatrix} -18/5 \\ 1/5 \end{pmatrix}", "1/5"],
    ),
    (
        r"5 \text{ cm}",
        ["5", "5 cm", "5cm", r"5\,\mathrm{cm}", "50 mm", r"0.05\text{ m}", "5 centimetres"],
        ["5 m", r"5\text{ kg}", r"5\text{ cm}^2", "6 cm"],
    ),
    (r"8\sqrt{3} \text { square inches}", [r"8\sqrt3", r"\sqrt{192}\text{ in}^2"], ["8"]),
    (
        "12",
        ["12 apples", r"\text{12}", r"12\text{ ways}", "12.0", "\uff11\uff12"],
        ["12 million", "11 or 12"],
    ),
    (r"\$18.90", ["18.9", "$18.90", "18.90 dollars", "1890 cents"], ["18", "18.90 cents"]),
    (r"75\%", ["75", "75%", "0.75", r"\frac34", "75 percent"], ["7.5", r"0.75\%"]),
    (r"33\frac13\%", [r"\frac{100}{3}\%", r"\frac13", "100/3"], [r"\frac13\%", r"11\%", "33"]),
    ("10:30", [r"10\!:\!30", "10:30 am", r"10{:}30"], ["5:15", "1:3", r"\frac13", "10.5"]),
    (r"4:30 \text{ p.m.}", ["4:30", "16:30", r"\text{4:30 PM}"], ["4:30 a.m.", "2:15", "4"]),
    ("4 pm", ["4:00 p.m.", "16:00"], ["4 am", "4:01 pm"]),
    ("2:3", ["2 : 3", "4:6", "a:b = 2:3", "1:1.5"], ["3:2", r"\frac23", "2:3:1", "0:0"]),
    (r"1:\sqrt2:3", [r"\sqrt2:2:3\sqrt2"], [r"1:3:\sqrt2"]),
    (r"20^\circ", ["20", "20°", r"20 \text{ degrees}"], ["21°"]),
    (r"14,\!400", ["14400", "14,400", "14{,}400", "1.44e4"], ["14", "400", "14.4"]),
    (r"\text{(B)}", ["B", r"\textbf{(b)}"], ["C"]),
    (r"\text{east}", ["East"], ["seat", "west"]),
    ("-221_3", ["-221_{3}", "-221"], ["-221_4", "221_3"]),
    (r"\frac{1}{2^{100}}", ["2^{-100}"], [r"\frac{1}{2^{101}}", "0", "0.0"]),
    ("0.0000001", ["10^{-7}"], ["0.0000002", "0"]),
    ("3^{2007}", [r"3 \cdot 9^{1003}"], ["3^{2007}+1"]),
    ("0", [r"\sqrt2 \cdot \sqrt2 - 2", "-0"], ["1", "", "}{"]),
    ("11x + 6y + 5z + 86 = 0", ["-11x-6y-5z-86=0"], ["0", "11x + 6y + 5z - 86 = 0"]),
]


@pytest.mark.parametrize(("reference", "right", "wrong"), CASES, ids=[it[0] for it in CASES])
def test_an_answer_is_right_however_it_is_written(reference, right, wrong):
    answers = [reference, *right, *wrong]
    assert [it for it in answers if same_value(reference, it)] == [reference, *right]


@pytest.mark.parametrize("case", cases("duet-marking"), ids=lambda case: case["reference"])
def test_times_ratios_and_mixed_percentages(case):
    assert same_value(case["reference"], case["answer"]) == case["right"]


def test_a_reference_is_readable_unless_words_or_broken_notation_hide_its_value():
    assert [case[0] for case in CASES if not is_readable(case[0], case[1][0])] == []
    hidden = ["about 18", "eighteen", "It is 18", r"\frac{1}{", "3 hours and 20 minutes"]
    assert [reference for reference in hidden if is_readable(reference, "18")] == []


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.fractions(-50, 50, max_denominator=99), st.integers(2, 9), st.integers(1, 9))
def test_a_fraction_equals_its_multiples_and_no_neighbour(value, times, off):
    def written(it, by=1):
        return rf"\dfrac{{{it.numerator * by}}}{{{it.denominator * by}}}"

    assert same_value(str(value), written(value, times))
    assert not same_value(str(value), written(value + Fraction(off, 10**9)))


@pytest.mark.parametrize(
    ("text", "boxes"),
    [
        (r"So $\boxed{\frac{1}{2}}$, or \fbox{3}.", [r"\frac{1}{2}", "3"]),
        (r"$\boxed 2$ and \boxed{\{1, 2\}}", ["2", r"\{1, 2\}"]),
        (r"I will write \boxed{} or \boxed{...} or \boxed{\text{answer}}", []),
        (r"\boxed{4} and then \boxed{\frac{1}{", ["4"]),
        (r"\boxed{" * 5000, []),
    ],
    ids=range(5),
)
def test_boxes_are_found_whole(text, boxes):
    assert boxes_in(text) == boxes


def test_several_boxes_are_one_answer_only_if_all_values_are_asked_for():
    solution = r"First \boxed{9}." + "\n\n" + r"So $\boxed{1}$ and $\boxed{5}$."
    assert boxed_answer(solution, "Find all real $x$.") == "1, 5"
    assert boxed_answer(solution, "Find the sum of all real $x$.") == "5"


def test_no_answer_hangs_the_marker_or_runs_as_code(monkeypatch, tmp_path):
    proof = tmp_path / "ran"

    async def marked():
        async with contextlib.aclosing(Marker()) as marker:
            assert await marker.mark("1", "1+" * 600 + "1") == "too large"
            assert (
                await marker.mark("1", f"__import__('pathlib').Path('{proof}').touch()") == "wrong"
            )
            with monkeypatch.context() as patch:
                patch.setattr("app.lab.duet.marking.marker.SECONDS", 0.5)
                assert await marker.mark("1", "9^{9^{9^{9}}}") == "too large"
            assert await marker.mark("0.5", r"\frac12") == "right"

    run(marked())
    assert not proof.exists()


@pytest.mark.parametrize(
    ("reference", "answer", "sure"),
    [
        ("Red", "the red bus", False),
        (r"\text{Ivan}", "Ivan Right", False),
        ("A", "Plan A", False),
        ("A", "12", False),
        ("2", "2 dozen", False),
        ("24", "2 dozen", False),
        (r"\frac13", "0.33", False),
        (r"7\pi", "22", False),
        ("1.5 hours", "1:30", False),
        ("2x + 1", "2n + 1", False),
        ("(2, 3)", "x = 3, y = 2", False),
        ("12000", "12 000", False),
        ("12000", r"12\ 000", False),
        ("12000", "12'000", False),
        ("1500", "1.500", False),
        ("2,500", "2.5", False),
        ("90°", r"\pi/2", False),
        (r"\frac{\pi}{2}", r"90^\circ", False),
        (r"\sin 30°", "0.5", False),
        (r"\log 100", "4.6", False),
        ("3:30", "15:30", False),
        ("2:30", "2.5", False),
        ("101_2", "5", False),
        ("3-5", "4", False),
        ("0.(3)", "1/3", False),
        ("1200", "1234", False),
        ("2.6", "8/3", False),
        (r"1.2\times10^5", "123456", False),
        ("12 000", "13000", True),
        ("1,500", "1,600", True),
        ("0.125", "125", True),
        ("90°", r"45^\circ", True),
        ("1200", "1300", True),
        ("10", "12", True),
        ("2.6", "2.7", True),
        ("-5", "5", True),
        ("6.5", "6", True),
        ("x = 4", "5", True),
        ("5 cm", "5 m", True),
        ("3 apples", "4 apples", True),
        ("2x + 1", "2x - 1", True),
        ("Yes", "no", True),
    ],
)
def test_answers_are_said_to_differ_only_where_that_is_sure(reference, answer, sure):
    assert same_value(reference, answer) or surely_differ(reference, answer) == sure
    assert not (sure and same_value(reference, answer))


@pytest.mark.parametrize("answer", ["1 200 000", "1\u202f200\u202f000", "1 200 000 people"])
def test_spaces_between_thousands_change_nothing(answer):
    assert same_value("1200000", answer)


@pytest.mark.parametrize(
    ("reference", "answer"),
    [("A: 18", "18"), ("(B) 12", "12"), ("12 cm2", "12"), ("3,5", "3.5"), ("1,00,000", "100000")],
)
def test_a_reference_that_the_library_misreads_is_unreadable(reference, answer):
    assert not is_readable(reference, answer)
