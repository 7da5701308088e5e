"""The questions before and after the chat, and the last page."""

from fastapi import APIRouter, Depends, Request, Response

from app.classroom.closing import submit_questionnaire, view_questionnaire
from app.classroom.login import check_seat
from app.classroom.refusals import Reason, Refusal
from app.classroom.room import Classroom
from app.classroom.seat import Seat
from app.classroom.sittings import hand_in, view_sitting
from app.study.questions import Sitting
from app.web.access import Room, Student, anyone, seat_of, sign_out
from app.web.failures import ELSEWHERE
from app.web.pages import go_to, own_page, page

router = APIRouter()


@router.get("/questionnaire")
async def questionnaire_page(request: Request, room: Room, seat: Student) -> Response:
    view = await view_questionnaire(room, seat)
    return _form_page(request, seat, "questionnaire", view=view, answers={})


@router.post("/questionnaire")
async def submit(request: Request, room: Room, seat: Student) -> Response:
    answers = await _answers(request)
    try:
        support = await submit_questionnaire(room, seat, answers)
    except Refusal as refusal:
        if refusal.reason in ELSEWHERE:
            raise
        values = {"view": await view_questionnaire(room, seat), "answers": answers}
        return _form_page(request, seat, "questionnaire", refusal, **values)
    return await _onward(request, room, seat, "/posttest", support)


def _add_routes(sitting: Sitting) -> None:
    @router.get(f"/{sitting}")
    async def sitting_page(request: Request, room: Room, seat: Student) -> Response:
        view = await view_sitting(room, seat, sitting)
        return _form_page(request, seat, "sitting", view=view, answers={})

    @router.post(f"/{sitting}")
    async def submit_sitting(request: Request, room: Room, seat: Student) -> Response:
        answers = await _answers(request)
        try:
            support = await hand_in(room, seat, sitting, answers)
        except Refusal as refusal:
            if refusal.reason in ELSEWHERE:
                raise
            values = {"view": await view_sitting(room, seat, sitting), "answers": answers}
            return _form_page(request, seat, "sitting", refusal, **values)
        return await _onward(request, room, seat, "/chat", support)


_add_routes("pretest")
_add_routes("posttest")


@router.get("/thanks", dependencies=[Depends(anyone)])
async def thanks_page(request: Request, room: Room) -> Response:
    if seat := seat_of(request):
        try:
            await check_seat(room, seat)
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
    request: Request, room: Classroom, seat: Seat, following: str, support: str | None
) -> Response:
    """To the following page, or out if that was the student's last for today."""
    try:
        await check_seat(room, seat)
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
