"""The export of a study that never ran, analysed as a real one is."""

import csv
import json
import random
from collections import defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from app.analysis.run import analyze
from app.content.problem import load_problem
from app.settings import Settings
from app.study.assembly import Library, make_design
from app.study.conditions.condition_file import load_condition
from app.study.plan import AnalysisPlan
from app.study.protocol import paper_study
from app.tutor.select import select
from app.tutor.strategies.strategy import load_strategy


@cache
def _papers_design():
    library = Library(load_condition, load_strategy, load_problem)
    settings = Settings(openai_base_url="http://127.0.0.1/v1", model="scripted")
    return make_design(paper_study(), settings, library)


def design_of(conditions, problems, title, exclude):
    """The first condition is steered, and the rest are not."""
    paper = _papers_design()
    return paper.model_copy(
        update={
            "title": title,
            "analysis": AnalysisPlan(exclude=exclude),
            "conditions": tuple(
                paper.conditions[place > 0].model_copy(update={"name": name})
                for place, name in enumerate(conditions)
            ),
            "problems": tuple(
                paper.problems[place % 2].model_copy(update={"id": f"p{place}", "title": name})
                for place, name in enumerate(problems)
            ),
        }
    )


def study(
    students=17,
    conditions=("V1", "V2"),
    problems=("The most consistent striker", "Seats for a new country"),
    title="A made-up study",
    exclude=(),
    change=lambda session: {},
    without=(),
    **options,
):
    """`change` gives cells to overwrite in a session's row. `without` names files to leave out."""
    design, chance = design_of(conditions, problems, title, exclude), random.Random(1)
    files = defaultdict(list)
    for number in range(students):
        condition = design.conditions[number % len(conditions)]
        place = number // len(conditions) % len(problems)
        session = _session(chance, number, condition, place)
        session |= change(session)
        files["sessions"].append(session)
        files["participants"].append({"participant_id": number, "session_id": number})
        files["turns"] += _turns(chance, session, condition.tutor.steering)
        for item in design.questionnaire.items:
            answer = {"item": item.id, "value": chance.randint(1, 3)}
            files["responses"].append({"session_id": number, **answer})
        for rater in "AB"[: 1 + (number % 3 < 2)] if session["pf_score"] != "" else "":
            rating = _rating(chance, session, rater, conditions)
            files["ratings"].append(rating)
            mark = {"kind": "step", "number": 1, "value": chance.choice(["found", "revealed"])}
            files["marks"].append({"rating_id": rating["rating_id"], **mark, "turn": 1, "void": 0})
    files["participants"].append({"participant_id": "unused", "session_id": ""})
    with TemporaryDirectory() as folder:
        header = _session(chance, 0, design.conditions[0], 0)
        for name in {"sessions", *filter(files.get, files)}.difference(without):
            rows = files[name]
            with Path(folder, f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, list(rows[0] if rows else header))
                writer.writeheader()
                writer.writerows(rows)
        if "designs" not in without:
            line = {"version": 1, "hash": design.hash(), "design": design.model_dump(mode="json")}
            Path(folder, "designs.jsonl").write_text(json.dumps(line))
        return analyze(Path(folder), **options)


def _session(chance, number, condition, problem):
    steps, skill = 3 if problem % 2 else 4, 0.7 if condition.tutor.steering else 0.35
    score = 4 * sum(chance.random() < skill for _ in range(steps)) / steps
    rsms, before = (
        "" if problem % 2 else int(chance.gammavariate(2, skill * 1.6)),
        chance.randrange(5),
    )
    return {
        **{"session_id": number, "condition": condition.name, "problem": f"p{problem}"},
        **{"class_id": f"class-{number % 3}", "status": chance.choice(["finished", "timed_out"])},
        **{"n_turns": chance.randint(3, 9), "scoring": "agreed" if number % 3 < 2 else "single"},
        **{"pf_score": score, "model_pf_score": chance.choice([score, score, 4])},
        **{"n_rsms": rsms, "model_n_rsms": rsms},
        **{"pretest_score": before, "posttest_score": max(0, before + chance.randint(-1, 4))},
    }


def _turns(chance, session, steering):
    intents = steering.strategy.start if steering else ()
    for number in range(1, session["n_turns"] + 1):
        features = "".join(chance.sample("aacdddefffggijk", 2)) if steering else ""
        complete, chosen = chance.random() > 0.03, ()
        if steering:
            chosen = select(steering.strategy, set(intents), set(features)).intents
        intents = chosen if complete else intents
        yield {
            **{"session_id": session["session_id"], "turn": number, "tracer_fallback": 0},
            **{"features": features, "intents": " ".join(chosen)},
            "reply_status": "complete" if complete else "timeout",
            "wait_ms": chance.randint(400, 3000 if steering else 1000),
        }


def _rating(chance, session, rater, conditions):
    differs = rater == "B" and chance.random() < 0.3
    return {
        **{"rating_id": f"{session['session_id']}{rater}", "session_id": session["session_id"]},
        **{"rater": rater, "purpose": "scoring", "used": int(rater == "A")},
        **{"pf_score": 4 if differs else session["pf_score"], "n_rsms": session["n_rsms"]},
        **{"guess": chance.choice([*conditions, ""]), "could_see_conditions": 0},
        "finished_at": "2026-01-01T10:00:00Z",
    }
