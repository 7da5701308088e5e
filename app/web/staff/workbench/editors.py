"""For each kind of material: how it goes into its form and comes back, and how it is checked.

The posted form is the only state. Its checks, its picture and a practice chat are all made from it,
by the code that reads files.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from sqlalchemy.ext.asyncio import AsyncSession

from app.content.check import problem_mistakes, problem_warnings, texts_of
from app.content.problem import MAX_HINTS, Problem
from app.db.figures import figure_mistakes
from app.files.mistakes import MAX_MISTAKES, MistakeAt, Mistakes, Shape, WarningAt, checked
from app.settings import Settings
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND, STRATEGY_KIND, MaterialKind
from app.staff.materials.store import tutor_of
from app.study.conditions.arm_words import describe
from app.study.conditions.arms import arm_facts
from app.study.conditions.condition_file import ConditionFile, condition_warnings, ignored_keys
from app.tutor.strategies.check import blanks_in, strategy_warnings
from app.tutor.strategies.strategy import Strategy
from app.web.forms import Fields
from app.web.staff.workbench import strategy_form
from app.web.staff.workbench.strategy_form import Written

_LISTS = ("rubric", "approaches", "common_errors")


@dataclass
class Review(Generic[Shape]):
    written: Written
    value: Shape | None = None
    mistakes: list[MistakeAt] = field(default_factory=list)
    warnings: list[WarningAt] = field(default_factory=list)
    described: str = ""  # What a condition's students would get.


@dataclass(frozen=True)
class Editor(Generic[Shape]):
    kind: MaterialKind[Shape]
    blank: Written
    to_form: Callable[[Shape], Written]
    from_form: Callable[[Fields], Written]
    warnings: Callable[[Shape], Iterable[WarningAt]] = lambda value: ()
    # Those that its shape allows, so that a stored one which has them still opens.
    mistakes: Callable[[Shape], list[MistakeAt]] = lambda value: []

    async def review(self, db: AsyncSession, written: Written, settings: Settings) -> Review[Shape]:
        try:
            value = checked(self.kind.shape, written)
            if isinstance(value, ConditionFile):
                tutor = await tutor_of(db, value, settings)
                warnings = [*condition_warnings(value, tutor)]
                return Review(
                    written, value, warnings=warnings, described=describe(arm_facts(tutor))
                )
        except Mistakes as mistakes:
            return Review(written, mistakes=mistakes.found)
        # Searching a large graph can take a second, which a lesson must not wait for.
        found, warnings = await asyncio.to_thread(
            lambda: (self.mistakes(value), list(self.warnings(value)))
        )
        if isinstance(value, Problem):
            found += await figure_mistakes(db, texts_of(value))
        return Review(written, value, found[:MAX_MISTAKES], warnings[:MAX_MISTAKES])


def _problem_from_form(form: Fields) -> Written:
    written: Written = {key: form.text(key) for key in Problem.model_fields if key != "format"}
    for key in _LISTS:
        written[key] = [line.strip() for line in written[key].split("\n") if line.strip()]
    # A hint is Markdown that may run over several lines, so each has a box of its own.
    hints = (form.text(f"hints.{number}") for number in range(MAX_HINTS))
    return written | {
        "id": written["id"].strip(),
        "answer": written["answer"].strip(),
        "tolerance": written["tolerance"].strip() or 0,
        "hints": [hint for hint in hints if hint],
    }


def _condition_from_form(form: Fields) -> Written:
    given = {key: form.text(key).strip() for key in ConditionFile.model_fields}
    given = {key: text for key, text in given.items() if text or key == "name"}
    try:
        # static/staff/editor.js hides the same fields.
        hidden = ignored_keys(checked(ConditionFile, given))
    except Mistakes:
        return given
    return {key: text for key, text in given.items() if key not in hidden}


def _dumped(value: Problem | ConditionFile) -> Written:
    return value.model_dump(mode="json")


_NEW_STRATEGY = {
    "name": "my-strategy",
    "start": ["seek_strategy"],
    "arrows": [{"from": "any", "when": "wrong_method", "to": "guide_self_correction"}],
    "fallbacks": [{"when": "always", "to": "seek_strategy"}],
}
STRATEGY_EDITOR = Editor(
    STRATEGY_KIND,
    strategy_form.to_form(Strategy.model_validate(_NEW_STRATEGY)),
    strategy_form.to_form,
    strategy_form.from_form,
    strategy_warnings,
    blanks_in,
)
CONDITION_EDITOR = Editor(
    CONDITION_KIND, _dumped(ConditionFile(name="my-condition")), _dumped, _condition_from_form
)
PROBLEM_EDITOR = Editor(
    PROBLEM_KIND,
    {"id": "my-problem", "kind": "invention", "grade": 9, "minutes": 15}
    | dict.fromkeys(("title", "topic", "source", "statement", "solution"), "")
    | dict.fromkeys(_LISTS, ()),
    _dumped,
    _problem_from_form,
    problem_warnings,
    problem_mistakes,
)
EDITORS: tuple[Editor[Any], ...] = (STRATEGY_EDITOR, CONDITION_EDITOR, PROBLEM_EDITOR)
