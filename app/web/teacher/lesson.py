"""What a teacher does to the whole class."""

from fastapi import APIRouter, Request, Response

from app.classroom.lesson import add_time, set_notice, take_step
from app.classroom.room import Classroom
from app.db.events import Act
from app.db.tables import Account
from app.web.access import Author, Room
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import own_class

router = APIRouter(prefix="/staff/classes/{class_id}")


@router.post("/lesson")
async def step_lesson(room: Room, account: Author, class_id: str, form: Submitted) -> Response:
    await take_step(room, class_id, form.text("step"), await _act(room, account, class_id))
    return Response(status_code=204)


@router.post("/time")
async def time_for_all(
    request: Request, room: Room, account: Author, class_id: str, form: Submitted
) -> Response:
    act, minutes = await _act(room, account, class_id), form.number("minutes")
    given = await add_time(room, class_id, minutes, act)
    return page(request, "teacher/board/added.html", minutes=minutes, given=given)


@router.post("/notice")
async def send_notice(room: Room, account: Author, class_id: str, form: Submitted) -> Response:
    await set_notice(room, class_id, form.text("text"), await _act(room, account, class_id))
    return Response(status_code=204)


async def _act(room: Classroom, account: Account, class_id: str) -> Act:
    async with room.database.glance() as db:
        await own_class(db, account, class_id)
    return Act(account, room.clock())
