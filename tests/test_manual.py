"""The manual's examples run, its links lead somewhere, and its tables are whole."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from app.content.problem import load_problem
from app.llm.chat import Ending
from app.resources import PROBLEMS
from app.settings import Settings
from app.study.conditions.condition_file import ConditionFile, load_condition, make_tutor
from app.study.plan import AnalysisPlan
from app.study.protocol import Protocol
from app.tutor.select import select
from app.tutor.strategies.strategy import load_strategy
from benchmarks.serving import PROGRAM

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "NOTICES.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/*.md")),
]


@pytest.fixture
def database_url():
    return None


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


@pytest.mark.slow
@pytest.mark.parametrize("example", blocks("commands", "console"), ids=lambda it: it.split()[-1])
def test_a_command_prints_what_the_manual_shows(example):
    command, _, shown = example.removeprefix("$ ").partition("\n")
    environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", command], env=environment, text=True) == shown


def test_the_example_strategy_works(tmp_path):
    (tmp_path / "own.yaml").write_text(blocks("files", "yaml")[0])
    strategy = load_strategy(str(tmp_path / "own.yaml"))
    assert select(strategy, {"guide_self_correction"}, {"a"}).intents == ("correct",)


def test_the_example_condition_works_and_every_setting_of_one_is_explained(tmp_path, settings):
    (tmp_path / "own.yaml").write_text(blocks("files", "yaml")[1])
    tutor = make_tutor(load_condition(str(tmp_path / "own.yaml")), settings)
    assert (tutor.steering.strategy.name, tutor.model.temperature) == ("constant-released", 0.7)
    assert [key for key in ConditionFile.model_fields if f"`{key}`" not in page("files")] == []


def test_the_example_study_works_and_every_key_of_one_is_explained(school):
    assert school.lead.upload("studies", blocks("studies", "yaml")[0]).url.path.endswith("/spring")
    keys = [*Protocol.model_fields, *AnalysisPlan.model_fields]
    assert [key for key in keys if f"`{key}`" not in page("studies")] == []


def test_the_bank_is_listed_as_it_is():
    for it in (load_problem(path.stem) for path in PROBLEMS.glob("*.yaml")):
        assert f"| `{it.id}` | {it.grade} | {it.topic} | {it.kind} |" in page("problems")


@pytest.mark.parametrize("path", PAGES, ids=lambda it: it.name)
def test_links_lead_somewhere(path):
    prose = re.sub("```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", prose):
        assert (path.parent / file).is_file()
        if anchor:
            headings = re.findall("^#+ (.*)", (path.parent / file).read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [it.name for it in ROOT.glob("docs/*.md") if f"(docs/{it.name})" not in readme] == []


def test_every_setting_and_ending_is_explained():
    for name, field in Settings.model_fields.items():
        assert f"`{field.validation_alias or f'STRATL_{name.upper()}'}`" in page("running")
    assert [ending for ending in Ending if f"`{ending}`" not in page("models")] == []


def test_every_column_is_explained(school):
    student = school.student("V1")
    student.say("Hello")
    student.finish()
    export = school.export("v1")
    columns = {*export.sessions[0], *export.turns[0], *export.responses[0]}
    assert [column for column in columns if f"`{column}`" not in page("export")] == []


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+/[\w/]*\.\w+)`", page("architecture"))
    assert len(named) > 25
    assert [
        name for name in named if not any((at / name).exists() for at in (ROOT, ROOT / "app"))
    ] == []
