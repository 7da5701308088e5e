"""The lab's runs inside a backup's file, in a table that is no part of the database."""

import contextlib
import filecmp
import itertools
import os
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

import sqlalchemy as sa

from app.db.backup import BESIDE_THE_DATABASE
from app.errors import UserError
from app.files.scratch import scratch_folder
from app.lab.runs.folder import RunFolder
from app.lab.runs.registry import RunRegistry, is_run_name

_PIECE_BYTES = 8_000_000
_FILES = sa.Table(
    BESIDE_THE_DATABASE,
    sa.MetaData(),
    sa.Column("run", sa.Text, primary_key=True),
    sa.Column("path", sa.Text, primary_key=True),
    sa.Column("piece", sa.Integer, primary_key=True),
    sa.Column("study_key", sa.Text, nullable=False),
    sa.Column("zipped", sa.LargeBinary, nullable=False),
)


def pack_runs(registry: RunRegistry, backup: sa.Connection) -> None:
    """One that is under way is copied as a kill would leave it, and so can be resumed."""
    _FILES.create(backup)
    for name, folder in registry.folders().items():
        status = folder.stored_status()
        own = {"run": name, "study_key": status.study_key if status else ""}
        for path in _files_in(folder):
            with contextlib.suppress(FileNotFoundError), (folder.path / path).open("rb") as file:
                pieces = iter(lambda: file.read(_PIECE_BYTES), b"")
                for number, piece in enumerate(itertools.chain([next(pieces, b"")], pieces)):
                    placed = {"path": path, "piece": number, "zipped": zlib.compress(piece, 1)}
                    backup.execute(sa.insert(_FILES), own | placed)


def runs_in(backup: sa.Connection, study_keys: Collection[str] | None = None) -> list[str]:
    if not sa.inspect(backup).has_table(_FILES.name):
        return []
    names = sa.select(_FILES.c.run).distinct().order_by(_FILES.c.run)
    if study_keys is not None:
        names = names.where(_FILES.c.study_key.in_(study_keys))
    return [*backup.scalars(names)]


@contextlib.contextmanager
def unpacking_runs(
    registry: RunRegistry, backup: sa.Connection, names: Collection[str], notes: list[str]
) -> Iterator[list[str]]:
    """They join the list only if the block succeeds. Yields the names that it will add."""
    added: dict[str, Path] = {}
    try:
        registry.prepare()
        with scratch_folder(registry.path.parent) as scratch:
            for name in names:
                _unpack(backup, name, scratch / name)
                there = registry.find(name)
                if there and _are_alike(there, RunFolder(scratch / name)):
                    continue
                new = name
                if name in (listed := registry.names()):
                    others = (f"{name[:90]}-{number}" for number in itertools.count(2))
                    taken = {*listed, *names, *added}
                    new = next(other for other in others if other not in taken)
                    notes.append(f"Another run is called {name}, so the backup's is now {new}.")
                added[new] = scratch / name
            yield [*added]
            for name, folder in added.items():
                folder.rename(registry.path / name)
    except OSError as error:
        raise UserError(f"Cannot restore the runs to {registry.path}: {error.strerror}.") from None


def _files_in(folder: RunFolder) -> list[str]:
    """Items come before calls, so that no item is copied without the calls that made it."""
    found = []
    for parent, _, names in os.walk(folder.path, onerror=_unless_deleted):
        found += [Path(parent, name).relative_to(folder.path) for name in names]
    plain = (path for path in found if not (folder.path / path).is_symlink())
    # Locks and half-written files begin with a dot.
    kept = [path.as_posix() for path in plain if not any(part[0] == "." for part in path.parts)]
    return sorted(kept, key=lambda path: (path == folder.calls.path.name, path == "items.jsonl"))


def _unless_deleted(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def _unpack(backup: sa.Connection, name: str, folder: Path) -> None:
    damaged = UserError(f"The backup's run {name[:100]!r} is damaged. Nothing was changed.")
    own = sa.select(_FILES.c.path, _FILES.c.zipped).where(_FILES.c.run == name)
    for path, zipped in backup.execute(own.order_by(_FILES.c.path, _FILES.c.piece)):
        parts, inflater = PurePosixPath(path).parts, zlib.decompressobj()
        if not (is_run_name(name) and parts) or any(part[0] in "./" for part in parts):
            raise damaged
        try:
            piece = inflater.decompress(zipped, _PIECE_BYTES + 1)
        except zlib.error:
            raise damaged from None
        if not inflater.eof:
            raise damaged
        (file := folder.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
        with file.open("ab") as written:
            written.write(piece)


def _are_alike(there: RunFolder, unpacked: RunFolder) -> bool:
    files = _files_in(unpacked)
    return len(filecmp.cmpfiles(there.path, unpacked.path, files, shallow=False)[0]) == len(files)
