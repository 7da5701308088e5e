import json
import re

import pytest

from app.errors import UserError
from app.reports.columns import TABLES
from app.reports.folder import GUARDED_CSV
from tests.support.command import Stratl

ALWAYS = {"README.txt", "codebook.csv", "codebook.md", "design.json", "designs.jsonl"}


@pytest.fixture
def database_url():
    return None


def tables(pattern):
    return {pattern.format(table.name) for table in TABLES}


def test_an_export_replaces_all_of_an_earlier_one_and_nothing_else(stored):
    stored.version()
    stored.export()
    sheets = {"study.xlsx", GUARDED_CSV.format("codebook"), *tables(GUARDED_CSV)}
    for_programs = {"records.jsonl", *tables("{}.csv"), *tables("{}.sav"), *tables("{}.dta")}
    assert stored.files() == ALWAYS | sheets | for_programs
    listed = re.findall(r"^  (\S+)", (stored.out / "README.txt").read_text(), re.MULTILINE)
    assert {"README.txt", *listed} == stored.files()

    own = {"analysis.R", "study.yaml", GUARDED_CSV.format("mine")}
    for name in own:
        (stored.out / name).write_text("mine")
    stored.export("jsonl")
    assert stored.files() == ALWAYS | {"records.jsonl"} | own
    assert {(stored.out / name).read_text() for name in own} == {"mine"}


def test_an_export_of_the_first_release_is_replaced_too(stored):
    stored.out.mkdir()
    (stored.out / "README.txt").write_text(
        "This folder is an export of a StratL study. session_id joins its files.\n\n"
        "  study.xlsx      The three tables below.\n  turns.csv       One row for each...\n"
        "  ../outside      Added by hand.\n"
    )
    for name in ("study.xlsx", "turns.csv", "../outside"):
        (stored.out / name).write_text("old")
    stored.version()
    stored.export("csv")
    assert stored.files() == ALWAYS | tables("{}.csv")
    assert (stored.out.parent / "outside").exists()


def test_a_file_that_is_not_ours_is_not_overwritten(stored):
    stored.out.mkdir()
    (stored.out / "README.txt").write_text("My notes on\n  codebook.md")
    (stored.out / "codebook.md").write_text("mine")
    with pytest.raises(UserError, match=r"would overwrite codebook\.md, which"):
        stored.export("csv")
    assert stored.files() == {"README.txt", "codebook.md"}
    assert (stored.out / "codebook.md").read_text() == "mine"
    (stored.out / "codebook.md").rename(stored.out / "turns.csv")
    stored.export("csv")
    assert (stored.out / "turns.csv").read_text().startswith("session_id")


def test_an_earlier_export_survives_a_failure(stored, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    stored.version()
    stored.export("csv")
    stored.session("s")
    monkeypatch.setattr("app.reports.export.write_records", full)
    with pytest.raises(UserError, match="No space left on device"):
        stored.export("csv", "jsonl")
    assert stored.files() == ALWAYS | tables("{}.csv")
    assert stored.table("sessions.csv") == []


def test_a_format_must_be_known(stored):
    with pytest.raises(UserError, match="no format 'spps'; did you mean 'spss'"):
        stored.export("csv", "spps")
    with pytest.raises(UserError, match="Choose at least one format"):
        stored.export(" ")
    assert not stored.out.exists()


def test_the_command_takes_formats_and_records_itself(stored):
    stored.version(draft=True)
    stored.session("s", ["Hi"], run="pilot")
    stored.store()
    options = ("--format", "JSONL, csv", "--format", "csv", "--pilot", "--json")
    result = Stratl(stored.settings)("export", "trial", "--out", stored.out, *options)
    rows = json.loads(result.stdout)["rows"]
    assert set(rows) == {"records.jsonl", "designs.jsonl", *tables("{}.csv")}
    assert (rows["turns.csv"], rows["events.csv"]) == (1, 0)
    stored.export("csv")
    assert stored.table("events.csv", "kind actor detail") == [
        ("exported", "(command line)", "csv, jsonl; with the pilot")
    ]
