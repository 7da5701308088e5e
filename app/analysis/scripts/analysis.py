"""Compute a StratL study's models, tables and Figure 2 again, from its CSV files.

    python analysis.py [FOLDER]

FOLDER is the export; by default, the one above this script. The results go to the folder
recomputed-python, beside this script. It needs pandas, scipy and matplotlib.
"""

import sys
import warnings
from itertools import combinations

import numpy as np
import pandas as pd
from common import MISSING, OUT, add_holm, numbers, read, write_models
from matplotlib import rcParams
from matplotlib.figure import Figure
from scipy import special, stats

# Settings
FILES = {"sessions": "sessions.csv"}
CONDITIONS = []
RENAMED = []
LATEST = 0
REAL_ONLY = False
RECOUNT = False
EXCLUDE = []
PILOT = False
MODEL_SCORES = False
OUTCOMES = []
MODELS = []
# End of settings

ROUNDING = 0.005  # Values closer than this, such as 1.33 and 1.3333, count as the same.


def analysed_sessions():
    rows = read(FILES["sessions"])
    if lacking := {"condition", "problem", "pf_score", "n_rsms"}.difference(rows):
        sys.exit(f"The sessions have no column {', '.join(sorted(lacking))}.")
    rows = rows.assign(**{it: "" for it in ("status", "participant_id") if it not in rows})
    rows["participant_id"] = rows.participant_id.mask(rows.participant_id == "", rows.session_id)
    keep = ~rows.condition.isin(MISSING) & ~rows.status.isin(["declined", "withdrawn"])
    keep &= (numbers(rows, "pilot") == 1) == PILOT
    if REAL_ONLY:
        keep &= numbers(rows, "simulated") != 1
    rows["pretest_version"] = rows["version"] = numbers(rows, "design_version").fillna(LATEST)
    rows["posttest_version"] = numbers(rows, "posttest_version").fillna(rows.version)
    # What amendments made unalike is analysed apart, and what they only renamed, together.
    exported = rows.copy()
    for row in RENAMED:
        own = (exported[row["column"]] == row["name"]) & (rows.version == row["version"])
        rows.loc[own, row["column"]] = row["label"].lower()
    names = {it.lower(): it for it in CONDITIONS}
    if unknown := set(rows.condition[keep]).difference(names):
        sys.exit(f"The condition {min(unknown)!r} is not among CONDITIONS.")
    rows["condition"] = rows.condition.map(names)
    if "no_messages" in EXCLUDE:
        keep &= numbers(rows, "n_turns") != 0
    if "abandoned" in EXCLUDE:
        keep &= rows.status != "abandoned"
    if "tutor_failed" in EXCLUDE:
        turns = read(FILES["turns"])
        failed = ~turns.reply_status.isin(["complete", "unseen", "unanswered"])
        keep &= ~rows.session_id.isin(turns.session_id[failed])
    return rows[keep]


def score(sessions, test, questions=()):
    """A test's total. Or the points of some questions, each given as version/test/item."""
    totals = numbers(sessions, f"{test}_score")
    if not (questions or RECOUNT):
        return totals
    marks = read(FILES["tests"])
    marks = marks[(marks.test == test) & marks.session_id.isin(sessions.session_id)]
    most, part = numbers(marks, "out_of").fillna(1), numbers(marks, "points")
    right = most.where(numbers(marks, "correct") == 1, part.where(part < most, 0))
    if questions:
        versions = marks.session_id.map(sessions.set_index("session_id")[f"{test}_version"])
        right *= [
            f"{v:g}/{test}/{it}" in questions for v, it in zip(versions, marks["item"], strict=True)
        ]
    counted = sessions.session_id.map(right.groupby(marks.session_id).sum()).astype(float)
    return counted if questions else counted.fillna(totals).mask(totals.isna())


def could_draw(rows, *conditions):
    """The students whose version of the design offered all of these conditions."""
    for condition in conditions:
        offers = [it for it in RENAMED if (it["column"], it["label"]) == ("condition", condition)]
        if offers:
            rows = rows[rows.version.isin([it["version"] for it in offers])]
    return rows


