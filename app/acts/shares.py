"""Each act's share of the chunks, and how groups differ in them."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from app.acts.counts import EVERYONE, DialogueGroup
from app.acts.tags import MANNERS, PUBLISHED_TAU, TAGS
from app.frozen import Frozen
from app.stats.intervals import Interval, welch_df
from app.stats.ratios import clustered_share, ratio_of
from app.stats.t_tests import holm, t_test

TEACHERS = ("tutor", "teacher")
RESAMPLES, FEWEST_TO_RESAMPLE = 1000, 5


class Share(Frozen):
    group: str
    speaker: str
    act: str  # A tag, or a manner.
    count: int
    chunks: int
    share: float
    ci95: Interval | None


class ShareContrast(Frozen):
    """The first group's share, less the second's."""

    groups: tuple[str, str]
    speaker: str
    manner: str
    shares: tuple[float, float]
    difference: float
    ci95: Interval | None = None
    p: float | None = None
    p_holm: float | None = None


class Tau(Frozen):
    groups: tuple[str, str]
    tau: float | None
    ci95: Interval | None
    published: float | None


def share_of(group: DialogueGroup, speaker: str, act: str) -> Share | None:
    if not (parts := group.parts(speaker, MANNERS.get(act, [act]))):
        return None
    count, chunks = (sum(it) for it in zip(*parts, strict=True))
    share, span = clustered_share(parts, chunks)
    return Share(
        group=group.name,
        speaker=speaker,
        act=act,
        count=count,
        chunks=chunks,
        share=share,
        ci95=span,
    )


def contrasts_in(groups: Sequence[DialogueGroup]) -> list[ShareContrast]:
    """Whether one group's teacher asks more, or tells less, than another's."""
    pairs = [(one.beside(other), other.beside(one)) for one, other in combinations(groups, 2)]
    found = [
        _contrast(pair, speaker, manner, tags)
        for speaker in TEACHERS
        for pair in pairs
        if all(speaker in group.speakers for group in pair)
        for manner, tags in MANNERS.items()
    ]
    adjusted = holm([it.p for it in found])
    return [it.model_copy(update={"p_holm": p}) for it, p in zip(found, adjusted, strict=True)]


def _contrast(
    pair: Sequence[DialogueGroup], speaker: str, manner: str, tags: Collection[str]
) -> ShareContrast:
    """Welch's test, on errors that take a unit's chunks together."""
    one, other = (ratio_of(it.parts(speaker, tags)) for it in pair)
    assert one
    assert other
    test = None
    if one.error is not None and other.error is not None and (one.error or other.error):
        df = welch_df([(one.error**2, one.clusters - 1), (other.error**2, other.clusters - 1)])
        test = t_test(one.value - other.value, math.hypot(one.error, other.error), df)
    return ShareContrast(
        groups=(pair[0].name, pair[1].name),
        speaker=speaker,
        manner=manner,
        shares=(one.value, other.value),
        difference=one.value - other.value,
        ci95=(max(-1, test.ci95[0]), min(1, test.ci95[1])) if test else None,
        p=test.p if test else None,
    )


def taus_in(groups: Sequence[DialogueGroup], seed: int) -> Iterator[Tau]:
    """Kendall's tau-b, between two groups' ranking of the acts."""
    random = np.random.default_rng(seed)
    ranked = {it.name: _orders(it, random) for it in groups if it.speakers}
    for (first, ours), (second, theirs) in combinations(ranked.items(), 2):
        n = min(len(ours), len(theirs))
        scale = np.sqrt(np.abs(ours[:n]).sum(axis=1) * np.abs(theirs[:n]).sum(axis=1))
        taus = (ours[:n] * theirs[:n]).sum(axis=1) / np.maximum(scale, 1)
        low, high = np.quantile(taus, (0.025, 0.975))
        yield Tau(
            groups=(first, second),
            tau=float(taus[0]) if scale[0] else None,
            ci95=(min(low, taus[0]), max(high, taus[0])) if high > low and scale[0] else None,
            published=PUBLISHED_TAU.get(frozenset({first, second})),
        )


def _orders(group: DialogueGroup, random: np.random.Generator) -> NDArray[np.int64]:
    """For each two acts, which is the commoner. A row for the sample, and for each resample."""
    own = [it.acts[EVERYONE] for it in group.units.values() if EVERYONE in it.acts]
    counts, n = np.array([[it[tag] for tag in TAGS] for it in own]), len(own)
    drawn = (
        counts[random.integers(n, size=n)] for _ in range(RESAMPLES * (n >= FEWEST_TO_RESAMPLE))
    )
    totals = np.array([counts.sum(axis=0), *(it.sum(axis=0) for it in drawn)])
    first, second = np.triu_indices(len(TAGS), 1)
    signs: NDArray[np.int64] = np.sign(totals[:, first] - totals[:, second])
    return signs
