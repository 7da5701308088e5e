"""Who scored the transcripts, how far they agreed, and whether they could tell the conditions."""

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


def scoring_section(reliability: Reliability) -> Section:
    paragraphs = [who_scored(reliability), how_often_guessed(reliability.guesses)]
    tables = []
    if any(it.transcripts for it in reliability.between_raters):
        caption = "Agreement between raters, before any difference was settled."
        which = "Same and kappa use a transcript's first two raters. Alpha uses them all."
        tables.append(_table("agreement", caption, reliability.between_raters, which))
    elif reliability.raters:
        paragraphs.append("No transcript has been scored twice, so agreement is not known.")
    if any(it.transcripts for it in reliability.model_with_raters):
        caption = "Agreement of model-labelled scores with the raters' final scores."
        tables.append(_table("model-agreement", caption, reliability.model_with_raters))
    elif reliability.model_with_raters:
        paragraphs.append("No model-labelled score has a rater's score to be checked against.")
    return Section(
        id="scoring",
        title="Scoring reliability",
        paragraphs=tuple(filter(None, paragraphs)),
        tables=tuple(tables),
    )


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


def _table(name: str, caption: str, agreements: tuple[Agreement, ...], *notes: str) -> Table:
    measures = {it.measure for it in agreements}
    has_intervals = any(each.kappa_ci95 or each.alpha_ci95 for each in agreements)
    interval = " [95% CI]" if has_intervals else ""
    method = sentences(
        *notes,
        _WEIGHTS,
        _NOMINAL if measures & {"steps", "features"} else "",
        _LETTERS if "features" in measures else "",
        _BOOTSTRAP if has_intervals else "",
    )
    return Table(
        name=name,
        caption=caption,
        header=("Measure", "Transcripts", "Same", f"Kappa{interval}", f"Alpha{interval}"),
        rows=tuple(
            (
                _MEASURES[it.measure],
                f"{it.transcripts:,}",
                percent(it.same),
                estimate(it.kappa, it.kappa_ci95),
                estimate(it.alpha, it.alpha_ci95),
            )
            for it in agreements
        ),
        notes=(method, *remarks([(_MEASURES[it.measure], it.note) for it in agreements])),
    )
