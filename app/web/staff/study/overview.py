"""A researcher's studies: make one, see it and its ethics pack, preview it, open it, close it."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from app.content.figure_files import MAX_FILE_BYTES
from app.db.events import Act
from app.db.studies import current_version, is_demo
from app.db.tables import Account, Role, SchoolClass, StudyState
from app.errors import UserError
from app.files.mistakes import Mistakes, checked
from app.llm.endpoint import is_gateway, runs_its_models
from app.scoring.waiting import waiting_answers
from app.settings import EMBEDDED
from app.staff.accounts.team import accounts
from app.staff.classes.covariate_columns import ARM, Wanted
from app.staff.classes.covariates import coverage_of
from app.staff.classes.store import own_classes
from app.staff.studies import lifecycle, store
from app.staff.studies.erasure import delete_draft
from app.staff.studies.lifecycle import sound_design
from app.staff.studies.readers import readers_of
from app.staff.studies.unfinished import unfinished_in
from app.staff.studies.versions import frozen_versions
from app.study.amendments.pooling import in_versions
from app.study.check import study_warnings
from app.study.codes import printed
from app.study.conditions.arm_words import arms_in_words
from app.study.gallery import PAPER, TEMPLATES, for_embedded_model, load_template
from app.study.hosts import host_of, models_by_host, moved_hosts
from app.study.languages import LANGUAGES, day_in, translator
from app.study.open_link import USUAL_MAX_PARTICIPANTS
from app.study.power import power_of
from app.study.protocol import Protocol
from app.web.access import Researcher, Worker
from app.web.figures import imported
from app.web.forms import Submitted
from app.web.pages import address_of, go_to, page, yaml_file
from app.web.staff.owned import own_study
from app.web.staff.study.picture import picture_of
from app.web.staff.study.study_form import to_form
from app.web.staff.study.told import design_told
from app.web.staff.study.trial_needs import trial_needs

router = APIRouter(prefix="/staff/studies")


@router.get("")
async def study_list(request: Request, worker: Worker, account: Researcher) -> Response:
    return await _list_page(request, worker, account)


@router.post("/-/new")
async def new_study(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    chosen = (language for language in LANGUAGES if language == form.text("language"))
    name = form.text("template") or PAPER
    template = await asyncio.to_thread(load_template, name, next(chosen, "en"))
    # The fast tracer reads only English.
    if request.app.state.settings.embedded and template.language == "en":
        template = for_embedded_model(template)
    title = form.text("title").strip() or template.title
    async with worker.database.write() as db:
        named = {"title": title, "slug": await store.free_slug(db, title)}
        try:
            protocol = checked(Protocol, template.written() | named)
        except Mistakes as mistakes:
            raise UserError(str(mistakes)) from None
        whence = "from the paper's study" if name == PAPER else f"from the template {template.slug}"
        await store.create(db, protocol, Act(account, worker.clock()), whence)
    return _to_study(request, protocol.slug)


@router.post("/-/import")
async def take_file(
    request: Request, worker: Worker, account: Researcher, form: Submitted
) -> Response:
    try:
        document = await imported(worker, form)
        protocol = await asyncio.to_thread(document.read, Protocol)
        async with worker.database.read() as db:
            with document.with_lines():
                await store.design_for(db, protocol, request.app.state.settings)
        slug = await _add(worker, account, protocol, protocol.slug, "from a file")
    except UserError as error:
        return await _list_page(request, worker, account, str(error))
    return _to_study(request, slug)


@router.get("/{slug}")
async def overview(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await store.protocol_in(db, study)
        classes = await own_classes(db, account, SchoolClass.study_id == study.id)
        codes = sum(summary.codes for summary in classes)
        if protocol.entry == "link":
            codes = protocol.max_participants or USUAL_MAX_PARTICIPANTS
        values: dict[str, Any] = {
            "versions": await frozen_versions(db, study),
            "unfinished": await unfinished_in(db, study, worker.clock()),
            "waiting": await waiting_answers(db, study, not store.is_frozen(study), worker.clock()),
            "members": await store.researchers_of(db, study),
            "researchers": [other for other in await accounts(db) if other.role == Role.RESEARCHER],
        }
        try:
            design = await store.design_now(db, study, request.app.state.settings)
            found = [*study_warnings(protocol, design, worker.clock().date())]
            values |= {
                "design": design,
                "mistake": "",
                "arms": arms_in_words(design.help_by_condition),
                "told": design_told(design),
                "needs": await trial_needs(request, db, worker.designs, study, design, codes),
            }
            values["warnings"] = [] if is_demo(study) else found
        except Mistakes as mistakes:
            values |= {"design": None, "mistake": str(mistakes), "warnings": [], "needs": []}
        running = values["design"]
        # A pilot runs as it was last saved, while the page shows what the settings now make.
        if study.state == StudyState.PILOT and (piloted := await current_version(db, study.id)):
            running = await worker.designs.get(db, piloted.id)
    return page(
        request,
        "staff/study/overview.html",
        study=study,
        protocol=protocol,
        frozen=store.is_frozen(study),
        demo=is_demo(study),
        classes=classes,
        codes=codes,
        link=address_of(request, f"/join/{study.slug}"),
        estimate=await asyncio.to_thread(power_of, protocol, codes),
        drawn=picture_of(to_form(protocol)),
        moved=moved_hosts(running, worker.hosts) if running else {},
        other_fast_tracer=worker.other_fast_tracer(running) if running else "",
        **values,
    )


@router.get("/{slug}/file")
async def give_file(worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        return yaml_file(study.slug, await store.file_of(db, study))


@router.post("/{slug}/copy")
async def copy(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await store.protocol_to_copy(db, study, request.app.state.settings)
    protocol = protocol.model_copy(update={"title": f"{protocol.title[:190]} (copy)"})
    return _to_study(request, await _add(worker, account, protocol, f"{slug}-copy", f"from {slug}"))


@router.post("/{slug}/state")
async def change_state(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    settings, act = request.app.state.settings, Act(account, worker.clock())
    async with worker.database.write() as db:
        study = await own_study(db, account, slug)
        await store.lock(db, study)
        # "End pilot" in an older tab would otherwise close the study that has opened since.
        if study.state not in (form.text("was") or study.state, form.text("state")):
            raise UserError(
                f"The study's state has changed to {study.state} since this page was loaded, so "
                "nothing was done. Reload it."
            )
        match form.text("state"):
            case StudyState.PILOT:
                await lifecycle.start_pilot(db, study, settings, act)
            case StudyState.OPEN:
                confirmed, seen = bool(form.text("embedded")), form.text("hash")
                await lifecycle.open_study(
                    db, study, settings, act, embedded_confirmed=confirmed, seen=seen
                )
            case StudyState.CLOSED:
                await lifecycle.close_study(db, study, act)
            case _:
                raise UserError("Choose a state: pilot, open or closed.")
    return _to_study(request, slug)


@router.post("/{slug}/preview")
async def preview(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    try:
        async with worker.database.write() as db:
            study, act = await own_study(db, account, slug), Act(account, worker.clock())
            settings, arm = request.app.state.settings, form.text("arm")
            code = await lifecycle.preview_code(db, study, settings, act, arm)
            language = (await store.protocol_in(db, study)).language
    except UserError:  # In a new tab. The overview says what to mend, and leads to it.
        return _to_study(request, slug)
    return go_to(request, f"/?lang={language}#{printed(code)}", taken=True)


@router.post("/{slug}/delete")
async def delete(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.write() as db:
        await delete_draft(db, await own_study(db, account, slug), Act(account, worker.clock()))
    return go_to(request, "/staff/studies", taken=True)


async def _add(
    worker: Worker, account: Account, protocol: Protocol, wanted: str, whence: str
) -> str:
    async with worker.database.write() as db:
        protocol = protocol.model_copy(update={"slug": await store.free_slug(db, wanted)})
        return (await store.create(db, protocol, Act(account, worker.clock()), whence)).slug


def _to_study(request: Request, slug: str) -> Response:
    return go_to(request, f"/staff/studies/{slug}", taken=True)


async def _list_page(
    request: Request, worker: Worker, account: Account, mistake: str = ""
) -> Response:
    async with worker.database.read() as db:
        studies = await store.own_studies(db, account)
        own = [(study, await store.protocol_in(db, study)) for study in studies]
    values = {"studies": own, "mistake": mistake, "most": MAX_FILE_BYTES, "templates": TEMPLATES}
    return page(request, "staff/study/list.html", 400 if mistake else 200, **values)


@router.get("/{slug}/ethics")
async def ethics_pack(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        design = await sound_design(db, study, request.app.state.settings)
        versions = await frozen_versions(db, study) if store.takes_amendments(study) else []
        unmasked = sorted(frozen.stored.version for frozen in versions if not frozen.design.masking)
        protocol = await store.protocol_in(db, study)
        named = [name for frozen in versions for name in frozen.design.listed_covariates]
        named += (await coverage_of(db, study, Wanted.by(protocol))).values
        sent_to = models_by_host(design, worker.hosts)
        outside = [host for host in sent_to if host != EMBEDDED]
        return page(
            request,
            "staff/study/ethics.html",
            study=study,
            protocol=protocol,
            covariates=[name for name in dict.fromkeys(named) if name != ARM],
            design=design,
            arms=arms_in_words(design.help_by_condition),
            told=design_told(design),
            versions=versions,
            unmasked_versions=in_versions(unmasked) if unmasked else "",
            sent_to=sent_to,
            provider=", ".join(outside) or EMBEDDED,
            gateways=[host for host in outside if is_gateway(host)],
            unknown_hosts=[
                host for host in outside if not (is_gateway(host) or runs_its_models(host))
            ],
            images_to={host_of(model, design, worker.hosts) for model in design.shown_images},
            readers=await readers_of(db, study),
            translate=translator(design.language),
            until=day_in(design.language, design.keep_until) if design.keep_until else None,
            database="SQLite" if worker.database.is_sqlite else "Postgres",
        )
