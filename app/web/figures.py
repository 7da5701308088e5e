"""Figures: each audience's way to one, and the editor's upload."""

import asyncio
import gzip
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from app.classroom.entry.link import find_link
from app.classroom.entry.login import find_code_holder
from app.classroom.refusals import Refusal
from app.classroom.steps.view import texts_on_page
from app.classroom.worker.state import WorkerState
from app.content.figure_files import MAX_FILE_BYTES, among, parse_with_figures
from app.db.figures import figure_contents, store_figures
from app.errors import UserError
from app.files.decoding import storable
from app.files.pictures.picture import MAX_PICTURE_BYTES, MEDIA_TYPES, ending_of
from app.files.pictures.reading import PictureFile, read_pictures
from app.files.yaml_documents import Document
from app.text.figures import FIGURE_ID, figures_within
from app.web.access import Author, Staff, Worker, anyone, held_code, seat_of
from app.web.cookies import caller_of
from app.web.forms import Fields, Submitted
from app.web.protection import PICTURE_POLICY

Result = TypeVar("Result")

router = APIRouter()
# So that uploads take one core at most, and none of the threads that a lesson needs.
_ONE_AT_A_TIME = ThreadPoolExecutor(1)
_DOCUMENTS = (".yaml", ".yml", ".json", ".txt")


@router.get("/figures/{figure}", dependencies=[Depends(anyone)])
async def students_figure(request: Request, worker: Worker, figure: str) -> Response:
    """Only while their own page shows it. It may be the assent's, before they have a seat."""
    try:
        shown = figures_within(await _texts_shown(request, worker))
    except Refusal:
        shown = []
    if figure not in shown:
        raise HTTPException(404)
    return await figure_response(request, worker, figure)


@router.get("/join/{slug}/figures/{figure}", dependencies=[Depends(anyone)])
async def consent_figure(request: Request, worker: Worker, slug: str, figure: str) -> Response:
    link = await find_link(worker, storable(slug))
    if link is None or figure not in figures_within(link.design.assent):
        raise HTTPException(404)
    return await figure_response(request, worker, figure)


@router.get("/staff/figures/{figure}")
async def staffs_figure(request: Request, worker: Worker, account: Staff, figure: str) -> Response:
    """Nobody can guess an id, so whoever has one has read a text that names it."""
    response = await figure_response(request, worker, figure)
    # Or the editor's preview would fetch it again at each pause in typing.
    response.headers["Cache-Control"] = "private, max-age=3600, immutable"
    return response


@router.post("/staff/figures")
async def upload(worker: Worker, account: Author, form: Submitted) -> dict[str, str]:
    data, name = await form.upload(MAX_PICTURE_BYTES)
    (picture,) = await _in_turn(lambda: read_pictures([PictureFile(name, data)]))
    async with worker.database.write() as db:
        await store_figures(db, [picture])
    return {"name": picture.id}


async def imported(worker: WorkerState, form: Fields) -> Document:
    """The file that a form sent. The pictures that it carries, or that came with it, are stored."""
    files = dict(await form.uploads(MAX_FILE_BYTES))
    names = [name for name in files if len(files) == 1 or name.lower().endswith(_DOCUMENTS)]
    if len(names) != 1:
        raise UserError("Choose one YAML file, together with any pictures that it names.")
    document = await _in_turn(lambda: parse_with_figures(files[names[0]], names[0], among(files)))
    if document.pictures:
        async with worker.database.write() as db:
            await store_figures(db, document.pictures.values())
    return document


async def _in_turn(work: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, work)


async def _texts_shown(request: Request, worker: WorkerState) -> list[str]:
    if code := held_code(request):
        holder = await find_code_holder(worker, code, caller_of(request))
        return [
            holder.assent if holder.may_agree else "",
            holder.statement if holder.on_paper else "",
        ]
    seat = seat_of(request)
    return await texts_on_page(worker, seat) if seat else []


async def figure_response(request: Request, worker: WorkerState, figure: str) -> Response:
    async with worker.database.quick_read() as db:
        found = await figure_contents(db, [figure] if re.fullmatch(FIGURE_ID, figure) else [])
    if not found:
        raise HTTPException(404)
    content, ending = found[figure], ending_of(figure)
    headers = {"Content-Security-Policy": PICTURE_POLICY, "Vary": "Accept-Encoding"}
    if ending == "svg" and "gzip" in request.headers.get("accept-encoding", ""):
        content = await asyncio.to_thread(gzip.compress, content, 4)
        headers["Content-Encoding"] = "gzip"
    return Response(content, headers=headers, media_type=MEDIA_TYPES[ending])
