r"""The scanner that finds formulas in a message.

Formulas are found before Markdown runs, and KaTeX typesets them in the browser.

- `$…$` and `\(…\)` are inline. `$$…$$`, `\[…\]` and a bare `\begin{…}…\end{…}` are displayed.
- Money is text, and `\$` is a dollar sign. Where a dollar sign could be either, write `\(…\)`,
  which is always a formula.
- A formula may be padded with spaces, if it holds mathematics and not a sentence.
- A common command with no delimiters is a formula by itself.
- Inside a formula, `%`, `#`, a price's `$`, an `&` outside an environment and a blank such as `___`
  show as written.
- Nothing in code is a formula, and nor is an unclosed delimiter. A formula that KaTeX rejects, or
  that defines a macro, shows as its source.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.text import dollars
from app.text.latex import BARE_COMMAND, UNFINISHED_COMMAND, with_signs_escaped

# static/student/find-formulas.js has these rules too. Make each change in both.

MAX_FORMULA_LENGTH = 4000
"""Characters in a formula. A longer one shows as text."""
# In a bare one. Each that is not closed starts a search of its own.
MAX_ENVIRONMENTS = 20
"""LaTeX environments in a formula with no delimiters. With more, it shows as text."""
# Between single dollar signs, for the same reason.
MAX_PRICES = 10
"""Prices in a formula between single dollar signs. With more, it shows as text."""


@dataclass(frozen=True)
class Text:
    source: str


@dataclass(frozen=True)
class Formula:
    source: str
    latex: str
    display: bool


@dataclass(frozen=True)
class Delimiter:
    """A delimiter that belongs to no formula, or `\\$`."""

    source: str
    may_yet_close: bool = False


Piece = Text | Formula | Delimiter

_MARK = re.compile(
    r"""
      (?P<fence> ^[ \t>]* (?:(?:[-*+]|\d{1,9}[.)])[ ]+)? (?P<bars> `{3,}(?![^\n]*`) | ~{3,} ) )
    | (?P<ticks> `+ )
    | (?P<opener> \$\$? | \\[(\[] | \\begin\{ [A-Za-z]+\*? \} )
    | (?P<stray> \\[$)\]] )
    | (?P<command> \^? \\[A-Za-z] )
    | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
_INSIDE = re.compile(r"\\(?:begin|end)\{[A-Za-z]+\*?\}|\\.|[$`{}]|\n[ \t]*\n", re.DOTALL)
_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_HALF_AN_OPENER = re.compile(r"\\(?:begin\{[A-Za-z]*\*?|[A-Za-z]*)\Z")


def scan(text: str) -> Iterator[Piece]:
    """The pieces of `text`. Their sources, joined, are `text` again."""
    done = 0
    for start, end, piece in _literals(text):
        if piece:
            if done < start:
                yield Text(text[done:start])
            yield piece
            done = end
    if done < len(text):
        yield Text(text[done:])


def with_literals_blanked(text: str) -> str:
    """As long as `text`, with a dot for each character of its code and its formulas."""
    parts, done = [], 0
    for start, end, _ in _literals(text):
        parts += [text[done:start], "." * (end - start)]
        done = end
    return "".join([*parts, text[done:]])


def _literals(text: str) -> Iterator[tuple[int, int, Formula | Delimiter | None]]:
    """Where each starts and ends. None is code."""
    position = 0
    closings: dict[str, int] = {}
    while mark := _MARK.search(text, position):
        position, piece = mark.end(), None
        if mark["fence"]:
            position = _end_of_code_block(text, mark)
        elif mark["ticks"]:
            position = _end_of_code_span(text, mark, closings)
        elif piece := _piece_at(text, mark):
            position = mark.start() + len(piece.source)
        else:
            continue
        yield mark.start(), position, piece


