"""A test's questions, which a student answers without the tutor."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from app.files.fields import MayBeEmpty, MayHaveComma
from app.files.mistakes import MistakeAt, Mistakes, suggestion
from app.frozen import Frozen, off_unless_given
from app.maths.key import MAX_ANSWER_LENGTH
from app.maths.marking import is_right
from app.maths.matching import Verdict
from app.study.questionnaire import ItemId, Subscale
from app.text.figures import MAX_DESCRIPTION_LENGTH, replaced, with_descriptions

MAX_OPTIONS = 20
"""Options of a question."""
MAX_KEYS = 20
"""Right answers to a question."""
MAX_POINTS = 100
"""Points for a question."""
LIST_THEM = "write a list, such as [3, 4]. In the form, put each on a line of its own."

Sitting = Literal["pretest", "posttest"]
SITTINGS: tuple[Sitting, ...] = ("pretest", "posttest")
QuestionKind = Literal["value", "choice", "open"]
_MAX_WITH_A_FIGURE = MAX_ANSWER_LENGTH + MAX_DESCRIPTION_LENGTH + 100


def _short(text: str) -> str:
    """An option is no longer than an answer, since it may be a key. Its figure does not count."""
    if len(text) > _MAX_WITH_A_FIGURE or len(replaced(text, lambda _: "")) > MAX_ANSWER_LENGTH:
        raise ValueError(f"it may have at most {MAX_ANSWER_LENGTH} characters")
    return text


Option = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_short)
]

_GOES_WITH = {
    "answer": ("value", "choice"),
    "tolerance": ("value",),
    "options": ("choice",),
    "several": ("choice",),
    "shuffle": ("choice",),
    "sketch": ("open",),
}
_ASKS_FOR = {"value": "a value", "choice": "a choice", "open": "an open answer"}
_BETWEEN_KEYS = re.compile(r"[,;]| (?:and|or) ")
_LETTER_OR_NUMBER = re.compile(r"\(?([a-z]|\d\d?)[.)]?", re.IGNORECASE)


def _as_keys(given: Any) -> tuple[str, ...]:
    keys = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(key, str) for key in keys):
        raise ValueError("write text, or a list of texts. Put one that holds a colon in quotes")
    if len(keys) > MAX_KEYS:
        raise ValueError(f"a question may have {MAX_KEYS} at most")
    if keys[1:] and not all(key.strip() for key in keys):
        raise ValueError("one of them is empty")
    return tuple(map(_short, keys))


def _one_or_several(given: Any) -> str | tuple[str, ...]:
    """It raises first, so that the union's two halves do not each tell of one mistake."""
    keys = _as_keys(given)
    return keys if keys[1:] else "".join(keys)


Keys = Annotated[str | tuple[str, ...], BeforeValidator(_one_or_several)]


