"""The page that a teacher projects while a class comes in."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Participant, Session
from app.staff.classes import ClassSummary
from app.staff.studies import protocol_in
from app.study.languages import translator
from app.web.access import Author, Room
from app.web.pages import page
from app.web.qr import qr_picture
from app.web.staff.enrolment import students_address
from app.web.staff.owned import own_class

router = APIRouter(prefix="/staff/classes/{class_id}")


@router.get("/door")
async def door(
    request: Request, room: Room, account: Author, class_id: str, address: str = ""
) -> Response:
    async with room.database.read() as db:
        summary = await own_class(db, account, class_id)
        language = (await protocol_in(db, summary.study)).language
        count = await _count(db, summary)
    address = students_address(request, address)
    return page(
        request,
        "teacher/door.html",
        summary=summary,
        count=count,
        address=address,
        picture=qr_picture(f"{address}/?lang={language}"),
        language=language,
        _=translator(language),
    )


@router.get("/door/count")
async def door_count(room: Room, account: Author, class_id: str) -> dict[str, int]:
    async with room.database.read() as db:
        return await _count(db, await own_class(db, account, class_id))


async def _count(db: AsyncSession, summary: ClassSummary) -> dict[str, int]:
    """Students on paper count like the others, so the room learns nothing of consent."""
    own = select(func.count()).select_from(Participant).outerjoin(Session)
    own = own.where(Participant.class_id == summary.school_class.id)
    came = await db.scalar(own.where(Session.id.is_not(None) | Participant.came_withdrawn))
    return {"came": came or 0, "total": summary.codes}
