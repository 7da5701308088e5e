"""The process of a run that a staff page starts. It gives way to lessons, and ends with its server.

Its order is one line of standard input, and it stops when that closes.
"""

import asyncio
import contextlib
import json
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

from sqlalchemy import exists, select
from sqlalchemy.exc import DBAPIError

from app.clock import utc_now
from app.db.database import Database
from app.db.tables import Run, Session, SessionStatus, Turn
from app.errors import UserError
from app.lab.runs.experiment import Experiment
from app.lab.runs.folder import RunFolder
from app.lab.runs.providers import Providers
from app.lab.runs.records import State, Status
from app.lab.runs.report import write_report
from app.lab.runs.runner import RunLimits, Runner, Watcher, until_it_ends
from app.loop import run, wait_for_the_parent_to_end
from app.settings import Settings

# A lesson is live while one of its students has logged in or written this lately.
LATELY = timedelta(minutes=3)
LOOK_EVERY_SECONDS = 2
REPORT_EVERY_SECONDS = 20


class YieldToLessons:
    """In a lesson a run makes one call at a time, as a student would; on its cores, none."""

    def __init__(self, database: Database, experiment: Experiment) -> None:
        self._database = database
        self._in_a_lesson = 0 if any(it.embedded for it in experiment.models.values()) else 1
        self._live, self._next_look = False, 0.0

    async def allowed(self, asked: int) -> int:
        if time.monotonic() >= self._next_look:
            self._live = await self._lesson_is_live()
            self._next_look = time.monotonic() + LOOK_EVERY_SECONDS
        return min(asked, self._in_a_lesson) if self._live else asked

    async def _lesson_is_live(self) -> bool:
        since = utc_now() - LATELY
        wrote = exists().where(Turn.session_id == Session.id, Turn.sent_at > since)
        live = exists().where(Session.status == SessionStatus.ACTIVE, Session.run != Run.PREVIEW)
        try:
            async with self._database.read() as db:
                return bool(
                    await db.scalar(select(live.where((Session.started_at > since) | wrote)))
                )
        except DBAPIError:
            return True  # A database in trouble needs the room too.


async def _carry_out(settings: Settings, folder: RunFolder, retry_failed: bool) -> Status:
    experiment, providers = folder.experiment(), Providers(settings)
    if retry_failed:
        folder.forget_failures()
    latest: list[Status] = []
    ended = asyncio.Event()

    async def keep_reporting() -> None:
        """So that the first transcripts can be read while the rest are made."""
        reported, pause = 0, 2.0
        while not ended.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), pause)
            if not ended.is_set() and latest and latest[0].done > reported:
                reported, began = latest[0].done, time.monotonic()
                await asyncio.to_thread(write_report, experiment, folder, latest[0])
                pause = max(REPORT_EVERY_SECONDS, 10 * (time.monotonic() - began))

    def note(status: Status) -> None:
        latest[:] = [status]

    async with contextlib.aclosing(Database(settings)) as database:
        limits = RunLimits(allowed=YieldToLessons(database, experiment).allowed)
        runner = Runner(experiment, folder, providers, limits, Watcher(note))
        threading.Thread(target=_stop_with_the_server, args=[runner], daemon=True).start()
        reporting = asyncio.create_task(keep_reporting())
        status = await until_it_ends(runner, providers)
        ended.set()
        await reporting
    write_report(experiment, folder, status)
    return status


def _stop_with_the_server(runner: Runner) -> None:
    wait_for_the_parent_to_end()
    runner.stop("The server stopped.")


def main() -> None:
    order = json.loads(sys.stdin.readline())
    folder = RunFolder(Path(order["folder"]))
    with folder.held():
        try:
            (settings := Settings(**order["settings"])).read_providers(order["providers"])
            folder.keep(run(_carry_out(settings, folder, order["retry_failed"])))
        except Exception as error:
            known = isinstance(error, UserError)
            why = str(error) if known else "It crashed. The server's log says where."
            if status := folder.stored_status():
                folder.keep(status.model_copy(update={"state": State.FAILED, "why": why}))
            if not known:
                raise


if __name__ == "__main__":
    main()