class Question(Frozen):
    """A test's question asks for a value, for a choice among `options`, or for an `open` answer.

    A student may leave any blank. If an amendment changes a question, this happens to earlier
    answers:

    - `answer` or `tolerance`: they are marked again, and people's decisions under the old key no
      longer count.
    - `open`: raters score them again, unless `points` changes too.
    - `shuffle`, or the order of `options`: nothing.
    - `points` or `subscale`: they keep what they had, and that test's or subscale's scores are not
      pooled.
    - `text`, an option's words, its kind, `several` or `sketch`: it is another question, and the
      test's scores are not pooled.
    - `id` together with `answer` or `open`, while another question is reworded or removed: it is
      another question, so they keep their marks.
    """

    id: ItemId
    """Its name in the export."""
    text: str = Field(min_length=1, max_length=5000)
    """The question, in Markdown."""
    # None of these three may reach a student's browser.
    answer: Keys = off_unless_given("")
    """The right value, or a list of up to {MAX_KEYS}, any one of which is right. With `options`, it
    is the right options' own text, never a letter or number, and exactly those must be chosen. A
    list then implies `several`, even a list of one.
    """
    tolerance: Annotated[float, MayHaveComma] = Field(default=0, ge=0, allow_inf_nan=False)
    """How far off a right value may be, in the answer's unit."""
    open: str = off_unless_given("", max_length=5000)
    """The raters' scoring guide, which makes it an open question. A rater sees only this question,
    its guide and one answer, so it must make sense alone.
    """
    options: Annotated[tuple[Option, ...], MayBeEmpty] = off_unless_given(())
    """From 2 to {MAX_OPTIONS} options to choose among, each a line of Markdown."""
    several: bool = off_unless_given(False)
    """Show tick boxes in place of radio buttons, however many options are right."""
    shuffle: bool = off_unless_given(False)
    """Draw an order of the options for each student. It stays the same on any device."""
    sketch: bool = off_unless_given(False)
    """An open answer may be, or have, a drawing."""
    points: Annotated[float, MayHaveComma] = off_unless_given(1, gt=0, le=MAX_POINTS)
    """What it is worth. Students see points only where a test's questions differ in them."""
    subscale: Subscale = off_unless_given("")
    """An outcome that sums the points of the questions that name it. If steps with different ids
    have it, each step's id leads its name, as in `delayed_transfer`.
    """

    @model_validator(mode="before")
    @classmethod
    def _as_a_choice(cls, given: Any) -> Any:
        """Its keys are spelt as its options are, and a list of them implies `several`."""
        options = given.get("options") if isinstance(given, dict) else None
        if not isinstance(options, list | tuple) or "answer" not in given:
            return given
        texts = [option.strip() for option in options[:MAX_OPTIONS] if isinstance(option, str)]
        try:
            keys = _as_keys(given["answer"])
        except ValueError:
            return given  # The field's own check says why.
        is_listed = isinstance(given["answer"], list | tuple) and not given.get("open")
        return (
            {"several": is_listed}
            | given
            | {"answer": [_option_for(key, texts) or key for key in keys]}
        )

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        if found := [MistakeAt((key,), f"{key}: {cause}") for key, cause in self._mistakes()]:
            raise Mistakes(found)
        return self

    @property
    def kind(self) -> QuestionKind:
        return "open" if self.open else "choice" if self.options else "value"

    @property
    def answers(self) -> tuple[str, ...]:
        return (*filter(None, [self.answer] if isinstance(self.answer, str) else self.answer),)

    @property
    def key_words(self) -> frozenset[str]:
        """Its keys, or its guide, whatever their order and spacing."""
        return frozenset(" ".join(key.split()) for key in self.answers or [self.open])

    @property
    def wording(self) -> str:
        """What makes it the same question, in another test or another version.

        Whoever could choose only one option was not asked for several, and nor could all draw.
        """
        lines = [" ".join(text.split()) for text in (self.text, *self.options)]
        how = ["(open)"] if self.open else ["(several)"] if self.several else []
        drawn = ["(sketch)"] if self.sketch else []
        return "\n".join([lines[0], *sorted(lines[1:]), *how, *drawn])

    def chosen(self, given: str) -> list[str]:
        """A choice is stored as its options' numbers, from 1 and as written, such as `1 3`."""
        return [option for at, option in enumerate(self.options, 1) if str(at) in given.split()]

    def mark(self, given: str, language: str) -> Verdict:
        """None if it is blank, or for a person. A choice is its options' words, one a line."""
        if self.open or not given.strip():
            return None
        if self.options:
            return {*given.split("\n")} == self.key_words
        found = {is_right(given, key, self.tolerance, language, self.text) for key in self.answers}
        return True if True in found else None if None in found else False

    def _mistakes(self) -> Iterator[tuple[str, str]]:
        given = self.model_fields_set
        if "open" in given and self.open.strip().lower() in ("", "yes", "no", "true", "false"):
            yield "open", "write the scoring guide, which tells raters what earns points."
            return
        if "options" in given and not self.open and not 2 <= len(self.options) <= MAX_OPTIONS:
            yield "options", f"give 2 to {MAX_OPTIONS}."
            return
        for key, kinds in _GOES_WITH.items():
            if getattr(self, key) and self.kind not in kinds:
                yield key, f"it has no effect on a question that asks for {_ASKS_FOR[self.kind]}."
        if not self.open and not self.answers:
            yield "answer", "it is empty. Only an open question, with its scoring guide, has none."
        for key, texts in (("options", self.options), ("answer", self.answers)):
            words = [with_descriptions(text).split() for text in texts]
            if twice := [text for at, text in enumerate(texts) if words[at] in words[:at]]:
                yield key, f"{twice[0]!r} is given twice."
        if self.kind == "choice" and self.answers[1:] and not self.several:
            yield "several", "it must be yes, since more than one option is right."
        if any(option.splitlines()[1:] for option in self.options):
            yield "options", "write each on one line. `<br>` breaks a line."
        for key in self.answers if self.kind == "choice" else ():
            if key not in self.options:
                yield "answer", f"{key!r} is none of the options; {_advice(key, self.options)}"


