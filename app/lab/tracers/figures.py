"""One tracer's figures, from what it made of each message."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from app.lab.runs.cost import bill
from app.lab.runs.findings import ALL_ALIKE, Measure
from app.lab.runs.intervals import around_alike
from app.lab.runs.records import Prices, Used
from app.lab.tracers.experiment import TracerTest
from app.lab.tracers.lines import Dialogue, Traced, wrong_lines
from app.stats import bootstrap
from app.stats.f1 import score
from app.tutor.vocabulary import paper_vocabulary

SCORES = {"precision": "Precision", "recall": "Recall", "f1": "F1"}


@dataclass(frozen=True)
class Entrant:
    name: str
    dialogues: list[tuple[Dialogue, tuple[Traced, ...]]]

    @property
    def traced(self) -> list[Traced]:
        return [it for _, each in self.dialogues for it in each]

    def pairs(self, also: "Entrant | None" = None) -> list[list[tuple[str, str]]]:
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


def micro_of(entrant: Entrant, seed: int) -> dict[str, Measure]:
    pairs = entrant.pairs()
    (draws,), answered = bootstrap.resampled(seed, pairs), _flat(pairs)
    found = {}
    for key, name in SCORES.items():
        mean, span = getattr(score(answered), key), bootstrap.interval(draws[key])
        alike = mean is not None and span is None
        found[key] = Measure(
            name=f"Micro {name if key == 'f1' else key}",
            group={"tracer": entrant.name},
            n=len(answered),
            mean=mean,
            ci95=around_alike(mean, sum(map(bool, pairs)), 1) if alike else span,
            method=ALL_ALIKE if alike else bootstrap.METHOD,
            failed=len(entrant.traced) - len(answered),
        )
    return found


def figures_of(
    run: TracerTest, entrant: Entrant, first: Entrant, micro: dict[str, Measure], prices: Prices
) -> dict[str, Any]:
    traced, pairs = entrant.traced, _flat(entrant.pairs())
    read, written = (sum(it.tokens[side] for it in traced) for side in (0, 1))
    cost: float | None = 0
    if model := run.models.get(entrant.name):
        used = Used(role=entrant.name, model=model.name, calls=0, read=read, written=written)
        cost = bill(run, [used], prices).cost
    waits = np.percentile([it.ms for it in traced], [50, 95]).tolist()
    return {
        "tracer": entrant.name,
        "messages": len(pairs),
        "failed": len(traced) - len(pairs),
        "micro": {key: it.mean for key, it in micro.items()},
        "ci95": {key: it.ci95 for key, it in micro.items()},
        "f1_less_the_first": None if entrant is first else _difference(entrant, first, run.seed),
        "features": {it: asdict(score(pairs, it)) for it in paper_vocabulary().features},
        "wait_ms": dict(zip(("median", "p95"), waits, strict=True)),
        "per_1000_messages": {
            "tokens": round((read + written) * 1000 / len(traced)),
            "cost": cost and cost * 1000 / len(traced),
        },
        "wrong": [
            {"where": line.where, "labelled": line.features, "traced": letters}
            for dialogue, found in entrant.dialogues
            for line, letters in wrong_lines(dialogue, found)
        ],
    }


def _difference(entrant: Entrant, first: Entrant, seed: int) -> dict[str, Any]:
    mine, theirs = entrant.pairs(first), first.pairs(entrant)
    own, other = score(_flat(mine)).f1, score(_flat(theirs)).f1
    draws = bootstrap.resampled(seed, mine, theirs)
    return {
        "difference": None if own is None or other is None else own - other,
        "ci95": bootstrap.interval(draws[0]["f1"] - draws[1]["f1"]),
    }
