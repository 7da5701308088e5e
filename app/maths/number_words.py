"""Rewrite numbers that are spelt out, in English, French or German, as digits."""

import re
from decimal import Decimal
from functools import cache

from app.maths.rewriting import Rewrites

# From 0, and from 20 in tens. A slash parts the spellings of one number.
_SMALL = {
    "en": "zero/nought one two three four five six seven eight nine ten eleven twelve thirteen "
    "fourteen fifteen sixteen seventeen eighteen nineteen",
    "fr": "zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
    "quinze seize",
    "de": "null eins/ein/eine zwei drei vier fünf/fuenf sechs sieben acht neun zehn elf "
    "zwölf/zwoelf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn",
}
_TENS = {
    "en": "twenty thirty forty/fourty fifty sixty seventy eighty ninety",
    "fr": "vingt/vingts trente quarante cinquante soixante septante huitante nonante",
    "de": "zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig",
}
_SCALES = {
    "en": {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9},
    "fr": {"cent/cents": 100, "mille": 10**3, "million/millions": 10**6}
    | {"milliard/milliards": 10**9},
    "de": {"hundert": 100, "tausend": 10**3, "million/millionen": 10**6}
    | {"milliarde/milliarden": 10**9},
}
_SHORT_SCALES = {"dozen/dutzend": 12, "mil/mio": 10**6, "bn/mrd": 10**9}
_PARTS = {
    "half/halves/demi/demie/demis/halb/halbe/halber/halbes": 2,
    "third/thirds/tiers/drittel": 3,
    "quarter/quarters/fourth/fourths/quart/quarts/viertel": 4,
    "fifth/fifths/cinquième/cinquièmes/fünftel": 5,
    "sixth/sixths/sixième/sixièmes/sechstel": 6,
    "seventh/sevenths/septième/septièmes/siebtel": 7,
    "eighth/eighths/huitième/huitièmes/achtel": 8,
    "ninth/ninths/neuvième/neuvièmes/neuntel": 9,
    "tenth/tenths/dixième/dixièmes/zehntel": 10,
    "twelfth/twelfths/douzième/douzièmes/zwölftel": 12,
    "hundredth/hundredths/centième/centièmes/hundertstel": 100,
    "thousandth/thousandths/millième/millièmes/tausendstel": 1000,
}


def _each_spelling(values: dict[str, int]) -> dict[str, int]:
    return {word: value for words, value in values.items() for word in words.split("/")}


def _counted(words: str, first: int, step: int) -> dict[str, int]:
    return _each_spelling({word: first + place * step for place, word in enumerate(words.split())})


def _any_of(values: dict[str, int], least: int = 0, most: int = 10**9) -> str:
    words = (word for word, value in values.items() if least <= value <= most)
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_WORDS = {
    language: _counted(_SMALL[language], 0, 1)
    | _counted(_TENS[language], 20, 10)
    | _each_spelling(_SCALES[language])
    for language in _SMALL
}
_VALUES = {word: value for words in _WORDS.values() for word, value in words.items()}
_WORD = re.compile(rf"(?P<eighty>quatre[ -]vingts?)|und|{_any_of(_VALUES)}")
_DENOMINATORS = _each_spelling(_PARTS)
# After digits, "cents" are money.
_FACTORS = {word: value for word, value in _VALUES.items() if value > 99 and word[0] != "c"}
_FACTORS |= _each_spelling(_SHORT_SCALES)
_PART, _FACTOR = _any_of(_DENOMINATORS), _any_of(_FACTORS)
# The word may also be what is counted, as in "How many quarters?"
PART_OR_FACTOR = rf"(?:{_PART}|{_FACTOR})\b"

# Alone, these are more often other words.
_ARTICLES = frozenset({"un", "une", "ein", "eine"})
_ALSO_OTHER_WORDS = frozenset({"cent", "cents", "seize", "elf", "null", "neuf", "sept"})
_PRONOUN = re.compile(r"\b(?:this|that|the|each|which|no|every|other) $", re.IGNORECASE)
_AFTER_A_NUMBER = re.compile(r"(?:\d|\bper|\bpour|\bpro) ?$", re.IGNORECASE)
_COUNTS_ON = re.compile(
    rf"(?! [^\W\d_])| (?:plus|minus|times|divided|over|out|in \w|point|{_PART}"
    r"|moins|fois|virgule|chance|sur \w|mal|komma)",
    re.IGNORECASE,
)


