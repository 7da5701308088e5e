"""A class's chats, blind, and the marking of their turns. A researcher's marks come here too."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from sqlalchemy import Select, select

from app.classroom.board.panel import open_panel
from app.classroom.chat.view import turn_view
from app.db.events import Act
from app.db.reading_log import note_lines_read, note_transcript_read
from app.db.tables import Participant, SchoolClass, Session, Turn
from app.moments.agreement import agreement_in_words
from app.moments.marking import remove_mark, set_mark
from app.moments.votes import (
    MARKED_A_PAGE,
    chats_of,
    first_marks,
    marked_in_session,
    marked_turns,
    sessions_on_page,
)
from app.staff.studies.transcripts import TURNS_A_PAGE
from app.web.access import Author, Worker
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import OwnStudent, PageNumber, own_class, own_student
from app.web.stale_forms import refuse_stale

router = APIRouter(prefix="/staff/classes/{class_id}")


@router.get("/moments")
async def class_moments(
    request: Request, worker: Worker, account: Author, class_id: str, number: PageNumber = 1
) -> Response:
    async with worker.database.snapshot() as db:
        school_class = (await own_class(db, account, class_id)).school_class
        marked = await marked_turns(db, SchoolClass.id == class_id)
        first = await first_marks(db, SchoolClass.id == class_id)
        chats = await chats_of(db, class_id)
    shown = sessions_on_page(marked, number)
    await note_lines_read(worker.database, Act(account, worker.clock()), shown, "in Moments")
    return page(
        request,
        "teacher/moments/class.html",
        school_class=school_class,
        chats=chats,
        marked=marked,
        agreement=agreement_in_words(turn for turn in first if account.id in turn.needs),
        number=number,
        marked_a_page=MARKED_A_PAGE,
        turns_a_page=TURNS_A_PAGE,
    )


@router.get("/students/{participant_id}/moments")
async def chat_to_mark(
    request: Request,
    worker: Worker,
    account: Author,
    class_id: str,
    participant_id: str,
    number: PageNumber = 1,
    chat: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
) -> Response:
    school_class, participant = await own_student(worker, account, class_id, participant_id)
    # Its turns are as blind as on the board.
    panel = await open_panel(worker, school_class, participant, act := Act(account, worker.clock()))
    async with worker.database.snapshot() as db:
        session = await db.scalar(_chat_of(participant, chat))
        said = select(Turn).filter_by(session_id=session.id if session else "")
        turns = (await db.scalars(said.order_by(Turn.number))).all()
        if session is None or not turns:
            raise HTTPException(404, "There is no chat to show.")
        design = await worker.designs.get(db, session.design_id)
        marked = await marked_in_session(db, session.id)
    await note_transcript_read(worker.database, act, session.id)  # It may be an earlier lesson's.
    return page(
        request,
        "teacher/moments/chat.html",
        school_class=school_class,
        participant=participant,
        tile=panel.tile,
        problem=design.problem(session.problem),
        greeting=design.greeting,
        chat=chat,
        turns=[
            turn_view(turn, design.support)
            for turn in turns[(number - 1) * TURNS_A_PAGE : number * TURNS_A_PAGE]
        ],
        more=len(turns) > number * TURNS_A_PAGE,
        number=number,
        marked=marked,
    )


@router.post("/students/{participant_id}/moments")
async def mark_turn(
    request: Request, worker: Worker, account: Author, form: Submitted, student: OwnStudent
) -> Response:
    _, participant = student
    act, removed = Act(account, worker.clock()), bool(form.text("remove"))
    chat = form.number("chat") or 1
    async with worker.database.write() as db:
        session = await db.scalar(_chat_of(participant, chat).with_for_update())
        turn = await db.get(Turn, (session.id, form.number("turn") or 0)) if session else None
        if turn is None:
            raise HTTPException(404, "This chat has no such turn.")
        before = (await marked_in_session(db, turn.session_id)).get(turn.number)
        if before and (own := before.vote_of(account)):
            refuse_stale(form, "Your mark of this turn", [own.need, own.why])
        if removed:
            await remove_mark(db, turn, act)
        else:
            await set_mark(db, worker.designs, turn, form.text("need"), form.text("why"), act)
        marked = await marked_in_session(db, turn.session_id)
    return page(
        request,
        "staff/moments/saved.html",
        participant=participant,
        chat=chat,
        number=turn.number,
        marked=marked,
        done="Your mark is removed." if removed else "Saved.",
    )


def _chat_of(participant: Participant, number: int) -> Select[Session]:
    return select(Session).filter_by(participant_id=participant.id, number=number)
