"""The methods: what CONSORT asks, as far as the export shows it."""

from collections import Counter
from collections.abc import Sequence

from app.analysis.by_lesson import late_in_words
from app.analysis.edits import edits_in_words
from app.analysis.results import OpenQuestion, Results
from app.analysis.undecided import undecided_in_words
from app.paper.flow import exclusion
from app.paper.models import model_in_words
from app.paper.names import from_least_to_most, is_partial, labels, pair, title_of
from app.paper.setting import arms_in_words, is_randomised, setting_in_words
from app.paper.trials import trials_in_words
from app.render.wording import ci_is, counted, listed, number, one_line, sentences
from app.scoring.reliability import SMALL, Agreement
from app.scoring.reliability_words import who_scored


def methods(results: Results) -> str:
    """A paragraph a line."""
    paragraphs = (
        _plan(results),
        _design(results),
        sentences(
            _participants(results),
            _withdrawn(results),
            "" if results.trials and len(results.conditions) < 2 else _analysed(results),
            late_in_words(results.by_lesson.joined_late) if results.by_lesson else "",
        ),
        sentences(
            _scoring(results), undecided_in_words(results.undecided), edits_in_words(results.edits)
        ),
        trials_in_words(results),
        _tests(results),
    )
    return "\n".join(one_line(paragraph) for paragraph in paragraphs if paragraph)


