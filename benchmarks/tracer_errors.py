"""How often the fast tracer claims a mistake, or a finished solution, in data that people labelled.

python -m benchmarks.tracer_errors DATA_DIR [seen|unseen]

The problems are split in two by a checksum of their words. Faults may be studied in the seen half
only, so that the other stays a fair test. With neither word, it reads all.

The folder holds other people's files, none of which is in this project or was fitted to:
stepverify.json (Daheim et al. 2024, eth-lre/verify-then-generate), mathdial.jsonl (the test split;
Macina et al. 2023, eth-nlped/mathdial), mrbench.json (version 2; Maurya et al. 2025,
kaushal0494/UnifyingAITutorEvaluation) and bridge.json (the training split; Wang et al. 2024,
rosewang2008/bridge).

The targets are a finished solution in at most 5 of 100 wrong solutions and at least 90 right ones,
and an algebra or numerical error in at most 2 of 100 pieces of right working.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

from app.content.problem import Problem
from app.tutor.conversation import Conversation
from app.tutor.fast.tracer import load_tracer

OPENING = "Please talk me through your solution."
NOT_GIVEN = "Not given."
Rows = list[dict[str, Any]]
Cases = Iterator[tuple[str, Conversation]]


def case(statement: str, solution: str, tutor: str, student: str) -> Conversation:
    problem = Problem(
        id="other",
        title="Another project's problem",
        kind="well-structured",
        grade=7,
        minutes=10,
        source="",
        statement=statement.strip() or NOT_GIVEN,
        solution=solution.strip() or NOT_GIVEN,
        rubric=("Solves it.",),
    )
    return Conversation(problem, tutor, (), student)


def stepverify(rows: Rows) -> Cases:
    for row in rows:
        setting = row["problem"], row["reference_solution"], OPENING
        steps = row["student_incorrect_solution"]
        wrong = case(*setting, "\n".join(steps))
        yield "wrong solutions", wrong
        # Their last line is the answer alone, which no right one has.
        yield "wrong, without the last line", case(*setting, " ".join(steps[:-1]))
        if "calculation" in row["error_category"].lower():
            yield "wrong by a calculation error", wrong
        if right := row["student_correct_response"]:
            yield "right solutions", case(*setting, right)
            if len(sentences := re.split(r"(?<=\.)\s+", right.strip())) > 3:
                yield "right, first two sentences", case(*setting, " ".join(sentences[:2]))


def mathdial(rows: Rows) -> Cases:
    """Its later turns have no labels for the student."""
    for row in rows:
        wrong = row["student_incorrect_solution"]
        yield "wrong solutions", case(row["question"], row["ground_truth"], OPENING, wrong)


def mrbench(rows: Rows) -> Cases:
    """Each dialogue was chosen to end at a mistake or a confusion."""
    for row in rows:
        _, *parts = re.split(r"(Tutor|Student):", row["conversation_history"])
        turns = list(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
        tutor, student = last_exchange([(who == "Student", text) for who, text in turns])
        solution = row["Ground_Truth_Solution"].replace("Not Available", "")
        statement = turns[0][1].rpartition("question is:")[2] if solution else ""
        kind = "with a reference" if solution else "with no reference"
        yield f"last turns, {kind}", case(statement, solution, tutor, student)


def bridge(rows: Rows) -> Cases:
    """The problem was on a whiteboard, which the data leave out."""
    for row in rows:
        turns = [(it["user"] == "student", it["text"]) for it in row["c_h"]]
        yield "mistakes, with no reference", case("", "", *last_exchange(turns))


def last_exchange(turns: list[tuple[bool, str]]) -> tuple[str, str]:
    """The tutor's words before the student's last ones, and those."""
    runs: list[tuple[bool, str]] = [(False, "")]
    for by_student, text in turns:
        before = runs.pop()[1] if runs[-1][0] == by_student else ""
        runs.append((by_student, f"{before} {text}".strip()))
    last = max((n for n, it in enumerate(runs) if it[0]), default=0)
    return (runs[last - 1][1], runs[last][1]) if last else ("", "")


def rows_in(path: Path) -> Rows:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.split("\n") if line]
    return list(json.loads(text))


def half_of(problem: Problem) -> str:
    return "unseen" if crc32(" ".join(problem.statement.split()).encode()) % 2 else "seen"


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["seen"], ["unseen"]):
        sys.exit(__doc__)
    halves = sys.argv[2:] or ["seen", "unseen"]
    tracer = load_tracer()
    sets = {
        "stepverify.json": (stepverify, "Daheim et al. 2024"),
        "mathdial.jsonl": (mathdial, "Macina et al. 2023"),
        "mrbench.json": (mrbench, "Maurya et al. 2025"),
        "bridge.json": (bridge, "Wang et al. 2024"),
    }
    headings = ("a, b or c", "b or c", "k", "k, and sure", "unsure")
    print(f"{tracer.name:<36}{'count':>6}" + "".join(f"{it:>15}" for it in headings))
    for file, (cases, authors) in sets.items():
        print(f"{file} ({authors})")
        found: dict[str, list[tuple[bool, ...]]] = {}
        for kind, conversation in cases(rows_in(Path(sys.argv[1], file))):
            # Those with no statement were never studied.
            if (
                conversation.problem.statement != NOT_GIVEN
                and half_of(conversation.problem) not in halves
            ):
                continue
            reading = tracer.read(conversation)
            letters = set(reading.features)
            # The problems are well-structured, so j implies k.
            solved = "j" in letters
            errors = letters & set("abc"), letters & set("bc")
            flags = *errors, solved, solved and not reading.doubt, reading.doubt
            found.setdefault(kind, []).append(tuple(map(bool, flags)))
        for kind, rows in found.items():
            counts = (sum(column) for column in zip(*rows, strict=True))
            cells = "".join(f"{f'{it} ({it / len(rows):.1%})':>15}" for it in counts)
            print(f"  {kind:<34}{len(rows):>6}{cells}")


if __name__ == "__main__":
    main()
