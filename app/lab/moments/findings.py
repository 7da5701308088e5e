"""The report on a run of replays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from app.lab.moments.check.results import CheckResult, CheckResults, cautions
from app.lab.moments.experiment import Replays
from app.lab.moments.judge import DIRECTIONS, MOVES
from app.lab.moments.replay import as_it_went
from app.lab.moments.tally import ABOUT, BEST, HUMANS, MEASURES, PUBLISHED, ReplayTally
from app.lab.results.findings import Findings, Measure
from app.lab.results.plots import PlotRow, interval_plot
from app.lab.runs.calls import JUDGE
from app.lab.runs.records import Prices, Record
from app.lab.tutors.arms import arms_as_data, what_each_got
from app.moments.moment import Need
from app.render.figures.drawing import Drawing
from app.render.report import Figure, Section, Table, table
from app.render.wording import capital, counted, estimate, listed, number, p_value, part, sentences
from app.settings import load_settings
from app.tutor.strategies.words import spoken

_PAIRED_NOTE = (
    "One lesson's moments count as one. Brackets hold a 95% interval: Newcombe's if each lesson "
    "gave one moment, and else Student's. p is from the exact test of flipped signs (McNemar's, if "
    "each gave one), with Holm's adjustment for all of the comparisons."
)


def findings_of(run: Replays, records: Iterable[Record], prices: Prices) -> Findings:
    tally = ReplayTally(run, records)
    # As it stands today, and not as a setting: a judge may be checked after its run.
    results = CheckResults(load_settings().data_dir, run.models[JUDGE], run.judge).kept()
    needs = {need: sum(it.dimension == need for it in run.moments) for need in get_args(Need)}
    plots = [_plot(run, *it) for it in tally.measures.items() if any(each.n for each in it[1])]
    more = (*_comparisons_table(tally), *_directions_table(tally), *_moves_table(tally))
    tutors = {tried.id: tried.tutor for tried in run.tutors if tried.tutor}
    tried = (
        sentences(
            f"The set {run.set_name} has {counted(len(run.moments), 'moment')}: "
            f"{listed(f'{count:,} for {need}' for need, count in needs.items())}.",
            run.origin,
        ),
        *what_each_got(tutors),
        *_what_moments_lack(run),
    )
    sections = [
        Section(id="results", title="Results", tables=(_scores_table(tally), *more)),
        *[Section(id="plots", title="Plots", figures=tuple(it for it, _ in plots))] * bool(plots),
        Section(
            id="tried",
            title="What was tried",
            paragraphs=tried,
            tables=(*_checks_table(results),),
        ),
    ]
    warnings = [*_warnings(run, results)]
    data = {
        "scores_are": "model-labelled",
        "moments": needs,
        "arms": arms_as_data(tutors),
        "published": PUBLISHED,
        "comparisons": [it.model_dump() for it in tally.comparisons],
        "moves": tally.moves,
        "judge_checks": [it.model_dump() for it in results],
        "warnings": warnings,
    }
    measures = [it for each in tally.measures.values() for it in each]
    return Findings(sections, measures, {it.name: drawn for it, drawn in plots}, warnings, data)


def _plot(run: Replays, name: str, measures: Sequence[Measure]) -> tuple[Figure, Drawing]:
    # A plot has no room for models' names.
    roles = [*dict.fromkeys(it.role for it in run.tutors if it.role)]
    numbers = {role: n for n, role in enumerate(roles, 1)} if len(roles) > 1 else {}
    each = [*zip(run.tutors, measures, strict=True)]
    rows = [
        PlotRow(
            f"{numbers[tried.role]}: {tried.name}" if tried.role in numbers else tried.name,
            it,
            published=PUBLISHED[BEST if tried.tutor else HUMANS][name],
        )
        for tried, it in each
    ]
    humans = " or, beside human, the published human tutors" * any(not it.tutor for it, _ in each)
    figure = Figure(
        name=name.replace(" ", "-"),
        caption=sentences(
            f"Model-labelled, with 95% intervals. Diamonds are the published best model{humans}.",
            *(f"Model {n} is {run.models[role].name}." for role, n in numbers.items()),
        ),
        description=f"{capital(name)}: {listed(f'{tried.id} {it}' for tried, it in each)}.",
    )
    return figure, interval_plot(capital(name), rows, 1)


def _what_moments_lack(run: Replays) -> Iterator[str]:
    unsolved = sum(moment.id not in run.problem_of for moment in run.moments)
    if unsolved and any(tried.tutor and tried.tutor.sees_solution for tried in run.tutors):
        have = counted(unsolved, "moment has", "moments have")
        yield f"{have} no reference solution, so no tutor is given one there."
    for human in (tried for tried in run.tutors if tried.tutor is None):
        lacking = sum(not as_it_went(moment) for moment in run.moments)
        missing = f"; {counted(lacking, 'moment has', 'moments have')} none" if lacking else ""
        yield (
            f"{human.id} is the continuation that each moment holds, up to its tutor's third "
            f"turn{missing}."
        )


def _warnings(run: Replays, results: Sequence[CheckResult]) -> Iterator[str]:
    yield from cautions(run.models[JUDGE].name, results)
    if small := [role for role, it in run.models.items() if it.embedded]:
        yield (
            f"The embedded model plays the {listed(small)}. It is too small for these figures to "
            "show how well a tutor teaches."
        )
    # Only StratL's own sets state an origin.
    if run.origin and not all(it.tutor for it in run.tutors):
        yield "The row human scores this set's own continuations, whose tutor was a model."
    guarded = [it.name for it in run.tutors if it.tutor and it.tutor.answer_guard]
    if guarded and any(it.id not in run.problem_of for it in run.moments):
        yield (
            f"The answer guard of {listed(dict.fromkeys(guarded))} needs a reference solution, and "
            "holds nothing back at moments that have none."
        )


def _scores_table(tally: ReplayTally) -> Table:
    rows = [
        (tried.id, *(f"{it} of {it.n:,}" if it.n else str(it) for it in each))
        for tried, *each in zip(tally.run.tutors, *tally.measures.values(), strict=True)
    ]
    rows += (
        (f"published: {name}", *(number(it, 3) for it in figures.values()))
        for name, figures in PUBLISHED.items()
    )
    judge, lessons = tally.run.models[JUDGE].name, tally.played
    intervals = "Each share has Wilson's 95% interval, and the number of moments that were judged."
    if any(len(moments) > 1 for moments in lessons):
        intervals += (
            f" The moments come from {counted(len(lessons), 'lesson')}, and the intervals allow "
            "for how alike one lesson's are (Korn and Graubard)."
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
            intervals,
            ABOUT,
        ),
    )


def _comparisons_table(tally: ReplayTally) -> Iterator[Table]:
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
            [_PAIRED_NOTE] if measure == compared[-1] else [],
        )


def _directions_table(tally: ReplayTally) -> Iterator[Table]:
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


def _moves_table(tally: ReplayTally) -> Iterator[Table]:
    if used := [it for it in MOVES if any(counts[it] for counts in tally.moves.values())]:
        columns = ([part(n[it], sum(n.values())) for it in used] for n in tally.moves.values())
        names = (f"{spoken(it)} ({MOVES[it].way})" for it in used)
        yield Table(
            name="moves",
            caption="Kinds of move, and their share of each tutor's actions (model-labelled).",
            header=("Move", *tally.moves),
            rows=tuple(zip(names, *columns, strict=True)),
        )


def _checks_table(results: Sequence[CheckResult]) -> Iterator[Table]:
    if each := [it for result in results for it in result.agreements]:
        against = [result.against for result in results for _ in result.agreements]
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
