"""Notice words that suggest self-harm, abuse or bullying, in English, French and German.

These rules do not understand negation or quotation, and read "kms" straight after a number as
kilometres. They find about half of even plain messages, and more phrases do not raise that. So
`meaning.py` reads what they let pass.
"""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Literal

from app.files.reading import read_yaml
from app.frozen import Frozen
from app.safety.phrases import Phrases, Written

RULES = Path(__file__).with_name("distress.yaml")


class Distress(StrEnum):
    SELF_HARM = "self_harm"
    ABUSE = "abuse"
    BULLYING = "bullying"


@dataclass(frozen=True)
class Worry:
    kind: Distress
    words: str  # With the message before, if it took both.


class _Language(Frozen):
    lists: dict[str, str]
    phrases: dict[Literal["self_harm", "abuse", "bullying", "harmless"], list[str]]


class _Rules(Frozen):
    often_misspelt: str
    languages: dict[str, _Language]


def distress_in(text: str) -> Distress | None:
    """The gravest that it suggests."""
    found: dict[str, list[range]] = defaultdict(list)
    for match in _phrases().matches(text):
        found[match.label].append(match.places)
    harmless = {place for places in found["harmless"] for place in places}
    return next((it for it in Distress if any(map(harmless.isdisjoint, found[it]))), None)


@cache
def _phrases() -> Phrases:
    rules = read_yaml(RULES, _Rules)
    sources = (
        Written({str(label): found for label, found in it.phrases.items()}, it.lists)
        for it in rules.languages.values()
    )
    return Phrases(sources, rules.often_misspelt)
