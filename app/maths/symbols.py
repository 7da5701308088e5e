"""Rewrite LaTeX and Unicode's mathematical characters as the signs of a plain keyboard."""

import re
import unicodedata

from app.maths.rewriting import Rewrites

OVERLINE, DOT_ABOVE = "\u0305", "\u0307"

_RAISED, _LOWERED = "\u2070\u00b9\u00b2\u00b3\u2074-\u2079", "\u2080-\u2089"
# What TeX takes as one argument: a group, which may hold groups, a command, or one character.
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,80}\}){0,80}\}){0,80}\}"
_ARGUMENT = rf" ?({_GROUP}|\\[a-z]+(?![a-z{{])|\w)"
_FRACTION = re.compile(rf"\\[dtc]?frac{_ARGUMENT}{_ARGUMENT}")
_DOLLAR = re.compile(r"(?<!\\)\$")


def _as_latex(fraction: re.Match[str]) -> str:
    top, bottom = re.split("[/\u2044]", unicodedata.normalize("NFKC", fraction[0]))
    return f"\\frac{{{top}}}{{{bottom}}}"


# Unicode's normal form would run these into the digits before them, or turn them into letters.
_BEFORE_NORMAL_FORM = Rewrites(
    (rf"[{_RAISED}]{{1,9}}[/\u2044][{_LOWERED}]+|[\u00bc-\u00be\u2150-\u215e]", _as_latex),
    (r"\{(\w{1,9}) ?\\over ?(\w{1,9})\}", r"\\frac{\1}{\2}"),
    (r"(?<![\d.])0\u00b7(?=\d)", "0."),
    (r"(?<=\d)~(?=\d{3}|\\[dt]?frac)", " "),
    (rf"[{_RAISED}\u207a\u207b\u207f\u02e3]+", r"^{\g<0>}"),
    (rf"[{_LOWERED}]+", r"_\g<0>"),
    (r"[\u00ba\u02da]", "\u00b0"),
    (r"[\u00b4\u2018\u2019\u02bc]", "'"),
    (r"(?:(?<=\d)[\u00a0\u2009\u202f]|(?<=\d)\\[,;:])(?=\d{3}(?!\d))", "'"),  # As in 12'500.
    (r"[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]", ""),
)
_SIGNS = Rewrites(
    (r"\\(?:m?left|m?right|[bB]igg?[lr]?|displaystyle|boxed)(?![a-z])|\\[()\[\]!]", ""),
    (r"\\text\{\\textdollar\}|\\\$", "$"),
    (r"\\(?:text(?:bf|it|rm)?|math(?:bf|it|rm)|operatorname|mbox)\{([^{}]{0,60})\}", r" \1"),
    (r"\\[,;: ]|\\q?quad", " "),
    (r"\{,\}", ","),
    (r"\^\{?\\circ\}?|\\degree", "\u00b0"),
    (r"\\(?:overline|bar) ?(?:\{(\d+)\}|(\d))", lambda found: _marked(found, OVERLINE)),
    (r"\\dot ?(?:\{(\d)\}|(\d))", lambda found: _marked(found, DOT_ABOVE)),
    ("\u0304", OVERLINE),
    (r"[\u2212\u2010-\u2015\u02d7\u2796\u2043]", "-"),
    ("\u2795", "+"),
    (r"(?<=[\w)])\*\*(?=-?[\d(])", "^"),
    (
        r"[\u00d7\u00b7\u22c5\u2217\u2219\u2715\u2716]|\\times|\\cdot(?!s)",
        "*",
    ),
    (r"[\u2044\u2215]", "/"),
    (r"\u2797|\\div", "\u00f7"),
    (r"(?<=\w) ?\u2022 ?(?=[\w(])", "*"),
    ("\u2236", ":"),
    (r"\\Omega", "\u03a9"),
    (r"\\%", "%"),
    (r"(?<=\d) ?\u2030", "/1000"),
    (r"\\[lc]?dots", "..."),
    (r"[-=]{1,2}>|[\u21d2\u27f9]|\\(?:to|rightarrow|implies)\b", "\u2192"),
    (r"\\approx|[~\u2243\u2245]", "\u2248"),
    (r"!=(?<![\d)]!=)|\\neq?\b", "\u2260"),
    (r"<=|\\leq?(?:slant)?(?![a-z])", "\u2264"),
    (r">=|\\geq?(?:slant)?(?![a-z])", "\u2265"),
    (r"\\lt(?![a-z])", "<"),
    (r"\\gt(?![a-z])", ">"),
    (r"\+/?-(?<![\w)]\+-)|\\pm", "\u00b1"),
    (r"\\[lr]?vert", "|"),
    (r"[\u03c0\U0001d70b]|\\pi", " pi "),
    ("\u221b", " sqrt[3] "),
    ("\u221c", " sqrt[4] "),
    (r"\u221a|\\sqrt", " sqrt "),
    (r"\\[dtc]?frac", " frac "),
    (r"\^\{(-?\d+)\}(?![.,]?\d)", r"^\1"),
    (r" {2,}", " "),
    ignore_case=False,
)


def in_plain_symbols(text: str) -> str:
    """On one line, with ";" for a line's end. A fraction is `frac {1}{2}`, and a root `sqrt 2`."""
    longest = len(text) * 2 + 200  # One character can stand for many.
    text = unicodedata.normalize("NFKC", _BEFORE_NORMAL_FORM.applied(text))[:longest]
    text = " ".join(text.strip().replace("\n", " ; ").split())
    if len(_DOLLAR.findall(text)) > 1:  # A single one is money.
        text = _DOLLAR.sub("", re.sub(r"(?<=\d)\$+(?=\d)", " ", text))
    return _SIGNS.applied(_with_braces(text)).strip()


def _with_braces(latex: str) -> str:
    """A formula keyboard writes a half as \\frac12."""

    def braced(fraction: re.Match[str]) -> str:
        parts = (part[1:-1] if part[0] == "{" else part for part in fraction.groups())
        return "\\frac" + "".join(f"{{{_with_braces(part)}}}" for part in parts)

    return _FRACTION.sub(braced, latex)


def _marked(digits: re.Match[str], mark: str) -> str:
    return "".join(digit + mark for digit in digits[1] or digits[2])
