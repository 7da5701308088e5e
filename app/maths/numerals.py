"""Rewrite numbers in one way: no groups, a decimal point, and exact fractions in brackets."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from fractions import Fraction

from app.maths.number_words import multiplied
from app.maths.rewriting import Rewrites
from app.maths.symbols import DOT_ABOVE, OVERLINE

# Gives the text to put in place of a number that would otherwise be worked out.
StandIn = Callable[[re.Match[str]], str]

# The number after one of these is a name, as in "season 1 : 13 - 14".
AFTER_A_LABEL = re.compile(
    r"\b(?:step|season|week|day|row|column|question|part|line|game|year|étape|saison|schritt)s? $",
    re.IGNORECASE,
)
# The mark that groups thousands, where there is one of it, before three digits.
_THOUSANDS = {"en": ",", "de": "."}

# In Germany 3.142 is thousands, but Swiss schools write a decimal point.
SWISS_DECIMAL = re.compile(r"(?<![\d.,])(\d+\.\d\d[1-9])(?![.,]?\d)")

_IN_AN_ANSWER = re.compile(
    # "1 150/300" may be a mixed number.
    r"(?<![\d.,])(?:[1-9]\d{0,2}(?:[ ']\d{3})+(?!\d|/\d{3})(?:[.,]\d+)?"
    r"|(?:\d+|(?<!\w)(?=[.,]\d))(?:[.,]\d+)*)"
)
_SPACED = re.compile(r"(?<![\d.,])(?<!\d )[1-9]\d{0,2}(?: \d{3}){1,4}(?!\d| \d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.(])(?:\d+,(?:\d\d?|\d{4,})|0,\d+)(?![,.]?\d)")
_AFTER_A_SUM = re.compile(r"[\d)}] ?= ?-?$")
_OPERATOR_BEFORE = re.compile(r"[-+*/=\u00f7] ?$")
_OPERATOR_AFTER = re.compile(r" ?[-+*/=^\u00f7]| x \d")
_PLAINLY_GROUPED = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d{3}){1,4}(?!,?\d)|(?:'\d{3}){1,4}(?!\d)"
    r"|(?:(?:\.\d{3}){2,4}|(?P<round>\.000)|\.\d{3}(?=,\d\d?\b))(?!\.?\d))"
)
_A_DECIMAL = re.compile(r"(?<![\d.])\d+\.(?!000\b)\d+(?![\d.]*\.\d|,\d)")
_AFTER_A_DIVISION = re.compile(
    r"(?<![\d.,])(\d{1,9}) ?(?:[/:\u00f7]|divided by) ?(\d{1,9}) ?(?:=|[a-z]+ ) ?$"
)
_EXPONENT = re.compile(r"(?<![\w.])(\d{1,15}(?:\.\d{1,15})?) ?[eE]([-+]?\d\d?)(?![\w]|\.\d)")
_THOUSANDS_K = re.compile(r"(?<![\d.])(\d{2,9}(?:\.\d{1,3})?|\d\.\d{1,3})k\b")


def in_plain_numbers(
    text: str, language: str | None, letters: Collection[str], stand_in: StandIn | None
) -> str:
    """With a language, the text is one answer. With none, it may hold lists of numbers."""
    if language:
        text = _IN_AN_ANSWER.sub(lambda number: _in_answer(number[0], language), text)
    else:
        text = _SPACED.sub(_ungrouped, _PLAINLY_GROUPED.sub(_without_marks, text))
        text = _DECIMAL_COMMA.sub(_with_point, text)
    if "e" not in letters:
        text = _EXPONENT.sub(stand_in or _without_exponent, text)
    if "k" not in letters:
        text = _THOUSANDS_K.sub(stand_in or r"\1 thousand", text)
    text = multiplied(text)
    for pattern in _RECURRING:
        text = pattern.sub(stand_in or _recurring, text)
    return _EXACT.applied(text)


def _without_exponent(number: re.Match[str]) -> str:
    return f"{Decimal(number[1]).scaleb(int(number[2])):f}"


def _in_answer(written: str, language: str) -> str:
    digits = re.sub("[ ']", "", written)
    marks = re.findall("[.,]", digits)
    thousands = marks[0] if len(marks) > 1 else _THOUSANDS.get(language)
    if thousands and re.fullmatch(
        rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+(?:(?![{thousands}])[.,]\d+)?", digits
    ):
        digits = digits.replace(thousands, "")
    elif len(marks) > 1:
        return written
    return digits.replace(",", ".")


def _around(number: re.Match[str]) -> tuple[str, str]:
    start, end = number.span()
    return number.string[max(start - 40, 0) : start], number.string[end : end + 4]


def _runs_into_the_next_sum(number: re.Match[str]) -> bool:
    """As in "3+4=7,8+1=9", and "5*5=25 100/4=25"."""
    before, after = _around(number)
    return bool(_AFTER_A_SUM.search(before) and re.match(r" ?[-+*/^\u00f7]| ?x ?\d", after))


def _without_marks(number: re.Match[str]) -> str:
    """The mark is a decimal one in "25 : 8 = 3,125", and in "0.875 + 0.125 = 1.000"."""
    digits = re.sub(r"\D", "", number[0])
    division = _AFTER_A_DIVISION.search(_around(number)[0])
    # Then the quotient is nearer to a thousandth of these digits than to them.
    is_small = division and int(division[1]) * 30 < int(digits) * int(division[2])
    is_decimal = is_small and len(number[0]) == len(digits) + 1
    if is_decimal or (number["round"] and _A_DECIMAL.search(number.string)):
        return number[0].replace(",", ".")
    return digits


def _ungrouped(number: re.Match[str]) -> str:
    first, *groups = number[0].split()
    before, after = _around(number)
    # No number in a list starts with 0.
    is_one = any(group[0] == "0" for group in groups)
    if not (is_one or AFTER_A_LABEL.search(before) or _runs_into_the_next_sum(number)):
        in_a_sum = _OPERATOR_BEFORE.search(before) or _OPERATOR_AFTER.match(after)
        is_one = bool(in_a_sum) or len(first) < 3 or groups == ["500"]
    return "".join([first, *groups]) if is_one else number[0]


def _with_point(number: re.Match[str]) -> str:
    """Not in a list such as 3,2,5, nor in a point such as (3,2)."""
    return number[0] if _runs_into_the_next_sum(number) else number[0].replace(",", ".")


def _recurring(number: re.Match[str]) -> str:
    whole, fixed, period = (re.sub(r"\D", "", part) for part in number.group(1, 2, 3))
    rest = Fraction(int(period), 10 ** len(period) - 1)
    value = (int(whole + fixed) + rest) / 10 ** len(fixed)
    return f"({value})"


def _mixed(number: re.Match[str]) -> str:
    whole, top, bottom = (part for part in number.groups() if part)
    is_label = AFTER_A_LABEL.search(_around(number)[0])
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) and not is_label else number[0]


_WHOLE = r"(?<![\d.])(\d{1,15})"
_RECURS = r"(?:recurring|repeating|periode|periodisch|périodique)\b"
_RECURRING = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_WHOLE}[.,](\d{{0,9}})((?:\d{OVERLINE}){{1,9}})(?!\d)",
        rf"{_WHOLE}[.,](\d{{0,9}}?)(\d{DOT_ABOVE}(?:\d{{0,9}}{DOT_ABOVE})?)(?!\d)",
        rf"{_WHOLE}[.,]()\((\d{{1,9}})\)",
        rf"{_WHOLE}[.,](\d{{0,9}}) ?periode ?(\d{{1,9}})\b",
        # Of "0.16 recurring", nobody can tell which digits recur.
        rf"{_WHOLE}\.()(\d)\3* ?{_RECURS}",
        rf"{_WHOLE}\.(\d{{0,4}}?)(\d{{1,6}}?)\3+ ?{_RECURS}",
        rf"{_WHOLE}\.(\d{{0,4}}?)(\d{{1,6}}?)\3{{2,}} ?\.\.\.",
    )
]
_EXACT = Rewrites(
    (
        r"(?<![\d./^])(?<!between )(?<!frac \{)([1-9]\d{0,5})(?: ?frac \{(\d{1,4})\}\{(\d{1,4})\}"
        r"| (?:(?:wholes?|ganze|entiers?) )?"
        r"(?:(?:and|et|und|&) (?![\d/]+ ?(?:[-+*=]|of |de |von |x )))?"
        r"(\d\d?) ?/ ?(\d{1,3})(?!\.?\d))",
        _mixed,
    ),
    (r"(?<![\d.])(\d+)([€£$])(\d\d)\b", r"\1.\3 \2"),
)
