"""A teaching strategy: a graph of intents, whose arrows have conditions on the features."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import to_jsonable_python

from app.files.fields import Format, MayBeEmpty, MayHaveComma, in_any_case
from app.files.mistakes import MAX_MISTAKES, Mistakes, explain, suggestion
from app.files.reading import find_file, read_yaml
from app.frozen import Frozen, off_unless_given
from app.tutor.strategies.logic import Test, parse_when
from app.tutor.strategies.references import wrong_references
from app.tutor.vocabulary import Condition, Name, Names, Vocabulary, as_intent, paper_vocabulary

STRATEGIES = Path(__file__).parent


class ArrowTrial(Frozen):
    """Each time that the arrow holds, a draw picks its own intent or another."""

    id: Name = Field(
        description="Its name in the results. Conditions that share an id must have the same "
        "trial, and are pooled."
    )
    chance: Annotated[float, MayHaveComma] = Field(
        default=0.5, ge=0.1, le=0.9, description="The chance that the arrow's own intent is drawn."
    )
    otherwise: Annotated[Name | None, BeforeValidator(lambda name: name or None)] = Field(
        default=None,
        description="The other intent. With none, that side selects nothing, and no fallback is"
        " tried.",
    )
    success: Condition = Field(
        description="A test of the features of the student's next message, written as an "
        "arrow's `when` is. With no next message, there is no success."
    )


class Arrow(Frozen):
    """An arrow selects an intent, if it starts from a current one and its `when` holds."""

    model_config = ConfigDict(serialize_by_alias=True)

    sources: Names = Field(
        alias="from",
        min_length=1,
        description="The intents that it starts from, or the word `any`.",
    )
    unless: Names = Field(
        default=(), description="The arrow is off while one of these intents is current."
    )
    when: Condition = Field(
        description="Features, by letter or name, joined by `not`, `and`, `or` (binding in that"
        " order) and brackets; or the word `always`."
    )
    to: Name = Field(description="The intent that it selects.")
    trial: ArrowTrial | None = off_unless_given(
        None, description="Draw between this arrow's intent and another, each time that it holds."
    )

    @cached_property
    def other_side(self) -> "Arrow | None":
        """What fires when its trial does not draw `to`."""
        if not (self.trial and self.trial.otherwise):
            return None
        return Arrow.model_validate(self.model_dump() | {"to": self.trial.otherwise})


class Fallback(Frozen):
    """A fallback is tried only when no arrow held."""

    when: Condition
    to: Name = Field(description="The intent that it selects.")


Rule = Arrow | Fallback


class Displacement(Frozen):
    """If an intent in `by` is selected, `drop` is not."""

    by: Names = Field(description="The intents that displace it.")
    drop: Name = Field(description="The intent that is displaced.")


class Strategy(Vocabulary):
    """A teaching strategy: a graph of what the tutor tries to do next, given what the student did.

    Features and intents that it leaves out are those of the paper, Puech et al. (2025).
    """

    model_config = ConfigDict(
        json_schema_extra={
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "required": ["name", "start", "arrows"],
        }
    )

    format: Format = 1
    name: str = Field(
        min_length=1,
        max_length=100,
        description="Its name. The editor saves under up to 64 letters, digits, `-` and `_`.",
    )
    title: str = Field(default="", description="Its name for people.")
    description: str = Field(default="", description="What it does, for people.")
    # Used up by reading: a stored strategy holds all that it took from the paper.
    extends: Literal["paper"] | None = Field(
        default=None,
        exclude=True,
        description="Add your features and intents to the paper's, or change those of the same "
        "key. Without it, yours replace them.",
    )
    start: Names = Field(description="The intents that are current before the first turn.")
    arrows: Annotated[tuple[Arrow, ...], MayBeEmpty] = Field(
        description="The rules that select the next intents. Every arrow that holds selects its"
        " own, and no intent lasts without one."
    )
    fallbacks: Annotated[tuple[Fallback, ...], MayBeEmpty] = Field(
        default=(), description="Rules that are tried only if no arrow holds."
    )
    displacements: Annotated[tuple[Displacement, ...], MayBeEmpty] = Field(
        default=(), description="Intents that give way to others."
    )

    @model_validator(mode="wrap")
    @classmethod
    def _with_every_mistake(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(given, dict):
            return validate(given)
        written = _with_the_papers_vocabulary(given)
        mistakes = list(islice(wrong_references(to_jsonable_python(written)), MAX_MISTAKES))
        try:
            strategy = validate(written)
        except ValidationError as error:
            # A name that stands for nothing need not be called misspelt as well.
            named = {mistake.place for mistake in mistakes}
            others = (mistake for mistake in explain(error, cls) if mistake.place not in named)
            raise Mistakes([*others, *mistakes]) from None
        if mistakes:
            raise Mistakes(mistakes)
        return strategy

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (*self.arrows, *self.fallbacks)

    @cached_property
    def sides(self) -> tuple[Rule, ...]:
        """All that can fire: the rules, and then the other sides of their trials."""
        return (*self.rules, *filter(None, (arrow.other_side for arrow in self.arrows)))

    @cached_property
    def tried_arrows(self) -> dict[str, Arrow]:
        """By their trials' ids."""
        return {arrow.trial.id: arrow for arrow in self.arrows if arrow.trial}

    @cached_property
    def trials(self) -> dict[str, ArrowTrial]:
        return {arrow.trial.id: arrow.trial for arrow in self.arrows if arrow.trial}

    @cached_property
    def letters(self) -> dict[str, str]:
        """Each feature's letter, by its letter and by its name."""
        names = {feature.name: letter for letter, feature in self.features.items()}
        return {letter: letter for letter in self.features} | names

    @cached_property
    def tests(self) -> dict[str, Test]:
        """Each condition, parsed, by its text."""
        conditions = {rule.when for rule in self.implications} | {rule.when for rule in self.rules}
        conditions |= {trial.success for trial in self.trials.values()}
        return {when: parse_when(when, self.letters) for when in conditions}

    def by_name(self, when: str) -> str:
        """A condition, with each feature's name in place of its letter."""

        def named(word: re.Match[str]) -> str:
            feature = self.features.get(word[0].lower())
            return feature.name if feature else word[0]

        return re.sub(r"\w+", named, when)

    def read_features(self, written: str | Iterable[str]) -> frozenset[str]:
        """The letters in `"ag"`, `"a, g"` or `["A", "asks_how"]`."""
        text = written if isinstance(written, str) else " ".join(written)
        found: set[str] = set()
        for word in text.lower().replace(",", " ").split():
            # In a list, letters that are out of order spell a word, such as "bad".
            letters = sorted(word) if isinstance(written, str) else list(word)
            if word in self.letters:
                found.add(self.letters[word])
            elif letters == sorted(self.features.keys() & set(word)):
                found.update(word)
            else:
                known = suggestion(word[:80], self.features if len(word) < 4 else self.letters)
                raise ValueError(f"{word[:80]!r} is not a feature or a set of them; {known}")
        return frozenset(found)

    def read_intents(self, written: Iterable[str]) -> frozenset[str]:
        names = frozenset(map(in_any_case, written))
        for name in sorted(names - self.intents.keys()):
            known = suggestion(name[:80], self.intents)
            raise ValueError(f"{name[:80]!r} is not an intent; {known}")
        return names


def load_strategy(name_or_path: str) -> Strategy:
    return read_yaml(find_file(name_or_path, STRATEGIES, "strategy"), Strategy)


def _with_the_papers_vocabulary(given: dict[str, Any]) -> dict[str, Any]:
    paper, written = paper_vocabulary().model_dump(), dict(given)
    # A misspelt value is reported, and is taken as meant so that it causes no other mistakes.
    extends = bool(written.get("extends"))
    if in_any_case(written.get("extends")) in ("paper", ""):
        del written["extends"]
    # The paper's implications and guards name its own features and intents, so go with them.
    for section, dependent in (("features", "implications"), ("intents", "guards")):
        own = written.get(section, "")
        inherits = own == "" or (extends and isinstance(own, dict))
        written.setdefault(dependent, paper[dependent] if inherits else ())
        if inherits:
            written[section] = rows = paper[section]
            for key, row in (own or {}).items():
                row = as_intent(row) if section == "intents" else row
                rows[key] = rows.get(key, {}) | row if isinstance(row, dict) else row
    return written
