"""Tell a phone number from the numbers, lists and sums that students type all the time."""

import re
from collections.abc import Iterator
from itertools import pairwise

# Digits and whatever may stand between those of one phone number. A run is judged as a whole.
_RUN = re.compile(
    r"""
    (?: \(?\+[ ]? | \((?=\d{2,5}\)) )? \d++
    (?: (?: [ ]?\(0\)[ ]? | [ ]?\((?=\d{2,5}\)) | \)[ -]? | [ ]?[-/][ ]? | [ ]{1,2} | \. ) \d++ )*+
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans("\u00a0\u2009\u202f\u2010\u2011\u2013", "   ---")
_FILLER = r"(?:\W+(?:is|its?|s|on|at|me|ist|lautet|unter|an|mir|c|est|le|au|moi|sur))*\W*\Z"
_SURE_CUE = re.compile(
    r"(?<![\w\[])(?:(?:t[eé]l[eé]?(?:phone|fon)?|phone|mobile?|cell|portable|natel|handy|whatsapp)"
    r"\W{0,2}(?:number|nummer|no|nr)?|(?:call|text|ring) me|(?:appell?e[sz]?)[ -]moi"
    r"|ruf\w{0,2} mich|schreib mir)" + _FILLER,
    re.IGNORECASE,
)
# These may also bring in the answer to a problem.
_LIKELY_CUE = re.compile(
    r"\b(?:my (?:number|num|no)s?|mon num(?:[eé]ro)?|meine (?:nummer|nr))" + _FILLER, re.IGNORECASE
)
_SUM_BEFORE = re.compile(r"(?:[\d)][ ]?[-+*/x]?|[+*\u00d7\u00f7\u2212^=<>$\u20ac\u00a3{])[ (]*\Z")
_SUM_AFTER = re.compile(r"\)?[ ]?[+*\u00d7\u00f7\u2212^=<>$\u20ac%}\\]")
_POINT_BEFORE = re.compile(r"(?:\d[,'\u2019]|\d\{,\}|(?<![\w.])\.)\Z")
_QUANTITY = re.compile(r"\+?(?:[1-9]\d{0,2}(?:[ .]\d{3})+|\d+\.\d+|\d+000|[1-9]\d* ?/ ?\d+)")
_DATE = re.compile(r"(?:\d\d?([-./ ])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d-\d\d(?:-\d\d|\d\d))\b")
_AMERICAN = re.compile(r"(?:1[-. ])?(?:\([2-9]\d\d\)[ -]?\d{3}[-. ]|[2-9]\d\d([-.])\d{3}\1)\d{4}")
# A country's code and the length of its numbers. Others are known only by their grouping.
_ABROAD = re.compile(
    r"1\d{10}|(?:31|33|34|41|48|61|351|352|353)0?\d{9}|(?:32|39|64)\d{8,10}"
    r"|(?:44|90|91)0?\d{10}|(?:43|49)0?\d{9,11}"
)


def phone_numbers(text: str, problem_text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    text, done = text.translate(_PLAIN), 0
    given = set(re.findall(r"\d+", problem_text))
    for run in _RUN.finditer(text):
        groups = re.findall(r"\d+", run[0].replace("(0)", " "))
        if sum(map(len, groups)) < 7 or given.issuperset(groups) or _DATE.match(run[0]):
            continue
        before, after = text[max(done, run.start() - 50) : run.start()], text[run.end() :][:3]
        if _is_phone(run[0], groups, before, after):
            # The bracket of "(+41 79 123 45 67)" is the sentence's.
            yield run.start() + (run[0][0] == "(" and ")" not in run[0]), run.end()
            done = run.end()


def _is_phone(run: str, groups: list[str], before: str, after: str) -> bool:
    if _POINT_BEFORE.search(before) or _counts_up(groups):
        return False
    if _SURE_CUE.search(before):
        data = run[0] not in "(+0" and (_is_list(groups) or _is_amount(run))
        return not (data or _SUM_AFTER.match(after))
    if _is_national(groups):
        return True
    if _SUM_AFTER.match(after):
        return False
    if _LIKELY_CUE.search(before) and not (_QUANTITY.fullmatch(run) or _is_list(groups)):
        return True
    if _SUM_BEFORE.search(before):
        return False
    if run.lstrip("(").startswith(("+", "00")):
        return _is_international(run, groups)
    return bool(_AMERICAN.fullmatch(run)) and not all(int(it) % 25 == 0 for it in groups[-2:])


def _is_national(groups: list[str]) -> bool:
    """No quantity starts with a zero, so that much of Europe is easy."""
    digits, shape = "".join(groups), [len(group) for group in groups]
    if not re.fullmatch(r"0[1-9]\d{8,10}", digits) or groups == ["0123456789"] or 1 in shape:
        return False
    if shape == [2, 2, 2, 2, 2]:  # A French number, unless it could be marks out of 20.
        return groups[0] in ("06", "07") or max(groups) > "20"
    return shape[0] > 2 or shape in ([2, 4, 4], [2, 8])


def _is_international(run: str, groups: list[str]) -> bool:
    digits = "".join(groups).removeprefix("00")
    if not 10 <= len(digits) <= 15 or digits[0] == "0" or run.endswith((" 000", ".000", "0000")):
        return False
    if re.fullmatch(r"\+ ?\d+ ?[-./] ?\d+", run) and (
        len(groups[0]) > 5 or not _ABROAD.fullmatch(digits)
    ):
        return False
    if run.startswith("+ ") and len(groups[0]) > 3:
        return False
    if _ABROAD.fullmatch(digits):
        return not _is_list(groups[2:]) or all(len(group) == 2 for group in groups[2:])
    return len(digits) > 10 and not _is_list(groups) and (len(groups) == 1 or len(groups[0]) < 5)


def _is_amount(run: str) -> bool:
    return run.endswith("000") or bool(re.fullmatch(r"\d+\.\d+", run))


def _is_list(groups: list[str]) -> bool:
    lengths = [len(group) for group in groups]
    return 1 in lengths[2:] or (len(groups) > 4 and max(lengths) <= 2)


def _counts_up(groups: list[str]) -> bool:
    """As in 05 10 15 20 25."""
    if len(groups) < 3 or max(map(len, groups)) > 4:
        return False
    steps = {int(second) - int(first) for first, second in pairwise(groups)}
    return len(steps) == 1 and (abs(min(steps)) <= 10 or min(steps) % 10 == 0)
