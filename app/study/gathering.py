"""Read a study's file, and gather into it the other files that it names by their paths."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from app.content.figure_files import read_with_figures
from app.content.problem import Problem
from app.errors import UserError
from app.files.fields import MayBeOneLine
from app.files.mistakes import MistakeAt, Place, Shape
from app.files.reading import read_document
from app.files.yaml_documents import Document
from app.study.conditions.condition_file import ConditionFile
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import Strategy

_ROWS: TypeAdapter[tuple[Any, ...]] = TypeAdapter(Annotated[tuple[Any, ...], MayBeOneLine])


def gathered(document: Document, folder: Path) -> Protocol:
    """Paths start from `folder`. Only a command may call this: a form must read no file.

    The pictures of the problems' files join those of `document`.
    """

    def from_file(name: Any, shape: type[Shape], place: Place) -> Shape | None:
        if not isinstance(name, str) or not name.strip().lower().endswith(
            (".yaml", ".yml", ".json")
        ):
            return None
        try:
            read = read_with_figures if shape is Problem else read_document
            named = read(folder / name.strip())
            document.pictures |= named.pictures
            return named.read(shape)
        except UserError as error:
            raise document.refusal([MistakeAt(place, str(error))]) from None

    # Before the study is checked, since a step may name by its id a problem that a path gives.
    content = deepcopy(document.content)
    for where, part in _with_problems(content):
        try:
            names = _ROWS.validate_python(part["problems"])
        except ValidationError:
            continue  # The check below says why.
        read = [from_file(name, Problem, (*where, "problems", at)) for at, name in enumerate(names)]
        part["problems"] = [
            problem.model_dump(mode="json") if problem else name
            for problem, name in zip(read, names, strict=True)
        ]
    written = replace(document, content=content).read(Protocol).written()
    for number, arm in enumerate(written["conditions"]):
        place = ("conditions", number)
        if base := from_file(arm.get("based_on"), ConditionFile, (*place, "based_on")):
            # V1 has every key's usual value.
            arm |= base.model_dump(mode="json", exclude_unset=True) | arm | {"based_on": "V1"}
        if strategy := from_file(arm.get("strategy"), Strategy, (*place, "strategy")):
            arm["strategy"] = strategy.name
            if (whole := strategy.model_dump(mode="json")) not in written["strategies"]:
                written["strategies"].append(whole)
    return Document(document.name, written, document.lines).read(Protocol)


def _with_problems(study: Any) -> Iterator[tuple[Place, dict[str, Any]]]:
    """The study itself and its steps, which may have any shape until they are checked."""
    parts: list[tuple[Place, Any]] = [((), study)]
    for at, lesson in enumerate(_listed(study, "lessons")):
        steps = enumerate(_listed(lesson, "steps"))
        parts += [(("lessons", at, "steps", number), step) for number, step in steps]
    return ((at, part) for at, part in parts if isinstance(part, dict) and "problems" in part)


def _listed(part: Any, key: str) -> list[Any]:
    rows = part.get(key) if isinstance(part, dict) else None
    return rows if isinstance(rows, list) else []
