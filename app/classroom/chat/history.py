"""A session's turns so far, with just what the next turn needs of them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncSession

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


_HISTORY = (
    select(*(Turn.__table__.c[name] for name in Past._fields))
    .where(Turn.__table__.c.session_id == bindparam("session"))
    .order_by("number")
)


async def history(db: AsyncSession, session_id: str) -> list[Past]:
    return [Past._make(row) for row in await db.execute(_HISTORY, {"session": session_id})]
