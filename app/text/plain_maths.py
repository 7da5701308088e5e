"""Keep Markdown from eating or renumbering mathematics that is written as plain text."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from markdown_it.token import Token

# Gives a stand-in for a sign, which Markdown then leaves alone.
Keep = Callable[[str], str]
# While Markdown runs, a number between these private-use characters stands in for a piece.
OPEN, CLOSE = "\ue000", "\ue001"

_TIMES = re.compile(r"(?<=[0-9A-Za-z)])\*(?=[0-9A-Za-z(])")
_AFTER_MARKERS = r"^[ \t>]*+(?:(?:[-*]|\d{1,9}[.)])[ ]++)?"
# "# of goals", a plus sign, a lone sign, and the minus of an item that is a negative number.
_SIGN_AT_START = re.compile(
    rf"{_AFTER_MARKERS}(?:\#(?=[ ]+(?:[a-zà-ÿ\d/]|.*=)|[ ]*$)|\+(?=[ ]|$)|(?<=\S[ ])-(?=[ ]+\d))"
    rf"|^[ \t]*+[-*](?=[ ]*$)|{_AFTER_MARKERS}_(?=[_ ]*$)"
)
_GREATER = re.compile(r"^[ \t]*+(?:(?:[-*]|\d{1,9}[.)])[ ]++)?>(?==|[ ]*-?\d(?!\d?[.)] ))")
_BULLET = re.compile(r"[ \t>]*+[-*](?=[ ]+\S)")
_WORD = re.compile(r"[^\W\d_]{3,}")
_ENDS_IN_A_TERM = re.compile(rf"(?:[\d)%²³{CLOSE}]|(?<![^\W\d])[a-z]|\d ?[a-z]{{2}})[ ]*$")
_RESULT = re.compile(r"[ \t>]*(?:=|[-_\u2500\u2014]{3,}[ ]*$)")
_RULE_OF_TABLE = re.compile(r"(?=.*\|)[ \t>]*+\|?(?:[ ]*+:?-++:?[ ]*+(?:\||$))++[ ]*$")
_BAR = re.compile(r"(?<!\\)\|")
_ABSOLUTE_VALUE = re.compile(r"(?<=[ (=+*/-])\|([^\s|](?:[^|]*[^\s|\\])?)\|")
_OPERAND = re.compile(rf"(?![\u2e80-\ud7ff])[^\W_]|[)\]%°€{CLOSE}]")


def with_signs_kept(source: str, keep: Keep) -> str:
    """Before Markdown runs: the signs that it would take for bullets, headings or cells."""

    def keep_last(found: re.Match[str]) -> str:
        return found[0][:-1] + keep(found[0][-1])

    lines = source.split("\n")
    for number in _lines_of_sums(lines):
        lines[number] = _BULLET.sub(keep_last, lines[number], count=1)
    columns = 0
    for number, (line, following) in enumerate(pairwise([*lines, ""])):
        if _RULE_OF_TABLE.match(following):
            columns = len(_inner_bars(following)) + 1
            line = _with_absolute_values_kept(line, columns, keep)
        elif not line.strip():
            columns = 0
        elif columns:
            line = _with_no_cell_lost(line, columns, keep)
        if len(_WORD.findall(line)) < 3:
            line = _GREATER.sub(keep_last, line)
        lines[number] = _TIMES.sub(keep_last, _SIGN_AT_START.sub(keep_last, line))
    return "\n".join(lines)


def undo_false_emphasis(inline: Sequence[Token]) -> None:
    """After Markdown has run: the signs of `2**3 and 3**2` and of `__/__` go back."""
    opened: list[int] = []
    for end, token in enumerate(inline):
        if token.tag == "a":
            continue
        if token.nesting == 1:
            opened.append(end)
        elif token.nesting == -1:
            start = opened.pop()
            before = inline[start - 1].content[-1:] if start else ""
            # Its start is enough, and deep nesting then costs no more than its length.
            inside = "".join(part.content for part in inline[start + 1 : min(end, start + 9)])
            if not _is_emphasis(token.markup, before, inside):
                for sign in (inline[start], token):
                    sign.type, sign.nesting, sign.content = "text", 0, sign.markup


def keep_own_numbers(tokens: Sequence[Token]) -> None:
    """A browser would count on from the first: 2019 and 2021 would show as 2019 and 2020."""
    lists: list[tuple[Token, list[Token]]] = []
    for token in tokens:
        if token.type == "ordered_list_open":
            lists.append((token, []))
        elif token.type == "list_item_open" and token.info:
            lists[-1][1].append(token)
        elif token.type == "ordered_list_close":
            opening, items = lists.pop()
            if any(item.info != str(place) for place, item in enumerate(items, 1)):
                opening.attrs["class"] = "own-numbers"
                for item in items:
                    item.meta["number"] = item.info + item.markup


def _is_emphasis(markup: str, before: str, inside: str) -> bool:
    if markup[0] == "_":
        return inside[:1].isalpha() or inside[:1] == OPEN or bool(_WORD.search(inside))
    return not _OPERAND.match(before) or (inside.isalpha() and len(inside) > 1)


def _lines_of_sums(lines: list[str]) -> list[int]:
    """Those whose - or * is an operator, as in a sum that is written in a column."""
    is_bullet = [bool(_BULLET.match(line)) for line in lines]
    only_one, found = sum(is_bullet) == 1, []
    for bullets, numbers in groupby(range(len(lines)), is_bullet.__getitem__):
        if not bullets:
            continue
        run = list(numbers)
        above = lines[run[0] - 1] if run[0] else ""
        below = lines[run[-1] + 1] if run[-1] + 1 < len(lines) else ""
        terms = [_BULLET.sub("", lines[number], count=1).strip() for number in run]
        wordless = not any(map(_WORD.search, terms))
        numeric = all(term[0].isdigit() for term in terms)
        plain = not any(term[0] in (OPEN, "*", "-") for term in terms)
        continues = _ENDS_IN_A_TERM.search(above) and (len(run) == 1 or not _WORD.search(above))
        has_result = _RESULT.match(below) and (wordless or numeric)
        if has_result or (wordless and plain and (continues or only_one)):
            found += run
    return found


def _inner_bars(row: str) -> list[int]:
    start, end = len(row) - len(row.lstrip(" \t>")), len(row.rstrip()) - 1
    return [bar.start() for bar in _BAR.finditer(row) if start < bar.start() < end]


def _with_absolute_values_kept(row: str, columns: int, keep: Keep) -> str:
    pairs = (len(_inner_bars(row)) + 2 - columns) // 2
    if pairs < 1:
        return row
    start = len(row) - len(row.lstrip(" \t>"))
    cells = _ABSOLUTE_VALUE.sub(lambda pair: keep("|") + pair[1] + keep("|"), row[start:], pairs)
    return row[:start] + cells


def _with_no_cell_lost(row: str, columns: int, keep: Keep) -> str:
    """Markdown drops the cells that a row has too many. They join its last."""
    row = _with_absolute_values_kept(row, columns, keep)
    spare = set(_inner_bars(row)[columns - 1 :])
    return _BAR.sub(lambda bar: keep("|") if bar.start() in spare else "|", row)
