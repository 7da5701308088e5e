"""Put by what the rules let pass, for the encoder. The words wait, and the student does not."""

import re
from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.history import Past
from app.classroom.worker.state import WorkerState
from app.db.tables import Session, Turn, UnreadWords, new_id
from app.safety.distress import distress_in
from app.sketch.strokes import with_labels

# For each session, apart from its turns, which have their own limit.
MAX_UNREAD = 200
# Words that are saved as they are typed are read once they have stood for this long.
SETTLING = timedelta(seconds=5)

_WORD = re.compile(r"[^\W\d_]{2}")


def put_by_turn(worker: WorkerState, db: AsyncSession, turn: Turn, last: Past | None) -> None:
    text = with_labels(turn.student_text, turn.sketch)
    if worker.reader.is_on and not turn.worrying and _WORD.search(text):
        earlier = with_labels(last.student_text, last.sketch) if last else ""
        words = UnreadWords(id=new_id("u"), session_id=turn.session_id, turn=turn.number, text=text)
        words.earlier, words.due_at = earlier, turn.sent_at
        db.add(words)


async def put_by(
    worker: WorkerState,
    db: AsyncSession,
    session: Session,
    stored: Iterable[str],
    wait: timedelta = timedelta(0),
) -> None:
    """Any words but a turn's, as they would be stored. They replace those that they grew from."""
    if not worker.reader.is_on:
        return
    texts = [text for text in dict.fromkeys(stored) if _WORD.search(text)][:MAX_UNREAD]
    if not (texts := [text for text in texts if not distress_in(text)]):
        return
    own = select(UnreadWords.id, UnreadWords.text).filter_by(session_id=session.id, turn=None)
    waiting = (await db.execute(own)).all()
    if outgrown := [row.id for row in waiting if any(new.startswith(row.text) for new in texts)]:
        await db.execute(delete(UnreadWords).where(UnreadWords.id.in_(outgrown)))
    due_at = worker.clock() + wait
    for text in texts[: MAX_UNREAD - len(waiting) + len(outgrown)]:
        db.add(UnreadWords(id=new_id("u"), session_id=session.id, text=text, due_at=due_at))
