"""The tables of a report on acts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.acts.analysis import Analysis
from app.acts.counts import EVERYONE, DialogueGroup
from app.acts.outcomes import OutcomeLink
from app.acts.shares import FEWEST_TO_RESAMPLE, RESAMPLES, ShareContrast, Tau
from app.acts.tags import TAGS, named
from app.render.report import Table, table
from app.render.wording import ABSENT, capital, estimate, number, p_value, sentences
from app.stats.intervals import Interval


def in_percent(share: float, span: Interval | None, places: int = 0) -> str:
    ends = ", ".join(number(100 * it, places) for it in span or ())
    return number(100 * share, places) + f" [{ends}]" * bool(span)


def shares(analysis: Analysis, speaker: str, place: int) -> Table:
    groups = analysis.of(speaker)
    whose = "all chunks" if speaker == EVERYONE else f"the {speaker}'s chunks"
    rows = [
        (named(tag), *(in_percent(it[tag].share, it[tag].ci95) for it in groups.values()))
        for tag in TAGS
    ]
    return Table(
        name=f"shares-{place}",
        caption=f"Each act's share of {whose}, in percent{analysis.with_intervals}.",
        header=("Act", *groups),
        rows=(*rows, ("Chunks", *(f"{it['S'].chunks:,}" for it in groups.values()))),
    )


def contrasts(found: Sequence[ShareContrast]) -> Table:
    return table(
        "asks-and-tells",
        f"The share of the {found[0].speaker}'s chunks that ask and that tell, in percent.",
        {
            "First, second": [", ".join(it.groups) for it in found],
            "Manner": [it.manner for it in found],
        },
        {
            "First": [in_percent(it.shares[0], None) for it in found],
            "Second": [in_percent(it.shares[1], None) for it in found],
            "Difference": [in_percent(it.difference, it.ci95, 1) for it in found],
            "p": [p_value(it.p_holm) for it in found],
        },
        [
            "To ask is a question or a request for confirmation. To tell is a statement, an answer "
            "or a directive. The 95% interval and p are Welch's, with a conversation's chunks "
            "taken together, and p has Holm's adjustment."
        ],
    )


def taus(found: Sequence[Tau], descriptive: bool) -> Table:
    published = any(it.published for it in found)
    return table(
        "kendall",
        "Kendall's tau between two groups' shares of the eleven acts. At 1 they rank them alike.",
        {"Between": [" and ".join(it.groups) for it in found]},
        {
            "Tau": [estimate(it.tau, it.ci95) for it in found],
            "The paper's": [number(it.published) for it in found if published],
        },
        [
            sentences(
                ""
                if descriptive
                else f"The 95% interval is from {RESAMPLES:,} resamples, and takes "
                f"{FEWEST_TO_RESAMPLE} conversations in each group.",
                "Acts that neither group uses count as agreement.",
            ),
            "The paper's figures are those of Zhang et al. (2025), for GPT-4o and their own tagger."
            * published,
        ],
    )


def replies(groups: Sequence[DialogueGroup]) -> Iterator[Table]:
    def commonest(group: DialogueGroup, tag: str) -> str:
        after = Counter({then: group.replies[tag, then] for then in TAGS})
        then, count = after.most_common(1)[0]
        return f"{then}, {count:,} of {after.total():,}" if count else ABSENT

    groups = [it for it in groups if it.replies]
    rows = [(named(tag), *(commonest(it, tag) for it in groups)) for tag in TAGS]
    if groups:
        yield Table(
            name="replies",
            caption="After a message that ends on an act, how the other most often begins.",
            header=("Ends on", *(it.name for it in groups)),
            rows=tuple(it for it in rows if {*it[1:]} != {ABSENT}),
        )


def links(found: Sequence[OutcomeLink], group_is: str) -> Table:
    outcomes = [*dict.fromkeys(it.outcome for it in found)]
    cells = {
        (it.speaker, it.act, it.outcome): estimate(it.rho, it.ci95)
        + "*" * ((it.p_holm or 0) < 0.05)
        for it in found
    }
    speakers = [*dict.fromkeys(it.speaker for it in found)]
    rows = [
        (who, tag)
        for who in speakers
        for tag in TAGS
        if any((who, tag, it) in cells for it in outcomes)
    ]
    most = {name: max(it.n for it in found if it.outcome == name) for name in outcomes}
    return table(
        "outcomes",
        "Rank correlations of an act's share with an outcome, with 95% intervals.",
        {
            "Speaker": [capital(who) for who, _ in rows if len(speakers) > 1],
            "Act": [named(tag) for _, tag in rows],
        },
        {
            f"{it} (n = {most[it]:,})": [cells.get((*row, it), ABSENT) for row in rows]
            for it in outcomes
        },
        [
            f"They are exploratory, and taken within each {group_is}. They show no cause: who is "
            "stuck draws more hints. * marks p < 0.05 after Holm's adjustment for them all."
        ],
    )
