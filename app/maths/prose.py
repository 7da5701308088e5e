"""Rewrite the mathematics in a chat message as signs and plain numbers."""

import re
import unicodedata
from collections.abc import Callable

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_NUMBERS = {word: str(n) for n, word in enumerate(_NUMBER_WORDS.split())}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS |= {
    f"{ten}{join}{unit}" if n else ten: str(tens * 10 + n)
    for tens, ten in enumerate(_TENS, start=2)
    for n, unit in enumerate(_NUMBER_WORDS.split()[:10])
    for join in " -"
}
_NUMBER_WORD = re.compile(
    r"\b(?<!this )(?<!that )(?<!the )(?<!each )(?<!which )"
    # "One" is more often a word than a number.
    r"(?!one (?!plus|minus|times|divided|over|third|quarter)[a-z])"
    rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_NUMBER_WORDS.split()[1:10])}))?"
    rf"|{_NUMBER_WORDS.replace(' ', '|')})\b"
)
_MULTIPLES = {"k": 3, "thousand": 3, "mil": 6, "million": 6}
_MULTIPLE = re.compile(r"(?<![\d.])(\d{1,9}(?:\.\d{1,6})?) ?(thousand|million|mil|(?<=\d\d)k)\b")
_SUPERSCRIPTS = re.compile("[\u207b\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+")

_N = r"(?<![\d.])(-?\d{1,15}(?:\.\d{1,15})?)"
_LAST = rf"{_N}(?![\w%]|\.\d| ?[-+*/^]| (?:and|x) \d)"
_UNIT = r"(?:[ck]?m(?:/(?:h|s|min))?|mm|k?g|ml|kmh|mph|h|h(?:ou)?rs?|min(?:ute)?s?|sec(?:ond)?s?)"
_JOINS = (
    r"(?:and|so|then|but|or|is|for|to|if|when|with|because|which|that|it|the|pi|sqrt|frac"
    r"|gives?|makes?|gets?|got|was|are|by|from|of|not)"
)
_HEDGE = r"(?:about|roughly|around|approx\w*|like|nearly|almost|basically)"
_SAYS = (
    r"(?:(?:which|that|it|so it|so that|and that|and it) ?)?"
    r"(?:is equal to|is the same as|is just|is|(?<=t)s|was|makes?|gives?(?: me| you| us)?|leaves"
    r"|comes? (?:out )?(?:to|as|at)|would be|will be|becomes|(?:expands|simplifies) to|to get"
    r"|(?:and |so )?(?:i |you |u |we )?(?:got|get))"
)
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}


def _ungrouped(number: re.Match[str]) -> str:
    return number[0].replace(",", "").replace(" ", "")


def _fraction(words: re.Match[str]) -> str:
    return f"{words[1]}/{_PARTS[words[2].rstrip('s')]}"


