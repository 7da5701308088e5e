"""A study is traced by the fast tracer that it was frozen with, or starts nobody."""

import contextlib
import subprocess
import sys
from pathlib import Path

import pytest

from app.errors import UserError
from app.lab.harness.server import free_port
from app.lab.tutors.turns import prepare_tracers
from app.settings import Settings
from app.study.conditions.condition_file import ConditionFile, make_tutor
from tests.support.staff import words
from tests.support.study import Study
from tests.support.waiting import run
from tests.web.test_checkup import checked

FAST = {"name": "Fast", "based_on": "V1", "tracer": "fast"}
OLDER = Path(__file__).parents[2] / "released" / "0.1" / "tracer.npz"
# As turns have recorded these weights since they were made.
BUNDLED, RETRAINED = "weights fast-ef71a2d6, rules 2", "weights fast-4978f3aa, rules 2"


@pytest.fixture
def database_url():
    return None


@contextlib.contextmanager
def restarted(study, **changes):
    """Yields the address of a server with other settings, at which the researcher then works."""
    school = study.school
    before, school.settings = school.settings, Settings(**dict(school.settings) | changes)
    with school.worker(free_port()) as url:
        study.lead.base_url = url
        yield url
    study.lead.base_url, school.settings = school.url, before


def pins(study):
    """Of each version, by condition."""
    designs = (line["design"] for line in study.export().designs)
    return [
        [(arm["tutor"]["steering"] or {}).get("fast_version") for arm in design["conditions"]]
        for design in designs
    ]


def test_other_weights_start_nobody_until_an_amendment_takes_them_and_splits_the_arm(school):
    study = Study(school, conditions=[FAST, "V2"])
    *early, late = study.codes(5)
    for code in early:
        study.student(code)
    with restarted(study, fast_tracer=OLDER) as url:
        assert "cannot start" in school.device(url).log_in(late).text
        said = f"the fast tracer with {BUNDLED}, and the server now has {RETRAINED}"
        assert said in words(study.lead.get(study.home))
        assert said in checked(study)

        study.edit(minutes="20", reason="Longer")
        assert "cannot start" in school.device(url).log_in(late).text
        assert "since freezing: conditions (Fast)" in words(study.lead.get(f"{study.home}/design"))
        study.edit(refresh="on", reason="Retrained")
        assert school.device(url).log_in(late).url.path == "/chat"
        assert f"{BUNDLED} to the fast tracer with {RETRAINED}" in words(study.lead.get(study.home))
    assert pins(study) == [[BUNDLED, None], [BUNDLED, None], [RETRAINED, None]]


def test_other_rules_and_lost_weights_start_nobody_until_they_are_put_back(
    school, monkeypatch, tmp_path
):
    study = Study(school, conditions=[FAST, "V2"])
    (code,) = study.codes(1)
    with monkeypatch.context() as upgraded:
        upgraded.setattr("app.tutor.fast.version.RULES", 3)
        assert "cannot start" in study.student(code).page.text
    with restarted(study, fast_tracer=tmp_path / "gone.npz") as url:
        assert "cannot start" in school.device(url).log_in(code).text
        assert "weights that cannot be read" in words(study.lead.get(study.home))
    assert study.student(code).page.url.path == "/chat"


def test_a_pilot_says_so_too_and_goes_on_once_it_is_saved(school):
    study = Study(school, "pilot", conditions=[FAST, "V2"])
    (code,) = study.codes(1)
    with restarted(study, fast_tracer=OLDER) as url:
        assert "or save the design again" in words(study.lead.get(study.home))
        study.edit()
        assert school.device(url).log_in(code).url.path == "/chat"


def test_an_early_start_and_a_design_with_no_pin_take_any_version(school):
    study = Study(school)
    codes = [*study.codes(1), school.code_for(ConditionFile(name="old", tracer="fast"))]
    with restarted(study, fast_tracer=OLDER) as url:
        assert {school.device(url).log_in(code).url.path for code in codes} == {"/chat"}
    assert pins(study) == [[None, None]]


def test_the_pin_follows_an_amended_tracer_and_is_no_part_of_a_copy(school):
    study = Study(school, conditions=[FAST, "V2"])
    fields = study.lead.fields(f"{study.home}/design")
    (tracer,) = (name for name, value in fields.items() if value == ["fast"])
    copy = study.submit("/copy").headers["HX-Redirect"]
    file = study.lead.get(f"{study.home}/file").text.partition("conditions")[2]
    assert study.lead.get(f"{copy}/file").text.partition("conditions")[2] == file
    for name in ("full", "fast"):
        study.edit(**{tracer: name}, reason="Another tracer")
    assert pins(study) == [[BUNDLED, None], [None, None], [BUNDLED, None]]


def test_the_lab_does_not_pass_other_weights_off_as_a_frozen_studys():
    settings = Settings(model="made-up", fast_tracer=OLDER)
    tutor = make_tutor(ConditionFile(name="Fast", tracer="fast"), settings).pinned_to(BUNDLED)
    with pytest.raises(UserError, match="another tutor than the study's"):
        run(prepare_tracers([tutor], settings))


def test_the_version_is_told_without_loading_the_encoder():
    script = (
        "import sys; from app.tutor.fast.serving import local_tracer; "
        "print(local_tracer(None).version(), 'onnxruntime' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == f"{BUNDLED} False"
