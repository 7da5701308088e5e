"""The review of answers. Nothing in it, or in its address, tells a student, class or condition."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act
from app.db.tables import Account, Role, Run, Study
from app.export.marks import DECIDED
from app.export.versions import versions_of
from app.safety.masking import masked
from app.scoring.answer_review import ANSWERS_A_PAGE, review_of
from app.scoring.deciding import SentDecision, decide
from app.scoring.desk import blind_title
from app.scoring.setup import scoring_of, sees_conditions, studies_to_score
from app.staff.studies.store import own_studies, protocol_in
from app.web.access import Scorer, Worker
from app.web.forms import Submitted
from app.web.pages import page
from app.web.staff.owned import PageNumber

router = APIRouter(prefix="/staff/scoring/{key}/answers")


@router.get("")
async def review_page(
    request: Request,
    worker: Worker,
    account: Scorer,
    key: str,
    pilot: bool = False,
    question: str = "",
    number: PageNumber = 1,
) -> Response:
    async with worker.database.snapshot() as db:
        study, run = await _to_review(db, account, key, pilot)
        versions = await versions_of(db, study.id, pilot=True)
        questions = await review_of(db, study, versions, run, worker.clock())
        is_researcher = await sees_conditions(db, study, account)
        protocol = await protocol_in(db, study) if is_researcher else None
    # Values are stored unmasked, to be marked. Only researchers could export them so.
    has_masking = any(design.masking for design in versions.designs.values())
    return page(
        request,
        "staff/scoring/answers.html",
        key=key,
        pilot=pilot,
        title=blind_title(study),
        study=study if is_researcher else None,
        protocol=protocol,
        questions=[each for each in questions if question in ("", each.keyed.name)],
        chosen=question,
        number=number,
        decided=DECIDED,
        a_page=ANSWERS_A_PAGE,
        masked=masked if has_masking and not is_researcher else None,
    )


@router.post("/marks")
async def save_decision(worker: Worker, account: Scorer, key: str, form: Submitted) -> Response:
    sent = SentDecision(*map(form.text, ("id", "question", "answer", "decision", "known")))
    async with worker.database.write() as db:
        study, run = await _to_review(db, account, key, bool(form.text("pilot")))
        await decide(db, study, run, account, Act(account, worker.clock()), sent)
    return Response(status_code=204)


async def _to_review(
    db: AsyncSession, account: Account, key: str, pilot: bool
) -> tuple[Study, Run]:
    run = Run.PILOT if pilot else Run.MAIN
    for study in await own_studies(db, account) if account.role == Role.RESEARCHER else ():
        if study.key == key:
            return study, run
    for study in await studies_to_score(db, account):
        if study.key == key and (not pilot or (await scoring_of(db, study)).with_pilot):
            return study, run
    raise HTTPException(404, "These answers are not yours to review.")
