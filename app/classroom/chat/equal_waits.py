"""Equal waits: hold a faster condition's reply back, so that every condition waits alike."""

import asyncio
import random
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import median

from sqlalchemy import select

from app.db.database import Database
from app.db.tables import Attempt, Session
from app.llm.chat import CHARACTERS_A_TOKEN, Call
from app.study.design import Design
from app.study.waits import TurnSteps
from app.tutor.tutor import Tutor

SAMPLES_A_CONDITION = 60
FRESH_SECONDS = 1.0

# By condition, in order of length: how long its latest first words took to be ready, in ms,
# less what was given back for queues and rate limits.
Samples = Mapping[str, Sequence[int]]


def matched_wait(design: Design, condition: str, ready_ms: int, samples: Samples) -> int:
    """The longest wait that any condition has at the rank that this one has in its own.

    That matches the waits' spread as well as their average, and leaves the slowest condition alone.
    """
    own = samples.get(condition, ())
    place = random.uniform(bisect_left(own, ready_ms), bisect_right(own, ready_ms) + 1)
    rank = place / (len(own) + 1)

    def wait_in(other: str) -> int:
        if theirs := samples.get(other):
            return theirs[min(int(rank * len(theirs)), len(theirs) - 1)]
        # The lowest estimate, because this turn may have been a slow one, as after a hand-over.
        medians = [(name, waits[len(waits) // 2]) for name, waits in samples.items() if waits]
        return min(
            wait * _slowness(design.tutor(other)) // _slowness(design.tutor(name))
            for name, wait in [(condition, ready_ms), *medians]
        )

    return max([ready_ms, *(wait_in(other) for other in design.tutors if other != condition)])


def _slowness(tutor: Tutor) -> int:
    """Stands in until a condition has a wait on record."""
    return round(median(TurnSteps.of(tutor).waits_ms))


class RecentWaits:
    """Read from the database, so that every worker matches the same waits."""

    def __init__(self) -> None:
        self._read: dict[tuple[int, bool], tuple[float, Samples]] = {}
        self._reading = asyncio.Lock()

    async def of(
        self, database: Database, design_id: int, design: Design, simulated: bool = False
    ) -> Samples:
        """A rehearsal's waits must not hold back a real student's reply."""
        async with self._reading:
            at, samples = self._read.get((design_id, simulated), (None, {}))
            if at is None or time.monotonic() > at + FRESH_SECONDS:
                samples = await _latest(database, design_id, len(design.chats), simulated)
                self._read[design_id, simulated] = time.monotonic(), samples
        return samples


async def _latest(database: Database, design_id: int, conditions: int, simulated: bool) -> Samples:
    latest = (
        select(Attempt.ready_ms - Attempt.delayed_ms, Session.condition)
        .join(Session, Session.id == Attempt.session_id)
        .where(Attempt.design_id == design_id, Attempt.ready_ms >= 0)
        .where(Session.simulated == simulated)
        .order_by(Attempt.ended_at.desc())
        .limit(SAMPLES_A_CONDITION * conditions)
    )
    samples = defaultdict(list)
    async with database.quick_read() as db:
        for ready_ms, condition in await db.execute(latest):
            samples[condition].append(ready_ms or 0)
    return {condition: sorted(waits) for condition, waits in samples.items()}


class Delay:
    """Passes a reply on late, but at its own pace: one that came all at once would stand out."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self.seconds = 0.0
        self._show = show
        self._last_shown = self._given = 0

    def show(self, text: str) -> None:
        self._given += 1
        if self.seconds:
            asyncio.get_running_loop().call_later(self.seconds, self._late, self._given, text)
        else:
            self._show(text)

    def _late(self, number: int, text: str) -> None:
        # Timers that fall due together may fire in any order.
        if number > self._last_shown:
            self._last_shown = number
            self._show(text)


async def retype(text: str, written: Call, show: Callable[[str], None]) -> None:
    """Pass on a guarded reply, which comes whole, at the pace at which its model wrote."""
    writing_ms = written.total_ms - (written.first_token_ms or 0)
    a_character = writing_ms / 1000 / max(len(written.text), len(text), 1)
    loop = asyncio.get_running_loop()
    started = loop.time()
    for start in range(0, len(text), CHARACTERS_A_TOKEN):
        await asyncio.sleep(started + start * a_character - loop.time())
        show(text[: start + CHARACTERS_A_TOKEN].rstrip())
