"""Each template's study, made up. `benchmarks.power` simulates 2,000 of each."""

import subprocess
import sys
from dataclasses import replace

import pytest
from scipy import stats

from app.analysis.linear_model import ModelChoice, contrasts_of
from app.analysis.observations import OutcomeData
from app.analysis.run import analyze
from app.analysis.script_files import write_scripts
from app.study.amendments.pooling import Pools
from app.study.gallery import PAPER
from benchmarks.made_up_export import write_export
from benchmarks.made_up_study import COMPARED, made_up_study, tables_of, template_design
from benchmarks.power import planned, rejected, small_study
from benchmarks.recomputed import differences


@pytest.mark.parametrize("name", COMPARED)
def test_with_no_effect_the_confirmatory_test_seldom_rejects(name):
    design, studies = template_design(name), 200
    most = stats.binom.ppf(0.99, studies, 0.05) / studies
    assert rejected(design, small_study(design), 0, studies) <= most


@pytest.mark.parametrize("name", COMPARED)
def test_the_power_that_is_shown_is_that_of_simulated_studies(name):
    design, studies = template_design(name), 150
    if design.assign_by == "class":  # Smaller classes, to be quick.
        plan = design.analysis.model_copy(update={"class_size": 4, "effect_size": 0.8})
        design = design.model_copy(update={"analysis": plan})
    model, needed = planned(design)
    simulated = rejected(design, needed, model.plan.effect_size, studies)
    assert simulated == pytest.approx(model.power(needed), abs=0.09)


@pytest.mark.parametrize("name", sorted({*COMPARED} - {PAPER}))
def test_an_export_gets_the_simulated_model_and_the_script_agrees(name, tmp_path):
    design = template_design(name)
    study = made_up_study(design, 200, 0.5, 1)
    write_export(tmp_path, tables := tables_of(design, study, 1), design)
    results = analyze(tmp_path)
    primary, plan = results.primary, design.analysis
    assert (primary.confirmatory, primary.departures) == (True, ())
    assert [each.name for each in results.baseline][:1] == [*plan.covariates]
    assert all(0.2 < each.alpha < 1 for each in results.scales if each.outcome == primary.outcome)

    # The same rows, straight into the model, as the simulations have it.
    written = {
        (row["participant_id"], row["lesson"], row["outcome"]): row["value"]
        for row in tables["outcomes"]
    }
    rows = [row._replace(value=written[row[:3]]) for row in study.rows]
    covariates = [
        replace(
            each, values={key: written.get((*key, each.name), v) for key, v in each.values.items()}
        )
        for each in study.covariates
    ]
    outcome = next(each for each in results.outcomes if each.id == primary.outcome)
    data = OutcomeData(outcome, rows, results.conditions, Pools({1: design}))
    choice = ModelChoice(design.assign_by == "class", design.crossover, tuple(covariates))
    direct = contrasts_of(data, choice, plan.pairs(results.conditions))[0]
    ours = primary.contrasts[0]
    assert ours.conditions == direct.conditions
    assert (ours.difference, ours.p) == pytest.approx((direct.difference, direct.p))

    (out := tmp_path / "analysis").mkdir()
    write_scripts(results, out)
    subprocess.run([sys.executable, out / "analysis.py"], check=True)
    found = differences(results, out / "recomputed-python")
    assert (found.numbers > 50, found.largest < 1e-9) == (True, True)
