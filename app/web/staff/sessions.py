"""A researcher reads any stored turn, with its trace."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response

from app.db.tables import Session
from app.staff.transcripts import sessions, transcript
from app.web.access import Researcher, Room
from app.web.pages import page

router = APIRouter(prefix="/staff/sessions")

PageNumber = Annotated[int, Query(alias="page", ge=1, le=1_000_000)]


@router.get("")
async def session_list(
    request: Request, room: Room, account: Researcher, number: PageNumber = 1
) -> Response:
    async with room.database.read() as db:
        rows, more = await sessions(db, number)
    return page(request, "staff/sessions.html", rows=rows, more=more, number=number)


@router.get("/{session_id}")
async def session_page(
    request: Request,
    room: Room,
    account: Researcher,
    session_id: Annotated[str, Path(pattern=r"^\w{1,64}$")],
    number: PageNumber = 1,
) -> Response:
    async with room.database.snapshot() as db:
        session = await db.get(Session, session_id)
        if session is None:
            raise HTTPException(404)
        found = await transcript(db, room.designs, session, number)
    return page(request, "staff/session.html", transcript=found, number=number)
