"""From an export's folder to every number."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.analysis.adjustment import Adjustment
from app.analysis.by_lesson import LessonAnalysis
from app.analysis.by_problem import ProblemAnalysis
from app.analysis.edits import edits_in, edits_in_words, unread_edits
from app.analysis.fidelity import fidelity_of
from app.analysis.flow import Sample
from app.analysis.gaps import gaps_in
from app.analysis.linear_model import contrasts_of
from app.analysis.observations import Modelled, OutcomeData
from app.analysis.primary import planned_pairs, primary_result
from app.analysis.reading.export import Export, read_export
from app.analysis.reading.folder import Folder
from app.analysis.reading.item_scores import read_item_scores
from app.analysis.reading.open_ratings import read_open_questions
from app.analysis.results import Results
from app.analysis.scale_reliability import reliabilities_of
from app.analysis.setting import amendment_warnings, setting_of
from app.analysis.summaries import baseline_of, means_of
from app.analysis.traffic import traffic_of
from app.analysis.trials import effects_of
from app.analysis.undecided import HOW_TO_DECIDE, HOW_TO_DECIDE_BY_LESSON, undecided_in_words
from app.errors import UserError
from app.export.reply_status import unsteered_warning
from app.scoring.reliability import Reliability, Scores, reliability_of, without_intervals
from app.study.trials import trial_forms

MAX_CONDITIONS = 24
"""Conditions in an analysis."""
MAX_PROBLEMS = 100
"""Problems in an analysis."""
MAX_COMPARISONS = 10_000
"""Comparisons in an analysis."""

Analysis = ProblemAnalysis | LessonAnalysis

_NOT_SCORED_FOR_SKETCHES = (
    "A model scores no transcript that has a sketch, so its scores leave out everyone who drew "
    "(sessions: {:,}). That may bias them: have people rate the study."
)


def analyze(
    folder: Path,
    *,
    model_scores: bool = False,
    pilot: bool = False,
    hide_outcomes: bool = False,
    assign_by: str | None = None,
    covariates: Sequence[str] | None = None,
) -> Results:
    """`folder` may also be the file of sessions, or of outcomes, in one."""
    files = Folder(folder)
    export = read_export(files, pilot, assign_by)
    sample, by_lesson = Sample(export), export.shape.by_lesson
    if model_scores and not _has_model_scores(export):
        raise UserError(
            f"{files.roster} has no scores in model_pf_score or model_n_rsms. "
            "Have a model score the study and export it again, or analyse people's scores."
        )
    _check_size(export, 0, files)

    def analysis_of(whose: Sample) -> Analysis:
        if by_lesson:
            return LessonAnalysis(export, whose, files, model_scores)
        return ProblemAnalysis(export, whose, model_scores)

    analysis = analysis_of(sample)
    _check_size(export, analysis.pairs, files)
    undecided = tuple(analysis.undecided(hide_outcomes))
    # Those who were excluded have baselines too, for the estimate that takes everyone.
    everyone = analysis_of(Sample(export, excludes=False)) if sample.excluded else analysis
    measured = [*everyone.baselines()]
    adjustment = Adjustment(export, files, analysis.data, measured, assign_by, covariates)
    lacks_draws = "draws" not in files.sources and trial_forms(export.pools.designs)
    found: dict[str, object] = {}
    if not hide_outcomes:
        found = _estimates(export, analysis, everyone, adjustment, bool(undecided))
        found["trials"] = () if lacks_draws else tuple(effects_of(export))
        scores = read_item_scores(files, export)
        tests = (*analysis.unmodelled, *analysis.data)
        found["scales"] = tuple(each for data in tests for each in reliabilities_of(data, scores))
    if isinstance(analysis, LessonAnalysis):
        found["by_lesson"] = analysis.described(hide_outcomes)
    elif not hide_outcomes:
        found |= analysis.tables()

    open_questions = tuple(read_open_questions(files, export) if export.has_sessions else ())
    setting, edits = setting_of(export, pilot), edits_in(export, files)
    with_turns = () if export.turns is None else export.chats
    fidelity = tuple(fidelity_of(export, condition, hide_outcomes) for condition in with_turns)
    unsteered = unsteered_warning({arm.condition: (arm.unsteered, arm.shown) for arm in fidelity})
    traffic = (traffic_of(export, arm) for arm in export.pools.arms if with_turns)
    drew = sum(session.id in export.ratings.drew for session in sample.analysed)
    advice = HOW_TO_DECIDE_BY_LESSON if by_lesson else HOW_TO_DECIDE
    warnings = (
        *([unsteered] if unsteered else []),
        *([f"{undecided_in_words(undecided)} {advice}"] if undecided else []),
        *amendment_warnings(export, setting, pilot),
        *filter(None, [edits_in_words(edits)]),
        *unread_edits(files, by_lesson),
        *files.warnings,
        *sample.warnings,
        *gaps_in(export, pilot),
        *([_NOT_SCORED_FOR_SKETCHES.format(drew)] if model_scores and drew else []),
        *(["There is no draws.csv, so the trials are not analysed."] if lacks_draws else []),
        *adjustment.warnings,
        *analysis.warnings(),
    )
    results = Results(
        conditions=export.conditions,
        problems=export.problems,
        classes=len({each.class_id for each in export.sessions if each.condition} - {""}),
        pilot=pilot,
        outcomes_hidden=hide_outcomes,
        setting=setting,
        plan=export.designs.plan,
        flow=analysis.flow(),
        fidelity=fidelity,
        # Which arrows followed a trial's would tell its effect.
        traffic=tuple(
            each for each in traffic if each and not (hide_outcomes and each.strategy.trials)
        ),
        reliability=_reliability(export),
        open_questions=open_questions,
        warnings=tuple(dict.fromkeys(warnings)),
        edits=edits,
        undecided=undecided,
        exclusions=sample.rules,
        sources=files.sources,
        simulated=len({session.student for session in export.tutored if session.simulated}),
    )
    return results.model_copy(update=found)


def _estimates(
    export: Export, analysis: Analysis, everyone: Analysis, adjustment: Adjustment, undecided: bool
) -> dict[str, object]:
    plan = export.designs.plan

    def standing(data: OutcomeData) -> OutcomeData:
        if adjustment.follows_plan and not (plan and plan.trials):
            return data
        return replace(data, outcome=data.outcome.model_copy(update={"exploratory": True}))

    choice, models, modelled = adjustment.choice, [], []
    found: dict[str, object] = {}
    for given in analysis.data:
        data, is_primary = standing(given), given is analysis.primary
        pairs = planned_pairs(data, plan) if is_primary else []
        contrasts = contrasts_of(data, choice, pairs)
        models += contrasts
        modelled.append(Modelled(data.outcome, data.rows, choice.covariates_of(data), pairs))
        if is_primary:
            same = (each for each in everyone.data if each.outcome.id == data.outcome.id)
            found["primary"] = primary_result(
                *(data, contrasts[: len(pairs)], choice, analysis.due(given)),
                of_everyone=None if everyone is analysis else next(map(standing, same), None),
                departures=adjustment.departures,
                any_undecided=undecided or any(row.undecided for row in export.outcomes),
            )
            found["baseline"] = tuple(
                row for measure in adjustment.baselines for row in baseline_of(data, measure)
            )
    outcomes = {each.id: each for each in analysis.outcomes}
    outcomes |= {each.outcome.id: each.outcome for each in modelled}
    return found | {
        "outcomes": tuple(outcomes.values()),
        "models": tuple(models),
        "means": tuple(mean for data in analysis.data for mean in means_of(data)),
        "modelled": tuple(modelled),
    }


def _has_model_scores(export: Export) -> bool:
    return any((it.model_pf_score, it.model_n_rsms) != (None, None) for it in export.tutored)


def _check_size(export: Export, comparisons: int, files: Folder) -> None:
    conditions = len({each.drawn or each.condition for each in export.tutored})
    # By lesson, problems are not told apart.
    problems = 0 if export.shape.by_lesson else len(export.problems)
    sizes = (
        ("conditions", conditions, MAX_CONDITIONS),
        ("problems", problems, MAX_PROBLEMS),
        ("comparisons", comparisons, MAX_COMPARISONS),
    )
    for what, count, most in sizes:
        if count > most:
            other = "problem" if export.has_sessions else "outcome"
            raise UserError(
                f"{files.roster} gives {count:,} {what}, and the limit is {most:,}. Check that its "
                f"columns condition and {other} hold what their names say."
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
            has_chat=it.has_chat,
            has_hints=it.tutor == "hints",
        )
        for it in export.tutored
        if it.problem and (it.reached or it.pf_score is not None or not export.shape.by_lesson)
    }
    sheets = [it for it in export.ratings.sheets if it.session_id in sessions]
    if not (sheets or _has_model_scores(export)):
        return None
    reliability = reliability_of(sheets, sessions)
    # Its intervals take transcripts for independent.
    repeats = len({session.student for session in export.tutored}) < len(export.tutored)
    return without_intervals(reliability) if export.shape.misfits or repeats else reliability
