from datetime import timedelta

from sqlalchemy import func, select

from app.db.tables import NOT_DRAWN
from app.export import queries
from tests.export.stored import NOW, SEED, START, all_bytes
from tests.support.cases import STUDENT_TEXTS
from tests.support.school import on_sqlite

ON_PAPER = {"condition": "", "problem": "", "problem_draw": NOT_DRAWN}
LATER = NOW + timedelta(seconds=1)
DEADLINE = "2026-03-02T09:15:00.123Z"
ITEMS = [
    {"id": "fun", "text": "Fun?", "scale": ["No", "Yes"]},
    {"id": "why", "text": "Why?", "free_text": True, "optional": True},
]


def question(name, answer, text="How many?", **more):
    return {"id": name, "text": text, "answer": answer, **more}


def test_each_way_that_a_session_ends(stored):
    version = stored.version()
    stored.session("done", ["Hi", "Bye"], ended_at=START, prompt_tokens=70, completion_tokens=9)
    stored.session("live", status="active", deadline=LATER, abandon_at=LATER)
    stored.session("overdue", status="active", abandon_at=LATER)
    stored.session("pretest", status="active", begun_at=None)
    stored.session("left", status="active", abandon_at=NOW)
    stored.session("left_late", status="timed_out", ended_at=START, abandon_at=START)
    stored.session("left_early", status="active", begun_at=None, abandon_at=NOW)
    stored.session("withdrawn", status="withdrawn", abandon_at=START, prompt_tokens=5)
    stored.session("paper", status="declined", ended_at=START, **ON_PAPER)
    stored.session("paper_withdrawn", status="withdrawn", **ON_PAPER)
    stored.export("csv")

    assert stored.table("sessions.csv", "session_id status condition ended_at n_turns") == [
        ("done", "finished", "V1", "2026-03-02T09:00:00.123Z", "2"),
        ("live", "active", "V1", "", "0"),
        ("overdue", "timed_out", "V1", DEADLINE, "0"),
        ("pretest", "active", "V1", "", "0"),
        ("left", "abandoned", "V1", DEADLINE, "0"),
        ("left_late", "abandoned", "V1", "2026-03-02T09:00:00.123Z", "0"),
        ("left_early", "abandoned", "V1", "", "0"),
        ("withdrawn", "withdrawn", "V1", "", ""),
        ("paper", "declined", "", "", ""),
        ("paper_withdrawn", "withdrawn", "", "", ""),
    ]
    totals = stored.table("sessions.csv", "prompt_tokens completion_tokens design_hash")
    assert (totals[0], totals[7]) == (("70", "9", version.hash), ("5", "0", version.hash))
    for row in stored.table("sessions.csv")[-2:]:
        filled = " ".join(column for column, cell in row.items() if cell)
        assert (
            filled == "session_id participant_id class_id status design_version pilot design_hash"
        )

    async def dashboard(database):
        sessions = queries.sessions(1, NOW).subquery()
        async with database.read() as db:
            totals = select(func.count(sessions.c.condition), func.sum(sessions.c.n_turns))
            return (await db.execute(totals)).one()

    assert stored.in_database(dashboard) == (8, 2)


def test_pilots_come_only_when_asked_for_and_previews_never(stored):
    asked = {"items": ITEMS, "pretest": [question("a", "1")]}
    stored.version(draft=True, **asked)
    for run in ("pilot", "preview", "main"):
        if run == "main":
            stored.version(author="lead", **asked)
        stored.session(run, [f"Said in {run}"], {"fun": "1"}, {"a": "1"}, run=run)
        stored.event("logged_in", session_id=run)
    stored.code("unused", guardian_consent=True, assent=False, withdrawn_at=START)
    stored.code("unused_preview", "c_preview")
    stored.event("codes_made", "2 codes", actor="lead", class_id="c_main")
    stored.event("codes_made", "1 code", actor="lead", class_id="c_preview")

    for pilot, runs in ((False, ["main"]), (True, ["pilot", "main"])):
        rows = stored.export(pilot=pilot)
        for name in ("sessions", "turns", "responses", "tests"):
            assert stored.table(f"{name}.csv", "session_id") == [(run,) for run in runs]
            assert rows[f"{name}.csv"] == rows[f"{name}.sav"] == rows[f"{name}.dta"] == len(runs)
        assert [it["session_id"] for it in stored.lines("records.jsonl")] == sorted(runs)
        assert stored.table("events.csv", "kind actor class_id session_id detail") == [
            *[("logged_in", "", "", run, "") for run in runs],
            ("codes_made", "lead", "c_main", "", "2 codes"),
        ]
        assert [tuple(row.values()) for row in stored.table("participants.csv")] == [
            ("p_main", "c_main", "", "", "", "main", "0", "V1", "", "0", "2"),
            *[("p_pilot", "c_main", "", "", "", "pilot", "1", "V1", "", "0", "1")] * pilot,
            ("p_unused", "c_main", "1", "0", "2026-03-02T09:00:00.123Z", "", "0", "", "", "", ""),
        ]
        assert stored.table("sessions.csv", "pilot") == [("1",)] * pilot + [("0",)]
        versions = [(it["draft"], it["author"]) for it in stored.lines("designs.jsonl")]
        assert versions == [(True, None)] * pilot + [(False, "lead")]
        everything = all_bytes(stored.out)
        assert (b"Said in pilot" in everything) == pilot
        for secret in ("CODEMAIN", "CODEUNUSED", SEED, "in preview", "_preview"):
            assert secret.encode() not in everything


