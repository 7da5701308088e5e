"""The page of each step that is no chat, what those pages send, and the last page."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response

from app.classroom.chat.closing import finish
from app.classroom.chat.messages import set_hand
from app.classroom.entry.login import check_seat
from app.classroom.refusals import Reason, Refusal
from app.classroom.seat import Seat
from app.classroom.steps import view as pages
from app.classroom.steps.moving import read_on, skip_to
from app.classroom.steps.questions import hand_in_test, save_draft, submit_questionnaire
from app.classroom.steps.view import StepView, step_state, view_reading, view_step
from app.classroom.steps.work import SentWork, save_work
from app.classroom.worker.state import WorkerState
from app.web.access import Student, Worker, anyone, keep_seat, seat_of, sign_out
from app.web.cookies import held_link
from app.web.failures import ELSEWHERE
from app.web.pages import from_htmx, go_to, own_page, page

router = APIRouter()

Visit = Annotated[int, Query(ge=0, lt=2**31)]
Typed = Annotated[str, Form()]
# How many milliseconds ago the words were typed, since a tablet's clock may be wrong.
Age = Annotated[int, Query(ge=0, lt=2**40)]
HandIn = Callable[[WorkerState, Seat, Mapping[str, str], int | None], Awaitable[str | None]]

_TEMPLATES = {pages.PRETEST: "test", pages.POSTTEST: "test"}


@router.get("/step")
@router.get(f"/{pages.PAGE}")
@router.get(f"/{pages.PROBLEM}")
@router.get(f"/{pages.WAIT}")
@router.get(f"/{pages.PRETEST}")
@router.get(f"/{pages.POSTTEST}")
@router.get(f"/{pages.QUESTIONNAIRE}")
async def show_step(request: Request, worker: Worker, seat: Student) -> Response:
    step = await view_step(worker, seat)
    if request.url.path.rpartition("/")[2] != step.page:
        return go_to(request, f"/{step.page}")
    return step_page(request, worker, seat, step)


@router.post(f"/{pages.PRETEST}")
@router.post(f"/{pages.POSTTEST}")
async def hand_in(
    request: Request, worker: Worker, seat: Student, step: Visit | None = None
) -> Response:
    if step is None:  # A page that names no step must at least be for this test.
        shown = await view_step(worker, seat)
        step = shown.visit if request.url.path.endswith(f"/{shown.page}") else 0
    return await _take(request, worker, seat, hand_in_test, step)


@router.post(f"/{pages.QUESTIONNAIRE}")
async def submit(
    request: Request, worker: Worker, seat: Student, step: Visit | None = None
) -> Response:
    return await _take(request, worker, seat, submit_questionnaire, step)


@router.post("/step/answers")
async def save_answers(
    request: Request, worker: Worker, seat: Student, step: Visit, age: Age = 0
) -> Response:
    try:
        await save_draft(worker, seat, await _typed(request), step, timedelta(milliseconds=age))
    except Refusal as refusal:
        return _refused(request, refusal)
    return Response(status_code=204)


@router.post("/step/reading")
async def read_as(request: Request, worker: Worker, seat: Student, answer: Typed = "") -> Response:
    return page(request, "student/read_as.html", value=await view_reading(worker, seat, answer))


@router.post(f"/{pages.PAGE}")
async def read_page(request: Request, worker: Worker, seat: Student, step: Visit) -> Response:
    await read_on(worker, seat, step)
    return await _onward(request, worker, seat)


@router.post(f"/{pages.PROBLEM}")
async def work_on_problem(
    request: Request,
    worker: Worker,
    seat: Student,
    check: Typed = "",
    hint: Annotated[int, Form(ge=0, lt=2**31)] = 0,
    done: Typed = "",
    age: Age = 0,
) -> Response:
    """`done` is Finish or Next problem, on a page that has no script."""
    typed = await _typed(request)
    since = timedelta(milliseconds=age)
    written = typed.get("working"), typed.get("answer")
    sent = SentWork(*written, bool(check), hint, since, typed.get("working.sketch"))
    try:
        work = await save_work(worker, seat, sent)
    except Refusal as refusal:
        return _refused(request, refusal)
    if done:
        await finish(worker, seat, None)
    if from_htmx(request):
        return page(request, "student/work_update.html", work=work)
    return go_to(request, "/step")


@router.post("/step/here")
async def step_is_open(request: Request, worker: Worker, seat: Student, step: Visit) -> Response:
    """A page's question every few seconds: what has changed?"""
    state = await step_state(worker, seat, step)
    worker.attendance.note(seat, worker.clock())
    return page(request, "student/step_update.html", state=state)


