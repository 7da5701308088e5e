"""Spellings of a number that `in_signs` lacks. The fast tracer is fitted to it as it is."""

import re

from app.maths.prose import in_signs

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_SCALE = "|".join(_SCALES)
_BELOW_100 = (
    rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[ -](?:{_ONES}))?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|{_ONES})\b"
)
_LONG_NUMBER = re.compile(
    rf"\b(?:a|{_BELOW_100})(?: (?:{_SCALE})\b(?:(?: and)? {_BELOW_100})?){{1,5}}"
)
_WORD_OF_NUMBER = re.compile(rf"{_SCALE}|{_BELOW_100}|^a\b")
_DECIMAL = re.compile(rf"\b(zero|{_BELOW_100}) point((?: (?:zero|{_ONES})\b){{1,6}})")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![\w)])[*_]{1,3}(?=\S)|(?<=\S)[*_]{1,3}(?![\w(])|`", ""),  # Markdown.
        (r"(?<=\d)(?:\\[,;: ]|[\u00a0\u2009\u202f'\u2019])(?=\d{3})", " "),
        (r"\{,\}", ","),
        (r"\\([dt]?frac) ?(\d) ?(\d)", r"\\\1{\2}{\3}"),
        (r"(?<=\d)e\+?(\d\d?)\b", r"*10^\1"),
        # Not in a list such as 3,2,5, nor in a point such as (3,2).
        (r"(?<![\d,.(])(\d+),(\d\d?|\d{4,})(?![,.]?\d)|(?<![\d,.])(0),(\d+)", r"\1\3.\2\4"),
        (r"(?<=\d)(?:st|nd|rd|th)\b|(?<=\d)-(?=[a-z]{3})", " "),
        (r" ?\b(?:pour ?cents?|prozent)\b|(?<=\d) %", "%"),
        (r"(?<=\d) million(?:s|en)\b", " million"),
        (r"\b(?:est de|est|vaut|font|ist|sind|beträgt|ergibt|are|be)(?= \$?-?\d)", "is"),
    )
]
_GROUPED = re.compile(
    r"(?<![\d.,])(?<!\d )[1-9]\d{0,2}"
    r"(?:(?:\.\d{3}){2,4}|\.000|(?: \d{3}){1,3} 000| [05]00)(?![.,]?\d)"
)


def signs_of(sentence: str) -> str:
    """As `in_signs`, with decimal commas, German thousands and long numbers in words."""
    text = _LONG_NUMBER.sub(_long_number, sentence.lower())
    text = _DECIMAL.sub(lambda it: f"{_digits(it[1])}.{''.join(map(_digits, it[2].split()))}", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return in_signs(_GROUPED.sub(lambda it: re.sub(r"[. ]", "", it[0]), text))


def _digits(word: str) -> str:
    return "1" if word in ("a", "one") else in_signs(word)


def _long_number(words: re.Match[str]) -> str:
    total = group = 0
    for word in _WORD_OF_NUMBER.findall(words[0]):
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        else:
            group += int(_digits(word))
    return str(total + group)
