"""Compute a StratL study's tables and Figure 2 again, from its CSV files.

    python analysis.py [FOLDER]

FOLDER is the export; by default, the one above this script. The results go to the folder
recomputed-python, beside this script. It needs pandas, scipy, statsmodels and matplotlib.
"""

import io
import sys
import warnings
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.figure import Figure
from scipy import linalg, special, stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests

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
# End of settings

HERE = Path(__file__).resolve().parent
EXPORT = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent
OUT = HERE / "recomputed-python"
MISSING = ["", "na", "n/a", "n.a.", "#n/a", "nan", "null", ".", "-", "\u2013", "\u2014"]
ROUNDING = 0.005  # Values closer than this, such as 1.33 and 1.3333, count as the same.


def read(table):
    """In lower case, and as text. A spreadsheet may have saved the file again."""
    path = EXPORT / FILES[table]
    if not path.is_file():
        sys.exit(f"There is no {path}. Give the export's folder: python analysis.py FOLDER")
    data = path.read_bytes()
    if data.startswith(b"PK"):
        sys.exit(f"Save the {table} in {path.name} as CSV, and put its name in FILES.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    top = text[:50_000].splitlines(keepends=True)
    start = next((n for n, it in enumerate(top) if "session_id" in it.lower()), None)
    if start is None:
        sys.exit(f"{path.name} has no column session_id.")
    body, separator = text[len("".join(top[:start])) :], max(",;\t", key=top[start].count)
    options = {"keep_default_na": False, "skipinitialspace": True, "index_col": False}
    rows = pd.read_csv(io.StringIO(body, newline=None), sep=separator, dtype=str, **options)
    rows.columns = rows.columns.str.strip().str.lower()
    return rows.fillna("").apply(lambda column: column.astype(str).str.strip().str.lower())


def numbers(rows, column):
    if column not in rows:
        return pd.Series(np.nan, rows.index)
    text = rows[column].replace({"true": "1", "false": "0"}).str.replace(",", ".")
    values = pd.to_numeric(text.mask(text.isin(MISSING)), errors="coerce").astype(float)
    if len(wrong := text[~np.isfinite(values) & ~text.isin(MISSING)]):
        sys.exit(f"{column} holds {wrong.iloc[0]!r}, which is not a number.")
    return values


def analysed_sessions():
    rows = read("sessions")
    if lacking := {"condition", "problem", "pf_score", "n_rsms"}.difference(rows):
        sys.exit(f"The sessions have no column {', '.join(sorted(lacking))}.")
    rows = rows.assign(**{it: "" for it in ("status", "class_id") if it not in rows})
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
        turns = read("turns")
        failed = ~turns.reply_status.isin(["complete", "unseen", "unanswered"])
        keep &= ~rows.session_id.isin(turns.session_id[failed])
    return rows[keep]


def score(sessions, test, questions=()):
    """A test's total. Or the number right of some questions, each given as version/test/item."""
    totals = numbers(sessions, f"{test}_score")
    if not (questions or RECOUNT):
        return totals
    marks = read("tests")
    marks = marks[(marks.test == test) & marks.session_id.isin(sessions.session_id)]
    right = numbers(marks, "correct").fillna(0)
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


def contrast(rows, first, second, with_pretest):
    """value ~ class + problem (+ pretest) + condition, with `second` as the reference."""
    rows = could_draw(rows, first, second)
    row = {"n": len(rows)}
    if not {first, second} <= set(rows.condition):
        return row
    others = rows[["class_id", "problem"]].assign(condition=rows.condition.replace(first, second))
    others = pd.get_dummies(others).assign(pretest=rows.pretest if with_pretest else 0)
    others = others.to_numpy(float)
    independent = linalg.qr(others, mode="r", pivoting=True)[1][: np.linalg.matrix_rank(others)]
    design = np.column_stack([others[:, independent], rows.condition == first])
    if np.linalg.matrix_rank(design) < design.shape[1]:
        return row  # The condition is confounded with the covariates.
    fit = OLS(rows.value.to_numpy(), design).fit()
    row["difference"] = fit.params[-1]
    if fit.df_resid and abs(fit.resid).max() > ROUNDING:
        row |= {"se": fit.bse[-1], "t": fit.tvalues[-1], "df": fit.df_resid, "p": fit.pvalues[-1]}
        row["low"], row["high"] = fit.conf_int()[-1]
    return row


def with_holm(rows):
    tested = [it for it in rows if "p" in it]
    if len(CONDITIONS) > 2 and tested:
        adjusted = multipletests([it["p"] for it in tested], method="holm")[1]
        for row, p in zip(tested, adjusted, strict=True):
            row["p_holm"] = p
    return rows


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
    responses = read("responses") if any(it["item"] for it in OUTCOMES) else None
    pairs = [{"first": first, "second": second} for first, second in combinations(CONDITIONS, 2)]
    table2 = sessions.groupby(["problem", "condition"]).size().to_frame("n")
    groups, comparisons, models, gains, panels = [], [], [], [], []
    for outcome in OUTCOMES:
        name = outcome["id"]
        rows = sessions.assign(pretest=score(sessions, "pretest", outcome["questions"]))
        rows = rows.assign(value=values_of(outcome, rows, responses))
        if outcome["item"]:
            table2[f"mean_{name}"] = rows.groupby(["problem", "condition"]).value.mean()
        rows = rows.dropna(subset="value")
        for problem in outcome["problems"]:
            own, where = rows[rows.problem == problem], {"outcome": name, "problem": problem}
            samples = {it: own.value[own.condition == it].to_numpy() for it in CONDITIONS}
            groups += [where | {"condition": it} | describe(samples[it]) for it in CONDITIONS]
            comparisons += with_holm([where | it | compare_pair(own, *it.values()) for it in pairs])
            if name in ("pf_score", "n_rsms"):
                panels.append((outcome["label"], problem, samples))
        adjusted = outcome["adjusted"]
        fitted = rows.dropna(subset="pretest") if adjusted else rows
        models += with_holm(
            [{"outcome": name} | it | contrast(fitted, *it.values(), adjusted) for it in pairs]
        )
        for condition in (
            CONDITIONS if outcome["measures"] == "gain" and not outcome["item"] else ()
        ):
            own = rows[rows.condition == condition]
            means = {"pretest": own.pretest.mean(), "posttest": (own.pretest + own.value).mean()}
            gains.append(
                {"outcome": name, "condition": condition} | means | describe(own.value.to_numpy())
            )

    OUT.mkdir(exist_ok=True)
    table2.to_csv(OUT / "table2.csv")
    pd.DataFrame(groups).drop(columns="p", errors="ignore").to_csv(OUT / "groups.csv", index=False)
    pd.DataFrame(gains).drop(columns="sd", errors="ignore").to_csv(OUT / "gains.csv", index=False)
    for name, rows in {"comparisons": comparisons, "models": models}.items():
        pd.DataFrame(rows).to_csv(OUT / f"{name}.csv", index=False)
    if panels:
        draw_figure(panels)
    print(f"{len(sessions)} sessions were analysed. The results are in {OUT}.")


if __name__ == "__main__":
    main()
