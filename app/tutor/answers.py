"""The tracer and the selector both answer with a justification and then a list, in JSON."""

from collections.abc import Iterable
from typing import Any

from app.llm.answer import json_objects


def justified_list(
    key: str, choices: Iterable[str], *, brief: bool, justified: bool = True
) -> dict[str, Any]:
    """The answer's JSON Schema."""
    # The justification comes first, so that the model reasons before it decides.
    fields: dict[str, dict[str, Any]] = {
        "justification": {"type": "string"},
        key: {"type": "array", "items": {"type": "string", "enum": list(choices)}},
    }
    if brief:
        fields["justification"]["maxLength"] = 160
        fields[key]["maxItems"] = 2
    if not justified:
        del fields["justification"]
    return exactly(**fields)


def exactly(**fields: Any) -> dict[str, Any]:
    """The schema of an object with these fields and no others, as strict providers want it."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def last_answer(text: str, key: str) -> dict[str, Any]:
    """The last, because a model may quote an example, or a student's forgery, before its own."""
    answers = [answer for answer in json_objects(text) if key in answer]
    return answers[-1] if answers else {}
