"""One student's panel on the board, and what a teacher does for them."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.classroom.board.controls import add_time
from app.classroom.board.panel import clear_flag, open_panel, tile_on
from app.classroom.board.rescue import release_device, replace_slip
from app.classroom.board.view import view_board
from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.tables import Participant
from app.render.qr import qr_picture
from app.study.codes import printed
from app.web.access import Author, Worker
from app.web.forms import Submitted
from app.web.pages import address_of, page
from app.web.staff.owned import own_student
from app.web.teacher.controls import Acting

router = APIRouter(prefix="/staff/classes/{class_id}/students/{participant_id}")


@router.get("")
async def student_panel(
    request: Request, worker: Worker, account: Author, class_id: str, participant_id: str
) -> Response:
    school_class, participant = await own_student(worker, account, class_id, participant_id)
    panel = await open_panel(worker, school_class, participant, Act(account, worker.clock()))
    return page(request, "teacher/board/panel.html", panel=panel, class_id=class_id)


@router.post("/clear")
async def clear(
    worker: Worker,
    account: Author,
    act: Acting,
    class_id: str,
    participant_id: str,
    form: Submitted,
) -> Response:
    whose = await own_student(worker, account, class_id, participant_id)
    await clear_flag(worker, *whose, form.text("flag"), form.number("seen"), act)
    return Response(status_code=204)


@router.post("/time")
async def time_for_one(
    request: Request,
    worker: Worker,
    account: Author,
    act: Acting,
    class_id: str,
    participant_id: str,
    form: Submitted,
) -> Response:
    _, participant = await own_student(worker, account, class_id, participant_id)
    added = await add_time(worker, class_id, form.number("minutes"), act, participant)
    return page(request, "teacher/board/added.html", added=added, for_all=False)


@router.post("/slip")
async def new_slip(
    request: Request,
    worker: Worker,
    account: Author,
    act: Acting,
    class_id: str,
    participant_id: str,
) -> Response:
    _, participant = await own_student(worker, account, class_id, participant_id)
    code = await replace_slip(worker, participant, act)
    return await _code(request, worker, participant, code, is_new=True)


@router.post("/move")
async def move(
    request: Request,
    worker: Worker,
    account: Author,
    act: Acting,
    class_id: str,
    participant_id: str,
) -> Response:
    _, participant = await own_student(worker, account, class_id, participant_id)
    code = await release_device(worker, participant, act)
    return await _code(request, worker, participant, code, is_new=False)


async def _code(
    request: Request, worker: WorkerState, participant: Participant, code: str, *, is_new: bool
) -> Response:
    """With what it will open, which depends on how far the student has got."""
    async with worker.database.glance() as db:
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
