"""Folders that hold students' words while a job works on them. A kill leaves one behind."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

_PREFIX = ".unfinished-"
_IN_USE = ".lock"  # The system lets go of it when its process dies.


@contextlib.contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """An empty one that only its owner can read. Those that a kill left there go first."""
    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix=_PREFIX) as own,
        FileLock(Path(own, _IN_USE)),
    ):
        (folder := Path(own, "files")).mkdir()
        yield folder


def remove_abandoned(parent: Path) -> None:
    """One that is in use stays, and goes when its job ends."""
    _remove_unless_in_use(parent, f"{_PREFIX}????????")


def tidy_data_folder(data_dir: Path) -> None:
    remove_abandoned(data_dir)
    # Each kind of download has a folder, all of which is scratch.
    for job in ("export", "results", "acts"):
        _remove_unless_in_use(data_dir, f"{job}-scratch/*")
    # No upgrade is under way once the database has been opened.
    for part in data_dir.glob("backups/before-upgrade-*.unfinished*"):
        part.unlink(missing_ok=True)


def _remove_unless_in_use(parent: Path, pattern: str) -> None:
    for folder in parent.glob(pattern):
        with contextlib.suppress(OSError):  # As is a lock that someone holds.
            with FileLock(folder / _IN_USE, blocking=False):
                pass
            shutil.rmtree(folder)
