"""Name what differs between two runs' settings."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

_LONGEST_SHOWN = 60


class ChangedSetting(NamedTuple):
    setting: str
    first: str
    second: str


def differences(first: Any, second: Any) -> list[ChangedSetting]:
    """The plainest first: a changed model comes before each prompt that follows from it."""
    return sorted(_walk(first, second, ()), key=lambda it: it.setting.count("."))


def _walk(first: Any, second: Any, path: tuple[str, ...]) -> Iterator[ChangedSetting]:
    if first == second:
        return
    if (names := _names(first)) is not None and (others := _names(second)) is not None:
        if names != others:
            yield ChangedSetting(".".join(path), *_apart(", ".join(names), ", ".join(others)))
        first, second = dict(zip(names, first, strict=True)), dict(zip(others, second, strict=True))
        for name in filter(second.__contains__, first):
            yield from _walk(first[name], second[name], (*path, name))
    elif isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from _walk(first.get(key), second.get(key), (*path, key))
    else:
        yield ChangedSetting(".".join(path), *_apart(_text(first), _text(second)))


def _names(parts: Any) -> list[str] | None:
    """Of a list of named things, such as conditions."""
    if not (isinstance(parts, list) and all(isinstance(it, dict) for it in parts)):
        return None
    names = [it.get("id") or it.get("name") for it in parts]
    return [*map(str, names)] if all(names) and len({*map(str, names)}) == len(names) else None


def _text(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(it, str) for it in value):
        value = ", ".join(value)
    if value is None or value == "":
        return "none"
    return " ".join(value.split()) if isinstance(value, str) else json.dumps(value)


def _apart(first: str, second: str) -> tuple[str, str]:
    """Long texts are shown from a little before where they part."""
    alike = next(
        (n for n, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]),
        min(len(first), len(second)),
    )
    start = max(0, alike - 20) if max(len(first), len(second)) > _LONGEST_SHOWN else 0

    def shown(text: str) -> str:
        end = start + _LONGEST_SHOWN
        return "..." * bool(start) + text[start:end] + "..." * (len(text) > end)

    return shown(first), shown(second)
