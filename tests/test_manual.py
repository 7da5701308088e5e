"""The manual is short, its examples work, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from app.resources import DOCS
from app.text.manual import anchor_of
from app.tutor.select import select
from app.tutor.strategies.strategy import load_strategy
from benchmarks.serving import PROGRAM

ROOT = Path(__file__).parent.parent
WRITTEN = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
PAGES = [*WRITTEN, ROOT / "NOTICES.md", *sorted(DOCS.glob("reference/*.md"))]


@pytest.fixture
def database_url():
    return None


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def prose(path):
    return re.sub("```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)


def links(path):
    """Each link's file and anchor. Code spans hold examples, which lead nowhere."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub("`[^`\n]*`", "", prose(path)))
    return [((path.parent / file).resolve() if file else path, anchor) for file, anchor in found]


def anchors(path):
    headings = re.findall("^#+ (.*)", prose(path), re.MULTILINE)
    return [*map(anchor_of, headings)]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_somewhere(path):
    for file, anchor in links(path):
        assert file.is_file()
        assert not anchor or anchor in anchors(file), file.name


def test_the_contents_lead_to_every_page_and_every_picture_is_shown():
    listed = {file for file, _ in links(DOCS / "README.md")}
    assert {*DOCS.rglob("*.md")} - listed == {DOCS / "README.md"}
    shown = {file for path in WRITTEN for file, _ in links(path) if file.suffix == ".png"}
    assert shown == {*DOCS.rglob("*.png")}


def test_the_manual_stays_short():
    assert sum(len(path.read_text("utf-8").split()) for path in WRITTEN) < 20_000


@pytest.mark.slow
@pytest.mark.parametrize("name", ["method", "workbench"])
def test_a_command_prints_what_the_manual_shows(name):
    (example,) = blocks(name, "console")
    command, _, shown = example.removeprefix("$ ").partition("\n")
    environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", command], env=environment, text=True) == shown


def test_the_example_strategy_works_also_with_the_example_trial(tmp_path):
    written = blocks("workbench", "yaml")[0]
    (tmp_path / "own.yaml").write_text(written)
    strategy = load_strategy(str(tmp_path / "own.yaml"))
    assert select(strategy, {"guide_self_correction"}, {"a"}).intents == ("correct",)
    arrow = re.sub("(?m)^(?=.)", "  ", blocks("designs", "yaml")[3])
    (tmp_path / "own.yaml").write_text(written.replace("arrows:\n", f"arrows:\n{arrow}"))
    assert load_strategy(str(tmp_path / "own.yaml")).arrows[0].trial.id == "after_error"


def test_the_example_studies_work(school):
    lessons, questions, conditions, _, link = blocks("designs", "yaml")
    assert school.lead.upload("studies", lessons).url.path.endswith("/guardrails")
    parts = (
        f"slug: parts\ntitle: Parts\nproblems: [country]\n{conditions}{link}posttest:\n{questions}"
    )
    assert school.lead.upload("studies", parts).url.path.endswith("/parts")


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`((?:[\w.]+/)+[\w.-]*)[ `]", page("architecture"))
    assert len(named) > 40
    places = (ROOT, ROOT / "app")
    assert [name for name in named if not any((at / name).exists() for at in places)] == []
