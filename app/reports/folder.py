"""An export's folder. Its README.txt lists the files, so the next export knows which are ours."""

import re
from datetime import datetime
from pathlib import Path

from app.errors import UserError
from app.reports.columns import DESIGNS, RECORDS, SCORING_TABLES, TABLES
from app.reports.rows import iso_time

README = "README.txt"
ANALYSIS = "analysis"
GUARDED_CSV = "{}-spreadsheet.csv"

# Programs rely on these being overwritten, whatever the folder held.
_ALWAYS_REPLACED = {
    *(README, "sessions.csv", "turns.csv", "responses.csv"),
    *("study.xlsx", "records.jsonl", "designs.jsonl"),
}
_OPENING = "This folder is an export of a StratL study. session_id joins its files."


def _tables(pattern: str) -> dict[str, str]:
    return {
        pattern.format(it.name): f"One row for each {it.one_row}." for it in TABLES + SCORING_TABLES
    }


_SECTIONS = {
    "To read in a spreadsheet. In these CSV files, ' comes before whatever could be a formula:": {
        "study.xlsx": "Sessions, turns, responses, any tests and ratings, with text kept as text.",
        **_tables(GUARDED_CSV),
        GUARDED_CSV.format("codebook"): "One row for each column.",
    },
    "To analyse with a program (UTF-8; times in UTC; an empty cell is a missing value).\n"
    "Do not open these in a spreadsheet. They hold just what was typed, and it would run =2+3:": {
        **_tables("{}.csv"),
        "codebook.csv": "One row for each column.",
        "records.jsonl": f"One line for each {RECORDS.one_row}, with the exact prompts.",
        "labels.jsonl": "One line for each turn that raters labelled: a test set for tracers.",
    },
    "For SPSS. The sessions have a variable for each item and question:": _tables("{}.sav"),
    "For Stata 14 or later. The sessions have a variable for each item and question:": _tables(
        "{}.dta"
    ),
    "About the study:": {
        "codebook.md": "What each column, item and question means.",
        "design.json": "The frozen design. Its SHA-256 is the hash to pre-register.",
        "designs.jsonl": f"One line for each {DESIGNS.one_row}.",
        "study.yaml": "The study's file, as it stands now.",
    },
}
_NAMES = [name for files in _SECTIONS.values() for name in files]


def write_readme(folder: Path, slug: str, now: datetime, pilot: bool) -> None:
    pilots = "included, and marked in the column pilot" if pilot else "left out"
    lines = [_OPENING, "", f"Study {slug}, at {iso_time(now)}. Pilot sessions are {pilots}."]
    written = _present(folder)
    width = max(map(len, written))
    for heading, files in _SECTIONS.items():
        if listed := [f"  {it:{width}}  {files[it]}" for it in files if it in written]:
            lines += ["", heading, "", *listed]
    lines += ["", "The next export to this folder replaces or removes the files listed here."]
    (folder / README).write_text("\n".join(lines) + "\n", encoding="utf-8")


def mention_analysis(folder: Path) -> None:
    with (folder / README).open("a", encoding="utf-8") as file:
        file.write(
            f"\nThe folder {ANALYSIS} holds the results: report.md, figures as SVG and PDF, and\n"
            "tables as LaTeX. Its analysis.R and analysis.py recompute them from these CSV files.\n"
        )


def replace_export(out: Path, scratch: Path) -> None:
    """No file of the earlier export stays, since it may hold a withdrawn student's words."""
    earlier, written = _listed(out), [README, *_present(scratch)]
    ours = earlier | _ALWAYS_REPLACED
    if others := [name for name in written if name not in ours and (out / name).exists()]:
        raise UserError(
            f"Cannot write the export to {out}: it would overwrite {', '.join(others)}, which no "
            f"{README} there lists as an earlier export's. Choose another folder, or move them."
        )
    for name in earlier.difference(written):
        (out / name).unlink(missing_ok=True)
    # The list goes first, so that it names every file even if a later move fails.
    for name in written:
        (scratch / name).replace(out / name)


def _present(folder: Path) -> list[str]:
    return [name for name in _NAMES if (folder / name).exists()]


def _listed(folder: Path) -> set[str]:
    try:
        text = (folder / README).read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return set()
    if not text.startswith(_OPENING):
        return set()
    return {README, *set(re.findall(r"^  (\S+)", text, re.MULTILINE)).intersection(_NAMES)}
