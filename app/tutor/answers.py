"""The tracer and the selector both answer with a justification and a list, in JSON."""

import contextlib
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from app.llm.answer import json_objects
from app.llm.asker import current_asker
from app.llm.chat import PASSING_FAULTS, Call, Ending, Message

TRIES = 3
"""Unreadable answers from a tracer or selector. The turn then ends as `invalid_answer`."""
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
    ask: Callable[[bool], Awaitable[list[Call]]],
    read: Callable[[str], T],
    is_in_use: Callable[[], bool] = lambda: False,
) -> Asked[T]:
    """`ask` is told whether an answer was unreadable. `read` raises `ValueError` for such a one.

    An answer whose start `is_in_use` is read however its call ended.
    """
    calls: list[Call] = []
    failure, unreadable = None, False
    for _ in range(TRIES):
        started = time.monotonic()
        calls += await ask(unreadable)
        if (failure := calls[-1].ending) is Ending.COMPLETE or is_in_use():
            with contextlib.suppress(ValueError):
                return Asked(calls, answer=read(calls[-1].text))
            failure = Ending.INVALID_ANSWER
        if asker := current_asker.get():
            asker.lost_since(started)
        if failure not in _WORTH_ANOTHER_TRY and not _broke_off(calls[-1]):
            break
        unreadable |= failure not in PASSING_FAULTS
    return Asked(calls, failure=failure)


def _broke_off(call: Call) -> bool:
    """The provider's client does not try again once it has passed on a part of a stream."""
    was_passed_on = call.first_token_ms is not None and not call.withheld
    return was_passed_on and call.ending in PASSING_FAULTS


def with_reminder(prompt: list[Message]) -> list[Message]:
    return [*prompt[:-1], prompt[-1].extended(_REMINDER)]


def justified_list(
    key: str, choices: Iterable[str], *, brief: bool, order: Sequence[str] = ()
) -> dict[str, Any]:
    """The answer's JSON Schema."""
    # Unless `order` says otherwise, the model reasons before it decides.
    fields: dict[str, dict[str, Any]] = {
        "justification": {"type": "string"},
        key: {"type": "array", "items": {"type": "string", "enum": list(choices)}},
    }
    if brief:
        fields["justification"]["maxLength"] = 160
        fields[key]["maxItems"] = 2
    return exactly(**{name: fields[name] for name in order or fields})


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
