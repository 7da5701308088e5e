"""Say what is wrong with what a user wrote, and where, in their words and not a library's."""

import bisect
import difflib
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

MAX_MISTAKES = 50
MAX_CHOICES_SHOWN = 40

Shape = TypeVar("Shape", bound=BaseModel)
Place = tuple[str | int, ...]

_CAUSES = {
    "string_too_short": "it is empty.",
    "too_short": "at least one is needed.",
    "string_too_long": "it may have at most {max_length} characters.",
    "bool_parsing": "write yes or no.",
    "tuple_type": "write a list, with `- ` before each item.",
    "string_type": "write text. If it holds a colon or starts with a bracket, put it in quotes.",
}
_NUMBERS = {"int_parsing": "a whole number", "float_parsing": "a number"}
_IN_JSON = {
    _CAUSES["tuple_type"]: "write a list, as [...].",
    _CAUSES["string_type"]: "write text, in double quotes.",
    _CAUSES["bool_parsing"]: "write true or false.",
    "should hold `key: value` pairs.": "write an object, as {...}.",
}


class MistakeAt(ValueError):
    """Raised by a check of the whole file, to point at the part that is wrong."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(cause)
        self.place = place


class Mistakes(ValueError):
    """All that one check found, so that they can be mended in one go."""

    def __init__(self, found: Iterable[MistakeAt]) -> None:
        self.found = list(found)[:MAX_MISTAKES]
        super().__init__(" ".join(map(str, self.found)))


class WarningAt(NamedTuple):
    """A warning: it is allowed, but is probably not what was meant."""

    place: Place
    text: str


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = sorted(known)
    if near := _nearest(name, names):
        return f"did you mean {near!r}?"
    more = ", and more" if len(names) > MAX_CHOICES_SHOWN else ""
    return f"the choices are {', '.join(names[:MAX_CHOICES_SHOWN]) or 'none'}{more}."


def checked(shape: type[Shape], given: Any) -> Shape:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        raise Mistakes(explain(error, shape)) from None


def path_of(place: Place) -> str:
    return "".join(f"[{it}]" if isinstance(it, int) else f".{it[:80]}" for it in place).lstrip(".")


def in_json(mistake: MistakeAt) -> str:
    """Its cause, without its key, and with advice that suits JSON."""
    key = next((it for it in reversed(mistake.place) if isinstance(it, str)), "")
    cause = str(mistake).removeprefix(f"{key}: ").removeprefix(f"{key} ")
    return "it is missing." if cause == f"{key!r} is missing." else _IN_JSON.get(cause, cause)


def explain(error: ValidationError, shape: type[BaseModel]) -> list[MistakeAt]:
    details = error.errors()[: 2 * MAX_MISTAKES]
    # A misspelt key also makes one go missing, and a wrong item also makes its list too short.
    echoes = {("too_short", it["loc"][:n]) for it in details for n in range(len(it["loc"]))}
    for place in (it["loc"] for it in details if it["type"] == "extra_forbidden"):
        if meant := _nearest(str(place[-1]), _keys_beside(shape, place)):
            echoes.add(("missing", (*place[:-1], meant)))
    found: list[MistakeAt] = []
    for detail in details:
        place, raised = detail["loc"], detail.get("ctx", {}).get("error")
        if isinstance(raised, MistakeAt | Mistakes):
            inner = raised.found if isinstance(raised, Mistakes) else [raised]
            found += (MistakeAt((*place, *it.place), str(it)) for it in inner)
        elif (detail["type"], place) not in echoes:
            found.append(MistakeAt(place, _cause(detail, shape)))
    return found


def _cause(detail: ErrorDetails, shape: type[BaseModel]) -> str:
    place, kind, context = detail["loc"], detail["type"], detail.get("ctx", {})
    names = [part for part in place if isinstance(part, str) and part != "[key]"]
    key, given = names[-1][:80] if names else "the file", str(detail["input"])[:80]
    if kind == "missing":
        return f"{key!r} is missing."
    if kind == "extra_forbidden":
        return f"{key!r} is not a known key; {suggestion(key, _keys_beside(shape, place))}"
    if kind in ("model_type", "dict_type"):
        return f"{key} should hold `key: value` pairs."
    if kind == "literal_error":
        choices = re.findall("'([^']*)'", context["expected"])
        near = _nearest(given, choices)
        advice = f"did you mean {near!r}?" if near else f"write {context['expected']}."
        return f"{key}: {given!r} is not a choice; {advice}"
    if kind in _NUMBERS and "[key]" not in place:
        field = _shape_around(shape, place).model_fields.get(key)
        return f"{key}: write {_NUMBERS[kind]}{_range_and_example(field) if field else ''}."
    cause = _CAUSES[kind].format(**context) if kind in _CAUSES else context.get("error")
    words = str(cause or detail["msg"].replace("Input", "it"))
    return ("" if "[key]" in place else f"{key}: ") + words + ("" if words[-1] in ".?" else ".")


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_case = {each.lower(): each for each in known}
    wanted, names = name[:80].lower(), sorted(by_case)
    # Among thousands, only its neighbours in the alphabet, so that a refusal stays quick.
    middle = bisect.bisect(names, wanted)
    near = difflib.get_close_matches(wanted, names[max(0, middle - 100) : middle + 100], n=1)
    return by_case[near[0]] if near else None


def _range_and_example(field: FieldInfo) -> str:
    bounds = dict(_bounds_in(field))
    words = f" from {bounds['ge']:,} to {bounds['le']:,}" if {"ge", "le"} <= bounds.keys() else ""
    return f"{words}, such as {field.default:,}" if type(field.default) in (int, float) else words


def _bounds_in(part: Any) -> Iterator[tuple[str, float]]:
    """Of a field, however deep in its type they are."""
    yield from ((name, getattr(part, name)) for name in ("ge", "le") if hasattr(part, name))
    inner = (part.annotation, *part.metadata) if isinstance(part, FieldInfo) else get_args(part)
    for each in inner:
        yield from _bounds_in(each)


def _keys_beside(shape: type[BaseModel], place: Place) -> list[str]:
    fields = _shape_around(shape, place).model_fields
    return [field.alias or name for name, field in fields.items()]


def _shape_around(shape: type[BaseModel], place: Place) -> type[BaseModel]:
    for part in place[:-1]:
        if field := shape.model_fields.get(str(part)):
            shape = _shape_in(field.annotation) or shape
    return shape


def _shape_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_shape_in, get_args(annotation))), None)