def _plan(results: Results) -> str:
    if not (results.plan and results.setting) or results.simulated:
        return ""
    hypothesis = results.plan.hypothesis.strip()
    return sentences(
        f"The hypothesis was: “{hypothesis}”" * bool(hypothesis), results.setting.power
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
    when = " to ".join(dict.fromkeys(setting.days or ()))
    return sentences(
        pilot,
        setting_in_words(setting, results.pilot),
        "The export's designs.jsonl holds each prompt, problem and question word for word.",
        f"Students took part {'from' if ' ' in when else 'on'} {when} (UTC)." if when else "",
    )


def _participants(results: Results) -> str:
    flow, problems = results.flow, results.flow.problems
    classes = f" in {counted(results.classes, 'class', 'classes')}" * bool(results.classes)
    arms = listed(f"{arm.assigned:,} in {arm.condition}" for arm in flow.arms)
    on = ""
    if 0 < len(problems) <= 4 and not results.by_lesson:
        on = f", on {listed(f'“{title_of(it, results)}”' for it in problems)}"
    elif problems and not (results.by_lesson and results.by_lesson.joined_late):
        on = f", on {counted(len(problems), 'problem')}"
    setting = results.setting
    who = counted(flow.assigned, "adult" if setting and setting.adults else "student")
    if setting and setting.by_link and not results.simulated:
        classes = " who came by an open link"
    stayed_out = "did not consent" if setting and not setting.has_paper else "worked on paper"
    return sentences(
        f"In all, {who}{classes} took part ({arms}){on}.",
        f"Of them, {results.simulated:,} were simulated, and no people." * bool(results.simulated),
        f"Another {flow.on_paper:,} {stayed_out}." if flow.on_paper else "",
    )


def _withdrawn(results: Results) -> str:
    withdrawn = sum(arm.withdrawn for arm in results.flow.arms)
    return f"{counted(withdrawn, 'student')} withdrew." if withdrawn else ""


def _analysed(results: Results) -> str:
    arms, outcome = results.flow.arms, results.flow.outcome_label
    excluded = sum((Counter(arm.excluded) for arm in arms), Counter[str]())
    rules = "; ".join(f"{exclusion(rule)}: {excluded[rule]:,}" for rule in results.exclusions)
    not_asked = sum(arm.not_asked for arm in arms)
    valued, alone = sum(arm.with_outcome for arm in arms), sum(arm.not_compared for arm in arms)
    lacking = sum(arm.missing for arm in arms)
    contrasts = results.primary.contrasts if results.primary else ()
    short = max(
        (each.students for each in contrasts if each.left_out or each.unpaired), default=valued
    )
    is_whole = is_randomised(results.setting) and not rules and short == valued
    principle = " (intention to treat)" if is_whole else ""
    verb = "analysed" if short == valued else "counted"
    assigned = "in their assigned condition"
    if results.by_lesson:
        outcome = f"The outcome {outcome}"
        assigned = "as they were assigned"
    return sentences(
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
        else f"Every student was {verb} {assigned}{principle}.",
        f"The model takes only {short:,} of them. The rest lack a covariate or a second value."
        if short < valued
        else "",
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
        twice = _agreement("Between raters", reliability.between_raters, results)
        said.append(twice or "Agreement between raters could not be estimated.")
    elif any(not it.model_labelled for it in scores):
        said.append("The data do not say who gave the scores, or whether they knew the conditions.")
    if any(it.model_labelled for it in scores):
        said.append("Scores that are marked model-labelled were given by a language model.")
        pairs = reliability.model_with_raters if reliability else ()
        checked = _agreement("Between the model and the raters", pairs, results)
        said.append(checked or "Their agreement with raters is not known.")
    return sentences(*said, _of_open_answers(results.open_questions))


def _of_open_answers(questions: Sequence[OpenQuestion]) -> str:
    if not questions:
        return ""
    answers = counted(sum(question.answers for question in questions), "open answer")
    sight = "were not shown the conditions"
    if not all(question.blind for question in questions):
        sight = "included researchers, who could see the conditions elsewhere"
    alphas = [each.agreement.alpha for each in questions if each.agreement.alpha is not None]
    agreed = "is not known"
    if alphas:
        agreed = f"was {from_least_to_most(alphas)} (Krippendorff's alpha)"
    return f"Raters scored {answers} by a guide, and {sight}. Their agreement {agreed}."


def _agreement(between: str, agreements: tuple[Agreement, ...], results: Results) -> str:
    found = next((it for it in agreements if it.measure == "pf_score"), None)
    if found is None or found.kappa is None:
        return ""
    interval = f" ({ci_is(found.kappa_ci95)})" if found.kappa_ci95 else ""
    score = results.setting.score_name if results.setting else "score"
    small = "a small sample of " * (found.transcripts < SMALL)
    return (
        f"{between}, on {small}{counted(found.transcripts, 'transcript')}, the {score} "
        f"had a quadratic-weighted kappa of {number(found.kappa)}{interval} and a "
        f"Krippendorff's alpha of {number(found.alpha)}."
    )


def _tests(results: Results) -> str:
    primary, said = results.primary, ["This analysis is outside the plan, so it is exploratory."]
    contrasts = primary.contrasts if primary else ()
    if not results.plan:
        said = ["No analysis plan came with the data, so every result is exploratory."]
    elif results.plan.trials:
        planned = listed(results.plan.trials)
        said = [
            f"The plan's confirmatory result was the effect of {planned}. The rest is exploratory."
        ]
    elif primary and primary.confirmatory:
        said = [f"The plan's primary outcome was {labels(results)[primary.outcome]}."]
        if results.plan.contrasts and contrasts:
            said.append(f"Its contrasts were {listed(map(pair, contrasts))}.")
        said.append("All other results are exploratory.")
    elif not primary:
        said = []
    if tested := [contrast for contrast in contrasts if contrast.p is not None]:
        model = max(tested, key=lambda contrast: contrast.n)
        said.append(f"Conditions were compared by {model_in_words(model)}. Tests were two-sided.")
        if model.clustered_by:
            said.append(
                "The errors are CR2, with Satterthwaite's degrees of freedom (Pustejovsky and "
                "Tipton, 2018)."
            )
        if model.p_holm is not None:
            said.append("Holm's correction for the contrasts applies to p, not to intervals.")
    said += primary.departures if primary else ()
    if any(it.p is not None for it in results.comparisons):
        said.append("On each problem, conditions were also compared by Welch's t-tests.")
    if any(is_partial(model, results) for model in results.models):
        said.append("Two conditions were compared only among students who could have drawn either.")
    return sentences(
        *said,
        "Missing values were left out, and never counted as 0.",
        f"The analysis was made with StratL {results.software}.",
    )
