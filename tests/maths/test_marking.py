import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.maths.key import MAX_ANSWER_LENGTH, check_key
from app.maths.marking import is_right
from benchmarks.dressed_answers import dressed_answers

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/marking.jsonl").read_text("utf-8").splitlines()
]
RIGHT = {
    "0.5": r"1/2; 0.5; .5; 0,5; ,5; 50%; 50 percent; \frac{1}{2}; $\frac12$; x = 0.5; ½; 0.50; 2/4"
    r"; \(\dfrac 1 2\); $0{,}5$; 1 ÷ 2; 5e-1; 2^-1; 2⁻¹; 0.5 = x; 1/2 or 0.5; 1 out of 2"
    r"; $50\%$; x is 0.5; \boxed{0.5}",
    "3.5": r"3 1/2; 3½; 3 ½; about 3 1/2; 3\frac{1}{2}; 7/2; 3 and 1/2; $3.50; 3,50 €"
    r"; CHF 3.50; 3.5m",
    "-3.5": "-3 1/2; \u22123.5; \u2013 3,5; minus 3.5; -(7/2); -3.5°C; (-3.5)",
    "14": r"14 goals; the answer is 14; 14 cm²; 14cm^2; 14 m^2; 14 km/h; 14 m/s; 14.; 14!"
    r"; Answer: 14; 14 (cm)"
    r"; I think it's 14; c'est 14 buts; il y a 14 buts; Es sind 14 Tore.; 70/5 = 14; mean = 14"
    r"; $14\text{ cm}^2$; 14 (goals); 14°; 14 :); 014; +14; 14-year-olds; Fr. 14.-; ≈14"
    "; \uff11\uff14",
    "12": "3*4; 3\u00d74; 3 x 4; 3x4; 3·4; 3(4); (3)(4); 3 times 4; |-12|; 2|1-7|; 3*4=12",
    "8": r"2^3; 2**3; 2³; $2^{3}$; 16(\frac{1}{2}); 2^2^1*2; 4^1.5; 4--4",
    "2": r"sqrt(4); √4; \sqrt{4}; \sqrt[3]{8}; -\sqrt[3]{-8}; sqrt(2)^2; 8/2/2; root 4",
    "-4": "-2^2; 2*-2",
    "25%": "25; 25%; 25 %; 0.25; 1/4; 25 Prozent",
    "25": "25%",
    "12500": "12500; 12 500; 12'500; 12\u2019500; 12\u202f500; 12,500.00; 12.500,00; 1.25e4"
    r"; $12\,500$; 1.25 x 10^4",
    "2x+1": r"1+2x; 2(x+1)-1; y = 2x + 1; 2*X+1; x+x+1; $\frac{4x+2}{2}$; it is 2x+1",
    "y = x^2 - 1": r"(x-1)(x+1); x²-1; $\left(x+1\right)\left(x-1\right)$; xx-1",
    "3ab": "3ba; a*b*3; 3 a b",
    "2m+3s": "3s+2m",
    "x/2": r"1/2x; 0.5x; \frac x2; ½x",
    "2pi": r"2π; $2\pi$; pi+pi; 2 pi cm",
    "pi r^2": "πr²; r*r*pi",
    "sqrt(8)": "2√2; 2sqrt(2)",
    "14 cm": "14; 14cm",
    "14 cm^2": "14",
    "2 m": "2",
    "0.3": "0.1+0.2",
    "B": "b; B.; (B); B); option B; I think B",
    "5": "five; 15/3 = 5 each; 3+4+8=15, 15/3=5; 5 because 3+4+8 is 15; Q1: 5; 5 m s^-1"
    "; the mean of the 3 numbers is 5; 5 (15/3); 5 goals per game; 5 units squared",
    "0.2 m": "0.2; 20cm; 200 MM; twenty centimetres; a fifth of a metre; length = 20 cm",
    "12 cm": "12 cm lang; 12 cm at the base; 12 cms; 12 cm 😊; 1) 12; 12.0 (1 dp)",
    "900 J": "300N x 3m = 900J",
    "60 km/h": "60 km each hour; 60 km in der Stunde; 60 km p/h; 60 kmph",
    "250 ml": "250 ML; ¼ L",
    "150 min": "2 hours and 30 minutes; 2h 30m; 2 hours and a half",
    "4200 J/(kg K)": "4200; 4.2 kJ/kg°C",
    "12 FE": "12; 12 FE",
    "0.1 M": "0.1; 0.1 M",
    "5 in": "5; 12.7 cm",
    "4m": "4 metres; 400cm",
    "24": "12 ÷ ½; 12 ÷ 1/2; 12 divided by a half",
    "16h30": "16:30; 4.30pm",
    "4pm": "16:00",
    "90 min": "1.5 h; 1 h 30 min; 1h30; one and a half hours; 5400 s",
    "£3.50": "3.5; 350p; 3 pounds 50 pence",
    "5 €/kg": "€5/kg; 5 euros per kilo; 0.5 c/g",
    "36 km/h": "10 m/s; 10 ms^-1; 36 kph; 36 km an hour",
    "20 °C": "20°; 20 degrees; 293.15 K; 68°F",
    "90°": "90 deg; pi/2 rad",
    "900J": "900; 900 j; 0.9kJ; 900 Nm",
    "300 K": "300k",
    "2m": "2 m; m+m",
    "2x cm": "2x; x+x cm",
    "3n+1": "3 x n + 1; u_n = 3n+1; 3 times n plus 1",
    "2:3": "2 : 3; 4:6; 1:1.5; 10:15 = 2:3; 2 to 3",
    "16:30": "16.30; 16h30; 4:30 pm; 4.30 p.m.; 16 Uhr 30",
    "4:30 pm": "4:30; 16:30",
}
WRONG = {
    "3": "idk; ?; Keine Ahnung.; je sais pas; -3; 3.0001; four; neg 3; 4 million; 4 apples"
    "; 3 squared; 2+2=4",
    "5": "2(3); -CHF 5; .5; about .5",
    "0.5": "50; 5",
    "25%": "0.25%; 2500%; 2.5; 25‰",
    "1/3": "0.33; 0.3333333333333333",
    "0.3": "0.3 recurring; 0.(3)",
    "2x+1": "2x; 2y+2; 2(x+1); 3",
    "3ab": "3; 3a; 3ac",
    "5*t": "5",
    "x": "|x|; sqrt(x^2); y",
    "10^20": "100000000000000000001",
    "0": "1e-20",
    "B": "A",
    "0.2 m": "20; 20 m; 0.2 km; 0.2 (km); 0.2 kg; 0.2 m2; 0.3 m/s; 20%",
    "£50": "£.50",
    "£3.50": "3.50p; 350; 3.50 kg",
    "2:3": "3:2; 6:4; 2:3:4",
    "10:30": "10:31; 9.30",
    "4:30 pm": "4:30 am; 04:30",
    "2": "2 einhalb",
    "6": "12 ÷ ½",
}
FOR_A_PERSON = {
    "3": "yes; not 3; less than 3; >3; 3+; (3; 3/0; sqrt(-9); 1,2,3; \\sin 3; ln 3; owes 3"
    "; 3 or 4; 4 or 3; 3 or four; 3 or more; 3, 4; 3 4; x=3 or x=4; x=4 x=3; between 3 and 4"
    "; 3x; 3xy; 3k; 3K; 3M; 3i; 2x = 3; 1+2=4; +-3; 3 💯; point 3; 3 and a bit; 3 r 1"
    "; negitive 3; 3 milion; 3 sqaured; 3 thou; 3 Tsd; 3 Minusgrade; 3 below; 3 elevenths"
    # The value is another only if a word, or a unit, means what it usually does.
    "; 3 million; 3 quarters; 3 out of 5; 300 cm; answer - 3; 3,000",
    "6": "3!",
    "-3": "3 lower",
    "0.5": "0.5%; 1:2; 50c",
    "0.6": "0.1(6)",
    "1/3": "1/3 = 0.33",
    "1/6": "0.16 recurring; 0.16...",
    "2.5": "2-1/2; 2, 5",
    "1/(2x)": "1/2x",
    "y = 2x+1": "x = 2x+1; 2y+1; y - 1 = 2x; 2y = 2x+1; x = (y-1)/2",
    "5t": "5",
    "B": "b or c",
    "A": "it's a B",
    "0.2 m": "0.2 centimeers; in km it is 0.2; 0.2 whole km",
    "5 min": "5 m",
    "8 h": "8 hours a day",
    "12 km": "12k; 12 km heure",
    "50 Nm": "50 nm",
    "12": "12 loss; 12 and more; up to 12; 12 because I added, actually 13; 12 because 3x4 so 13",
    "x/2": "half of x",
    "y = 3": "x = 3",
    "1:20": "1.20",
    "08:45": "8:45 pm; 8:45 in the evening",
    "1 mile": "1.6 km",
    "5 °C": "5 K",
    "£5": "$5",
    "5 €/kg": "5 €",
    "12 cm^2": "12 square units",
    "5 sones": "5 kg; 5 phons",
    "25%": "25 kg",
    "2:3": "2/3",
    "10:30": "5:15; 22:30; 10.5",
}


