"""Write files into a user's folder, replacing only those that we wrote and that nobody changed.

A manifest beside them holds their hashes. Each command has its own, so they may share a folder.
"""

import contextlib
import hashlib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from app.db.scratch import scratch_folder
from app.errors import UserError
from app.frozen import Frozen

MANIFEST = "manifest.json"
MAX_MANIFEST_BYTES = 10_000_000


class Manifest(Frozen):
    format: Literal[1]
    files: dict[str, str]


@contextlib.contextmanager
def replacing(out: Path, what: str, manifest: str = MANIFEST) -> Iterator[Path]:
    """Yields a folder to fill. Its files then take the place of all that `manifest` lists.

    None of those stays, since it may hold a withdrawn student's words. After a refusal, or a
    failure to fill the folder, `out` is as it was.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
        _earlier_files(out, what, manifest, ())  # Before the work too, which may take minutes.
        with scratch_folder(out) as scratch:
            yield scratch
            written = {file.name: sha256_of(file) for file in sorted(scratch.iterdir())}
            listing = Manifest(format=1, files=written).model_dump_json(indent=2)
            (scratch / manifest).write_bytes(f"{listing}\n".encode())
            # In this order, wherever a kill falls, the manifest lists each file that is there.
            for name in _earlier_files(out, what, manifest, written):
                (out / name).unlink()
            for name in (manifest, *written):
                (scratch / name).replace(out / name)
    except OSError as error:
        raise UserError(f"Cannot write {what} to {out}: {error.strerror}.") from None


def read_manifest(path: Path) -> dict[str, str] | None:
    """Each file's hash, by its name. None if there is no manifest of ours at that path."""
    if not path.is_file():
        return None
    with path.open("rb") as file, contextlib.suppress(ValidationError):
        return Manifest.model_validate_json(file.read(MAX_MANIFEST_BYTES)).files
    return None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _earlier_files(out: Path, what: str, manifest: str, new: Collection[str]) -> list[str]:
    """Those that may go. It refuses if any other is in the way."""
    listed = read_manifest(out / manifest)
    hashes = listed or {}
    # In any letter case, since to Windows, to macOS and to the analysis those are one file.
    needed = {name.casefold() for name in (manifest, *hashes, *new)}
    earlier, changed, others = list[str](), list[str](), list[str]()
    for path in sorted(out.iterdir()):
        if path.name in hashes:
            is_as_written = path.is_file() and sha256_of(path) == hashes[path.name]
            (earlier if is_as_written else changed).append(path.name)
        elif path.name.casefold() in needed and (path.name != manifest or listed is None):
            others.append(path.name)
    causes = []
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
