"""What each condition's students really got. Excluded students count too: they are evidence."""

from collections import Counter
from collections.abc import Mapping

from app.db.tables import PENDING
from app.llm.chat import Ending
from app.reports.analysis.reading.export import Export
from app.reports.analysis.reading.turns import Turn, Turns
from app.reports.analysis.results import Detected, Fidelity, Guarded
from app.reports.progress import median_and_p95


def fidelity_of(export: Export, condition: str, hide_outcomes: bool) -> Fidelity:
    stored, ratings = export.turns or {}, export.ratings
    own = {it.id: stored.get(it.id, []) for it in export.tutored if it.condition == condition}
    turns = [turn for each in own.values() for turn in each]
    median, p95 = median_and_p95(it.wait_ms for it in turns if it.wait_ms is not None)
    endings = Counter(it.reply_status for it in turns)
    del endings[Ending.COMPLETE], endings[PENDING]
    steered = (turn.intents for turn in turns if turn.reply_status == Ending.COMPLETE)
    return Fidelity(
        condition=condition,
        sessions=len(own),
        turns=len(turns),
        traced=_traced(turns),
        tracer_fallbacks=sum(it.tracer_fallback for it in turns),
        selector_fallbacks=sum(it.selector_fallback for it in turns),
        failed_replies=commonest_first(endings),
        median_wait_ms=median,
        p95_wait_ms=p95,
        intents=commonest_first(Counter(it for intents in steered for it in intents)),
        revealing=None if hide_outcomes else _revealing(own, ratings.revealed),
        model_revealing=None if hide_outcomes else _revealing(own, ratings.model_revealed),
        detected=None if hide_outcomes else _detected(turns),
        guarded=None if hide_outcomes else _guarded(turns, condition in export.designs.guarded),
    )


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda it: (-it[1], it[0])))


def _traced(turns: list[Turn]) -> int:
    # Where the tracer is not named, one turn with a trace shows that the condition has one.
    if turns and turns[0].traced is None:
        has_tracer = any(it.features or it.tracer_fallback for it in turns)
        return has_tracer * sum(it.reply_status != PENDING for it in turns)
    return sum(bool(it.traced) for it in turns)


def _detected(turns: list[Turn]) -> Detected | None:
    found = Counter(it.giveaway for it in turns if it.giveaway)
    if not found:
        return None
    return Detected(checked=found.total(), answer=found["answer"], step=found["step"])


def _guarded(turns: list[Turn], by_design: bool) -> Guarded | None:
    held = [it.held_back for it in turns if it.held_back is not None]
    if not (any(held) or (held and by_design)):
        return None
    stand_ins = sum(it.stood_in for it in turns)
    return Guarded(turns=sum(map(bool, held)), replies=sum(held), stand_ins=stand_ins)


def _revealing(turns: Turns, revealed: Mapping[str, set[int]]) -> tuple[int, int] | None:
    rated = turns.keys() & revealed.keys()
    if not rated:
        return None
    # A reply that broke off counts only if it was marked, so that the share stays within 1.
    replies = (
        revealed[session]
        | {it.number for it in turns[session] if it.reply_status == Ending.COMPLETE}
        for session in rated
    )
    return sum(len(revealed[it]) for it in rated), sum(map(len, replies))
