"""Find the expressions in an answer, however it is written: plain, in LaTeX, or in a sentence."""

import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction

from app.maths.arithmetic import Token, Unreadable

_SUPERSCRIPTS = re.compile("[\u207b\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+")
_VULGAR_FRACTION = re.compile("[\u00bc-\u00be\u2150-\u215e]")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:left|right|displaystyle|boxed)(?![a-z])|\\[()\[\]!]|\\?[$\u20ac\u00a3\"]", ""),
        (r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}", r" \1"),
        (r"\\[,;: ]|~", " "),
        (r"\{,\}", ","),
        (r"\^\{?\\circ\}?|\u00b0 ?[cf]?\b|\u00b0", " "),
        (r"[\u2212\u2010-\u2014]|\b(?:minus|negative|moins)\b", "-"),
        (r"\bplus\b", "+"),
        (r"\*\*", "^"),
        (r" squared\b(?<=[\d)] squared)", "^2"),
        (r"[\u00d7\u00b7\u22c5]|\\times|\\cdot|(?<=\d) (?:times|fois|mal) (?=\d)", "*"),
        (r"[\u00f7\u2044\u2215]|\\div|(?<=[\d)]) ?: ?(?=[\d(-])", "/"),
        (r"(?<=\d) (?:over|out of|divided by|sur|durch|von) (?=\d)", "/"),
        (r"\\%|\b(?:per ?cent|pour ?cents?|prozent)\b", "%"),
        (r"\u2248|\\approx", "="),
        (r"\\[lr]?vert", "|"),
        (r"\u03c0|\\pi", " pi "),
        (r"\u221a|\\sqrt|\b(?:square )?root(?: of)?\b", " sqrt "),
        (r"\\[dt]?frac ?(\d) ?(\d)", r"\\frac{\1}{\2}"),
        (r"\\[dt]?frac ?(\d)", r"\\frac{\1}"),
        (r"(\\[dt]?frac\{[^{}]*\})(\d)", r"\1{\2}"),
        # Mixed numbers.
        (r"(?<![\d.,^/])(\d+) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"(\1+\2/\3)"),
        (r"(?<![\d.,^/])(\d+) (?:and |et |und )?(\d\d?) ?/ ?(\d+)(?![.,]?\d)", r"(\1+\2/\3)"),
        (r"\\[dt]?frac", " frac "),
        (r"\((?:[^\W\d_xyz]{2}[^\W\d_]+|[ck][mg])\)$|[:;=]-?[()]+$|(?<=\d)\.-+", " "),
        (r" +", " "),
    )
]
_TOKEN = re.compile(
    r"""
      (?P<number> [1-9]\d{0,2} (?:[ '\u2019]\d{3})+ (?!\d) (?:[.,]\d+)?
                | (?:\d+|(?<![\w.,])(?=[.,]\d)) (?:[.,]\d+)* )
      (?: e (?P<exponent>[-+]?\d+) )?
    | (?P<word> [^\W\d_]+ (?:['\u2019][^\W\d_]+)* )
    | (?P<sign> [-+*/^%=|()\[\]{}] )
    | (?P<unknown> [<>\\_\u2264\u2265\u2260\u00b1\u221e] )
    | \S
    """,
    re.VERBOSE,
)
_UNIT = r"(?:[mcdk]?m|[mk]?g|[mcd]?l|s|h|t|p|min|sec|ft|mph|kmh|chf|fr|eur)"
# With its power and its "per", as in cm^2 and km/h.
_WORD_WITH_TRIMMINGS = re.compile(
    r"(?:(?<=\d)-(?=[^\W\d_]{3}))?(?<![^\W\d_])(?<!')(?P<word>[^\W\d_]++)"
    r"(?:\^[({]?[23][)}]?(?!\d))?(?:[-/][^\W\d_]+(?:\^[({]?[23][)}]?)?)*"
)
_SINGLE_LETTER_WORDS = re.compile(r"\b(?:il y a|[aià](?= [^\W\d_]{2}))\b")
# With one of these, the number in a sentence is not what the sentence says.
_CHANGES_THE_VALUE = re.compile(
    r"not|isn.?t|never|pas|nicht|kein\w*|than|least|most|over|under|above|below|more|less"
    r"|mehr|weniger|über|unter|mindestens|höchstens|half|halves|demie?|moitié|halb\w*|hälfte"
    r"|twice|double|(?:third|quarter|fifth|tenth|hundredth)s?|tiers|quarts?|\w+tel|cubed|dozen"
    r"|(?:hundred|thousand|[mb]illion|milliard)(?:s|en?)?|mille|hundert|tausend|mio|sin|cos|tan|log"
)
_ALTERNATIVES = ("or", "ou", "oder")
_NAMES = ("pi", "sqrt", "frac")
_KEY_WITH_UNIT = re.compile(
    rf"([^a-z]*\d[)}}]?)(?: [^\W\d_][^\d+*=]*|(?=[a-z]{{2}}){_UNIT})(?:[23][)}}]?)?"
)


