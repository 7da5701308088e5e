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
_DEVICE = r"(?:t[eé]l[eé](?:phone|fon)|phone|mobile?|cell|portable|natel|handy)"
_SURE_CUE = re.compile(
    rf"(?<![\w\[])(?:{_DEVICE}\W?(?:number|nummer|no|nr)|tél|tel ?[.:]|whatsapp"
    rf"|num[eé]ro de {_DEVICE}"
    r"|(?:call|text|ring|phone|message|reach) me|(?:appell?e[sz]?|[eé]cris)[ -]moi"
    r"|ruf\w{0,2} mich|schreib mir|mon num(?:[eé]ro)?|meine (?:nummer|nr))" + _FILLER,
    re.IGNORECASE,
)
# These may also bring in an answer, a phone's price or a count of cells.
_LIKELY_CUE = re.compile(
    rf"(?<![\w\[])(?:my (?:number|num|no)(?:'s)?|(?:my|mon|mein) {_DEVICE}|{_DEVICE} ?:|tel)"
    + _FILLER,
    re.IGNORECASE,
)
# In a message with one of these, digits that have only the shape of a phone number are data.
_ABOUT_NUMBERS = re.compile(
    r"\b(?:digit|decimal|repeat|recurr|binary|base|code|isbn|serial|random|lott|sequence|pattern"
    r"|data|values|numbers|scores|marks|times|bearing|sum\b|minus|subtract|answer|result|equal"
    r"|ziffer|stellen|nachkomma|period|binär|zufall|folge|daten|werte|zahl|summe|ergebnis"
    r"|chiffre|d[eé]cimal|p[eé]riod|binaire|tirage|loto|suite|s[eé]rie|donn[eé]es|valeurs|nombre"
    r"|notes|somme|r[eé]sultat|r[eé]ponse)",
    re.IGNORECASE,
)
_SUM_BEFORE = re.compile(r"(?:[\d)][ ]?[-+*/x]?|[+*\u00d7\u00f7\u2212^=<>$\u20ac\u00a3{])[ (]*\Z")
_SUM_AFTER = re.compile(r"\)?[ ]?[+*\u00d7\u00f7\u2212^=<>$\u20ac%}\\]")
_POINT_BEFORE = re.compile(r"(?:\d[,'\u2019]|\d\{,\}|(?<![\w.])\.)\Z")
_DECIMALS = re.compile(r"\d+\.\d+(?:[ /-]+\d+(?:\.\d+)?)*|(?:\d+[ /-]+)+\d+\.\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ .]\d{3})+")
_DATE = re.compile(r"(?:\d\d?([-./ ])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d-\d\d(?:-\d\d|\d\d))\b")
_AMERICAN = re.compile(r"(?:1[-. ])?(?:\([2-9]\d\d\)[ -]?\d{3}[-. ]|[2-9]\d\d([-.])\d{3}\1)\d{4}")
# The lengths of the groups in a number that starts with a zero: in Britain, Switzerland, Belgium,
# the Netherlands, Australia, Germany and Austria.
_GROUPINGS = re.compile(r"533|344|434|3322|334|4222|244|28|433|[3-5][6-8]|4322|4422|4332|435")
_MOBILE = re.compile(r"0[67]\d{8}|07\d{9}|01[5-7]\d{8,9}")
# A country's code and the length of its numbers. Others are known only by their grouping.
_ABROAD = re.compile(
    r"1\d{10}|(?:31|33|34|41|48|61|351|352|353)0?\d{9}|(?:32|39|64)\d{8,10}"
    r"|(?:44|90|91)0?\d{10}|(?:43|49)0?\d{9,11}"
)


