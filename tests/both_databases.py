"""Fail the whole suite if a function's queries ran on SQLite, and never on Postgres.

Most tests run on SQLite alone. Those in which the two can differ run on Postgres too: simultaneous
requests, restarts, odd values, migrations and backups. This check cannot see into child processes.
"""

import sys
from pathlib import Path

import greenlet
import pytest
from sqlalchemy import Engine, event

import app

PACKAGE = f"{Path(app.__file__).parent}/"
# These open the transactions, or work on SQLite's own files.
EXEMPT = ("db/database.py", "db/copying.py", "db/backup.py", "db/leftovers.py", "db/migrate.py")
EXEMPT += ("lab/runs/backup.py",)

queried = {"sqlite": set(), "postgresql": set()}


@event.listens_for(Engine, "before_execute")
def note_caller(connection, *_):
    # SQLAlchemy runs a query in a greenlet, whose parent holds the coroutines that await it.
    parent = greenlet.getcurrent().parent
    frame = parent.gr_frame if parent else sys._getframe()
    while frame and not frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
    if frame:
        file = frame.f_code.co_filename.removeprefix(PACKAGE)
        queried[connection.dialect.name].add(f"{file}: {frame.f_code.co_qualname}")


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    for database, callers in getattr(node, "workeroutput", {}).get("queried", {}).items():
        queried[database].update(callers)


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["queried"] = {name: sorted(seen) for name, seen in queried.items()}
        return
    chosen = any(config.getoption(name) for name in ("file_or_dir", "keyword", "quick", "lf"))
    if chosen or session.exitstatus != pytest.ExitCode.OK or config.getoption("collectonly"):
        return
    callers = queried["sqlite"] - queried["postgresql"]
    if missing := sorted(caller for caller in callers if not caller.startswith(EXEMPT)):
        print("\nNo test runs these queries on Postgres:", *missing, sep="\n  ")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
