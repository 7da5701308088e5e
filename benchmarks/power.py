"""Simulate each template's study: how often its confirmatory test rejects, rightly and wrongly.

Students are drawn by the product's own blocks, and their rows go straight into the analysis's
model. All else is as the plan assumes, so this checks the formula and not the guesses. The targets
are at most 6 false rejections in 100, and a power within 5 points of the one shown.
"""

import argparse
from dataclasses import replace

from app.analysis.linear_model import ModelChoice, contrasts_of
from app.analysis.observations import Outcome, OutcomeData
from app.analysis.primary import planned_pairs
from app.study.amendments.pooling import Pools
from app.study.design import Design
from app.study.power import PowerModel
from benchmarks.made_up_study import COMPARED, as_scored, made_up_study, template_design

STUDIES = 2000
POINTS = 3  # As coarse as the paper's score, and the shortest tests.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=STUDIES)
    studies = parser.parse_args().studies
    print("| Template | Students | No effect | In a small study | Power shown | Simulated |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in COMPARED:
        design = template_design(name)
        model, needed = planned(design)
        small = small_study(design)
        cells = (
            f"{needed:,}",
            f"{rejected(design, needed, 0, studies):.1%}",
            f"{rejected(design, small, 0, studies):.1%} ({small})",
            f"{model.power(needed):.1%}",
            f"{rejected(design, needed, model.plan.effect_size, studies):.1%}",
        )
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def planned(design: Design) -> tuple[PowerModel, int]:
    """With the students that the design's page asks for."""
    model = PowerModel.of(design)
    assert model
    return model, model.students_needed() or 0


def small_study(design: Design) -> int:
    """One class; or, where classes are assigned, two for each condition."""
    size = planned(design)[0].plan.class_size
    return size * 2 * len(design.conditions) if design.assign_by == "class" else size


def rejected(design: Design, students: int, effect: float, studies: int) -> float:
    """The share that reject the contrast with the effect; or, with none, any contrast."""
    plan, pools, found = planned(design)[0].plan, Pools({1: design}), 0
    choice = ModelChoice(design.assign_by == "class", design.crossover)
    facts = {"low": None, "high": None, "exploratory": False, "model_labelled": False}
    outcome = Outcome(id=plan.primary_outcome, label="", kind="test", **facts)
    for seed in range(studies):
        study = made_up_study(design, students, effect, seed)
        rows = study.rows
        if not effect:
            rows = [row._replace(value=as_scored(row.value, POINTS)) for row in rows]
        data = OutcomeData(outcome, rows, [*design.condition_weights], pools)
        pairs = planned_pairs(data, plan)
        contrasts = contrasts_of(data, replace(choice, covariates=study.covariates), pairs)
        ps = [contrast.corrected_p for contrast in contrasts[: 1 if effect else len(pairs)]]
        found += any(p is not None and p < plan.alpha for p in ps)
    return found / studies


if __name__ == "__main__":
    main()
