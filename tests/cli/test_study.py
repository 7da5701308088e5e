import csv
import io
import json
import re
from datetime import timedelta

import pytest

from tests.support.study import QUESTION, Study


@pytest.fixture
def database_url():
    return None


def test_a_study_runs_from_its_file_to_erasure(stratl, school, tmp_path):
    file = stratl("study", "template").stdout.replace(
        "guardian_consent: false", "guardian_consent: true"
    )
    assert stratl("study", "create", "-", stdin=file).stdout == "productive-failure\n"
    assert stratl("study", "show", "Productive-Failure").stdout == file
    key = stratl("roster", "import", "productive-failure", "-", stdin="Zoë Quibble\nAl Turing\n")
    first, second = csv.DictReader(io.StringIO(key.stdout))
    assert (first["name"], second["class"]) == ("Zoë Quibble", "Class 1")

    frozen = stratl("study", "open", "productive-failure").stdout.strip()
    stratl("study", "consent", "productive-failure", first["code"], second["participant_id"])
    stratl("study", "withdraw", "productive-failure", second["code"])
    paths = [school.device().log_in(it["code"]).url.path for it in (first, second)]
    assert paths == ["/assent", "/paper"]
    assert [it["hash"] for it in school.export("productive-failure").designs] == [frozen]

    past = file.replace("keep_until: null", "keep_until: 2020-01-01")
    amended = stratl("study", "amend", "productive-failure", "-", "--reason", "Done", stdin=past)
    assert "warning: the date to keep the data until is past" in amended.stderr
    assert "would erase the data of 2 codes" in stratl("erase", "--dry-run").stdout
    assert json.loads(stratl("erase", "--json").stdout)["participants"] == {"productive-failure": 2}
    assert school.export("productive-failure").participants == []


def test_a_wrong_file_changes_nothing_and_the_embedded_model_needs_confirming(stratl, school):
    file = stratl("study", "show", "demo").stdout
    assert "already a study 'demo'" in stratl.mistake("study", "create", "-", stdin=file)
    wrong = file.replace("name: V2", "name: V9")
    said = stratl.mistake("study", "create", "-", "--slug", "mine", stdin=wrong)
    assert "line 10: There is no condition named 'V9'" in said

    stratl.settings |= {"OPENAI_BASE_URL": "", "OPENAI_API_KEY": ""}
    assert stratl("study", "create", "-", "--slug", "mine", stdin=file).stdout == "mine\n"
    assert "unfit for a study" in stratl.mistake("study", "open", "mine")
    frozen = stratl("study", "open", "mine", "--embedded").stdout.strip()
    listed = json.loads(stratl("study", "list", "--json").stdout)["studies"]
    assert listed[1] == {"slug": "mine", "state": "open", "hash": frozen}


def test_a_lists_columns_and_rows_are_chosen_by_options(stratl, school):
    study, command = Study(school), ("roster", "import", "mine", "-")
    listed = "Ukoo;Jina;Umri;Chumba\nLi;Zoe;14;A\nLee;Tom;41;A\nStudent;Test;14;B"
    assert "--name-column" in stratl.mistake(*command, stdin=listed)
    chosen = (*command, "--name-column", "jina", "--name-column", "1", "--class-column", "Chumba")
    assert "such as 2,7-9" in stratl.mistake(*chosen, "--skip-rows", "3-2", stdin=listed)
    assert study.export().participants == []
    key = stratl(*chosen, "--skip-rows", "3", "--keep-rows", "4-4", stdin=listed).stdout
    rows = [(row["name"], row["class"]) for row in csv.DictReader(io.StringIO(key))]
    assert rows == [("Zoe Li", "A"), ("Test Student", "B")]


def test_a_class_is_made_empty_mended_and_closed(stratl, school, tmp_path):
    study = Study(school, posttest=[QUESTION], posttest_later=True)
    assert stratl("study", "codes", "mine", "--count", "0", "--class", "9B").stdout == ""
    command = ("roster", "import", "mine", "-", "--class", "9B")
    (key := tmp_path / "key.csv").write_text(stratl(*command, stdin="Zoe Li\nAl Turing").stdout)
    names = "Zoë Li\nAda Byron\nEmmy Noether"
    assert "--replace" in stratl.mistake(*command, stdin=names)
    mended = stratl(*command, "--replace", "--key", str(key), stdin=names)
    assert "Codes kept: 1. New: 2. Removed: 1." in mended.stderr
    zoe, ada, emmy = (row["code"] for row in csv.DictReader(io.StringIO(mended.stdout)))
    assert zoe in key.read_text()
    stratl("study", "remove", "mine", emmy)
    assert len(study.export().participants) == 2

    study.student(zoe).finish()
    study.student(ada)
    asked = school.lead.get(study.home).text
    said = stratl("study", "close", "mine").stderr.splitlines()
    assert sorted(re.sub(r": \w+ in 9B.", "", line) for line in said) == [
        "Still in the lesson, and can finish it",
        "Yet to take the post-test, and can log in for it once it is released",
    ]
    assert all(line in asked for line in said)
    stratl("study", "release", "mine", "9B")
    assert "can still log in for it" in school.lead.get(study.home).text
    school.ahead += timedelta(minutes=80)
    said = "Left before the questionnaire, and can still log in for it and the post-test"
    assert said in school.lead.get(study.home).text
    assert study.student(ada).page.url.path == "/questionnaire"
    assert study.student(zoe).page.url.path == "/posttest"
