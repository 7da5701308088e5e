"""What a teacher does on the board: for the whole class, or in one student's panel."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.classroom.board.controls import add_time, set_notice, take_step
from app.classroom.board.panel import clear_flag, open_panel, release_device, replace_slip, tile_on
from app.classroom.board.view import view_board
from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.tables import Participant
from app.render.qr import qr_picture
from app.study.codes import printed
from app.tokens import hash_token
from app.web.access import Author, Worker
from app.web.forms import Submitted
from app.web.pages import address_of, page
from app.web.staff.owned import OwnStudent, require_own_class


async def _act(request: Request, worker: Worker, account: Author) -> Act:
    """With no `Idempotency-Key`, each request is an act of its own."""
    key = ""
    if sent := request.headers.get("idempotency-key"):
        # With all that is asked for, so that a key which is used again never swallows another act.
        key = hash_token(repr([sent, request.url.path, (await request.form()).multi_items()]))
    return Act(account, worker.clock(), key)


Acting = Annotated[Act, Depends(_act)]


router = APIRouter(prefix="/staff/classes/{class_id}")


@router.post("/lesson")
async def step_lesson(
    worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await require_own_class(worker, account, class_id)
    await take_step(worker, class_id, form.text("step"), act, form.text("of"))
    return Response(status_code=204)


@router.post("/time")
async def time_for_all(
    request: Request, worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await require_own_class(worker, account, class_id)
    added = await add_time(worker, class_id, form.number("minutes"), act, of=form.text("of"))
    return page(request, "teacher/board/added.html", added=added, for_all=True)


@router.post("/notice")
async def send_notice(
    worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await require_own_class(worker, account, class_id)
    await set_notice(worker, class_id, form.text("text"), act)
    return Response(status_code=204)


@router.get("/students/{participant_id}")
async def student_panel(
    request: Request, worker: Worker, account: Author, student: OwnStudent
) -> Response:
    school_class, participant = student
    panel = await open_panel(worker, school_class, participant, Act(account, worker.clock()))
    return page(request, "teacher/board/panel.html", panel=panel, class_id=school_class.id)


@router.post("/students/{participant_id}/clear")
async def clear(
    worker: Worker, account: Author, act: Acting, form: Submitted, student: OwnStudent
) -> Response:
    await clear_flag(worker, *student, form.text("flag"), form.number("seen"), act)
    return Response(status_code=204)


@router.post("/students/{participant_id}/time")
async def time_for_one(
    request: Request,
    worker: Worker,
    account: Author,
    act: Acting,
    form: Submitted,
    student: OwnStudent,
) -> Response:
    school_class, participant = student
    added = await add_time(worker, school_class.id, form.number("minutes"), act, participant)
    return page(request, "teacher/board/added.html", added=added, for_all=False)


@router.post("/students/{participant_id}/slip")
async def new_slip(
    request: Request, worker: Worker, account: Author, act: Acting, student: OwnStudent
) -> Response:
    _, participant = student
    code = await replace_slip(worker, participant, act)
    return await _code(request, worker, participant, code, is_new=True)


@router.post("/students/{participant_id}/move")
async def move(
    request: Request, worker: Worker, account: Author, act: Acting, student: OwnStudent
) -> Response:
    _, participant = student
    code = await release_device(worker, participant, act)
    return await _code(request, worker, participant, code, is_new=False)


async def _code(
    request: Request, worker: WorkerState, participant: Participant, code: str, *, is_new: bool
) -> Response:
    """With what it will open, which depends on how far the student has got."""
    async with worker.database.quick_read() as db:
        board = await view_board(db, worker.designs, participant.class_id, worker.clock())
    return page(
        request,
        "teacher/board/code.html",
        code=code,
        picture=await asyncio.to_thread(qr_picture, address_of(request, f"/#{printed(code)}")),
        is_new=is_new,
        tile=tile_on(board, participant),
        lesson=board.heading.lesson,
    )
