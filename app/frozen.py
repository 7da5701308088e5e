"""The base of every value that is read from a file or stored as JSON."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Frozen(BaseModel):
    # A misspelt key is an error, and an error never repeats what a student wrote.
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


def off_unless_given(default: Any, **limits: Any) -> Any:
    """A field that is not written at its default, so that adding it changes no design's hash."""
    return Field(default=default, exclude_if=lambda value: value == default, **limits)
