"""A study's or a problem's file, with the pictures that lie beside it or that it carries.

A file that StratL gives out ends in `figures:`, so that it is whole on another server. That key is
no part of the study, and is taken off before the rest is read.
"""

import base64
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from unicodedata import normalize

from app.errors import UserError
from app.files.mistakes import MistakeAt, Place
from app.files.pictures.picture import MAX_PICTURE_BYTES
from app.files.pictures.reading import PictureFile, PictureRefused, read_pictures
from app.files.reading import as_text, name_of, read_bytes
from app.files.yaml_documents import MAX_YAML_BYTES, Document, parse_yaml
from app.text.figures import FIGURE_ID, Mention, mentions_in, replaced

# Of one study or problem, as they are kept.
MAX_FIGURES = 200
"""Figures in a study or a problem."""
MAX_FIGURES_BYTES = 20_000_000
"""Bytes in all of a study's or a problem's figures, as they are kept."""
# Base64 takes four bytes for three.
MAX_FILE_BYTES = 28_000_000
"""Bytes in a YAML file that carries its figures."""
MAX_PICTURES_BYTES = 100_000_000
"""Bytes in all the pictures beside one file, before they are scaled down."""
FIGURES = "figures"  # The key, and the folder of an export.

_NOTE = "# The pictures that the texts above name. Leave these lines as they are."
_CARRIED = re.compile(rf"^{FIGURES}:[ \t]*+\n(?:[ \t\xa0][^\n]*+(?:\n|\Z)|\n)++", re.MULTILINE)
_ENTRY = re.compile(rf"""^[ \t\xa0]++["']?({FIGURE_ID})["']?:""", re.MULTILINE)

# Gives the file of that name, if there is one.
Finder = Callable[[str], bytes | None]


def read_with_figures(path: Path) -> Document:
    """Only a command may call this: a form must read no file."""
    data = read_bytes(path, MAX_FILE_BYTES)
    return parse_with_figures(data, name_of(path), lambda name: _beside(path.parent, name))


def parse_with_figures(data: bytes, name: str, find: Finder) -> Document:
    """Its texts name by content each picture that was found. The checks tell of any other."""
    is_carrying = b"figures" in data.replace(b"\0", b"")
    text = as_text(data, name, MAX_FILE_BYTES if is_carrying else MAX_YAML_BYTES)
    text, carried = _without_carried(text)
    if len(text.encode()) > MAX_YAML_BYTES and len(data) > MAX_YAML_BYTES:
        raise UserError(f"{name} is larger than the limit of {MAX_YAML_BYTES:,} bytes.")
    document = parse_yaml(text, name)
    if isinstance(document.content, dict) and isinstance(document.content.get(FIGURES), dict):
        carried |= document.content.pop(FIGURES)  # As a program may write it, on one line.
    files, places = _wanted(document, carried, find)
    try:
        read = dict(zip(files, read_pictures([*files.values()]), strict=True))
    except PictureRefused as refused:
        raise document.refusal([MistakeAt(places[refused.file.name], str(refused))]) from None

    def by_content(mention: Mention) -> str | None:
        if mention.figure or mention.target not in read:
            return None
        return f"![{mention.written}]({read[mention.target].id})"

    document.content = _rewritten(document.content, by_content)
    document.pictures = {picture.id: picture for picture in read.values()}
    return document


def carrying(file: str, figures: Mapping[str, bytes]) -> str:
    if not figures:
        return file
    lines = (f"  {name}: {base64.b64encode(data).decode()}\n" for name, data in figures.items())
    return f"{file}{_NOTE}\n{FIGURES}:\n{''.join(lines)}"


def among(files: Mapping[str, bytes]) -> Finder:
    """A browser gives no folders, so two pictures of one name cannot be told apart."""
    by_name = {_plain(name): data for name, data in files.items()}
    asked: dict[str, str] = {}

    def find(target: str) -> bytes | None:
        path = _plain(target.replace("\\", "/").removeprefix("./"))
        name = path.rpartition("/")[2]
        if name in by_name and asked.setdefault(name, path) != path:
            raise UserError(f"{target} and {asked[name]} have one file name. Rename one of them.")
        return by_name.get(name)

    return find


def _beside(folder: Path, target: str) -> bytes | None:
    path = folder / target.replace("\\", "/")
    try:
        if not path.is_file():  # As on Windows and macOS, where it may have been written.
            alike = [
                each for each in path.parent.iterdir() if _plain(each.name) == _plain(path.name)
            ]
            if len(alike) != 1 or not (path := alike[0]).is_file():
                return None
    except (OSError, ValueError):
        return None
    return read_bytes(path, MAX_PICTURE_BYTES)


def _plain(name: str) -> str:
    """macOS spells accents in two parts, and has a narrow space in a screenshot's name."""
    return normalize("NFKC", name).casefold()


def _without_carried(text: str) -> tuple[str, dict[str, Any]]:
    """YAML's reader would take a minute over megabytes. The other lines keep their numbers."""
    found = _CARRIED.search(text)
    if not found or len(parts := _ENTRY.split(found[0])) == 1:
        return text, {}
    after = text[found.end() :]
    gap = "\n" * found[0].count("\n") if after else ""
    return text[: found.start()] + gap + after, dict(zip(parts[1::2], parts[2::2], strict=True))


def _wanted(
    document: Document, carried: Mapping[str, Any], find: Finder
) -> tuple[dict[str, PictureFile], dict[str, Place]]:
    """The files that its texts name, and where each is first named."""
    files: dict[str, PictureFile] = {}
    places: dict[str, Place] = {}
    for place, text in _texts(document.content, ()):
        for mention in mentions_in(text):
            name, figure = mention.target, mention.figure
            if name in places or mention.is_outside:
                continue
            places[name] = place
            try:
                if len(places) > MAX_FIGURES:
                    raise UserError(f"it names more than the limit of {MAX_FIGURES} pictures.")
                data = _decoded(carried[figure]) if figure and figure in carried else find(name)
                if data is None and figure:
                    data = find(f"{FIGURES}/{figure}")
                if data is not None:
                    files[name] = PictureFile(name, data, figure)
                if sum(len(file.data) for file in files.values()) > MAX_PICTURES_BYTES:
                    limit = f"{MAX_PICTURES_BYTES:,} bytes"
                    raise UserError(f"its pictures' files are larger than the limit of {limit}.")
            except UserError as error:
                raise document.refusal([MistakeAt(place, str(error))]) from None
    return files, places


def _decoded(written: Any) -> bytes:
    """It skips quotes, line breaks and the like. If it is damaged, it will not match its id."""
    try:
        return base64.b64decode(str(written).replace("!!binary", "").encode("ascii", "ignore"))
    except ValueError:
        return b""


def _texts(content: Any, place: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(content, str):
        yield place, content
        return
    for key, part in content.items() if isinstance(content, dict) else enumerate(content):
        yield from _texts(part, (*place, key))


def _rewritten(content: Any, replacement: Callable[[Mention], str | None]) -> Any:
    if isinstance(content, str):
        return replaced(content, replacement)
    if isinstance(content, list):
        return [_rewritten(part, replacement) for part in content]
    return {key: _rewritten(part, replacement) for key, part in content.items()}
