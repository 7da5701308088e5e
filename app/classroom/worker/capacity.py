"""Whether a worker has room for a newcomer. Those who are in a lesson must keep their pace."""

import time
from collections import deque
from statistics import fmean
from typing import NamedTuple

# Below this, a worker is slow for some other cause than its students.
FEW_CHATS, FEW_TURNS = 300, 60
SLOW_SECONDS = 0.1  # To store a message.
MOST_SLOW, MOST_BUSY = 0.1, 0.6
MOST_UNREAD = 200  # A safety flag must not come late either.
_PACE_OF_SECONDS, _FIRST_MESSAGE_SECONDS = 10, 30


class _Reading(NamedTuple):
    at: float
    cpu: float  # Of the thread that serves every page.
    chats: int
    turns: int
    slow_turns: int


class Capacity:
    def __init__(self, most_chats: int) -> None:
        self._most_chats = most_chats
        self._readings: deque[_Reading] = deque(maxlen=_FIRST_MESSAGE_SECONDS)
        self._turns = self._slow_turns = 0
        self.unread = 0  # Messages that wait for the safety flag's encoder.

    def note_turn(self, seconds_to_store: float) -> None:
        self._turns += 1
        self._slow_turns += seconds_to_store > SLOW_SECONDS

    def read(self, chats: int) -> None:
        """Once a second, with the chats that are open on this worker."""
        at, cpu = time.monotonic(), time.thread_time()
        self._readings.append(_Reading(at, cpu, chats, self._turns, self._slow_turns))

    def is_full(self, chats: int) -> bool:
        """The fixed limit is for classes that are in, and have yet to write."""
        if chats >= self._most_chats:
            return True
        if chats < FEW_CHATS or len(self._readings) <= _PACE_OF_SECONDS:
            return False
        then, now = self._readings[-1 - _PACE_OF_SECONDS], self._readings[-1]
        if (turns := now.turns - then.turns) < FEW_TURNS:
            return False
        if self.unread > MOST_UNREAD or now.slow_turns - then.slow_turns > MOST_SLOW * turns:
            return True
        # Those who have just come will soon write too.
        growth = chats / max(1, fmean(reading.chats for reading in self._readings))
        return growth * (now.cpu - then.cpu) / (now.at - then.at) > MOST_BUSY
