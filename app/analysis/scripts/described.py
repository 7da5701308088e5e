"""Compute a StratL study's n, mean and SD by lesson, outcome and condition again.

    python analysis.py [FOLDER]

FOLDER is the export; by default, the one above this script. analysed.csv, beside this script, says
who is analysed in each lesson, and under which condition. The results go to the folder
recomputed-python, also beside it. It needs pandas.
"""

import sys
from pathlib import Path

import pandas as pd

# Settings
FILES = {"sessions": "sessions.csv"}
MODEL_SCORES = False
FORMS = []
# End of settings

HERE = Path(__file__).resolve().parent
EXPORT = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent
OUT = HERE / "recomputed-python"
WHERE, SCORES = ["participant_id", "lesson"], ["pf_score", "n_rsms"]
COLUMNS = [*WHERE, "outcome", "value", "design_version"]


def read(path):
    if path.suffix != ".csv" or not path.is_file():
        sys.exit(f"{path} is no CSV file. Give the export's folder: python analysis.py FOLDER")
    rows = pd.read_csv(path, dtype=str, keep_default_na=False, encoding="utf-8-sig")
    if "participant_id" not in rows:
        sys.exit(f"{path.name} has no column participant_id. Save it with commas, as UTF-8.")
    return rows.assign(**{name: "" for name in [*COLUMNS, "reached"] if name not in rows})


def numbers(cells):
    return pd.to_numeric(cells.mask(cells.isin(["", "NA"])))


def scores():
    """Means over a student's sessions in a lesson, once all that they reached are scored."""
    rows = read(EXPORT / FILES["sessions"])
    for name in SCORES:
        rows[name] = numbers(rows[f"model_{name}" if MODEL_SCORES else name])
    rows = rows[(rows.problem != "") & ((rows.reached != "0") | rows.pf_score.notna())]
    waits = rows.assign(waits=rows[SCORES].isna().all(axis=1)).groupby(WHERE).waits.transform("any")
    means = rows[~waits].groupby([*WHERE, "design_version"], as_index=False)[SCORES].mean()
    return means.melt([*WHERE, "design_version"], SCORES, "outcome")


def main():
    rows = scores()
    if "outcomes" in FILES:
        written = read(EXPORT / FILES["outcomes"])[COLUMNS]
        written = written[~(written.outcome.isin(SCORES) & MODEL_SCORES)]
        rows = pd.concat([rows, written.assign(value=numbers(written.value))], ignore_index=True)
    rows = rows.dropna(subset="value").drop_duplicates([*WHERE, "outcome"])
    # What an amendment changed is not pooled.
    for form in FORMS:
        own = (rows.lesson == form["lesson"]) & (rows.outcome == form["outcome"])
        rows.loc[own & (rows.design_version == str(form["version"])), "outcome"] = form["id"]
    rows = rows.merge(read(HERE / "analysed.csv")[[*WHERE, "condition"]], on=WHERE)
    groups = rows.groupby(["lesson", "outcome", "condition"]).value
    OUT.mkdir(exist_ok=True)
    groups.agg(n="size", mean="mean", sd="std").to_csv(OUT / "groups.csv")
    print(f"Students with a value: {rows.participant_id.nunique()}. The results are in {OUT}.")


if __name__ == "__main__":
    main()
