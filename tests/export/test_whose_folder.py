"""An export never takes the place of data that may exist nowhere else."""

import json
from datetime import timedelta

import pytest

from app.errors import UserError
from tests.support.study import Study


@pytest.fixture
def database_url():
    return None


def refusal(school, out, slug):
    before = {file: file.read_bytes() for file in out.iterdir()}
    with pytest.raises(UserError) as refused:
        school.export_to(out, slug, formats=["csv"])
    assert {file: file.read_bytes() for file in out.iterdir()} == before
    return str(refused.value)


def test_a_folder_is_one_studys_whatever_its_slug(school, tmp_path):
    out, first = tmp_path / "out", Study(school, "draft", slug="a")
    school.export_to(out, "a", formats=["csv"])
    first.edit(slug="renamed")
    Study(school, slug="a")
    Study(school, slug="b")
    assert "another study, called 'a'" in refusal(school, out, "b")
    assert "another study, that was also called 'a'" in refusal(school, out, "a")
    school.export_to(out, "renamed", formats=["csv"])

    manifest = json.loads((out / "manifest.json").read_text())
    del manifest["study"]
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert "do not say which study" in refusal(school, out, "b")


def test_a_pilots_export_is_replaced_only_while_the_server_still_has_the_pilot(school, tmp_path):
    out, study = tmp_path / "out", Study(school, "pilot", keep_until=str(school.clock().date()))
    study.student().say("Zebra")
    for pilot in (True, False, True):
        school.export_to(out, "mine", formats=["csv"], pilot=pilot)
        assert ("Zebra" in (out / "turns.csv").read_text()) == pilot
    school.ahead += timedelta(days=1)
    school.lead.sign_in("lead")
    assert study.submit("/erase").is_success
    assert "since been erased from the server" in refusal(school, out, "mine")
    for _ in range(2):
        school.export_to(tmp_path / "after", "mine", formats=["csv"])
