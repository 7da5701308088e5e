"""A moment: a conversation, cut where its student needed scaffolding or a push for rigor.

The fields are those of a line of TutorMoments' `moments.jsonl`.
"""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from app.files.decoding import storable
from app.files.fields import AnyCase, Foreign, in_any_case
from app.files.mistakes import MistakeAt

MAX_TURNS = 5000
"""Turns in one moment."""
MAX_TURN_LENGTH = 50_000
"""Characters in a moment's turn."""
MAX_CONTINUATION_LENGTH = 1_000_000
"""Characters of a moment's conversation after its cut."""

Need = Literal["scaffolding", "rigor"]
Speaker = Literal["tutor", "student"]

_TURN = re.compile(r"^Turn \d{1,10}\. (tutor|student):", re.MULTILINE | re.IGNORECASE)
_SPEAKER = re.compile(r"^(tutor|student):", re.MULTILINE | re.IGNORECASE)


def _all_storable(given: Any) -> Any:
    if isinstance(given, dict):
        return {storable(key): _all_storable(value) for key, value in given.items()}
    if isinstance(given, list):
        return [*map(_all_storable, given)]
    return storable(given) if isinstance(given, str) else given


Sound = AfterValidator(storable)
Text = Annotated[str, Field(max_length=MAX_TURN_LENGTH), Sound]


class _Part(Foreign):
    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {in_any_case(key): value for key, value in given.items() if value is not None}


class MomentLine(_Part):
    turn_number: int = Field(ge=0, le=10**9)
    """Its place in the conversation."""
    role: Annotated[Speaker, AnyCase]
    """Who spoke."""
    text: Text
    """What they said."""


class Trait(_Part):
    persona: Text
    """How the student behaves."""
    trait_mode: Text = "joined-3"
    """How the persona was made. The authors' schema allows only this value."""
    generator_model: Text = ""
    """The model that wrote it."""
    generated_at: Text = ""
    """When it did."""


class RealStudent(_Part):
    """The tutor may see `context` alone: the rest is for the model that plays the student."""

    mode: Annotated[Literal["oracle"], AnyCase] = "oracle"
    """The student is played by a model that knows how the conversation went on."""
    reference: Annotated[str, Field(max_length=MAX_CONTINUATION_LENGTH), Sound]
    """How the real conversation went on, in lines such as `Turn 2. TUTOR: How do you know?`. Empty
    if it ended at the cut.
    """
    context: Text = ""
    """The grade and topic."""
    trait: Trait
    """The student's persona."""


class Rubric(_Part):
    gold: Annotated[Need, AnyCase]
    """What the student needed, as in `dimension`."""
    hint: Text = ""
    """Why they needed it."""


class Moment(_Part):
    """A conversation, cut where its student needed help or a push. It is one line of JSON.

    A set is a `moments.jsonl` in the format of TutorMoments, or its folder or zip. If
    `moments.manifest.json` lies beside it, its hashes and count must match. A study's set has its
    problems in that manifest, so keep them together. The layout with `situation_type`, and the
    `moments.json` of the TutorMoments website, have no personas and are refused.
    """

    id: Annotated[str, Field(min_length=1, max_length=500), Sound]
    """Its name in reports."""
    context: tuple[MomentLine, ...] = Field(min_length=1, max_length=MAX_TURNS)
    """The conversation up to the cut."""
    dimension: Annotated[Need, AnyCase]
    """What the student needed there: help, or a push for rigor."""
    student: RealStudent
    """For the model that plays the student."""
    rubric: Rubric
    """For the judge."""
    provenance: Annotated[dict[str, Any], AfterValidator(_all_storable)] = Field(
        default_factory=dict
    )
    """Anything about where it comes from."""

    @model_validator(mode="after")
    def _makes_sense(self) -> "Moment":
        if self.rubric.gold != self.dimension:
            cause = f"it is {self.rubric.gold!r}, but dimension is {self.dimension!r}."
            raise MistakeAt(("rubric", "gold"), cause)
        if not any(line.text.strip() for line in self.context):
            raise MistakeAt(("context",), "nobody says anything in it.")
        return self


def spoken(lines: Sequence[MomentLine]) -> str:
    # A message may itself hold a line that looks like a turn.
    return "\n".join(
        f"Turn {it.turn_number}. {it.role.upper()}: " + _TURN.sub(r" \g<0>", f" {it.text}")[1:]
        for it in lines
    )


def lines_in(reference: str) -> list[tuple[Speaker, str]]:
    """The reverse of `spoken`. Other people's files may leave the turns unnumbered."""
    _, *parts = (_TURN if _TURN.search(reference) else _SPEAKER).split(reference)
    return [
        ("tutor" if role.lower() == "tutor" else "student", text.strip())
        for role, text in zip(parts[::2], parts[1::2], strict=True)
    ]


def cut_from(
    said: Sequence[tuple[Speaker, str]],
    before: int,
    *,
    set_name: str,
    conversation: str,
    need: Need,
    why: str,
    background: str,
    trait: Trait,
    marker: str,
    marks: int = 1,
) -> Moment:
    """The moment after the first `before` messages. `marker` is a UUID, as the format asks."""
    lines = [
        MomentLine(turn_number=n, role=role, text=text) for n, (role, text) in enumerate(said, 1)
    ]
    end = min(before + 1, len(lines))
    return Moment(
        id=f"{set_name}:{conversation}__hum_{before}_{end}",
        context=tuple(lines[:before]),
        dimension=need,
        student=RealStudent(reference=spoken(lines[before:]), context=background, trait=trait),
        rubric=Rubric(gold=need, hint=why),
        provenance={
            "conv_id": conversation,
            "cut_turn": before,
            "turn_start": before,
            "turn_end": end,
            "moment_id": None,
            "annotator_id": marker,
            "chosen_cut_turn": before,
            "cut_votes": [{"cut_turn": before, "votes": marks}],
            "cluster_size": marks,
        },
    )