def phone_numbers(text: str, problem_text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends."""
    text, done = text.translate(_PLAIN), 0
    given = set(re.findall(r"\d+", problem_text))
    is_data = bool(_ABOUT_NUMBERS.search(text))
    for run in _RUN.finditer(text):
        groups = re.findall(r"\d+", run[0].replace("(0)", " "))
        digits = sum(map(len, groups))
        if not 7 <= digits <= 17 or given.issuperset(groups) or _DATE.match(run[0]):
            continue
        before, after = text[max(done, run.start() - 50) : run.start()], text[run.end() :][:3]
        if _is_phone(run[0], groups, before, after, is_data=is_data):
            # The bracket of "(+41 79 123 45 67)" is the sentence's.
            yield run.start() + (run[0][0] == "(" and ")" not in run[0]), run.end()
            done = run.end()


def _is_phone(run: str, groups: list[str], before: str, after: str, *, is_data: bool) -> bool:
    digits, shape = "".join(groups), "".join(str(min(len(group), 9)) for group in groups)
    if _POINT_BEFORE.search(before) or _SUM_AFTER.match(after) or _counts_up(groups):
        return False
    has_prefix = run[0] in "(+0"
    if _SURE_CUE.search(before):
        return has_prefix or not (_is_list(groups) or _is_amount(run))
    if set(digits) <= {"0", "1"} or run in "01234567890" or run in "9876543210":
        return False
    if _LIKELY_CUE.search(before) and not (_is_amount(run) or _THOUSANDS.fullmatch(run)):
        is_whole = len(groups) == 1 and len(digits) == 10 and not is_data
        if is_whole or shape in ("34", "334") or (run[0] == "0" and "1" not in shape):
            return "/" not in run or has_prefix
    if _SUM_BEFORE.search(before):
        return False
    if run.lstrip("(").startswith(("+", "00")):
        return _is_international(run, groups) and (run[0] != "0" or len(set(shape)) > 1)
    if digits[0] == "0":
        return _is_national(run, groups, shape, is_data=is_data)
    return _is_american(run, groups, is_data=is_data)


def _is_national(run: str, groups: list[str], shape: str, *, is_data: bool) -> bool:
    """Times, bearings and codes start with a zero too, but their groups are all of one length."""
    digits = "".join(groups)
    if not 10 <= len(digits) <= 12 or digits.endswith("0000") or _DECIMALS.fullmatch(run):
        return False
    if _GROUPINGS.fullmatch(shape):
        return not is_data or bool(_MOBILE.fullmatch(digits))
    if shape == "22222":
        return run.count(".") == 4 or (not is_data and _is_french(groups))
    if is_data or not _MOBILE.fullmatch(digits):
        return False
    if shape == "444":  # Unless it could be times of day.
        return any(group[:2] > "23" or group[2:] > "59" for group in groups)
    return len(groups) == 1 and not re.search(r"(\d{3})\d{3}\1", digits)  # As decimals recur.


def _is_french(pairs: list[str]) -> bool:
    """Not if they could be marks out of 20, a lottery's draw or a sequence."""
    rising = pairs == sorted(pairs)
    if pairs[0] in ("06", "07"):
        return max(pairs) > ("50" if rising else "20")
    return max(pairs) > "60" and not rising


def _is_american(run: str, groups: list[str], *, is_data: bool) -> bool:
    if not _AMERICAN.fullmatch(run):
        return False
    if "(" in run or "." in run or groups[-1][0] == "0":
        return True
    # It is also a subtraction, and those of a lesson have round numbers.
    ends = [group[-1] for group in groups]
    return not (is_data or ends.count("0") > 1 or set(ends) <= {"0", "5"})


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
    return run.endswith("000") or bool(_DECIMALS.fullmatch(run))


def _is_list(groups: list[str]) -> bool:
    lengths = [len(group) for group in groups]
    return 1 in lengths[2:] or (len(groups) > 4 and max(lengths) <= 2)


def _counts_up(groups: list[str]) -> bool:
    """As in 05 10 15 20 25."""
    if len(groups) < 3 or max(map(len, groups)) > 4:
        return False
    steps = {int(second) - int(first) for first, second in pairwise(groups)}
    return len(steps) == 1 and (abs(min(steps)) <= 10 or min(steps) % 10 == 0)