@router.post("/step/hand")
async def raise_hand(request: Request, worker: Worker, seat: Student, down: Typed = "") -> Response:
    await set_hand(worker, seat, up=not down)
    return Response(status_code=204) if from_htmx(request) else go_to(request, "/step")


@router.post("/step/skip")
async def skip(request: Request, worker: Worker, seat: Student, to: Typed = "") -> Response:
    await skip_to(worker, seat, to)
    return await _onward(request, worker, seat)


@router.get("/thanks", dependencies=[Depends(anyone)])
async def thanks_page(request: Request, worker: Worker) -> Response:
    response = page(request, "student/thanks.html", later="later" in request.query_params)
    if link := held_link(request):
        response = go_to(request, f"{link}{'&' if '?' in link else '?'}done")
    if seat := seat_of(request):
        try:
            await check_seat(worker, seat)
            return go_to(request, "/step")
        except Refusal as refusal:
            if refusal.reason not in (Reason.ALL_DONE, Reason.LATER):
                raise
        sign_out(request, response)
    return response


def step_page(
    request: Request,
    worker: WorkerState,
    seat: Seat,
    step: StepView,
    status: int = 200,
    **values: object,
) -> Response:
    own = Seat(step.session_id, seat.token)
    worker.attendance.note(own, worker.clock())
    values = {"reason": None, "support": None, "answers": step.draft} | values
    template = f"student/{_TEMPLATES.get(step.page, step.page)}.html"
    response = own_page(request, template, step.owner, status, step=step, **values)
    if own != seat_of(request):
        keep_seat(request, response, own)
    return response


async def _typed(request: Request) -> dict[str, str]:
    """The ticked boxes of one name become one value, with spaces between."""
    values = defaultdict(list)
    async with request.form() as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                values[name].append(value)
    return {name: " ".join(own) for name, own in values.items()}


def _refused(request: Request, refusal: Refusal) -> Response:
    if refusal.reason in ELSEWHERE:
        raise refusal
    template = "student/refused.html" if from_htmx(request) else "failure.html"
    return page(request, template, 422, reason=refusal.reason, support=refusal.support)


async def _take(
    request: Request, worker: WorkerState, seat: Seat, take: HandIn, visit: int | None
) -> Response:
    answers = await _typed(request)
    try:
        support = await take(worker, seat, answers, visit)
    except Refusal as refusal:
        if refusal.reason in ELSEWHERE:
            raise
        why = {"reason": refusal.reason, "support": refusal.support}
        step = await view_step(worker, seat)
        return step_page(request, worker, seat, step, 422, answers=answers, **why)
    return await _onward(request, worker, seat, support)


async def _onward(
    request: Request, worker: WorkerState, seat: Seat, support: str | None = None
) -> Response:
    """To the following step, or out if that was the student's last for today."""
    try:
        await check_seat(worker, Seat(seat.session_id, seat.token))
        following, is_last = "/step", False
    except Refusal as refusal:
        following, is_last = ELSEWHERE[refusal.reason], True
    if support:
        values = {"support": support, "following": following}
        async with worker.database.quick_read() as db:
            owner, _ = await pages.known_as(db, seat.session_id)
        response = own_page(request, "student/support.html", owner, 200, **values)
    else:
        response = go_to(request, following, taken=True)
    if is_last:
        sign_out(request, response)
    return response
