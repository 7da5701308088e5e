"""Read a set of moments from a file, a folder or a zip, and hold it to its manifest."""

import hashlib
import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

from pydantic import AliasChoices, Field

from app.content.problem import Problem
from app.errors import UserError
from app.files.archives import Archive
from app.files.fields import AnyCase, Foreign
from app.files.reading import (
    MAX_JSON_LINES_BYTES,
    as_text,
    checked_json,
    json_lines,
    json_object,
    name_of,
    read_bytes,
)
from app.moments.moment import Moment, Sound
from app.moments.moment_set import MOMENTS_FILE, MomentSet, content_hash

MAX_MOMENTS = 5000
"""Moments in a set."""
MAX_MANIFEST_BYTES = 8_000_000
"""Bytes in the manifest of a set of moments."""

# One object whose list of moments comes before any other list.
_WEBSITE = re.compile(r'\s*+\{[^\[]{0,10000}"moments"\s*+:\s*+\[', re.IGNORECASE)

Words = Annotated[str, Field(max_length=2000), Sound]


class _Provenance(Foreign):
    origin: Words = ""
    problems: tuple[Problem, ...] = ()
    problem_of: dict[str, int] = Field(default_factory=dict)


class _Manifest(Foreign):
    name: Words | None = None
    record_count: int | None = Field(None, validation_alias=AliasChoices("record_count", "n"))
    content_hash: Annotated[str | None, AnyCase] = None
    file_sha256: Annotated[str | None, AnyCase] = None
    provenance: _Provenance | None = None


@dataclass(frozen=True)
class _File:
    name: str
    data: bytes


def read_moments(path: Path) -> MomentSet:
    lines, beside = _files_at(path)
    text = as_text(lines.data, lines.name, MAX_JSON_LINES_BYTES)
    _refuse_website_layout(text, lines.name)
    records, moments = list[dict[str, Any]](), dict[str, tuple[str, Moment]]()
    for where, record in json_lines(text, lines.name):
        if len(records) == MAX_MOMENTS:
            raise UserError(f"{lines.name} has more than {MAX_MOMENTS:,} moments.")
        moment = _moment(record, where)
        if moment.id in moments:
            first = moments[moment.id][0].rpartition(", ")[2]
            raise UserError(f"{where}, field id: {first} has the same id. Give each its own.")
        records.append(record)
        moments[moment.id] = where, moment
    manifest = _manifest(beside) if beside else _Manifest()
    if beside and (fault := _mismatch(manifest, lines.data, text, records)):
        raise UserError(
            f"{lines.name} does not match its manifest, {beside.name}: {fault}. Get both again. "
            "If you changed the moments on purpose, remove the manifest."
        )
    if not moments:
        raise UserError(f"{lines.name} has no moments.")
    source = manifest.provenance or _Provenance()
    problems = dict(enumerate(source.problems))
    return MomentSet(
        name=manifest.name or Path(lines.name).stem,
        moments=tuple(it for _, it in moments.values()),
        problems={it: problems[n] for it, n in source.problem_of.items() if n in problems},
        origin=source.origin,
    )


def _refuse_website_layout(text: str, name: str) -> None:
    if _WEBSITE.match(text):
        raise UserError(
            f"{name} is in the layout of the TutorMoments website's moments.json, which has no "
            f"personas for the students. Use the data set's {MOMENTS_FILE}, whose lines have id, "
            "context, dimension, student and rubric."
        )


def _moment(record: dict[str, Any], where: str) -> Moment:
    if "situation_type" in record and "context" not in record:
        raise UserError(
            f"{where}: this is the layout of TutorMoments' second release, which has no personas "
            "and is scored otherwise. Use the first release, whose lines have id, context, "
            "dimension, student and rubric."
        )
    return checked_json(Moment, record, where)


def _manifest(file: _File) -> _Manifest:
    try:
        fields = json.loads(as_text(file.data, file.name, MAX_MANIFEST_BYTES))
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise UserError(f"{file.name} is not a JSON object, so its hashes cannot be checked.")
    return checked_json(_Manifest, json_object(fields, file.name), file.name)


def _mismatch(manifest: _Manifest, data: bytes, text: str, records: list[dict[str, Any]]) -> str:
    # An editor or git may change the encoding and the line ends, and nothing else.
    forms = (data, text.encode(), f"{text.strip()}\n".encode())
    hashes = [hashlib.sha256(it).hexdigest() for it in forms]
    if manifest.file_sha256 and manifest.file_sha256.removeprefix("sha256:") not in hashes:
        return f"its hash is {hashes[0]}, but file_sha256 is {manifest.file_sha256[:80]!r}"
    stated = manifest.content_hash
    if stated and (found := content_hash(records)) != stated.removeprefix("sha256:"):
        return f"the hash of its content is {found}, but content_hash is {stated[:80]!r}"
    if manifest.record_count not in (None, len(records)):
        return f"record_count is {manifest.record_count}, but it has {len(records):,}"
    return ""


def _files_at(path: Path) -> tuple[_File, _File | None]:
    """The lines, and their manifest if they have one."""
    try:
        if path.is_dir():
            path /= _lines_among([it.name for it in path.iterdir()], path)
        elif path.is_file() and zipfile.is_zipfile(path):
            return _unzipped(path)
        lines = _File(name_of(path), read_bytes(path, MAX_JSON_LINES_BYTES))
        beside = (path.with_name(it) for it in _manifest_names(path.name) if str(path) != "-")
        found = next((it for it in beside if it.is_file()), None)
    except OSError as error:
        raise UserError(f"Cannot read {str(path)[:200]}: {error.strerror}.") from None
    return lines, _File(str(found), read_bytes(found, MAX_MANIFEST_BYTES)) if found else None


def _unzipped(path: Path) -> tuple[_File, _File | None]:
    def read(name: str, most: int) -> _File:
        with archive.open(name) as file:
            return _File(f"{path}/{name[:200]}", file.read(most + 1))

    try:
        with Archive(path) as archive:
            inside = archive.namelist()
            lines = PurePosixPath(name := _lines_among(inside, path))
            beside = (str(lines.with_name(it)) for it in _manifest_names(lines.name))
            found = next((it for it in beside if it in inside), None)
            manifest = read(found, MAX_MANIFEST_BYTES) if found else None
            return read(name, MAX_JSON_LINES_BYTES), manifest
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise UserError(
            f"{path} is a damaged or locked zip file, or is packed in an unusual way. Unzip it."
        ) from None


def _lines_among(names: list[str], place: Path) -> str:
    # A Mac adds a hidden twin of each file.
    names = [it for it in names if not PurePosixPath(it).name.startswith(".")]
    usual = [it for it in names if PurePosixPath(it).name.lower() == MOMENTS_FILE]
    found = usual or [it for it in names if it.lower().endswith(".jsonl")]
    if len(found) != 1:
        raise UserError(f"{place} should hold one {MOMENTS_FILE}. Name the file of moments itself.")
    return found[0]


def _manifest_names(lines: str) -> list[str]:
    own = [f"{PurePosixPath(lines).stem}.manifest.json"]
    return own + ["manifest.json"] * (lines.lower() == MOMENTS_FILE)
