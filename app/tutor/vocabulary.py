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
    """A feature is something that the tracer looks for in the student's latest message."""

    name: Name = Field(description="A name that arrows may use in place of its letter.")
    description: str = Field(
        description='What the tracer looks for. It continues "The student ...".'
    )


class Implication(Frozen):
    """On one kind of problem, one more feature holds whenever `when` does."""

    problem_kind: Annotated[ProblemKind, AnyCase] = Field(
        description="The kind of problem on which it applies."
    )
    when: Condition
    then: Letter = Field(description="The letter of the feature that then holds too.")


class Intent(Frozen):
    """An intent is one thing that the tutor tries to do in its next message."""

    group: str = Field(
        default="", description="A name for its kind, such as `scaffolding` or `affective`."
    )
    instruction: str = Field(default="", description="What is added to the tutor's prompt.")
    contradicts: Names = Field(
        default=(),
        description="Other intents. The check warns if one can be selected together with it.",
    )


class Guard(Frozen):
    """A guard is an instruction that goes with any intent, but for those that it names."""

    instruction: str = Field(description="What is added to the tutor's prompt.")
    unless: Names = Field(
        default=(), description="It is left out while one of these intents is selected."
    )


class Vocabulary(Frozen):
    features: dict[Letter, Feature] = Field(
        description="What the tracer looks for, by letter, a to z. Default: the paper's."
    )
    implications: Annotated[tuple[Implication, ...], MayBeEmpty] = Field(
        description="Features that follow from others. Default: the paper's, with its features."
    )
    intents: dict[
        Name, Annotated[Intent, BeforeValidator(as_intent, json_schema_input_type=str | Intent)]
    ] = Field(
        description="What the tutor can try to do, by name. Each is an instruction, or has the "
        "keys of an intent. Default: the paper's."
    )
    guards: Annotated[tuple[Guard, ...], MayBeEmpty] = Field(
        description="Instructions that go with any intent. Default: the paper's, with its intents."
    )


@cache
def paper_vocabulary() -> Vocabulary:
    return read_yaml(Path(__file__).with_name("vocabulary.yaml"), Vocabulary)
