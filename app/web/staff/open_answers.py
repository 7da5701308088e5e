"""A rater's page for an open answer. Nothing in it tells a student, a test or a condition."""

from fastapi import APIRouter, Request, Response

from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.reading_log import note_transcript_read
from app.db.tables import Account, OpenRating, Purpose, Study
from app.errors import UserError
from app.scoring.open_answers import (
    answer_rated,
    give_points,
    next_open_rating,
    own_open_ratings,
    read_points,
)
from app.web.access import Scorer, Worker
from app.web.forms import Submitted
from app.web.pages import go_to, page
from app.web.staff.owned import own_rating, study_to_score
from app.web.staff.rating import leave_scoring
from app.web.stale_forms import refuse_stale

router = APIRouter(prefix="/staff")


@router.post("/scoring/{key}/next-answer")
async def next_answer(request: Request, worker: Worker, account: Scorer, key: str) -> Response:
    async with worker.database.read() as db:
        study = await study_to_score(db, account, key)
    return await _to_next(request, worker, study, account)


@router.get("/open-answers/{rating_id}")
async def open_answer_page(
    request: Request, worker: Worker, account: Scorer, rating_id: str
) -> Response:
    async with worker.database.snapshot() as db:
        rating, study = await own_rating(db, account, OpenRating, rating_id)
        answer = await answer_rated(db, study, rating)
        own = [*await own_open_ratings(db, study, account)]
    act, what = Act(account, worker.clock()), "an open answer, to score it, blind"
    await note_transcript_read(worker.database, act, rating.session_id, blind=what)
    place, settling = own.index(rating.id), rating.purpose == Purpose.SETTLING
    return page(
        request,
        "staff/scoring/open_answer.html",
        key=study.key,
        rating_id=rating.id,
        place=place + 1,
        previous=own[place - 1] if place else "",
        question=answer and answer.keyed.question,
        text=answer and answer.text,
        sketch=answer and answer.sketch,
        points=rating.points,
        others=[each.points for each in answer.independent] if answer and settling else [],
    )


@router.post("/open-answers/{rating_id}")
async def save_points(
    request: Request, worker: Worker, account: Scorer, rating_id: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        rating, study = await own_rating(db, account, OpenRating, rating_id, lock=True)
        if not (answer := await answer_rated(db, study, rating)):
            raise UserError("This answer or its guide has changed, so nothing was saved. Reload.")
        points = read_points(form.text("points"), answer)
        if points != rating.points:  # Or it was sent again, after an answer that never came.
            refuse_stale(form, "Your points", rating.points)
            give_points(answer, rating, points, worker.clock())
    return await _to_next(request, worker, study, account)


async def _to_next(request: Request, worker: WorkerState, study: Study, rater: Account) -> Response:
    if rating_id := await next_open_rating(worker.database, study, rater, worker.clock()):
        return go_to(request, f"/staff/open-answers/{rating_id}", taken=True)
    return await leave_scoring(request, worker, study, rater)
