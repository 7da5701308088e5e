"""YAML, read so that each mistake has its line, and written so that it reads back the same.

A study, condition, strategy, problem, persona or mode is a YAML file. It may be UTF-8, UTF-16 or
Windows-1252, with keys in any letter case, and may hold no aliases (`*name`). Each mistake, up to
{app.files.mistakes.MAX_MISTAKES}, is reported with its line. A mistake in the YAML itself hides the
others. A key that would have no effect is refused, with the reason.
"""

import contextlib
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from app.errors import UserError
from app.files.decoding import storable
from app.files.mistakes import MistakeAt, Mistakes, Place, Shape, checked
from app.files.pictures.picture import Picture

MAX_YAML_BYTES = 256_000
"""Bytes in the YAML file of a strategy, condition, problem, study, persona or mode."""
MAX_YAML_DEPTH = 12
"""Levels of nesting in a YAML file."""
MAX_YAML_VALUES = 60_000
"""Keys and values in a YAML file."""

_LAYOUT = re.compile(r"^[ \xa0-]*(?:\w+:[ \xa0]+)?", re.MULTILINE)


class FileMistakes(UserError):
    def __init__(self, name: str, found: list[tuple[int, str]]) -> None:
        self.found = sorted(found, key=lambda mistake: mistake[0])
        lines = [f"{name}, line {line}: {cause}" for line, cause in self.found]
        count = [f"{name} has these mistakes:"] if len(lines) > 1 else []
        super().__init__("\n".join([*count, *lines]))


@dataclass
class Document:
    name: str
    content: Any = None
    lines: dict[Place, int] = field(default_factory=dict)
    repeats: list[tuple[int, str]] = field(default_factory=list)
    pictures: dict[str, Picture] = field(default_factory=dict)  # Those that came with it, by id.

    def line(self, place: Place) -> int:
        """Of that part, or else of the nearest part that holds it."""
        starts = (place[:length] for length in range(len(place), -1, -1))
        return next(self.lines[start] for start in starts if start in self.lines)

    def read(self, shape: type[Shape]) -> Shape:
        with self.with_lines():
            value = checked(shape, self.content)
        if self.repeats:
            raise self.refusal([])
        return value

    @contextlib.contextmanager
    def with_lines(self) -> Iterator[None]:
        """`Mistakes` in what this file holds become its refusal."""
        try:
            yield
        except Mistakes as mistakes:
            raise self.refusal(mistakes.found) from None

    def refusal(self, mistakes: list[MistakeAt]) -> FileMistakes:
        found = [(self.line(mistake.place), str(mistake)) for mistake in mistakes]
        return FileMistakes(self.name, self.repeats + found)


def parse_yaml(text: str, name: str) -> Document:
    # YAML does not take a no-break space for a space.
    text = _LAYOUT.sub(lambda it: it[0].replace("\xa0", " "), text)
    try:
        root = yaml.compose(text, _Reader)
    except _Refused as refused:
        raise FileMistakes(name, [refused.mistake]) from None
    except yaml.MarkedYAMLError as error:
        raise FileMistakes(name, [_syntax_mistake(error)]) from None
    except yaml.YAMLError:
        raise UserError(f"{name} holds a control character, which YAML forbids.") from None
    if root is None:
        raise UserError(f"{name} is empty.")
    document = Document(name)
    document.content = _plain(document, root, ())
    return document


def write_yaml(content: dict[str, Any]) -> str:
    return yaml.dump(
        content,
        Dumper=_Writer,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=False,
        width=math.inf,
    )


def _syntax_mistake(error: yaml.MarkedYAMLError) -> tuple[int, str]:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    cause = f"this is not YAML: {error.problem}."
    if "'\\t'" in cause:
        cause += " Indent with spaces, not tabs."
    elif "mapping values" in cause:
        cause += " Check the indentation, and put text that holds a colon in quotes."
    elif "got '?'" in cause:
        cause += " Within brackets, put text that holds a question mark in quotes."
    elif "escape" in cause:
        cause += " Put text that holds a backslash in single quotes, not double."
    elif error.context_mark and error.context_mark.line + 1 < line:
        cause += f" The cause may be in what starts on line {error.context_mark.line + 1}."
    return line, cause


class _Reader(yaml.BaseLoader):
    """Aliases and nesting would let a small file grow without bound."""

    depth = values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        self.values += 1
        if isinstance(event, yaml.AliasEvent):
            raise _Refused(event, "aliases (*name) are not supported; write the value out.")
        if isinstance(event, yaml.CollectionStartEvent) and self.depth == MAX_YAML_DEPTH:
            raise _Refused(event, f"nested deeper than the limit of {MAX_YAML_DEPTH} levels.")
        if self.values > MAX_YAML_VALUES:
            raise _Refused(event, f"more than the limit of {MAX_YAML_VALUES:,} keys and values.")
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def fetch_more_tokens(self) -> None:
        try:
            super().fetch_more_tokens()
        except (ValueError, OverflowError):  # As from "\UFFFFFFFF", which PyYAML does not expect.
            problem = "a number is too large for its escape or directive"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=self.get_mark()) from None


class _Refused(Exception):
    def __init__(self, event: Any, cause: str) -> None:
        self.mistake = (event.start_mark.line + 1, cause)


def _plain(document: Document, node: yaml.Node, place: Place) -> Any:
    # Scalars stay text until the shape says otherwise: YAML would read `no` and `1.10` wrongly.
    document.lines.setdefault(place, node.start_mark.line + 1)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(document, item, (*place, n)) for n, item in enumerate(node.value)]
    if not isinstance(node, yaml.MappingNode):
        return storable(node.value)
    fields = {}
    for key_node, value in node.value:
        key, line = storable(str(key_node.value)).strip().lower(), key_node.start_mark.line + 1
        if key in fields:
            document.repeats.append((line, f"{key[:80]!r} is given twice."))
            continue
        document.lines[(*place, key)] = line
        fields[key] = _plain(document, value, (*place, key))
    return fields


class _Writer(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_text(self, text: str) -> yaml.Node:
        odd = not text.replace("\n", "").isprintable()
        style = '"' if odd else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_items(self, items: list[Any]) -> yaml.Node:
        names = all(isinstance(item, str) and item.isidentifier() for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=names)


_Writer.add_representer(str, _Writer.represent_text)
_Writer.add_representer(list, _Writer.represent_items)
