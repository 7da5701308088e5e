"""Each `stratl` command in the manual has the options that it shows, and its examples run."""

import json
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
import typer

from app.cli.main import cli
from app.settings import Settings
from tests.support.lab import invoked, playing
from tests.support.model_server import Says
from tests.support.school import School
from tests.support.study import answer_assent
from tests.test_manual import ROOT, WRITTEN, blocks

RELEASED = ROOT / "tests/released/0.1"
RUNS = ("simulate", "duet", "moments", "acts", "tracer compare")


@pytest.fixture
def database_url():
    return None


def named_by(words):
    command = typer.main.get_command(cli)
    while words and words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def test_every_command_that_is_shown_exists_with_its_options():
    text = "\n".join(path.read_text("utf-8") for path in WRITTEN)
    shown = re.findall(r"(?:^|[`/ ])stratl ([a-z][^`\n#|]*)", text, re.MULTILINE)
    assert len(shown) > 50
    for line in shown:
        command, rest = named_by(line.split())
        assert not (rest and hasattr(command, "commands")), line
        options = {it for parameter in command.params for it in parameter.opts}
        assert {*re.findall("--[a-z-]+", line)} - {"--help"} <= options, line


@pytest.fixture
def follow(stratl, monkeypatch):
    """Run a page's examples as written, in this process. The lab's stop after one item."""
    for name, value in stratl.settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(stratl.folder)

    def run(name, only=""):
        lines = re.findall(f"^stratl ({only}.*)", "".join(blocks(name, "sh")), re.MULTILINE)
        assert lines
        for line in lines:
            words, target = shlex.split(line, comments=True), None
            if ">" in words:
                *words, _, target = words
            words = [str(next(Path().glob(it))) if "*" in it else it for it in words]
            result = invoked(*words, *(["--limit", 1] if line.startswith(RUNS) else []))
            assert result.exit_code == 0, (line, result.exception, result.stderr)
            if target:
                Path(target).write_text(result.stdout)

    return run


def test_a_researcher_goes_from_a_template_to_an_analysis_and_a_backup(
    follow, settings, monkeypatch
):
    book = openpyxl.Workbook()
    for name in ("Name", "First Pupil", "Second Pupil"):
        book.active.append([name])
    book.save("9B.xlsx")
    follow("researcher", "(?:study|roster)")
    code = re.search(r"\w{4}-\w{4}", Path("key.csv").read_text())[0]
    with School(settings) as school:
        (student := school.device()).log_in(code)
        assert answer_assent(student, "yes").url.path == "/chat"
    follow("researcher", "(?:export|analyze)")
    follow("running", "backup")
    monkeypatch.setenv("STRATL_DATA_DIR", "elsewhere")
    follow("running", "restore")
    assert School(Settings()).export("spring").sessions == school.export("spring").sessions != []


def test_the_labs_examples_run(follow, model):
    model.rule = playing()
    shutil.copytree(RELEASED / "export", "export")
    shutil.copy(RELEASED / "study.yaml", ".")
    follow("lab", "(?:simulate|acts|tracer compare)")
    assert {"paper", "personas", "tracers"} <= {
        it.parent.name for it in Path().glob("*/items.jsonl")
    }


def test_the_examples_of_moments_run(follow):
    shutil.copytree(RELEASED / "moments", ".", dirs_exist_ok=True)
    shutil.copy(RELEASED / "labelled-replies.jsonl", "labelled.jsonl")
    shutil.copy(RELEASED / "strategy.yaml", "changed-strategy.yaml")
    follow("lab", "moments (?!run --study)")
    assert Path("first/items.jsonl").read_text().count("\n") == 1


def test_the_examples_of_two_agents_run(follow, model):
    model.rule = lambda body: body.get("stream") and Says(r"It is $\boxed{2}$.")
    (folder := Path("MATH/test/algebra")).mkdir(parents=True)
    for number in range(700):
        problem = {"problem": f"{number} + 1?", "solution": rf"\boxed{{{number + 1}}}"}
        (folder / f"{number}.json").write_text(json.dumps(problem | {"level": "Level 5"}))
    shutil.copy(RELEASED / "duet-problems.csv", "mine.csv")
    follow("lab", "duet")
    assert Path("paper/items.jsonl").read_text().count("\n") == 1