def test_tests_are_marked_by_the_latest_key_of_the_same_question(stored):
    stored.version(
        pretest=[question("half", "1/2"), question("mended", "9"), question("reworded", "2")],
        posttest=[question("half", "7")],
    )
    answers = {"half": "0.5", "mended": "3", "reworded": "2"}
    stored.session("early", pretest=answers, posttest={"half": "3.1"}, sat=2)
    stored.session("lost", pretest={"half": "", "mended": "9", "reworded": "no idea ???"})
    stored.session("absent")
    stored.version(
        pretest=[question("mended", "3"), question("reworded", "5", "How many now?")],
        posttest=[question("half", "3", "About how many?", tolerance=0.2)],
    )
    stored.export("csv")
    assert stored.table("tests.csv", "session_id test item answer correct readable") == [
        ("early", "pretest", "half", "0.5", "1", "1"),
        ("early", "pretest", "mended", "3", "1", "1"),
        ("early", "pretest", "reworded", "2", "1", "1"),
        ("early", "posttest", "half", "3.1", "1", "1"),
        ("lost", "pretest", "half", "", "0", "0"),
        ("lost", "pretest", "mended", "9", "0", "1"),
        ("lost", "pretest", "reworded", "no idea ???", "0", "0"),
    ]
    scores = stored.table("sessions.csv", "pretest_score posttest_score")
    assert scores == [("3", "1"), ("0", ""), ("", "")]


@on_sqlite
def test_answers_keep_to_their_sessions_and_versions_across_batches(stored, monkeypatch):
    monkeypatch.setattr("app.export.rows._STUDENTS_AT_ONCE", 2)
    stored.version(ITEMS, language="fr", pretest=[question("a", "1.5")])
    stored.session("z", ["1", "2"], responses={"fun": "2", "why": "2"}, pretest={"a": "1,5"})
    stored.session("y")
    stored.version([{"id": "fun", "text": "Fun?", "scale": ["Never", "Often", "Always"]}])
    stored.session("x", ["3"], responses={"fun": "2"})
    stored.export("csv")
    assert stored.table("responses.csv", "session_id item value label") == [
        ("z", "fun", "2", "Yes"),
        ("z", "why", "2", ""),
        ("x", "fun", "2", "Often"),
    ]
    assert stored.table("turns.csv", "student_text") == [("1",), ("2",), ("3",)]
    assert stored.table("sessions.csv", "pretest_score") == [("1",), ("",), ("",)]


def test_text_comes_back_exactly(stored):
    texts = [*STUDENT_TEXTS, " padded  ", "a\r\nb\rc", "\ufeffmark", "\u2028", '"', "\\n"]
    stored.version()
    stored.session("s", texts)
    stored.export("csv", "jsonl")
    assert stored.table("turns.csv", "student_text") == [(text,) for text in texts]
    records = stored.lines("records.jsonl")
    assert [it["record"]["student_text"] for it in records] == texts
    assert records[0] == {
        "session_id": "s",
        "turn": 1,
        "attempt": 1,
        "design_version": 1,
        "asked_at": "2026-03-02T09:00:00.123Z",
        "ended_at": "2026-03-02T09:00:00.123Z",
        "wait_ms": None,
        "record": {"student_text": texts[0]},
    }
