import os
import shutil
from datetime import timedelta

import hypothesis
import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from app.loop import collect_garbage_rarely
from app.settings import Settings
from benchmarks.postgres import throwaway_postgres
from tests.export.stored import StoredStudy
from tests.support import shortcuts
from tests.support.command import Stratl
from tests.support.model_server import running_model_server
from tests.support.school import School

pytest_plugins = ["tests.both_databases", "tests.support.encoder"]

# The same algorithm with little work, since nearly every test signs someone in.
QUICK_ARGON2 = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=64, parallelism=1)])

collect_garbage_rarely()
shortcuts.parse_bundled_files_once()
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

# A developer's own key or database must never be used by a test.
for name in [name for name in os.environ if name.startswith(("STRATL_", "OPENAI_"))]:
    del os.environ[name]
# It takes seconds to load, so only the tests of it turn it on.
os.environ["STRATL_SAFETY_ENCODER"] = "off"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests that take little time")
    parser.addoption(
        "--oldest-browsers", action="store_true", help="take newer features out of Chromium"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)
    # The longest first, so that none ends the run alone while a core stands idle.
    longest = ("test_every_page.py", "test_drill.py", "test_wheel.py")
    items.sort(key=lambda item: item.path.name not in longest)


def is_quick(item):
    """It uses none of the heavy fixtures, or is marked `smoke`."""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if parameters.get("database_url") == "postgres" or item.get_closest_marker("slow"):
        return False
    heavy = {"school", "browser", "stratl", "lab", "new_postgres_database"}
    return heavy.isdisjoint(item.fixturenames) or bool(item.get_closest_marker("smoke"))


@pytest.fixture(scope="session")
def new_postgres_database():
    with throwaway_postgres() as postgres:
        yield postgres.new_database


@pytest.fixture(scope="session")
def migrated_postgres(new_postgres_database):
    """Built by the real migrations, once. Each school starts on a copy."""
    School(Settings(database_url=(url := new_postgres_database()))).migrate()
    return url


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    School(Settings(data_dir=(folder := tmp_path_factory.mktemp("migrated")))).migrate()
    return folder


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """A test runs on both, unless it is marked `on_sqlite` or overrides this with None."""
    if request.param == "postgres":
        in_use = "school" in request.fixturenames
        original = request.getfixturevalue("migrated_postgres") if in_use else ""
        return request.getfixturevalue("new_postgres_database")(original)
    return None


@pytest.fixture
def model(monkeypatch):
    # As if it had already answered plainly, so that a test can stop its first reply half way.
    monkeypatch.setattr("app.llm.reasoning.PLAIN_ANSWERS", 0)
    with running_model_server() as server:
        yield server


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("app.llm.provider.RETRY_PAUSES", (0.01, 0.01, 0.01))


@pytest.fixture
def settings(tmp_path, model, database_url):
    return Settings(
        data_dir=tmp_path / "data",
        database_url=database_url,
        openai_base_url=model.url,
        openai_api_key="sk-test-secret",
        model="scripted",
    )


@pytest.fixture
def early_starts():
    """A school's replies start early only in a test that asks for this."""


@pytest.fixture
def school(request, settings, quick_retries, monkeypatch, migrated_sqlite):
    if "early_starts" not in request.fixturenames:
        # A guess races the tracer, so it might or might not use up a scripted reply.
        monkeypatch.setattr("app.tutor.early_start.EarlyReply._is_limited", lambda _: True)
    if not (settings.database_url or settings.data_dir.exists()):
        shutil.copytree(migrated_sqlite, settings.data_dir)
    # Other tests keep both cores busy, and would starve a process that gives way to them.
    monkeypatch.setattr("app.loop.LOWEST_PRIORITY", 0)
    # Nor is their stalling an outage, or a delay that is owed.
    monkeypatch.setattr("app.classroom.worker.outages.STALLED_AFTER", timedelta(minutes=1))
    monkeypatch.setattr("app.classroom.time_owed.LEAST_MS", 5000)
    monkeypatch.setattr("app.classroom.worker.upkeep.STOPPING_GRACE_SECONDS", 1)
    monkeypatch.setattr("app.staff.accounts.passwords._ARGON2", QUICK_ARGON2)
    with School(settings) as running:
        yield running


@pytest.fixture
def stratl(settings):
    return Stratl(settings)


@pytest.fixture
def stored(tmp_path, database_url):
    return StoredStudy(Settings(data_dir=tmp_path / "data", database_url=database_url))


@pytest.fixture
def export(tmp_path):
    from tests.analysis.written import Written  # Its libraries take seconds to load.

    return Written(tmp_path / "export")
