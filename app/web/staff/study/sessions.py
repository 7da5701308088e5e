"""A researcher searches their studies' transcripts, and reads any turn with its trace."""

import asyncio
import contextlib
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response
from sqlalchemy import select

from app.classroom.worker.state import WorkerState
from app.db.events import Act
from app.db.reading_log import note_lines_read, note_transcript_read
from app.db.tables import Account, DesignVersion, Participant, SchoolClass, Session, Study
from app.export.marks import decisions_of
from app.export.versions import versions_of
from app.files.decoding import storable
from app.moments.votes import marked_in_session
from app.scoring.review import ratings_to_show
from app.staff.studies import transcripts
from app.staff.studies.store import is_own, own_studies, protocol_in
from app.web.access import Researcher, Worker
from app.web.pages import page
from app.web.staff.owned import PageNumber, own_study

router = APIRouter(prefix="/staff")

MAX_SEARCH_LENGTH = 200
"""Characters in a search of the chats."""
Typed = Annotated[str, Query(max_length=MAX_SEARCH_LENGTH)]


@router.get("/sessions")
async def session_list(
    request: Request,
    worker: Worker,
    account: Researcher,
    number: PageNumber = 1,
    study: Typed = "",
    condition: Typed = "",
    words: Typed = "",
) -> Response:
    async with worker.database.read() as db:
        own = await own_studies(db, account)
    chosen = [found.id for found in own if study in ("", found.slug)]
    values = await _search(worker, account, chosen, condition, words, number)
    values["asked"]["study"] = study
    slugs = {found.slug: found.slug for found in own}
    return page(request, "staff/sessions.html", slugs=slugs, **values)


@router.get("/studies/{slug}/sessions")
async def study_sessions(
    request: Request,
    worker: Worker,
    account: Researcher,
    slug: str,
    number: PageNumber = 1,
    condition: Typed = "",
    words: Typed = "",
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await protocol_in(db, study)
    values = await _search(worker, account, [study.id], condition, words, number)
    return page(request, "staff/study/sessions.html", study=study, protocol=protocol, **values)


async def _search(
    worker: WorkerState,
    account: Account,
    study_ids: list[int],
    condition: str,
    words: str,
    number: int,
) -> dict[str, Any]:
    search = transcripts.Search(study_ids, storable(condition), storable(words.strip()))
    # One search at a time, since each reads every message, and a lesson needs the other core.
    in_turn = worker.searching if words else contextlib.nullcontext()
    async with in_turn, worker.database.snapshot() as db:
        rows, more = await transcripts.sessions(db, number, search)
        ids = [session.id for session, *_ in rows]
        used = select(Session.condition).join(DesignVersion, DesignVersion.id == Session.design_id)
        used = used.where(DesignVersion.study_id.in_(study_ids), Session.condition != "").distinct()
        conditions = sorted(await db.scalars(used))
        matches = await transcripts.first_matches(db, ids, search)
        statuses = await transcripts.statuses(db, ids, worker.clock())
    await note_lines_read(worker.database, Act(account, worker.clock()), [*matches], "in a search")
    return {
        "rows": rows,
        "more": more,
        "number": number,
        "statuses": statuses,
        "matches": matches,
        "turns_a_page": transcripts.TURNS_A_PAGE,
        "asked": {"condition": search.condition, "words": search.words},
        "conditions": {name: name for name in conditions},
    }


@router.get("/sessions/{session_id}")
async def session_page(
    request: Request,
    worker: Worker,
    account: Researcher,
    session_id: Annotated[str, Path(pattern=r"^\w{1,64}$")],
    number: PageNumber = 1,
) -> Response:
    async with worker.database.snapshot() as db:
        own = select(Session).join(DesignVersion, DesignVersion.id == Session.design_id).join(Study)
        session = await db.scalar(own.where(Session.id == session_id, is_own(account)))
        if session is None or not session.condition:
            raise HTTPException(404)
        found = await transcripts.transcript(db, worker.designs, session, number)
        status = (await transcripts.statuses(db, [session.id], worker.clock()))[session.id]
        ratings = await ratings_to_show(db, session, account)
        participant = await db.get_one(Participant, session.participant_id)
        school_class = await db.get_one(SchoolClass, participant.class_id)
        study = await db.get_one(Study, school_class.study_id)
        protocol = await protocol_in(db, study)
        marked = await marked_in_session(db, session.id)
        versions, marks = await versions_of(db, study.id, pilot=True), []
        if found.answers:
            mark = partial(
                (await decisions_of(db, study.id)).mark,
                versions.boxes[session.design_id, session.problem],
            )
            marks = [await asyncio.to_thread(mark, attempt.text) for attempt in found.answers]
    await note_transcript_read(worker.database, Act(account, worker.clock()), session.id)
    return page(
        request,
        "staff/session.html",
        study=study,
        protocol=protocol,
        transcript=found,
        ending=status,
        number=number,
        ratings=ratings,
        participant=participant,
        marked=marked,
        marks=marks,
        score_name=versions.score_name,
    )
