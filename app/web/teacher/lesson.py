"""What a teacher does to the whole class."""

from fastapi import APIRouter, Request, Response

from app.classroom.lesson import add_time, set_notice, take_step
from app.classroom.room import Classroom
from app.db.tables import Account
from app.web.access import Author, Room
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import own_class
from app.web.teacher.acts import Acting

router = APIRouter(prefix="/staff/classes/{class_id}")


@router.post("/lesson")
async def step_lesson(
    room: Room, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await _require_own(room, account, class_id)
    await take_step(room, class_id, form.text("step"), act)
    return Response(status_code=204)


@router.post("/time")
async def time_for_all(
    request: Request, room: Room, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await _require_own(room, account, class_id)
    added = await add_time(room, class_id, form.number("minutes"), act)
    return page(request, "teacher/board/added.html", added=added, for_all=True)


@router.post("/notice")
async def send_notice(
    room: Room, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    await _require_own(room, account, class_id)
    await set_notice(room, class_id, form.text("text"), act)
    return Response(status_code=204)


async def _require_own(room: Classroom, account: Account, class_id: str) -> None:
    async with room.database.glance() as db:
        await own_class(db, account, class_id)
