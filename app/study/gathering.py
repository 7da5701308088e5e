"""Read a study's file, and gather into it the other files that it names by their paths."""

from pathlib import Path
from typing import Any

from app.content.problem import Problem
from app.errors import UserError
from app.files.mistakes import MistakeAt, Place, Shape
from app.files.reading import read_yaml
from app.files.yaml_documents import Document
from app.study.conditions.condition_file import ConditionFile
from app.study.protocol import Protocol
from app.tutor.strategies.strategy import Strategy


def gathered(document: Document, folder: Path) -> Protocol:
    """Paths start from `folder`. Only a command may call this: a form must read no file."""

    def from_file(name: Any, shape: type[Shape], place: Place) -> Shape | None:
        if not isinstance(name, str) or not name.lower().endswith((".yaml", ".yml", ".json")):
            return None
        try:
            return read_yaml(folder / name, shape)
        except UserError as error:
            raise document.refusal([MistakeAt(place, str(error))]) from None

    written = document.read(Protocol).written()
    named: dict[Place, list[Any]] = {("problems",): written["problems"]}
    for at, lesson in enumerate(written.get("lessons", ())):
        for number, step in enumerate(lesson["steps"]):
            named["lessons", at, "steps", number, "problems"] = step.get("problems", [])
    for where, problems in named.items():
        for number, name in enumerate(problems):
            if problem := from_file(name, Problem, (*where, number)):
                problems[number] = problem.model_dump(mode="json")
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
