"""Write files into a user's folder, replacing only those that we wrote and that nobody changed.

A manifest beside them holds their hashes. Each command has its own, so they may share a folder.
"""

import contextlib
import hashlib
from collections.abc import Collection, Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from app.errors import UserError
from app.files.scratch import scratch_folder
from app.frozen import Frozen, off_unless_given

MANIFEST, ANALYSIS_MANIFEST = "manifest.json", "analysis-manifest.json"
MAX_MANIFEST_BYTES = 10_000_000
"""Bytes in an export's or an analysis's manifest. A larger one counts as someone else's file."""


class Origin(Frozen):
    """The study whose data the files hold, as it was then."""

    key: str
    """It stays the same when the study is renamed, and no other study gets it."""
    slug: str
    """The study's slug."""
    erased_at: datetime | None
    """When its students' data was erased, if it was."""
    withdrawn: int = off_unless_given(0)
    """How many of its students had withdrawn. It is left out if none had."""


class Manifest(Frozen):
    """An export to the same folder replaces only files that it wrote and that nobody has changed.

    It removes those that it no longer has, so no withdrawn student's words stay, and leaves all
    others alone. It stops, and changes nothing, at an edited file, at someone else's file under a
    name that it needs, at another study's export, and at this study's export from before its data
    was erased. A killed export leaves a hidden `.unfinished-…` folder, which the next one removes.
    An analysis and a set of moments keep to the same rule, with `analysis-manifest.json` and
    `moments.written.json`.
    """

    format: Literal[1]
    """The version of this format."""
    study: Origin | None = off_unless_given(None)
    """The study whose data the files hold."""
    files: dict[str, str]
    """The SHA-256 of every other file that was written, by its name."""


@contextlib.contextmanager
def replacing(
    out: Path, what: str, manifest: str = MANIFEST, origin: Origin | None = None
) -> Iterator[Path]:
    """Yields a folder to fill. Its files then take the place of all that `manifest` lists.

    None of those stays, since it may hold a withdrawn student's words. After a refusal, or a
    failure to fill the folder, `out` is as it was. A study's data replaces only its own.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
        # Before the work too, which may take minutes.
        _earlier_files(out, what, manifest, origin, ())
        with scratch_folder(out) as scratch:
            yield scratch
            written = {
                name: sha256_of(file) for name, file in _contents(scratch, None) if file.is_file()
            }
            listing = Manifest(format=1, study=origin, files=written).model_dump_json(indent=2)
            (scratch / manifest).write_bytes(f"{listing}\n".encode())
            # In this order, wherever a kill falls, the manifest lists each file that is there.
            for name in _earlier_files(out, what, manifest, origin, written):
                (out / name).unlink()
                if "/" in name:
                    with contextlib.suppress(OSError):  # It has other files.
                        (out / name).parent.rmdir()
            for name in (manifest, *written):
                (out / name).parent.mkdir(exist_ok=True)
                (scratch / name).replace(out / name)
    except OSError as error:
        raise UserError(f"Cannot write {what} to {out}: {error.strerror}.") from None


def read_manifest(path: Path) -> dict[str, str] | None:
    """Each file's hash, by its name. None if there is no manifest of ours at that path."""
    manifest = _read(path)
    return manifest.files if manifest else None


def origin_in(folder: Path) -> Origin | None:
    manifest = _read(folder / MANIFEST)
    return manifest.study if manifest else None


def remove_written(folder: Path, manifest: str) -> None:
    """Those of its files that nobody changed."""
    if (hashes := read_manifest(folder / manifest)) is None:
        return
    for name, path in [*_contents(folder, ())]:
        if name in hashes and _is_as_written(path, hashes[name]):
            path.unlink()


def _read(path: Path) -> Manifest | None:
    if not path.is_file():
        return None
    with path.open("rb") as file, contextlib.suppress(ValidationError):
        return Manifest.model_validate_json(file.read(MAX_MANIFEST_BYTES))
    return None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_as_written(path: Path, sha256: str) -> bool:
    return path.is_file() and sha256_of(path) == sha256


def _earlier_files(
    out: Path, what: str, manifest: str, origin: Origin | None, new: Collection[str]
) -> list[str]:
    """Those that may go. It refuses if any other is in the way."""
    listed = _read(out / manifest)
    hashes = listed.files if listed else {}
    # In any letter case, since to Windows, to macOS and to the analysis those are one file.
    needed = {name.casefold() for name in (manifest, *hashes, *new)}
    earlier, changed, others = list[str](), list[str](), list[str]()
    folders = {name.partition("/")[0] for name in needed if "/" in name}
    for name, path in _contents(out, folders):
        if name in hashes:
            (earlier if _is_as_written(path, hashes[name]) else changed).append(name)
        elif name.casefold() in folders or (
            name.casefold() in needed and (name != manifest or listed is None)
        ):
            others.append(name)
    causes = []
    if earlier and listed and origin and (lost := _lost(listed.study, origin)):
        causes.append(lost)
    if changed:
        causes.append(f"{', '.join(changed)}, which someone changed after StratL wrote there")
    if others:
        causes.append(f"{', '.join(others)}, which StratL has no record of writing")
    if causes:
        raise UserError(
            f"Cannot write {what} to {out}: it would replace {', and '.join(causes)}. "
            "Nothing was changed. Choose another folder, or move what you want to keep out of it."
        )
    return earlier


def _contents(folder: Path, entered: Collection[str] | None) -> Iterator[tuple[str, Path]]:
    """By name. The files of each folder in `entered`, or else of all, stand in its place."""
    for path in sorted(folder.iterdir()):
        if path.is_dir() and not path.is_symlink() and (entered is None or path.name in entered):
            yield from ((f"{path.name}/{file.name}", file) for file in sorted(path.iterdir()))
        else:
            yield path.name, path


def _lost(held: Origin | None, new: Origin) -> str:
    """What the folder may hold the only copy of."""
    if held is None:
        return "files that do not say which study they are of"
    if held.key != new.key:
        named = "that was also called" if held.slug == new.slug else "called"
        return f"the data of another study, {named} {held.slug[:80]!r}"
    if held.erased_at != new.erased_at:
        return "students' data that has since been erased from the server"
    return ""
