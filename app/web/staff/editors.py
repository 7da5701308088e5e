"""For each kind of material: how it goes into its form and comes back, and how it is checked."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from sqlalchemy.ext.asyncio import AsyncSession

from app.content.check import doubts as problem_doubts
from app.content.check import pictures_in
from app.content.mistakes import MAX_MISTAKES, Doubt, MistakeAt, Mistakes, Shape, checked
from app.content.problem import Problem
from app.settings import Settings
from app.staff.materials import tutor_of
from app.staff.shelves import CONDITION_SHELF, PROBLEM_SHELF, STRATEGY_SHELF, Shelf
from app.study.arm_words import describe
from app.study.arms import arm_facts
from app.study.recipe import Recipe, ignored_keys
from app.study.recipe import doubts as recipe_doubts
from app.tutor.check import blanks_in
from app.tutor.check import doubts as strategy_doubts
from app.tutor.strategy import Strategy
from app.web.forms import Fields
from app.web.staff import strategy_form
from app.web.staff.strategy_form import Written

_LISTS = ("rubric", "approaches", "common_errors")


@dataclass
class Review(Generic[Shape]):
    written: Written
    value: Shape | None = None
    mistakes: list[MistakeAt] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    described: str = ""  # What a condition's students would get.


@dataclass(frozen=True)
class Editor(Generic[Shape]):
    shelf: Shelf[Shape]
    blank: Written
    to_form: Callable[[Shape], Written]
    from_form: Callable[[Fields], Written]
    doubts: Callable[[Shape], Iterable[Doubt]] = lambda value: ()
    # Those that its shape allows, so that a stored one which has them still opens.
    mistakes: Callable[[Shape], list[MistakeAt]] = lambda value: []

    async def review(self, db: AsyncSession, written: Written, settings: Settings) -> Review[Shape]:
        try:
            value = checked(self.shelf.shape, written)
            if isinstance(value, Recipe):
                tutor = await tutor_of(db, value, settings)
                doubts, described = [*recipe_doubts(value, tutor)], describe(arm_facts(tutor))
                return Review(written, value, doubts=doubts, described=described)
        except Mistakes as mistakes:
            return Review(written, mistakes=mistakes.found)
        # Searching a large graph can take a second, which a lesson must not wait for.
        found, doubts = await asyncio.to_thread(
            lambda: (self.mistakes(value)[:MAX_MISTAKES], list(self.doubts(value))[:MAX_MISTAKES])
        )
        return Review(written, value, found, doubts)


def _problem_from_form(form: Fields) -> Written:
    written: Written = {key: form.text(key) for key in Problem.model_fields if key != "format"}
    for key in _LISTS:
        written[key] = [line.strip() for line in written[key].split("\n") if line.strip()]
    return written | {"id": written["id"].strip()}


def _recipe_from_form(form: Fields) -> Written:
    given = {key: form.text(key).strip() for key in Recipe.model_fields}
    given = {key: text for key, text in given.items() if text or key == "name"}
    try:
        hidden = ignored_keys(checked(Recipe, given))  # static/editor.js hides the same fields.
    except Mistakes:
        return given
    return {key: text for key, text in given.items() if key not in hidden}


def _dumped(value: Problem | Recipe) -> Written:
    return value.model_dump(mode="json")


STRATEGY_EDITOR = Editor(
    STRATEGY_SHELF,
    strategy_form.to_form(
        Strategy.model_validate(
            {
                "name": "my-strategy",
                "start": ["seek_strategy"],
                "arrows": [{"from": "any", "when": "wrong_method", "to": "guide_self_correction"}],
                "fallbacks": [{"when": "always", "to": "seek_strategy"}],
            }
        )
    ),
    strategy_form.to_form,
    strategy_form.from_form,
    strategy_doubts,
    blanks_in,
)
CONDITION_EDITOR = Editor(
    CONDITION_SHELF, _dumped(Recipe(name="my-condition")), _dumped, _recipe_from_form
)
PROBLEM_EDITOR = Editor(
    PROBLEM_SHELF,
    {"id": "my-problem", "kind": "invention", "grade": 9, "minutes": 15}
    | dict.fromkeys(("title", "topic", "source", "statement", "solution"), "")
    | dict.fromkeys(_LISTS, ()),
    _dumped,
    _problem_from_form,
    problem_doubts,
    pictures_in,
)
EDITORS: tuple[Editor[Any], ...] = (STRATEGY_EDITOR, CONDITION_EDITOR, PROBLEM_EDITOR)
