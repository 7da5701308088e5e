"""The base of every value that is read from a file or stored as JSON."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

Part = TypeVar("Part")


class Frozen(BaseModel):
    # A misspelt key is an error, and an error never repeats what a student wrote.
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


def off_unless_given(default: Any, **limits: Any) -> Any:
    """A field that is not written at its default, so that adding it changes no design's hash."""
    return Field(default=default, exclude_if=lambda value: value == default, **limits)


def parts_within(value: object, kinds: tuple[type[Part], ...]) -> Iterator[Part]:
    """At any depth."""
    match value:
        case _ if isinstance(value, kinds):
            yield value
        case Frozen():
            fields = tuple(getattr(value, key) for key in type(value).model_fields)
            yield from parts_within(fields, kinds)
        case dict():
            yield from parts_within(tuple(value[key] for key in sorted(value)), kinds)
        case tuple():
            for part in value:
                yield from parts_within(part, kinds)


def with_parts(value: Any, kinds: tuple[type[Part], ...], change: Callable[[Part], Part]) -> Any:
    """A copy, in which each of `parts_within` is changed."""
    if not any(parts_within(value, kinds)):
        return value
    match value:
        case _ if isinstance(value, kinds):
            return change(value)
        case Frozen():
            return value.model_copy(update=with_parts(dict(value), kinds, change))
        case dict():
            return {key: with_parts(part, kinds, change) for key, part in value.items()}
    return tuple(with_parts(part, kinds, change) for part in value)
