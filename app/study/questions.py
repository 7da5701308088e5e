"""The pre-test and the post-test, which a student takes without the tutor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.files.fields import MayHaveComma
from app.frozen import Frozen
from app.maths.marking import is_right
from app.study.questionnaire import ItemId

Sitting = Literal["pretest", "posttest"]
SITTINGS: tuple[Sitting, ...] = ("pretest", "posttest")


class Question(Frozen):
    id: ItemId
    text: str = Field(min_length=1, max_length=5000)
    # Neither of these may reach a student's browser.
    answer: str = Field(min_length=1, max_length=200)
    tolerance: Annotated[float, MayHaveComma] = Field(default=0, ge=0, allow_inf_nan=False)

    @property
    def wording(self) -> str:
        """What makes it the same question, in another test or another version."""
        return " ".join(self.text.split())


def repeats(pretest: Iterable[str], posttest: Iterable[str]) -> Iterator[tuple[int, int]]:
    """From each test's texts: the places, in each, of the questions that both ask."""
    left = dict(enumerate(text.split() for text in pretest))
    for later, text in enumerate(posttest):
        earlier = next((place for place in left if left[place] == text.split()), None)
        if earlier is not None:
            del left[earlier]
            yield earlier, later


def keyed_unalike(pretest: Sequence[Question], posttest: Sequence[Question]) -> list[int]:
    """The places in the post-test of repeated questions that it would mark otherwise."""
    return [
        later
        for earlier, later in _shared(pretest, posttest)
        if pretest[earlier].tolerance != posttest[later].tolerance
        or not is_right(posttest[later].answer, pretest[earlier].answer)
    ]


def gain_questions(
    pretest: Sequence[Question], posttest: Sequence[Question]
) -> tuple[Sequence[Question], Sequence[Question]]:
    """What a gain may count: whole tests of one length, or else only the questions in both."""
    if len(pretest) == len(posttest):
        return pretest, posttest
    shared = _shared(pretest, posttest)
    return [pretest[place] for place, _ in shared], [posttest[place] for _, place in shared]


def _shared(pretest: Sequence[Question], posttest: Sequence[Question]) -> list[tuple[int, int]]:
    return [*repeats((asked.text for asked in pretest), (asked.text for asked in posttest))]
