"""docs/reference/ is what the program says of itself, and leaves nothing undescribed."""

import os
import re
import subprocess
import sys
from collections import Counter

import pytest
import typer
from pydantic import BaseModel

from app.export.columns import NAME, Column, ExportTable
from manual.keys import keys_of
from manual.pages import commands, export, settings
from manual.pages.limits import described_limits
from manual.source import ROOT, Undescribed, modules

PAGES = sorted((ROOT / "docs/reference").glob("*.md"))
# These bound what the program shows, keeps in memory or tries, and refuse no input.
NOT_ON_INPUT = """
    analysis.summaries.MAX_CATEGORIES_SHOWN classroom.approaches.by_model.MAX_CHARACTERS
    classroom.approaches.by_model.MAX_TEXTS classroom.approaches.by_words.MAX_LEFT_OVER
    classroom.approaches.by_words.MAX_TEXTS classroom.approaches.groups.MAX_NEW_GROUPS
    classroom.approaches.groups.MAX_TEXT_LENGTH classroom.approaches.summary.MAX_PROBLEMS
    classroom.approaches.summary.MAX_QUOTES classroom.board.facts.MAX_UNUSED_SHOWN
    classroom.chat.messages.MAX_HANDS_RECORDED classroom.chat.presence.MAX_KNOWN_SEATS
    classroom.chat.unread.MAX_UNREAD classroom.probe.MAX_MODELS classroom.worker.batches.MAX_BATCH
    classroom.worker.leases.MAX_ATTEMPTS_UNASKED classroom.worker.relay.MAX_PAYLOAD
    db.login_limit.MAX_WAIT_SECONDS files.mistakes.MAX_CHOICES_SHOWN files.mistakes.MAX_MISTAKES
    files.reading.MAX_FIELDS_NAMED llm.call_queue.MAX_DOUBLINGS maths.units.MAX_FACTORS
    safety.introductions.MAX_WORDS_IN_A_NAME safety.masking.MAX_PASSES safety.phrases.MAX_GAP_WORDS
    safety.wording.MAX_LENGTH safety.wording.MAX_WORDS scoring.rubric.MAX_SCORE
    staff.classes.class_list.MAX_ROWS_NAMED staff.classes.list_columns.MAX_TITLE_ROWS
    staff.studies.unfinished.MAX_NAMED stats.permutation.MAX_TALLIES study.power.MAX_STUDENTS_NEEDED
    study.strata.MAX_LEVELS text.encoder.MAX_TOKENS text.multilingual.MAX_TOKENS
    tutor.giveaway.sentences.MAX_CHARACTERS tutor.giveaway.sentences.MAX_SENTENCE
    tutor.recall.MAX_REMEMBERED web.staff.study.list_choices.MAX_CELL_SHOWN
    web.staff.study.list_choices.MAX_COLUMNS_SHOWN
"""


@pytest.mark.slow
def test_the_pages_and_the_schema_are_current_and_all_in_them_is_described(tmp_path):
    # Another terminal and other settings must give the same text.
    elsewhere = os.environ | {"COLUMNS": "30", "STRATL_MODEL": "other", "PORT": "1"}
    command = [sys.executable, "-m", "manual", tmp_path]
    run = subprocess.run(command, cwd=ROOT, env=elsewhere, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr

    def texts(folder):
        paths = [folder / "strategy.schema.json", *folder.glob("reference/*")]
        return {(path.name, path.read_text("utf-8")) for path in paths}

    stale = {name for name, _ in texts(tmp_path) ^ texts(ROOT / "docs")}
    assert not stale, "Run scripts/reference, and commit what it writes."


def test_a_key_with_no_description_is_refused():
    class Bare(BaseModel):
        colour: str

    with pytest.raises(Undescribed, match=r"Bare\.colour"):
        keys_of(Bare)


@pytest.mark.parametrize(("summary", "named"), [("", "stratl paint is"), ("Paint.", "--colour")])
def test_a_command_or_option_with_no_description_is_refused(monkeypatch, summary, named):
    def paint(colour: str = "red"): ...

    cli = typer.Typer(add_completion=False)
    cli.callback()(lambda: None)
    cli.command(help=summary)(paint)
    monkeypatch.setattr(commands, "cli", cli)
    with pytest.raises(Undescribed, match=named):
        list(commands.blocks())


def test_a_column_with_no_description_is_refused(monkeypatch):
    monkeypatch.setattr(
        export, "TABLES", [ExportTable("pots", "pot", (Column("colour", NAME, ""),))]
    )
    with pytest.raises(Undescribed, match="colour of pots"):
        list(export.blocks())


def test_a_log_event_with_no_description_is_refused(monkeypatch):
    monkeypatch.setattr(settings, "logged_events", lambda: {"spilt": ("error", [])})
    with pytest.raises(Undescribed, match="spilt"):
        list(settings.blocks())


@pytest.mark.slow
def test_every_limit_on_input_has_a_row():
    defined = {
        f"{module}.{name}"
        for module, source in modules().items()
        for targets in re.findall(r"^([A-Z_, ]+)(?::[^=\n]+)? = ", source, re.M)
        for name in re.findall(r"\bMAX_\w+", targets)
    }
    without_a_row = defined - described_limits().keys()
    assert without_a_row == {f"app.{name}" for name in NOT_ON_INPUT.split()}, (
        "Give a new limit a docstring and run scripts/reference, or add it to NOT_ON_INPUT."
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_stands_alone(page):
    text = page.read_text("utf-8")
    # GitHub and the site number a repeated heading's anchor differently.
    headings = Counter(heading.lower() for heading in re.findall(r"^#+ (.*)", text, re.M))
    assert [heading for heading, count in headings.items() if count > 1] == []
    linked = re.findall(r"\]\(([^#)]+)", re.sub("`[^`]*`", "", text))
    assert set(linked) <= {other.name for other in PAGES}
    assert not re.search(r"\{(app\.|[A-Z_]{3})", text)
