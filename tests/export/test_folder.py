import hashlib
import json
import re
import subprocess
import sys

import openpyxl
import pytest

from app.errors import UserError
from app.export.columns import TABLES
from app.export.folder import GUARDED_CSV
from app.files.manifest import replacing
from tests.support.command import Stratl

ALWAYS = {"README.txt", "codebook.csv", "codebook.md", "design.json", "designs.jsonl"}
ALWAYS |= {"manifest.json"}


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


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_manifest_holds_the_hash_of_every_other_file(stored):
    stored.version()
    stored.export(analysed=True)
    hashes = {
        file.name: hashlib.sha256(data).hexdigest()
        for file, data in contents(stored.out).items()
        if file.name != "manifest.json"
    }
    manifest = json.loads((stored.out / "manifest.json").read_text())
    assert (manifest["format"], manifest["study"]["slug"], manifest["files"]) == (
        1,
        "trial",
        hashes,
    )
    assert "The folder analysis holds" in (stored.out / "README.txt").read_text()


@pytest.mark.slow
def test_scores_typed_into_the_workbook_stop_a_second_export(stored):
    stored.version()
    stored.session("s", ["Hi"])
    stored.export("spreadsheet")
    book = openpyxl.load_workbook(stored.out / "study.xlsx")
    column = [cell.value for cell in book["sessions"][1]].index("pf_score") + 1
    book["sessions"].cell(2, column, 3)
    book.save(stored.out / "study.xlsx")
    before = contents(stored.out)
    said = Stratl(stored.settings).mistake("export", "trial", "--out", stored.out)
    assert "study.xlsx, which someone changed" in said
    # Nor is it deleted by an export that has no workbook.
    with pytest.raises(UserError, match=r"study\.xlsx, which someone changed"):
        stored.export("jsonl")
    assert contents(stored.out) == before

    (stored.out / "study.xlsx").rename(stored.out / "scored.xlsx")
    stored.export("jsonl")
    assert stored.files() == ALWAYS | {"records.jsonl", "scored.xlsx"}


def test_files_that_are_not_ours_are_named_and_not_overwritten(stored):
    stored.version()
    stored.out.mkdir()
    for names in (["README.txt", "sessions.csv"], ["Turns.CSV"], ["manifest.json"]):
        for name in names:
            (stored.out / name).write_text('{"name": "mine"}')
        before = contents(stored.out)
        with pytest.raises(UserError, match=f"{', '.join(names)}, which StratL has no record"):
            stored.export("csv")
        assert contents(stored.out) == before
        for name in names:
            (stored.out / name).unlink()


def test_an_export_with_no_manifest_may_have_been_edited_so_it_stays(stored):
    stored.version()
    stored.export("csv")
    (stored.out / "manifest.json").unlink()
    before = contents(stored.out)
    with pytest.raises(UserError, match=r"README\.txt, .*working\.csv, which StratL has no record"):
        stored.export("csv")
    assert contents(stored.out) == before


def test_a_manifest_reaches_nothing_outside_its_folder(stored):
    stored.out.mkdir()
    (outside := stored.out.parent / "outside").touch()
    listed = {"format": 1, "files": {"../outside": hashlib.sha256(b"").hexdigest()}}
    (stored.out / "manifest.json").write_text(json.dumps(listed))
    stored.export("csv")
    assert outside.exists()


def test_wherever_a_write_is_killed_the_next_goes_on_and_leaves_nothing_of_it(tmp_path):
    script = """if True:
        import os, pathlib, sys
        from app.files.manifest import replacing

        def write(out, names, text, steps):
            def count(event, arguments):
                if event in ("os.remove", "os.rename") and (steps.pop() if steps else False):
                    os._exit(9)

            with replacing(out, "it") as scratch:
                for name in names:
                    (scratch / name).write_text(text)
                sys.addaudithook(count)

        for step in range(5):
            out = pathlib.Path(sys.argv[1], str(step))
            write(out, "ab", "old", [])
            if not os.fork():
                write(out, "bc", "killed", [True] + [False] * step)
                os._exit(0)
            assert os.waitstatus_to_exitcode(os.wait()[1]) == 9
    """
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    for out in tmp_path.iterdir():
        with replacing(out, "it") as scratch:
            (scratch / "d").write_text("new")
        assert sorted(path.name for path in out.iterdir()) == ["d", "manifest.json"]


def test_an_earlier_export_survives_a_failure(stored, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    stored.version()
    stored.export("csv")
    stored.session("s")
    monkeypatch.setattr("app.export.write.write_records", full)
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
