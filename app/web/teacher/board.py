"""The board's page, and what its stream and its polling ask for."""

import json
import time
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from fastapi.sse import format_sse_event

from app.classroom.board.controls import MAX_NOTICE_LENGTH, blindness, obstacle
from app.classroom.board.plan import step_to_end, students_by_step, with_steps_in_use
from app.classroom.board.tiles import Doing
from app.classroom.board.view import Board, view_board
from app.classroom.worker.state import WorkerState
from app.db.database import UNAVAILABLE
from app.db.retention import is_past
from app.loop import uninterrupted
from app.staff.classes.store import has_class
from app.staff.studies.store import protocol_in
from app.web.access import Author, Worker, account_of
from app.web.pages import event_stream, page, render
from app.web.protection import BOARD_POLICY
from app.web.staff.owned import own_class, require_own_class

router = APIRouter(prefix="/staff/classes/{class_id}/board")

# A stream ends this soon after its teacher signs out, or is taken off the class.
CHECK_ACCESS_SECONDS = 10.0


@router.get("")
async def board_page(request: Request, worker: Worker, account: Author, class_id: str) -> Response:
    async with worker.database.read() as db:
        summary = await own_class(db, account, class_id)
        board = await view_board(db, worker.designs, class_id, worker.clock())
        response = page(
            request,
            "teacher/board/page.html",
            school_class=summary.school_class,
            title=(await protocol_in(db, summary.study)).title,
            obstacle=await obstacle(worker, db, summary.study),
            not_blind=await blindness(worker, db, summary.study),
            first=_Screen(request).update(board),
            max_notice_length=MAX_NOTICE_LENGTH,
        )
    response.headers["Content-Security-Policy"] = BOARD_POLICY
    return response


@router.get("/updates")
async def board_updates(
    request: Request, worker: Worker, account: Author, class_id: str
) -> Response:
    async with worker.database.quick_read() as db:
        await own_class(db, account, class_id)
        board = await view_board(db, worker.designs, class_id, worker.clock())
    return JSONResponse(_Screen(request).update(board))


@router.get("/stream")
async def board_stream(
    request: Request, worker: Worker, account: Author, class_id: str
) -> Response:
    await require_own_class(worker, account, class_id)
    return event_stream(_events(request, worker, class_id))


async def _events(request: Request, worker: WorkerState, class_id: str) -> AsyncIterator[bytes]:
    """The first is whole, so a board that comes back has missed nothing."""
    screen, sent, checked_at = _Screen(request), None, time.monotonic()
    with worker.watches.follow(class_id) as (watch, listener):
        while not worker.signals.closed:
            if time.monotonic() > checked_at + CHECK_ACCESS_SECONDS:
                if not await uninterrupted(_may_still_watch(request, worker, class_id)):
                    return
                checked_at = time.monotonic()
            if watch.board and watch.board is not sent:
                sent = watch.board
                yield format_sse_event(data_str=json.dumps(screen.update(sent)))
            await listener.wait(0.5)


async def _may_still_watch(request: Request, worker: WorkerState, class_id: str) -> bool:
    try:
        account = await account_of(request)
        async with worker.database.quick_read() as db:
            return bool(account and await has_class(db, account, class_id))
    except UNAVAILABLE:
        return False


class _Screen:
    """What one page has been sent, so that only the parts that change are drawn and sent again."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._shown: dict[str, tuple[str, dict[str, Any]]] = {}

    def update(self, board: Board) -> dict[str, Any]:
        heading, tiles = board.heading, sorted(board.tiles, key=lambda tile: tile.order)
        lesson = {
            "class_id": heading.class_id,
            "lesson": heading.lesson,
            "paused": heading.paused,
            "has_begun": any(tile.has_begun for tile in tiles),
        }
        steps, students = with_steps_in_use(heading.plan, tiles), students_by_step(tiles)
        is_under_way = any(tile.is_in_lesson for tile in tiles)
        plan = {
            "class_id": heading.class_id,
            "plan": steps,
            "students": students,
            "is_over": not is_under_way and any(tile.doing is Doing.DONE for tile in tiles),
        }
        ending = {
            "has_steps": bool(steps.steps),
            "ending": step_to_end(steps, students),
            "students": students,
        }
        notice: dict[str, Any] = {"class_id": heading.class_id, "notice": heading.notice}
        if heading.notice:
            notice["shown_to"] = sum(tile.gets_notices for tile in tiles)
            notice["present"] = sum(tile.doing not in (Doing.NOT_IN, Doing.DONE) for tile in tiles)
        counts = {
            "flagged": sum(bool(tile.flags) for tile in tiles),
            "doing": Counter(tile.doing for tile in tiles),
            "unshown": heading.codes - len(tiles),
        }
        state = {
            "is_open": heading.is_open,
            "is_over": heading.is_open and is_past(heading.keep_until, board.at),
            "disk_full": self._request.app.state.worker.database.is_full,
        }
        parts: dict[str, tuple[str, dict[str, Any]]] = {
            "steps": ("steps", lesson | ending),
            "plan": ("plan", plan),
            "step-list": ("step_list", plan),
            "state": ("state", lesson | state),
            "sent-notice": ("sent_notice", notice),
            "rules-alone": (
                "rules_alone",
                {"why": self._request.app.state.worker.reader.hindrance},
            ),
            "counts": ("counts", counts),
            **{tile.participant_id: ("tile", {"tile": tile}) for tile in tiles},
        }
        update: dict[str, Any] = {
            "at": round(board.at.timestamp() * 1000),
            "parts": {
                name: render(self._request, f"teacher/board/{template}.html", **values)
                for name, (template, values) in parts.items()
                if self._shown.get(name) != (template, values)
            },
        }
        if list(parts) != list(self._shown):
            update["order"] = [tile.participant_id for tile in tiles]
        self._shown = parts
        return update
