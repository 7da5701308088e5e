"""The questions before and after the chat, and the last page."""

from fastapi import APIRouter, Depends, Request, Response

from app.classroom.chat.closing import submit_questionnaire, view_questionnaire
from app.classroom.entry.login import check_seat
from app.classroom.entry.pre_post_tests import hand_in, view_sitting
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.worker.state import WorkerState
from app.study.questions import Sitting
from app.web.access import Student, Worker, anyone, seat_of, sign_out
from app.web.failures import ELSEWHERE
from app.web.pages import go_to, own_page, page

router = APIRouter()


@router.get("/questionnaire")
async def questionnaire_page(request: Request, worker: Worker, seat: Student) -> Response:
    view = await view_questionnaire(worker, seat)
    return _form_page(request, seat, "questionnaire", view=view, answers={})


@router.post("/questionnaire")
async def submit(request: Request, worker: Worker, seat: Student) -> Response:
    answers = await _answers(request)
    try:
        support = await submit_questionnaire(worker, seat, answers)
    except Refusal as refusal:
        if refusal.reason in ELSEWHERE:
            raise
        values = {"view": await view_questionnaire(worker, seat), "answers": answers}
        return _form_page(request, seat, "questionnaire", refusal, **values)
    return await _onward(request, worker, seat, "/posttest", support)


def _add_routes(sitting: Sitting) -> None:
    @router.get(f"/{sitting}")
    async def sitting_page(request: Request, worker: Worker, seat: Student) -> Response:
        view = await view_sitting(worker, seat, sitting)
        return _form_page(request, seat, "sitting", view=view, answers={})

    @router.post(f"/{sitting}")
    async def submit_sitting(request: Request, worker: Worker, seat: Student) -> Response:
        answers = await _answers(request)
        try:
            support = await hand_in(worker, seat, sitting, answers)
        except Refusal as refusal:
            if refusal.reason in ELSEWHERE:
                raise
            values = {"view": await view_sitting(worker, seat, sitting), "answers": answers}
            return _form_page(request, seat, "sitting", refusal, **values)
        return await _onward(request, worker, seat, "/chat", support)


_add_routes("pretest")
_add_routes("posttest")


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
    values |= {"reason": refusal and refusal.reason, "support": refusal and refusal.support}
    return own_page(
        request, f"student/{name}.html", seat.session_id, 422 if refusal else 200, **values
    )


async def _answers(request: Request) -> dict[str, str]:
    async with request.form() as form:
        return {item: value for item, value in form.items() if isinstance(value, str)}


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
