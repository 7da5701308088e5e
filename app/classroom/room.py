"""What one worker needs in order to serve lessons. None of it is needed after a restart."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime

from app.classroom.signals import Signals
from app.clock import Clock
from app.db.database import Database
from app.db.studies import Designs
from app.llm.provider import Provider


@dataclass(eq=False)
class Draft:
    """One attempt at a reply, while this worker writes it."""

    session_id: str
    turn: int
    attempt: int
    text: str = ""
    first_word_at: datetime | None = None


@dataclass
class Classroom:
    database: Database
    provider: Provider
    clock: Clock
    designs: Designs = field(default_factory=Designs)
    signals: Signals = field(default_factory=Signals)
    # By session, which has one pending reply at most.
    drafts: dict[str, Draft] = field(default_factory=dict)
    writing: set[asyncio.Task[None]] = field(default_factory=set)
    # Where the provider is. No study starts a student on another than parents were told of.
    destination: str = ""
