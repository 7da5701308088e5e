"""A study's ethics pack."""

from fastapi import APIRouter, Request, Response

from app.staff.studies import store
from app.staff.studies.lifecycle import sound_design
from app.staff.studies.readers import readers_of
from app.staff.studies.versions import frozen_versions
from app.study.amendments.pooling import in_versions
from app.study.conditions.arm_words import arms_in_words
from app.study.languages import day_in, translator
from app.web.access import Researcher, Worker
from app.web.pages import page
from app.web.staff.owned import own_study

router = APIRouter(prefix="/staff/studies/{slug}")


@router.get("/ethics")
async def ethics_pack(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        design = await sound_design(db, study, request.app.state.settings)
        versions = await frozen_versions(db, study) if store.takes_amendments(study) else []
        unmasked = sorted(each.stored.version for each in versions if not each.design.masking)
        return page(
            request,
            "staff/study/ethics.html",
            study=study,
            protocol=await store.protocol_in(db, study),
            design=design,
            arms=arms_in_words(design.tutors),
            versions=versions,
            unmasked_versions=unmasked and in_versions(unmasked),
            provider=design.provider or worker.destination,
            readers=await readers_of(db, study),
            translate=translator(design.language),
            until=design.keep_until and day_in(design.language, design.keep_until),
            database="SQLite" if worker.database.is_sqlite else "Postgres",
        )
