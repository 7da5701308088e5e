"""From an export's folder to every number."""

import math
from pathlib import Path
from typing import NamedTuple

from app.analysis.by_lesson import LessonAnalysis
from app.analysis.comparisons import comparisons_of, gain_of, groups_of
from app.analysis.edits import edits_in, edits_in_words, unread_edits
from app.analysis.fidelity import fidelity_of
from app.analysis.flow import Sample
from app.analysis.gaps import gaps_in, unmeasured_in
from app.analysis.linear_model import contrasts_of
from app.analysis.outcomes import measures_of, primary_of
from app.analysis.posttests import undecided_in
from app.analysis.problem_work import undecided_work
from app.analysis.reading.export import Export, read_export
from app.analysis.reading.folder import Folder
from app.analysis.results import (
    ByLesson,
    Comparison,
    Contrast,
    Flow,
    Gain,
    GroupSummary,
    Outcome,
    Results,
    Undecided,
    label,
)
from app.analysis.setting import amendment_warnings, setting_of
from app.analysis.traffic import traffic_of
from app.analysis.undecided import HOW_TO_DECIDE, HOW_TO_DECIDE_BY_LESSON, undecided_in_words
from app.errors import UserError
from app.export.reply_status import unsteered_warning
from app.scoring.reliability import Reliability, Scores, reliability_of, without_intervals

MAX_CONDITIONS, MAX_PROBLEMS, MAX_COMPARISONS = 24, 100, 10_000


class _Found(NamedTuple):
    """What depends on the shape of the study."""

    flow: Flow
    outcomes: tuple[Outcome, ...]
    comparisons: tuple[Comparison, ...]
    undecided: tuple[Undecided, ...]
    warnings: tuple[str, ...]
    groups: tuple[GroupSummary, ...] = ()
    models: tuple[Contrast, ...] = ()
    gains: tuple[Gain, ...] = ()
    by_lesson: ByLesson | None = None


def analyze(
    folder: Path, *, model_scores: bool = False, pilot: bool = False, hide_outcomes: bool = False
) -> Results:
    """`folder` may also be the file of sessions in one."""
    files = Folder(folder)
    export = read_export(files, pilot)
    sample = Sample(export)
    if model_scores and not _has_model_scores(export):
        raise UserError(
            f"{files.sources['sessions']} has no scores in model_pf_score or model_n_rsms. "
            "Have a model score the study and export it again, or analyse people's scores."
        )
    found = (_by_lesson if export.shape.by_lesson else _by_problem)(
        export, sample, files, model_scores, hide_outcomes
    )
    setting, edits = setting_of(export, pilot), edits_in(export, files)
    with_turns = () if export.turns is None else export.chats
    fidelity = tuple(fidelity_of(export, condition, hide_outcomes) for condition in with_turns)
    unsteered = unsteered_warning({arm.condition: (arm.unsteered, arm.shown) for arm in fidelity})
    traffic = (traffic_of(export, arm) for arm in export.pools.arms if with_turns)
    advice = HOW_TO_DECIDE_BY_LESSON if found.by_lesson else HOW_TO_DECIDE
    reliability = _reliability(export)
    if reliability and found.by_lesson and (found.by_lesson.why_no_tests or _has_repeats(export)):
        reliability = without_intervals(reliability)
    warnings = (
        *([unsteered] if unsteered else []),
        *([f"{undecided_in_words(found.undecided)} {advice}"] if found.undecided else []),
        *amendment_warnings(export, setting, pilot),
        *filter(None, [edits_in_words(edits)]),
        *unread_edits(files, export.shape.by_lesson),
        *files.warnings,
        *sample.warnings,
        *gaps_in(export, pilot),
        *found.warnings,
    )
    return Results(
        comparisons=found.comparisons,
        conditions=export.conditions,
        problems=export.problems,
        classes=len({each.class_id for each in export.sessions if each.condition} - {""}),
        pilot=pilot,
        outcomes_hidden=hide_outcomes,
        setting=setting,
        plan=export.designs.plan,
        outcomes=found.outcomes,
        groups=found.groups,
        models=found.models,
        gains=found.gains,
        flow=found.flow,
        fidelity=fidelity,
        traffic=tuple(filter(None, traffic)),
        reliability=reliability,
        warnings=tuple(dict.fromkeys(warnings)),
        edits=edits,
        undecided=found.undecided,
        exclusions=sample.rules,
        sources=files.sources,
        simulated=len({session.student for session in export.tutored if session.simulated}),
        by_lesson=found.by_lesson,
    )


def _by_problem(
    export: Export, sample: Sample, files: Folder, model_scores: bool, hide_outcomes: bool
) -> _Found:
    analysed, conditions, pools = sample.analysed, export.conditions, export.pools
    measures = measures_of(export, analysed, model_scores)
    pairs = max(math.comb(len(conditions), 2), 1) * sum(len(each.problems) for each in measures)
    _check_size(export, len(export.problems), pairs, files.sources["sessions"])
    primary = primary_of(export, measures) or measures[0]
    shown = [] if hide_outcomes else measures
    # Without a chat, there are no messages to count.
    compared = [
        (each, export.chats if each.outcome.kind == "turns" else conditions) for each in shown
    ]
    return _Found(
        flow=sample.flow(primary, label(primary.outcome)),
        outcomes=tuple(measure.outcome for measure in shown),
        comparisons=tuple(
            test for each, arms in compared for test in comparisons_of(each, analysed, arms, pools)
        ),
        undecided=tuple(undecided_in(export, analysed, hide_outcomes)),
        warnings=(*undecided_work(export, analysed), *unmeasured_in(export, measures)),
        groups=tuple(group for each in shown for group in groups_of(each, analysed, conditions)),
        models=tuple(
            test for each, arms in compared for test in contrasts_of(each, analysed, arms, pools)
        ),
        gains=tuple(
            gain_of(measure, condition, analysed)
            for measure in shown
            if measure.outcome.kind == "test" and measure.outcome.measures == "gain"
            for condition in conditions
        ),
    )


def _by_lesson(
    export: Export, sample: Sample, files: Folder, model_scores: bool, hide_outcomes: bool
) -> _Found:
    lessons = LessonAnalysis(export, sample, files, model_scores)
    _check_size(export, 0, lessons.pairs, files.sources["sessions"])  # Problems are not told apart.
    return _Found(
        flow=lessons.flow(),
        outcomes=() if hide_outcomes else lessons.outcomes,
        comparisons=() if hide_outcomes else tuple(lessons.comparisons()),
        undecided=tuple(lessons.undecided(hide_outcomes)),
        warnings=tuple(lessons.warnings()),
        by_lesson=lessons.described(hide_outcomes),
    )


def _has_repeats(export: Export) -> bool:
    return len({session.student for session in export.tutored}) < len(export.tutored)


def _has_model_scores(export: Export) -> bool:
    return any((it.model_pf_score, it.model_n_rsms) != (None, None) for it in export.tutored)


def _check_size(export: Export, problems: int, comparisons: int, source: str) -> None:
    sizes = (
        (
            "conditions",
            len({each.drawn or each.condition for each in export.tutored}),
            MAX_CONDITIONS,
        ),
        ("problems", problems, MAX_PROBLEMS),
        ("comparisons", comparisons, MAX_COMPARISONS),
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
            has_chat=it.has_chat,
        )
        for it in export.tutored
        if it.problem and (it.reached or it.pf_score is not None or not export.shape.by_lesson)
    }
    sheets = [it for it in export.ratings.sheets if it.session_id in sessions]
    return reliability_of(sheets, sessions) if sheets or _has_model_scores(export) else None