def pairs(table):
    return [(answer, key) for key, answers in table.items() for answer in answers.split("; ")]


def test_an_answer_with_the_keys_value_is_right():
    assert [pair for pair in pairs(RIGHT) if is_right(*pair) is not True] == []


def test_another_value_is_wrong():
    assert [pair for pair in pairs(WRONG) if is_right(*pair) is not False] == []


def test_what_is_not_understood_or_has_two_meanings_is_for_a_person():
    assert [pair for pair in pairs(FOR_A_PERSON) if is_right(*pair) is not None] == []
    for answer in ("", "  ", "3" * (MAX_ANSWER_LENGTH + 1)):
        assert is_right(answer, "3") is None


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['typed']} for {case['key']}")
def test_answers_as_students_type_them(case):
    allowed = {case["right"]}
    if case.get("or_review") or not case["right"]:
        allowed.add(None)
    assert is_right(case["typed"], case["key"], language=case["language"]) in allowed


def test_a_word_of_the_question_is_no_misspelling():
    assert is_right("5 quartets", "5") is None
    assert is_right("5 quartets", "5", question="How many quartets play?")
    assert is_right("5 millions", "5", question="How many millions?") is None


@pytest.mark.parametrize(
    ("typed", "key", "question", "mark"),
    [
        ("50", "50p", "What does one pen cost?", True),
        ("50", "50p", "What do 50 pens cost, at $p$ each?", None),
        ("2:40", "1:20", "What is the scale?", True),
        ("2:40", "1:20", "When does it leave?", None),
        ("40%", "40", "What percentage is left, if 60% is eaten?", True),
        ("40%", "40", "Find 50% of 80.", None),
        ("20% decrease", "20%", "Find the percentage decrease.", True),
        ("20% decrease", "20%", "By how much did it rise?", None),
    ],
)
def test_the_question_settles_what_it_can(typed, key, question, mark):
    assert is_right(typed, key, question=question) is mark


