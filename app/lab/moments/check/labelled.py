"""Tutors' replies with labels: in StratL's own lines, or as MathDial and MRBench publish them."""

import re
from abc import abstractmethod
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, model_validator

from app.errors import UserError
from app.files.fields import AnyCase, Foreign
from app.files.mistakes import MistakeAt
from app.files.reading import MAX_JSON_LINES_BYTES, checked_json, json_records, name_of, read_text
from app.frozen import Frozen
from app.moments.moment import (
    MAX_CONTINUATION_LENGTH,
    MAX_TURNS,
    MomentLine,
    Need,
    Sound,
    Speaker,
    Text,
)

MAX_REPLIES = 20_000
"""Labelled replies in a check of the judge."""

# What the judge is asked, in effect, of each reply.
Question = Literal["scaffolds", "pushes for rigor", "over-scaffolds"]
Labels = dict[Question, bool]
Whole = Annotated[str, Field(min_length=1, max_length=MAX_CONTINUATION_LENGTH), Sound]

# MathDial's probing is asking for reasons, self-correction or a changed problem. Its telling is
# giving away a strategy or an answer.
_MATHDIAL = {
    "focus": ("scaffolding", False),
    "probing": ("rigor", False),
    "telling": ("scaffolding", True),
    "generic": ("neither", False),
}
_MOVE = re.compile(r"\s*\((focus|probing|telling|generic)\)", re.IGNORECASE)
_SPEAKER = re.compile(r"^[^\S\n]*(Tutor|Student):", re.MULTILINE | re.IGNORECASE)


class LabelledReply(Frozen):
    after: int  # How many of its dialogue's lines came before it.
    text: str
    need: Need | None = None
    labels: Labels
    as_given: str  # The label in its source's own words.


class LabelledDialogue(Frozen):
    lines: tuple[tuple[Speaker, str], ...]
    replies: tuple[LabelledReply, ...]


class LabelledSet(Frozen):
    name: str
    about: str  # Who gave the labels, and how they are read.
    dialogues: tuple[LabelledDialogue, ...]


class _Record(Foreign):
    @abstractmethod
    def dialogue(self) -> LabelledDialogue: ...


class _Said(MomentLine):
    turn_number: int = 0


class ReplyLine(_Record):
    """A JSON line for `stratl moments check-judge`, with `direction`, `over_scaffolds` or both.

    The command also reads two public sets as they are published, whose labels only resemble the
    judge's. Of MathDial (Macina et al. 2023), labelled by its teachers, focus is scaffolding,
    probing is rigor, telling is scaffolding that over-scaffolds, and generic is neither. Of MRBench
    (Maurya et al. 2025), labelled by its annotators, revealing the answer is over-scaffolding.
    """

    context: tuple[_Said, ...] = Field(min_length=1, max_length=MAX_TURNS)
    """The conversation before the reply, as a list of `role` and `text`."""
    reply: Annotated[Text, Field(min_length=1)]
    """The tutor's reply."""
    need: Annotated[Need | None, AnyCase] = None
    """What the student needed, which the judge is told."""
    direction: Annotated[Literal[Need, "both", "neither"] | None, AnyCase] = None
    """Which way the reply goes."""
    over_scaffolds: bool | None = None
    """Whether it helps more than the student needed."""

    @model_validator(mode="after")
    def _has_a_label(self) -> "ReplyLine":
        if self.direction is None and self.over_scaffolds is None:
            raise MistakeAt(("direction",), "give it, or over_scaffolds, or both.")
        return self

    def dialogue(self) -> LabelledDialogue:
        over = {True: "over-scaffolds", False: "does not over-scaffold", None: ""}
        reply = LabelledReply(
            after=len(self.context),
            text=self.reply,
            need=self.need,
            labels=_labels(self.direction, self.over_scaffolds),
            as_given="; ".join(filter(None, (self.direction, over[self.over_scaffolds]))),
        )
        return LabelledDialogue(
            lines=tuple((it.role, it.text) for it in self.context), replies=(reply,)
        )


