"""All that a student's page may know of its chat. Nothing here depends on the condition.

A page asks for what changed after the revision that it has. So streams, polling, resuming and the
answer to Send all use this one view.
"""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from sqlalchemy import bindparam, select

from app.classroom.seat import Seat, require_chatting
from app.classroom.worker.signals import SessionChange
from app.classroom.worker.state import Draft, WorkerState
from app.db.tables import (
    OVER_BUDGET,
    PENDING,
    UNANSWERED,
    UNSEEN,
    Lesson,
    Session,
    Turn,
)
from app.llm.chat import LASTING_FAULTS, Ending
from app.loop import uninterrupted

HEARTBEAT_SECONDS = 12.0
OTHER_WORKER_SECONDS = 0.3
BETWEEN_UPDATES_SECONDS, CROWDED_MORE_SECONDS = 0.1, 0.4

ReplyState = Literal[
    "writing", "complete", "failed", "filtered", "unanswered", "unavailable", "over_budget"
]
_STATES: dict[str, ReplyState] = {
    PENDING: "writing",
    Ending.COMPLETE: "complete",
    UNSEEN: "complete",
    Ending.CONTENT_FILTER: "filtered",
    Ending.REFUSAL: "filtered",
    UNANSWERED: "unanswered",
    OVER_BUDGET: "over_budget",
    **dict.fromkeys(LASTING_FAULTS, "unavailable"),
}


@dataclass(frozen=True)
class TurnView:
    number: int
    send_id: str
    student_text: str
    attempt: int
    state: ReplyState
    reply: str
    support: str = ""  # The study's message, if the student's words suggest distress.
    sketch: str = ""  # Left out where the page has it already, since it is large.


@dataclass(frozen=True)
class ChatView:
    session_id: str
    title: str
    statement: str
    greeting: str
    deadline: datetime
    revision: int
    # Those that changed since the revision that the page had, and the one being answered.
    turns: tuple[TurnView, ...]
    lesson: Lesson = Lesson.RUNNING
    stopped_at: datetime | None = None
    notice: str = ""
    notice_number: int = 0
    hand_up: bool = False

    @property
    def writing(self) -> TurnView | None:
        return self.turns[-1] if self.turns and self.turns[-1].state == "writing" else None


# One query, so that the revision and the turns are of the same moment. Like the other queries of
# a turn, it is built once: building one costs as much as running it.
_CHANGED = (Turn.revision > bindparam("after")) | (Turn.reply_status == PENDING)
_CHAT = (
    select(Session, Turn)
    .outerjoin(Turn, (Turn.session_id == Session.id) & _CHANGED)
    .where(Session.id == bindparam("session"))
    .order_by(Turn.number)
)


async def view_chat(
    worker: WorkerState, seat: Seat, after: int = 0, change: SessionChange | None = None
) -> ChatView:
    if change and change.session.revision == after + 1:
        session, turns = seat.check(change.session), [change.turn]
    else:
        async with worker.database.quick_read() as db:
            rows = (await db.execute(_CHAT, {"session": seat.session_id, "after": after})).all()
        session = seat.check(rows[0].Session if rows else None)
        turns = [row.Turn for row in rows if row.Turn]
    require_chatting(session, worker.heartbeat.lesson_time())
    design = await worker.design(session.design_id)
    problem = design.problem(session.problem)
    paused_or_running = Lesson.PAUSED if session.stopped_at else Lesson.RUNNING
    view = ChatView(
        session_id=session.id,
        # Whoever came early must not get longer with the problem.
        title="" if session.waiting else problem.title,
        statement="" if session.waiting else problem.statement,
        greeting="" if session.waiting else design.greeting,
        deadline=session.deadline,
        revision=session.revision,
        turns=tuple(turn_view(turn, design.support, after) for turn in turns),
        lesson=Lesson.WAITING if session.waiting else paused_or_running,
        stopped_at=session.stopped_at,
        notice=session.notice,
        notice_number=session.notice_number,
        hand_up=session.hand_up_at is not None,
    )
    return _with_latest_words(worker, view)


async def follow_chat(
    worker: WorkerState, seat: Seat, after: int
) -> AsyncGenerator[ChatView | None, None]:
    """Each change, starting with those since `after`. None is a heartbeat."""
    loop = asyncio.get_running_loop()
    view, last_sent = None, loop.time()
    with worker.signals.listen(seat.session_id, after) as listener:
        while not worker.signals.closed:
            before = view
            if view is None or listener.stale:
                change, listener.change, listener.stale = listener.change, None, False
                view = await uninterrupted(view_chat(worker, seat, listener.revision, change))
                listener.revision = view.revision
            view = _with_latest_words(worker, view)
            if before is None or (view.revision, view.writing) != (before.revision, before.writing):
                yield view
                view = replace(view, turns=tuple(replace(turn, sketch="") for turn in view.turns))
                last_sent = loop.time()
                if view.writing and view.writing.reply:  # Never before the first word.
                    await asyncio.sleep(
                        BETWEEN_UPDATES_SECONDS + worker.crowding * CROWDED_MORE_SECONDS
                    )
            elif loop.time() >= last_sent + HEARTBEAT_SECONDS:
                yield None
                last_sent = loop.time()

            if view.writing and _draft(worker, seat.session_id) is None:
                await listener.wait(OTHER_WORKER_SECONDS)
                listener.stale = True
            else:
                await listener.wait(last_sent + HEARTBEAT_SECONDS - loop.time())


def turn_view(turn: Turn, support: str, after: int = 0) -> TurnView:
    state = _STATES.get(turn.reply_status, "failed")
    reply = turn.tutor_text if state in ("writing", "complete") else ""
    shown = support if turn.worrying else ""
    sent = turn.number, turn.send_id, turn.student_text
    sketch = turn.sketch if turn.revision > after else ""
    return TurnView(*sent, turn.attempt, state, reply, shown, sketch)


def _draft(worker: WorkerState, session_id: str) -> Draft | None:
    _, relayed = worker.relayed.get(session_id, (0, None))
    return worker.drafts.get(session_id, relayed)


def _with_latest_words(worker: WorkerState, view: ChatView) -> ChatView:
    draft, turn = _draft(worker, view.session_id), view.writing
    if draft and turn and (draft.turn, draft.attempt) == (turn.number, turn.attempt):
        return replace(view, turns=(*view.turns[:-1], replace(turn, reply=draft.text)))
    return view
