"""Compare two answers by value. This can take for ever, so it runs in a process that can be ended.

Each line of standard input is a reference and an answer, and each line of output is a verdict.
"""

import contextlib
import json
import logging
import re
import signal
import sys
from itertools import combinations
from typing import Any

import sympy
from latex2sympy2_extended import NormalizationConfig
from math_verify import LatexExtractionConfig, parse, verify

from app.lab.duet.marking.colons import ratio_in, same_time, time_in
from app.lab.duet.marking.extraction import words_in
from app.lab.duet.marking.units import without_unit

MAX_MEMORY = 2_000_000_000
"""Bytes of memory to mark an agent's answer. One that takes more is wrong."""
# Of a decimal, which may be rounded. math-verify alone takes any two tiny numbers for the same.
TOLERANCE = 1e-5
ORPHAN_SECONDS = 60

_READING = LatexExtractionConfig(
    normalization_config=NormalizationConfig(
        basic_latex=True, units=False, malformed_operators=True, nits=True, boxed="last"
    )
)
_DEGREES = r"\^\s*(?:\\circ|\{\s*\\circ\s*\})|°|\\degree"
_AS_LATEX = (
    (r"\A\s*(?:\$\$?|\\[(\[])(.*?)(?:\$\$?|\\[)\]])\s*\.?\s*\Z", r"\1"),
    (r"(?<!\\)\$", r"\\$"),
    (r"\.\Z|\\displaystyle|\\(?:left|right)(?![a-z])", ""),
    (r"\A\\(?:text|textbf|mathrm|mathbf|mbox)\s*\{([^{}]*)\}\Z", r"\1"),
    (r"(?<=\d)(?:,\\!\s*|\{,\}|\\,)(?=\d{3}\b)", ""),
    (r"\A(\\\$)?(-?\d{1,3}(?:,\d{3})+)\b(?!,)", lambda it: (it[1] or "") + it[2].replace(",", "")),
    (r"\A((?:\\\$)?-?\d{1,3}(?: \d{3})+)\b(?! ?[/\d])", lambda it: it[1].replace(" ", "")),
    (_DEGREES, ""),
    (r"√\s*(\d+)|(?:√|(?<!\\)sqrt)\s*\(([^()]*)\)", r"\\sqrt{\1\2}"),
    (r"π|(?<![\\A-Za-z])pi\b", r"\\pi "),
    (r"\A(-?\d+) (\d+)/(\d+)\Z", r"\1\\frac{\2}{\3}"),
    (r"\A(-?[\d.]+)[eE]([-+]?\d+)\Z", r"\1\\times 10^{\2}"),
    (r"(\\[dt]?frac)\s*(\\[a-z]+|\w)", r"\1{\2}"),
    (r"(\\[dt]?frac\s*\{[^{}]*\})\s*(\\[a-z]+|\w)", r"\1{\2}"),
    (r"(?<!\\)%", r"\\%"),
    (r"\\(?:mathrm|text)\{i\}", "i"),
    (r"(?:\\!)?(?:\\colon|\{:\}|(?<!\\):|\u2236)(?:\\!)?", ":"),
)
_SYMBOLS = str.maketrans(
    {"\u2212": "-", "\u00d7": "\\times ", "·": "\\cdot ", "∞": "\\infty ", "\u222a": "\\cup "}
    | {"≤": "\\le ", "≥": "\\ge ", "±": "\\pm ", "²": "^2", "³": "^3", "\u00a0": " "}
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}  # Full-width digits.
)
_WORDS = re.compile(r"\(?([A-Za-z]|[A-Za-z][A-Za-z ']{2,})\)?")
_COMMAND, _A_WORD = re.compile(r"\\[A-Za-z]+"), re.compile(r"[^\W\d_]{2}")
_CHOICES = ({"yes", "no"}, {"true", "false"})
# Notations that the library reads one way, and that a writer may mean in another.
_DOUBTFUL = re.compile(
    r"""\d (?: [\s~'\u2019] | \\[ ,;:!] )+ \d         # Digits in groups.
    | : | _ | \d/\d+/\d | \A \d[\d.]* \s*[-\u2013]\s* \d[\d.]* \Z  # A time, base, date or range.
    | \.\d* \(\d+\) | \.\. | \u2026 | \\(?:[lc]?dots?|bar)    # Digits that repeat.
    | sin | cos | tan | cot | sec | csc | log             # In degrees, or to another base.
    """,
    re.VERBOSE,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:[.,]|\{,\})\d{3})+(?!\d)")
_IN_A_BASE = re.compile(r"(-?[0-9A-Z]+)_\{?(\d+)\}?")
_COLUMN = re.compile(r"\\begin\{[pb]matrix\}([^&]*)\\end\{[pb]matrix\}")
_MIXED_PERCENT = re.compile(r"[^%=,]*\\[dt]?frac[^%=,]*\\%")
# The library finds a value in these, but a product, a ratio or a list that nobody meant.
_MISREAD = re.compile(
    r"""\A \(? [A-Z] (?: \) | :[ ] ) \s* \S  # A label, as in (B) 12.
    | \d [ ] (?!sin|cos|tan|cot|sec|csc|log|ln|or\b|and\b) [A-Za-z]{2}  # A word, as in 3 to 4.
    | \A \d\d? (?:,\d\d)+ ,\d{3} \Z  # Lakhs.
    """,
    re.VERBOSE,
)
_REPEATING = re.compile(r"(\d*)\.(\d*)\\overline\{(\d+)\}")


