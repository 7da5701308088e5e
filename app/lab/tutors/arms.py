"""The tutors that a run tries: by name, on another model, and in a study's words."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from app.content.problem import Problem
from app.errors import UserError
from app.files.mistakes import suggestion
from app.files.reading import read_document
from app.llm.chat import ModelSettings
from app.settings import Settings
from app.study.assembly import Library
from app.study.conditions.arm_words import arms_in_words
from app.study.conditions.arms import arm_facts
from app.study.conditions.condition_file import (
    CONDITIONS,
    ConditionFile,
    is_embedded,
    lesson_model,
    make_tutor,
)
from app.study.design import NoChat
from app.study.languages import translator
from app.tutor.grounding.grammar import QUESTION_WORDS
from app.tutor.strategies.strategy import STRATEGIES
from app.tutor.tutor import Tutor


def condition_named(given: str, library: Library, other_names: Iterable[str]) -> ConditionFile:
    """A strategy stands for the condition that follows it, and is otherwise as usual."""
    is_file = Path(given[:200]).is_file()
    if not (is_file and _is_strategy(Path(given))):
        try:
            return library.condition(given)
        except UserError:
            if is_file:
                raise
    try:
        return ConditionFile(name=library.strategy(given).name, strategy=given)
    except UserError:
        if is_file:
            raise
    bundled = (it.stem for folder in (CONDITIONS, STRATEGIES) for it in folder.glob("*.yaml"))
    raise UserError(
        f"There is no prompt, condition, strategy or file named {given[:200]!r}; "
        + suggestion(given, [*other_names, *bundled])
    )


def without_a_solution(statement: str) -> Problem:
    return Problem(
        id="untold",
        title="In the conversation",
        kind="well-structured",
        grade=1,
        minutes=1,
        source="",
        statement=statement,
        solution="None is given. Work it out from the conversation.",
        rubric=("None.",),
    )


def _is_strategy(path: Path) -> bool:
    written = read_document(path).content
    return isinstance(written, dict) and "intents" in written


def what_each_got(tutors: Mapping[str, Tutor | NoChat]) -> list[str]:
    """A paragraph for each, and one on how they differ."""
    arms = arms_in_words(tutors)
    differ = [f"How they differ. {' '.join(arms.differences)}"] if arms.differences else []
    return [*arms.sentences, *differ]


def arms_as_data(tutors: Mapping[str, Tutor | NoChat]) -> dict[str, Any]:
    return {name: arm_facts(tutor).model_dump(mode="json") for name, tutor in tutors.items()}


def on_the_model_of(
    settings: Settings, tutor: Tutor, language: str, own_keys: Collection[str] = ()
) -> Tutor:
    """The same tutor, with only its model changed. May raise `Mistakes`.

    That model also traces and picks intents, unless the condition names another in `own_keys`.
    """

    def moved(old: ModelSettings, key: str) -> ModelSettings:
        follows = key not in own_keys and old.written == tutor.model.written
        is_own = "model" in own_keys or not follows
        if is_own and old.provider:
            return old
        new = lesson_model(settings, old.written if is_own else "")
        keys = ["name", "provider", "host", "max_tokens"]
        if old.reasoning_effort in (None, "none"):  # Any other is the condition's own choice.
            keys.append("reasoning_effort")
        return old.model_copy(update={key: getattr(new, key) for key in keys})

    # Only the embedded model takes a grammar.
    usual = make_tutor(ConditionFile(name="usual", intents_from="nowhere"), settings)
    if grammar := usual.model.grammar:
        spoken = grammar.replace(QUESTION_WORDS, translator(language)(QUESTION_WORDS))
        grammar = tutor.model.grammar or spoken
    model = moved(tutor.model, "model")
    model = model.model_copy(update={"grammar": None if model.provider else grammar})
    if steering := tutor.steering:
        if selector := steering.selector:
            picking = moved(selector.model, "selector_model")
            brief = is_embedded(picking, settings)
            selector = selector.model_copy(update={"model": picking, "brief": brief})
        tracing = moved(steering.tracer_model, "tracer_model")
        steering = steering.model_copy(
            update={
                "tracer_model": tracing,
                "brief_tracer": is_embedded(tracing, settings),
                "selector": selector,
            }
        )
    # One that was frozen on the embedded model is tried as it was frozen.
    grounding = tutor.grounding if tutor.model.grammar else usual.grounding
    parts = {"model": model, "steering": steering}
    return tutor.model_copy(update=parts | {"grounding": grounding if model.grammar else None})
