"""A session's turns so far, with just what the next turn needs of them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.among import among
from app.db.tables import UNSEEN, Turn
from app.llm.chat import CAUSED_BY_WORDS, Ending
from app.tutor.conversation import Exchange, SketchInPrompt


class Past(NamedTuple):
    """Columns of `Turn`. A hundred whole ones would take several times as long to load."""

    number: int
    send_id: str
    attempt: int
    asked_at: datetime
    reply_status: str
    student_text: str
    sketch: str
    tutor_text: str
    features: str | None
    justification: str | None
    tracer_fallback: bool
    intents: str | None
    filtered: bool

    @property
    def answered(self) -> bool:
        """A chat that opens again shows the reply that its closing hid."""
        return self.reply_status in (Ending.COMPLETE, UNSEEN)

    @property
    def set_aside(self) -> bool:
        return self.reply_status in CAUSED_BY_WORDS or (self.filtered and not self.answered)

    def exchange(self, drawing: SketchInPrompt | None = None) -> Exchange:
        return Exchange(
            student=self.student_text,
            reply=self.tutor_text if self.answered else None,
            features=None if self.tracer_fallback else self.features,
            justification=self.justification or "",
            intents=tuple((self.intents or "").split()),
            set_aside=self.set_aside,
            drawing=drawing,
        )


_TURNS = Turn.__table__.c
_HISTORIES = (
    select(_TURNS.session_id, *(_TURNS[name] for name in Past._fields))
    .where(among(_TURNS.session_id, "sessions"))
    .order_by(_TURNS.number)
)


async def histories(db: AsyncSession, session_ids: list[str]) -> dict[str, list[Past]]:
    found: dict[str, list[Past]] = {session_id: [] for session_id in session_ids}
    for row in await (await db.connection()).execute(_HISTORIES, {"sessions": session_ids}):
        found[row[0]].append(Past._make(row[1:]))
    return found


async def history(db: AsyncSession, session_id: str) -> list[Past]:
    return (await histories(db, [session_id]))[session_id]
