"""A study's ethics pack."""

from fastapi import APIRouter, Request, Response

from app.db.tables import SchoolClass
from app.staff import studies
from app.staff.classes import own_classes
from app.staff.lifecycle import sound_design
from app.staff.scoring.setup import raters_of
from app.staff.team import accounts
from app.study.languages import day_in, translator
from app.web.access import Researcher, Room
from app.web.pages import page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.get("/ethics")
async def ethics_pack(request: Request, room: Room, account: Researcher, slug: str) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
        design = await sound_design(db, study, request.app.state.settings)
        members = await studies.researchers_of(db, study)
        classes = await own_classes(db, account, SchoolClass.study_id == study.id)
        return page(
            request,
            "staff/study/ethics.html",
            study=study,
            protocol=await studies.protocol_in(db, study),
            design=design,
            frozen=studies.takes_amendments(study),
            provider=design.provider or room.destination,
            researchers=[it.username for it in await accounts(db) if it.id in members],
            teachers=sorted({teacher.username for it in classes for teacher in it.teachers}),
            raters=[it.username for it in await raters_of(db, study)],
            translate=translator(design.language),
            until=design.keep_until and day_in(design.language, design.keep_until),
            database="SQLite" if room.database.is_sqlite else "Postgres",
        )
