"""One lesson, with what its scenario has go wrong."""

import asyncio
import contextlib
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.drill.audit import audit
from benchmarks.drill.evidence import Evidence, Export, read_export
from benchmarks.drill.guessing import Guessing
from benchmarks.drill.provider import TIMEOUT_SECONDS, FaultyProvider
from benchmarks.drill.scenarios import Scenario
from benchmarks.drill.server import DrilledServer
from benchmarks.drill.student import Student
from benchmarks.drill.troubles import Troubles
from benchmarks.drill.wifi import poor_wifi
from benchmarks.postgres import Postgres, throwaway_postgres

KEY = "sk-drill-secret"
# Once the faults are over. A reply that has not come by then never will.
SETTLING_SECONDS = 120
# Time that is given back makes a lesson longer, but not by more than this.
LONGEST_LESSON = 5
# For the server to close a chat, and to mark the replies that its page never showed.
TIDYING_SECONDS = 4.5


class Drill:
    def __init__(self, scenario: Scenario, database: str, workers: int = 1, seed: int = 1) -> None:
        self.scenario, self.database, self.workers, self.seed = scenario, database, workers, seed
        self.faults, self.statuses = Counter[str](), Counter[int]()
        self.provider = FaultyProvider(scenario, seed, self.faults)
        self.troubles, self.guessing = Troubles(seed, self.faults), Guessing(seed)
        self.students: list[Student] = []
        self.export, self.log, self.seconds = Export(), "", 0.0
        self._work: dict[Student, asyncio.Task[None]] = {}
        self._troubles_over = False

    @property
    def evidence(self) -> Evidence:
        record = self.provider.record
        return Evidence(self.scenario, self.export, self.students, record, self.troubles)

    @property
    def progress(self) -> float:
        """From 0 to 1, roughly."""
        if self.scenario.kills:
            return self.faults["the server is killed"] / self.scenario.kills
        now, whole = time.monotonic(), self.scenario.minutes * 60
        left = (student.screen.runs_out_at - now for student in self.students if not student.floods)
        return 1 - min(max(0, max(left, default=whole)), whole) / whole

    async def run(self) -> None:
        started = time.monotonic()
        async with contextlib.AsyncExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            settings = {
                "OPENAI_BASE_URL": await stack.enter_async_context(self.provider.serving()),
                "OPENAI_API_KEY": KEY,
                "STRATL_MODEL": "drill",
                "STRATL_LOG_LEVEL": "info",
            }
            if self.scenario.kills:
                settings["STRATL_REPLY_TIMEOUT"] = str(TIMEOUT_SECONDS)
                settings["STRATL_TRACER_TIMEOUT"] = str(TIMEOUT_SECONDS)
            postgres = None
            if self.database == "postgres":
                postgres = stack.enter_context(throwaway_postgres(durable=True))
                settings["STRATL_DATABASE_URL"] = postgres.new_database()
            server = DrilledServer(
                folder, self.workers, settings, own_clock=self.scenario.sets_the_clock
            )
            stack.callback(server.kill)
            await asyncio.to_thread(self._enrol, server, folder)
            await server.start()
            url = server.url
            if self.scenario.kills:
                wifi = poor_wifi(server.port, self.seed, self.faults)
                url = await stack.enter_async_context(wifi)
            await self._teach(url, server, postgres)
            await self._export_when_settled(server, folder)
            self.log = server.log.read_text()
        self.seconds = time.monotonic() - started

    def findings(self) -> list[str]:
        found = list(audit(self.evidence))
        if self.guessing.refused_sign_ins:
            found.append(f"the right password was refused {self.guessing.refused_sign_ins} times")
        if self.statuses[500]:
            found.append(f"the server answered {self.statuses[500]} requests with status 500")
        if "pupil" in self.log or KEY in self.log:
            found.append("the server's log holds a message or the provider's key")
        return found

    def _enrol(self, server: DrilledServer, folder: Path) -> None:
        scenario, study = self.scenario, Path(__file__).with_name("study.yaml").read_text()
        study += f"minutes: {scenario.minutes}\n"
        if scenario.messages_a_minute:
            study += f"messages_a_minute: {scenario.messages_a_minute}\n"
        (folder / "study.yaml").write_text(study)
        server.stratl("study", "create", "study.yaml")
        server.stratl("study", "open", "drill")
        codes = server.codes(scenario.class_size + scenario.flooder, "drill")
        for number, code in enumerate(codes, start=1):
            self.students.append(Student(number, code, scenario, self.seed, self.statuses))

    async def _teach(self, url: str, server: DrilledServer, postgres: Postgres | None) -> None:
        scenario, guessing = self.scenario, None
        async with asyncio.TaskGroup() as tasks:
            if scenario.guessers:
                await self.guessing.appoint_teacher(url, server.set_up_path)
                guessing = tasks.create_task(self.guessing.go_on(url))
            for student in self.students:
                self._work[student] = tasks.create_task(student.work(url, self._bell_for(student)))
            await self.troubles.kill_often(server, postgres, scenario.kills)
            if scenario.troubles:
                await _until(lambda: all(student.acknowledged for student in self.students))
            for trouble in scenario.troubles:
                await self.troubles.cause(server, trouble, self._dismiss_class)
            self._troubles_over = True
            lesson_seconds = 0 if scenario.finish_early else LONGEST_LESSON * 60 * scenario.minutes
            await asyncio.wait(self._work.values(), timeout=lesson_seconds + SETTLING_SECONDS)
            for task in filter(None, (guessing, *self._work.values())):
                task.cancel()  # The audit then finds who was stuck.

    def _bell_for(self, student: Student) -> Callable[[], float]:
        """It comes to 1 when the student should press Finish."""
        if self.scenario.kills:
            return lambda: self.progress
        if student.floods:
            return lambda: all(task.done() or who.floods for who, task in self._work.items())
        return lambda: self.scenario.finish_early and self._troubles_over

    def _dismiss_class(self) -> None:
        for student, task in self._work.items():
            if task.cancel():
                student.walk_out()

    async def _export_when_settled(self, server: DrilledServer, folder: Path) -> None:
        """The chats of a class that walked out stay open until their time is up."""
        gives_up_at = time.monotonic() + SETTLING_SECONDS
        if any(student.walked_out for student in self.students):
            gives_up_at += 60 * self.scenario.minutes
        was_open = False
        while time.monotonic() < gives_up_at:
            await asyncio.sleep(TIDYING_SECONDS)
            await asyncio.to_thread(
                server.stratl, "export", "drill", "--out=export", "--format=csv"
            )
            self.export = read_export(folder / "export")
            own = [self.export.of(student) for student in self.students if not student.floods]
            is_open = any(session["status"] == "active" for session in self.export.sessions)
            pending = any(turn["reply_status"] == "pending" for one in own for turn in one.turns)
            if not (is_open or was_open or pending):
                return
            was_open = is_open


async def _until(condition: Callable[[], bool]) -> None:
    gives_up_at = time.monotonic() + SETTLING_SECONDS
    while not condition() and time.monotonic() < gives_up_at:
        await asyncio.sleep(0.1)
