"""The paragraph of methods. It says only what the export shows."""

from collections import Counter

from app.reports.analysis.results import Results
from app.reports.paper.comparisons import covariates
from app.reports.paper.flow import exclusion
from app.reports.paper.names import holm_is_used, title_of
from app.reports.paper.scoring import who_scored
from app.reports.paper.wording import ci_is, counted, listed, number, sentences
from app.reports.reliability import SMALL, Agreement


def methods(results: Results) -> str:
    return sentences(
        _design(results),
        _participants(results),
        _analysed(results),
        _scoring(results),
        _tests(results),
    )


def _design(results: Results) -> str:
    pilot = "These data are from a pilot." if results.pilot else ""
    if (setting := results.setting) is None:
        return sentences(
            pilot, "The data came with no design, so how students were assigned is not known."
        )
    arms = [f"{name} ({words})" for name, words in setting.conditions.items()]
    amended = f", with {counted(setting.amendments, 'amendment')}" * bool(setting.amendments)
    models = f"model{'s' * (len(setting.models) > 1)}"
    if results.simulated and not results.pilot:  # A run of the lab: no clock, and no draws.
        return f"Students played by a language model met each of {listed(arms)}."
    return sentences(
        pilot,
        f"The study ran in StratL, and its design has the SHA-256 hash {setting.hash}{amended}.",
        f"Each student had one problem and {counted(setting.minutes, 'minute')} with a tutor.",
        "Students were assigned at random, in blocks within each class and problem, to "
        f"{listed(arms, 'or')}."
        if len(arms) > 1
        else f"The only condition was {''.join(arms)}.",
        f"The tutor's replies came from the language {models} {listed(setting.models)}."
        if setting.models
        else "",
        f"In {listed(setting.guarded)}, a rule-based detector checked each reply before it was "
        "shown. One that gave away the answer, or a step that its intents did not allow, was "
        "withheld and written again, and a fixed question was sent if every try did so."
        if setting.guarded
        else "",
        "Replies in a faster condition were held back, to match the waits of the slowest."
        if setting.equal_waits
        else "",
    )


def _participants(results: Results) -> str:
    flow, problems = results.flow, results.problems
    classes = f" in {counted(results.classes, 'class', 'classes')}" * bool(results.classes)
    arms = listed(f"{arm.assigned:,} in {arm.condition}" for arm in flow.arms)
    on = ""
    if 0 < len(problems) <= 4:
        on = f", on {listed(f'“{title_of(it, results)}”' for it in problems)}"
    elif problems:
        on = f", on {len(problems)} problems"
    return sentences(
        f"In all, {counted(flow.assigned, 'student')}{classes} took part ({arms}){on}.",
        f"Of them, {results.simulated:,} were simulated, and no people." * bool(results.simulated),
        f"Another {flow.on_paper:,} worked on paper." if flow.on_paper else "",
    )


def _analysed(results: Results) -> str:
    arms = results.flow.arms
    withdrawn, left = sum(it.withdrawn for it in arms), sum(it.analysed for it in arms)
    erased = f"{counted(withdrawn, 'student')} who withdrew"
    if not results.exclusions:
        principle = " (intention to treat)" * bool(results.setting)
        apart = f", apart from {erased}" * bool(withdrawn)
        return f"Every student was analysed in their assigned condition{principle}{apart}."
    excluded = sum((Counter(it.excluded) for it in arms), Counter[str]())
    rules = "; ".join(f"{exclusion(rule)}: {excluded[rule]:,}" for rule in results.exclusions)
    without = f", without {erased}," * bool(withdrawn)
    return (
        f"The plan's rules excluded {counted(excluded.total(), 'student')} ({rules}), "
        f"which{without} left {left:,} to be analysed."
    )


def _scoring(results: Results) -> str:
    valued = {group.outcome for group in results.groups if group.n}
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
    primary = results.flow.outcome_label
    planned = any(not it.exploratory for it in results.outcomes)
    said = ["No analysis plan came with the data, so every result is exploratory."]
    if results.plan and planned:
        said = [f"The plan's primary outcome was {primary}. All other results are exploratory."]
    elif results.plan:
        said = ["This analysis is outside the plan, so every result is exploratory."]
    if any(it.p is not None for it in results.comparisons):
        said.append(
            "On each problem, conditions were compared by two-sided Welch's t-tests, with "
            "Student's t-tests and permutation tests as checks, and Hedges' g as the effect size."
        )
    fitted = [
        it for it in results.models if it.p is not None and it.outcome == results.flow.outcome
    ]
    if fitted and fitted[0].covariates:
        said.append(f"Across problems, a linear model adjusted for {covariates(fitted[0])}.")
    if holm_is_used(results):
        said.append("Holm's correction for the pairs of conditions applies to p, not to intervals.")
    return sentences(*said, "Missing values were left out, and never counted as 0.")