def test_only_french_and_german_divide_with_a_colon():
    marks = [is_right("12 : 4", "3", language=language) for language in ("en", "fr", "de")]
    assert marks == [None, True, True]


@pytest.mark.parametrize(
    ("written", "english", "french", "german"),
    [
        ("12,500", "12500", "12.5", "12.5"),
        ("12.500", "12.5", "12.5", "12500"),
        ("0,125", "0.125", "0.125", "0.125"),
        ("0.125", "0.125", "0.125", "0.125"),
        ("12.50", "12.5", "12.5", "12.5"),
        ("1,250,000", "1250000", "1250000", "1250000"),
        ("1.250.000", "1250000", "1250000", "1250000"),
        ("1 250,125", "1250.125", "1250.125", "1250.125"),
    ],
)
def test_the_language_decides_only_one_mark_before_three_digits(written, english, french, german):
    for language, key in {"en": english, "fr": french, "de": german}.items():
        assert is_right(written, key, language=language), language


def test_a_key_has_a_decimal_point_in_every_language():
    assert is_right("3,142", "3.142", language="de")
    assert is_right("3.142", "3.142", language="de")  # As in Switzerland.


def test_tolerance_is_absolute_and_includes_its_ends():
    marks = [is_right(it, "3.3", 0.1) for it in ("3.19", "3.2", "3.4", "3.41")]
    assert marks == [False, True, True, False]
    assert is_right("3.14", "pi", 0.005)
    marks = [is_right(answer, "2 m", 0.05) for answer in ("194 cm", "195 cm", "2.05")]
    assert marks == [False, True, True]
    marks = [is_right(it, "33.3%", 0.5) for it in ("33", "1/3", "33%", "34%", "0.5")]
    assert marks == [True, True, True, False, False]


