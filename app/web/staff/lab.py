"""The lab's runs: list, compare and read them."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import FileResponse

from app.classroom.worker.state import WorkerState
from app.db.tables import Account
from app.errors import UserError
from app.lab.runs.folder import RunFolder
from app.lab.runs.records import Status
from app.lab.runs.registry import RunRegistry
from app.lab.staff_runs.viewing import RunAccess, access_of, compared
from app.web.access import Researcher, Worker
from app.web.pages import from_htmx, go_to, page
from app.web.protection import FIGURES_POLICY
from app.web.staff.owned import PageNumber

RUNS_A_PAGE, ITEMS_A_PAGE, MOST_COMPARED = 30, 50, 4

router = APIRouter(prefix="/staff/lab")


def registry_of(request: Request) -> RunRegistry:
    return RunRegistry(request.app.state.settings)


async def _access(worker: WorkerState, account: Account) -> RunAccess:
    async with worker.database.read() as db:
        return await access_of(db, account)


async def own_run(
    request: Request, worker: WorkerState, account: Account, name: str
) -> tuple[RunFolder, Status]:
    folder = registry_of(request).find(name)
    status = await asyncio.to_thread(folder.status) if folder else None
    if not (folder and status and (await _access(worker, account)).allows(status)):
        raise HTTPException(404, "You have no run of that name.")
    return folder, status


def may_delete(status: Status, account: Account) -> bool:
    return status.started_by in ("", account.username)


def _to_swap(folder: RunFolder, status: Status) -> list[str]:
    try:
        return [] if status.state.is_under_way else folder.models_to_swap()
    except UserError:
        return []  # A damaged run must still open, to be deleted.


@router.get("")
async def runs_page(
    request: Request, worker: Worker, account: Researcher, number: PageNumber = 1
) -> Response:
    statuses = await asyncio.to_thread(registry_of(request).statuses)
    access = await _access(worker, account)
    runs = [(name, status) for name, status in statuses.items() if access.allows(status)]
    end = number * RUNS_A_PAGE
    shown = runs[end - RUNS_A_PAGE : end]
    return page(request, "staff/lab/runs.html", runs=shown, number=number, more=len(runs) > end)


@router.get("/-/compare")
async def compare_runs(
    request: Request,
    worker: Worker,
    account: Researcher,
    run: Annotated[list[str] | None, Query()] = None,
) -> Response:
    if not 2 <= len(names := [*dict.fromkeys(run or ())]) <= MOST_COMPARED:
        raise UserError(f"Tick from 2 to {MOST_COMPARED} runs to compare.")
    runs = [await own_run(request, worker, account, name) for name in names]
    found = await asyncio.to_thread(compared, [folder for folder, _ in runs])
    statuses = dict(zip(names, (status for _, status in runs), strict=True))
    return page(request, "staff/lab/compare.html", runs=statuses, found=found)


@router.get("/{name}")
async def run_page(
    request: Request, worker: Worker, account: Researcher, name: str, number: PageNumber = 1
) -> Response:
    folder, status = await own_run(request, worker, account, name)
    if from_htmx(request):
        if not status.state.is_under_way:
            return Response(headers={"HX-Refresh": "true"})
        return page(request, "staff/lab/status.html", name=name, run=status)
    made, end = await asyncio.to_thread(folder.stored_report), number * ITEMS_A_PAGE
    items = made.listed if made else ()
    response = page(
        request,
        "staff/lab/run.html",
        name=name,
        run=status,
        may_delete=may_delete(status, account),
        to_swap=await asyncio.to_thread(_to_swap, folder, status),
        made=made,
        items=items[end - ITEMS_A_PAGE : end],
        number=number,
        more=len(items) > end,
    )
    response.headers["Content-Security-Policy"] = FIGURES_POLICY
    return response


@router.get("/{name}/transcript")
async def transcript_page(
    request: Request, worker: Worker, account: Researcher, name: str, item: str = ""
) -> Response:
    folder, status = await own_run(request, worker, account, name)
    made = await asyncio.to_thread(folder.stored_report)
    listed = made.listed if made else ()
    if (place := next((n for n, entry in enumerate(listed) if entry.id == item), None)) is None:
        return go_to(request, f"/staff/lab/{name}")
    record = await asyncio.to_thread(folder.items.at, listed[place].offset)
    return page(
        request,
        "staff/lab/transcript.html",
        name=name,
        run=status,
        listed=listed[place],
        it=await asyncio.to_thread(lambda: folder.experiment().transcript(record)),
        before=listed[place - 1] if place else None,
        after=listed[place + 1] if place + 1 < len(listed) else None,
    )


@router.get("/{name}/report.html")
async def report_file(request: Request, worker: Worker, account: Researcher, name: str) -> Response:
    folder, _ = await own_run(request, worker, account, name)
    if not folder.page.is_file():
        raise HTTPException(404, "This run has no report yet.")
    return FileResponse(folder.page, filename=f"{name}.html")
