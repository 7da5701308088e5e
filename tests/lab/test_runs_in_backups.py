import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

from app.db.studies import find_study
from app.lab.runs.folder import RunFolder
from app.lab.runs.registry import RunRegistry
from app.settings import Settings
from tests.support.command import Stratl
from tests.support.school import School
from tests.support.study import Study

RUN = next(
    path.parent
    for path in sorted((Path(__file__).parents[1] / "released/0.1/runs").glob("*/settings.json"))
)


@pytest.fixture
def database_url():
    return None


@pytest.fixture
def other(settings, tmp_path):
    return Settings(**settings.model_dump() | {"data_dir": tmp_path / "other"})


def files_of(settings):
    return {
        (name, path.relative_to(folder.path)): path.read_bytes()
        for name, folder in RunRegistry(settings).folders().items()
        for path in folder.path.rglob("[!.]*")
        if path.is_file()
    }


def test_runs_come_back_whole(settings, stratl, other, tmp_path):
    inside = shutil.copytree(RUN, settings.data_dir / "runs/inside")
    (inside / "figures").mkdir(exist_ok=True)
    (inside / "figures/empty").touch()
    (inside / "figures/large").write_bytes(bytes(range(256)) * 70_000)
    RunRegistry(settings).add(RunFolder(shutil.copytree(RUN, tmp_path / "kept elsewhere")))
    # As from a nightly job that lacks STRATL_DATABASE_URL.
    assert "nothing to back up" in stratl.mistake("backup", tmp_path / "backup")
    School(settings).migrate()
    assert "The lab: 2 runs" in stratl("backup", tmp_path / "backup").stdout
    assert "The lab: 2 runs" in Stratl(other)("restore", tmp_path / "backup").stdout
    assert files_of(other) == files_of(settings)
    assert len(RunRegistry(other).statuses()) == 2

    # Again: what is the same stays single, and what has changed since is not replaced.
    (other.data_dir / "runs/inside/items.jsonl").write_text("")
    again = json.loads(Stratl(other)("restore", tmp_path / "backup", "--json").stdout)
    assert again["runs"] == ["inside-2"]
    assert (other.data_dir / "runs/inside/items.jsonl").read_text() == ""


def test_one_study_brings_its_own_runs_and_a_refusal_brings_none(school, stratl, other, tmp_path):
    Study(school)
    key = school.in_database(lambda db: find_study(db, "mine")).key
    for name, study_key in (("ours", key), ("anothers", "")):
        folder = RunFolder(shutil.copytree(RUN, school.settings.data_dir / "runs" / name))
        folder.keep(folder.stored_status().model_copy(update={"study_key": study_key}))
    stratl("backup", tmp_path / "backup")
    assert Stratl(other)("restore", tmp_path / "backup", "--study", "Mine").returncode == 0
    assert "already has" in Stratl(other).mistake("restore", tmp_path / "backup")
    assert RunRegistry(other).names() == ["ours"]


@pytest.mark.parametrize("damage", ["path = '../' || path", "run = '..'", "zipped = x'00'"])
def test_a_damaged_run_is_refused_and_writes_nothing(settings, stratl, other, tmp_path, damage):
    shutil.copytree(RUN, settings.data_dir / "runs/inside")
    School(settings).migrate()
    stratl("backup", tmp_path / "backup")
    with contextlib.closing(sqlite3.connect(tmp_path / "backup")) as file, file:
        file.execute(f"UPDATE run_files SET {damage}")
    assert "is damaged" in Stratl(other).mistake("restore", tmp_path / "backup")
    assert [path.name for path in other.data_dir.rglob("*")] == ["runs"]
