"""Compute the effects of a study's trials on arrows again, from its draws.

    python trials.py [FOLDER]

FOLDER has the data; by default, it is the one above this script. The results go to the folder
recomputed-python, beside this script. It needs pandas and scipy.
"""

import pandas as pd
from common import OUT, add_holm, contrast, folded, numbers, read

# Settings
FILES = {"draws": "draws.csv"}
PILOT = False
REAL_ONLY = False
TRIALS = []
# End of settings

MODEL = {"first": "to", "second": "otherwise", "effects": ["chance"], "cluster": "participant_id"}
MODEL |= {"by_version": False, "quantities": [], "categories": []}

draws = read(FILES["draws"], "participant_id")
draws = draws[(numbers(draws, "pilot") == 1) == PILOT]
if REAL_ONLY:
    draws = draws[numbers(draws, "simulated") != 1]
draws = draws.assign(
    chance=draws.get("chance", ""),
    condition=numbers(draws, "drawn").map({1: "to", 0: "otherwise"}),
)
families = {True: [], False: []}
for trial in TRIALS:
    rows = draws[draws.trial == folded(pd.Series(trial["id"]))[0]]
    if trial["versions"]:
        rows = rows[numbers(rows, "design_version").isin(trial["versions"])]
    rows = rows.assign(value=numbers(rows, trial["success"]).fillna(0))
    found = contrast(rows, MODEL | {"outcome": trial["label"], "tested": trial["tested"]})
    families[trial["planned"]].append(found)
OUT.mkdir(exist_ok=True)
found = pd.DataFrame([row for family in families.values() for row in add_holm(family)])
found.to_csv(OUT / "trials.csv", index=False)
print(f"The results are in {OUT}.")
