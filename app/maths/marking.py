"""Mark an answer to a test: right, wrong, or for a person. Nothing is marked by guess.

An answer is marked by its value, and never by its form. It is left for a person if a word or sign
in it was not understood and could change its value, or if it has two meanings. Until someone marks
it, it earns no points. A key is one value, written with a decimal point.

- Give the key its unit. A bare number is then taken in that unit, another unit is converted, and
  the wrong kind of unit is wrong. If the key has none, any unit is accepted with the right number.
  A unit that StratL does not know is accepted as it is spelt.
- `2 m` is a length and `2*m` is algebra. `2m` is a length unless the question has an m that may be
  a variable. `10:30` may be a time or a ratio, unless the question speaks of a ratio or a scale.
- Numbers, operations and units may be in words, in the study's language or in English. A word after
  the number is taken for what is counted, unless it is close to one such as "million" or "squared".
- Working before the answer, or a reason after it, is allowed.
- Expressions are equal if they agree at nine fixed points.
- `12,500` is thousands in English, and `12.500` in German. An answer that is right only by another
  language's rule is for a person, but `3.142` may be a decimal in German, as in Switzerland.
"""

# notation.py  rewrites it in plain signs
# answer.py    finds what it claims, and quantity.py reads each value with its unit
# key.py       reads the right answer in the same way
# matching.py  compares the two
# reading.py   shows a student the first two steps, which need no key

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from app.maths.answer import WrittenAnswer, read_answer
from app.maths.answer_words import words_in
from app.maths.arithmetic import Unreadable, value_of
from app.maths.key import MAX_ANSWER_LENGTH, Key, meanings_of
from app.maths.matching import Verdict, matches, unanimous
from app.maths.notation import in_notation
from app.maths.number_words import PART_OR_FACTOR
from app.maths.numerals import SWISS_DECIMAL
from app.maths.quantity import Expected
from app.maths.rewriting import Rewrites
from app.maths.times import with_colons
from app.text.figures import with_descriptions

_DOES_NOT_KNOW = re.compile(
    r"\?+|idk|dunno|no (?:idea|clue)|(?:i )?(?:don.?t|do not) know"
    r"|jsp|(?:je (?:ne )?s|s|ch)ais pas|aucune idée"
    r"|keine ahnung|kein plan|kp|(?:ich )?wei(?:ß|ss) (?:ich |es )?nicht",
    re.IGNORECASE,
)
_ASKS_FOR_PERCENT = re.compile(r"per ?cent|pour ?cent|prozent|[^\W\d_] %", re.IGNORECASE)
_AS_A_FRACTION = Rewrites(
    (r"(?<![\d./])(\d+) (?:chances? )?(?:in|sur|out of) (\d+)(?: chance)?\W*$", r"\1/\2")
)
_AS_A_RATIO = Rewrites((r"(?<=\d) (?:to|zu|à|pour|contre) (?=\d)", ":"))
# What else an answer may mean. If only that is right, a person decides.
_OTHER_MEANINGS = [
    Rewrites(rule)
    for rule in (
        (rf"(?<=\w)[ -]?{PART_OR_FACTOR}", ""),  # "12 quarters", if quarters were asked for.
        (r" (?:out of|in|sur|von) \d+|/20\b", ""),
        (r"/ ?(\d+ ?(?:[a-z\u03c0]|pi)\b)", r"/(\1)"),
        (r"(?<![\d.])(\d\d?)!", lambda number: str(math.factorial(int(number[1])))),
        (r"(?<=\d)(?:\u00b7|e(?=\d\d\b))", "."),  # A British point, and the euros of "3e50".
        (r"(?<=[\w)]) ?x ?(?=[\w(])", "*"),
        (r"(?<=\d)-(?=\d+/\d)", " "),  # "2-1/2"
        (r"(?<=[^\W\d_]{2}) ?- (?=\d)", " "),  # "Answer - 5"
        (r"(?<=\d)[.,](?=\d{3}(?!\d))", ""),
        (r"(?<=\d)[.,](\d{3})(?!\d)", r".\g<1>0"),
    )
]
# French and German schools divide so. With a remainder, it is more likely a ratio.
_SPACED_COLON = re.compile(r"([0-9]+) : ([1-9][0-9]*)")


