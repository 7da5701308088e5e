"""The questions before and after the chat, and the last page."""

from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import APIRouter, Depends, Request, Response

from app.classroom.chat.closing import submit_questionnaire, view_questionnaire
from app.classroom.entry.login import check_seat
from app.classroom.entry.pre_post_tests import hand_in, view_sitting
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.worker.state import WorkerState
from app.study.questions import SITTINGS
from app.web.access import Student, Worker, anyone, seat_of, sign_out
from app.web.failures import ELSEWHERE
from app.web.pages import go_to, own_page, page

router = APIRouter()


def _add_form(
    path: str,
    template: str,
    view: Callable[[WorkerState, Seat], Awaitable[object]],
    take: Callable[[WorkerState, Seat, dict[str, str]], Awaitable[str | None]],
    following: str,
) -> None:
    @router.get(path)
    async def form_page(request: Request, worker: Worker, seat: Student) -> Response:
        return _form_page(request, seat, template, view=await view(worker, seat), answers={})

    @router.post(path)
    async def submit(request: Request, worker: Worker, seat: Student) -> Response:
        async with request.form() as form:
            answers = {item: value for item, value in form.items() if isinstance(value, str)}
        try:
            support = await take(worker, seat, answers)
        except Refusal as refusal:
            if refusal.reason in ELSEWHERE:
                raise
            shown = await view(worker, seat)
            return _form_page(request, seat, template, refusal, view=shown, answers=answers)
        return await _onward(request, worker, seat, following, support)


_add_form("/questionnaire", "questionnaire", view_questionnaire, submit_questionnaire, "/posttest")
for sitting in SITTINGS:
    view, take = partial(view_sitting, sitting=sitting), partial(hand_in, sitting=sitting)
    _add_form(f"/{sitting}", "sitting", view, take, "/chat")


@router.get("/thanks", dependencies=[Depends(anyone)])
async def thanks_page(request: Request, worker: Worker) -> Response:
    if seat := seat_of(request):
        try:
            await check_seat(worker, seat)
            return go_to(request, "/chat")
        except Refusal as refusal:
            if refusal.reason not in (Reason.ALL_DONE, Reason.POSTTEST_LATER):
                raise
    return page(request, "student/thanks.html", later="later" in request.query_params)


def _form_page(
    request: Request, seat: Seat, name: str, refusal: Refusal | None = None, **values: object
) -> Response:
    values["reason"] = refusal.reason if refusal else None
    values["support"] = refusal.support if refusal else None
    status = 422 if refusal else 200
    return own_page(request, f"student/{name}.html", seat.session_id, status, **values)


async def _onward(
    request: Request, worker: WorkerState, seat: Seat, following: str, support: str | None
) -> Response:
    """To the following page, or out if that was the student's last for today."""
    try:
        await check_seat(worker, seat)
        is_last = False
    except Refusal as refusal:
        following, is_last = ELSEWHERE[refusal.reason], True
    if support:
        values = {"support": support, "following": following}
        response = own_page(request, "student/support.html", seat.session_id, 200, **values)
    else:
        response = go_to(request, following, taken=True)
    if is_last:
        sign_out(request, response)
    return response