def without_unfinished_formula(text: str) -> str:
    """The part of a reply, still being written, that is ready to show."""
    ready = ""
    for piece in scan(text):
        if isinstance(piece, Delimiter) and piece.may_yet_close:
            return ready
        ready += piece.source
    return _HALF_AN_OPENER.sub("", ready)


def _end_of_code_block(text: str, fence: re.Match[str]) -> int:
    closer = re.compile(rf"\n[ \t>]*{fence['bars']}+[ \t]*$", re.MULTILINE)
    closing = closer.search(text, fence.end())
    return closing.end() if closing else len(text)


def _end_of_code_span(text: str, ticks: re.Match[str], closings: dict[str, int]) -> int:
    """`closings` keeps where each run of backticks next closes, so no text is searched twice."""
    if closings.get(ticks[0], 0) < ticks.end():
        found = re.compile(rf"(?<!`){ticks[0]}(?!`)").search(text, ticks.end())
        closings[ticks[0]] = found.start() if found else len(text)
    closing = closings[ticks[0]]
    if closing < len(text) and not _BLANK_LINE.search(text, ticks.end(), closing):
        return closing + len(ticks[0])
    return ticks.end()


def _piece_at(text: str, mark: re.Match[str]) -> Formula | Delimiter | None:
    if mark["opener"]:
        return _opened_at(text, mark)
    if mark["command"]:
        start = mark.start()
        if command := BARE_COMMAND.match(text, start, start + MAX_FORMULA_LENGTH):
            return Formula(command[0], with_signs_escaped(command[0]), display=False)
        if UNFINISHED_COMMAND.match(text, start):
            return Delimiter(mark[0], may_yet_close=True)
    return Delimiter(mark[0]) if mark["stray"] else None


def _opened_at(text: str, mark: re.Match[str]) -> Formula | Delimiter:
    opener, start = mark[0], mark.end()
    environment = opener not in _CLOSERS
    closer = opener.replace("begin", "end", 1) if environment else _CLOSERS[opener]
    display = opener not in ("$", "\\(")
    before = text[max(0, mark.start() - 2) : mark.start()]

    depth = begun = 1
    braces = prices = 0
    limit = start + MAX_FORMULA_LENGTH
    for token in _INSIDE.finditer(text, start, limit):
        begun += environment and token[0].startswith("\\begin{")
        braces += (token[0] == "{") - (token[0] == "}")
        if begun > MAX_ENVIRONMENTS or prices > MAX_PRICES:
            return Delimiter(opener)
        after = text[token.end() : token.end() + 2]
        if token[0] == opener == "$" and dollars.holds_price(text[start : token.start()], after):
            prices += 1
        elif text.startswith(closer, token.start()):
            depth -= 1
        elif environment and token[0] == opener:
            depth += 1
        elif token[0] == "$" and opener == "$$":
            if braces < 1 and not after.lstrip(" ")[:1].isdigit():
                return Delimiter(opener, may_yet_close=not after)
        elif token[0] in ("`", opener) or (not display and _ends_inline(token[0])):
            return Delimiter(opener)
        if depth == 0:
            inner, end = text[start : token.start()], token.start() + len(closer)
            source = text[mark.start() : end]
            latex = _unquoted(source if environment else inner, text, mark.start())
            if not latex or (prices and dollars.reads_as_prose(inner)):
                return Delimiter(opener)
            if opener == "$" and not dollars.is_formula(before, inner, after):
                return Delimiter(opener)
            return Formula(source, with_signs_escaped(latex), display)
    if len(text) >= limit:
        return Delimiter(opener)
    return Delimiter(opener, opener != "$" or dollars.may_become_formula(before, text[start:]))


def _ends_inline(token: str) -> bool:
    return token.isspace() or token in ("\\(", "\\[")


def _unquoted(latex: str, text: str, position: int) -> str:
    """In a Markdown quotation, each line of a formula starts with a > that is not mathematics."""
    if text.startswith(">", text.rfind("\n", 0, position) + 1):
        latex = re.sub(r"\n> ?", "\n", latex)
    return latex.strip()
