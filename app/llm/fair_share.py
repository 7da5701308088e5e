"""No student takes the class's tokens: one who uses many times what classmates do, waits."""

import math
import statistics
from collections import deque
from dataclasses import dataclass, field

REMEMBERED_SECONDS = 180
FEWEST_CLASSMATES = 3
# A student's share, in times the tokens of the median classmate.
SHARE, SHARE_IF_PASTING, SHARE_IF_PASTING_AT_THE_LIMIT = 5, 2, 0.5
# Tokens a second: more than one who types can use, however idle their classmates are.
LEAST_SHARE = 500
SAVED_SECONDS = 60  # Of a share that went unused.
MAX_PACING_SECONDS = 120
"""Seconds that a turn is held back for a student who floods the tutor. It then goes ahead."""
BETWEEN_PASTES_SECONDS = 20  # With too few classmates to compare. Nobody types that much so fast.


@dataclass
class _Use:
    since: float
    due: float = -math.inf  # When their share will have paid for their turns so far.
    turns: deque[tuple[float, int]] = field(default_factory=deque)

    def a_second(self, now: float) -> float:
        span = min(max(now - self.since, SAVED_SECONDS), REMEMBERED_SECONDS)
        return sum(tokens for _, tokens in self.turns) / span


class FairShare:
    """A turn counts as its first call alone, so a condition that makes more calls pays no more."""

    def __init__(self) -> None:
        self._students: dict[str, _Use] = {}
        self._usual, self._usual_until = 0.0, 0.0

    def due(
        self, student: str, tokens: int, now: float, *, pastes: bool, at_the_limit: bool
    ) -> float:
        """When this turn fits in the student's share. For nearly every turn, that is `now`."""
        usual = self._usual_use(now)
        use = self._students.setdefault(student, _Use(now))
        use.turns.append((now, tokens))
        if not usual:
            # A class's first messages take a while, in which a flooder could spend its minute.
            due = min(max(use.due, now), now + BETWEEN_PASTES_SECONDS) if pastes else now
            use.due = due + BETWEEN_PASTES_SECONDS if pastes else use.due
            return due
        due = min(max(use.due, now), now + MAX_PACING_SECONDS)
        if_pasting = SHARE_IF_PASTING_AT_THE_LIMIT if at_the_limit else SHARE_IF_PASTING
        share = usual * if_pasting if pastes else max(usual * SHARE, LEAST_SHARE)
        use.due = min(max(use.due, now - SAVED_SECONDS), due) + tokens / share
        return due

    def _usual_use(self, now: float) -> float:
        """The median student's tokens a second, or 0 if there are too few to tell."""
        if now >= self._usual_until or not self._usual:
            for student, use in [*self._students.items()]:
                while use.turns and use.turns[0][0] < now - REMEMBERED_SECONDS:
                    use.turns.popleft()
                if not use.turns:
                    del self._students[student]
            uses = [use.a_second(now) for use in self._students.values()]
            self._usual = statistics.median(uses) if len(uses) > FEWEST_CLASSMATES else 0
            self._usual_until = now + 1
        return self._usual
