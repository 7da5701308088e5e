"""The report on a run of replays."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from app.lab.moments import tables
from app.lab.moments.check.standing import Standing, Standings, cautions
from app.lab.moments.experiment import Replays
from app.lab.moments.replay import as_it_went
from app.lab.moments.scores import BEST, HUMANS, PUBLISHED
from app.lab.moments.tally import Tally
from app.lab.runs.arms import arms_as_data, what_each_got
from app.lab.runs.calls import JUDGE
from app.lab.runs.findings import Findings, Measure
from app.lab.runs.plots import Row, interval_plot
from app.lab.runs.records import Prices, Record
from app.moments.moment import Need
from app.render.figures.drawing import Drawing
from app.render.report import Figure, Section
from app.render.wording import capital, counted, listed, sentences
from app.settings import load_settings


def findings_of(run: Replays, records: Iterable[Record], prices: Prices) -> Findings:
    tally = Tally(run, records)
    # As it stands today, and not as a setting: a judge may be checked after its run.
    standings = Standings(load_settings().data_dir, run.models[JUDGE], run.judge).kept()
    needs = {need: sum(it.dimension == need for it in run.moments) for need in get_args(Need)}
    plots = [_plot(run, *it) for it in tally.measures.items() if any(each.n for each in it[1])]
    more = (*tables.comparisons(tally), *tables.directions(tally), *tables.moves(tally))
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
        Section(id="results", title="Results", tables=(tables.scores(tally), *more)),
        *[Section(id="plots", title="Plots", figures=tuple(it for it, _ in plots))] * bool(plots),
        Section(
            id="tried",
            title="What was tried",
            paragraphs=tried,
            tables=(*tables.checks(standings),),
        ),
    ]
    warnings = [*_warnings(run, standings)]
    data = {
        "scores_are": "model-labelled",
        "moments": needs,
        "arms": arms_as_data(tutors),
        "published": PUBLISHED,
        "comparisons": [it.model_dump() for it in tally.comparisons],
        "moves": tally.moves,
        "judge_checks": [it.model_dump() for it in standings],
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
        Row(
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


def _warnings(run: Replays, standings: Sequence[Standing]) -> Iterator[str]:
    yield from cautions(run.models[JUDGE].name, standings)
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
