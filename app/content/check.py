"""Check that a problem, or other Markdown that staff write, will show as its author means.

These are no part of a problem's shape, so that a stored one opens whatever it holds.
"""

import re
from collections.abc import Iterator

from app.content.problem import Problem
from app.files.mistakes import MistakeAt, Place, WarningAt
from app.maths.key import check_key
from app.text.formulas import Formula, scan
from app.text.katex import why_not_drawn
from app.text.markdown import render_markdown

# LaTeX that is left outside a formula, or an opening $ that is not a price.
_LOOSE_MATHEMATICS = re.compile(r"\\[a-zA-Z]{2,}|\\[(\[]|(?<!\\)\$[a-zA-Z\\(]\S{0,10}")
_CODE = re.compile(r"<code>[^<]*</code>")
_FORMULA = re.compile(r'<span class="math"[^>]*>[^<]*</span>')
_PICTURE = re.compile(r"!\[[^\[\]]{0,1000}\][(\[]|&lt;(?:img|svg|picture)\b", re.IGNORECASE)
_LATEX_PICTURE = re.compile(r"\\includegraphics\b|\\begin\{(?:tikz)?picture\}")


def pictures_in(given: Problem | str, place: Place = ()) -> list[MistakeAt]:
    """A picture would be shown as its markup. A text's `place` ends in its key."""
    cause = "pictures cannot be shown. Describe it in words, or use a table."
    return [
        MistakeAt(part, f"{_key_of(part)}: {cause}")
        for part, text in _texts(given, place)
        if _has_picture(text)
    ]


def problem_mistakes(problem: Problem) -> list[MistakeAt]:
    found = pictures_in(problem)
    try:
        if problem.answer:
            check_key(problem.answer)
    except ValueError as error:
        found.append(MistakeAt(("answer",), f"answer: {error}"))
    if problem.tolerance and not problem.answer:
        found.append(MistakeAt(("tolerance",), "tolerance: the problem has no `answer`."))
    return found


def markup_warnings(given: Problem | str, place: Place = ()) -> Iterator[WarningAt]:
    """Of formulas and tables that will show as plain text. A text's `place` ends in its key."""
    for part, text in _texts(given, place):
        for cause in _misdrawn(text):
            yield WarningAt(part, f"{_key_of(part)}: {cause}")


def problem_warnings(problem: Problem) -> Iterator[WarningAt]:
    yield from markup_warnings(problem)
    if len(problem.solution.strip()) > 20 and problem.solution.strip() in problem.statement:
        yield WarningAt(
            ("statement",), "statement: it holds the solution, and students will see it."
        )
    if len(problem.rubric) < 2:
        yield WarningAt(
            ("rubric",), "rubric: with one step, a score cannot tell partial work apart."
        )


def _texts(given: Problem | str, place: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(given, str):
        yield place, given
        return
    for key in ("title", "statement", "solution"):
        yield (*place, key), getattr(given, key)
    for key in ("rubric", "approaches", "common_errors", "hints"):
        for number, line in enumerate(getattr(given, key)):
            yield (*place, key, number), line


def _key_of(place: Place) -> str:
    return next((part for part in reversed(place) if isinstance(part, str)), "text")


def _has_picture(text: str) -> bool:
    # In code it is shown as typed on purpose, and in a formula `n![a](b)` is a product.
    shown = _CODE.sub(" ", render_markdown(text))
    return bool(_LATEX_PICTURE.search(shown) or _PICTURE.search(_FORMULA.sub(" ", shown)))


def _misdrawn(text: str) -> Iterator[str]:
    pieces = list(scan(text))
    for piece in pieces:
        if isinstance(piece, Formula) and (why := why_not_drawn(piece)):
            start = piece.source if len(piece.source) <= 60 else f"{piece.source[:60]}…"
            yield f"{start} cannot be drawn, so it will show as typed ({why[:200].rstrip('.')})."
            break
    prose = "".join(" " if isinstance(piece, Formula) else piece.source for piece in pieces)
    if loose := _LOOSE_MATHEMATICS.search(prose):
        yield f"{loose[0]} is outside a formula. Put $ on both sides."
    rows = re.findall(r"^ *\|.*\| *$", text, re.MULTILINE)
    if len(rows) > 1 and "<table" not in render_markdown(text):
        advice = "Its second row must be |---|---|, with as many cells as its first."
        yield f"a table will show as plain text. {advice}"
