"""A sketch as the pad sends it and as it is stored: one line of JSON.

Strokes are part of their page, so a sketch has no address to guard, and no student's file is ever
decoded.
"""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, ValidationError

from app.files.decoding import storable
from app.frozen import Frozen

WIDTH, HEIGHT = 1000, 750
MAX_SKETCH_LENGTH = 100_000
"""Characters of JSON in a stored sketch. The pad then says that it is full."""
MAX_LABELS = 60
"""Typed labels in a sketch."""
MAX_TYPED_LABEL = 50
"""Characters in a sketch's label."""
# Masking may lengthen a label, and the pad sends it again when the sketch is reopened.
_MAX_MASKED_LABEL = 400
_MAX_MASKED_SKETCH = MAX_SKETCH_LENGTH + MAX_LABELS * _MAX_MASKED_LABEL

Colour = Literal["black", "blue", "red", "green"]
Paper = Literal["blank", "squared", "axes"]
Point = tuple[int, int]

_PAIRS = re.compile(r"-?[0-9]{1,4} -?[0-9]{1,4}(?: -?[0-9]{1,4} -?[0-9]{1,4})*")


class Stroke(NamedTuple):
    colour: Colour
    path: str  # The first point, then each step to the next: `10 20 3 -1`.

    @property
    def points(self) -> list[Point]:
        numbers = [*map(int, self.path.split())]
        return [*zip(accumulate(numbers[::2]), accumulate(numbers[1::2]), strict=True)]


class Label(NamedTuple):
    colour: Colour
    x: Annotated[int, Field(ge=0, le=WIDTH)]
    y: Annotated[int, Field(ge=0, le=HEIGHT)]  # Of the line on which its letters stand.
    text: str


def _tidied(labels: tuple[Label, ...]) -> tuple[Label, ...]:
    """Each is one line, with nothing that XML or a database would refuse."""
    texts = (re.sub("[\x00-\x1f\ufffe\uffff]", " ", storable(label.text)) for label in labels)
    lines = zip(labels, (" ".join(text.split()) for text in texts), strict=True)
    return tuple(label._replace(text=line) for label, line in lines if line)


class Sketch(Frozen):
    paper: Paper = "blank"
    figure: str = ""  # The id of the one that it lies over.
    strokes: tuple[Stroke, ...] = ()
    labels: Annotated[tuple[Label, ...], AfterValidator(_tidied)] = ()

    @property
    def stored(self) -> str:
        """Empty if nothing is drawn."""
        return self.model_dump_json() if self.strokes or self.labels else ""

    @property
    def words(self) -> list[str]:
        return [label.text for label in self.labels]

    def reworded(self, change: Callable[[str], str]) -> Self:
        """Its labels are changed as one text, since "my name is" may stand in the one before."""
        lines = change("\n".join(self.words)).split("\n")
        if len(lines) == len(self.labels):
            pairs = [*zip(self.labels, lines, strict=True)]
        else:  # A change that spans two labels leaves one.
            matched = SequenceMatcher(None, self.words, lines, autojunk=False).get_opcodes()
            pairs = [
                pair
                for _, start, end, first, last in matched
                for pair in zip(self.labels[start:end], lines[first:last], strict=False)
            ]
        labels = (label._replace(text=line[:_MAX_MASKED_LABEL]) for label, line in pairs)
        return self.model_copy(update={"labels": tuple(labels)})


class BadSketch(ValueError):
    """It is past a limit, or no pad made it."""


def sent_sketch(text: str) -> Sketch:
    """From a form. It may be empty."""
    if len(text) > _MAX_MASKED_SKETCH:
        raise BadSketch
    try:
        sketch = stored_sketch(text.strip())
    except ValidationError:
        raise BadSketch from None
    if len(sketch.labels) > MAX_LABELS or any(len(own) > _MAX_MASKED_LABEL for own in sketch.words):
        raise BadSketch
    if not all(map(_is_on_the_paper, sketch.strokes)):
        raise BadSketch
    return sketch


def stored_sketch(text: str) -> Sketch:
    return Sketch.model_validate_json(text or "{}")


def told_of(text: str, sketch: str) -> str:
    """A message where only words can stand, so that nobody takes them for the whole of it."""
    if not sketch:
        return text
    labels = "; ".join(stored_sketch(sketch).words)
    return f"{text}\n[A sketch, which is not shown{labels and '. Its labels: ' + labels}]".strip()


def with_labels(text: str, sketch: str) -> str:
    """All the words of a message, for a reader that cannot see."""
    return "\n".join(filter(None, [text, *stored_sketch(sketch).words])) if sketch else text


def _is_on_the_paper(stroke: Stroke) -> bool:
    if not _PAIRS.fullmatch(stroke.path):
        return False
    return all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in stroke.points)
