"""The codebook, the frozen design and the study's file."""

import hashlib
import json
from pathlib import Path

from app.db.events import Kind
from app.db.tables import INTERRUPTED, OVER_BUDGET, PENDING, UNANSWERED, UNSEEN, SessionStatus
from app.export.columns import EVENTS, SESSIONS, TURNS
from app.files.reading import read_yaml
from app.llm.chat import Ending
from app.study.protocol import Protocol, paper_study
from tests.support.school import on_sqlite

TESTS = Path(__file__).parent.parent


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_the_frozen_design_has_the_hash_that_was_registered(stored):
    stored.row.protocol = paper_study("fr").written()
    stored.version(draft=True)
    frozen = stored.version(
        title='Élèves 平均 🙂 "\u2028\x7f\\',
        keep_until="2030-01-01",
        analysis={},
        pretest=[
            {"id": f"q{n}", "text": "?", "answer": "1", "tolerance": tolerance}
            for n, tolerance in enumerate((0, 1e-7, 2.0, 1e22))
        ],
    )
    stored.version(minutes=20, reason="Too short")
    stored.export("jsonl", pilot=True)
    assert sha256(stored.out / "design.json") == frozen.hash
    assert [it["reason"] for it in stored.lines("designs.jsonl")] == [None, None, "Too short"]
    assert read_yaml(stored.out / "study.yaml", Protocol) == paper_study("fr")


def test_so_has_a_design_that_the_first_release_stored(stored):
    (old,) = json.loads((TESTS / "db" / "stored-0001.json").read_text())["designs"]
    stored.version().body = json.loads(old["body"])
    stored.export("jsonl")
    assert sha256(stored.out / "design.json") == old["hash"]


@on_sqlite
def test_the_codebook_has_each_column_item_and_question(stored):
    stored.version([{"id": "tried", "text": "Only in the pilot", "free_text": True}], draft=True)
    for text, key in (("Fnu?", "9"), ("Fun?", "24")):
        question = {"id": "a", "text": "What is 2*3*4?", "answer": key, "tolerance": 0.5}
        stored.version([{"id": "fun", "text": text, "scale": ["No", "Yes"]}], pretest=[question])
    stored.session("s", ["Hi"])
    stored.export("csv", "jsonl")

    listed = stored.table("codebook.csv", "table column")
    for name in stored.files() - {"codebook.csv"}:
        table, _, suffix = name.partition(".")
        columns = [column for of, column in listed if of == table]
        if suffix == "csv":
            assert (stored.out / name).read_text().splitlines()[0] == ",".join(columns)
        elif suffix == "jsonl":
            assert list(stored.lines(name)[0]) == columns
    rows = stored.table("codebook.csv", "table column type label values note")
    item = "Item fun of the questionnaire,"
    where = "Question a of the pretest, in versions 2, 3."
    assert [row[1:] for row in rows if row[0] == "questions"] == [
        ("q_fun_v2", "scale", "Fnu?", "1 = No\n2 = Yes", f"{item} in version 2."),
        ("q_fun_v3", "scale", "Fun?", "1 = No\n2 = Yes", f"{item} in version 3."),
        (
            "pre_a",
            "flag",
            "Right: What is 2*3*4?",
            "0 = no\n1 = yes",
            f"{where} Key: 24, within 0.5.",
        ),
        ("preans_a", "text", "Answer: What is 2*3*4?", "", where),
    ]
    readable = (stored.out / "codebook.md").read_text("utf-8")
    assert "- `pre_a` (flag): Right: What is 2\\*3\\*4?\n" in readable
    assert "  - 2 = finished: the student pressed Finish\n" in readable


def test_the_codebook_explains_every_status_and_kind_of_event():
    def explained(table, name):
        return set(table.columns[table.header.index(name)].values)

    assert explained(EVENTS, "kind") == set(Kind)
    assert explained(SESSIONS, "status") == set(SessionStatus)
    assert explained(TURNS, "reply_status") == {
        *Ending,
        PENDING,
        INTERRUPTED,
        OVER_BUDGET,
        UNSEEN,
        UNANSWERED,
    }
