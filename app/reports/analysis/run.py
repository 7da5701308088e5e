"""From an export's folder to every number."""

import math
from collections.abc import Sequence
from pathlib import Path

from app.errors import UserError
from app.reports.analysis.comparisons import compared, gain_of, groups_of
from app.reports.analysis.fidelity import fidelity_of
from app.reports.analysis.flow import Sample
from app.reports.analysis.gaps import gaps_in
from app.reports.analysis.linear_model import contrasts_of
from app.reports.analysis.outcomes import Measure, measures_of, primary_of
from app.reports.analysis.reading.designs import Designs
from app.reports.analysis.reading.export import Export, read_export
from app.reports.analysis.reading.folder import Folder
from app.reports.analysis.results import Results, Setting
from app.reports.analysis.traffic import traffic_of
from app.reports.paper.names import label
from app.reports.reliability import Reliability, Scores, reliability_of
from app.reports.replies import unsteered_warning

MAX_CONDITIONS, MAX_PROBLEMS, MAX_COMPARISONS = 24, 100, 10_000

MIXED = (
    "Simulated students are pooled with real ones. To leave them out, delete the sessions in "
    "which `simulated` is 1."
)


def analyze(
    folder: Path, *, model_scores: bool = False, pilot: bool = False, hide_outcomes: bool = False
) -> Results:
    """`folder` may also be the file of sessions in one."""
    files = Folder(folder)
    export = read_export(files, pilot)
    sample, conditions = Sample(export), export.conditions
    if model_scores and not _has_model_scores(export):
        raise UserError(
            f"{files.sources['sessions']} has no scores in model_pf_score or model_n_rsms. "
            "Have a model score the study and export it again, or analyse people's scores."
        )
    measures = measures_of(export, sample.analysed, model_scores)
    _check_size(export, measures, files.sources["sessions"])
    primary = primary_of(export, measures) or measures[0]
    shown = [] if hide_outcomes else measures
    groups = [
        (it.outcome, each) for it in shown for each in groups_of(it, sample.analysed, conditions)
    ]
    tested_twice = any(it.outcome.id == "gain" for it in shown)
    with_turns = () if export.turns is None else conditions
    fidelity = tuple(fidelity_of(export, condition, hide_outcomes) for condition in with_turns)
    unsteered = unsteered_warning({arm.condition: (arm.unsteered, arm.shown) for arm in fidelity})
    simulated = sum(it.simulated for it in export.tutored)
    mixed = [MIXED] if 0 < simulated < len(export.tutored) else []
    return Results(
        comparisons=tuple(it for outcome, each in groups for it in compared(outcome, each)),
        conditions=conditions,
        problems=export.problems,
        classes=len({it.class_id for it in sample.analysed} - {""}),
        pilot=pilot,
        outcomes_hidden=hide_outcomes,
        setting=_setting(export.designs, pilot),
        plan=export.designs.plan,
        outcomes=tuple(it.outcome for it in shown),
        groups=tuple(it for _, each in groups for it in each),
        models=tuple(
            it for each in shown for it in contrasts_of(each, sample.analysed, conditions)
        ),
        gains=tuple(gain_of(it, sample.analysed) for it in conditions if tested_twice),
        flow=sample.flow(primary.outcome.id, label(primary.outcome), primary.values),
        fidelity=fidelity,
        traffic=tuple(it for condition in with_turns for it in traffic_of(export, condition)),
        reliability=_reliability(export),
        warnings=(
            *([unsteered] if unsteered else []),
            *files.warnings,
            *sample.warnings,
            *gaps_in(export, measures, pilot),
            *mixed,
        ),
        exclusions=sample.rules,
        sources=files.sources,
        simulated=simulated,
    )


def _has_model_scores(export: Export) -> bool:
    return any((it.model_pf_score, it.model_n_rsms) != (None, None) for it in export.tutored)


def _check_size(export: Export, measures: Sequence[Measure], source: str) -> None:
    pairs = max(math.comb(len(export.conditions), 2), 1)
    sizes = (
        ("conditions", len(export.conditions), MAX_CONDITIONS),
        ("problems", len(export.problems), MAX_PROBLEMS),
        ("comparisons", pairs * sum(len(it.problems) for it in measures), MAX_COMPARISONS),
    )
    for what, count, most in sizes:
        if count > most:
            raise UserError(
                f"{source} gives {count:,} {what}, and the limit is {most:,}. Check that its "
                "columns condition and problem hold what their names say."
            )


def _setting(designs: Designs, pilot: bool) -> Setting | None:
    if not (latest := designs.latest):
        return None
    every = designs.versions.values()
    return Setting(
        title=latest.title,
        hash=designs.hash,
        amendments=0 if pilot else len(every) - 1,
        minutes=latest.minutes,
        conditions={it.name: it.tutor.in_words for design in every for it in design.conditions},
        problems=designs.problems,
        models=tuple(sorted({name for it in every for name in it.models["tutor"]})),
        equal_waits=all(it.equal_waits for it in every),
        guarded=designs.guarded,
    )


def _reliability(export: Export) -> Reliability | None:
    sessions = {
        it.id: Scores(
            condition=it.condition,
            scoring=it.scoring or None,
            pf_score=it.pf_score,
            n_rsms=it.n_rsms,
            model_pf_score=it.model_pf_score,
            model_n_rsms=it.model_n_rsms,
        )
        for it in export.tutored
    }
    sheets = [it for it in export.ratings.sheets if it.session_id in sessions]
    return reliability_of(sheets, sessions) if sheets or _has_model_scores(export) else None
