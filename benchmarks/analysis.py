"""The time and memory of `stratl analyze`; or, with --rscript, whether its R script agrees.

It times one whole command on a made-up export, with its figures, tables and scripts. The targets
are 15 s, and with --lessons 20 s and 600 MB.
"""

import argparse
import csv
import json
import multiprocessing
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sized
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.timing import timed

SESSIONS, CLASSES, TURNS = 10_000, 300, 20
TURNS_A_PROBLEM = 3
FROM_R = Path(__file__).parents[1] / "tests" / "cases" / "from-r"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=SESSIONS)
    parser.add_argument("--lessons", action="store_true", help="four lessons, assigned by class")
    parser.add_argument("--rscript", metavar="PATH", help="compare the numbers that it gives")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.rscript:
            _compare(folder, options.rscript)
            return
        build = _build_lessons if options.lessons else _build
        # Elsewhere, because a child's peak memory starts from its parent's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as builder:
            print(builder.submit(build, folder, options.sessions).result(), flush=True)
        _measure(folder, "--json")
        _measure(folder)


def _build(folder: Path, sessions: int) -> str:
    from benchmarks.made_up_export import made_up_design, made_up_tables, write_export

    design = made_up_design()
    tables = made_up_tables(design, sessions, CLASSES, TURNS)
    write_export(folder, tables, design, spreadsheets=True)
    return _sizes(folder, tables)


def _build_lessons(folder: Path, students: int, template: str = "tutor-or-none") -> str:
    from benchmarks.made_up_export import write_export
    from benchmarks.made_up_study import made_up_study, tables_of, template_design

    design = template_design(template)
    tables = tables_of(design, made_up_study(design, students, 0.3, 0), TURNS_A_PROBLEM)
    write_export(folder, tables, design)
    return _sizes(folder, tables)


def _sizes(folder: Path, tables: Mapping[str, Sized]) -> str:
    rows = ", ".join(f"{len(rows):,} {name}" for name, rows in tables.items())
    return f"{rows}; {sum(path.stat().st_size for path in folder.iterdir()) / 1e6:.0f} MB"


def _measure(folder: Path, *options: str) -> None:
    cost = timed("analyze", str(folder), *options)
    print(f"  {' '.join(options) or 'with figures':<12} {cost}", flush=True)


def _compare(scratch: Path, rscript: str) -> None:
    from app.analysis.run import analyze
    from app.analysis.script_files import write_scripts
    from benchmarks.recomputed import differences

    for study, folder, choices in _studies(scratch):
        results, out = analyze(folder, **choices), folder / "analysis"
        out.mkdir(exist_ok=True)
        write_scripts(results, out)
        print(study)
        for program, script, name in ((rscript, "R", "r"), (sys.executable, "py", "python")):
            for path in out.glob(f"*.{script}"):
                if path.stem != "common":
                    subprocess.run([program, str(path)], check=True, stdout=subprocess.DEVNULL)
            found = differences(results, out / f"recomputed-{name}")
            print(
                f"  analysis.{script:<2} {found.numbers:5,} numbers, largest difference "
                f"{found.largest:.1e}; drawn permutation tests within {found.drawn:.1f} "
                "standard errors",
                flush=True,
            )


def _studies(scratch: Path) -> Iterator[tuple[str, Path, dict[str, Any]]]:
    from app.study.gallery import PAPER
    from benchmarks.amended_export import write_amended_export
    from benchmarks.made_up_export import made_up_design, made_up_tables, write_export
    from benchmarks.made_up_study import COMPARED

    two = made_up_design()
    write_export(scratch / "small", made_up_tables(two, 17, 1, 4), two)
    yield "17 students in one class", scratch / "small", {}

    strict = made_up_design(
        ("V1", "V2", "V3"), exclude=["no_messages", "abandoned", "tutor_failed"]
    )
    tables = made_up_tables(strict, 900, 30, 8)
    for session in tables["sessions"][:90]:
        session["pilot"] = 1
    write_export(scratch / "three", tables, strict)
    yield "three conditions and every exclusion", scratch / "three", {}
    yield (
        "its pilot, with a model's scores",
        scratch / "three",
        {"pilot": True, "model_scores": True},
    )

    four = made_up_design(("V1", "V2", "V3", "V4"))
    tables = made_up_tables(four, 40, 3, 4)
    for session in (it for it in tables["sessions"] if it.get("condition")):
        constants = {"V1": 4 / 3, "V2": 2.0, "V4": None}
        session["pf_score"] = constants.get(session["condition"], session.get("pf_score"))
        if session["condition"] == "V3":
            session["class_id"] = "c_own"
    write_export(scratch / "odd", tables, four)
    yield "empty and constant groups, and a condition with a class of its own", scratch / "odd", {}

    write_amended_export(scratch / "amended", 40)
    yield "five versions, with other arms, problems, tests and minutes", scratch / "amended", {}

    for template in sorted({*COMPARED} - {PAPER}):
        _build_lessons(scratch / template, 300, template)
        yield f"the template {template}", scratch / template, {}

    for case in json.loads((FROM_R / "results.json").read_text())["models"]:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        shutil.copy(FROM_R / case["file"], folder / "outcomes.csv")
        yield case["file"], folder, {name: case[name] for name in ("assign_by", "covariates")}

    (scratch / "draws").mkdir()
    shutil.copy(FROM_R / "draws.csv", scratch / "draws")
    yield "three trials on arrows", scratch / "draws", {}

    write_export(scratch / "saved", made_up_tables(two, 60, 2, 4), two)
    for path in (scratch / "saved").glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as file:
            rows = [[cell.replace(".", ",").upper() for cell in row] for row in csv.reader(file)]
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=";").writerows([["Scored in March"], [], *rows])
    yield "saved again with semicolons, decimal commas and a title", scratch / "saved", {}


if __name__ == "__main__":
    main()
