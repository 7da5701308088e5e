"""Compute a study's models, and its n, mean and SD by lesson, outcome and condition, again.

    python analysis.py [FOLDER]

FOLDER has the data; by default, it is the one above this script. analysed.csv and model_rows.csv,
beside this script, say who is analysed, under which condition and with what covariates. The results
go to the folder recomputed-python, also beside it. It needs pandas and scipy.
"""

import pandas as pd
from common import OUT, numbers, read, read_own, write_models

# Settings
FILES = {"sessions": "sessions.csv"}
MODEL_SCORES = False
FORMS = []
MODELS = []
# End of settings

WHERE, SCORES = ["participant_id", "lesson"], ["pf_score", "n_rsms"]
COLUMNS = [*WHERE, "outcome", "value", "design_version"]


def table(name, key):
    rows = read(FILES[name], key)
    rows = rows.assign(**{column: "" for column in COLUMNS if column not in rows})
    return rows.assign(
        participant_id=rows.participant_id.mask(rows.participant_id == "", rows[key])
    )


def scores():
    """Means over a student's sessions in a lesson, once all that they reached are scored."""
    rows = table("sessions", "session_id")
    for name in SCORES:
        rows[name] = numbers(rows, f"model_{name}" if MODEL_SCORES else name)
    rows = rows[(rows.problem != "") & ((numbers(rows, "reached") != 0) | rows.pf_score.notna())]
    waits = rows.assign(waits=rows[SCORES].isna().all(axis=1)).groupby(WHERE).waits.transform("any")
    means = rows[~waits].groupby([*WHERE, "design_version"], as_index=False)[SCORES].mean()
    return means.melt([*WHERE, "design_version"], SCORES, "outcome")


def main():
    parts = [scores()] if "sessions" in FILES else []
    if "outcomes" in FILES:
        written = table("outcomes", "participant_id")[COLUMNS]
        written = written[~(written.outcome.isin(SCORES) & MODEL_SCORES)]
        parts.append(written.assign(value=numbers(written, "value")))
    rows = pd.concat(parts, ignore_index=True)
    rows = rows.dropna(subset="value").drop_duplicates([*WHERE, "outcome"])
    # What an amendment changed is told apart.
    for form in FORMS:
        own = (rows.lesson == form["lesson"]) & (rows.outcome == form["outcome"].lower())
        rows.loc[own & (rows.design_version == str(form["version"])), "outcome"] = form["id"]
    write_models(rows[[*WHERE, "value"]].assign(form=rows.outcome), MODELS)
    rows = rows.merge(read_own("analysed.csv"), on=WHERE)
    groups = rows.groupby(["lesson", "outcome", "condition"]).value
    groups.agg(n="size", mean="mean", sd="std").to_csv(OUT / "groups.csv")
    print(f"Students with a value: {rows.participant_id.nunique()}. The results are in {OUT}.")


if __name__ == "__main__":
    main()
