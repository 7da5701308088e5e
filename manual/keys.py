"""The keys of a pydantic model, each with its meaning, its default and what it takes."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, SecretStr
from pydantic.fields import FieldInfo

from manual.markdown import code, either, number, table
from manual.source import Undescribed, attribute_docstrings

Shape = type[BaseModel]
Links = Mapping[Shape, str]  # To where each is described.
_BOUNDS = ("ge", "gt", "le", "max_length")
_PLAIN = {bool: "yes or no", date: "a date, as `2031-07-31`", Path: "a path", SecretStr: "text"}


class Key(NamedTuple):
    name: str
    meaning: str
    default: str
    field: FieldInfo


def keys_of(shape: Shape, common: Mapping[str, str] | None = None) -> list[Key]:
    """`common` has the meanings of keys that need no description of their own."""
    return [key_of(shape, name, common or {}) for name in shape.model_fields]


def key_of(shape: Shape, name: str, common: Mapping[str, str]) -> Key:
    field = shape.model_fields[name]
    words = attribute_docstrings(shape).get(name) or field.description or common.get(name)
    if not words:
        raise Undescribed(f"{shape.__module__}.{shape.__name__}.{name}")
    meaning, default = split_default(words)
    return Key(field.alias or name, meaning, default or _default(field), field)


def split_default(words: str) -> tuple[str, str]:
    """A description may end in "Default: ...", where the default is not a plain value."""
    meaning, _, default = words.partition(" Default: ")
    return meaning, default.removesuffix(".")


def key_table(keys: Sequence[Key], links: Links, heading: str = "Key") -> str:
    needed_first = sorted(keys, key=lambda key: not key.default.startswith("needed"))
    rows = [
        (code(name), meaning, _takes(field.annotation, field.metadata, links), default)
        for name, meaning, default, field in needed_first
    ]
    return table((heading, "Meaning", "Takes", "Default"), rows)


def shapes_in(annotation: Any) -> Iterator[Shape]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from shapes_in(argument)


def span(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else f"up to {number(high)}"
    if high is None:
        return f"{number(low)} or more"
    return number(low) if low == high else f"{number(low)} to {number(high)}"


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "needed"
    match field.default:
        case bool():
            return "yes" if field.default else "no"
        case int() | float():
            return number(field.default)
        case str() if field.default:
            return code(field.default)
    return "none"


def _takes(annotation: Any, metadata: Sequence[Any], links: Links) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _takes(arguments[0], [*metadata, *arguments[1:]], links)
    if origin in (Union, UnionType):
        kinds = [_takes(each, metadata, links) for each in arguments if each is not NoneType]
        return (", or " if "yes or no" in kinds else " or ").join(filter(None, kinds))
    if origin is Literal:
        return either([code(choice) for choice in arguments if choice != ""])
    bounds = _bounds(metadata)
    most = span(None, bounds.get("max_length"))
    if origin in (tuple, list, dict):
        whole = "a mapping" if origin is dict else "a list"
        each = _takes(arguments[1 if origin is dict else 0], (), links)
        whole += f" of {most}" if most else ""
        return f"{whole}; each: {each}" if each not in ("", "text") else whole
    if "gt" in bounds:
        return f"above {bounds['gt']}, {span(None, bounds['le'])}"
    if annotation in (int, float):
        return span(bounds.get("ge"), bounds.get("le")) or "a number"
    if annotation is str:
        return _spelling(metadata) or (f"{most} characters" if most else "text")
    return {**_PLAIN, **links}.get(annotation, "")


def _bounds(metadata: Sequence[Any]) -> dict[str, float]:
    bounds: dict[str, float] = {}
    for part in metadata:
        if isinstance(part, FieldInfo):
            bounds |= _bounds(part.metadata)
        for name in _BOUNDS:
            if (value := getattr(part, name, None)) is not None:
                bounds[name] = value
    return bounds


def _spelling(metadata: Sequence[Any]) -> str:
    """The advice that `app.files.fields.spelt` gives when a name is wrong."""
    checks: list[Callable[..., Any]] = [
        part.func for part in metadata if isinstance(part, AfterValidator)
    ]
    for check in checks:
        if advice := inspect.getclosurevars(check).nonlocals.get("advice"):
            return (
                str(advice)
                .removeprefix("use ")
                .removeprefix("give each feature ")
                .split(", such as")[0]
            )
    return ""
