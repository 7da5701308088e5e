"""What each condition's students really got. Excluded students count too: they are evidence."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean

from app.analysis.reading.export import Export
from app.analysis.reading.sessions import SessionRow
from app.analysis.reading.turns import TurnRow, Turns
from app.analysis.results import Detected, Fidelity, Guarded, TimeHad
from app.db.tables import PENDING, UNANSWERED, UNSEEN
from app.export.progress import is_known
from app.export.reply_status import NOT_FAILED
from app.llm.chat import Ending
from app.stats.percentiles import median_and_p95
from app.study.trials import trial_forms


def fidelity_of(export: Export, condition: str, hide_outcomes: bool) -> Fidelity:
    stored, ratings = export.turns or {}, export.ratings
    sessions = [session for session in export.tutored if session.condition == condition]
    if export.shape.by_lesson:
        sessions = [session for session in sessions if session.has_chat and session.reached]
    own = {session.id: stored.get(session.id, []) for session in sessions}
    turns = [turn for each in own.values() for turn in each]
    shown = [turn for turn in turns if turn.reply_status == Ending.COMPLETE]
    waits = [turn.wait_ms for turn in turns]
    median, p95 = median_and_p95(_known(waits))
    spans = [*waits, *(span for session in sessions for span in _spans(session))]
    endings = Counter(turn.reply_status for turn in turns)
    failures = {why: n for why, n in endings.items() if why not in (PENDING, *NOT_FAILED)}
    by_design = any(arm.label == condition and arm.facts.answer_guard for arm in export.pools.arms)
    return Fidelity(
        condition=condition,
        sessions=len(own),
        turns=len(turns),
        traced=_traced(turns),
        tracer_fallbacks=sum(it.tracer_fallback for it in turns),
        selector_fallbacks=sum(it.selector_fallback for it in turns),
        shown=len(shown),
        unsteered=sum(turn.tracer_fallback or turn.selector_fallback for turn in shown),
        unseen=endings[UNSEEN],
        unanswered=endings[UNANSWERED],
        failed_replies=commonest_first(failures),
        median_wait_ms=median,
        p95_wait_ms=p95,
        unknown_times=sum(span is not None and not is_known(span) for span in spans),
        time=_time_had(sessions),
        # The intents that followed a trial's would tell its effect.
        intents={}
        if hide_outcomes and trial_forms(export.pools.designs)
        else commonest_first(Counter(name for turn in shown for name in turn.intents)),
        revealing=None if hide_outcomes else _revealing(own, ratings.revealed),
        model_revealing=None if hide_outcomes else _revealing(own, ratings.model_revealed),
        detected=None if hide_outcomes else _detected(shown),
        guarded=None if hide_outcomes else _guarded(turns, by_design),
    )


def commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda it: (-it[1], it[0])))


def _known(spans: Iterable[float | None]) -> list[float]:
    return [span for span in spans if span is not None and is_known(span)]


def _spans(session: SessionRow) -> tuple[float | None, ...]:
    return session.chat_ms, session.given_back_ms, session.outage_ms, session.lost_ms


def _time_had(sessions: list[SessionRow]) -> TimeHad:
    chats = _known(session.chat_ms for session in sessions)
    given_back = _known(session.given_back_ms for session in sessions)
    outages = _known(session.outage_ms for session in sessions)
    lost = _known(session.lost_ms for session in sessions)
    in_outages = sum(any(_known([session.outage_ms, session.lost_ms])) for session in sessions)
    return TimeHad(
        mean_chat_ms=fmean(chats) if chats else None,
        mean_given_back_ms=fmean(given_back) if given_back else None,
        in_outages=in_outages if outages else None,
        outage_ms=sum(outages) if outages else None,
        lost_ms=sum(lost) if lost else None,
    )


def _traced(turns: list[TurnRow]) -> int:
    # Where the tracer is not named, one turn with a trace shows that the condition has one.
    if turns and turns[0].traced is None:
        has_tracer = any(it.features or it.tracer_fallback for it in turns)
        return has_tracer * sum(turn.reply_status not in (PENDING, UNANSWERED) for turn in turns)
    return sum(bool(it.traced) for it in turns)


def _detected(turns: list[TurnRow]) -> Detected | None:
    found = Counter(it.giveaway for it in turns if it.giveaway)
    if not found:
        return None
    return Detected(checked=found.total(), answer=found["answer"], step=found["step"])


def _guarded(turns: list[TurnRow], by_design: bool) -> Guarded | None:
    held = [it.held_back for it in turns if it.held_back is not None]
    if not (any(held) or (held and by_design)):
        return None
    stand_ins = sum(turn.stood_in and turn.reply_status != UNSEEN for turn in turns)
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
