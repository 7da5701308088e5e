"""Tracers side by side: their scores, their waits and costs, and the turns that they got wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from app.lab.results.findings import ALL_ALIKE, Findings, Measure
from app.lab.results.intervals import around_alike
from app.lab.results.plots import PlotRow, interval_plot
from app.lab.runs.cost import bill, money
from app.lab.runs.records import Prices, Record, Used
from app.lab.tracers.experiment import Traced, TracerDialogue, TracerTest, Tracings, wrong_lines
from app.render.report import Figure, Section, Table, table
from app.render.wording import ABSENT, estimate, listed, number, one_line
from app.stats import bootstrap
from app.stats.f1 import score
from app.tutor.strategies.words import spoken
from app.tutor.trace import SHORT_MEMORY_EXCHANGES
from app.tutor.vocabulary import paper_vocabulary

SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


@dataclass(frozen=True)
class TracerResults:
    name: str
    dialogues: list[tuple[TracerDialogue, tuple[Traced, ...]]]

    @property
    def traced(self) -> list[Traced]:
        return [it for _, each in self.dialogues for it in each]

    def pairs(self, also: "TracerResults | None" = None) -> list[list[tuple[str, str]]]:
        """By dialogue, of the lines that it answered, and that `also` did."""
        return [
            [
                (own.features, line.features)
                for line, own, other in zip(dialogue.lines, mine, theirs, strict=True)
                if own.features is not None and other.features is not None
            ]
            for (dialogue, mine), (_, theirs) in zip(
                self.dialogues, (also or self).dialogues, strict=True
            )
        ]


def _flat(pairs: Iterable[bootstrap.Pairs]) -> list[tuple[str, str]]:
    return [it for each in pairs for it in each]


def micro_of(tracer: TracerResults, seed: int) -> dict[str, Measure]:
    pairs = tracer.pairs()
    (draws,), answered = bootstrap.resampled(seed, pairs), _flat(pairs)
    found = {}
    for key, name in SCORES.items():
        mean, span = getattr(score(answered), key), bootstrap.interval(draws[key])
        alike = mean is not None and span is None
        found[key] = Measure(
            name=f"Micro {name if key == 'f1' else key}",
            group={"tracer": tracer.name},
            n=len(answered),
            mean=mean,
            ci95=around_alike(mean, sum(map(bool, pairs)), 1) if alike else span,
            method=ALL_ALIKE if alike else bootstrap.METHOD,
            failed=len(tracer.traced) - len(answered),
        )
    return found


def figures_of(
    run: TracerTest,
    tracer: TracerResults,
    first: TracerResults,
    micro: dict[str, Measure],
    prices: Prices,
) -> dict[str, Any]:
    traced, pairs = tracer.traced, _flat(tracer.pairs())
    read, written = (sum(it.tokens[side] for it in traced) for side in (0, 1))
    cost: float | None = 0
    if model := run.models.get(tracer.name):
        used = Used(role=tracer.name, model=model.name, calls=0, read=read, written=written)
        cost = bill(run, [used], prices).cost
    waits = np.percentile([it.ms for it in traced], [50, 95]).tolist()
    return {
        "tracer": tracer.name,
        "messages": len(pairs),
        "failed": len(traced) - len(pairs),
        "micro": {key: it.mean for key, it in micro.items()},
        "ci95": {key: it.ci95 for key, it in micro.items()},
        "f1_less_the_first": None if tracer is first else _difference(tracer, first, run.seed),
        "features": {it: asdict(score(pairs, it)) for it in paper_vocabulary().features},
        "wait_ms": dict(zip(("median", "p95"), waits, strict=True)),
        "per_1000_messages": {
            "tokens": round((read + written) * 1000 / len(traced)),
            "cost": cost and cost * 1000 / len(traced),
        },
        "wrong": [
            {"where": line.where, "labelled": line.features, "traced": letters}
            for dialogue, found in tracer.dialogues
            for line, letters in wrong_lines(dialogue, found)
        ],
    }


def _difference(tracer: TracerResults, first: TracerResults, seed: int) -> dict[str, Any]:
    mine, theirs = tracer.pairs(first), first.pairs(tracer)
    own, other = score(_flat(mine)).f1, score(_flat(theirs)).f1
    draws = bootstrap.resampled(seed, mine, theirs)
    return {
        "difference": None if own is None or other is None else own - other,
        "ci95": bootstrap.interval(draws[0]["f1"] - draws[1]["f1"]),
    }


PAPER = {
    "full": (0.82, 0.75, 0.77),
    "no-justification": (0.71, 0.72, 0.70),
    "short-memory": (0.64, 0.75, 0.68),
}
WRONG_SHOWN, QUOTED = 10, 60


def findings_of(run: TracerTest, records: Iterable[Record], prices: Prices) -> Findings:
    tracers = [TracerResults(it.name, []) for it in run.tracers]
    for record in sorted(records, key=lambda it: int(it.id)):
        found = record.result_as(Tracings).by_tracer
        for it in tracers:
            it.dialogues.append((run.dialogue(record.id), found[it.name]))
    if not tracers[0].dialogues:
        return Findings([], data={"tracers": []})
    measures = {it.name: micro_of(it, run.seed) for it in tracers}
    figures = [figures_of(run, it, tracers[0], measures[it.name], prices) for it in tracers]
    rows = [PlotRow(name, it["f1"], (), _paper(name)[2]) for name, it in measures.items()]
    told = listed(f"{it.label} {it.measure}" for it in rows)
    plot = Figure(
        name="f1",
        caption="Micro F1 with 95% intervals. Diamonds are the paper's, on its own data.",
        description=f"Micro F1: {told}.",
    )
    tables = (_scores(measures), _against(figures), _costs(figures), _features(figures))
    return Findings(
        sections=[
            Section(
                id="results", title="Results", tables=(*filter(None, tables), *_wrong(tracers))
            ),
            Section(id="plots", title="Plot", figures=(plot,)),
        ],
        measures=[it for each in measures.values() for it in each.values()],
        drawings={"f1": interval_plot("Micro F1", rows, 1)},
        warnings=[*_warnings(run)],
        data={"tracers": figures},
    )


def _paper(name: str) -> tuple[float | None, ...]:
    return PAPER.get(name.partition(":")[0].lower(), (None, None, None))


def _scores(measures: dict[str, dict[str, Measure]]) -> Table:
    rows: list[tuple[str, ...]] = []
    for name, each in measures.items():
        rows.append((name, *map(str, each.values())))
        if _paper(name)[0]:
            rows.append(("in the paper", *map(number, _paper(name))))
    notes = [
        "Brackets hold 95% intervals, from resampling the dialogues, or a binomial bound "
        "(\N{DAGGER}) where all agree. A message that a tracer failed on is not in its scores.",
        *["The paper's are from Puech et al. (2025), against people's labels of other data."]
        * (len(rows) > len(measures)),
    ]
    return Table(
        name="scores",
        caption="Agreement with the labels, micro-averaged over the features.",
        header=("Tracer", *SCORES.values()),
        rows=tuple(rows),
        notes=tuple(notes),
    )


def _against(figures: list[dict[str, Any]]) -> Table | None:
    first, *others = figures
    gaps = [it["f1_less_the_first"] for it in others]
    if not others:
        return None
    return table(
        "differences",
        f"F1 less that of {first['tracer']}, on the messages that both answered.",
        {"Tracer": [it["tracer"] for it in others]},
        {"Difference": [estimate(it["difference"], it["ci95"]) for it in gaps]},
    )


def _costs(figures: list[dict[str, Any]]) -> Table:
    return table(
        "waits",
        "The wait for a message, in ms, and the tokens and cost of 1,000 messages.",
        {"Tracer": [it["tracer"] for it in figures]},
        {
            "Answered": [f"{it['messages']:,}" for it in figures],
            "Failed": [f"{it['failed']:,}" for it in figures],
            "Wrong": [f"{len(it['wrong']):,}" for it in figures],
            "Median": [number(it["wait_ms"]["median"], 0) for it in figures],
            "p95": [number(it["wait_ms"]["p95"], 0) for it in figures],
            "Tokens": [f"{it['per_1000_messages']['tokens']:,}" for it in figures],
            "Cost": [money(it["per_1000_messages"]["cost"]) for it in figures],
        },
    )


def _features(figures: list[dict[str, Any]]) -> Table:
    known = paper_vocabulary().features

    def cell(it: dict[str, Any]) -> str:
        return "/".join(number(it[key]) for key in SCORES) if it["f1"] is not None else ABSENT

    return table(
        "features",
        "Each feature's precision/recall/F1.",
        {"Feature": [f"{letter} {spoken(it.name)}" for letter, it in known.items()]},
        {
            "Labelled": [
                f"{max(it['features'][key]['support'] for it in figures):,}" for key in known
            ],
            **{f"{it['tracer']} ": [*map(cell, it["features"].values())] for it in figures},
        },
    )


def _wrong(tracers: list[TracerResults]) -> Iterator[Table]:
    for tracer in tracers:
        wrong = [it for each in tracer.dialogues for it in wrong_lines(*each)]
        more = f" These are the first {WRONG_SHOWN}; the transcripts have the rest." * (
            len(wrong) > WRONG_SHOWN
        )
        if shown := wrong[:WRONG_SHOWN]:
            said = [one_line(line.student) for line, _ in shown]
            yield table(
                f"wrong-{tracers.index(tracer) + 1}",
                f"Messages that {tracer.name} got wrong: {len(wrong):,}.{more}",
                {
                    "Where": [line.where for line, _ in shown],
                    "Student": [it[:QUOTED] + "…" * (len(it) > QUOTED) for it in said],
                },
                {
                    "Labelled": [line.features or ABSENT for line, _ in shown],
                    "Traced": [letters or ABSENT for _, letters in shown],
                },
            )


def _warnings(run: TracerTest) -> Iterator[str]:
    if any(it.steering.tracer == "features-first" for it in run.tracers):
        yield (
            "The wait of features-first is until its features were in, estimated from the pace of "
            "its answer. Its tokens include the reason."
        )
    forgets = any(it.steering.tracer == "short-memory" for it in run.tracers)
    if forgets and all(len(it.lines) <= SHORT_MEMORY_EXCHANGES for it in run.dialogues):
        yield (
            f"No dialogue has more than {SHORT_MEMORY_EXCHANGES} messages, so short-memory gets "
            "the prompts that full gets. Lines with one session_id make a dialogue."
        )
