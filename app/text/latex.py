"""LaTeX as people and models write it: commands with no delimiters, and signs with no backslash."""

import re

# static/student/find-formulas.js has these rules too. Make each change in both.


def _group(depth: int) -> str:
    inner = f"|{_group(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\\\n`]|\\.{inner})*+\}}"


_GROUP = _group(4)
_WITH_TWO = "[dtc]?frac|[dt]?binom"
_WITH_ONE = (
    "boxed|fbox|sqrt|bar|hat|vec|dot|overline|underline|overrightarrow|widehat|cancel"
    "|text(?:bf|it|rm)?|math(?:bf|bb|rm|it)"
)
_SYMBOLS = (
    "times|cdot|div|pm|approx|neq?|leq?|geq?|equiv|infty|circ|degree|angle|triangle|square|perp"
    "|parallel|[lc]?dots|[Rr]ightarrow|[Ll]eftrightarrow|implies|sum|sin|cos|tan|log"
    "|pi|alpha|beta|gamma|[Dd]elta|theta|lambda|mu|[Ss]igma"
)
_SCRIPTS = rf"(?:[_^](?:{_GROUP}|[A-Za-z0-9](?![A-Za-z0-9]))){{0,2}}"
_ARGUMENT = rf"[ ]?(?:{_GROUP}|\d)"
BARE_COMMAND = re.compile(
    rf"\^?\\(?:(?:{_WITH_TWO}){_ARGUMENT}{_ARGUMENT}|(?:{_WITH_ONE}|sqrt\[\w{{1,3}}\])[ ]?{_GROUP}"
    rf"|sqrt[ ]?\d(?![.,]?\d)|(?:{_SYMBOLS})(?![^\W\d_]|[\\.]\w)){_SCRIPTS}"
)
UNFINISHED_COMMAND = re.compile(
    rf"\\(?:(?:{_WITH_TWO})(?:{_GROUP})?+|(?:{_WITH_ONE})(?:\[\w{{0,3}}\]?)?)"
    rf"(?:(?!{_GROUP})\{{[^\n]{{0,200}})?\Z"
)

_SIGN = re.compile(
    r"""
      \\(?:color|textcolor|colorbox) \{\#\w+\}
    | \\(?P<environment> begin | end ) \b
    | (?P<text> \\text[a-z]{0,2} \{ ) (?P<words> [^{}]* \} )
    | \\.
    | (?P<sign> [%$#&] | __+ )
    """,
    re.VERBOSE | re.DOTALL,
)
_MACRO = re.compile(r"\\(?:[gex]?def|(?:re)?newcommand)\b")
_FORMULA_IN_TEXT = re.compile(r"(?<![\\\d])\$(?=[A-Za-z\\])([^$]*[^\s$\\])\$(?!\d)")
_SIGN_IN_TEXT = re.compile(r"(\\\(.*?\\\)|\\.)|[%$#&_]")


def with_signs_escaped(latex: str) -> str:
    """To KaTeX a % hides the rest of its line, and a stray $, #, & or blank is an error."""
    depth, has_macro = 0, bool(_MACRO.search(latex))

    def escaped(found: re.Match[str]) -> str:
        nonlocal depth
        sign = found["sign"]
        if found["environment"]:
            depth += 1 if found["environment"] == "begin" else -1
        elif found["text"] and not has_macro:
            words = _FORMULA_IN_TEXT.sub(r"\\(\1\\)", found["words"])
            return found["text"] + _SIGN_IN_TEXT.sub(lambda part: part[1] or f"\\{part[0]}", words)
        elif sign and not (sign == "&" and depth > 0) and not (sign == "#" and has_macro):
            return "".join(f"\\{character}" for character in sign)
        return found[0]

    return _SIGN.sub(escaped, latex)
