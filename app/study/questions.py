"""A test's questions, which a student answers without the tutor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from app.files.fields import MayHaveComma
from app.files.mistakes import MistakeAt, Mistakes, suggestion
from app.frozen import Frozen, off_unless_given
from app.maths.marking import is_right
from app.maths.matching import Verdict
from app.study.questionnaire import ItemId, Labels, Subscale

MAX_OPTIONS = 20
MAX_KEYS = 20

Sitting = Literal["pretest", "posttest"]
SITTINGS: tuple[Sitting, ...] = ("pretest", "posttest")
QuestionKind = Literal["value", "choice", "open"]
AnswerKey = Annotated[str, Field(max_length=200)]


def _alone_if_one(given: Any) -> Any:
    return (given[0] if given else "") if isinstance(given, list) and len(given) < 2 else given


class Question(Frozen):
    """It asks for a value, for a choice among `options`, or for an `open` answer."""

    id: ItemId
    text: str = Field(min_length=1, max_length=5000)
    # None of these three may reach a student's browser. Of several values, any one is right.
    # Of several options, all must be chosen.
    answer: Annotated[AnswerKey | tuple[AnswerKey, ...], BeforeValidator(_alone_if_one)] = (
        off_unless_given("")
    )
    tolerance: Annotated[float, MayHaveComma] = Field(default=0, ge=0, allow_inf_nan=False)
    open: str = off_unless_given("", max_length=5000)  # The raters' scoring guide.
    options: Labels = off_unless_given(())
    shuffle: bool = off_unless_given(False)
    points: Annotated[float, MayHaveComma] = off_unless_given(1, gt=0, le=100)
    subscale: Subscale = off_unless_given("")

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        if found := [MistakeAt((key,), f"{key}: {cause}.") for key, cause in self._mistakes()]:
            raise Mistakes(found)
        return self

    @property
    def kind(self) -> QuestionKind:
        return "open" if self.open else "choice" if self.options else "value"

    @property
    def answers(self) -> tuple[str, ...]:
        return (*filter(None, [self.answer] if isinstance(self.answer, str) else self.answer),)

    @property
    def wording(self) -> str:
        """What makes it the same question, in another test or another version."""
        return "\n".join(" ".join(text.split()) for text in (self.text, *sorted(self.options)))

    def chosen(self, given: str) -> list[str]:
        """A choice is stored as its options' numbers, from 1 and as written, such as `1 3`."""
        return [option for at, option in enumerate(self.options, 1) if str(at) in given.split()]

    def mark(self, given: str, language: str) -> Verdict:
        """None if it is blank, or for a person."""
        if self.open or not given.strip():
            return None
        if self.options:
            return {*self.chosen(given)} == {*self.answers}
        found = {is_right(given, key, self.tolerance, language, self.text) for key in self.answers}
        return True if True in found else None if None in found else False

    def _mistakes(self) -> Iterator[tuple[str, str]]:
        if self.open and self.open.strip().lower() in ("", "yes", "no", "true", "false"):
            yield "open", "write the scoring guide here, which tells raters what earns points"
        for key, kinds in _GOES_WITH.items():
            if getattr(self, key) and self.kind not in kinds:
                yield key, f"it has no effect on a question that asks for {_ASKS_FOR[self.kind]}"
        if not self.open and not 1 <= len(self.answers) <= MAX_KEYS:
            yield "answer", f"give the right answer, or up to {MAX_KEYS} of them"
        if self.kind != "choice":
            return
        if not 2 <= len(self.options) <= MAX_OPTIONS:
            yield "options", f"give 2 to {MAX_OPTIONS}"
        if twice := [each for at, each in enumerate(self.options) if each in self.options[:at]]:
            yield "options", f"{twice[0]!r} is given twice"
        for key in self.answers:
            if key not in self.options:
                advice = suggestion(key, self.options).rstrip(".")
                yield "answer", f"{key!r} is none of the options; {advice}"


_GOES_WITH = {
    "answer": ("value", "choice"),
    "tolerance": ("value",),
    "options": ("choice",),
    "shuffle": ("choice",),
}
_ASKS_FOR = {"value": "a value", "choice": "a choice", "open": "an open answer"}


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
        or not _has_keys_of(pretest[earlier], posttest[later])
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


def _has_keys_of(earlier: Question, later: Question) -> bool:
    if later.kind != "value":
        return {*earlier.answers} == {*later.answers}
    return all(earlier.mark(key, "en") for key in later.answers)
