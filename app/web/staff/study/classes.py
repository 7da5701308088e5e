"""A study's classes. A teacher sees their own, and nothing of consent."""

from fastapi import APIRouter, Request, Response

from app.classroom.board.release import hold_lesson_back, open_next_lesson
from app.db.events import Act
from app.db.receipts import is_repeat
from app.db.studies import lock_class
from app.db.tables import Role, SchoolClass
from app.staff.accounts.team import accounts
from app.staff.classes import store
from app.staff.classes.covariate_columns import Wanted
from app.staff.classes.covariates import coverage_of
from app.staff.studies.store import is_frozen, protocol_in
from app.staff.studies.transcripts import statuses
from app.web.access import Author, Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import address_of, go_to, page
from app.web.staff.owned import own_class, own_study
from app.web.stale_forms import refuse_stale
from app.web.teacher.controls import Acting

router = APIRouter(prefix="/staff")


@router.get("/studies/{slug}/classes")
async def study_classes(
    request: Request, worker: Worker, account: Researcher, slug: str
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        of_study, protocol = SchoolClass.study_id == study.id, await protocol_in(db, study)
        return page(
            request,
            "staff/study/classes.html",
            study=study,
            protocol=protocol,
            frozen=is_frozen(study),
            coverage=await coverage_of(db, study, Wanted.by(protocol)),
            classes=await store.own_classes(db, account, of_study, rehearsals=True),
            withdrawn="withdrawn" in request.query_params,
        )


@router.post("/studies/{slug}/classes")
async def add_empty_class(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        study, act = await own_study(db, account, slug), Act(account, worker.clock())
        school_class = await store.add_empty_class(db, study, form.text("name"), act)
    return go_to(request, f"/staff/classes/{school_class.id}", taken=True)


@router.get("/classes")
async def class_list(request: Request, worker: Worker, account: Author) -> Response:
    async with worker.database.read() as db:
        return page(request, "staff/class/list.html", classes=await store.own_classes(db, account))


@router.get("/classes/{class_id}")
async def class_page(request: Request, worker: Worker, account: Author, class_id: str) -> Response:
    async with worker.database.read() as db:
        summary = await own_class(db, account, class_id)
        protocol, researchers_part = await protocol_in(db, summary.study), None
        if account.role == Role.RESEARCHER:
            students = await store.participants_of(db, summary.school_class)
            session_ids = [session.id for _, session in students if session]
            researchers_part = {
                "students": students,
                "statuses": await statuses(db, session_ids, worker.clock()),
                "teachers": [other for other in await accounts(db) if other.role == Role.TEACHER],
            }
    return page(
        request,
        "staff/class/page.html",
        summary=summary,
        study=summary.study,
        protocol=protocol,
        more=researchers_part,
        address=address_of(request, ""),
        saved="saved" in request.query_params,
        removed="removed" in request.query_params,
    )


@router.post("/classes/{class_id}/settings")
async def set_class(
    request: Request, worker: Worker, account: Researcher, class_id: str, form: Submitted
) -> Response:
    async with worker.database.write() as db:
        school_class = (await own_class(db, account, class_id)).school_class
        await lock_class(db, school_class.id)
        summary, act = await own_class(db, account, class_id), Act(account, worker.clock())
        refuse_stale(form, "This class's name or teachers", summary.settings)
        await store.set_class(db, summary, form.text("name"), form.all("teacher"), act)
    return _saved(request, class_id)


@router.post("/classes/{class_id}/consent")
async def set_consent(
    request: Request, worker: Worker, account: Researcher, class_id: str, form: Submitted
) -> Response:
    # Only what was changed on the page, so that one left open undoes nobody else's work.
    ticked, was_ticked = {*form.all("consent")}, {*form.all("had_consent")}
    async with worker.database.write() as db:
        summary, act = await own_class(db, account, class_id), Act(account, worker.clock())
        students = await store.participants_of(db, summary.school_class)
        changed = [student for student, _ in students if student.id in ticked ^ was_ticked]
        consents = [(student, student.id in ticked) for student in changed]
        await store.record_consent(db, summary.study, consents, act)
    return _saved(request, class_id)


@router.post("/classes/{class_id}/release")
async def release(
    request: Request, worker: Worker, account: Author, act: Acting, class_id: str, form: Submitted
) -> Response:
    """`lesson` is the one that the page showed as open, so that an older tab skips none."""
    async with worker.database.write() as db:
        summary = await own_class(db, account, class_id)
        school_class = await lock_class(db, summary.school_class.id)
        is_current = form.number("lesson") in (None, school_class.open_lesson + 1)
        if not await is_repeat(db, class_id, act) and is_current:
            if form.text("hold"):
                hold_lesson_back(db, school_class, act)
            else:
                await open_next_lesson(db, school_class, await protocol_in(db, summary.study), act)
    return Response(status_code=204) if form.text("stay") else _saved(request, class_id)


def _saved(request: Request, class_id: str) -> Response:
    return go_to(request, f"/staff/classes/{class_id}?saved", taken=True)
