"""What analysis.py needs for every design: to read a table, and to fit the models."""

import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import linalg, stats

HERE = Path(__file__).resolve().parent
EXPORT = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent
OUT = HERE / "recomputed-python"
MISSING = ["", "na", "n/a", "n.a.", "#n/a", "nan", "null", ".", "-", "\u2013", "\u2014"]
MISSING += ["#null!", *(f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")]


def read(name, key="session_id"):
    """In lower case, and as text. A spreadsheet may have saved the file again."""
    path = EXPORT / name
    if not path.is_file():
        sys.exit(f"There is no {path}. Give the export's folder: python analysis.py FOLDER")
    data = path.read_bytes()
    if data.startswith(b"PK"):
        sys.exit(f"Save the table in {path.name} as CSV, and put its name in FILES.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    top = text[:50_000].splitlines(keepends=True)
    start = next((n for n, it in enumerate(top) if key in it.lower().replace(" ", "_")), None)
    if start is None:
        sys.exit(f"{path.name} has no column {key}.")
    body, separator = text[len("".join(top[:start])) :], max(",;\t", key=top[start].count)
    options = {"keep_default_na": False, "skipinitialspace": True, "index_col": False}
    rows = pd.read_csv(io.StringIO(body, newline=None), sep=separator, dtype=str, **options)
    rows.columns = rows.columns.str.strip().str.lower().str.replace(" ", "_")
    return rows.fillna("").apply(folded)


def folded(cells):
    return cells.astype(str).str.normalize("NFKC").str.split().str.join(" ").str.casefold()


def read_own(name):
    """One of the files that StratL wrote beside this script."""
    return pd.read_csv(HERE / name, dtype=str, keep_default_na=False)


def numbers(rows, column):
    if column not in rows:
        return pd.Series(np.nan, rows.index)
    text = rows[column].replace({"true": "1", "false": "0"}).str.replace(",", ".")
    values = pd.to_numeric(text.mask(text.isin(MISSING)), errors="coerce").astype(float)
    if len(wrong := text[~np.isfinite(values) & ~text.isin(MISSING)]):
        sys.exit(f"{column} holds {wrong.iloc[0]!r}, which is not a number.")
    return values


def write_models(values, models):
    """`values` has participant_id, lesson, form and value. model_rows.csv says whose count."""
    rows = read_own("model_rows.csv").drop(columns="value")
    rows["form"], values = folded(rows.form), values.assign(form=folded(values.form))
    rows = rows.merge(values, "left", ["participant_id", "lesson", "form"])
    if len(lost := rows[rows.value.isna()]):
        first = lost.iloc[0]
        sys.exit(f"The data have no value of {first.outcome!r} for {first.participant_id!r}.")
    found = [contrast(rows[rows.outcome == model["outcome"]], model) for model in models]
    for family in {(model["outcome"], model["planned"]) for model in models}:
        own = [
            r for r, m in zip(found, models, strict=True) if (m["outcome"], m["planned"]) == family
        ]
        add_holm(own)
    OUT.mkdir(exist_ok=True)
    pd.DataFrame(found).to_csv(OUT / "models.csv", index=False)


def add_holm(rows):
    tested, least = sorted((row for row in rows if "p" in row), key=lambda row: row["p"]), 0
    for rank, row in enumerate(tested if len(rows) > 1 else ()):
        row["p_holm"] = least = max(least, min(1, row["p"] * (len(tested) - rank)))
    return rows


def contrast(rows, model):
    """value ~ fixed effects + covariates + condition, with the second as the reference."""
    first, second, effects = model["first"], model["second"], [*model["effects"]]
    if model["by_version"]:
        rows = rows[rows.version.isin([str(version) for version in model["versions"]])]
    rows = rows[(rows[[*model["quantities"], *model["categories"]]] != "").all(axis=1)]
    if paired := "participant_id" in effects:
        rows = rows[rows.duplicated("participant_id", keep=False)]
        effects.remove("participant_id")
    row = {"outcome": model["outcome"], "first": first, "second": second, "n": len(rows)}
    if not {first, second} <= set(rows.condition):
        return row
    others = rows[[*effects, *model["categories"]]]
    others = pd.get_dummies(others.assign(condition=rows.condition.replace(first, second)))
    quantities = rows[[*model["quantities"]]].astype(float)
    quantities = quantities.loc[:, quantities.nunique() > 1]
    quantities = (quantities - quantities.mean()) / quantities.std()
    every = np.column_stack([others, quantities, rows.condition == first, rows.value]).astype(float)
    if paired:  # This fits as a column for each student would.
        every -= (
            pd.DataFrame(every).groupby(rows.participant_id.to_numpy()).transform("mean").values
        )
    # By Frisch, Waugh and Lovell: what the other columns leave of the condition, and of the value.
    left, strengths, _ = linalg.svd(every[:, :-2], full_matrices=False)
    basis = left[:, strengths > 1e-8]
    condition, value = (every[:, -2:] - basis @ (basis.T @ every[:, -2:])).T
    if np.abs(condition).max() < 1e-8:
        return row  # The condition is confounded with the rest.
    weights = condition / (condition @ condition)
    row["difference"] = difference = weights @ value
    if not model["tested"]:  # The report says why not.
        return row
    residuals, df = value - difference * condition, len(rows) - basis.shape[1] - 1
    se = np.sqrt(residuals @ residuals / df * (weights @ weights))
    if model["cluster"]:
        basis = np.column_stack([basis, condition / np.linalg.norm(condition)])
        se, df = cr2(basis, weights, residuals, rows.groupby(model["cluster"]).indices.values())
    margin, t = stats.t.ppf(0.975, df) * se, difference / se
    row |= {"se": se, "t": t, "df": df, "p": 2 * stats.t.sf(abs(t), df)}
    return row | {"low": difference - margin, "high": difference + margin}


def cr2(basis, weights, residuals, clusters):
    """Bell and McCaffrey's error, and Satterthwaite's degrees of freedom."""
    scores, squares, fitted = [], [], []
    for own in clusters:
        values, vectors = linalg.eigh(np.eye(len(own)) - basis[own] @ basis[own].T)
        roots = np.where(values > 1e-9, np.abs(values).clip(1e-9) ** -0.5, 0)
        adjusted = vectors @ (roots * (vectors.T @ weights[own]))
        scores.append(adjusted @ residuals[own])
        squares.append(adjusted @ adjusted)
        fitted.append(adjusted @ basis[own])
    squares, fitted = np.array(squares), np.array(fitted)
    lost = (fitted**2).sum(axis=1)
    spread = squares @ squares - 2 * squares @ lost + ((fitted.T @ fitted) ** 2).sum()
    return np.linalg.norm(scores), (squares - lost).sum() ** 2 / spread