def _option_for(key: str, options: Sequence[str]) -> str | None:
    """The one option that differs from it only in spacing, or else in case too.

    A figure may be given by its description.
    """

    def unspaced(text: str) -> str:
        # A space between digits stays, since 1 1/2 is not 11/2.
        return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))

    def described(text: str) -> str:
        return unspaced(replaced(text, lambda figure: figure.description)).casefold()

    for folded in (str.strip, unspaced, described):
        if alike := [option for option in options if folded(option) == folded(key)]:
            return None if alike[1:] else alike[0]
    return None


def parts_of(key: str) -> list[str]:
    """Several, if it may be a list that was written on one line."""
    return [part.strip() for part in _BETWEEN_KEYS.split(key)]


def _advice(key: str, options: Sequence[str]) -> str:
    parts = parts_of(key)
    if parts[1:] and all(_option_for(part, options) for part in parts):
        return f"for several right options, {LIST_THEM}"
    if f"${key}$" in options:
        return f"did you mean '${key}$'?"
    if all(map(_LETTER_OR_NUMBER.fullmatch, parts)):
        return f"write the option itself, such as {options[0]!r}, and not its letter or number."
    return suggestion(key, options)


def total_points(questions: Iterable[Question]) -> float:
    return math.fsum(question.points for question in questions)


def form_of(questions: Iterable[Question]) -> Hashable:
    """Equal where a score means the same. A mended key or guide, or a new order, leaves it so."""
    return (*sorted((question.wording, question.points) for question in questions),)


def repeats(pretest: Iterable[object], posttest: Iterable[object]) -> Iterator[tuple[int, int]]:
    """From each test's wordings: the places, in each, of the questions that both ask."""
    left = dict(enumerate(pretest))
    for later, wording in enumerate(posttest):
        earlier = next((place for place in left if left[place] == wording), None)
        if earlier is not None:
            del left[earlier]
            yield earlier, later


def keyed_unalike(
    pretest: Sequence[Question], posttest: Sequence[Question]
) -> Iterator[tuple[int, str, str]]:
    """Repeated questions that would score otherwise: the post-test's place, the key, the cause."""
    same = "the pre-test asks the same question, with"
    for place, number in _shared(pretest, posttest):
        earlier, later = pretest[place], posttest[number]
        if earlier.tolerance != later.tolerance or not _has_keys_of(earlier, later):
            if later.open:
                yield number, "open", f"{same} another scoring guide."
            else:
                yield number, "answer", f"{same} another right answer or tolerance."
        elif earlier.points != later.points:
            yield number, "points", f"{same} other points."


def add_up_alike(pretest: Iterable[Question], posttest: Iterable[Question]) -> bool:
    return math.isclose(total_points(pretest), total_points(posttest))


def sizes_of(pretest: Sequence[Question], posttest: Sequence[Question]) -> str:
    """A clause, for where they do not add up alike."""
    sizes = f"the tests have {len(pretest)} and {len(posttest)} questions"
    if all(question.points == 1 for question in (*pretest, *posttest)):
        return sizes
    return f"{sizes}, worth {total_points(pretest):g} and {total_points(posttest):g} points"


def gain_questions(
    pretest: Sequence[Question], posttest: Sequence[Question]
) -> tuple[Sequence[Question], Sequence[Question]]:
    """What a gain may count: whole tests of equal points, or else only the questions in both."""
    if add_up_alike(pretest, posttest):
        return pretest, posttest
    pairs = [(pretest[earlier], posttest[later]) for earlier, later in _shared(pretest, posttest)]
    # An amendment may come between a student's two tests.
    pairs = [(earlier, later) for earlier, later in pairs if earlier.points == later.points]
    return [earlier for earlier, _ in pairs], [later for _, later in pairs]


def _shared(pretest: Sequence[Question], posttest: Sequence[Question]) -> list[tuple[int, int]]:
    return [*repeats((asked.wording for asked in pretest), (asked.wording for asked in posttest))]


def _has_keys_of(earlier: Question, later: Question) -> bool:
    old, new = earlier.key_words, later.key_words
    if old == new or later.kind != "value":
        return old == new
    pairs = [
        (key, other)
        for key in old
        for other in new
        if is_right(other, key, earlier.tolerance, "en", earlier.text)
    ]
    return old == {key for key, _ in pairs} and new == {other for _, other in pairs}
