"""What a strategy speaks of: the student's features, and the tutor's intents."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from app.content.problem import ProblemKind
from app.files.fields import AnyCase, MayBeEmpty, schema_of, spelt
from app.files.reading import read_yaml
from app.frozen import Frozen

_LETTER, _NAME = "[a-z]", "[a-z][a-z0-9_]{1,63}"


def one_or_more(names: Any) -> Any:
    return names.replace(",", " ").split() if isinstance(names, str) else names


def as_intent(intent: Any) -> Any:
    """An intent may be written as its instruction alone."""
    return {"instruction": intent} if isinstance(intent, str) else intent


Letter = Annotated[
    str, spelt(_LETTER, "give each feature one letter, a to z"), AnyCase, schema_of(_LETTER)
]
Name = Annotated[
    str,
    spelt(_NAME, "use 2 to 64 letters, digits and _, starting with a letter, such as give_hint"),
    AnyCase,
    schema_of(_NAME),
]
Names = Annotated[
    tuple[Name, ...], BeforeValidator(one_or_more, json_schema_input_type=str | list[Name])
]
Condition = Annotated[
    str, Field(description="Features joined by and, or, not and brackets; or the word always.")
]


class Feature(Frozen):
    """Something that the tracer looks for in the student's latest message."""

    name: Name
    description: str = Field(description='It continues "The student ...".')


class Implication(Frozen):
    """On this kind of problem, one more feature holds whenever the condition does."""

    problem_kind: Annotated[ProblemKind, AnyCase]
    when: Condition
    then: Letter


class Intent(Frozen):
    """One thing that the tutor tries to do in its next message."""

    group: str = ""
    instruction: str = Field(default="", description="What is added to the tutor's prompt.")
    contradicts: Names = Field(default=(), description="The check warns if they can meet.")


class Guard(Frozen):
    """Added whenever any intent is selected, unless one of the named intents is."""

    instruction: str
    unless: Names = ()


class Vocabulary(Frozen):
    features: dict[Letter, Feature]
    implications: Annotated[tuple[Implication, ...], MayBeEmpty]
    intents: dict[
        Name, Annotated[Intent, BeforeValidator(as_intent, json_schema_input_type=str | Intent)]
    ]
    guards: Annotated[tuple[Guard, ...], MayBeEmpty]


@cache
def paper_vocabulary() -> Vocabulary:
    return read_yaml(Path(__file__).with_name("vocabulary.yaml"), Vocabulary)
