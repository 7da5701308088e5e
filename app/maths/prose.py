"""Rewrite what a chat message says of its numbers as signs: sums in words, "is", and units."""

from app.maths.notation import in_notation
from app.maths.rewriting import Rewrites

_N = r"(?<![\d.])(-?\d{1,15}(?:\.\d{1,15})?)"
_LAST = rf"{_N}(?![\w%]|\.\d| ?[-+*/^]| (?:and|x) \d)"
_UNIT = r"(?:[ck]?m(?:/(?:h|s|min))?|mm|k?g|ml|kmh|mph|h|h(?:ou)?rs?|min(?:ute)?s?|sec(?:ond)?s?)"
_JOINS = (
    r"(?:and|so|then|but|or|is|for|to|if|when|with|because|which|that|it|the|pi|sqrt|frac"
    r"|gives?|makes?|gets?|got|was|are|by|from|of|not)"
)
_HEDGE = r"(?:about|roughly|around|approx\w*|like|nearly|almost|basically|environ|etwa|ungefähr)"
_SAYS = (
    r"(?:(?:which|that|it|so it|so that|and that|and it) ?)?"
    r"(?:is equal to|is the same as|is just|is|(?<=t)s|was|makes?|gives?(?: me| you| us)?|leaves"
    r"|comes? (?:out )?(?:to|as|at)|would be|will be|becomes|(?:expands|simplifies) to|to get"
    r"|(?:and |so )?(?:i |you |u |we )?(?:got|get))"
)
# "=" is a written equals sign, and "~" is one in words, or one that is only roughly meant.
_PHRASES = Rewrites(
    (r"[$€£\"']", ""),
    (r"\u00b0c?|(?<=\d)(?:st|nd|rd|th)\b|(?<=\d)-(?=[a-z]{3})(?!sqrt|frac)", " "),
    ("\u2192", " gives "),
    ("\u2248", " = about "),
    ("\u2260", " ; "),
    ("\u2264", "<"),
    ("\u2265", ">"),
    (r" {2,}", " "),
    (r"(?<=\d)h(?=[0-5]\d\b)", ":"),
    # What starts with "+" is not checked: a sum of unlike units, and a function's argument.
    (rf"(?<=\d) ?({_UNIT}) ?[-+] ?(?=[\d.]+ ?(?!\1\b){_UNIT}\b)", r" \1 and + "),
    (r"\b(sin|cos(?! )|tan|log|ln) ?(?=[\d(])", r"\1 + "),
    (
        rf"(?<=\d) {_UNIT}(?:\^\(?[23]\)?|(?<=m)[23])?\b\)?(?<![a-z]\))"
        rf"|(?<=\d)(?=[a-z]{{2}}){_UNIT}\b",
        " _",
    ),
    (rf"\bdivid(?:e|ed|ing) {_N} by {_LAST}", r"\1/\2"),
    (rf"\b(?:multipl(?:y|ied|ying)|times(?:ed)?) {_N} (?:by|and) {_LAST}", r"\1*\2"),
    (rf"\b(?:subtract\w*|take|took|taking) {_N} (?:away )?from {_LAST}", r"\2-\1"),
    (rf"\b(?:add(?:ed|ing)?|sum of) {_N} (?:and|to) {_LAST}", r"\1+\2"),
    (rf"\bdifference between {_N} and {_LAST}", r"|\1-\2|"),
    (rf"\b(?:double|twice) {_N}(?![a-z\d])", r"(2*\1)"),
    (rf"{_N}% off (?:of )?{_N}", r"(\2*(1-\1%))"),
    (r"(?<=\d) (?=[xyn](?: [-+=]|\^))", ""),
    (
        r"\b(?:est de|est|vaut|font|ist|sind|beträgt|ergibt|are"
        r"|(?<!will )(?<!would )be)(?= -?[\d(])",
        "is",
    ),
    # As in "70 goals / 5 seasons = 14".
    (rf"(?<=\d)(?: _)?(?: (?!{_JOINS}\b)[a-z]{{2,}}){{1,2}}(?= (?:[+*/x] ?\d|- \d|=))", " _"),
    (r"(?<=_) ?x ?(?=\.?\d|pi\b)|(?<=_) x (?=\(|-\d)", "*"),
    (rf"= ?{_HEDGE} ", "~ ? "),
    (rf"(?<=[\w)%}}]),? {_SAYS} {_HEDGE} (?=-?[\d(.])", " ~ ? "),
    (rf"(?<=[\w)%}}|]) {_SAYS} (?=-?[\d(.]|frac|[b-hj-z](?: ?[-+*/^]|\())", " ~ "),
    ignore_case=False,
)


def in_signs(text: str) -> str:
    """In lower case. "_" stands for a unit, and "?" after "~" for a word such as "about"."""
    return _PHRASES.applied(in_notation(text.lower()).lower())
