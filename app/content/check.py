"""Warn of what a problem's file allows but its author is unlikely to mean."""

import re
from collections.abc import Iterator

from app.content.formulas import Formula, scan
from app.content.mistakes import Doubt
from app.content.problem import Problem
from app.content.render import render_markdown

# LaTeX that is left outside a formula, or an opening $ that is not a price.
_LOOSE_MATHEMATICS = re.compile(r"\\[a-zA-Z]{2,}|\\[(\[]|(?<!\\)\$[a-zA-Z\\(]\S{0,10}")


def doubts(problem: Problem) -> Iterator[Doubt]:
    for key in ("statement", "solution"):
        text: str = getattr(problem, key)
        prose = "".join(" " if isinstance(piece, Formula) else piece.source for piece in scan(text))
        if loose := _LOOSE_MATHEMATICS.search(prose):
            yield Doubt((key,), f"{key}: {loose[0]} is outside a formula. Put $ on both sides.")
        rows = re.findall(r"^ *\|.*\| *$", text, re.MULTILINE)
        if len(rows) > 1 and "<table" not in render_markdown(text):
            advice = "Its second row must be |---|---|, with as many cells as its first."
            yield Doubt((key,), f"{key}: a table will show as plain text. {advice}")
        if re.search(r"!\[[^\]\n]{0,300}\]\(|<img\b", text):
            yield Doubt((key,), f"{key}: pictures are not shown. Describe it, or use a table.")
    if len(problem.solution.strip()) > 20 and problem.solution.strip() in problem.statement:
        yield Doubt(("statement",), "statement: it holds the solution, and students will see it.")
    if len(problem.rubric) < 2:
        yield Doubt(("rubric",), "rubric: with one step, a score cannot tell partial work apart.")