def variables_in_key(key: str) -> frozenset[str]:
    """In a key, "2m" is algebra, while "2 m" and "2cm" are lengths."""
    text = _plain(key).rpartition("=")[2].strip()
    if _KEY_WITH_UNIT.fullmatch(text) and not re.search(r"pi|sqrt|frac|\b[xyn]\b", text):
        return frozenset()
    text = re.sub(r"pi|sqrt|frac|(?<=\d)e(?=[-+]?\d)|(?<=\d) ?x ?(?=\d)", " ", text)
    words = re.findall(r"[^\W\d_]+", text)
    algebra = len(text) == 1 or re.search(r"[\d+*/^|{-]|^[xyz]+$|^ ", text)
    if words and (not algebra or max(map(len, words)) > 3):
        raise Unreadable
    return frozenset("".join(words))


def expressions_in(text: str, variables: Collection[str], language: str) -> list[list[Token]]:
    """Words part them. A run of letters is a word unless each is one of `variables`."""
    text = _SINGLE_LETTER_WORDS.sub(" ; ", _plain(text))
    if "x" not in variables:
        text = re.sub(r"(?<=[\d)]) ?x ?(?=[\d(])", "*", text)
    text = re.sub(r"(?<![^\W\d_])pi(?=[^\W\d_]\b)", "pi ", text)

    def bare(match: re.Match[str]) -> str:
        return f" {match['word']} " if _is_word(match["word"], variables) else match[0]

    stretches: list[list[Token]] = [[]]
    alternatives = 0
    for match in _TOKEN.finditer(_WORD_WITH_TRIMMINGS.sub(bare, text)):
        word = match["word"]
        if match["unknown"] or (word and _CHANGES_THE_VALUE.fullmatch(word)):
            raise Unreadable
        if match["number"]:
            stretches[-1].append(_number(match["number"], match["exponent"], language))
        elif match["sign"] or word in _NAMES:
            stretches[-1].append(match[0])
        elif word and not _is_word(word, variables):
            stretches[-1] += word
        else:
            alternatives += word in _ALTERNATIVES
            stretches.append([])
    found = [it for it in stretches if _says_something(it, variables)]
    if 0 < len(found) <= alternatives:  # "3 or four"
        raise Unreadable
    return found


def _plain(text: str) -> str:
    text = _SUPERSCRIPTS.sub(r"^(\g<0>)", text)
    text = _VULGAR_FRACTION.sub(r" \g<0>", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def _is_word(letters: str, variables: Collection[str]) -> bool:
    if letters in _NAMES or (len(letters) < 5 and all(it in variables for it in letters)):
        return False
    if variables:  # Then "2ac" for "2ab" is a wrong answer, and not 2 of something.
        return len(letters) > 1 and not (
            len(letters) == 2 and letters[0] in variables and letters not in ("an", "as", "at")
        )
    return bool(re.fullmatch(_UNIT, letters)) or (len(letters) > 1 and letters.strip("xyz") != "")


def _says_something(stretch: list[Token], variables: Collection[str]) -> bool:
    """Not the "x" of "x is 4", nor a stray sign."""
    if any(isinstance(it, Fraction) or it == "pi" or it in variables for it in stretch):
        return True
    return bool(variables) and "=" not in stretch and any(str(it).isalpha() for it in stretch)


def _number(written: str, exponent: str | None, language: str) -> Fraction:
    digits = re.sub("[ '\u2019]", "", written)
    marks = re.findall("[.,]", digits)
    thousands = {"en": ",", "de": "."}.get(language[:2]) if len(marks) == 1 else "".join(marks[:1])
    grouped = thousands and re.fullmatch(
        rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+(?:(?![{thousands}])[.,]\d+)?", digits
    )
    if thousands and grouped:
        digits = digits.replace(thousands, "")
    elif len(marks) > 1:
        raise Unreadable
    if abs(int(exponent or 0)) > 300:
        raise Unreadable
    return Fraction(digits.replace(",", ".")) * Fraction(10) ** int(exponent or 0)
