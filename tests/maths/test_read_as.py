"""What a student is shown of their answer is the value that it is marked as."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.maths.marking import is_right
from app.maths.reading import NOT_SHOWN, as_read


@pytest.mark.parametrize(
    ("typed", "language", "latex", "words"),
    [
        ("0.2777...", "en", r"0.2777\ldots{}", ""),
        (r"$0.1\overline{63}$", "en", r"0.1\overline{63}", ""),
        (r"2*0.\dot{1}4\dot{2}", "en", r"2 \times 0.\dot{1}4\dot{2}", ""),
        ("0,1 Periode 6", "de", r"0{,}1\text{ Periode }6", ""),
        ("0,333...", "fr", r"0{,}333\ldots{}", ""),
        ("4.5E-3 m", "en", r"4.5\text{E-}3", "m"),
        ("3.2e4^2/1e3", "en", r"\frac{\left(3.2\text{e}4\right)^{2}}{1\text{e}3}", ""),
        ("12k", "en", r"12\text{k}", ""),
        ("9.30", "en", "9.30", ""),
        ("3.142", "fr", "3{,}142", ""),
        ("1.500", "de", "1500", ""),
        (r"$\frac34$ ", "en", r"\frac{3}{4}", ""),
        ("1 1/2", "en", r"1+\frac{1}{2}", ""),
        ("2*1/2", "en", r"2 \times \frac{1}{2}", ""),
        ("1/2x", "en", r"\frac{1}{2} x", ""),
        ("y = (x+1)/(x-1)", "en", r"\frac{x+1}{x-1}", ""),
        ("(x+1)(x-1)", "en", r"\left(x+1\right) \left(x-1\right)", ""),
        ("3+4+8=15, 15/3=5", "en", "5", ""),
        ("12,500", "en", "12500", ""),
        ("12,500", "de", "12{,}500", ""),
        ("0,9 kJ", "fr", "0{,}9", "kJ"),
        ("9:05", "en", "", "9:05"),
        ("$5", "en", "", "$5"),
    ],
)
def test_it_is_typeset_and_not_worked_out(typed, language, latex, words):
    assert as_read(typed, language) == (latex, words)


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("two million and five", "en"),
        ("three quarters", "en"),
        ("1.5 million", "en"),
        ("1.500.000 Mio", "de"),
        ("soixante-dix", "fr"),
        ("$3.2e4", "en"),
        ("3.142", "de"),
    ],
)
def test_a_reading_that_could_tell_the_key_or_differ_from_the_marked_one_is_unsaid(typed, language):
    assert as_read(typed, language) == NOT_SHOWN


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
@given(
    st.recursive(
        st.sampled_from(["2", "7", "0.25", "3e2", r"0.\overline{3}", "y", "3y", "pi"]),
        compound,
        max_leaves=5,
    )
)
def test_what_is_shown_is_never_another_value(typed):
    if (shown := as_read(typed, "en")) and shown != NOT_SHOWN:
        latex = shown.latex.replace(r"\text{e}", "e")
        assert is_right(f"${latex}$ {shown.words}", typed) is not False


@seed(28)
@settings(max_examples=1000, deadline=None, database=None)
@given(st.text("0129.,:/*^-+%()[]{}|= xmh\\$½√π", max_size=12), st.sampled_from(["en", "fr", "de"]))
def test_any_text_has_a_reading_with_something_in_it_or_none(typed, language):
    shown = as_read(typed, language)
    assert shown is None or shown is NOT_SHOWN or any(shown)
