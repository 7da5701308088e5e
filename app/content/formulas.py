"""The one scanner that finds formulas in a message. docs/text.md states its rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

MAX_FORMULA_LENGTH = 4000
# In a bare one. Each that is not closed starts a search of its own.
MAX_ENVIRONMENTS = 20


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
    | \\.
    """,
    re.VERBOSE | re.MULTILINE,
)
_INSIDE = re.compile(r"\\(?:begin|end)\{[A-Za-z]+\*?\}|\\.|\$|`|\n[ \t]*\n", re.DOTALL)
_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_PRICE = re.compile(r"\$\d[\d.,]*[!?;:)]? +[^\W\d_]{2}")
_HALF_AN_OPENER = re.compile(r"\\(?:b(?:e(?:g(?:i(?:n(?:\{[A-Za-z]*\*?)?)?)?)?)?)?\Z")


def scan(text: str) -> Iterator[Piece]:
    """The pieces of `text`. Their sources, joined, are `text` again."""
    done = position = 0
    closings: dict[str, int] = {}
    while mark := _MARK.search(text, position):
        position = mark.end()
        if mark["fence"]:
            position = _end_of_code_block(text, mark)
        elif mark["ticks"]:
            position = _end_of_code_span(text, mark, closings)
        elif mark["opener"] or mark["stray"]:
            piece = _opened_at(text, mark) if mark["opener"] else Delimiter(mark[0])
            if done < mark.start():
                yield Text(text[done : mark.start()])
            yield piece
            done = position = mark.start() + len(piece.source)
    if done < len(text):
        yield Text(text[done:])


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


def _opened_at(text: str, mark: re.Match[str]) -> Formula | Delimiter:
    opener, start = mark[0], mark.end()
    if opener == "$" and text[start : start + 1].isspace():
        return Delimiter(opener)
    environment = opener not in _CLOSERS
    closer = opener.replace("begin", "end", 1) if environment else _CLOSERS[opener]
    display = opener not in ("$", "\\(")

    depth = begun = 1
    limit = start + MAX_FORMULA_LENGTH
    for token in _INSIDE.finditer(text, start, limit):
        begun += environment and token[0].startswith("\\begin{")
        if begun > MAX_ENVIRONMENTS:
            return Delimiter(opener)
        if text.startswith(closer, token.start()):
            depth -= 1
        elif environment and token[0] == opener:
            depth += 1
        elif token[0] in ("$", "`", opener) or (token[0].isspace() and not display):
            half_a_closer = opener == "$$" and text[token.start() :] == "$"
            return Delimiter(opener, may_yet_close=half_a_closer)
        if depth == 0:
            inner, end = text[start : token.start()], token.start() + len(closer)
            if opener == "$" and (inner[-1:].isspace() or text[end : end + 1].isdigit()):
                return Delimiter(opener)
            source = text[mark.start() : end]
            latex = _unquoted(source if environment else inner, text, mark.start())
            return Formula(source, latex, display) if latex else Delimiter(opener)
    # A price would otherwise hold back the rest of its paragraph.
    may_yet_close = len(text) < limit and not _PRICE.match(text, mark.start())
    return Delimiter(opener, may_yet_close)


def _unquoted(latex: str, text: str, position: int) -> str:
    """In a Markdown quotation, each line of a formula starts with a > that is not mathematics."""
    if text.startswith(">", text.rfind("\n", 0, position) + 1):
        latex = re.sub(r"\n> ?", "\n", latex)
    return latex.strip()
