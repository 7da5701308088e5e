"""Lessons as a form holds them: in the shape of their file, but perhaps half-written."""

from collections.abc import Iterable, Sequence
from itertools import count

from pydantic import BaseModel, ConfigDict

from app.study.built_in_texts import AGREEMENT, scale_in
from app.study.languages import LANGUAGES
from app.study.questions import Question
from app.study.steps import STEP_KINDS, StepKind
from app.web.staff.workbench.strategy_form import Written

QUESTION_FIELDS = (
    *("id", "text", "kind", "answer", "tolerance"),
    *("options", "several", "shuffle", "open", "sketch", "points", "subscale"),
)
ITEM_FIELDS = ("id", "text", "kind", "labels", "optional", "subscale", "reversed")


class FormDraft(BaseModel):
    # A key that a file gains and the form does not must fail, and not be lost.
    model_config = ConfigDict(extra="forbid")


class QuestionDraft(FormDraft):
    """Its kind's key is there even while it is empty."""

    id: str
    text: str = ""
    answer: str | list[str] = ""
    tolerance: float | str = 0.0
    options: list[str] | None = None
    several: bool = False
    shuffle: bool = False
    open: str | None = None
    sketch: bool = False
    points: float | str = 1.0
    subscale: str = ""

    @classmethod
    def from_row(cls, row: Written) -> "QuestionDraft":
        """The fields of the other kinds are hidden, so what is in them is left out."""
        answer = _lines(row["answer"])
        kinds: dict[str, Written] = {
            "choice": {
                "answer": answer,
                "options": _lines(row["options"]),
                "several": bool(row["several"] or answer[1:]),
                "shuffle": bool(row["shuffle"]),
            },
            "open": {"open": row["open"], "sketch": bool(row["sketch"])},
        }
        own = kinds.get(row["kind"], {"answer": answer, "tolerance": row["tolerance"] or 0})
        shared = {key: row[key] for key in ("id", "text", "subscale")}
        return cls(points=row["points"] or 1, **shared, **own)

    @property
    def row(self) -> Written:
        kind = "value" if self.options is None else "choice"
        return self.model_dump() | {
            "kind": kind if self.open is None else "open",
            "answer": self.answer if isinstance(self.answer, str) else "\n".join(self.answer),
            "options": "\n".join(self.options or ()),
            "open": self.open or "",
            "points": str(self.points).removesuffix(".0"),
        }

    @property
    def unchecked(self) -> Question:
        return Question.model_construct(**self.model_dump(exclude_none=True))


class ItemDraft(FormDraft):
    id: str
    text: str = ""
    scale: list[str] | None = None
    options: list[str] | None = None
    free_text: bool = False
    optional: bool = False
    subscale: str = ""
    reversed: bool = False

    @classmethod
    def from_row(cls, row: Written) -> "ItemDraft":
        labels = [label.strip() for label in _lines(row["labels"])]
        scored = {"scale": labels, "subscale": row["subscale"], "reversed": bool(row["reversed"])}
        how: dict[str, Written] = {"scale": scored, "options": {"options": labels}}
        kind = how.get(row["kind"], {"free_text": True})
        return cls(id=row["id"], text=row["text"], optional=bool(row["optional"]), **kind)

    @classmethod
    def new(cls, name: str, language: str) -> "ItemDraft":
        return cls(
            id=name, scale=[*scale_in(language if language in LANGUAGES else "en", AGREEMENT)]
        )

    @property
    def row(self) -> Written:
        kinds = (kind for kind in ("scale", "options") if getattr(self, kind) is not None)
        labels = "\n".join(self.scale or self.options or ())
        shown = {"kind": next(kinds, "free_text"), "labels": labels}
        return self.model_dump(include={*ITEM_FIELDS}) | shown


class StepDraft(FormDraft):
    """Its kind's key is there even while it is empty. Its problems are all given by name."""

    id: str
    title: str = ""
    page: str | None = None
    problems: list[str] | None = None
    teacher: str | None = None
    test: list[QuestionDraft] | None = None
    questionnaire: list[ItemDraft] | None = None
    give: str = "one"
    minutes: int | str | None = None
    min_messages: int | str | None = None
    min_minutes: int | str | None = None
    feedback: bool = True
    sketch: bool = False
    only: list[str] = []

    @property
    def kind(self) -> StepKind:
        return next((kind for kind in STEP_KINDS if getattr(self, kind) is not None), "page")

    def is_for(self, condition: str) -> bool:
        return not self.only or condition.lower() in map(str.lower, self.only)

    def choices_among(self, conditions: Iterable[str]) -> dict[str, str]:
        """For `only`, which keeps a name as it was spelt, since that is part of the hash."""
        spelt = {name.lower(): name for name in self.only}
        return {spelt.get(name.lower(), name): name for name in map(str.strip, conditions)}


class LessonDraft(FormDraft):
    id: str
    catch_up: bool = False
    steps: list[StepDraft]


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def steps_in(lessons: Sequence[LessonDraft]) -> list[StepDraft]:
    return [step for lesson in lessons for step in lesson.steps]


def short_form_drafts(shown: Written) -> list[LessonDraft]:
    """The lessons that the short form's fields stand for, as in `short_form_lessons`."""
    tests = {
        sitting: StepDraft(id=sitting, test=[*map(QuestionDraft.from_row, shown[sitting])])
        for sitting in ("pretest", "posttest")
    }
    items = [*map(ItemDraft.from_row, shown["questionnaire"])]
    steps = [tests["pretest"]] if shown["pretest"] else []
    steps.append(StepDraft(id="problems", problems=shown["problems"]))
    if items:
        steps.append(StepDraft(id="questionnaire", questionnaire=items))
    last = [tests["posttest"]] if shown["posttest"] else []
    if last and shown["posttest_later"]:
        return [
            LessonDraft(id="lesson", steps=steps),
            LessonDraft(id="later", catch_up=True, steps=last),
        ]
    return [LessonDraft(id="lesson", steps=[*steps, *last])]


def free_name(stem: str, taken: Iterable[str]) -> str:
    names = {name.strip().lower() for name in taken}
    numbered = (f"{stem}{number}" for number in count(1))
    return next(name for name in numbered if name.lower() not in names)
