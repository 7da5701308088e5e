"""Compute the effects of a study's trials on arrows again: python trials.py

trial_rows.csv, beside this script, has the draws that count. The results go to the folder
recomputed-python, also beside it. It needs pandas and scipy.
"""

import pandas as pd
from common import OUT, add_holm, contrast, read_own

# Settings
TRIALS = [
    {'outcome': 'after_error', 'planned': False, 'tested': True},
]
# End of settings

MODEL = {"first": "to", "second": "otherwise", "cluster": "participant_id", "by_version": False}
MODEL |= {"effects": [], "quantities": ["chance"], "categories": []}

draws = read_own("trial_rows.csv")
draws["condition"] = draws.drawn.map({"1": "to", "0": "otherwise"})
draws["value"] = draws.success.astype(float)
found = [contrast(draws[draws.trial == trial["outcome"]], MODEL | trial) for trial in TRIALS]
for planned in (True, False):
    family = zip(found, TRIALS, strict=True)
    add_holm([row for row, trial in family if trial["tested"] and trial["planned"] == planned])
OUT.mkdir(exist_ok=True)
pd.DataFrame(found).to_csv(OUT / "trials.csv", index=False)
print(f"The results are in {OUT}.")
