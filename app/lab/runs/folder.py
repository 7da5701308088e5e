"""A run on disk.

A run is a folder. With no `--out`, it goes in `runs` in the data folder. One that quotes real
students goes in the working folder instead, where no staff page shows it and erasure does not reach
it.

- `settings.json`: all that decides the result, with prompts, strategies, problems and personas
  whole, and no key.
- `items.jsonl`: a line for each finished item.
- `calls.jsonl`: each finished call's answer, so that a kill loses only the calls under way.
- `report.html`: tables, plots and up to {app.lab.results.findings.MOST_TRANSCRIPTS} transcripts
  (more of moments), in one file that loads nothing.
- `report.json`, `status.json`: what the staff page reads.
- `figures/`: its problems' pictures, if they have any.

A spent quota, a bad key, an unknown model, no connection, a minute of rate limits, or ten failures
in a row of a role other than the judge stops a run. It exits 1, and can be resumed. Any other
failed call or judgment is counted, and left out of the means. Resuming with other settings is
refused, and the differences are named.
"""

import contextlib
import json
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError
from pydantic_core import from_json

from app.clock import utc_now
from app.errors import UserError
from app.lab.results.findings import RunReport
from app.lab.runs.calls import LoggedCall
from app.lab.runs.differences import differences
from app.lab.runs.experiment import Experiment, experiment_named
from app.lab.runs.lines import Lines, replace
from app.lab.runs.model_swap import never_answered, only_replaces, with_efforts_as_before
from app.lab.runs.records import Prices, Record, State, Status, StudyTried
from app.llm.chat import Ending

