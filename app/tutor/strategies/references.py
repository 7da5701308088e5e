"""Check that each name in a strategy stands for something.

This reads the strategy as it was written, so that one mistake does not hide the others.
"""

from collections.abc import Iterator
from typing import Any

from app.files.fields import in_any_case
from app.files.mistakes import MistakeAt, Place, suggestion
from app.tutor.strategies.logic import KEYWORDS, parse
from app.tutor.vocabulary import one_or_more, paper_vocabulary

ANY = "any"

_NAME_INTENTS = {
    "arrows": ("from", "unless", "to"),
    "fallbacks": ("to",),
    "displacements": ("by", "drop"),
    "guards": ("unless",),
    "intents": ("contradicts",),
}


def wrong_references(written: dict[str, Any]) -> Iterator[MistakeAt]:
    if isinstance(written["features"], dict):
        yield from _of_features(written)
    if isinstance(written["intents"], dict):
        yield from _of_intents(written)
    yield from _of_trials(written)


def _of_features(written: dict[str, Any]) -> Iterator[MistakeAt]:
    letters = {in_any_case(letter): letter for letter in written["features"]}
    for place, name in _texts(written, "features", "name"):
        if name in KEYWORDS or name in letters:
            yield MistakeAt(place, f"the name {name!r} is taken.")
        letters[name] = place[1]
    sections = ("implications", "arrows", "fallbacks")
    conditions = [found for section in sections for found in _texts(written, section, "when")]
    for place, when in (*conditions, *_in_trials(written, "success")):
        try:
            parse(when, letters)
        except ValueError as error:
            yield MistakeAt(place, str(error))
    for place, letter in _texts(written, "implications", "then"):
        if len(letter) == 1 and letter not in letters:
            yield MistakeAt(place, f"{letter!r} is not a feature.")


def _of_intents(written: dict[str, Any]) -> Iterator[MistakeAt]:
    intents = set(map(in_any_case, written["intents"]))
    if ANY in intents:
        yield MistakeAt(("intents", ANY), f"the name {ANY!r} is taken.")
    uses: list[tuple[Place, Any]] = [(("start",), written.get("start"))]
    for section, keys in _NAME_INTENTS.items():
        uses += (use for key in keys for use in _values(written, section, key))
    for place, value in (*uses, *_in_trials(written, "otherwise")):
        known = intents | {ANY} if place[-1] == "from" else intents
        single = place[-1] in ("to", "drop", "otherwise")
        names = [value] if single else one_or_more(value)
        if not isinstance(names, list):
            continue
        for number, name in enumerate(map(in_any_case, names)):
            if isinstance(name, str) and name and name not in known:
                cause = _not_an_intent(name[:80], known)
                yield MistakeAt(place if single else (*place, number), cause)


def _of_trials(written: dict[str, Any]) -> Iterator[MistakeAt]:
    seen = set()
    for place, name in _in_trials(written, "id"):
        if name in seen:
            yield MistakeAt(place, f"another trial has the id {name[:80]!r} too.")
        seen.add(name)
    own = {place[1]: name for place, name in _texts(written, "arrows", "to")}
    for place, name in _in_trials(written, "otherwise"):
        if name and name == own.get(place[1]):
            yield MistakeAt(place, f"the arrow leads to {name[:80]!r} too, so nothing is compared.")


def _in_trials(written: dict[str, Any], key: str) -> Iterator[tuple[Place, str]]:
    for place, trial in _values(written, "arrows", "trial"):
        if isinstance(trial, dict) and isinstance(trial.get(key), str):
            yield (*place, key), in_any_case(trial[key])


def _not_an_intent(name: str, known: set[str]) -> str:
    if name in paper_vocabulary().intents:
        return (
            f"{name!r} is not an intent of this strategy. Define it, or choose another. "
            "In a file, `extends: paper` keeps the paper's intents."
        )
    return f"{name!r} is not an intent; {suggestion(name, known)}"


def _values(written: dict[str, Any], section: str, key: str) -> Iterator[tuple[Place, Any]]:
    rows = written.get(section)
    if isinstance(rows, list | dict):
        for label, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
            if isinstance(row, dict) and key in row:
                yield (section, label, key), row[key]


def _texts(written: dict[str, Any], section: str, key: str) -> Iterator[tuple[Place, str]]:
    for place, value in _values(written, section, key):
        if isinstance(value, str):
            yield place, in_any_case(value)
