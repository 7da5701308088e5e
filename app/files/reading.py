"""Read what users hand in, however it was saved."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.errors import UserError
from app.files.decoding import decoded
from app.files.mistakes import Mistakes, Shape, checked, in_json, path_of, suggestion
from app.files.yaml_documents import MAX_YAML_BYTES, Document, parse_yaml

MAX_JSON_LINES_BYTES = 64_000_000
"""Bytes in a file of JSON lines, moments or problems. A zip counts as unpacked, and must be packed
with deflate or not at all, as a workbook must.
"""
MAX_LINES = 2_500_000
"""Lines in a file of JSON lines."""
MAX_JSON_VALUES = 200_000
"""Values in one JSON object."""
MAX_JSON_DEPTH = 50
"""Levels of nesting in one JSON object."""
MAX_FIELDS_NAMED = 5

_TOO_DEEP = f"it is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
# What comes along when a file is pasted from a chat, a web page or a word processor.
_CODE_FENCE = re.compile(r"\A(\s*+)```\w*[ \t]*(\n.*\n)```\s*\Z", re.DOTALL)


def find_file(name_or_path: str, bundled: Path, kind: str) -> Path:
    """The bundled file of that name, or else the user's own."""
    files = {path.stem.lower(): path for path in bundled.glob("*.yaml")}
    if name_or_path.strip().lower() in files:
        return files[name_or_path.strip().lower()]
    try:
        if name_or_path == "-" or Path(name_or_path).exists():
            return Path(name_or_path)
    except OSError:
        pass
    raise UserError(
        f"There is no {kind} or file named {name_or_path[:200]!r}; "
        + suggestion(name_or_path[:200], (path.stem for path in files.values()))
    )


def read_text(path: Path, max_bytes: int) -> str:
    return as_text(read_bytes(path, max_bytes), name_of(path), max_bytes)


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """A file's, or standard input's for `-`. One more than `max_bytes` shows that it has more."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(max_bytes + 1)
        with path.open("rb") as file:
            return file.read(max_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def as_text(data: bytes, name: str, max_bytes: int) -> str:
    """With plain line feeds."""
    if len(data) > max_bytes:
        raise UserError(f"{name} is larger than the limit of {max_bytes:,} bytes.")
    return tidied(decoded(data, name).text, name)


def tidied(text: str, name: str) -> str:
    """A decoded file's text, with plain line feeds and no code fence around it."""
    if "\0" in text:
        raise UserError(f"{name} is not a text file. Save it as UTF-8 text.")
    return _CODE_FENCE.sub(r"\1\2", text.replace("\r\n", "\n").replace("\r", "\n"))


def split_lines(text: str, name: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise UserError(f"{name} has more than the limit of {MAX_LINES:,} lines.")
    return text.split("\n")


def read_document(path: Path) -> Document:
    return parse_yaml(read_text(path, MAX_YAML_BYTES), name_of(path))


def read_yaml(path: Path, shape: type[Shape]) -> Shape:
    return read_document(path).read(shape)


def read_json_lines(path: Path, shape: type[Shape]) -> Iterator[tuple[str, Shape]]:
    """Each line that is not blank or a comment, after the words that say where it is."""
    for where, fields in json_lines(read_text(path, MAX_JSON_LINES_BYTES), name_of(path)):
        try:
            yield where, checked(shape, fields)
        except Mistakes as mistakes:
            raise UserError(f"{where}: {mistakes}") from None


def json_lines(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, line in enumerate(split_lines(text, name), start=1):
        if not line.strip() or line.lstrip().startswith(("#", "//")):
            continue
        where = f"{name}, line {number}"
        if line.lstrip().startswith("["):
            raise UserError(f"{where}: expected a JSON object on each line, not a list of them.")
        try:
            fields = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            cause = _not_json(error)
            raise UserError(f"{where}: this is not one line of JSON ({cause}).") from None
        yield where, json_object(fields, where)


def json_records(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """From JSON lines, a list of objects, or one object that spreads over several lines."""
    first = text.lstrip().partition("\n")[0].rstrip()
    if not (first.startswith("[") or first == "{" or (first[:1] == "{" and first[-1] == ",")):
        yield from json_lines(text, name)
        return
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), _not_json(error)
        raise UserError(f"{name}, line {line}: this is not JSON ({cause}).") from None
    for number, fields in enumerate(whole if isinstance(whole, list) else [whole], 1):
        where = f"{name}, item {number}" if isinstance(whole, list) else name
        yield where, json_object(fields, where)


def json_object(given: Any, where: str) -> dict[str, Any]:
    """With its own keys in lower case. Checking its shape costs far more than parsing it did."""
    if not isinstance(given, dict):
        raise UserError(f"{where}: expected a JSON object, such as {{...}}.")
    level: list[Any] = [given]
    count = 0
    for _ in range(MAX_JSON_DEPTH):
        if (count := count + sum(map(len, level))) > MAX_JSON_VALUES:
            raise UserError(f"{where}: it has more than the limit of {MAX_JSON_VALUES:,} values.")
        inner = (it for each in level for it in (each.values() if type(each) is dict else each))
        if not (level := [it for it in inner if isinstance(it, dict | list)]):
            return {key.strip().lower(): value for key, value in given.items()}
    raise UserError(f"{where}: {_TOO_DEEP}.")


def _not_json(error: ValueError | RecursionError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number in it is too long"


def checked_json(shape: type[Shape], fields: Any, where: str) -> Shape:
    """A mistake names its field's whole path, which nested JSON needs."""
    try:
        return checked(shape, fields)
    except Mistakes as mistakes:
        found = (
            f"{where}, field {path_of(it.place)}: {in_json(it)}" if it.place else f"{where}: {it}"
            for it in mistakes.found[:MAX_FIELDS_NAMED]
        )
        raise UserError("\n".join(found)) from None


def name_of(path: Path) -> str:
    return "Standard input" if str(path) == "-" else str(path)
