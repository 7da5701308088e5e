"""What a teacher does to the whole class."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.classroom.board.controls import add_time, set_notice, take_step
from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.tables import Account
from app.tokens import hash_token
from app.web.access import Author, Worker
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import own_class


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
    await _require_own(worker, account, class_id)
    await take_step(worker, class_id, form.text("step"), act)
    return Response(status_code=204)


@router.post("/time")
async def time_for_all(
    request: Request, worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await _require_own(worker, account, class_id)
    added = await add_time(worker, class_id, form.number("minutes"), act)
    return page(request, "teacher/board/added.html", added=added, for_all=True)


@router.post("/notice")
async def send_notice(
    worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await _require_own(worker, account, class_id)
    await set_notice(worker, class_id, form.text("text"), act)
    return Response(status_code=204)


async def _require_own(worker: WorkerState, account: Account, class_id: str) -> None:
    async with worker.database.glance() as db:
        await own_class(db, account, class_id)
