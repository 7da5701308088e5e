"""Check that a problem, or other Markdown that staff write, will show as its author means.

These are no part of a problem's shape, so that a stored one opens whatever it holds.
"""

import re
from collections.abc import Iterator

from app.content.problem import Problem
from app.files.mistakes import MistakeAt, Place, WarningAt
from app.maths.key import check_key
from app.text.figures import MAX_DESCRIPTION_LENGTH, mentions_in, replaced
from app.text.formulas import Formula, scan, with_literals_blanked
from app.text.katex import why_not_drawn
from app.text.markdown import render_authored, render_markdown

# LaTeX that is left outside a formula, or an opening $ that is not a price.
_LOOSE_MATHEMATICS = re.compile(r"\\[a-zA-Z]{2,}|\\[(\[]|(?<!\\)\$[a-zA-Z\\(]\S{0,10}")
_WITH_FIGURES = (
    *("statement", "solution", "hints", "greeting", "assent"),
    *("page", "teacher", "text", "options", "open"),
)
_DEAD_LINK = re.compile(
    r"\]\(((?:[\w-]{2,60}\.[a-z]{2}|[a-z]{3,20}:)[^\s()]{0,80}|[\w.-]+@[\w.-]+)\)"
)
_CODE = re.compile(r"<code>[^<]*</code>")
_FORMULA = re.compile(r'<span class="math"[^>]*>[^<]*</span>')
_PICTURE = re.compile(r"!\[[^\[\]]{0,1000}\][(\[]|&lt;(?:img|svg|picture)\b", re.IGNORECASE)
_ENDS_A_PICTURE = re.compile(r"""\.(?:png|jpe?g|webp|svg)[)\]|>\s]""", re.IGNORECASE)
_LATEX_PICTURE = re.compile(r"\\includegraphics\b|\\begin\{(?:tikz)?picture\}")


def picture_mistakes(given: Problem | str, place: Place = ()) -> list[MistakeAt]:
    """Of pictures that would be shown as their markup. A text's `place` ends in its key."""
    return [
        MistakeAt(part, f"{_key_of(part)}: {cause}")
        for part, text in texts_of(given, place)
        if (cause := _why_not_shown(text, _key_of(part)))
    ]


def problem_mistakes(problem: Problem) -> list[MistakeAt]:
    found = picture_mistakes(problem)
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
    for part, text in texts_of(given, place):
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


def texts_of(given: Problem | str, place: Place = ()) -> Iterator[tuple[Place, str]]:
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


def _why_not_shown(text: str, key: str) -> str | None:
    mentions = [*mentions_in(text)]
    has_other = _has_picture(replaced(text, lambda _: "figure"))
    if key not in _WITH_FIGURES and (mentions or has_other):
        return "a figure cannot be shown here. Put it in a statement, a page or a question."
    for mention in mentions:
        name = mention.target[:80]
        if mention.is_outside:
            return f"a figure is never loaded from an address, such as {name}. Save it as a file."
        if not mention.figure:
            return (
                f"there is no picture {name!r}. Put it beside this file, and in a browser choose "
                "both at once. In the editor, press Add a figure."
            )
        if not mention.description:
            return f"{name} needs a description between its [ and ], for those who cannot see it."
        if len(mention.description) > MAX_DESCRIPTION_LENGTH:
            return f"a figure's description may have {MAX_DESCRIPTION_LENGTH:,} characters at most."
    how = "write a picture as ![description](ramps.png), with no lone [, ] or ` in its description."
    return how if has_other else None


def _has_picture(text: str) -> bool:
    # In code it is shown as typed on purpose, and in a formula `n![a](b)` is a product.
    shown = _CODE.sub(" ", render_markdown(text))
    if _PICTURE.search(_FORMULA.sub(" ", shown)) or _LATEX_PICTURE.search(shown):
        return True
    # Its description may have a sign that keeps it from being read as one.
    opened = re.search(r"(?<!\\)!\[", with_literals_blanked(text))
    return bool(opened and _ENDS_A_PICTURE.search(text, opened.end()))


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
    if "](" in text and (
        dead := _DEAD_LINK.search(_CODE.sub(" ", render_authored(text, lambda _: "")))
    ):
        yield f"{dead[1]} will show as typed. Start a link with https://, mailto: or tel:."
    rows = re.findall(r"^ *\|.*\| *$", text, re.MULTILINE)
    if len(rows) > 1 and "<table" not in render_markdown(text):
        advice = "Its second row must be |---|---|, with as many cells as its first."
        yield f"a table will show as plain text. {advice}"
