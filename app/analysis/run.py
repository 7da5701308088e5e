"""From an export's folder to every number."""

import math
from collections.abc import Sequence
from pathlib import Path

from app.analysis.comparisons import comparisons_of, gain_of, groups_of
from app.analysis.edits import edits_in, edits_in_words, unread_edits
from app.analysis.fidelity import fidelity_of
from app.analysis.flow import Sample
from app.analysis.gaps import gaps_in
from app.analysis.linear_model import contrasts_of
from app.analysis.outcomes import measures_of, primary_of
from app.analysis.posttests import undecided_in
from app.analysis.reading.export import Export, read_export
from app.analysis.reading.folder import Folder
from app.analysis.results import MeasuredOutcome, Results, label
from app.analysis.setting import amendment_warnings, setting_of
from app.analysis.traffic import traffic_of
from app.analysis.undecided import HOW_TO_DECIDE, undecided_in_words
from app.errors import UserError
from app.export.reply_status import unsteered_warning
from app.scoring.reliability import Reliability, Scores, reliability_of

MAX_CONDITIONS, MAX_PROBLEMS, MAX_COMPARISONS = 24, 100, 10_000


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
    analysed, pools, setting = sample.analysed, export.pools, setting_of(export, pilot)
    with_turns = () if export.turns is None else conditions
    fidelity = tuple(fidelity_of(export, condition, hide_outcomes) for condition in with_turns)
    unsteered = unsteered_warning({arm.condition: (arm.unsteered, arm.shown) for arm in fidelity})
    traffic = (traffic_of(export, arm) for arm in pools.arms if with_turns)
    edits = edits_in(export, files)
    undecided = tuple(undecided_in(export, analysed, hide_outcomes))
    return Results(
        comparisons=tuple(
            test for each in shown for test in comparisons_of(each, analysed, conditions, pools)
        ),
        conditions=conditions,
        problems=export.problems,
        classes=len({each.class_id for each in export.sessions if each.condition} - {""}),
        pilot=pilot,
        outcomes_hidden=hide_outcomes,
        setting=setting,
        plan=export.designs.plan,
        outcomes=tuple(measure.outcome for measure in shown),
        groups=tuple(group for each in shown for group in groups_of(each, analysed, conditions)),
        models=tuple(
            test for each in shown for test in contrasts_of(each, analysed, conditions, pools)
        ),
        gains=tuple(
            gain_of(measure, condition, analysed)
            for measure in shown
            if measure.outcome.kind == "test" and measure.outcome.measures == "gain"
            for condition in conditions
        ),
        flow=sample.flow(primary, label(primary.outcome)),
        fidelity=fidelity,
        traffic=tuple(filter(None, traffic)),
        reliability=_reliability(export),
        warnings=(
            *([unsteered] if unsteered else []),
            *([f"{undecided_in_words(undecided)} {HOW_TO_DECIDE}"] if undecided else []),
            *amendment_warnings(export, setting, pilot),
            *filter(None, [edits_in_words(edits)]),
            *unread_edits(files),
            *files.warnings,
            *sample.warnings,
            *gaps_in(export, measures, pilot),
        ),
        edits=edits,
        undecided=undecided,
        exclusions=sample.rules,
        sources=files.sources,
        simulated=sum(session.simulated for session in export.tutored),
    )


def _has_model_scores(export: Export) -> bool:
    return any((it.model_pf_score, it.model_n_rsms) != (None, None) for it in export.tutored)


def _check_size(export: Export, measures: Sequence[MeasuredOutcome], source: str) -> None:
    pairs = max(math.comb(len(export.conditions), 2), 1)
    sizes = (
        (
            "conditions",
            len({each.drawn or each.condition for each in export.tutored}),
            MAX_CONDITIONS,
        ),
        ("problems", len(export.problems), MAX_PROBLEMS),
        ("comparisons", pairs * sum(len(it.problems) for it in measures), MAX_COMPARISONS),
    )
    for what, count, most in sizes:
        if count > most:
            raise UserError(
                f"{source} gives {count:,} {what}, and the limit is {most:,}. Check that its "
                "columns condition and problem hold what their names say."
            )


def _reliability(export: Export) -> Reliability | None:
    sessions = {
        it.id: Scores(
            condition=it.drawn or it.condition,  # A rater guesses a name, and no version.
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
