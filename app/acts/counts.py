"""How often each act comes, for each independent unit of each group."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from app.acts.dialogue import Dialogue, Tagged

EVERYONE = "all"  # As a speaker.


@dataclass
class SamplingUnit:
    """A conversation, or all of a mode's conversations on one problem."""

    problem: str
    version: int | None = None
    acts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    outcomes: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def part(self, speaker: str, tags: Collection[str]) -> tuple[int, int]:
        """That speaker's chunks with one of the tags, and with any."""
        own = self.acts.get(speaker) or Counter()
        return sum(own[it] for it in tags), own.total()

    def outcome(self, name: str) -> float | None:
        return statistics.fmean(self.outcomes[name]) if name in self.outcomes else None


@dataclass
class DialogueGroup:
    name: str
    offered: tuple[int, ...] = ()
    conversations: int = 0
    untagged: int = 0  # Chunks.
    units: dict[str, SamplingUnit] = field(default_factory=dict)
    # Each act and the next: of any two chunks in a row, and of those where the voice changes.
    follows: Counter[tuple[str, str]] = field(default_factory=Counter)
    replies: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def speakers(self) -> list[str]:
        found = {name for it in self.units.values() for name in it.acts}
        return sorted(found - {EVERYONE}, key=lambda it: (it == "student", it))

    def parts(self, speaker: str, tags: Collection[str]) -> list[tuple[int, int]]:
        return [part for it in self.units.values() if (part := it.part(speaker, tags))[1]]

    def beside(self, other: "DialogueGroup") -> "DialogueGroup":
        """With only the units that could have been drawn into the other group."""
        if not other.offered:
            return self
        units = {name: unit for name, unit in self.units.items() if unit.version in other.offered}
        return DialogueGroup(self.name, self.offered, units=units)

    def add(self, dialogue: Dialogue, messages: Sequence[Tagged]) -> None:
        self.conversations += 1
        unit = self.units.setdefault(
            dialogue.unit, SamplingUnit(dialogue.problem, dialogue.version)
        )
        self.offered = dialogue.offered
        for name, value in dialogue.outcomes.items():
            unit.outcomes[name].append(value)
        for it in messages:
            self.untagged += len(it.chunks) * (it.tags is None)
            for speaker in {it.speaker, EVERYONE} if it.tags else ():
                unit.acts[speaker].update(it.tags)
            self.follows.update(pairwise(it.tags or ()))
        for before, after in pairwise(messages):
            if before.tags and after.tags:
                self.follows[pair := (before.tags[-1], after.tags[0])] += 1
                self.replies.update([pair] * (before.voice != after.voice))


def grouped(
    names: Sequence[str], tagged: Iterable[tuple[Dialogue, Sequence[Tagged]]]
) -> list[DialogueGroup]:
    """In the order of the names, without those that have no conversation."""
    groups = {name: DialogueGroup(name) for name in names}
    for dialogue, messages in tagged:
        groups[dialogue.group].add(dialogue, messages)
    for it in groups.values():
        it.units = dict(sorted(it.units.items()))  # Resampling must not depend on what came first.
    return [it for it in groups.values() if it.conversations]