# "=" is a written equals sign, and "~" is one in words, or one that is only roughly meant.
_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (
            r"\\(?:left|right|displaystyle|boxed)(?![a-z])|\\[()\[\]!]|\\?[$\u20ac\u00a3\"'\u2019]",
            "",
        ),
        (r"\\(?:text|mathrm)\{([^{}]{0,40})\}", r" \1"),
        (r"\\[,;: ]|\u00b0c?", " "),
        (r"\{,\}", ","),
        (r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3}){1,4}(?!,?\d)|\b\d{1,3}(?: \d{3})? 000\b", _ungrouped),
        (r"[\u2212\u2010-\u2013]", "-"),
        (r"\*\*(?=[\d(])(?<=[\d)a-z]\*\*)", "^"),
        (r"[\u00d7\u00b7\u22c5]|\\times|\\cdot", "*"),
        (r"[\u00f7\u2044\u2215]|\\div", "/"),
        (r"\\%| ?\bper ?cent\b", "%"),
        (r"[-=]{1,2}>|\u2192|\\(?:to|rightarrow|implies)\b", " gives "),
        (r"\u2248|\\approx|~", " = about "),
        (r"!=|\\neq?\b", " ; "),
        (r"<=|\u2264|\\l(?:eq?|t)\b", "<"),
        (r">=|\u2265|\\g(?:eq?|t)\b", ">"),
        (r"\u03c0|\\pi", " pi "),
        (r"\u221a|\\sqrt|\b(?:square ?)?root(?: of)?\b|\bsqrt of\b", " sqrt "),
        (r"\\[dt]?frac", " frac "),
        (r" +", " "),
        (
            rf"(?<=\d) {_UNIT}(?:\^\(?[23]\)?)?\b\)?(?<![a-z]\))|(?<=\d)(?=[a-z]{{2}}){_UNIT}\b",
            " _",
        ),
        (r"\bnegative |^minus ", "-"),
        (r"(?<=[\w)]) squared\b", "^2"),
        (r"(?<=[\w)]) cubed\b", "^3"),
        (r" to the power (?:of )?", "^"),
        (r"\b(?:minus|take ?away|subtract)\b(?! \S+ from)", "-"),
        (r"\bplus\b|(?<=\d )add(?= \d)", "+"),
        (r"\b(?:times(?:ed)?(?: by)?|multiplied by|lots of)(?= (?:-?[\d(.]|pi\b|[nxy]\b))", "*"),
        (r"\b(?:divided? by|div by|shared (?:by|between))\b|(?<=\d )(?:over|out of)(?= \d)", "/"),
        (r"\b(\d) (thirds?|quarters?|fifths?|tenths?)\b", _fraction),
        (rf"\bdivid(?:e|ed|ing) {_N} by {_LAST}", r"\1/\2"),
        (rf"\b(?:multipl(?:y|ied|ying)|times(?:ed)?) {_N} (?:by|and) {_LAST}", r"\1*\2"),
        (rf"\b(?:subtract\w*|take|took|taking) {_N} (?:away )?from {_LAST}", r"\2-\1"),
        (rf"\b(?:add(?:ed|ing)?|sum of) {_N} (?:and|to) {_LAST}", r"\1+\2"),
        (rf"\bdifference between {_N} and {_LAST}", r"|\1-\2|"),
        (rf"\bhalf of {_N}", r"(\1/2)"),
        (rf"\ba third of {_N}", r"(\1/3)"),
        (rf"\ba quarter of {_N}", r"(\1/4)"),
        (rf"\b(?:double|twice) {_N}(?![a-z\d])", r"(2*\1)"),
        (rf"{_N}% off (?:of )?{_N}", r"(\2*(1-\1%))"),
        (r"(%|/\d{1,3}|\d\}) of (?:the )?(?=\d)", r"\1*"),
        (r"(?<=\d) (?=[xyn](?: [-+=]|\^))", ""),
        (r"(?<=\d) and a half\b", ".5"),
        (r"\b(?:equals?|eqauls)\b(?! to)", "="),
        # As in "70 goals / 5 seasons = 14".
        (rf"(?<=\d)(?: _)?(?: (?!{_JOINS}\b)[a-z]{{2,}}){{1,2}}(?= (?:[+*/x] ?\d|- \d|=))", " _"),
        (rf"= ?{_HEDGE} ", "~ ? "),
        (rf"(?<=[\w)%}}]),? {_SAYS} {_HEDGE} (?=-?[\d(.])", " ~ ? "),
        (rf"(?<=[\w)%}}|]) {_SAYS} (?=-?[\d(.]|frac|[b-hj-z](?: ?[-+*/^]|\())", " ~ "),
    )
]


def in_signs(text: str) -> str:
    """In lower case. "_" stands for a unit, and "?" after "~" for a word such as "about"."""
    longest = len(text) + 200  # One character can stand for many.
    text = _SUPERSCRIPTS.sub(r"^\g<0>", text)
    text = re.sub("[\u00bc-\u00be]", r" \g<0>", text)
    normal = unicodedata.normalize("NFKC", text)[:longest]
    text = " ".join(normal.lower().replace("\n", " ; ").split())
    text = _NUMBER_WORD.sub(lambda it: _NUMBERS[it[0]], text)
    text = _MULTIPLE.sub(lambda it: f"{float(it[1]) * 10 ** _MULTIPLES[it[2]]:.0f}", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text
