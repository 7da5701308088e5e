"""A classroom's tutor, taken by its name into an experiment that has no study."""

from collections.abc import Iterable
from pathlib import Path

from app.content.problem import Problem
from app.errors import UserError
from app.files.mistakes import suggestion
from app.files.reading import read_document
from app.study.assembly import Library
from app.study.conditions.condition_file import CONDITIONS, ConditionFile
from app.tutor.strategies.strategy import STRATEGIES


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
