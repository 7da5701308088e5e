"""The runs that this server knows: those in its data folder, and those that it was told of."""

import contextlib
import hashlib
import re
import shutil
from pathlib import Path

from app.clock import utc_now
from app.lab.runs.folder import RunFolder
from app.lab.runs.records import Status
from app.settings import Settings

# A file with the path of a run that is kept elsewhere.
_POINTER = ".path"
_NAME = re.compile(r"\w[\w.-]{0,99}")


def new_folder(inside: Path, experiment: str) -> RunFolder:
    name, number = f"{experiment}-{utc_now():%Y%m%d-%H%M%S}", 1
    path = inside / name
    while path.exists():
        path = inside / f"{name}-{(number := number + 1)}"
    return RunFolder(path)


def is_run_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


class RunRegistry:
    def __init__(self, settings: Settings) -> None:
        self.path = settings.data_dir / "runs"

    def prepare(self) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.mkdir(exist_ok=True)

    def add(self, folder: RunFolder) -> None:
        """A run goes on whether or not it can be listed."""
        path = folder.path.resolve()
        is_inside = path.parent == self.path.resolve() and is_run_name(path.name)
        plain = re.sub(r"\W+", "-", path.name, flags=re.ASCII).strip("-")[:60] or "run"
        name = f"{plain}-{hashlib.sha256(bytes(path)).hexdigest()[:6]}"
        with contextlib.suppress(OSError):
            self.prepare()
            if not is_inside:
                (self.path / f"{name}{_POINTER}").write_bytes(bytes(path))

    def find(self, name: str) -> RunFolder | None:
        if not is_run_name(name):
            return None
        path = self.path / name
        with contextlib.suppress(OSError, UnicodeError):
            path = Path((self.path / f"{name}{_POINTER}").read_text("utf-8"))
        with contextlib.suppress(OSError):  # Another user's folder may be closed to this one.
            return RunFolder(path) if RunFolder(path).is_begun else None
        return None

    def remove(self, name: str) -> None:
        """A run that is kept elsewhere only leaves the list."""
        if is_run_name(name):
            (self.path / f"{name}{_POINTER}").unlink(missing_ok=True)
            shutil.rmtree(self.path / name, ignore_errors=True)

    def names(self) -> list[str]:
        return sorted({entry.name.removesuffix(_POINTER) for entry in self.path.glob("*")})

    def folders(self) -> dict[str, RunFolder]:
        return {name: folder for name in self.names() if (folder := self.find(name))}

    def statuses(self) -> dict[str, Status]:
        """By name, the newest first."""
        found = [(name, status) for name, run in self.folders().items() if (status := run.status())]
        return dict(sorted(found, key=lambda it: it[1].started_at, reverse=True))
