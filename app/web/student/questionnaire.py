"""The questions before and after the chat, and the last page."""

from fastapi import APIRouter, Depends, Request, Response

from app.classroom.closing import submit_questionnaire, view_questionnaire
from app.classroom.login import check_seat
from app.classroom.refusals import Refusal
from app.classroom.room import Classroom
from app.classroom.seat import Seat
from app.classroom.sittings import hand_in, view_sitting
from app.study.questions import Sitting
from app.web.access import Room, Student, anyone, sign_out
from app.web.failures import ELSEWHERE
from app.web.pages import go_to, page

router = APIRouter()


@router.get("/questionnaire")
async def questionnaire_page(request: Request, room: Room, seat: Student) -> Response:
    view = await view_questionnaire(room, seat)
    return page(request, "student/questionnaire.html", view=view, answers={}, reason=None)


@router.post("/questionnaire")
async def submit(request: Request, room: Room, seat: Student) -> Response:
    answers = await _answers(request)
    try:
        support = await submit_questionnaire(room, seat, answers)
    except Refusal as refusal:
        if refusal.reason in ELSEWHERE:
            raise
        values = {"view": await view_questionnaire(room, seat), "answers": answers}
        return page(request, "student/questionnaire.html", 422, reason=refusal.reason, **values)
    return await _onward(request, room, seat, "/posttest", support)


def _add_routes(sitting: Sitting) -> None:
    @router.get(f"/{sitting}")
    async def sitting_page(request: Request, room: Room, seat: Student) -> Response:
        view = await view_sitting(room, seat, sitting)
        return page(request, "student/sitting.html", view=view, answers={}, reason=None)

    @router.post(f"/{sitting}")
    async def submit_sitting(request: Request, room: Room, seat: Student) -> Response:
        answers = await _answers(request)
        try:
            support = await hand_in(room, seat, sitting, answers)
        except Refusal as refusal:
            if refusal.reason in ELSEWHERE:
                raise
            values = {"view": await view_sitting(room, seat, sitting), "answers": answers}
            return page(request, "student/sitting.html", 422, reason=refusal.reason, **values)
        return await _onward(request, room, seat, "/chat", support)


_add_routes("pretest")
_add_routes("posttest")


@router.get("/thanks", dependencies=[Depends(anyone)])
async def thanks_page(request: Request) -> Response:
    return page(request, "student/thanks.html", later="later" in request.query_params)


async def _answers(request: Request) -> dict[str, str]:
    async with request.form() as form:
        return {item: value for item, value in form.items() if isinstance(value, str)}


async def _onward(
    request: Request, room: Classroom, seat: Seat, following: str, support: str | None
) -> Response:
    """To the following page, or out if that was the student's last for today."""
    try:
        await check_seat(room, seat)
        is_last = False
    except Refusal as refusal:
        following, is_last = ELSEWHERE[refusal.reason], True
    if support:
        response = page(request, "student/support.html", support=support, following=following)
    else:
        response = go_to(request, following)
    if is_last:
        sign_out(response, request)
    return response
