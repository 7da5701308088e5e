"""The report on acts, for a run and for a study's results page."""

from collections.abc import Iterator, Sequence

from app.acts import plots, tables
from app.acts.analysis import Analysis
from app.acts.counts import EVERYONE, DialogueGroup
from app.acts.shares import ShareContrast
from app.acts.tags import ACTS, TAGS
from app.render.figures.charts import heat_map
from app.render.figures.drawing import Drawing, Drawn
from app.render.report import Figure, Section
from app.render.wording import capital, counted, listed, number, percent, sentences

MOST_IN_WORDS, MOST_GRIDS = 6, 12
LOCAL = (
    "The tags are model-labelled, by a small local tagger that was fitted to model-written "
    "dialogues, most of them in English. It is often wrong about a single chunk, and no interval "
    "here allows for that."
)
_INTERVALS = (
    "Intervals are Wilson's, widened as far as a conversation's chunks are alike.",
    "For an act that never came, each conversation counts as one chunk.",
)


def sections_of(
    analysis: Analysis, group_is: str, *, with_outcomes: bool = True
) -> tuple[list[Section], dict[str, Drawing]]:
    """A section has tables or figures, so that a terminal can print just the first kind."""
    if not analysis.speakers:
        return [Section(id="shares", title="Shares", paragraphs=("No chunk has a tag.",))], {}
    groups, contrasts = analysis.groups, analysis.contrasts
    speakers = _speakers_to_show(analysis)
    drawn = [it for place, who in enumerate(speakers) for it in _bars(analysis, who, place)]
    drawn += _taus(analysis) if analysis.taus else ()
    grids = [_follows(it, place) for place, it in enumerate(groups[:MOST_GRIDS]) if it.follows]
    shares = [tables.shares(analysis, who, place) for place, who in enumerate(speakers)]
    shares += [tables.taus(analysis.taus, analysis.descriptive)] if analysis.taus else ()
    sections = [
        Section(
            id="asks",
            title="Asking and telling",
            paragraphs=(*_in_words(contrasts),),
            tables=(tables.contrasts(contrasts),) if contrasts else (),
        ),
        Section(id="plots", title="Plots", figures=tuple(it for it, _ in drawn)),
        Section(id="shares", title="Shares", paragraphs=(_sizes(analysis),), tables=tuple(shares)),
        Section(
            id="follows", title="Which act follows which", figures=tuple(it for it, _ in grids)
        ),
        Section(id="replies", title="Replies", tables=(*tables.replies(groups),)),
        *([_outcomes(analysis, group_is)] if with_outcomes and not analysis.descriptive else []),
    ]
    filled = [it for it in sections if it.paragraphs or it.figures or it.tables]
    return filled, {figure.name: it for figure, it in (*drawn, *grids)}


def _speakers_to_show(analysis: Analysis) -> list[str]:
    """One who is alone in a group, as a peer is, would only repeat that group's shares."""
    if len(analysis.speakers) == 1:
        return analysis.speakers
    shared = {who for it in analysis.groups if len(it.speakers) > 1 for who in it.speakers}
    return [EVERYONE, *(it for it in analysis.speakers if it in shared)]


def _in_words(contrasts: Sequence[ShareContrast]) -> Iterator[str]:
    if len(contrasts) > 2 * MOST_IN_WORDS:
        return
    for pair in zip(contrasts[::2], contrasts[1::2], strict=True):
        first, second = pair[0].groups
        found = (
            f"{it.manner} in {percent(it.shares[0])} of its chunks against {percent(it.shares[1])}"
            f", {_verdict(it)}"
            for it in pair
        )
        yield f"In {first} against {second}, the {pair[0].speaker} {'. It '.join(found)}."


def _verdict(contrast: ShareContrast) -> str:
    if contrast.p_holm is None:
        return "but the conversations are too few or too alike for a test"
    if contrast.p_holm >= 0.05:
        return "which is no clear difference"
    return f"which is clearly {'more' if contrast.difference > 0 else 'less'}"


def _sizes(analysis: Analysis) -> str:
    untagged = sum(it.untagged for it in analysis.groups)
    return sentences(
        f"Conversations: {listed(f'{it.conversations:,} in {it.name}' for it in analysis.groups)}.",
        *(() if analysis.descriptive else _INTERVALS),
        f"{counted(untagged, 'chunk')} got no tag, and count nowhere." * bool(untagged),
    )


def _outcomes(analysis: Analysis, group_is: str) -> Section:
    if analysis.links:
        found = (tables.links(analysis.links, group_is),)
        return Section(id="links", title="Acts and outcomes", tables=found)
    why = "Too few conversations have an outcome yet, or their outcomes are all the same."
    return Section(id="links", title="Acts and outcomes", paragraphs=(why,))


def _bars(analysis: Analysis, speaker: str, place: int) -> Iterator[Drawn]:
    groups = [*analysis.of(speaker).items()]
    title = "Acts of all speakers" if speaker == EVERYONE else f"Acts of the {speaker}"
    for start in range(0, len(groups), plots.MOST_BARS):
        some = {
            name: {tag: each[tag] for tag in TAGS}
            for name, each in groups[start : start + plots.MOST_BARS]
        }
        tops = (max(it.values(), key=lambda share: share.count) for it in some.values())
        commonest = listed(f"{ACTS[it.act]} in {it.group} ({percent(it.share)})" for it in tops)
        figure = Figure(
            name=f"bars-{place}-{start}",
            caption=f"Shares of the chunks{analysis.with_intervals}. Model-labelled.",
            description=f"{title}. The commonest is {commonest}.",
        )
        yield figure, plots.bars(title, some)


def _taus(analysis: Analysis) -> list[Drawn]:
    names = [*analysis.of(EVERYONE)]
    taus = {frozenset(it.groups): it.tau for it in analysis.taus}
    found = {one: [taus.get(frozenset({one, other}), 1) for other in names] for one in names}
    rows = {
        f"{place} {name}": [(number(it), max(0, it or 0)) for it in each]
        for place, (name, each) in enumerate(found.items(), 1)
    }
    pairs = (f"{' and '.join(it.groups)} {number(it.tau)}" for it in analysis.taus[:MOST_GRIDS])
    figure = Figure(
        name="kendall",
        caption="How alike the groups rank the acts.",
        description=f"Kendall's tau: {'; '.join(pairs)}.",
    )
    return [(figure, heat_map("Kendall's tau", [str(n + 1) for n in range(len(names))], rows))]


def _follows(group: DialogueGroup, place: int) -> Drawn:
    rows = {}
    for tag in TAGS:
        if total := sum(counts := [group.follows[tag, then] for then in TAGS]):
            rows[f"{tag} ({total:,})"] = [
                (f"{100 * it / total:.0f}" * (it > 0), it / total) for it in counts
            ]
    pairs = (f"{ACTS[a]} then {ACTS[b]} ({n:,})" for (a, b), n in group.follows.most_common(3))
    figure = Figure(
        name=f"follows-{place}",
        caption="After a row's act, how often the next chunk has the column's, in percent.",
        description=f"The commonest pairs in {group.name}: {listed(pairs)}.",
    )
    return figure, heat_map(f"{capital(group.name)}: the next act", TAGS, rows)
