"""How often each arrow fired, found by following the graph again over the stored features."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.analysis.fidelity import commonest_first
from app.analysis.reading.export import Export
from app.analysis.reading.turns import TurnRow
from app.analysis.results import Traffic
from app.db.tables import UNSEEN
from app.llm.chat import Ending
from app.study.amendments.pooling import PooledArm
from app.tutor.select import select
from app.tutor.strategies.strategy import Strategy

# The intents that were current, the features traced, and the intents stored.
Step = tuple[frozenset[str], frozenset[str], frozenset[str]]


def traffic_of(export: Export, arm: PooledArm) -> Traffic | None:
    """None unless a graph steers it."""
    steering = None if isinstance(arm.tutor, str) else arm.tutor.steering
    if not steering or steering.selector:
        return None
    steps = Counter[Step]()
    for session in export.tutored:
        if session.condition == arm.label:
            steps.update(_steps(steering.strategy, (export.turns or {}).get(session.id, ())))
    return _replayed(arm, steering.strategy, steps)


def _steps(strategy: Strategy, turns: Iterable[TurnRow]) -> Iterator[Step]:
    """A reply that failed never reached the student, so the graph did not move."""
    current = frozenset(strategy.start)
    for turn in turns:
        if turn.reply_status == Ending.COMPLETE:
            yield current, turn.features, turn.intents
        # If the chat opens again, it goes on from the reply that its closing hid.
        if turn.reply_status in (Ending.COMPLETE, UNSEEN):
            current = turn.intents


def _replayed(arm: PooledArm, strategy: Strategy, steps: Counter[Step]) -> Traffic:
    # By identity, since a strategy may state one rule twice.
    fired, intents, reproduced = Counter[int](), Counter[str](), 0
    for (current, features, stored), count in steps.items():
        selection = select(strategy, current, features)
        if stored == set(selection.intents):
            reproduced += count
            fired.update({id(it): count for it in (*selection.arrows, *selection.fallbacks)})
            intents.update(dict.fromkeys(stored, count))
    return Traffic(
        condition=arm.label,
        design_versions=arm.versions,
        strategy=strategy,
        turns=reproduced,
        fired=tuple(fired[id(it)] for it in strategy.rules),
        intents=commonest_first(intents),
        not_reproduced=steps.total() - reproduced,
    )