@lru_cache(maxsize=8192)
def is_right(
    given: str, key: str, tolerance: float = 0, language: str = "en", question: str = ""
) -> Verdict:
    """None if it is blank, or for a person. `tolerance` is absolute, in the key's unit."""
    if len(given) > MAX_ANSWER_LENGTH:
        return None
    if _DOES_NOT_KNOW.fullmatch(given.strip(" .!")) and meanings_of(key):
        return False
    margin = Fraction(str(tolerance)) if math.isfinite(tolerance) else Fraction()
    question = with_descriptions(question)
    meanings = meanings_of(key, question)
    verdicts = [_Marker(each, margin, language, question).mark(given) for each in meanings]
    # Of the key "2m", only the algebra can read "m + m".
    return True if set(verdicts) == {True, None} else unanimous(verdicts)


@dataclass(frozen=True)
class _Marker:
    key: Key
    margin: Fraction
    language: str
    question: str

    def mark(self, given: str) -> Verdict:
        swiss = SWISS_DECIMAL.sub(r"\g<1>0", given) if self.language == "de" else given
        if swiss != given and self._as_read(swiss):
            return True
        if (verdict := self._as_read(given)) is not False:
            return verdict
        others = {rule.applied(given) for rule in _OTHER_MEANINGS} - {given}
        return None if any(map(self._as_read, others)) else False

    @cached_property
    def _expected(self) -> Expected:
        wanted = self.key.quantity
        own_words = words_in(" ".join([self.question, *wanted.words]))
        return Expected(wanted.letters, bool(wanted.unit), own_words, "".join(wanted.words[:1]))

    def _as_read(self, given: str) -> Verdict:
        wanted, text = self.key.quantity, self._in_notation(given)
        try:
            answer = read_answer(text, self._expected)
            verdicts = [
                matches(claim, self.key, self.margin, answer.subject) for claim in answer.claims
            ]
        except (Unreadable, OverflowError):
            return None
        if all(verdicts):
            return None if self._says_something_else(answer) else True
        if len(verdicts) > 1:  # A hedge, or one number, as "3, 5" may be.
            return None
        if "=" in text and answer.claims[0].letters - wanted.letters:  # The key, rearranged?
            return None
        for value in answer.on_the_way:  # As in "1/3 = 0.33".
            with suppress(Unreadable, OverflowError):
                if matches(value, self.key, self.margin):
                    return None
        return verdicts[0]

    def _says_something_else(self, answer: WrittenAnswer) -> bool:
        """As "x = 3" does for "y = 3", and "40%" for the 40 of "Find 50% of 80"."""
        wanted, label = self.key.quantity, answer.label
        if label in wanted.letters or (label and self.key.label not in ("", label)):
            return True
        adds_percent = answer.claims[-1].tokens[-1] == "%" != wanted.tokens[-1]
        asks_for_it = _ASKS_FOR_PERCENT.search(self.question)
        gives_percent = re.search(r"\d ?\\?%", self.question)
        is_no_share = not wanted.letters and not -1 <= value_of(wanted.terms[0], {}) <= 1
        return adds_percent and is_no_share and bool(gives_percent) and not asks_for_it

    def _in_notation(self, given: str) -> str:
        wanted = self.key.quantity
        # The k of "12k" may be kelvins or kilometres.
        has_a_k = any(meaning.startswith(("kelvin", "kilo")) for meaning in wanted.unit)
        letters = wanted.letters | {"k"} if has_a_k else wanted.letters
        text = in_notation(given, self.language, letters)
        if self.key.may_be_a_time:
            text = with_colons(text, expects_a_time=True)
        if len(wanted.terms) > 1:
            return _AS_A_RATIO.applied(text)
        colon = _SPACED_COLON.fullmatch(text)
        if colon and self.language != "en" and int(colon[1]) % int(colon[2]) == 0:
            return f"{colon[1]}/{colon[2]}"
        return _AS_A_FRACTION.applied(text)
