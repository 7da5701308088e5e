"""Who scored the transcripts, how far they agreed, and whether they could tell the conditions."""

from collections.abc import Mapping, Sequence

from app.render.report import Section, Table, remarks
from app.render.wording import counted, estimate, listed, percent, sentences
from app.scoring.reliability import Agreement, Guesses, Reliability

_MEASURES = {
    "pf_score": "Productive Failure score",
    "n_rsms": "RSMs",
    "steps": "Rubric steps",
    "features": "Features",
}
_SCORING = {
    "single": "scored once",
    "agreed": "scored alike by two or more",
    "settled": "settled after a difference",
    "disputed": "still in dispute",
}
_WEIGHTS = "For scores and counts, kappa has quadratic weights and alpha the interval metric."
_NOMINAL = "For steps and features, kappa is unweighted and alpha is nominal."
_LETTERS = "Features are each letter that a rater used, present or not, on each turn."
_BOOTSTRAP = "Intervals are from a bootstrap over transcripts."


def scoring_section(reliability: Reliability, score_name: str = "") -> Section:
    names = _MEASURES | {"pf_score": score_name or _MEASURES["pf_score"]}
    paragraphs = [who_scored(reliability), how_often_guessed(reliability.guesses)]
    tables = []
    if any(it.transcripts for it in reliability.between_raters):
        caption = "Agreement between raters, before any difference was settled."
        which = "Same and kappa use a transcript's first two raters. Alpha uses them all."
        tables.append(_table("agreement", caption, names, reliability.between_raters, which))
    elif reliability.raters:
        paragraphs.append("No transcript has been scored twice, so agreement is not known.")
    if any(it.transcripts for it in reliability.model_with_raters):
        caption = "Agreement of model-labelled scores with the raters' final scores."
        tables.append(_table("model-agreement", caption, names, reliability.model_with_raters))
    elif reliability.model_with_raters:
        paragraphs.append("No model-labelled score has a rater's score to be checked against.")
    return Section(
        id="scoring",
        title="Scoring reliability",
        paragraphs=tuple(filter(None, paragraphs)),
        tables=tuple(tables),
    )


def open_answers_section(questions: Sequence[tuple[str, Agreement]]) -> Section:
    """From each open question's name, and its raters' agreement."""
    table = _agreements(
        "open-agreement",
        "Agreement between raters on open answers, before any difference was settled.",
        ("Question", "Students"),
        questions,
        "Students are those with an answer that was scored twice. Kappa has quadratic weights, "
        "and alpha the interval metric. Any interval is from a bootstrap over students.",
    )
    return Section(id="open-answers", title="Agreement on open answers", tables=(table,))


def who_scored(reliability: Reliability) -> str:
    raters, seeing = reliability.raters, reliability.raters_who_could_see_conditions
    if not raters:
        return "No rater has finished a transcript in StratL."
    done = reliability.scoring
    ways = [f"{done[way]:,} {words}" for way, words in _SCORING.items() if done.get(way)]
    if not seeing:
        sight = f"The {'rater was' if raters == 1 else 'raters were'} not shown the conditions."
    else:
        who = "The rater" if raters == 1 else f"{seeing:,} of the {raters:,} raters"
        sight = f"{who} could see the conditions elsewhere, so their scoring was not blind."
    how = f": {listed(ways)}" if ways else ""
    return sentences(
        f"Transcripts were scored by {counted(raters, 'rater')}{how}.",
        f"That left {reliability.unscored:,} unscored." if reliability.unscored else "",
        sight,
        "A transcript shows whether the student had a chat." if reliability.chats_show else "",
        "A transcript shows any hints that the student took." if reliability.hints_show else "",
        f"Another {counted(elsewhere, 'score')} came from outside StratL, where the conditions "
        "may have been in view."
        if (elsewhere := reliability.scored_elsewhere)
        else "",
    )


def how_often_guessed(guesses: Guesses) -> str:
    unsure = f"could not tell the condition {counted(guesses.could_not_tell, 'time')}."
    if guesses.chance is None:
        return f"Raters {unsure} They made no guess." if guesses.could_not_tell else ""
    low, high = guesses.ci95 or (0, 0)
    interval = f", 95% CI {percent(low)} to {percent(high)}" if guesses.ci95 else ""
    return sentences(
        f"Raters guessed the condition rightly in {guesses.right:,} of",
        f"{counted(guesses.made, 'guess', 'guesses')} ({percent(guesses.share)}{interval}),",
        f"where chance would give {percent(guesses.chance)}.",
        f"They {unsure}" if guesses.could_not_tell else "",
        "The transcripts may have given the condition away." if low > guesses.chance else "",
    )


def _table(
    name: str,
    caption: str,
    names: Mapping[str, str],
    agreements: tuple[Agreement, ...],
    *notes: str,
) -> Table:
    measures = {it.measure for it in agreements}
    method = sentences(
        *notes,
        _WEIGHTS,
        _NOMINAL if measures & {"steps", "features"} else "",
        _LETTERS if "features" in measures else "",
        _BOOTSTRAP if any(map(_has_interval, agreements)) else "",
    )
    rows = [(names[each.measure], each) for each in agreements]
    return _agreements(name, caption, ("Measure", "Transcripts"), rows, method)


def _agreements(
    name: str,
    caption: str,
    heads: tuple[str, str],
    rows: Sequence[tuple[str, Agreement]],
    method: str,
) -> Table:
    interval = " [95% CI]" if any(_has_interval(each) for _, each in rows) else ""
    return Table(
        name=name,
        caption=caption,
        header=(*heads, "Same", f"Kappa{interval}", f"Alpha{interval}"),
        rows=tuple(
            (
                label,
                f"{each.transcripts:,}",
                percent(each.same),
                estimate(each.kappa, each.kappa_ci95),
                estimate(each.alpha, each.alpha_ci95),
            )
            for label, each in rows
        ),
        notes=(method, *remarks([(label, each.note) for label, each in rows])),
    )


def _has_interval(agreement: Agreement) -> bool:
    return bool(agreement.kappa_ci95 or agreement.alpha_ci95)
