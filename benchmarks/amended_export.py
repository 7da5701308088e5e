"""An export of a made-up study that was amended in every way that the analysis must heed."""

import random
from pathlib import Path

from app.study.design import Design
from app.study.questions import Question
from benchmarks.made_up_export import Row, Tables, made_up_design, made_up_tables, write_export


def write_amended_export(folder: Path, students: int) -> None:
    """`students` is for each of its five versions."""
    designs, tables, chance = _designs(), Tables(), random.Random(0)
    for version, design in enumerate(designs, start=1):
        for name, rows in made_up_tables(design, students, 2, 3, seed=version).items():
            for row in rows:
                ids = ("session_id", "participant_id", "class_id", "rating_id")
                row.update({key: f"{row[key]}_{version}" for key in ids if key in row})
                tables.setdefault(name, []).append(row)
                if name == "sessions":
                    # Some wait for their post-test until the next version.
                    sat = min(version + (chance.random() < 0.3), len(designs))
                    row.update(design_version=version, posttest_version=sat)
                    tables.setdefault("tests", []).extend(
                        _sit(chance, row, design, designs[sat - 1])
                    )
    write_export(folder, tables, *designs)


def _designs() -> list[Design]:
    questions = tuple(Question(id=f"q{n}", text=f"{n} + 1?", answer=f"{n + 1}") for n in range(6))
    steered, plain, constant = made_up_design(("V1", "V2", "V3")).conditions
    renamed = plain.model_copy(update={"name": "Control"})
    design = made_up_design().model_copy(update={"pretest": questions[:4], "posttest": questions})
    harder = design.problems[0].model_copy(update={"statement": "Another table."})
    designs = []
    for amendment in (
        {"conditions": (steered,)},
        {"conditions": (steered, plain)},
        {"conditions": (steered, renamed, constant), "posttest": questions[2:]},
        {"problems": (harder, design.problems[1]), "pretest": questions[:3]},
        {"minutes": 30},
    ):
        designs.append(design := design.model_copy(update=amendment))
    return designs


def _sit(chance: random.Random, session: Row, first: Design, last: Design) -> list[Row]:
    rows = []
    for test, questions in (("pretest", first.pretest), ("posttest", last.posttest)):
        if f"{test}_score" in session:
            marks = {question.id: int(chance.random() < 0.5) for question in questions}
            session[f"{test}_score"] = sum(marks.values())
            own = {"session_id": session["session_id"], "test": test}
            rows += [own | {"item": item, "correct": right} for item, right in marks.items()]
    return rows
