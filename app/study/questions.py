"""The pre-test and the post-test, which a student takes without the tutor."""

from typing import Annotated, Literal

from pydantic import Field

from app.content.fields import MayHaveComma
from app.frozen import Frozen
from app.study.questionnaire import ItemId

Sitting = Literal["pretest", "posttest"]
SITTINGS: tuple[Sitting, ...] = ("pretest", "posttest")


class Question(Frozen):
    id: ItemId
    text: str = Field(min_length=1, max_length=5000)
    # Neither of these may reach a student's browser.
    answer: str = Field(min_length=1, max_length=200)
    tolerance: Annotated[float, MayHaveComma] = Field(default=0, ge=0, allow_inf_nan=False)
