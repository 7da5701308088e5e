"""The tables of a run of replays."""

from collections.abc import Iterator, Sequence
from typing import get_args

from app.lab.moments.check.standing import Standing
from app.lab.moments.judge import DIRECTIONS
from app.lab.moments.moves import MOVES
from app.lab.moments.scores import ABOUT, MEASURES, PUBLISHED
from app.lab.moments.tally import Tally
from app.lab.runs import paired
from app.lab.runs.calls import JUDGE
from app.moments.moment import Need
from app.render.report import Table, table
from app.render.wording import capital, counted, estimate, number, p_value, part
from app.tutor.strategies.words import spoken


def scores(tally: Tally) -> Table:
    rows = [
        (tried.id, *(f"{it} of {it.n:,}" if it.n else str(it) for it in each))
        for tried, *each in zip(tally.run.tutors, *tally.measures.values(), strict=True)
    ]
    rows += (
        (f"published: {name}", *(number(it, 3) for it in figures.values()))
        for name, figures in PUBLISHED.items()
    )
    played, judge = tally.played, tally.run.models[JUDGE].name
    lessons = len({str(it.provenance.get("conv_id") or it.id) for it in played})
    alike = (
        f" These come from only {counted(lessons, 'lesson')} but count as independent, so the "
        "intervals may be too narrow."
    )
    return Table(
        name="scores",
        caption="The share of moments at which each tutor did what was needed.",
        header=("Tutor", *map(capital, MEASURES)),
        rows=tuple(rows),
        notes=(
            f"This run's scores are model-labelled, by {judge}. A replay is appropriate if it goes "
            "the way that the moment needed, and never over-scaffolds. An unclear direction is a "
            "miss.",
            "Each share has Wilson's 95% interval, and the number of moments that were judged."
            + alike * (lessons < len(played)),
            ABOUT,
        ),
    )


def comparisons(tally: Tally) -> Iterator[Table]:
    compared = [*dict.fromkeys(it.measure for it in tally.comparisons)]
    for measure in compared:
        found = [it for it in tally.comparisons if it.measure == measure]
        yield table(
            f"paired-{measure.replace(' ', '-')}",
            f"{capital(measure)}, compared moment by moment where both tutors were judged.",
            {"First, less second": [f"{it.first}, less {it.second}" for it in found]},
            {
                "Difference": [estimate(it.difference, it.ci95) for it in found],
                "p": [p_value(it.p_holm) for it in found],
                "Moments": [f"{it.n:,}" for it in found],
                "Only first": [f"{it.only_first:,}" for it in found],
                "Only second": [f"{it.only_second:,}" for it in found],
            },
            [paired.NOTE] * (measure == compared[-1]),
        )


def directions(tally: Tally) -> Iterator[Table]:
    groups = {
        (it.id, need): judged
        for it in tally.run.tutors
        for need in get_args(Need)
        if (judged := tally.verdicts(it.id, need))
    }
    ways = {
        capital(way): [sum(it.direction == way for it in each) for each in groups.values()]
        for way in DIRECTIONS
    }
    ways["Over-scaffolds"] = [sum(it.over_scaffolds for it in each) for each in groups.values()]
    if groups:
        yield table(
            "directions",
            "Which way each tutor's replays went. One that goes both ways suits either need.",
            {"Tutor": [it for it, _ in groups], "Needed": [it for _, it in groups]},
            {way: [f"{it:,}" for it in counts] for way, counts in ways.items()},
        )


def moves(tally: Tally) -> Iterator[Table]:
    if used := [it for it in MOVES if any(counts[it] for counts in tally.moves.values())]:
        columns = ([part(n[it], sum(n.values())) for it in used] for n in tally.moves.values())
        names = (f"{spoken(it)} ({MOVES[it].way})" for it in used)
        yield Table(
            name="moves",
            caption="Kinds of move, and their share of each tutor's actions (model-labelled).",
            header=("Move", *tally.moves),
            rows=tuple(zip(names, *columns, strict=True)),
        )


def checks(standings: Sequence[Standing]) -> Iterator[Table]:
    if each := [it for standing in standings for it in standing.agreements]:
        against = [standing.against for standing in standings for _ in standing.agreements]
        yield table(
            "judge",
            "How this judge did when it was checked.",
            {"Against": against, "Whether a reply": [it.question for it in each]},
            {
                "Judged": [f"{it.n:,}" for it in each],
                "Kappa": [estimate(it.kappa, it.kappa_ci95) for it in each],
                "Verdict": [it.verdict for it in each],
            },
        )