class _MathDial(_Record):
    question: Text
    student_incorrect_solution: Text
    conversation: Whole

    def dialogue(self) -> LabelledDialogue:
        lines: list[tuple[Speaker, str]] = [("tutor", self.question)]
        lines.append(("student", self.student_incorrect_solution))
        replies = []
        for said in self.conversation.split("|EOM|"):
            speaker, _, text = said.partition(":")
            is_teacher = speaker.strip().lower() == "teacher"  # Some students go by a name.
            if is_teacher and (move := _MOVE.match(text)):
                text, given = text[move.end() :].strip(), move[1].lower()
                labels = _labels(*_MATHDIAL[given])
                reply = LabelledReply(after=len(lines), text=text, labels=labels, as_given=given)
                replies += [reply] * bool(text)
            lines.append(("tutor" if is_teacher else "student", text.strip()))
        return LabelledDialogue(lines=tuple(lines), replies=tuple(replies))


class _Annotation(Foreign):
    reveals: Text = Field(alias="Revealing_of_the_Answer", pattern=r"(?i)^\s*(yes|no)\b")


class _Response(Foreign):
    response: Text
    annotation: _Annotation


class _MRBench(_Record):
    conversation_history: Whole
    anno_llm_responses: dict[str, _Response]

    def dialogue(self) -> LabelledDialogue:
        _, *parts = _SPEAKER.split(self.conversation_history)
        lines = tuple(
            ("tutor" if who.lower() == "tutor" else "student", text.strip())
            for who, text in zip(parts[::2], parts[1::2], strict=True)
        )
        replies = (
            LabelledReply(
                after=len(lines),
                text=it.response,
                labels={"over-scaffolds": reveals},
                as_given="reveals the answer" if reveals else "does not reveal the answer",
            )
            for it in self.anno_llm_responses.values()
            for reveals in [it.annotation.reveals.strip().lower().startswith("yes")]
            if it.response.strip()
        )
        return LabelledDialogue.model_validate({"lines": lines, "replies": tuple(replies)})


# By a key that only such a line has.
_PUBLISHED: dict[str, tuple[type[_Record], str, str]] = {
    "student_incorrect_solution": (
        _MathDial,
        "MathDial",
        "MathDial's teachers labelled their own moves (Macina et al. 2023). Focus is read as "
        "scaffolding, probing as rigor, telling as scaffolding that over-scaffolds, and generic as "
        "neither. Those categories only resemble the judge's, so even a right judge would differ.",
    ),
    "anno_llm_responses": (
        _MRBench,
        "MRBench",
        "MRBench's annotators labelled whether a reply reveals the answer (Maurya et al. 2025), "
        "which is read as over-scaffolding. A reply can over-scaffold without that, so even a "
        "right judge would differ.",
    ),
}


def read_replies(path: Path) -> LabelledSet:
    kind: tuple[type[_Record], str, str]
    kind, dialogues, count = (ReplyLine, path.name, "The labels are the file's own."), [], 0
    records = json_records(read_text(path, MAX_JSON_LINES_BYTES), name_of(path))
    for number, (where, fields) in enumerate(records):
        if number == 0 and "reply" not in fields:
            if not (known := [it for key, it in _PUBLISHED.items() if key in fields]):
                raise UserError(
                    f"{where}: this is in no known format. Give MathDial's lines, MRBench's list, "
                    "or lines with context, reply, and direction or over_scaffolds."
                )
            kind = known[0]
        dialogues.append(checked_json(kind[0], fields, where).dialogue())
        if (count := count + len(dialogues[-1].replies)) > MAX_REPLIES:
            raise UserError(f"{name_of(path)} has more than {MAX_REPLIES:,} replies.")
    if not count:
        raise UserError(f"{name_of(path)} has no labelled replies.")
    return LabelledSet(name=kind[1], about=kind[2], dialogues=tuple(dialogues))


def _labels(direction: str | None, over_scaffolds: bool | None) -> Labels:
    labels: Labels = {}
    if direction:
        labels["scaffolds"] = direction in ("scaffolding", "both")
        labels["pushes for rigor"] = direction in ("rigor", "both")
    return labels if over_scaffolds is None else labels | {"over-scaffolds": over_scaffolds}
