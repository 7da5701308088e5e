"""Have the encoder read the words that wait for it, and raise the flags that it finds."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import bindparam, delete, select, update

from app.classroom.chat.flags import note_growing, raise_concern
from app.classroom.seat import is_working
from app.classroom.worker.state import WorkerState
from app.db.among import among
from app.db.tables import Session, Turn, UnreadWords
from app.safety.distress import Worry

SCREEN_SECONDS = 1.0
# If the worker that took some words dies, another reads them after this long.
LEASE = timedelta(seconds=30)
# The most that a page which is handed in waits, to show the support message.
PATIENCE_SECONDS = 0.5
_BATCH = 50

_IS_DUE = UnreadWords.due_at <= bindparam("now")
_DUE = select(UnreadWords.id, UnreadWords.session_id).where(_IS_DUE).order_by(UnreadWords.due_at)
_IS_NAMED = among(UnreadWords.id, "ids")
# Skipping locked rows, it cannot deadlock with a request that replaces some.
_FREE = select(UnreadWords.id).where(_IS_NAMED).with_for_update(skip_locked=True)
_TAKE = (
    update(UnreadWords)
    .where(UnreadWords.id.in_(_FREE), _IS_DUE)
    .values(due_at=bindparam("until"))
    .returning(UnreadWords.id, UnreadWords.session_id, UnreadWords.text, UnreadWords.earlier)
)
_FORGET = delete(UnreadWords).where(UnreadWords.id.in_(_FREE))


async def screen_unread(worker: WorkerState) -> None:
    """It loads the encoder as soon as a lesson may need it."""
    if worker.reader.is_on and worker.watches:
        worker.reader.prepare()
    while worker.reader.is_on and not worker.signals.closed:
        async with worker.database.quick_read() as db:
            due = _DUE if worker.reader.is_ready else _DUE.limit(1)
            rows = (await db.execute(due, {"now": worker.clock()})).all()
        worker.capacity.unread = len(rows)
        if rows and not worker.reader.is_ready:
            worker.reader.prepare()
            return
        # One of each student's at a time, so that nobody's flood holds up the others.
        oldest: dict[str, str] = {}
        for words_id, session_id in rows:
            oldest.setdefault(session_id, words_id)
        if not (ids := list(oldest.values())[:_BATCH]):
            return
        if not await _read(worker, ids) or len(ids) == len(rows):
            return


async def is_worrying_at_once(worker: WorkerState, session_id: str) -> bool:
    """Of what a student has just handed in. If that takes long, it goes on without them."""
    if not worker.reader.is_ready or worker.signals.closed:
        return False
    worker.screening.add(task := asyncio.create_task(_read_own(worker, session_id)))
    task.add_done_callback(worker.screening.discard)
    # What fails here stays unread, and `screen_unread` tells of any lasting trouble.
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    return task.done() and not task.cancelled() and not task.exception() and task.result()


async def _read_own(worker: WorkerState, session_id: str) -> bool:
    async with worker.database.quick_read() as db:
        own = _DUE.where(UnreadWords.session_id == session_id).limit(_BATCH)
        ids = (await db.scalars(own, {"now": worker.clock()})).all()
    return bool(ids) and any(await _read(worker, ids))


async def _read(worker: WorkerState, ids: Sequence[str]) -> list[Worry | None]:
    """What it found in each that no other worker had taken."""
    async with worker.database.write() as db:
        now = worker.clock()
        asked = {"ids": ids, "now": now, "until": now + LEASE}
        taken = (await (await db.connection()).execute(_TAKE, asked)).all()
    found = []
    for words in taken:
        found.append(worry := await worker.reader.worry_in(words.text, words.earlier))
        if worry:
            await _flag(worker, words.session_id, words.id, worry)
    if taken:
        async with worker.database.write() as db:
            await (await db.connection()).execute(_FORGET, {"ids": [words.id for words in taken]})
    return found


async def _flag(worker: WorkerState, session_id: str, words_id: str, worry: Worry) -> None:
    async with worker.database.write() as db:
        session = await db.get(Session, session_id, with_for_update=True)
        words, now = await db.get(UnreadWords, words_id, with_for_update=True), worker.clock()
        if not (session and words):  # The student was withdrawn, or wrote on.
            return
        await db.delete(words)
        if words.turn is None:
            await note_growing(db, session, worry.kind, words.text, now)
        elif not (turn := await db.get_one(Turn, (session_id, words.turn))).worrying:
            await raise_concern(db, session, worry.kind, worry.words, now)
            turn.worrying = True
            session.revision += 1
            # In a closed chat, a reply whose revision the page never had counts as unseen.
            if is_working(session, now):
                turn.revision = session.revision
    worker.signals.wake(session_id)