@pytest.mark.parametrize(
    "answer",
    [
        *["9^9^9^9", "1000000!", "1e999999999", "(x+y+z)^999", "0.1^9^9", "x^x^x^x^x^x"],
        *["(" * 99 + "1" + ")" * 99, "√" * 199 + "2", "-" * 199 + "1", "9^" * 99 + "9", "|" * 200],
        *["__import__('os').abort()", "exit()", "((((9^99)^99)^99)^99)^99"],
    ],
)
def test_an_enormous_answer_or_a_program_is_not_right(answer):
    assert not is_right(answer, "3")
    assert not is_right(answer, "x+y+z")


def test_keys_that_can_be_read_pass_the_check():
    for key in [
        *RIGHT,
        *WRONG,
        *FOR_A_PERSON,
        "sqrt(x)",
        "5 quartets",
        r"$\frac{3}{4}$",
        "3 1/2",
        "14 goals",
        "1e5",
        "$3.50",
    ]:
        check_key(key)
        assert is_right(key, key), key


@pytest.mark.parametrize(
    "key",
    [
        "",
        "blue",
        "yes",
        "3 or 4",
        "3, 4",
        "2x+",
        "1/0",
        "9^9^9",
        "x > 3",
        "2x+1=5",
        "=",
        "5!",
        "sin(30)",
        "6 L/100 km",
    ],
)
def test_a_key_with_no_value_is_refused_with_examples(key):
    with pytest.raises(ValueError, match="Write one number or expression"):
        check_key(key)
    assert is_right("3", key) is None


@pytest.mark.parametrize("key", ["0,5", "12,500"])
def test_a_key_with_a_comma_is_refused(key):
    with pytest.raises(ValueError, match="decimal point"):
        check_key(key)


@given(st.fractions(-(10**6), 10**6, max_denominator=999), st.sampled_from(["en", "fr", "de"]))
def test_a_fraction_is_right_in_any_form_and_its_neighbour_is_not(value, language):
    top, bottom = value.as_integer_ratio()
    for answer in (f"{2 * top}/{2 * bottom}", rf"$\frac{{{top}}}{{{bottom}}}$", f"x = {value} kg"):
        assert is_right(answer, str(value), language=language)
        assert is_right(answer, str(value + Fraction(1, 10**9)), language=language) is False


@given(st.integers(-20, 20), st.integers(-20, 20))
def test_a_product_equals_its_expansion_and_no_other(a, b):
    assert is_right(f"(x{a:+})(x{b:+})", f"x^2{a + b:+}x{a * b:+}")
    assert is_right(f"(x{a:+})(x{b:+})", f"x^2{a + b:+}x{a * b + 1:+}") is False


PIECES = [*"0129xye.,+-*/^%=|(){}[] $½²π", r"\frac", r"\sqrt", " or ", "cm"]
PIECES += [
    ":",
    "°",
    "€",
    " is ",
    "...",
    "!",
    "one",
    " und ",
    "\u0305",
    "\u0663",
    "İ",
    "\u017f",
    " h ",
]
ANYTHING = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


@given(ANYTHING, ANYTHING | st.sampled_from(list(RIGHT)))
def test_any_text_gets_a_mark_or_none(answer, key):
    assert is_right(answer, key) in (True, False, None)


def test_no_dressed_value_is_marked_the_wrong_way_and_few_go_to_a_person():
    marks = [
        (answer, is_right(answer.typed, answer.key, language=answer.language))
        for answer in dressed_answers(seed=1, count=1500)
    ]
    assert [answer for answer, mark in marks if mark not in (None, answer.is_right)] == []
    assert sum(mark is None for _, mark in marks) < len(marks) / 10
