"""The paragraph of methods. It says only what the export shows."""

from collections import Counter

from app.analysis.by_lesson import late_in_words
from app.analysis.edits import edits_in_words
from app.analysis.results import Results
from app.analysis.undecided import undecided_in_words
from app.paper.comparisons import covariates
from app.paper.flow import exclusion
from app.paper.names import holm_is_used, is_partial, title_of
from app.paper.setting import arms_in_words, is_randomised, setting_in_words
from app.render.wording import ci_is, counted, listed, number, sentences
from app.scoring.reliability import SMALL, Agreement
from app.scoring.reliability_words import who_scored


def methods(results: Results) -> str:
    return sentences(
        _design(results),
        _participants(results),
        _analysed(results),
        late_in_words(results.by_lesson.joined_late) if results.by_lesson else "",
        _scoring(results),
        undecided_in_words(results.undecided),
        edits_in_words(results.edits),
        _tests(results),
    )


def _design(results: Results) -> str:
    pilot = "These data are from a pilot." if results.pilot else ""
    if (setting := results.setting) is None:
        return sentences(
            pilot, "The data came with no design, so how students were assigned is not known."
        )
    if results.simulated and not results.pilot:  # A run of the lab: no clock, and no draws.
        met = f"Students played by a language model met each of {listed(setting.conditions)}."
        return sentences(met, arms_in_words(setting))
    return sentences(pilot, setting_in_words(setting, results.pilot))


def _participants(results: Results) -> str:
    flow, problems = results.flow, results.flow.problems
    classes = f" in {counted(results.classes, 'class', 'classes')}" * bool(results.classes)
    arms = listed(f"{arm.assigned:,} in {arm.condition}" for arm in flow.arms)
    on = ""
    if 0 < len(problems) <= 4 and not results.by_lesson:
        on = f", on {listed(f'“{title_of(it, results)}”' for it in problems)}"
    elif problems and not (results.by_lesson and results.by_lesson.joined_late):
        on = f", on {counted(len(problems), 'problem')}"
    return sentences(
        f"In all, {counted(flow.assigned, 'student')}{classes} took part ({arms}){on}.",
        f"Of them, {results.simulated:,} were simulated, and no people." * bool(results.simulated),
        f"Another {flow.on_paper:,} worked on paper." if flow.on_paper else "",
    )


def _analysed(results: Results) -> str:
    arms, outcome = results.flow.arms, results.flow.outcome_label
    excluded = sum((Counter(arm.excluded) for arm in arms), Counter[str]())
    rules = "; ".join(f"{exclusion(rule)}: {excluded[rule]:,}" for rule in results.exclusions)
    withdrawn, not_asked = sum(arm.withdrawn for arm in arms), sum(arm.not_asked for arm in arms)
    valued, alone = sum(arm.with_outcome for arm in arms), sum(arm.not_compared for arm in arms)
    lacking = sum(arm.missing for arm in arms)
    principle = " (intention to treat)" if is_randomised(results.setting) and not rules else ""
    assigned = "in their assigned condition"
    if results.by_lesson:
        outcome = f"The outcome {outcome}"
        assigned = "as they were assigned"
    return sentences(
        f"{counted(withdrawn, 'student')} withdrew." if withdrawn else "",
        f"The plan's rules excluded {counted(excluded.total(), 'student')} ({rules})."
        if rules
        else "",
        f"{outcome} was not asked in this form of {counted(not_asked, 'student')}."
        if not_asked
        else "",
        f"{outcome} was missing for {counted(lacking, 'student')}." if lacking else "",
        f"That left {counted(valued, 'student')}" if valued < results.flow.assigned else "",
        f"to be analysed, each {assigned}{principle}."
        if valued < results.flow.assigned
        else f"Every student was analysed {assigned}{principle}.",
        f"Of those, {alone:,} could have drawn no other condition, and are in no comparison."
        if alone and len(arms) > 1
        else "",
    )


def _scoring(results: Results) -> str:
    groups = results.by_lesson.groups if results.by_lesson else results.groups
    valued = {group.outcome for group in groups if group.n}
    scores = [it for it in results.outcomes if it.kind == "score" and it.id in valued]
    reliability, said = results.reliability, []
    if reliability and reliability.raters:
        said.append(who_scored(reliability))
        twice = _agreement("Between raters", reliability.between_raters)
        said.append(twice or "Agreement between raters could not be estimated.")
    elif any(not it.model_labelled for it in scores):
        said.append("The data do not say who gave the scores, or whether they knew the conditions.")
    if any(it.model_labelled for it in scores):
        said.append("Scores that are marked model-labelled were given by a language model.")
        pairs = reliability.model_with_raters if reliability else ()
        checked = _agreement("Between the model and the raters", pairs)
        said.append(checked or "Their agreement with raters is not known.")
    return sentences(*said)


def _agreement(between: str, agreements: tuple[Agreement, ...]) -> str:
    found = next((it for it in agreements if it.measure == "pf_score"), None)
    if found is None or found.kappa is None:
        return ""
    interval = f" ({ci_is(found.kappa_ci95)})" if found.kappa_ci95 else ""
    small = "a small sample of " * (found.transcripts < SMALL)
    return (
        f"{between}, on {small}{counted(found.transcripts, 'transcript')}, the Productive Failure "
        f"score had a quadratic-weighted kappa of {number(found.kappa)}{interval} and a "
        f"Krippendorff's alpha of {number(found.alpha)}."
    )


def _tests(results: Results) -> str:
    primary, missing = (
        results.flow.outcome_label,
        "Missing values were left out, and never counted as 0.",
    )
    if results.by_lesson and results.by_lesson.why_no_tests:
        named = f"The plan's primary outcome was {primary}." if results.plan else ""
        how = "Outcomes are described by lesson and condition, and not tested, because"
        return sentences(named, f"{how} {'; '.join(results.by_lesson.why_no_tests)}.", missing)
    planned = any(not it.exploratory for it in results.outcomes)
    said = ["No analysis plan came with the data, so every result is exploratory."]
    if results.plan and planned:
        said = [f"The plan's primary outcome was {primary}. All other results are exploratory."]
    elif results.plan:
        said = ["This analysis is outside the plan, so every result is exploratory."]
    if any(it.p is not None for it in results.comparisons):
        on = "On one value from each student" if results.by_lesson else "On each problem"
        checks = (
            "" if results.by_lesson else "Student's t-tests and permutation tests as checks, and "
        )
        said.append(
            f"{on}, conditions were compared by two-sided Welch's t-tests, with {checks}Hedges' g "
            "as the effect size."
        )
    if any(is_partial(test, results) for test in results.comparisons):
        said.append("Two conditions were compared only among students who could have drawn either.")
    fitted = [
        it for it in results.models if it.p is not None and it.outcome == results.flow.outcome
    ]
    if len(adjusted := {model.covariates for model in fitted}) > 1:
        said.append("Across problems, linear models adjusted for what their table lists.")
    elif any(adjusted):
        said.append(f"Across problems, a linear model adjusted for {covariates(fitted[0])}.")
    if holm_is_used(results):
        said.append("Holm's correction for the pairs of conditions applies to p, not to intervals.")
    return sentences(*said, missing)
