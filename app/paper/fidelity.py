"""What each condition's students really got."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.analysis.results import Fidelity, Results
from app.render.report import Section, Table, table
from app.render.wording import ABSENT, counted, number, numbered, part, percent, sentences
from app.tutor.strategies.words import spoken

_CONDITIONS_ACROSS = 5


def fidelity_section(results: Results) -> Section:
    conditions = results.fidelity
    if not any(it.turns for it in conditions):
        return Section(id="fidelity", title="Fidelity", paragraphs=("The data hold no turns.",))
    unit = "sessions" if results.by_lesson else "students"
    paragraphs, tables = [], [_delivery(conditions), _time(conditions, unit), *_intents(conditions)]
    if not any(it.intents for it in conditions) and not results.outcomes_hidden:
        paragraphs.append("No reply was steered by an intent.")
    # A step that the tutor gave away earns no point, so the count all but shows the outcome.
    if not results.outcomes_hidden:
        if not any(it.revealing for it in conditions):
            paragraphs.append("The data hold no raters' marks of replies that gave a step away.")
        if any(it.revealing or it.model_revealing for it in conditions):
            tables.append(_revealing(conditions))
        if any(it.detected for it in conditions):
            tables.append(_detected(conditions))
        if any(it.guarded for it in conditions):
            tables.append(_guarded(conditions))
    return Section(
        id="fidelity", title="Fidelity", paragraphs=tuple(paragraphs), tables=tuple(tables)
    )


def _delivery(rows: Sequence[Fidelity]) -> Table:
    selects = any(it.selector_fallbacks for it in rows)
    unsteered, unknown = any(row.unsteered for row in rows), sum(row.unknown_times for row in rows)
    failures = [
        f"{it.condition}, "
        + ", ".join(f"{n:,} {spoken(why)}" for why, n in it.failed_replies.items())
        for it in rows
        if it.failed_replies
    ]
    return table(
        "fidelity",
        "Fallbacks, failed replies and waits, by condition.",
        {"Condition": [it.condition for it in rows]},
        {
            "Sessions": [f"{it.sessions:,}" for it in rows],
            "Turns": [f"{it.turns:,}" for it in rows],
            "Tracer fallbacks": [
                part(it.tracer_fallbacks, it.traced) if it.traced or it.tracer_fallbacks else ABSENT
                for it in rows
            ],
            "Selector fallbacks": [f"{it.selector_fallbacks:,}" for it in rows] if selects else [],
            "Shown unsteered": [part(row.unsteered, row.shown) for row in rows]
            if unsteered
            else [],
            "Failed replies": [part(sum(it.failed_replies.values()), it.turns) for it in rows],
            "Wait (s)": [_wait(it) for it in rows],
        },
        [
            sentences(
                "Excluded students count here too.",
                "A fallback is a turn whose tracing or picking of intents failed.",
                "Where the tutor answered anyway, its reply was shown unsteered."
                if unsteered
                else "",
                "Wait is to a reply's first word: the median / the 95th percentile.",
                f"Unknown, since a clock was set, and left out: {counted(unknown, 'stored time')}."
                if unknown
                else "",
            ),
            f"Failed replies: {'; '.join(failures)}." if failures else "",
        ],
    )


def _time(rows: Sequence[Fidelity], unit: str) -> Table:
    def minutes(spans: list[float | None]) -> list[str]:
        cells = [ABSENT if span is None else number(span / 60_000) for span in spans]
        return [] if set(cells) == {ABSENT} else cells

    times = [row.time for row in rows]
    outages = any(time.in_outages is not None for time in times)
    return table(
        "time",
        "Time in minutes, outages, and turns that the chat's end overtook, by condition.",
        {"Condition": [row.condition for row in rows]},
        {
            "Time had": minutes([time.mean_chat_ms for time in times]),
            "Given back": minutes([time.mean_given_back_ms for time in times]),
            "In an outage": [f"{time.in_outages or 0:,}" for time in times] if outages else [],
            "Outage": minutes([time.outage_ms for time in times]),
            "Lost": minutes([time.lost_ms for time in times]),
            "Unseen replies": [f"{row.unseen:,}" for row in rows],
            "Unanswered": [f"{row.unanswered:,}" for row in rows],
        },
        [
            sentences(
                f"Time had and time given back are means over {unit}.",
                f"Outage and lost are totals over the {unit} in an outage, of the server or "
                "the provider: lost is what could not be given back."
                if outages
                else "",
                "No student read an unseen reply whole.",
                "An unanswered message came as the chat closed.",
            )
        ],
    )


def _wait(row: Fidelity) -> str:
    waits = [number(it / 1000) for it in (row.median_wait_ms, row.p95_wait_ms) if it is not None]
    return " / ".join(waits) or ABSENT


def _intents(conditions: Sequence[Fidelity]) -> Iterator[Table]:
    steered = [it for it in conditions if it.intents]
    for page, first in enumerate(range(0, len(steered), _CONDITIONS_ACROSS)):
        some = steered[first : first + _CONDITIONS_ACROSS]
        used = sum((Counter(it.intents) for it in some), Counter[str]())
        yield Table(
            name=numbered("intents", page),
            caption=f"Complete replies that each intent steered{' (continued)' * (page > 0)}.",
            header=("Intent", *(it.condition for it in some)),
            rows=tuple(
                (spoken(name), *(part(it.intents.get(name, 0), it.turns) for it in some))
                for name in sorted(used, key=lambda name: (-used[name], name))
            ),
            notes=("Shares are of the condition's turns. A reply can have several intents.",),
        )


def _revealing(rows: Sequence[Fidelity]) -> Table:
    def cells(counts: list[tuple[int, int] | None]) -> list[str]:
        return [_share(*it) if it and it[1] else ABSENT for it in counts] if any(counts) else []

    return table(
        "revealing",
        "Replies that gave a step of the rubric away, of those that were scored.",
        {"Condition": [it.condition for it in rows]},
        {
            "Marked by raters": cells([it.revealing for it in rows]),
            "Model-labelled": cells([it.model_revealing for it in rows]),
        },
    )


def _detected(rows: Sequence[Fidelity]) -> Table:
    counts = [it.detected for it in rows]
    return table(
        "giveaways",
        "Replies in which the detector finds a giveaway, by condition.",
        {"Condition": [it.condition for it in rows]},
        {
            "Replies checked": [f"{it.checked:,}" if it else "0" for it in counts],
            "The answer": [part(it.answer, it.checked) if it else ABSENT for it in counts],
            "Only a step": [part(it.step, it.checked) if it else ABSENT for it in counts],
        },
        [
            sentences(
                "These are counts by rules, and not raters' marks.",
                "The rules miss some giveaways, and flag some harmless replies.",
                "A guard uses the same rules, so what it lets through is undercounted."
                if any(it.guarded for it in rows)
                else "",
            )
        ],
    )


def _guarded(conditions: Sequence[Fidelity]) -> Table:
    rows = [(it, it.guarded) for it in conditions if it.guarded]
    return table(
        "guard",
        "Replies that the answer guard held back. No student saw them.",
        {"Condition": [it.condition for it, _ in rows]},
        {
            "Replies held back": [f"{guard.replies:,}" for _, guard in rows],
            "Turns with any": [part(guard.turns, it.turns) for it, guard in rows],
            "Stand-ins": [part(guard.stand_ins, it.turns) for it, guard in rows],
        },
        ["A stand-in is a fixed question, sent when every try was held back."],
    )


def _share(marked: int, scored: int) -> str:
    return f"{marked:,} of {counted(scored, 'reply', 'replies')} ({percent(marked / scored)})"
