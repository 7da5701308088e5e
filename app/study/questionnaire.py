"""What a student is asked about the lesson, after the chat."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.files.fields import AnyCase, MayBeEmpty, spelt
from app.files.mistakes import MistakeAt, checked
from app.files.reading import read_document
from app.frozen import Frozen, off_unless_given

MAX_LABELS = 101
PAPER_STUDY = Path(__file__).with_name("paper.yaml")

ItemId = Annotated[
    str,
    AnyCase,
    spelt("[a-z][a-z0-9_]{0,31}", "use up to 32 letters, digits and _, starting with a letter"),
]
Subscale = Annotated[
    str,
    AnyCase,
    spelt("([a-z][a-z0-9_]{0,31})?", "use up to 32 letters, digits and _, starting with a letter"),
]
Labels = Annotated[tuple[Annotated[str, Field(min_length=1, max_length=200)], ...], MayBeEmpty]


class Item(Frozen):
    """A Likert scale, a choice among options that have no order, or free text."""

    id: ItemId
    text: str = Field(min_length=1, max_length=2000)
    scale: Labels = off_unless_given(())
    options: Labels = off_unless_given(())
    free_text: bool = off_unless_given(False)
    optional: bool = off_unless_given(False)
    subscale: Subscale = off_unless_given("")
    reversed: bool = off_unless_given(False)  # In its subscale, the first label counts most.

    @model_validator(mode="after")
    def _one_way_to_answer(self) -> Self:
        if [bool(self.scale), bool(self.options), self.free_text].count(True) != 1:
            raise MistakeAt((), f"{self.id!r} needs one of scale, options and `free_text: yes`.")
        if not self.free_text and not 2 <= len(self.choices) <= MAX_LABELS:
            key = "scale" if self.scale else "options"
            raise MistakeAt((key,), f"{key}: give 2 to {MAX_LABELS} labels.")
        if self.subscale and not self.scale:
            raise MistakeAt(("subscale",), "subscale: only an item with a scale has a score.")
        if self.reversed and not self.subscale:
            raise MistakeAt(("reversed",), "reversed: it has no effect without a `subscale`.")
        return self

    @property
    def choices(self) -> dict[str, str]:
        """Each label, by the value that is stored for it: 1 for the first, and so on."""
        labels = self.scale or self.options
        return {str(value): label for value, label in enumerate(labels, start=1)}

    @property
    def form(self) -> tuple[object, ...]:
        """With other words or labels, the same number is another answer."""
        return *self.text.split(), self.scale, self.options

    def scored(self, value: int) -> int:
        """What the label with that number counts for in its subscale."""
        return len(self.scale) + 1 - value if self.reversed else value

    def accepts(self, answer: str) -> bool:
        return self.free_text or answer in self.choices or (self.optional and not answer)


class Questionnaire(Frozen):
    items: tuple[Item, ...]


def paper_questionnaire() -> Questionnaire:
    return checked(Questionnaire, {"items": read_document(PAPER_STUDY).content["questionnaire"]})
