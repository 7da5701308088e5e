"""An export's folder: the names of its files, and the README.txt that explains them.

All of an export's files are of one moment, even during a lesson. `session_id` and `participant_id`
join them. None holds a login code, an outside id, the seed or a preview. Pilot sessions and draft
versions come only with `--pilot`. `README.txt` lists the files, and the codebook adds the study's
own items and questions to the columns below.

The plain CSV files are UTF-8 and RFC 4180. An empty cell is a missing value, and `NA` is something
that a student wrote: in pandas, pass `keep_default_na=False, na_values=""`.
"""

from datetime import datetime
from pathlib import Path

from app.export.cells import iso_time
from app.export.columns import DESIGNS, OPTIONAL_TABLES, RECORDS, TABLES
from app.files.manifest import MANIFEST

README = "README.txt"
ANALYSIS = "analysis"
GUARDED_CSV = "{}-spreadsheet.csv"

_OPENING = (
    "This folder is an export of a StratL study. session_id and participant_id join its files."
)


def _tables(pattern: str) -> dict[str, str]:
    return {
        pattern.format(it.name): f"One row for each {it.one_row}."
        for it in TABLES + OPTIONAL_TABLES
    }


SECTIONS = {
    "To read in a spreadsheet. In these CSV files, ' comes before whatever could be a formula:": {
        "study.xlsx": "The main tables as sheets, with text kept as text.",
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
    "What students drew. Handwriting is not masked, so look through it before you share it:": {
        "sketches": "Each sketch as a PNG and an SVG. The tables' column sketch names them.",
    },
    "About the study:": {
        "codebook.md": "What each column, item and question means.",
        "design.json": "The frozen design. Its SHA-256 is the hash to pre-register.",
        "designs.jsonl": f"One line for each {DESIGNS.one_row}.",
        "study.yaml": "The study's file, as it stands now.",
        "figures": "The pictures that its texts name, in every version of the design.",
        MANIFEST: "Each file's SHA-256 as it was written, which shows whether it was edited.",
    },
}
_NAMES = [name for files in SECTIONS.values() for name in files]


def write_readme(folder: Path, slug: str, now: datetime, pilot: bool, analysed: bool) -> None:
    pilots = "included, and marked in the column pilot" if pilot else "left out"
    lines = [_OPENING, "", f"Study {slug}, at {iso_time(now)}. Pilot sessions are {pilots}."]
    written = [name for name in _NAMES if (folder / name).exists()] + [MANIFEST]
    width = max(map(len, written))
    for heading, files in SECTIONS.items():
        if listed := [f"  {name:{width}}  {files[name]}" for name in files if name in written]:
            lines += ["", heading, "", *listed]
    lines += [
        "",
        "This study's next export to this folder replaces or removes the files listed here. If you",
        "have changed one of them, it stops instead, and changes nothing.",
    ]
    if analysed:
        lines += [
            "",
            f"The folder {ANALYSIS} holds the results: report.md, figures (SVG, PDF and PNG), and",
            "tables as LaTeX. Its analysis.R and analysis.py recompute them from these CSV files.",
        ]
    (folder / README).write_text("\n".join(lines) + "\n", encoding="utf-8")
