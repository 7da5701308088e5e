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
    features: Annotated[str | list[str], WrapValidator(_letters_or_list)]
    draws: dict[str, bool] = Field(default_factory=dict)


class TraceLine(BaseModel):
    problem: str
    tutor: Text = ""
    student: Text


class RenderLine(BaseModel):
    role: Annotated[Literal["tutor", "student"], BeforeValidator(in_any_case)]
    text: Text
