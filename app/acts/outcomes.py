"""Whether conversations with more of an act end better than others of their kind."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np
from scipy import stats  # type: ignore[import-untyped]

from app.acts.counts import EVERYONE, DialogueGroup
from app.acts.tags import TAGS
from app.frozen import Frozen
from app.stats.intervals import Interval, Z
from app.stats.t_tests import holm

# Degrees of freedom. With fewer, a correlation is all but noise.
FEWEST = 4


class OutcomeLink(Frozen):
    outcome: str
    speaker: str
    act: str
    n: int
    rho: float
    ci95: Interval
    p: float
    p_holm: float | None = None


def links_in(groups: Sequence[DialogueGroup]) -> list[OutcomeLink]:
    """Within each group and problem, so that what a condition does to both is no link."""
    alike = len({tuple(it.speakers) for it in groups}) == 1
    names = dict.fromkeys(
        name for it in groups for unit in it.units.values() for name in unit.outcomes
    )
    found = [
        link
        for outcome in names
        for speaker in (groups[0].speakers if alike else [EVERYONE])
        for act in TAGS
        if (link := _link(groups, outcome, speaker, act))
    ]
    adjusted = holm([it.p for it in found])
    return [it.model_copy(update={"p_holm": p}) for it, p in zip(found, adjusted, strict=True)]


def _link(
    groups: Sequence[DialogueGroup], outcome: str, speaker: str, act: str
) -> OutcomeLink | None:
    """Spearman's partial correlation, with the interval of Fieller, Hartley and Pearson."""
    values: list[tuple[float, float]] = []
    strata: dict[Hashable, list[int]] = defaultdict(list)
    units: dict[str, str] = {}
    for group in groups:
        for name, unit in group.units.items():
            (count, chunks), value = unit.part(speaker, [act]), unit.outcome(outcome)
            if chunks and value is not None:
                strata[group.name, unit.problem].append(len(values))
                values.append((count / chunks, value))
                units[name] = unit.problem
    # Modes meet the same problems, which count once.
    df = min(len(values) - len(strata), len(units) - len({*units.values()})) - 1
    if df < FEWEST:
        return None
    ranks = stats.rankdata(values, axis=0)
    for members in strata.values():
        ranks[members] -= ranks[members].mean(axis=0)
    if (scale := math.sqrt(np.prod((ranks**2).sum(axis=0)))) < 1e-6:
        return None
    rho = max(-1.0, min(1.0, float(ranks.prod(axis=1).sum()) / scale))
    z, error = math.atanh(rho * (1 - 1e-9)), math.sqrt(1.06 / (df - 1))
    return OutcomeLink(
        outcome=outcome,
        speaker=speaker,
        act=act,
        n=len(units),
        rho=rho,
        ci95=(math.tanh(z - Z * error), math.tanh(z + Z * error)),
        p=2 * float(stats.norm.sf(abs(z) / error)),
    )