def same_value(reference: str, answer: str) -> bool:
    reference, answer = _tidied(reference), _tidied(answer)
    if time := time_in(reference):
        other_time = time_in(answer) or time_in(without_unit(answer)[0])
        return bool(other_time and same_time(time, other_time))
    (wanted, unit), (given, other) = without_unit(reference), without_unit(answer)
    if ratio_in(wanted) or ratio_in(given):
        return same_value(wanted, given) if time_in(wanted) else _same_ratio(wanted, given)
    if any(_MIXED_PERCENT.fullmatch(text) for text in (wanted, given)):
        return _same_percentage(wanted, given)
    words = [_WORDS.fullmatch(it) for it in (wanted, given)]
    if words[0] and words[1]:  # As a product of letters, "no" would equal "on".
        return words[0][1].lower().split() == words[1][1].lower().split()
    bases = [_IN_A_BASE.fullmatch(it) for it in (wanted, given)]
    if bases[0] and bases[1]:
        return bases[0].groups() == bases[1].groups()
    if ("matrix" in wanted) != ("matrix" in given):
        wanted, given = (_COLUMN.sub(_as_a_tuple, it) for it in (wanted, given))
    first, second = (value_of(it) for it in (wanted, given))
    if first is None or second is None:
        return False
    if unit and other and unit != other:
        if unit.measures != other.measures or not isinstance(second, sympy.Expr):
            return False
        second = (second * sympy.Rational(other.size / unit.size)).doit()
    if _is_ordered(wanted, first) and not _is_ordered(given, second) and "=" not in given:
        # `2, 1` may be a pair without its brackets, but it is no set.
        second = value_of(f"({given})") if isinstance(second, sympy.FiniteSet) else second
    agree = verify(first, second, allow_set_relation_comp=True, timeout_seconds=None)
    return bool(agree) and not _differ_by_little(first, second, "\\%" in wanted + given)


def _same_ratio(wanted: str, given: str) -> bool:
    first, second = ([value_of(term) for term in ratio_in(text)] for text in (wanted, given))
    if len(first) != len(second) or not all(
        isinstance(term, sympy.Expr) for term in first + second
    ):
        return False
    if all(term.is_zero for term in second):
        return False
    return all(
        verify(one * other_next, one_next * other, timeout_seconds=None)
        for (one, other), (one_next, other_next) in combinations(zip(first, second, strict=True), 2)
    )


def _same_percentage(wanted: str, given: str) -> bool:
    """The library drops the sign after a fraction, or takes it for a part of that fraction."""
    numbers = [text.removesuffix("\\%") for text in (wanted, given)]
    shares = [
        number if number == text else f"\\frac{{{number}}}{{100}}"
        for number, text in zip(numbers, (wanted, given), strict=True)
    ]
    return same_value(*numbers) or same_value(*shares)


def is_readable(reference: str, answer: str) -> bool:
    """Whether a right answer of this kind could have been told from a wrong one."""
    wanted = without_unit(reference := _tidied(reference))[0]
    if time_in(reference) or _IN_A_BASE.fullmatch(wanted):
        return True
    if words := _WORDS.fullmatch(wanted):  # "Five" cannot be compared with 5.
        return len(words[1]) == 1 or not re.search(r"\d", answer)
    is_decimal = re.fullmatch(r"-?\d+,\d+", wanted) and same_value(wanted.replace(",", "."), answer)
    if is_decimal or _MISREAD.search(wanted):
        return False
    terms = ratio_in(wanted) or [wanted.removesuffix("\\%")]
    return not words_in(wanted) and all(value_of(term) is not None for term in terms)


def surely_differ(reference: str, answer: str) -> bool:
    """Of two that are not the same by value. Words, or a rounding, may yet mean the same."""
    if bool(re.search(_DEGREES, reference)) != bool(re.search(_DEGREES, answer)):
        return False  # The other may be in radians, or in turns.
    return all(_differ(one, other) for one in _readings(reference) for other in _readings(answer))


def _readings(answer: str) -> set[str]:
    """In much of the world, 1.500 is fifteen hundred, and 1,500 is one and a half."""

    def swapped(number: re.Match[str]) -> str:
        return number[0].replace(".", "").replace("{,}", ",").replace(",", ".", 1)

    has_one_reading = re.search(r",\d{3}[.,]\d", answer)
    return {answer, answer if has_one_reading else _THOUSANDS_OR_DECIMALS.sub(swapped, answer)}


