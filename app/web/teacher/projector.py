"""The two pages that a class is shown: how to log in, and its approaches.

Each is served to the holder of the class's projector link, and to its staff. Neither leads to any
other page.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.view import class_view, slides
from app.classroom.board.projector import link_of, link_with, printed_code, set_link
from app.classroom.worker.state import WorkerState
from app.db.status import CURRENT_SESSION
from app.db.tables import Account, Participant, SchoolClass, Session, Study
from app.render.qr import qr_picture
from app.sketch.strokes import stored_sketch
from app.staff.studies.store import protocol_in
from app.study.languages import translator
from app.web.access import Author, Projected, Worker, anyone, keep_projector_link
from app.web.figures import figure_response
from app.web.forms import Submitted
from app.web.pages import address_of, go_to, page
from app.web.staff.owned import own_class, require_own_class
from app.web.staff.study.enrolment import students_address
from app.web.teacher.controls import Acting

router = APIRouter()

_BY_LINK = {page: f"/projector/{page}" for page in ("door", "approaches", "figures")}


@router.get("/projector", dependencies=[Depends(anyone)])
async def code_page(request: Request) -> Response:
    return page(request, "teacher/projector/enter.html", wrong=False, language="en")


@router.post("/projector", dependencies=[Depends(anyone)])
async def enter_code(
    request: Request, worker: Worker, code: Annotated[str, Form()] = ""
) -> Response:
    """The code moves to a cookie, since the class can read the address bar."""
    async with worker.database.quick_read() as db:
        link = await link_with(db, code, now := worker.clock())
    if link is None:
        return page(request, "teacher/projector/enter.html", 400, wrong=True, language="en")
    response = go_to(request, _BY_LINK["door"])
    keep_projector_link(request, response, link.code, link.ends_at - now)
    return response


@router.get("/projector/door")
async def linked_login_screen(
    request: Request, worker: Worker, class_id: Projected, address: str = ""
) -> Response:
    return await _login_screen(request, worker, class_id, address, _BY_LINK)


@router.get("/projector/door/count")
async def linked_login_count(worker: Worker, class_id: Projected) -> dict[str, int]:
    async with worker.database.quick_read() as db:
        return await _count(db, class_id)


@router.get("/projector/approaches")
async def linked_approaches(request: Request, worker: Worker, class_id: Projected) -> Response:
    return await _approaches(request, worker, class_id, _BY_LINK)


@router.get("/projector/figures/{figure}")
async def linked_figure(
    request: Request, worker: Worker, class_id: Projected, figure: str
) -> Response:
    """Only one that a projected sketch lies over."""
    async with worker.database.snapshot() as db:
        picked = slides(await class_view(db, class_id))
    drawn = (stored_sketch(each) for slide in picked for each in slide.sketches if each)
    if not any(sketch.figure == figure for sketch in drawn):
        raise HTTPException(404)
    return await figure_response(request, worker, figure)


@router.get("/staff/classes/{class_id}/projector")
async def link_page(request: Request, worker: Worker, account: Author, class_id: str) -> Response:
    async with worker.database.read() as db:
        school_class = (await own_class(db, account, class_id)).school_class
        link = await link_of(db, class_id, worker.clock())
    return page(
        request,
        "teacher/projector/link.html",
        school_class=school_class,
        link=link,
        code=printed_code(link) if link else None,
        address=address_of(request, "/projector"),
    )


@router.post("/staff/classes/{class_id}/projector")
async def change_link(
    request: Request, worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        await own_class(db, account, class_id)
        await set_link(db, class_id, act, wanted=not form.text("end"))
    return go_to(request, f"/staff/classes/{class_id}/projector", taken=True)


@router.get("/staff/classes/{class_id}/door")
async def login_screen(
    request: Request, worker: Worker, account: Author, class_id: str, address: str = ""
) -> Response:
    paths = await _own_paths(worker, account, class_id)
    return await _login_screen(request, worker, class_id, address, paths)


@router.get("/staff/classes/{class_id}/door/count")
async def login_count(worker: Worker, account: Author, class_id: str) -> dict[str, int]:
    async with worker.database.quick_read() as db:
        await own_class(db, account, class_id)
        return await _count(db, class_id)


@router.get("/staff/classes/{class_id}/approaches/projector")
async def projector(request: Request, worker: Worker, account: Author, class_id: str) -> Response:
    return await _approaches(request, worker, class_id, await _own_paths(worker, account, class_id))


async def _own_paths(worker: WorkerState, account: Account, class_id: str) -> dict[str, str]:
    await require_own_class(worker, account, class_id)
    home = f"/staff/classes/{class_id}"
    pages = {"door": f"{home}/door", "approaches": f"{home}/approaches/projector"}
    return pages | {"figures": "/staff/figures"}


async def _login_screen(
    request: Request, worker: WorkerState, class_id: str, address: str, paths: dict[str, str]
) -> Response:
    async with worker.database.read() as db:
        school_class, study = await _class_and_study(db, class_id)
        language, count = (await protocol_in(db, study)).language, await _count(db, class_id)
    address = students_address(request, address)
    return page(
        request,
        "teacher/projector/how_to_log_in.html",
        class_name=school_class.name,
        state=study.state,
        count=count,
        address=address,
        picture=qr_picture(f"{address}/?lang={language}"),
        paths=paths,
        language=language,
        _=translator(language),
    )


async def _approaches(
    request: Request, worker: WorkerState, class_id: str, paths: dict[str, str]
) -> Response:
    async with worker.database.snapshot() as db:
        _, study = await _class_and_study(db, class_id)
        language = (await protocol_in(db, study)).language
        picked = slides(await class_view(db, class_id))
    return page(
        request,
        "teacher/projector/approaches.html",
        slides=picked,
        figures_at=paths["figures"],
        paths=paths,
        language=language,
        _=translator(language),
    )


async def _class_and_study(db: AsyncSession, class_id: str) -> tuple[SchoolClass, Study]:
    school_class = await db.get_one(SchoolClass, class_id)
    return school_class, await db.get_one(Study, school_class.study_id)


async def _count(db: AsyncSession, class_id: str) -> dict[str, int]:
    """Students on paper count like the others, so the class learns nothing of consent."""
    has_come = Session.id.is_not(None) | Participant.came_withdrawn
    counts = select(func.count().filter(has_come), func.count()).select_from(Participant)
    own = counts.outerjoin(Session, CURRENT_SESSION).where(Participant.class_id == class_id)
    came, total = (await db.execute(own)).one()
    return {"came": came, "total": total}