def _pattern(language: str) -> str:
    words = _WORDS[language]
    ones, small, tens = _any_of(words, 1, 9), _any_of(words, 0, 19), _any_of(words, 20, 90)
    hundred, large = _any_of(words, 100, 100), _any_of(words, 1000)
    if language == "en":
        below = rf"(?:{tens}(?:[ -]{ones})?|{small}|a(?= (?:{hundred}|{large})))\b"
        count, join = rf"{below}[ -]", r"(?: and)?[ -]"
    elif language == "fr":
        teens = r"dix[ -](?:sept|huit|neuf)"
        twenties = rf"(?:quatre[ -]vingts?|soixante)(?:[ -](?:et[ -])?(?:{teens}|{small}))?"
        below = rf"(?:{twenties}|{tens}(?:[ -](?:et[ -])?{ones})?|{teens}|{small})\b"
        count, join = rf"(?:{below}[ -])?", "[ -]"
    else:
        below = rf"(?:(?:{ones}und)?{tens}|{small})"
        count, join = rf"(?:{below} ?)?", "(?:und)? ?"
    group = rf"(?:{count}{hundred}(?:{join}{below}(?! ?{hundred}))?|{below})"
    first = rf"(?:{group}[ -]?{large}|{count}{large})"
    return rf"{first}(?:{join}{first}){{0,2}}(?:{join}{group})?\b|{group}\b"


@cache
def _number(language: str | None) -> re.Pattern[str]:
    """The language comes first, since "six cents" is 600 in French."""
    languages = dict.fromkeys([language, "en"] if language in _WORDS else _WORDS)
    patterns = "|".join(_pattern(each) for each in languages if each)
    return re.compile(rf"\b(?=[^\W\d_])(?:{patterns})", re.IGNORECASE)


def in_digits(text: str, language: str | None) -> str:
    """With a language, the text is an answer, in which a word that can be a number is one."""

    def digits(found: re.Match[str]) -> str:
        words, before, after = found[0].lower(), text[: found.start()][-8:], text[found.end() :]
        if words == "one" or words in _ARTICLES:
            counts = _COUNTS_ON.match(after) or (language and words == "one" and not before)
            is_number = bool(counts) and bool(language or words == "one" or after[1:2].isalnum())
            is_number &= not _PRONOUN.search(before)
        elif _VALUES.get(words, 0) > 99 and _AFTER_A_NUMBER.search(before):
            is_number = False
        else:
            is_number = bool(language) or words not in _ALSO_OTHER_WORDS
        return str(_value(words)) if is_number else found[0]

    text = _HALVES.applied(text)
    text = _WITH_DIGITS.applied(_number(language).sub(digits, text))
    return (_IN_AN_ANSWER if language else _IN_PROSE).applied(text)


def multiplied(text: str) -> str:
    """As in "12.5 million". Its digits must be plain."""
    return _MULTIPLES.applied(text)


def _value(words: str) -> int:
    total = group = 0
    for word in _WORD.finditer(words):
        value = 80 if word["eighty"] else _VALUES.get(word[0], 0)
        if value < 100:
            group += value
        elif value == 100:
            group = (group or 1) * 100
        else:
            total, group = total + (group or 1) * value, 0
    return total + group


def _fraction(words: re.Match[str]) -> str:
    count, part = words[1], words[2].lower()
    is_ordinal = count.isdigit() and count != "1" and part.endswith(("d", "th", "me", "half"))
    if is_ordinal or part not in _DENOMINATORS:  # "The twenty fifth"
        return words[0]
    return f"{count if count.isdigit() else 1}/{_DENOMINATORS[part]}"


def _multiple(words: re.Match[str]) -> str:
    factor = _FACTORS.get(words[2].lower())
    return f"{(Decimal(words[1]) * factor).normalize():f}" if factor else words[0]


_HALVES = Rewrites(
    (r"\banderthalb\b", "1 1/2"),
    (r"(?<=\w) ?(?:und ?)?einhalb\b|(?<=\w) (?:and a half|et demie?)\b(?! of\b)", " 1/2"),
    (r"\ban (?=hour 1/2)", "1 "),
    (r"\b(ein|zwei|drei)(drittel|viertel)\b", r"\1 \2"),
)
_WITH_DIGITS = Rewrites(
    (
        r"\b(\d{1,9}) (?:point|virgule|komma)((?: \d{1,3}\b){1,6})",
        lambda found: f"{found[1]}.{found[2].replace(' ', '')}",
    ),
    (rf"(?<![\d.,/])(\d{{1,3}})[ -]({_PART})\b", _fraction),
)
# "A third way" is no fraction.
_IN_PROSE = Rewrites(
    (rf"\b(an?) ({_PART})(?= of \W?\d)", _fraction), (r"\bhalf(?= of \W?\d)", "1/2")
)
_IN_AN_ANSWER = Rewrites(
    (rf"\b(an?) ({_PART})\b", _fraction), (r"\b(?:half|(?:la )?moitié|(?:die )?hälfte)\b", "1/2")
)
_MULTIPLES = Rewrites((rf"(?<![\d./^])(\d{{1,9}}(?:\.\d{{1,9}})?) ?({_FACTOR})\b", _multiple))
