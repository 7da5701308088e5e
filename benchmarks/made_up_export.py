"""An export of a study that never ran, written with no database. Tests use it too."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from app.export import columns
from app.export.table_files import CsvFile, GuardedCsvFile
from app.export.workbook import Workbook
from app.settings import Settings
from app.study.conditions.condition_file import load_condition, make_tutor
from app.study.demo import demo_design
from app.study.design import Condition, Design
from app.study.plan import AnalysisPlan
from app.study.questions import Question
from app.tutor.select import select
from benchmarks.export import JUSTIFICATION, QUESTIONS, SENTENCES, STUDENT, TUTOR

TIME = "2026-03-02T09:00:00.123Z"
STATUSES = {
    "finished": 70,
    "timed_out": 18,
    "abandoned": 5,
    "declined": 3,
    "withdrawn": 2,
    "active": 2,
}

Row = dict[str, Any]
Tables = dict[str, list[Row]]


def made_up_design(conditions: Sequence[str] = ("V1", "V2"), **plan: Any) -> Design:
    settings = Settings(model="made-up")
    test = tuple(Question(id=f"q{n}", text="The mean?", answer="16/5") for n in range(QUESTIONS))
    arms = tuple(
        Condition(name=it, tutor=make_tutor(load_condition(it), settings)) for it in conditions
    )
    parts = {
        "conditions": arms,
        "pretest": test,
        "posttest": test,
        "analysis": AnalysisPlan(**plan),
    }
    return demo_design(settings).model_copy(update=parts)


def made_up_tables(
    design: Design, sessions: int, classes: int, turns: int, seed: int = 0
) -> Tables:
    """`turns` is the average for a session."""
    chance, tables = random.Random(seed), defaultdict(list)
    for number in range(sessions):
        ids = {"participant_id": f"p_{number:05}", "session_id": f"s_{number:05}"}
        ids["class_id"] = f"c_{number % classes}"
        tables["participants"].append(ids | {"pilot": 0})
        for table, row in _student(chance, design, ids, chance.randint(0, 2 * turns)):
            tables[table].append({"session_id": ids["session_id"]} | row)
    return dict(tables)


def write_export(
    folder: Path, tables: Tables, *designs: Design, spreadsheets: bool = False
) -> None:
    """The designs are its versions, from 1."""
    folder.mkdir(parents=True, exist_ok=True)
    book = Workbook(folder / "study.xlsx") if spreadsheets else None
    for table in (it for it in (*columns.TABLES, *columns.OPTIONAL_TABLES) if it.name in tables):
        header = table.header
        if table is columns.PARTICIPANTS and designs:
            header = [*header, *designs[-1].listed_covariates]
        rows = [[row.get(name) for name in header] for row in tables[table.name]]
        CsvFile(folder / f"{table.name}.csv", header).add(rows)
        if book:
            GuardedCsvFile(folder / f"{table.name}-spreadsheet.csv", header).add(rows)
        if book and table in (columns.SESSIONS, columns.TURNS, columns.RESPONSES):
            book.start_sheet(table.name, table.header).add(rows)
    if book:
        book.close()
    lines = (
        json.dumps({"version": version, "hash": it.hash(), "design": it.model_dump(mode="json")})
        for version, it in enumerate(designs, start=1)
    )
    if designs:
        (folder / "designs.jsonl").write_text("\n".join(lines) + "\n")


def _student(
    chance: random.Random, design: Design, ids: Row, turns: int
) -> Iterator[tuple[str, Row]]:
    [status] = chance.choices(list(STATUSES), list(STATUSES.values()))
    condition, problem = chance.choice(design.chats), chance.choice(design.problems)
    session = ids | {"status": status, "design_version": 1, "design_hash": "0" * 64, "pilot": 0}
    if status != "declined":
        session |= {"condition": condition.name, "problem": problem.id}
        session |= dict.fromkeys(("started_at", "ended_at", "answered_at", "pretest_at"), TIME)
        session |= dict.fromkeys(("given_back_ms", "problem_draw", "condition_draw"), 0)
        session |= {"prompt_tokens": 2500 * turns, "completion_tokens": 150 * turns}
    if status not in ("declined", "withdrawn"):
        ease = 0.6 if condition.tutor.steering else 0.45
        session["n_turns"] = turns
        for test, share in (("pretest_score", 0.3), ("posttest_score", ease)):
            if chance.random() < 0.93:
                session[test] = sum(chance.random() < share for _ in range(QUESTIONS))
        yield from (("turns", it) for it in made_up_turns(chance, condition, turns))
        for item in design.questionnaire.items if status != "abandoned" else ():
            value = chance.randint(1, len(item.scale))
            yield (
                "responses",
                {"item": item.id, "value": str(value), "label": item.scale[value - 1]},
            )
        purposes = ["scoring"] * chance.choices([0, 1, 2], [5, 75, 20])[0] + ["model"]
        for place, purpose in enumerate(purposes if status != "active" else ()):
            steps = [chance.random() < ease for _ in problem.rubric]
            count = chance.randint(0, 5) if problem.kind == "invention" else None
            scores = {"pf_score": 4 * sum(steps) / len(steps), "n_rsms": count}
            if purpose == "model":
                session |= {f"model_{name}": value for name, value in scores.items()}
            elif place == 0:
                session |= scores | {"scoring": "single" if len(purposes) == 2 else "agreed"}
            rating = {"rating_id": f"r{place}{ids['session_id']}", "rater": f"{purpose}{place}"}
            facts = {"purpose": purpose, "used": int(place == 0 or purpose == "model")}
            facts["guess"] = chance.choice([None, *(it.name for it in design.chats)])
            yield "ratings", rating | facts | scores | {"finished_at": TIME}
            for number, found in enumerate(steps, start=1):
                how = "found" if found else chance.choice(["revealed", "not_reached"])
                mark = {"kind": "step", "number": number, "value": how}
                yield "marks", rating | mark | {"turn": chance.randint(min(turns, 1), turns)}
    yield "sessions", session


def made_up_turns(chance: random.Random, condition: Condition, turns: int) -> Iterator[Row]:
    def text(average: int) -> str:
        length = round(chance.gammavariate(2, average / 2))
        return (SENTENCES * (length // len(SENTENCES) + 1))[:length]

    steering = condition.tutor.steering
    current = set(steering.strategy.start if steering else ())
    for number in range(1, turns + 1):
        turn: Row = {"turn": number, "student_text": text(STUDENT), "tutor_text": text(TUTOR)}
        turn |= {"tracer_fallback": 0, "selector_fallback": 0, "model": "made-up", "attempts": 1}
        turn |= {"wait_ms": chance.randint(500, 4000), "sent_at": TIME, "replied_at": TIME}
        turn["reply_status"] = "complete" if chance.random() < 0.98 else "timeout"
        if steering:
            letters = list(steering.strategy.features) if steering.tracer else []
            features = {it for it in letters if chance.random() < 0.15}
            intents = select(steering.strategy, current, features).intents
            turn |= {"features": "".join(sorted(features)), "intents": " ".join(intents)}
            turn |= {"tracer": steering.tracer, "justification": text(JUSTIFICATION)}
            current = set(intents) if turn["reply_status"] == "complete" else current
        yield turn
