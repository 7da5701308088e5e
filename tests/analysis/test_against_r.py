"""What R's clubSandwich, estimatr and psych gave. `make.R`, beside it, makes it again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from app.analysis.run import analyze
from app.stats.scales import alpha_and_items
from tests.analysis.written import only

CASES = Path(__file__).parents[1] / "cases" / "from-r"
FROM_R = json.loads((CASES / "results.json").read_text())


@pytest.mark.parametrize("case", FROM_R["models"], ids=lambda case: case["file"])
def test_estimates_errors_and_degrees_of_freedom_are_those_of_r(case, tmp_path):
    shutil.copy(CASES / case["file"], tmp_path / "outcomes.csv")
    results = analyze(tmp_path, assign_by=case["assign_by"], covariates=case["covariates"])
    assert len(results.models) == len(case["pairs"])
    for theirs in case["pairs"]:
        ours = only(results.models, conditions=tuple(theirs["conditions"]))
        assert ours.left_out == case["left_out"]
        for name in ("difference", "se", "df", "p"):
            assert getattr(ours, name) == pytest.approx(theirs[name], rel=1e-8), name


@pytest.mark.parametrize("case", FROM_R["scales"])
def test_alpha_and_item_statistics_are_those_of_psych(case):
    alpha, items = alpha_and_items(np.array(case["scores"], dtype=float))
    assert alpha == pytest.approx(case["alpha"], rel=1e-8)
    for name in ("mean", "sd", "item_rest", "alpha_without"):
        assert [getattr(item, name) for item in items] == pytest.approx(case[name], rel=1e-8), name


def test_the_effects_of_trials_are_those_of_r(tmp_path):
    shutil.copy(CASES / "draws.csv", tmp_path)
    found = {each.trial: each for each in analyze(tmp_path).trials}
    assert found.keys() == FROM_R["trials"].keys()
    for trial, theirs in FROM_R["trials"].items():
        assert {name: getattr(found[trial], name) for name in theirs} == pytest.approx(
            theirs, rel=1e-8
        )
