"""How often each arrow fired, found by following the graph again over the stored features."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.db.tables import UNSEEN
from app.llm.chat import Ending
from app.reports.analysis.fidelity import commonest_first
from app.reports.analysis.reading.export import Export
from app.reports.analysis.reading.turns import Turn
from app.reports.analysis.results import Traffic
from app.tutor.select import select
from app.tutor.strategy import Strategy

# The intents that were current, the features traced, and the intents stored.
Step = tuple[frozenset[str], frozenset[str], frozenset[str]]


def traffic_of(export: Export, condition: str) -> Iterator[Traffic]:
    strategies = {
        version: steering.strategy
        for version, design in export.designs.versions.items()
        for it in design.conditions
        if it.name == condition and (steering := it.tutor.steering) and not steering.selector
    }
    alike: dict[str, list[int]] = {}
    for version, strategy in strategies.items():
        alike.setdefault(strategy.model_dump_json(), []).append(version)
    for versions in alike.values():
        strategy, steps = strategies[versions[0]], Counter[Step]()
        for it in export.tutored:
            if (
                it.condition == condition
                and export.designs.version_of(it.design_version) in versions
            ):
                steps.update(_steps(strategy, (export.turns or {}).get(it.id, ())))
        if steps or max(strategies) in versions:
            yield _replayed(condition, tuple(versions), strategy, steps)


def _steps(strategy: Strategy, turns: Iterable[Turn]) -> Iterator[Step]:
    """A reply that failed never reached the student, so the graph did not move."""
    current = frozenset(strategy.start)
    for turn in turns:
        if turn.reply_status == Ending.COMPLETE:
            yield current, turn.features, turn.intents
        # If the chat opens again, it goes on from the reply that its closing hid.
        if turn.reply_status in (Ending.COMPLETE, UNSEEN):
            current = turn.intents


def _replayed(
    condition: str, versions: tuple[int, ...], strategy: Strategy, steps: Counter[Step]
) -> Traffic:
    # By identity, since a strategy may state one rule twice.
    fired, intents, reproduced = Counter[int](), Counter[str](), 0
    for (current, features, stored), count in steps.items():
        selection = select(strategy, current, features)
        if stored == set(selection.intents):
            reproduced += count
            fired.update({id(it): count for it in (*selection.arrows, *selection.fallbacks)})
            intents.update(dict.fromkeys(stored, count))
    return Traffic(
        condition=condition,
        design_versions=versions,
        strategy=strategy,
        turns=reproduced,
        fired=tuple(fired[id(it)] for it in strategy.rules),
        intents=commonest_first(intents),
        not_reproduced=steps.total() - reproduced,
    )
