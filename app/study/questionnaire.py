"""What a student is asked about the lesson, after the chat."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from app.files.fields import AnyCase, MayBeEmpty, spelt
from app.files.mistakes import MistakeAt, checked
from app.files.reading import read_document
from app.frozen import Frozen, off_unless_given

MAX_LABELS = 101
"""Labels of a questionnaire's item."""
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
    """A questionnaire's item has exactly one of `scale`, `options` and `free_text`."""

    id: ItemId
    """Its name in the plan and the export."""
    text: str = Field(min_length=1, max_length=2000)
    """What the student is asked."""
    scale: Labels = off_unless_given(())
    """From 2 to {MAX_LABELS} labels, in order. The answer is a label's number, from 1, and is an
    outcome.
    """
    options: Labels = off_unless_given(())
    """From 2 to {MAX_LABELS} labels that have no order."""
    free_text: bool = off_unless_given(False)
    """The student types an answer, or skips it."""
    optional: bool = off_unless_given(False)
    """The student may skip it."""
    subscale: Subscale = off_unless_given("")
    """Of a `scale`: an outcome that is the mean of the items that name it. Their scales must be of
    one length.
    """
    reversed: bool = off_unless_given(False)
    """In its subscale, the first label counts most."""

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
