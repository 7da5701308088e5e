"""What a rehearsal's students share, and what each keeps as they go."""

import random
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from app.db.database import Database
from app.db.studies import DesignCache
from app.db.tables import Participant
from app.lab.harness.board import BoardClient
from app.lab.harness.tablet import Tablet
from app.lab.rehearse.settings import RehearsalSettings
from app.lab.rehearse.teacher import SimulatedTeacher
from app.lab.rehearse.visit import GAVE_UP_MS, Seen
from app.lab.runs.calls import Calls
from app.lab.runs.lines import Lines

REPLY_SECONDS = GAVE_UP_MS // 1000


@dataclass
class SimulatedClass:
    run: RehearsalSettings
    database: Database
    http: aiohttp.ClientSession
    url: str
    board: BoardClient
    teacher: SimulatedTeacher
    tablets: Lines[Seen]
    designs: DesignCache = field(default_factory=DesignCache)


class RehearsalDesk:
    """One student's slip and tablet, and what they have seen on it."""

    def __init__(
        self, school_class: SimulatedClass, slip: Participant, seen: Seen, calls: Calls
    ) -> None:
        self.school_class, self.slip, self.seen, self.calls = school_class, slip, seen, calls
        self.run = school_class.run
        self.chance = random.Random(f"{self.run.seed}/{seen.student}")
        self.tablet = Tablet(school_class.http, school_class.url, self.note_fault, REPLY_SECONDS)

    def note(self, **news: Any) -> None:
        self.seen = self.seen.model_copy(update=news)
        self.school_class.tablets.add(self.seen)

    def note_fault(self, fault: str) -> None:
        self.note(faults=(*self.seen.faults, fault))
