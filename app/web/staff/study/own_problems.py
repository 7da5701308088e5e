"""The problems that a study's file writes out, as its form edits them."""

from app.content.problem import MAX_HINTS
from app.web.forms import Fields
from app.web.staff.workbench.strategy_form import Written

_LINES = ("title", "answer", "tolerance")
_TEXTS = ("statement", "solution")
_LISTS = ("rubric", "approaches", "common_errors")


def problem_fields(problem: Written) -> Written:
    """As a browser sends them back."""
    lines = {key: str(problem.get(key) or "").replace("\n", "") for key in _LINES}
    texts = {key: problem.get(key, "") for key in _TEXTS}
    lists = {key: "\n".join(problem.get(key, ())) for key in _LISTS}
    return {**lines, **texts, **lists, "hints": problem.get("hints", [])}


def as_typed(form: Fields, name: str, problem: Written) -> Written:
    """A field that was left alone keeps its value, which the field may not show exactly."""
    prefix = f"problems.{name}."
    if not form.all(prefix + "statement"):
        return problem
    shown, typed = problem_fields(problem), dict(problem)
    for key in (*_LINES, *_TEXTS, *_LISTS):
        if (text := form.text(prefix + key)) != shown[key]:
            lines = [line.strip() for line in text.split("\n") if line.strip()]
            typed[key] = lines if key in _LISTS else text
    hints = (form.text(f"{prefix}hints.{number}") for number in range(MAX_HINTS))
    return typed | {"tolerance": typed.get("tolerance") or 0, "hints": [*filter(None, hints)]}
