"""The one reader of notation, for a test's marks, the fast tracer and the giveaway detector.

symbols.py       LaTeX and Unicode
number_words.py  numbers that are spelt out
numerals.py      groups, decimal commas, exponents, mixed and recurring numbers

It is our own, and bounded. math-verify read `2(3)` as 5 and `3ab` as 3, and its time limit fails
off the main thread.
"""

import re
from collections.abc import Collection

from app.maths.number_words import in_digits
from app.maths.numerals import AFTER_A_LABEL, StandIn, in_plain_numbers
from app.maths.rewriting import Rewrites
from app.maths.symbols import in_plain_symbols
from app.maths.times import TIME

_A_VALUE = r"(?= ?(?:-?[$€£]?[\d(.]|[a-z]\b|pi\b|sqrt|frac))"
_STARTS_A_VALUE = (
    r"(^|[=(*/^+\u2248\u00f7] ?"
    r"|\b(?:is|ist|est|sind|'s|its|get|got|so|times|by|plus|minus|mal|fois) )"
)
_OPERATOR_WORDS = Rewrites(
    (r" ?(?<![^\W\d_])(?:per ?cent|pour ?cents?|prozent)\b|(?<=\d) %", "%"),
    (r"\b(?:cube root|cbrt|kubikwurzel|dritte wurzel|racine cubique)\b", " sqrt[3] "),
    (r"\b(?:(?:square ?)?root|(?:quadrat)?wurzel|racine(?: carrée)?)(?![^\W\d_])", " sqrt "),
    (r"sqrt(\[3\])? +(?:of|aus|von|de)\b", r"sqrt\1"),
    (r"(?<=[\w)}]) (?:squared|au carré|(?:zum|im) quadrat)\b", "^2"),
    (r"(?<=[\w)}]) (?:cubed|au cube)\b", "^3"),
    (rf" (?:to the power(?: of)?|hoch|(?:à la )?puissance|exposant) {_A_VALUE}", "^"),
    (rf"\b(?:neg|negative?|négatif)(?![^\W\d_]) ?{_A_VALUE}", "-"),
    (rf"{_STARTS_A_VALUE}(?:minus|moins) ?{_A_VALUE}", r"\1-"),
    (rf"\b(?:minus|moins|take ?away|subtract)\b{_A_VALUE}(?! \S+ from)", "-"),
    (rf"\bplus\b{_A_VALUE}|(?<=\d )add(?= \d)", "+"),
    (r"\b(?:times(?:ed)?(?: by)?|multiplied by|lots of)(?= (?:-?[\d(.]|pi\b|[nxy]\b))", "*"),
    (r"(?<=[\d)}] )(?:mal|fois|multiplié par)(?= (?:-?[\d(.]|pi\b|[nxy]\b))", "*"),
    (r"\b(?:divided? by|div by|shared (?:by|between)|divisé par|geteilt durch)\b", "\u00f7"),
    (r"(%|/\d{1,3}\)?|\d\}) (?:of|von|de) (?:the )?(?=[$€£]?\d)", r"\1*"),
    (r"(?<=[\d)}] )(?:over|out of|sur|durch|von)(?= -?[\d(.])", "\u00f7"),
    (r"\b(?:equals?|eqauls|égale?|ist gleich)\b(?! to| à)", "="),
    (r" {2,}", " "),
)
_TIMES = re.compile(
    r"(?<=pi) x |(?<=[\d)%}]) ?x ?(?=\.?\d|pi\b)"
    r"|(?<=[\d)%}]) x (?=\(|-\d|frac|sqrt)|(?<=\))x(?=\()",
    re.IGNORECASE,
)
_TIMES_IN_ALGEBRA = re.compile(r"(?<=[\w)}]) x (?=[\w(])", re.IGNORECASE)
_TIMES_DESPITE_X = re.compile(r"(?<=\d) ?x ?(?=10\^)| x (?<=\d x )(?=[\d(])", re.IGNORECASE)
# A fraction binds more tightly than a division does.
_DIVISIONS = Rewrites((r"(\u00f7 ?| / )(-?\d+/\d+)(?![\d.])", r"\1(\2)"), ("\u00f7", "/"))
_COLON = re.compile(r"(?<![\d.:])(?<!: )(\d[\d.]*+|\))( ?): ?(-?\d[\d.]*+|(?=\())(?! ?: ?\d)")
_TWO_NUMBERS = re.compile(r"(\d+(?:\.\d+)?):(\d+(?:\.\d+)?)")
_AFTER_A_NOUN = re.compile(
    r"(?:\b(?!(?:so|then|is|do|did|and|donc|et|fait|also|dann|und|ist) $)[^\W\d_]+(?: =)? ?)$",
    re.IGNORECASE,
)
_WITH_A_RESULT = re.compile(
    r"[-+*/\u00f7^()\d. ]{0,60}= ?-?\d[\d.]*+(?! ?: ?\d| parts?\b| teile?\b|%)"
)


def in_notation(
    text: str,
    language: str | None = None,
    letters: Collection[str] = (),
    stand_in: StandIn | None = None,
) -> str:
    """The text with its mathematics in plain signs and digits. Other words stay as they are.

    With a `language` it is one answer, and with none it is running text in any of the three.
    `letters` are known to be variables.
    """
    text = in_digits(in_plain_symbols(text), language)
    text = _OPERATOR_WORDS.applied(in_plain_numbers(text, language, letters, stand_in))
    if "x" in letters:
        text = _TIMES_DESPITE_X.sub("*", text)
    else:
        text = _TIMES.sub("*", _TIMES_IN_ALGEBRA.sub("*", text) if letters else text)
    return _DIVISIONS.applied(_COLON.sub(_divided, text)).strip()


def _divided(colon: re.Match[str]) -> str:
    """French and German schools divide with a colon. Times and ratios keep theirs."""
    first, space, second = colon.groups()
    before, after = colon.string[: colon.start()][-12:], colon.string[colon.end() :]
    # As in "team 1 : 12 + 14 = 26".
    opens_a_sum = len(first) == 1 and _AFTER_A_NOUN.search(before) and re.match(r" ?[-+*/x]", after)
    if opens_a_sum or AFTER_A_LABEL.search(before):
        return f"{first}: {second}"
    if space:
        in_a_sum = re.search(r"[\d)] ?[-+*] ?$", before) or re.match(r" ?[-+*] ?[\d(]", after)
        divides = in_a_sum or _WITH_A_RESULT.match(after)
    else:
        terms = _TWO_NUMBERS.fullmatch(colon[0])
        is_a_time = terms and TIME.fullmatch(colon[0]) and float(terms[1]) < 25
        may_divide = terms and float(terms[1]) > float(terms[2]) and not is_a_time
        divides = _WITH_A_RESULT.match(after) if may_divide else None
    return f"{first}\u00f7{second}" if divides else colon[0]
