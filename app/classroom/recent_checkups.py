"""Each study's last checkup, in a file that all workers read. Its calls cost, so it is rationed."""

import contextlib
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from app.classroom.model_checkup import Finding
from app.errors import UserError
from app.frozen import Frozen

MAX_CHECKUPS_AN_HOUR = 12
"""Checks from the Checkup page in an hour, on the whole server."""
MAX_KEPT = 200
"""Checks from the Checkup page that are kept. Older ones are dropped."""
LONGEST = timedelta(minutes=10)
SUCCESS_STANDS = timedelta(minutes=5)
FAILURE_STANDS = timedelta(seconds=30)  # Someone is mending it, and wants to try again.


class Checkup(Frozen):
    study: str  # Its key.
    of: str  # A fingerprint of all that was tried.
    started_at: datetime
    findings: tuple[Finding, ...] | None = None

    def is_running(self, now: datetime) -> bool:
        return self.findings is None and now < self.started_at + LONGEST

    @property
    def failed(self) -> bool:
        return not self.findings or any(each.status == "failed" for each in self.findings)

    @property
    def stands_until(self) -> datetime:
        return self.started_at + (FAILURE_STANDS if self.failed else SUCCESS_STANDS)


_CHECKUPS = TypeAdapter(list[Checkup])


class RecentCheckups:
    def __init__(self, data_dir: Path) -> None:
        self._file = data_dir / "checkups.json"

    def last(self, study: str) -> Checkup | None:
        return next((each for each in reversed(self._read()) if each.study == study), None)

    def begin(self, study: str, of: str, now: datetime) -> Checkup | None:
        """None if one is under way."""
        with self._changing() as kept:
            if (last := self.last(study)) and last.is_running(now):
                return None
            if last and last.of == of and now < last.stands_until:
                raise UserError(
                    "Nothing has changed since the check below, and each check costs tokens. "
                    f"Try again in {_span(last.stands_until - now)}."
                )
            ends = (each.started_at + timedelta(hours=1) for each in kept)
            if len(counting := [end for end in ends if end > now]) >= MAX_CHECKUPS_AN_HOUR:
                raise UserError(
                    f"This server makes {MAX_CHECKUPS_AN_HOUR} checks an hour at most, since each "
                    f"costs tokens. Try again in {_span(min(counting) - now)}."
                )
            kept.append(begun := Checkup(study=study, of=of, started_at=now))
        return begun

    def finish(self, begun: Checkup, findings: list[Finding]) -> None:
        with self._changing() as kept:
            done = begun.model_copy(update={"findings": tuple(findings)})
            kept[:] = [done if each == begun else each for each in kept]

    def _read(self) -> list[Checkup]:
        try:
            return _CHECKUPS.validate_json(self._file.read_bytes())
        except (FileNotFoundError, ValueError):  # Nothing in it is worth a failed page.
            return []

    @contextlib.contextmanager
    def _changing(self) -> Iterator[list[Checkup]]:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._file.with_suffix(".lock")):
            yield (kept := self._read())
            partial = self._file.with_suffix(".partial")
            partial.write_bytes(_CHECKUPS.dump_json(kept[-MAX_KEPT:]))
            partial.replace(self._file)


def _span(left: timedelta) -> str:
    seconds = int(left.total_seconds()) + 1
    return f"{seconds} s" if seconds < 60 else f"{-(-seconds // 60)} min"
