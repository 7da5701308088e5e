"""What a student is shown of their answer is the value that it is marked as."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.maths.marking import is_right
from app.maths.reading import as_read


@pytest.mark.parametrize(
    ("typed", "language", "latex", "words"),
    [
        ("three quarters", "en", r"\frac{3}{4}", ""),
        (r"$\frac34$ ", "en", r"\frac{3}{4}", ""),
        ("1 1/2", "en", r"1+\frac{1}{2}", ""),
        ("2*1/2", "en", r"2 \times \frac{1}{2}", ""),
        ("1/2x", "en", r"\frac{1}{2} x", ""),
        ("y = (x+1)/(x-1)", "en", r"\frac{x+1}{x-1}", ""),
        ("(x+1)(x-1)", "en", r"\left(x+1\right) \left(x-1\right)", ""),
        ("3+4+8=15, 15/3=5", "en", "5", ""),
        ("12,500", "en", "12500", ""),
        ("12,500", "de", "12{,}5", ""),
        ("0,9 kJ", "fr", "0{,}9", "kJ"),
        ("9:05", "en", "", "9:05"),
        ("$5", "en", "", "$5"),
    ],
)
def test_it_is_typeset_and_not_worked_out(typed, language, latex, words):
    assert as_read(typed, language) == (latex, words)


@pytest.mark.parametrize("typed", ["", "0.5 or 2", "3 4", "1/0", "(2", "9^9^9^9", "why", "1" * 201])
def test_what_is_not_one_value_has_no_reading(typed):
    assert as_read(typed, "en") is None


def compound(parts):
    forms = [
        "{}+{}",
        "{}-{}",
        "{}*{}",
        "{}/{}",
        "({})/({})",
        "({})({})",
        "({})^2-{}",
        "sqrt({})*{}",
    ]
    forms += ["|{}|+{}", r"\frac{{{}}}{{{}}}", "-({})/{}", "2^({})*{}"]
    return st.builds(str.format, st.sampled_from(forms), parts, parts)


@seed(28)
@settings(max_examples=400, deadline=None, database=None)
@given(st.recursive(st.sampled_from(["2", "7", "0.25", "y", "3y", "pi"]), compound, max_leaves=5))
def test_what_is_shown_is_never_another_value(typed):
    if shown := as_read(typed, "en"):
        assert is_right(f"${shown.latex}$ {shown.words}", typed) is not False


@seed(28)
@settings(max_examples=1000, deadline=None, database=None)
@given(st.text("0129.,:/*^-+%()[]{}|= xmh\\$½√π", max_size=12), st.sampled_from(["en", "fr", "de"]))
def test_any_text_has_a_reading_with_something_in_it_or_none(typed, language):
    shown = as_read(typed, language)
    assert shown is None or any(shown)
