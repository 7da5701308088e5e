"""The real server on loopback, with a clock that tests move, and what a researcher does to it."""

import contextlib
import csv
import json
import tempfile
import threading
from datetime import timedelta
from functools import cached_property
from pathlib import Path

import pytest
import uvicorn

from app.clock import utc_now
from app.db.migrate import open_database
from app.db.studies import create_study, find_study, keep_demo_current, make_codes
from app.export.write import export_study
from app.lab.harness.server import free_port
from app.llm.connect import connect
from app.staff.accounts.links import first_link, link_path
from app.study.conditions.condition_file import load_condition, make_tutor
from app.study.demo import demo_design
from app.study.design import Condition
from app.web.server import create_app
from tests.support.staff import Staff
from tests.support.student import Student
from tests.support.waiting import run, until

on_sqlite = pytest.mark.parametrize("database_url", [None])


class School:
    def __init__(self, settings):
        self.settings = settings
        self.ahead = timedelta(0)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._cleanup = contextlib.ExitStack()

    def clock(self):
        return utc_now() + self.ahead

    def __enter__(self):
        self.in_database(lambda db: keep_demo_current(db, demo_design(self.settings), utc_now()))
        self._cleanup.enter_context(self.worker(self.port))
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    @contextlib.contextmanager
    def worker(self, port):
        app = create_app(self.settings, connect(self.settings), self.clock)
        server = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None, access_log=False))
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        until(lambda: server.started)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            worker = app.state.worker
            loop = server.servers[0].get_loop()
            loop.call_soon_threadsafe(worker.signals.close)
            server.should_exit = True
            thread.join()

    def in_database(self, action):
        async def act():
            async with open_database(self.settings) as database, database.write() as db:
                return await action(db)

        return run(act())

    def migrate(self):
        self.in_database(lambda db: db.flush())

    def codes(self, count, study="demo"):
        async def make(db):
            return await make_codes(db, await find_study(db, study), count, utc_now())

        return self.in_database(make)

    def code_for(self, condition):
        """A code in a new study, named after its only condition and with only one problem."""
        condition_file = load_condition(condition) if isinstance(condition, str) else condition
        demo, slug = demo_design(self.settings), condition_file.name.lower()
        conditions = (
            Condition(name=condition_file.name, tutor=make_tutor(condition_file, self.settings)),
        )
        design = demo.model_copy(update={"conditions": conditions, "problems": demo.problems[:1]})
        self.in_database(lambda db: create_study(db, slug, design, utc_now()))
        return self.codes(1, slug)[0]

    def device(self, url=None):
        return self._cleanup.enter_context(Student(url or self.url))

    def student(self, condition):
        student = self.device()
        student.log_in(self.code_for(condition))
        return student

    def browser(self):
        return self._cleanup.enter_context(Staff(self.url))

    def first_link(self):
        return link_path(self.in_database(lambda db: first_link(db, self.clock())))

    @cached_property
    def lead(self):
        """The first researcher, signed in."""
        lead = self.browser()
        lead.join(self.first_link(), "lead")
        return lead

    def staff(self, role, username=None):
        member = self.browser()
        member.join(self.lead.link("invite", role=role), username or role)
        return member

    def export_to(self, folder, study, **options):
        async def export():
            async with open_database(self.settings) as database:
                await export_study(database, study, folder, self.clock(), **options)

        run(export())

    def export(self, study, pilot=False):
        with tempfile.TemporaryDirectory() as folder:
            self.export_to(Path(folder), study, formats=["csv", "jsonl"], pilot=pilot)
            return Export(Path(folder))


class Export:
    def __init__(self, folder):
        self.sessions = _rows(folder / "sessions.csv")
        self.turns = _rows(folder / "turns.csv")
        self.responses = _rows(folder / "responses.csv")
        self.tests = _rows(folder / "tests.csv")
        self.participants = _rows(folder / "participants.csv")
        self.events = _rows(folder / "events.csv")
        for name in ("outcomes", "steps", "answers", "hints", "working"):
            if (path := folder / f"{name}.csv").exists():  # Release 0.1 wrote none of these.
                setattr(self, name, _rows(path))
        rated = (folder / "ratings.csv").exists()
        self.ratings = _rows(folder / "ratings.csv") if rated else []
        self.marks = _rows(folder / "marks.csv") if rated else []
        for name in ("open_ratings", "decisions", "draws"):
            setattr(self, name, _rows(path) if (path := folder / f"{name}.csv").exists() else [])
        self.labels = _lines(labels) if (labels := folder / "labels.jsonl").exists() else None
        self.records = _lines(folder / "records.jsonl")
        self.designs = _lines(folder / "designs.jsonl")


def _rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
