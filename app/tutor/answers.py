"""The tracer and the selector both answer with a justification and then a list, in JSON."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from app.llm.answer import json_objects
from app.llm.asker import current_asker
from app.llm.chat import Call, Ending, Message

TRIES = 3
USUAL_TOKENS = 400
# The provider's client has tried again after any other fault that may pass.
_WORTH_ANOTHER_TRY = (Ending.INVALID_ANSWER, Ending.EMPTY, Ending.LENGTH, Ending.TIMEOUT)
# At temperature 0, the same prompt would get the same answer.
_REMINDER = "Answer with the one JSON object that was described, using only the listed choices."

T = TypeVar("T")


@dataclass(frozen=True)
class Asked(Generic[T]):
    calls: list[Call]
    answer: T | None = None
    failure: Ending | None = None


async def until_readable(
    ask: Callable[[bool], Awaitable[list[Call]]], read: Callable[[str], T]
) -> Asked[T]:
    """`ask` is told whether an answer was unreadable. `read` raises `ValueError` for such a one."""
    calls: list[Call] = []
    failure, unreadable = None, False
    for _ in range(TRIES):
        started = time.monotonic()
        calls += await ask(unreadable)
        if (failure := calls[-1].ending) is Ending.COMPLETE:
            with contextlib.suppress(ValueError):
                return Asked(calls, answer=read(calls[-1].text))
            failure = Ending.INVALID_ANSWER
        if asker := current_asker.get():
            asker.lost_since(started)
        if failure not in _WORTH_ANOTHER_TRY:
            break
        unreadable |= failure is not Ending.TIMEOUT
    return Asked(calls, failure=failure)


def with_reminder(prompt: list[Message]) -> list[Message]:
    return [*prompt[:-1], prompt[-1].extended(_REMINDER)]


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
