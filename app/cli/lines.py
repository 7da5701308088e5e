"""The JSON lines that commands read. Keys that a command does not need are ignored."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, WrapValidator

from app.files.fields import in_any_case
from app.llm.answer import MAX_ANSWER_LENGTH

Text = Annotated[str, Field(max_length=MAX_ANSWER_LENGTH)]


def _letters_or_list(given: Any, check: Callable[[Any], Any]) -> Any:
    # Pydantic's own message would speak of the union's halves.
    try:
        return check(given)
    except ValueError:
        raise ValueError('write letters, as "ag" or ["a", "g"]') from None


class SelectLine(BaseModel):
    intents: Annotated[list[str], BeforeValidator(lambda it: it.split() if type(it) is str else it)]
    """The current intents, as a list or with spaces between them."""
    features: Annotated[str | list[str], WrapValidator(_letters_or_list)]
    """The features of the student's message, as letters or as a list."""
    draws: dict[str, bool] = Field(default_factory=dict)
    """By a trial's id: false to take its other side."""


class TraceLine(BaseModel):
    problem: str
    """A bundled problem's name, or a path."""
    tutor: Text = ""
    """The tutor's message before."""
    student: Text
    """The student's message."""


class RenderLine(BaseModel):
    role: Annotated[Literal["tutor", "student"], BeforeValidator(in_any_case)]
    """Whose message it is. Only the tutor's is Markdown."""
    text: Text
    """The message."""
