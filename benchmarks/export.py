"""The time and memory of `stratl export`, on a large study and on one a tenth of its size.

Each session has tests, answers and events too. The targets, for CSV at 10,000 sessions, are 20 s
and 300 MB. The whole run needs 6 GB of temporary disk.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.timing import timed

SESSIONS, TURNS_EACH, CLASS_SIZE, QUESTIONS = 10_000, 20, 25, 5
# Characters, on average. A record holds the prompts of both model calls, with the chat so far.
STUDENT, TUTOR, JUSTIFICATION, RECORD = 70, 350, 200, 10_000
SENTENCES = (
    'I think the mean is $\\frac{16}{5}$, so "Ivan" is the most consistent. What would you try '
    "next, and why does the spread matter here?\nLes élèves comparent les écarts: 14 - 9 = 5. "
)

Row = tuple[str, dict[str, Any]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", default="", help="a database to spare")
    parser.add_argument("--sessions", type=int, default=SESSIONS)
    parser.add_argument(
        "--formats", nargs="+", default=["csv", "all"], help="what to time, one export each"
    )
    options = parser.parse_args()

    for sessions in (options.sessions // 10, options.sessions):
        slug = f"benchmark-{secrets.token_hex(4)}"
        with tempfile.TemporaryDirectory() as folder:
            # Elsewhere, because a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as builder:
                builder.submit(_build, folder, options.postgres, slug, sessions).result()
            print(f"{sessions:,} sessions, {sessions * TURNS_EACH:,} turns", flush=True)
            for formats in options.formats:
                _measure(folder, options.postgres, slug, formats)


def _measure(folder: str, database: str, slug: str, formats: str) -> None:
    environment = os.environ | {"STRATL_DATA_DIR": folder, "STRATL_DATABASE_URL": database}
    with tempfile.TemporaryDirectory() as out:
        chosen = [] if formats == "all" else ["--format", formats]
        cost = timed("export", slug, "--out", out, *chosen, cwd=folder, env=environment)
        written = sum(file.stat().st_size for file in Path(out).rglob("*"))
    print(f"  {formats:<12} {cost}, {written / 1e6:,.0f} MB written", flush=True)


def _build(folder: str, database_url: str, slug: str, sessions: int) -> None:
    from app.clock import utc_now
    from app.db.migrate import open_database
    from app.db.studies import add_study, add_version
    from app.db.tables import Base, StudyState
    from app.settings import Settings
    from app.study.demo import demo_design
    from app.study.questions import Question

    settings = Settings(data_dir=folder, database_url=database_url or None, model="benchmark")
    test = tuple(Question(id=f"q{n}", text="The mean?", answer="16/5") for n in range(QUESTIONS))
    design = demo_design(settings).model_copy(update={"pretest": test, "posttest": test})
    now, chance = utc_now(), random.Random(0)

    async def build() -> None:
        async with open_database(settings) as database:
            async with database.write() as db:
                study = await add_study(db, slug, StudyState.OPEN, now)
                version = await add_version(db, study, design, now)
            for first in range(0, sessions, CLASS_SIZE):
                start, size = now - timedelta(hours=first + 1), min(CLASS_SIZE, sessions - first)
                rows = defaultdict(list)
                for table, row in _lesson(chance, study.id, version.id, start, size):
                    rows[table].append(row)
                async with database.write() as db:
                    for table, batch in rows.items():
                        await db.execute(Base.metadata.tables[table].insert(), batch)
            if database_url:
                async with database.write() as db:
                    await (await db.connection()).exec_driver_sql("ANALYZE")

    asyncio.run(build())


def _lesson(
    chance: random.Random, study_id: int, design_id: int, start: datetime, size: int
) -> Iterator[Row]:
    class_id = f"c_{secrets.token_hex(6)}"
    ids = [secrets.token_hex(6) for _ in range(size)]
    yield "classes", {"id": class_id, "study_id": study_id, "created_at": start}
    for place, each in enumerate(ids):
        own, end = {"session_id": f"s_{each}"}, start + timedelta(minutes=15)
        participant = {"id": f"p_{each}", "class_id": class_id, "code": each, "assent": True}
        yield "participants", participant | {"created_at": start}
        session = {
            "id": f"s_{each}",
            "participant_id": f"p_{each}",
            "problem": chance.choice(["consistency", "country"]),
            "condition": chance.choice(["V1", "V2"]),
            "status": "finished",
            "started_at": start + timedelta(seconds=place),
            "begun_at": start,
            "design_id": design_id,
            "lesson": "lesson",
            "step": "problems",
            "problem_draw": place,
            **dict.fromkeys(("deadline", "ended_at", "left_at"), end),
        }
        yield "sessions", session
        theirs = {"participant_id": f"p_{each}", "design_id": design_id}
        drawn = {"arm": session["condition"], "position": place, "assigned_at": start}
        yield "assignments", theirs | drawn
        for number, step in enumerate(("pretest", "problems", "questionnaire", "posttest")):
            where = own | {"lesson": "lesson", "step": step}
            visit = {
                "number": number + 1,
                "place": number,
                "lesson_number": 0,
                "status": "finished",
            }
            visit |= {"kind": "test" if "test" in step else step, "condition": session["condition"]}
            times = {"started_at": start, **dict.fromkeys(("deadline", "ended_at", "done_at"), end)}
            yield "step_visits", theirs | where | visit | times
            for item in ("coherence", "empathy", "helpfulness") if step == "questionnaire" else ():
                yield "responses", where | {"item": item, "value": str(chance.randint(1, 3))}
            for question in range(QUESTIONS if "test" in step else 0):
                wrong = f"{chance.randint(1, 400)}/{chance.randint(1, 50)}"
                text = chance.choice(["3.2", "x = 16/5", "", wrong, wrong])
                yield "answers", where | {"item": f"q{question}", "text": text}
        for kind in ("logged_in", "moved_device"):
            yield "events", own | {"study_id": study_id, "at": start, "kind": kind, "detail": ""}
    # A class's turns are stored as they happen, so those of one session lie apart.
    for number in range(1, TURNS_EACH + 1):
        for each in ids:
            sent = start + timedelta(seconds=40 * number + chance.random())
            yield from _turn(chance, f"s_{each}", number, design_id, sent)


def _turn(
    chance: random.Random, session_id: str, number: int, design_id: int, sent: datetime
) -> Iterator[Row]:
    def text(average: int) -> str:
        length = min(round(chance.gammavariate(2, average / 2)), average * 10)
        return f"{chance.randrange(10**6)} {SENTENCES * (length // len(SENTENCES) + 1)}"[:length]

    replied = sent + timedelta(seconds=3)
    both = {"session_id": session_id, "asked_at": sent, "wait_ms": chance.randint(500, 4000)}
    turn = {
        "number": number,
        "send_id": str(number),
        "student_text": text(STUDENT),
        "tutor_text": text(TUTOR),
        "justification": text(JUSTIFICATION),
        "sent_at": sent,
        "replied_at": replied,
        "revision": number,
        "attempt": 1,
        "reply_status": "complete",
        "features": "ag",
        "tracer": "full",
        "intents": "guide_self_correction seek_strategy",
        "model": "benchmark",
    }
    yield "turns", both | turn
    attempt = {"turn": number, "number": 1, "design_id": design_id, "ended_at": replied}
    yield "attempts", both | attempt | {"record": {"prompts": text(RECORD)}}


if __name__ == "__main__":
    main()
