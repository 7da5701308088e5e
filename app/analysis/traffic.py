"""How often each arrow fired, found by following the graph again over the stored features."""

from collections import Counter, defaultdict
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

# The intents that were current, the features traced, the intents stored, and the trials' draws.
Step = tuple[frozenset[str], frozenset[str], frozenset[str], frozenset[tuple[str, bool]]]
Draws = dict[int | None, set[tuple[str, bool]]]  # By turn.


def traffic_of(export: Export, arm: PooledArm) -> Traffic | None:
    """None unless a graph steers it."""
    steering = None if isinstance(arm.tutor, str) else arm.tutor.steering
    if not steering or steering.selector:
        return None
    steps = Counter[Step]()
    draws: dict[str, Draws] = defaultdict(lambda: defaultdict(set))
    for row in export.draws:
        draws[row.session][row.turn].add((row.trial, row.drawn))
    for session in export.tutored:
        if session.condition == arm.label:
            turns = (export.turns or {}).get(session.id, ())
            steps.update(_steps(steering.strategy, turns, draws.get(session.id, {})))
    return _replayed(arm, steering.strategy, steps)


def _steps(strategy: Strategy, turns: Iterable[TurnRow], draws: Draws) -> Iterator[Step]:
    """A reply that failed never reached the student, so the graph did not move."""
    current = frozenset(strategy.start)
    for turn in turns:
        if turn.reply_status == Ending.COMPLETE:
            yield current, turn.features, turn.intents, frozenset(draws.get(turn.number, ()))
        # If the chat opens again, it goes on from the reply that its closing hid.
        if turn.reply_status in (Ending.COMPLETE, UNSEEN):
            current = turn.intents


def _replayed(arm: PooledArm, strategy: Strategy, steps: Counter[Step]) -> Traffic:
    # By identity, since a strategy may state one rule twice.
    fired, intents, reproduced = Counter[int](), Counter[str](), 0
    for (current, features, stored, drawn), count in steps.items():
        selection = select(strategy, current, features, dict(drawn))
        if stored == set(selection.intents):
            reproduced += count
            fired.update({id(it): count for it in (*selection.arrows, *selection.fallbacks)})
            intents.update(dict.fromkeys(stored, count))
    return Traffic(
        condition=arm.label,
        design_versions=arm.versions,
        strategy=strategy,
        turns=reproduced,
        fired=tuple(fired[id(it)] for it in strategy.sides),
        intents=commonest_first(intents),
        not_reproduced=steps.total() - reproduced,
    )