def _differ(reference: str, answer: str) -> bool:
    texts = [_tidied(each) for each in (reference, answer)]
    if any({text.casefold().strip("()") for text in texts} <= choices for choices in _CHOICES):
        return True
    (wanted, unit), (given, other) = map(without_unit, texts)
    # What follows a number may change it, as "dozen" does, unless both have it.
    endings = {
        text.removeprefix(rest).strip() for text, rest in zip(texts, (wanted, given), strict=True)
    }
    if (len(endings) > 1 and not (unit and other)) or ("%" in wanted) != ("%" in given):
        return False
    if any(_A_WORD.search(_COMMAND.sub(" ", text)) for text in (wanted, given)):
        return False
    if any(_DOUBTFUL.search(text) for text in (wanted, given)):
        return False
    first, second = (_solved(value_of(text)) for text in (wanted, given))
    if not (isinstance(first, sympy.Expr) and isinstance(second, sympy.Expr)):
        return False
    if first.free_symbols or second.free_symbols:
        return bool(first.free_symbols == second.free_symbols and first.equals(second) is False)
    if unit and other and unit.measures != other.measures:
        return False
    scale = sympy.Rational(other.size / unit.size) if unit and other else 1
    slack = max(_rounding(wanted), _rounding(given) * scale)
    if not all(value.doit().is_Rational for value in (first, second)):
        slack = slack or 0.5  # A whole number may be rounded too.
    return bool(abs(sympy.N(first.doit() - second.doit() * scale)) > slack)


def _solved(value: Any) -> Any:
    """Of `x = 5`, the 5."""
    is_solved = isinstance(value, sympy.Eq) and value.lhs.is_Symbol and value.rhs.is_number
    return value.rhs if is_solved else value


def _rounding(latex: str) -> float:
    """How far the true value may be from one that is written so."""
    power = re.search(r"(?:\\times|\\cdot|\*)\s*10\s*\^\s*\{?(-?\d{1,2})\b", latex)
    scale = 10.0 ** int(power[1]) if power else 1
    if decimals := re.search(r"\.(\d+)", latex):
        return 0.999 * scale * 10.0 ** -len(decimals[1])  # It may be cut off, and not rounded.
    if zeros := re.search(r"(?:\A|[=$])\s*-?\d{2,}?(0+)\Z", latex):  # As 1200 is for 1234.
        return 0.5 * 10.0 ** len(zeros[1])
    return 0.5 * scale if power else 0


def value_of(latex: str) -> Any:
    """None if it cannot be read."""
    latex = _REPEATING.sub(_as_a_fraction, latex)
    read = parse(f"$\\boxed{{{latex}}}$", [_READING], "no_fallback", "first_match", 0)
    if not read:
        return None
    # The library takes i for a letter or for the imaginary unit, by the spaces around it.
    letters = getattr(read[0], "free_symbols", ())
    return read[0].xreplace({it: sympy.I for it in letters if it.name == "i"})


def _tidied(answer: str) -> str:
    answer = " ".join(answer.translate(_SYMBOLS).split())
    for pattern, replacement in _AS_LATEX:
        answer = re.sub(pattern, replacement, answer).strip()
    return answer


def _as_a_fraction(decimal: re.Match[str]) -> str:
    whole, once, repeated = decimal.groups()
    top = int(whole + once + repeated) - int(whole + once or 0)
    return f"\\frac{{{top}}}{{{'9' * len(repeated)}{'0' * len(once)}}}"


def _as_a_tuple(column: re.Match[str]) -> str:
    return "({})".format(column[1].replace("\\\\", ","))


def _is_ordered(latex: str, value: Any) -> bool:
    return latex[:1] in "([" and isinstance(value, sympy.Tuple | sympy.Interval)


def _differ_by_little(first: Any, second: Any, percent: bool) -> bool:
    if percent or not all(isinstance(it, sympy.Expr) and it.is_number for it in (first, second)):
        return False
    if not (first.is_finite and second.is_finite):
        return False
    one, other = (sympy.N(it.doit(), 60) for it in (first, second))
    rounded = first.has(sympy.Float) or second.has(sympy.Float)
    allowed = (TOLERANCE if rounded else 1e-40) * abs(one) if one else 1e-100
    return bool(abs(one - other) > allowed)


def main() -> None:
    logging.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the run, which then ends this.
    with contextlib.suppress(ImportError, ValueError, OSError):  # Not every system has the limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    same_value("\\frac{1}{2}", "x")  # The first is slow, and must not count as an answer's time.
    print("ready", flush=True)
    for line in sys.stdin:
        alarm = getattr(signal, "alarm", lambda seconds: None)
        alarm(ORPHAN_SECONDS)  # If the run is killed, nobody else would end this.
        try:
            pair = json.loads(line)
            verdict = "same" if same_value(*pair) else "unsure"
            if verdict == "unsure" and sys.argv[1:] == ["--sure"] and surely_differ(*pair):
                verdict = "different"
            elif verdict == "unsure" and not is_readable(*pair):
                verdict = "unreadable"
        except Exception:  # sympy can fail in any way, on what is no mathematics.
            verdict = "unsure"
        alarm(0)
        print(json.dumps(verdict), flush=True)


if __name__ == "__main__":
    main()
