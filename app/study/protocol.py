"""A study as its file and its forms describe it. `assembly` turns that into a whole design."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from app.content.problem import Problem
from app.files.fields import (
    AnyCase,
    Day,
    Format,
    MayBeBlank,
    MayBeEmpty,
    MayBeGrouped,
    MayBeOneLine,
    MayHaveComma,
    Slug,
)
from app.files.mistakes import MistakeAt, Mistakes, Place, checked, suggestion
from app.files.reading import read_yaml
from app.files.yaml_documents import write_yaml
from app.frozen import Frozen
from app.study.built_in_texts import scale_in, text_in
from app.study.conditions.condition_file import ConditionFile
from app.study.design import Design
from app.study.languages import Language
from app.study.plan import AnalysisPlan
from app.study.questionnaire import PAPER_STUDY, Item
from app.study.questions import SITTINGS, Question
from app.tutor.strategies.strategy import Strategy

MOST = {
    "conditions": 12,
    "strategies": 12,
    "problems": 40,
    "questionnaire": 100,
    "pretest": 50,
    "posttest": 50,
}
# These may change while a study is open, so they are no part of its design.
LIMITS = ("token_budget", "messages_a_minute", "price_in", "price_out")


class Arm(ConditionFile):
    """A condition that is bundled or saved, with any of its keys changed for this study."""

    based_on: str = ""
    weight: int = Field(default=1, ge=1, le=100)

    @property
    def changes(self) -> dict[str, Any]:
        own = {"format", "name", "based_on", "weight"}
        return self.model_dump(mode="json", exclude_unset=True, exclude=own)

    @property
    def tutor_keys(self) -> dict[str, Any]:
        """All that decides its tutor, which its name, weight and description do not."""
        changes = {key: value for key, value in self.changes.items() if key != "description"}
        return {"based_on": (self.based_on or self.name).lower(), **changes}

    def written(self) -> dict[str, Any]:
        base = {"based_on": self.based_on} if self.based_on else {}
        return {"name": self.name, **base, "weight": self.weight, **self.changes}


def _arm(given: Any) -> Any:
    return {"name": given.strip()} if isinstance(given, str) else given


def _problem(given: Any) -> str | Problem:
    return given.strip() if isinstance(given, str) else checked(Problem, given)


def _yes_no_or_auto(given: Any) -> bool | str:
    word = given.strip().lower() if isinstance(given, str) else given
    try:
        return "auto" if word in (None, "", "auto") else TypeAdapter(bool).validate_python(word)
    except ValueError:
        raise ValueError("write yes, no or auto") from None


Price = Annotated[Annotated[float, MayHaveComma, Field(ge=0, le=10_000)] | None, MayBeBlank]
Count = Annotated[int, MayBeGrouped, Field(ge=1, le=2_000_000_000)]


class Protocol(Frozen):
    format: Format = 1
    slug: Annotated[Slug, AnyCase]
    title: str = Field(min_length=1, max_length=200)
    language: Annotated[Language, AnyCase] = "en"
    minutes: int = Field(default=15, ge=1, le=240)
    greeting: str = Field(default="", max_length=2000)

    conditions: Annotated[tuple[Annotated[Arm, BeforeValidator(_arm)], ...], MayBeOneLine]
    problems: Annotated[
        tuple[Annotated[str | Problem, BeforeValidator(_problem)], ...], MayBeOneLine
    ]
    strategies: Annotated[tuple[Strategy, ...], MayBeEmpty] = ()

    # With `auto`, they are made equal if the conditions' tracers differ.
    equal_waits: Annotated[bool | Literal["auto"], BeforeValidator(_yes_no_or_auto)] = "auto"
    waiting_room: bool = False
    support_message: str = Field(default="", max_length=1000)

    guardian_consent: bool = False
    assent: str = Field(default="", max_length=10_000)
    masking: bool = True
    purpose: str = Field(default="", max_length=2000)
    contact: str = Field(default="", max_length=500)
    keep_until: Annotated[Day | None, MayBeBlank] = None

    pretest: Annotated[tuple[Question, ...], MayBeEmpty] = ()
    questionnaire: Annotated[tuple[Item, ...], MayBeEmpty] = ()
    posttest: Annotated[tuple[Question, ...], MayBeEmpty] = ()
    posttest_later: bool = False
    analysis: AnalysisPlan = AnalysisPlan()

    token_budget: Annotated[Count | None, MayBeBlank] = None
    messages_a_minute: Annotated[Count | None, MayBeBlank] = 20
    price_in: Price = None
    price_out: Price = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if found := [*self._miscounts(), *self._repeats(), *self._loose_ends()]:
            raise Mistakes(found)
        return self

    @property
    def outcomes(self) -> list[str]:
        tests = []
        if self.posttest:
            tests = ["posttest", "gain"] if self.pretest else ["posttest"]
        ratings = [item.id for item in self.questionnaire if item.scale]
        return ["pf_score", "n_rsms", "n_turns", *tests, *ratings]

    @property
    def price(self) -> tuple[float, float] | None:
        """Of a million tokens read, and written. None unless both are given."""
        if self.price_in is None or self.price_out is None:
            return None
        return self.price_in, self.price_out

    def written(self) -> dict[str, Any]:
        """As it is stored. A condition keeps only the keys that it changes."""
        arms = [arm.written() for arm in self.conditions]
        return self.model_dump(mode="json") | {"conditions": arms}

    def markdown(self) -> Iterator[tuple[Place, str]]:
        """The texts, apart from problems, that students see as Markdown."""
        for key in ("greeting", "assent", "support_message"):
            yield (key,), getattr(self, key)
        for sitting in SITTINGS:
            for number, question in enumerate(getattr(self, sitting)):
                yield (sitting, number, "text"), question.text

    def translated(self) -> Self:
        """With StratL's own texts in the study's language. The researcher's stay as typed."""
        language = self.language
        items = []
        for item in self.questionnaire:
            words = {"text": text_in(language, item.text), "scale": scale_in(language, item.scale)}
            items.append(item.model_copy(update=words))
        texts = {key: text_in(language, getattr(self, key)) for key in ("assent", "purpose")}
        return self.model_copy(update={**texts, "questionnaire": tuple(items)})

    def as_file(self) -> str:
        written = self.written()
        if not self.strategies:
            del written["strategies"]
        return write_yaml(written)

    def _miscounts(self) -> Iterator[MistakeAt]:
        for key, most in MOST.items():
            if len(getattr(self, key)) > most:
                yield MistakeAt((key,), f"{key}: a study may have {most} at most.")
        for key in ("conditions", "problems"):
            if not getattr(self, key):
                yield MistakeAt((key,), f"{key}: at least one is needed.")

    def _repeats(self) -> Iterator[MistakeAt]:
        for key in MOST:
            seen = set()
            for number, part in enumerate(getattr(self, key)):
                name = part if isinstance(part, str) else getattr(part, "id", None) or part.name
                if name.lower() in seen:
                    yield MistakeAt((key, number), f"{key}: {name[:80]!r} is given twice.")
                seen.add(name.lower())

    def _loose_ends(self) -> Iterator[MistakeAt]:
        if (outcome := self.analysis.primary_outcome) not in self.outcomes:
            advice = suggestion(outcome, self.outcomes)
            cause = f"primary_outcome: this study does not measure {outcome[:80]!r}; {advice}"
            yield MistakeAt(("analysis", "primary_outcome"), cause)
        for number, item in enumerate(self.questionnaire):
            if item.id in ("pf_score", "n_rsms", "n_turns", "pretest", "posttest", "gain"):
                cause = f"id: {item.id!r} is the name of another outcome."
                yield MistakeAt(("questionnaire", number, "id"), cause)
        if self.posttest_later and not self.posttest:
            yield MistakeAt(("posttest_later",), "posttest_later: there is no post-test to hold.")


def stored_protocol(written: dict[str, Any]) -> Protocol:
    # A study that was stored with no word on equal waits was designed without them.
    return Protocol.model_validate({"equal_waits": False} | written)


def paper_study(language: Language = "en") -> Protocol:
    """The template: the classroom study of Puech et al. (2025)."""
    return read_yaml(PAPER_STUDY, Protocol).model_copy(update={"language": language}).translated()


def protocol_of(slug: str, design: Design) -> Protocol:
    """For a study that was made with no file, as the demo is."""
    return Protocol(
        slug=slug,
        title=design.title,
        minutes=design.minutes,
        conditions=tuple(Arm(name=arm.name, weight=arm.weight) for arm in design.conditions),
        problems=tuple(problem.id for problem in design.problems),
        questionnaire=design.questionnaire.items,
        messages_a_minute=None,
    )
