"""What a sentence speaks of: ideas, which have many wordings, and the stems of its other words."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from app.text.words import plain, stems

Terms = frozenset[str]

# Students show most of their steps in signs.
_SIGNS = {"^2": "#square", "/": "#divide", "*": "#multiply", "+": "#add", "|": "#absolute"}
_SUBTRACTION = re.compile(r"[\d)] ?- ?[\d(]")
# Whoever takes a difference or a ratio compares.
_COMPARING = frozenset({"#difference", "#divide"})


@dataclass(frozen=True)
class _Lexicon:
    ideas: re.Pattern[str]
    telling: Terms
    methods: dict[str, re.Pattern[str]]
    cues: dict[str, re.Pattern[str]]
    empty: Terms


@cache
def _lexicon() -> _Lexicon:
    lists = yaml.safe_load(Path(__file__).with_name("terms.yaml").read_bytes())
    ideas = "|".join(f"(?P<{name}>{words})" for name, words in lists["ideas"].items())
    return _Lexicon(
        ideas=_pattern(rf"(?:{ideas})\w*"),
        telling=frozenset(f"#{idea}" for idea in lists["telling"]),
        methods={name: _pattern(words) for name, words in lists["methods"].items()},
        cues={name: _pattern(words) for name, words in lists["cues"].items()},
        empty=stems(lists["empty"]),
    )


def _pattern(listed: str) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + listed.replace("| ", "|") + ")")


def terms_in(text: str) -> Terms:
    """An idea starts with "#"."""
    lexicon, text = _lexicon(), plain(text)
    ideas = {f"#{match.lastgroup}" for match in lexicon.ideas.finditer(text)}
    others = stems(lexicon.ideas.sub(" ", text)) - lexicon.empty
    return others | ideas | ({"#compare"} if ideas & _COMPARING else set())


def terms_of_step(text: str) -> Terms:
    """A step that says how to compare must not count that twice."""
    terms = terms_in(text)
    return terms - {"#compare"} if terms & _COMPARING else terms


def ideas_in_signs(signs: str) -> Terms:
    shown = {idea for sign, idea in _SIGNS.items() if sign in signs}
    return frozenset(shown) | (terms_in("subtract") if _SUBTRACTION.search(signs) else frozenset())


def is_idea(term: str) -> bool:
    return term.startswith("#")


def is_telling(term: str) -> bool:
    return term in _lexicon().telling


def methods_in(text: str) -> frozenset[str]:
    text = plain(text)
    return frozenset(name for name, method in _lexicon().methods.items() if method.search(text))


def has_cue(name: str, text: str) -> bool:
    """`text` is `plain`."""
    return bool(_lexicon().cues[name].search(text))
