"""A rater's pages. Nothing in them, or in their addresses, tells a session or its condition."""

from fastapi import APIRouter, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.reading_log import note_transcript_read
from app.db.tables import Account, Purpose, Rating, Study
from app.scoring.blind import blind_transcript, marks_of, marks_to_settle
from app.scoring.desk import desks_of, own_ratings
from app.scoring.guess import arms_to_guess, set_guess
from app.scoring.marking import Marking, is_locked
from app.scoring.queue import next_rating
from app.scoring.rubric import MAX_NAME_LENGTH, MAX_RSMS, Marked, counts_rsms
from app.scoring.setup import scoring_of, sees_conditions
from app.staff.studies.store import protocol_in
from app.web.access import Scorer, Worker
from app.web.forms import Submitted
from app.web.pages import go_to, page
from app.web.staff.owned import own_rating, study_to_score

router = APIRouter(prefix="/staff")


@router.get("/scoring")
async def desk_page(request: Request, worker: Worker, account: Scorer) -> Response:
    async with worker.database.read() as db:
        desks = await desks_of(db, account, worker.clock())
    return page(request, "staff/scoring/desk.html", desks=desks)


@router.post("/scoring/{key}/next")
async def next_transcript(request: Request, worker: Worker, account: Scorer, key: str) -> Response:
    async with worker.database.read() as db:
        study = await study_to_score(db, account, key)
    return await to_next_transcript(request, worker, study, account)


@router.get("/ratings/{rating_id}")
async def rating_page(
    request: Request, worker: Worker, account: Scorer, rating_id: str
) -> Response:
    async with worker.database.snapshot() as db:
        rating, study = await own_rating(db, account, Rating, rating_id)
        transcript = await blind_transcript(db, worker.designs, rating.session_id)
        response = page(
            request,
            "staff/scoring/rating.html",
            transcript=transcript,
            rating_id=rating.id,
            place=[*await own_ratings(db, study, account)].index(rating.id) + 1,
            marks=await marks_of(db, rating),
            arms=await arms_to_guess(db, worker.designs, rating),
            guess=rating.guess,
            finished=rating.finished_at is not None,
            locked=is_locked(rating),
            settling=rating.purpose == Purpose.SETTLING,
            others=await marks_to_settle(db, rating),
            labelling=(await scoring_of(db, study)).label_turns and bool(transcript.features),
            with_rsms=counts_rsms(transcript.problem),
            score_name=(await protocol_in(db, study)).score_name,
            max_rsms=MAX_RSMS,
            max_name=MAX_NAME_LENGTH,
        )
    act = Act(account, worker.clock())
    await note_transcript_read(worker.database, act, rating.session_id, blind="to score it, blind")
    return response


@router.post("/ratings/{rating_id}/marks")
async def save_mark(worker: Worker, account: Scorer, rating_id: str, form: Submitted) -> Response:
    kind, number, value = form.text("kind"), form.number("number") or 0, form.text("value")
    known = form.text("known").split("\n") if form.all("known") else []
    async with worker.database.write() as db:
        marking, _ = await _marking(db, worker, account, rating_id)
        if kind == "guess":
            await set_guess(db, worker.designs, marking.rating, value)
        elif kind == "removed_rsm":
            await marking.remove_rsm(number, known)
        else:
            await marking.mark(Marked(kind, number, value.strip(), form.number("turn")), known)
    return Response(status_code=204)


@router.post("/ratings/{rating_id}/finish")
async def finish_rating(
    request: Request, worker: Worker, account: Scorer, rating_id: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        marking, study = await _marking(db, worker, account, rating_id)
        await marking.finish(set(form.text("found").split()), form.number("rsms") or 0)
    return await to_next_transcript(request, worker, study, account)


async def _marking(
    db: AsyncSession, worker: WorkerState, rater: Account, rating_id: str
) -> tuple[Marking, Study]:
    rating, study = await own_rating(db, rater, Rating, rating_id, lock=True)
    transcript = await blind_transcript(db, worker.designs, rating.session_id)
    return Marking(db, rating, transcript, worker.clock()), study


async def to_next_transcript(
    request: Request, worker: WorkerState, study: Study, rater: Account
) -> Response:
    if rating_id := await next_rating(worker.database, study, rater, worker.clock()):
        return go_to(request, f"/staff/ratings/{rating_id}", taken=True)
    return await leave_scoring(request, worker, study, rater)


async def leave_scoring(
    request: Request, worker: WorkerState, study: Study, rater: Account
) -> Response:
    """Its own researcher goes back to the study. Other raters must not learn which it is."""
    async with worker.database.read() as db:
        is_own = await sees_conditions(db, study, rater)
    path = f"/staff/studies/{study.slug}/scoring" if is_own else "/staff/scoring"
    return go_to(request, path, taken=True)
