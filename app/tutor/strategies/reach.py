"""All that a strategy can ever do, found by trying every set of features from every state.

A condition becomes a truth table: an integer with one bit for each set of features. So one `&`
tries them all at once.
"""

import operator
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import reduce

from app.tutor.strategies.logic import When, parse
from app.tutor.strategies.references import ANY
from app.tutor.strategies.strategy import Rule, Strategy

# Past this many features, a table holds a random sample of their sets.
MAX_TABLED_FEATURES = 18
"""Features whose every set is tried for a strategy's warnings. With more, random sets are."""
# Operations on tables. The search gives up here, after about a second.
MAX_STEPS = 300_000
"""Steps in the search for a strategy's warnings. It then says that some may be missing."""


@dataclass(frozen=True)
class Example:
    current: frozenset[str]
    features: tuple[str, ...]


@dataclass
class Reach:
    """Unless the search was `complete`, more may be possible than these say."""

    complete: bool = True
    impossible: set[str] = field(default_factory=set)  # Conditions that never hold.
    fired: set[Rule] = field(default_factory=set)
    effective: set[Rule] = field(default_factory=set)  # Fired, and not displaced.
    # The sides of trials that can be all that selects their intent.
    decisive: set[Rule] = field(default_factory=set)
    contradictions: dict[tuple[str, str], Example] = field(default_factory=dict)


def explore(strategy: Strategy) -> Reach:
    return _Search(strategy).run()


class _Search:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.steps = strategy, 0
        parsed = {rule.when: parse(rule.when, strategy.letters) for rule in strategy.rules}
        letters = sorted(set().union(*(when.letters() for when in parsed.values())))
        # A draw is one more thing that may hold or not. No id is as short as a letter.
        self.every, self.columns = _columns([*letters, *strategy.trials])
        self.tables = {text: self._table(when) for text, when in parsed.items()}
        self.reach = Reach(impossible={text for text, table in self.tables.items() if not table})
        # Two states act alike if they agree on the intents that arrows look at.
        self.watched = {name for arrow in strategy.arrows for name in arrow.sources + arrow.unless}

    def run(self) -> Reach:
        states = [frozenset(self.strategy.start) & self.watched]
        seen = set(states)
        for state in states:
            selected = self._select(state)
            self._note_contradictions(state, selected)
            fresh = [after for after in self._next_states(selected) if after not in seen]
            if self.steps > MAX_STEPS:
                self.reach.complete = False
                break
            seen.update(fresh)
            states += fresh
        return self.reach

    def _table(self, when: When) -> int:
        parts = [self._table(part) for part in when.parts]
        match when.word:
            case "always" | "and":
                return reduce(operator.and_, parts, self.every)
            case "or":
                return _union(parts)
            case "not":
                return self.every ^ parts[0]
        return self.columns[when.word]

    def _select(self, current: frozenset[str]) -> dict[str, int]:
        """As `select` does, for every set of features at once."""
        strategy = self.strategy
        firing: dict[Rule, int] = {
            arrow: self.tables[arrow.when]
            for arrow in strategy.arrows
            if (ANY in arrow.sources or current & {*arrow.sources})
            and not current & {*arrow.unless}
        }
        unanswered = self.every ^ _union(firing.values())
        sides: list[Rule] = []
        for name, arrow in strategy.tried_arrows.items():
            held = firing.get(arrow, 0)
            drawn = held & self.columns[name]
            firing[arrow] = drawn
            sides.append(arrow)
            if other := arrow.other_side:
                firing[other] = held ^ drawn
                sides.append(other)
        firing |= {rule: self.tables[rule.when] & unanswered for rule in strategy.fallbacks}
        reached: dict[str, int] = defaultdict(int)
        for rule, table in firing.items():
            reached[rule.to] |= table
        selected = reached.copy()
        for drop in strategy.displacements:
            selected[drop.drop] &= self.every ^ _union(reached[name] for name in drop.by)
            self.steps += len(drop.by) + 2
        self.reach.fired.update(rule for rule, table in firing.items() if table)
        self.reach.effective.update(rule for rule in firing if firing[rule] & selected[rule.to])
        for side in sides:
            others = _union(firing[rule] for rule in firing if rule.to == side.to and rule != side)
            if firing[side] & selected[side.to] & (self.every ^ others):
                self.reach.decisive.add(side)
        self.steps += (4 + len(sides)) * len(strategy.rules)
        return {name: table for name, table in selected.items() if table}

    def _note_contradictions(self, current: frozenset[str], selected: dict[str, int]) -> None:
        for name, table in selected.items():
            for other in self.strategy.intents[name].contradicts:
                self.steps += 1
                if other != name and (both := table & selected.get(other, 0)):
                    row = both & -both
                    letters = (each for each in self.columns if each in self.strategy.features)
                    held = tuple(letter for letter in letters if self.columns[letter] & row)
                    self.reach.contradictions.setdefault((name, other), Example(current, held))

    def _next_states(self, selected: dict[str, int]) -> Iterator[frozenset[str]]:
        names = sorted(selected.keys() & self.watched)
        # Depth first, so that only a few tables are in memory at once.
        branches: list[tuple[int, frozenset[str], int]] = [(0, frozenset(), self.every)]
        while branches and self.steps <= MAX_STEPS:
            depth, state, table = branches.pop()
            if depth == len(names):
                yield state
                continue
            self.steps += 2
            inside = table & selected[names[depth]]
            if inside:
                branches.append((depth + 1, state | {names[depth]}, inside))
            if inside != table:
                branches.append((depth + 1, state, table ^ inside))


def _columns(letters: list[str]) -> tuple[int, dict[str, int]]:
    """The table of `always`, and each feature's own."""
    rows = 2 ** min(len(letters), MAX_TABLED_FEATURES)
    every = 2**rows - 1
    if len(letters) > MAX_TABLED_FEATURES:
        sample = random.Random(0)
        return every, {letter: sample.getrandbits(rows) for letter in letters}
    runs = {letter: 2**number for number, letter in enumerate(letters)}
    return every, {
        letter: int(("1" * run + "0" * run) * (rows // run // 2), 2) for letter, run in runs.items()
    }


def _union(tables: Iterable[int]) -> int:
    return reduce(operator.or_, tables, 0)
