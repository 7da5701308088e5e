"""Read one value, with its unit and the words around it. Nothing may be left over."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from app.maths.answer_words import WORD, is_harmless, may_change_a_value
from app.maths.arithmetic import NAMES, Token, Unreadable, letters_in
from app.maths.times import HALVES_OF_DAY
from app.maths.units import Unit, converted, read_unit, unit_named

_TOKEN = re.compile(
    rf"(?P<space> ?)(?:(?P<number>[0-9]*\.?[0-9]+)"
    rf"|(?P<name>(?i:{'|'.join(NAMES)}))(?![^\W\d_]{{2}})"
    rf"|(?P<word>{WORD.pattern})|(?P<sign>[-+*/^%:|()\[\]{{}}]))"
)
_MONEY_FIRST = re.compile(
    r"(?<![\w])(?<!\d )([$€£]|chf|fr|eur|usd|gbp)(?:(?<=r)\.)? ?(?=-?\.?\d|\()", re.I
)
# "5k" may be thousands, and "3a" algebra.
_MAY_BE_NO_UNIT = re.compile(r"(?: ?[aknM]|K)(?![^\W\d_])")
_BEFORE_A_UNIT = re.compile(r" (?:of )?an? (?=[^\W\d_]{3})| de | d'| ?\(|[ -]?")
# In "1m75" and "1h30", the smaller unit goes without saying.
_UNSAID = {"meter": "cm", "hour": "min", "minute": "s"}
_UNSAID |= dict.fromkeys(("euro", "sterling", "dollar", "franc"), "cents")
_ORDINAL = re.compile(r"(?:st|nd|rd|th|ème|er)\b")
_PUNCTUATION = re.compile(r"[ .,;:!?()/'-]*")


@dataclass(frozen=True)
class Expected:
    """What the key and the question tell of how to read an answer."""

    letters: frozenset[str] = frozenset()  # The key's variables.
    unit: bool = False
    words: frozenset[str] = frozenset()  # Their own, which are no misspelling of another.
    symbol: str = ""  # The key's unit, which may be one that we do not know.


@dataclass(frozen=True)
class Quantity:
    tokens: tuple[Token, ...]
    unit: Unit = frozenset()
    words: tuple[str, ...] = ()  # After it, such as what is counted.
    spelling: str = ""  # Of its unit.

    @property
    def letters(self) -> frozenset[str]:
        return letters_in(self.tokens)

    @property
    def terms(self) -> list[list[Token]]:
        """Those of a ratio or a time. Anything else is one term."""
        terms: list[list[Token]] = [[]]
        for token in self.tokens:
            if token == ":":
                terms.append([])
            else:
                terms[-1].append(token)
        return terms

    @property
    def is_a_number(self) -> bool:
        return sum(token not in ("-", "%") for token in self.tokens) == 1

    @property
    def is_bare(self) -> bool:
        return self.is_a_number and not (self.unit or self.words or self.letters)


def read_quantity(text: str, expected: Expected) -> Quantity:
    """`text` is from `in_notation`."""
    money = {unit_named(sign) for sign in _MONEY_FIRST.findall(text)}
    text = _MONEY_FIRST.sub("", text).strip().rstrip(".,!?")
    tokens, rest = _expression(_after_its_lead(text, expected.letters), expected.letters)
    unit, after_unit = _unit(rest, expected)
    spelling, rest = rest[: len(rest) - len(after_unit)].strip(), after_unit
    quantity = Quantity(tokens, unit, spelling=spelling)
    if len(money) > 1 or (money and unit and not money <= {unit}):
        raise Unreadable
    if money:
        [currency] = money
        # As in "$5/hour", which is read as "5 $/hour".
        unit, rest = read_unit(f"€{rest}")
        meanings = (each.replace("euro", min(currency), 1) for each in unit)
        quantity = Quantity(tokens, frozenset(meanings))
    elif unit and re.match(r"\.? ?\d", rest):
        return _with_smaller_part(quantity, rest.lstrip(". "), expected)
    return replace(quantity, words=_words_after(rest, expected))


def _after_its_lead(text: str, letters: Collection[str]) -> str:
    while word := WORD.match(text):
        rest = text[word.end() :].removeprefix(". ").lstrip()
        # The "I" of "I think" and the "a" of "il a 5" are words, even in algebra.
        is_a_word = not letters or bool(re.match(r" [^\W\d_]{2}", text[word.end() :]))
        if word[0].lower() in NAMES or (
            _is_algebra(word[0], letters) and not (is_a_word and is_harmless(word[0]))
        ):
            break
        if not is_harmless(word[0]) or (len(word[0]) == 1 and text[word.end() :][:1] != " "):
            break
        text = rest
    return text


def _is_algebra(word: str, letters: Collection[str]) -> bool:
    word = word.lower()
    if not letters or not word.isascii() or "'" in word:
        return False
    if len(word) == 1 or (len(word) < 5 and set(word) <= set(letters)):
        return True
    # "2ac" for "2ab" is a wrong answer, and not 2 of something.
    return len(word) == 2 and word[0] in letters and not (is_harmless(word) or unit_named(word))


def _expression(text: str, letters: Collection[str]) -> tuple[tuple[Token, ...], str]:
    tokens: list[Token] = []
    end = 0
    while found := _TOKEN.match(text, end):
        word, rest = found["word"], text[found.end() :]
        if found["number"]:
            if tokens and tokens[-1] == ")" and found["space"]:  # "(2) 5" numbers its answer.
                raise Unreadable
            tokens.append(Fraction(found["number"]))
        elif found["name"]:
            tokens.append(found["name"].lower())
        elif word:
            ends_on_a_unit = tokens and found["space"] and not rest and unit_named(word, False)
            if not _is_algebra(word, letters) or (ends_on_a_unit and word not in letters):
                break
            tokens += word.lower()
        else:
            # As in "5/hour", "14 (cm)" and "14-year-olds".
            following = WORD.match(rest.lstrip() if found["sign"] == "/" else rest)
            next_word = following[0].lower() if following else ""
            is_a_word = not (next_word.startswith(NAMES) or _is_algebra(next_word, letters))
            if tokens and found["sign"] in "/(-" and next_word and is_a_word:
                break
            tokens.append(found["sign"])
        end = found.end()
    if not tokens:
        raise Unreadable
    return tuple(tokens), text[end:]


def _unit(text: str, expected: Expected) -> tuple[Unit, str]:
    symbol = expected.symbol
    if len(symbol) == 1 and text.strip() == symbol and not unit_named(symbol, any_case=False):
        return frozenset(), text  # The M of the key "0.1 M" is no metre.
    if not expected.unit and _MAY_BE_NO_UNIT.match(text) and not text.startswith(" a "):
        raise Unreadable
    between = _BEFORE_A_UNIT.match(text)
    start = between.end() if between else 0
    unit, rest = read_unit(text[start:], any_case=expected.unit or start > 0)
    return (unit, rest) if unit and not text.startswith(" a ", start - 1) else (frozenset(), text)


def _with_smaller_part(first: Quantity, text: str, expected: Expected) -> Quantity:
    """As in "1 h 30 min"."""
    if re.fullmatch(r"[13]/[24]", text):  # "2 heures et demie"
        text += f" {first.spelling}"
    elif "hour" in first.unit:
        text = re.sub(r"(?<=\d) ?m$", " min", text)
    unsaid = [_UNSAID[meaning] for meaning in first.unit if meaning in _UNSAID]
    if unsaid and re.fullmatch(r"\d\d", text):
        text += f" {unsaid[0]}"
    second = read_quantity(text, Expected(unit=True, words=expected.words))
    for larger, smaller in product(sorted(first.unit), sorted(second.unit)):
        share = converted(Fraction(1), smaller, larger)
        if (
            isinstance(share, Fraction)
            and (share < 1 or "/" in second.tokens)
            and first.is_a_number
        ):
            sign, whole = first.tokens[:-1], first.tokens[-1]
            tokens = (*sign, "(", whole, "+", share, "*", "(", *second.tokens, ")", ")")
            return Quantity(tokens, frozenset([larger]), second.words)
    raise Unreadable


def _words_after(text: str, expected: Expected) -> tuple[str, ...]:
    if ordinal := _ORDINAL.match(text):
        text = text[ordinal.end() :]
    words = WORD.findall(text)
    if not _PUNCTUATION.fullmatch(WORD.sub("", text)):
        raise Unreadable
    if any(may_change_a_value(word, expected.words) for word in words):
        raise Unreadable
    # A short word is a symbol, and could stand for anything. So could one that touches the number.
    first = words[0] if words else ""
    if not first or first.lower() in (*HALVES_OF_DAY, expected.symbol.lower()):
        return tuple(word for word in words if word == first or not is_harmless(word))
    is_touching = text.startswith(first)
    is_short = len(first) < (4 if is_touching else 3)
    if is_short and (is_touching or not words[1:] or not is_harmless(first)):
        raise Unreadable
    if any(len(word) == 1 and not is_harmless(word) for word in words):  # "Half of x"
        raise Unreadable
    return tuple(word for word in words if not is_harmless(word))
