"""How far what a bundled script computed is from StratL's own numbers."""

import csv
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.analysis.estimates import Tested
from app.analysis.results import Results
from app.stats.permutation import DRAWS

_NAMES = ("outcome", "lesson", "problem", "condition", "first", "second")
# The scripts write each of these pairs as two columns.
_PAIRS = {
    "conditions": ("first", "second"),
    "n": ("n_first", "n_second"),
    "ci95": ("low", "high"),
    "hedges_g_ci95": ("hedges_g_low", "hedges_g_high"),
}
_NOT_RECOMPUTED = {
    *("missing", "small", "exploratory", "model_labelled", "note", "design_versions"),
    *("covariates", "fixed_effects", "clustered_by", "clusters", "students", "left_out"),
    *("unpaired", "categories", "standardised", "out_of", "undecided"),
}


@dataclass
class Differences:
    numbers: int = 0
    largest: float = 0
    # Of the permutation tests that are drawn at random, in standard errors of the difference.
    drawn: float = 0


def differences(results: Results, folder: Path) -> Differences:
    """Raises ValueError if only one side has some row or number."""
    found = Differences()
    for table, ours in _tables(results):
        with (folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            theirs = {_name(it): it for it in csv.DictReader(file) if any(it.values())}
        if theirs.keys() != {_name(it) for it in ours}:
            raise ValueError(f"{table} has other rows: {sorted(theirs)}")
        for row in ours:
            other = theirs[_name(row)]
            for column in (row.keys() | other.keys()).difference(_NAMES):
                mine, given = row.get(column), _number(other.get(column))
                if (mine is None) != (given is None):
                    raise ValueError(f"{table} {_name(row)}: {column} is {given}, not {mine}")
                if mine is None or given is None:
                    continue
                found.numbers += 1
                if column == "p_permutation" and not row["permutation_exact"]:
                    p = min((mine + given) / 2, 1 - 1 / DRAWS)
                    error = math.sqrt(2 * p * (1 - p) / DRAWS)
                    found.drawn = max(found.drawn, abs(mine - given) / error)
                else:
                    found.largest = max(found.largest, abs(mine - given))
    return found


def _tables(results: Results) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    if results.trials:
        tests = (it.model_dump(include={*Tested.model_fields}) for it in results.trials)
        named = ({"outcome": it.trial, "n": it.turns} for it in results.trials)
        sides = {"conditions": ("to", "otherwise")}
        yield (
            "trials",
            [dict(_cells(it | own | sides)) for it, own in zip(tests, named, strict=True)],
        )
    if not results.outcomes:
        return
    if results.by_lesson:
        yield "groups", [dict(_cells(it.model_dump())) for it in results.by_lesson.groups]
        yield "models", [dict(_cells(it.model_dump())) for it in results.models]
        return
    numbers = results.model_dump(include={"groups", "comparisons", "models", "gains"})
    for gain in numbers["gains"]:
        gain["mean"] = gain.pop("gain")
    for table, rows in numbers.items():
        yield table, [dict(_cells(it)) for it in rows]
    ratings = {it.id for it in results.outcomes if it.item}
    table2: dict[tuple[str, str], dict[str, Any]] = {}
    for it in results.groups:
        own = {"problem": it.problem, "condition": it.condition, "n": it.n + it.missing}
        row = table2.setdefault((it.problem, it.condition), own)
        if it.outcome in ratings:
            row[f"mean_{it.outcome}"] = it.mean
    yield "table2", [it for it in table2.values() if it["n"]]


def _cells(row: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in row.items():
        if not isinstance(value, tuple) and key not in _NOT_RECOMPUTED:
            yield key, value
        elif key in _PAIRS:
            yield from zip(_PAIRS[key], value, strict=True)


def _name(row: dict[str, Any]) -> tuple[str, ...]:
    return tuple(row.get(it, "").lower() for it in _NAMES)


def _number(cell: str | None) -> float | None:
    return float({"true": 1, "false": 0}.get(cell.lower(), cell)) if cell else None