def compare_pair(rows, first, second):
    rows = could_draw(rows, first, second)
    return compare(*(rows.value[rows.condition == it].to_numpy() for it in (first, second)))


def values_of(outcome, sessions, responses):
    """One for each session. What is missing stays missing, and is never 0."""
    name, asked = outcome["measures"], pd.Series(True, sessions.index)
    if outcome["in_outcomes"]:
        rows = read(FILES["outcomes"], "participant_id")
        rows = rows[rows.outcome == name].set_index("participant_id")
        if outcome["versions"]:
            rows = rows[numbers(rows, "design_version").isin(outcome["versions"])]
        return sessions.participant_id.map(numbers(rows, "value")).astype(float)
    for column, key in (("version", "versions"), ("posttest_version", "posttest_versions")):
        if outcome[key]:
            asked &= sessions[column].isin(outcome[key])
    if outcome["item"]:
        answers = responses[responses["item"] == outcome["item"]].set_index("session_id")
        given = numbers(answers[answers.index.isin(sessions.session_id[asked])], "value")
        return sessions.session_id.map(given).astype(float)
    if name == "n_turns":
        return numbers(sessions, name).mask(sessions.status == "active")
    if name in ("posttest", "gain"):
        after = score(sessions, "posttest", outcome["questions"]).where(asked)
        return after - sessions.pretest if name == "gain" else after
    return numbers(sessions, f"model_{name}" if MODEL_SCORES else name)


def varies(values):
    return len(values) > 1 and np.ptp(values) > ROUNDING


def describe(values):
    row = {"n": len(values), "mean": values.mean() if len(values) else np.nan}
    if not varies(values):
        return row | {"sd": 0 if len(values) > 1 else np.nan}
    test = stats.ttest_1samp(values, 0)
    return row | {
        "sd": values.std(ddof=1),
        **test.confidence_interval()._asdict(),
        "p": test.pvalue,
    }


def compare(x, y):
    row = {"n_first": len(x), "n_second": len(y)}
    if not (len(x) and len(y)):
        return row
    row["difference"], n = x.mean() - y.mean(), len(x) + len(y)
    if varies(np.append(x, y)):
        row["p_permutation"], row["permutation_exact"] = permutation_test(x, y)
    if not (varies(x) or varies(y)):
        return row
    x, y = (it if varies(it) else np.full(len(it), it.mean()) for it in (x, y))
    student = stats.ttest_ind(x, y)
    row["p_pooled"], share = student.pvalue, 1 / len(x) + 1 / len(y)
    if min(len(x), len(y)) > 1:
        welch = stats.ttest_ind(x, y, equal_var=False)
        row |= {"t": welch.statistic, "df": welch.df, "p": welch.pvalue}
        row |= welch.confidence_interval()._asdict()
    if n > 3:
        half = (n - 2) / 2
        correction = np.exp(special.gammaln(half) - special.gammaln(half - 0.5)) / np.sqrt(half)
        g = correction * student.statistic * np.sqrt(share)
        margin = stats.norm.ppf(0.975) * np.sqrt(share + g**2 / (2 * n))
        row |= {"hedges_g": g, "hedges_g_low": g - margin, "hedges_g_high": g + margin}
    return row


def permutation_test(x, y, draws=19_999):
    """A split matters only by its tally: how many of each value fall to the first group."""
    values, counts = np.unique(np.append(x, y), return_counts=True)
    centre = np.append(x, y).mean()
    values, observed = values - centre, abs((x - centre).sum()) - 1e-6
    if np.prod(np.sort(counts + 1.0)[:-1][:64]) > 300_000:
        draw = np.random.default_rng(2025).multivariate_hypergeometric
        method = "marginals" if len(values) * 10 < len(x) else "count"
        batches = (min(500, draws - done) for done in range(0, draws, 500))
        sums = np.concatenate([draw(counts, len(x), it, method=method) @ values for it in batches])
        return ((abs(sums) >= observed).sum() + 1) / (draws + 1), False
    values, counts = values[np.argsort(counts)], np.sort(counts)
    tallies = np.indices(counts[:-1] + 1).reshape(len(counts) - 1, -1).T
    tallies = np.column_stack([tallies, len(x) - tallies.sum(axis=1)])
    tallies = tallies[(tallies[:, -1] >= 0) & (tallies[:, -1] <= counts[-1])]
    chances = stats.multivariate_hypergeom.pmf(tallies, counts, len(x))
    return np.atleast_1d(chances)[abs(tallies @ values) >= observed].sum(), True