FORMAT = 1
MAX_FILE_BYTES = 2_000_000_000
"""Bytes in a JSON file of a run's folder. Its settings hold all that it works on."""
DIFFERENCES_NAMED = 5
# How long a new process may take to reach its folder, at the lowest priority.
STARTING = timedelta(seconds=60)


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.items = Lines(path / "items.jsonl", Record)
        self.calls = Lines(path / "calls.jsonl", LoggedCall)
        self.report, self.page = path / "report.json", path / "report.html"
        self._settings, self._status = path / "settings.json", path / "status.json"
        self._lock, self._stop = path / ".lock", path / ".stop"

    @property
    def is_begun(self) -> bool:
        return self._settings.is_file()

    def settings(self) -> dict[str, Any]:
        if not self.is_begun:
            raise UserError(f"{self.path} is not a run: it has no settings.json.")
        try:
            stored = from_json(_read(self._settings))  # Unlike json, it takes only sound text.
            if stored["format"] == FORMAT and isinstance(stored["experiment"], str):
                return dict(stored)
        except (ValueError, LookupError, TypeError):
            pass
        raise self._damaged(self._settings)

    def experiment(self) -> Experiment:
        stored = self.settings()
        try:
            kind = experiment_named(stored.pop("experiment"))
        except UserError as error:
            raise UserError(f"{self._settings}: {error}") from None
        del stored["format"]
        try:
            return kind.model_validate(stored)
        except ValidationError:
            raise self._damaged(self._settings) from None

    def experiment_to_resume(self) -> Experiment:
        """With nothing but this folder. A class also needs its study, as that stands today."""
        if (experiment := self.experiment()).together:
            raise UserError(f"Resume this run with `stratl {experiment.name}` and its --out.")
        return experiment

    def finished(self, experiment: Experiment) -> Iterator[tuple[int, Record]]:
        """Each line of items.jsonl, after its offset."""
        labels = {it.id: it.labels for it in experiment.items()}
        for offset, record in self.items.placed():
            if labels.get(record.id) != record.labels:
                raise UserError(
                    f"{self.items.path} holds {record.id[:200]!r}, which is no item of "
                    "settings.json. One of them was changed."
                )
            yield offset, record

    def as_begun(self, experiment: Experiment) -> Experiment:
        """A run that an earlier release began goes on as it was, so that its items are alike."""
        if not self.is_begun or self.settings()["experiment"] != experiment.name:
            return experiment
        earlier = with_efforts_as_before(stored := self.experiment(), experiment)
        is_same = earlier.model_dump(mode="json") == stored.model_dump(mode="json")
        return earlier if is_same else experiment

    def check(self, experiment: Experiment) -> None:
        """That it may begin here, or go on."""
        if not self.is_begun:
            if self.path.is_file() or any(self.path.glob("[!.]*")):
                raise UserError(f"{self.path} holds something else. Name a new or empty folder.")
            return
        if (kind := self.settings()["experiment"]) != experiment.name:
            raise UserError(f"{self.path} holds another kind of run ({kind}). Name a new folder.")
        stored = self.experiment()
        found = differences(stored.model_dump(mode="json"), experiment.model_dump(mode="json"))
        if found and not (
            self._failed_at_once() or only_replaces(stored, experiment, self.models_to_swap())
        ):
            named = [f"  {it.setting}: was {it.first}, now {it.second}" for it in found]
            if (more := len(named) - DIFFERENCES_NAMED) > 0:
                named[DIFFERENCES_NAMED:] = [f"  and {more} more"]
            raise UserError(
                f"{self.path} holds a run with other settings:\n" + "\n".join(named) + "\n"
                "Use the same settings to resume it, or name a new folder."
            )

    def models_to_swap(self) -> list[str]:
        """In a run that failed or has failures, those that others may replace."""
        status = self.stored_status()
        has_failed = status and (status.state is State.FAILED or status.with_failures)
        return never_answered(self.experiment(), self.calls) if has_failed else []

    def begin(
        self,
        experiment: Experiment,
        *,
        prices: Prices,
        study: StudyTried | None = None,
        started_by: str = "",
    ) -> Status:
        """Or begin again. Call it while the folder is `held`."""
        self.check(experiment)
        head = {"format": FORMAT, "experiment": experiment.name}
        whole = json.dumps(head | experiment.model_dump(mode="json"), indent=1)
        earlier, now = self.stored_status(), utc_now()
        replace(self._settings, [whole.encode()])
        self._stop.unlink(missing_ok=True)
        status = Status(
            experiment=experiment.name,
            title=experiment.title,
            item_is=experiment.item_is,
            models={role: str(model) for role, model in experiment.models.items()},
            study=study.slug if study else "",
            study_key=study.key if study else "",
            private=experiment.quotes_students,
            prices={**(earlier.prices if earlier else {}), **prices},
            started_by=started_by,
            on_the_server=bool(started_by),
            started_at=now,
            updated_at=now,
            total=len(experiment.items()),
        )
        kept = ["started_by", "started_at", "done", "with_failures"] if earlier else []
        if earlier and not study:
            kept += ["study", "study_key"]
        return self.keep(status.model_copy(update={key: getattr(earlier, key) for key in kept}))

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """By this process alone. The system lets go of it however the process ends."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # A page that asks whether it is under way holds the lock for a moment.
            with FileLock(self._lock, timeout=1):
                yield
        except Timeout:
            raise UserError(f"The run in {self.path} is under way in another process.") from None
        except OSError as error:
            # It may come from any of the run's work, and need not be about this folder.
            cause = ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))
            raise UserError(f"The run in {self.path} cannot go on. {cause}.") from None

    def keep(self, status: Status) -> Status:
        status = status.model_copy(update={"updated_at": utc_now()})
        replace(self._status, [status.model_dump_json(indent=1).encode()])
        return status

    def stored_status(self) -> Status | None:
        try:
            return Status.model_validate_json(_read(self._status))
        except (UserError, ValidationError):
            return None

    def status(self) -> Status | None:
        """As it truly is: a killed run had no time to say that it stopped."""
        status = self.stored_status()
        if status is None or not status.state.is_under_way or self._is_held():
            return status
        if status.state is State.STARTING and utc_now() < status.updated_at + STARTING:
            return status
        if (latest := self.stored_status()) != status:
            return latest
        return status.model_copy(update={"state": State.STOPPED, "why": "Its process ended."})

    def stored_report(self) -> RunReport | None:
        try:
            return RunReport.model_validate_json(_read(self.report))
        except (UserError, ValidationError):
            return None

    def ask_to_stop(self) -> None:
        """A file, because the one who asks may be any worker of any server."""
        self._stop.touch()

    @property
    def should_stop(self) -> bool:
        return self._stop.exists()

    def forget_failures(self) -> None:
        """Those items are then played again, which replays their calls up to the failed one."""
        failed = {it.id: {each.role for each in it.failures} for it in self.items if it.failures}
        broken = {(it.item, it.role) for it in self.calls if it.call.ending is not Ending.COMPLETE}

        def stands(logged: LoggedCall) -> bool:
            if logged.role not in failed[logged.item]:
                return True
            # Where no call broke, one came whole but was of no use, and it could be any of them.
            return (logged.item, logged.role) in broken and logged.call.ending is Ending.COMPLETE

        if failed:
            self.report.unlink(missing_ok=True)  # It points into the lines that now move.
            self.calls.rewrite(it for it in self.calls if it.item not in failed or stands(it))
            self.items.rewrite(it for it in self.items if it.id not in failed)

    def _failed_at_once(self) -> bool:
        """Then any setting may be mended, and the calls that were paid for still serve."""
        status = self.stored_status()
        failed = bool(status and status.state is State.FAILED) and not any(self.items)
        return failed and not self.experiment().has_work_in(self.path)

    def _is_held(self) -> bool:
        try:
            with FileLock(self._lock, timeout=0):
                return False
        except Timeout:
            return True
        except OSError:
            return False

    def _damaged(self, file: Path) -> UserError:
        return UserError(f"{file} is damaged, or is from a later version of StratL.")


def _read(file: Path) -> bytes:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise UserError(f"{file} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
        return file.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
