import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.maths.prose import in_signs
from app.tutor.fast.checks import check

RIGHT = "The working that could be checked is right."
numbers = st.integers(1, 9999)
small = st.integers(2, 20)


def findings(student, tutor=""):
    return check(in_signs(student), in_signs(tutor)).findings


@pytest.mark.parametrize(
    ("student", "finding"),
    [
        ("13 + 12 = 26", "13 + 12 is 25, not 26."),
        ("so seven times eight is 54 i think", "7 * 8 is 56, not 54."),
        ("1,646,000 ÷ 50,000 = 34.2 seats", "1646000/50000 is 32.92, not 34.2."),
        (r"$\frac{70}{5} = 15$", "70/5 is 14, not 15."),
        ("20% of 80 is 18", "20% * 80 is 16, not 18."),
        ("60 km / 4 hours = 16 km/h", "60/4 is 15, not 16."),
        ("3 + 4 = 7 x 2 = 15", "7 * 2 is 14, not 15."),
        ("if you divide 70 by 5 you get 12", "70/5 is 14, not 12."),
        ("1/2 + 3/4 = 1/4", "1/2 + 3/4 is 1.25, not 1/4."),
        ("7/2 = 3 1/4", "7/2 is 3.5, not (3 + 1/4)."),
        ("6 ÷ 1/2 = 3", "6/(1/2) is 12, not 3."),
        ("70:5=15", "70/5 is 14, not 15."),
        ("13 - 14 = 1", "13 - 14 is -1, not 1."),
        ("the mean of 3, 4 and 8 is 6", "The mean of 3, 4, 8 is 5, not 6."),
        ("3(x + 2) = 3x + 2", "3(x + 2) is not the same as 3x + 2."),
        ("(a+b)² = a² + b²", "(a + b)^2 is not the same as a^2 + b^2."),
        ("2x + 3 = 11 so 2x = 14", "2x = 14 does not follow from 2x + 3 = 11."),
        ("-3x > 15 so x > -5", "x > -5 does not follow from -3x > 15."),
    ],
)
def test_a_mistake_is_named(student, finding):
    assert findings(student) == finding


@pytest.mark.parametrize(
    "student",
    [
        "10/3 = 3.33",
        "2/3 = 0.66",
        "12/36 = 33%",
        "12/36 x 100 = 33.3%",
        "12.5 million / 250 = 50k",
        "6936000/154000 is about 46",
        "13+12+15+17+13/5 = 14",
        "mike - 70/5 = 14 ivan = 75/5 = 15",
        "season 1: 13-14 = -1",
        "70/5=14 and 75/5=15",
        "season 1 : 13 - 14 = -1",
        "team 1 : 12 + 14 = 26",
        "3+4=7,8+1=9",
        "3+4=7,7x2=14",
        "0.875 + 0.125 = 1.000",
        "25 : 8 = 3,125",
        "5 x 2 = 10 and half of 10 is 5",
        "20/2 = 10 and 1/4 of 20 = 5",
        "10 + 2 = 12 out of 20",
        "5 minus minus 3 is 8",
        "1/2 ÷ 1/4 = 2",
        "¾ ÷ ½ = 1½",
        "√¼ = ½",
        "3/4 : 1/2 = 3/2",
        "it fits cos 9+14=23",
        "5*5=25 100/4=25",
        "0.5(4) = 2",
        "1.2 x 1.2 = 1.44...",
        "2 1/2 x 2 = 5",
        "80 - 20% = 64",
        "30/20 = 90 minutes",
        "pi x 10^2 = 314",
        "5x - 10 = 3x + 8, take 3x and add 10 to get 2x = 18, x = 9",
        "x^2 - 2x = 15 so x = 5 or x = -3",
        "2a + 3c = 36 and a + 2c = 21 so c = 6",
        "3x = 10 so x = 3.33",
    ],
)
def test_right_working_passes_however_it_is_written(student):
    assert findings(student) == RIGHT


@pytest.mark.parametrize(
    "student",
    [
        "week 3 = 141",
        "y = 2x + 1",
        "10:30 + 45 = 11:15",
        "10:30 - 20 - 5 = 10:05",
        "1:30 = 90 minutes",
        "2 : 3 : 5 = 4 : 6 : 10",
        "5:3 = 8 parts",
        "1 m + 50 cm = 150 cm",
        "1h30 + 30 min = 2h",
        "sin(30) x 10 = 5",
        "the total / 5 = 14",
        "1/0 = 5",
        "9^9^9^9 = 1",
        "(" * 99 + "1=2",
    ],
)
def test_what_cannot_be_checked_is_left_alone(student):
    assert findings(student) == ""


@pytest.mark.parametrize(
    ("tutor", "student", "finding"),
    [
        (r"Good. What is $7 \times 8$?", "56", RIGHT),
        (r"Good. What is $7 \times 8$?", "its 54", "7 * 8 is 56, not 54."),
        ("Add $33 + 139$. What do you get?", "171", "33 + 139 is 172, not 171."),
        ("Can you solve $2x + 1 = 9$?", "5", "5 does not solve 2x + 1 = 9."),
        ("Can you solve $2x + 1 = 9$?", "x = 4", RIGHT),
        ("Expand $2(x - 3)$.", "2x - 3", "2(x - 3) is not the same as 2x - 3."),
        ("What is $20 + 6$, over $56$?", "13/28", ""),
    ],
)
def test_an_answer_is_checked_against_the_question(tutor, student, finding):
    assert findings(student, tutor) == finding


def test_written_working_is_called_wrong_only_where_it_is():
    lines = (Path(__file__).parents[2] / "cases/working.jsonl").read_text("utf-8").splitlines()
    for case in map(json.loads, lines):
        found = findings(case["text"])
        assert found == RIGHT if case["sound"] else ", not " in found, case


@given(numbers, numbers, st.sampled_from(["=", "is", "equals", "makes"]), st.integers(0, 3))
def test_a_true_sum_is_never_flagged(a, b, says, digits):
    quotient = f"{a / b:.{digits}f}"
    lines = f"{a} + {b}", f"{a} minus {b}", f"{a:,} x {b}", f"{a} divided by {b}"
    for line, result in zip(lines, (a + b, a - b, f"{a * b:,}", quotient), strict=True):
        assert findings(f"well {line} {says} {result} i think") == RIGHT


@given(numbers, numbers, st.integers(1, 99))
def test_a_false_sum_is_always_flagged(a, b, slip):
    assert findings(f"{a} + {b} = {a + b + slip}") == f"{a} + {b} is {a + b}, not {a + b + slip}."


@settings(max_examples=50)
@given(small, small, small, st.sampled_from("xynt"))
def test_true_algebra_is_never_flagged(a, b, root, x):
    assert findings(f"{a}({x} - {b}) = {a}{x} - {a * b}") == RIGHT
    assert findings(f"({x}+{a})({x}+{b}) = {x}^2 + {a + b}{x} + {a * b}") == RIGHT
    assert findings(f"{a}{x} + {b} = {a * root + b}, {a}{x} = {a * root} so {x} = {root}") == RIGHT