def draw_figure(panels):
    rcParams["text.parse_math"] = False
    figure = Figure((7, 2.8 * -(-len(panels) // 3)), layout="constrained")
    for number, (label, problem, samples) in enumerate(panels, start=1):
        axes = figure.add_subplot(-(-len(panels) // 3), min(3, len(panels)), number)
        for place, values in enumerate(samples.values()):
            group, spread = describe(values), np.random.default_rng(0).uniform(size=len(values))
            axes.plot(place - 0.1 - 0.25 * spread, values, "o", color="0.6", ms=3, alpha=0.7)
            margin = group.get("high", group["mean"]) - group["mean"]
            axes.errorbar(place + 0.1, group["mean"], margin, fmt="s", color="black", capsize=3)
        axes.set(title=problem, ylabel=label, xlim=(-0.6, len(samples) - 0.4))
        axes.set_xticks(range(len(samples)), samples)
    figure.savefig(OUT / "figure2.pdf")


def main():
    # scipy warns of a constant group, which Welch's test allows.
    warnings.filterwarnings("ignore", "Precision loss")
    sessions = analysed_sessions()
    responses = read(FILES["responses"]) if any(it["item"] for it in OUTCOMES) else None
    table2 = sessions.groupby(["problem", "condition"]).size().to_frame("n")
    groups, comparisons, values, gains, panels = [], [], [], [], []
    for outcome in OUTCOMES:
        name, compared = outcome["id"], combinations(outcome["conditions"], 2)
        pairs = [{"first": first, "second": second} for first, second in compared]
        rows = sessions.assign(pretest=score(sessions, "pretest", outcome["questions"]))
        rows = rows.assign(value=values_of(outcome, rows, responses))
        if outcome["item"]:
            table2[f"mean_{name}"] = rows.groupby(["problem", "condition"]).value.mean()
        rows = rows.dropna(subset="value")
        for problem in outcome["problems"]:
            own, where = rows[rows.problem == problem], {"outcome": name, "problem": problem}
            samples = {it: own.value[own.condition == it].to_numpy() for it in CONDITIONS}
            groups += [where | {"condition": it} | describe(samples[it]) for it in CONDITIONS]
            comparisons += add_holm([where | it | compare_pair(own, *it.values()) for it in pairs])
            if name in ("pf_score", "n_rsms"):
                panels.append((outcome["label"], problem, samples))
        values.append(rows[["participant_id", "value"]].assign(lesson="", form=name))
        for condition in (
            CONDITIONS if outcome["measures"] == "gain" and not outcome["item"] else ()
        ):
            own = rows[rows.condition == condition]
            means = {"pretest": own.pretest.mean(), "posttest": (own.pretest + own.value).mean()}
            gains.append(
                {"outcome": name, "condition": condition} | means | describe(own.value.to_numpy())
            )

    write_models(pd.concat(values), MODELS)
    table2.to_csv(OUT / "table2.csv")
    pd.DataFrame(groups).drop(columns="p", errors="ignore").to_csv(OUT / "groups.csv", index=False)
    pd.DataFrame(gains).drop(columns="sd", errors="ignore").to_csv(OUT / "gains.csv", index=False)
    pd.DataFrame(comparisons).to_csv(OUT / "comparisons.csv", index=False)
    if panels:
        draw_figure(panels)
    print(f"{len(sessions)} sessions were analysed. The results are in {OUT}.")


if __name__ == "__main__":
    main()
