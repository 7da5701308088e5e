"""A study's ethics pack."""

from fastapi import APIRouter, Request, Response

from app.staff import studies
from app.staff.lifecycle import sound_design
from app.staff.readers import readers_of
from app.staff.versions import frozen_versions
from app.study.arm_words import arms_in_words
from app.study.languages import day_in, translator
from app.study.pooling import in_versions
from app.web.access import Researcher, Room
from app.web.pages import page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.get("/ethics")
async def ethics_pack(request: Request, room: Room, account: Researcher, slug: str) -> Response:
    async with room.database.read() as db:
        study = await own_study(db, account, slug)
        design = await sound_design(db, study, request.app.state.settings)
        versions = await frozen_versions(db, study) if studies.takes_amendments(study) else []
        unmasked = sorted(each.stored.version for each in versions if not each.design.masking)
        return page(
            request,
            "staff/study/ethics.html",
            study=study,
            protocol=await studies.protocol_in(db, study),
            design=design,
            arms=arms_in_words(design.tutors),
            versions=versions,
            unmasked_versions=unmasked and in_versions(unmasked),
            provider=design.provider or room.destination,
            readers=await readers_of(db, study),
            translate=translator(design.language),
            until=design.keep_until and day_in(design.language, design.keep_until),
            database="SQLite" if room.database.is_sqlite else "Postgres",
        )
