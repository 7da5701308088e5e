"""The forms of a study's design. They edit the same protocol as its file."""

import asyncio
import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act
from app.db.studies import is_demo
from app.db.tables import Study
from app.errors import UserError
from app.files.mistakes import MistakeAt, Mistakes, checked
from app.staff.materials.kinds import CONDITION_KIND, PROBLEM_KIND, STRATEGY_KIND
from app.staff.materials.store import items, names
from app.staff.studies import limits, store
from app.staff.studies.versions import Amendment, amendment_to
from app.study.amendments.changes import differences
from app.study.built_in_texts import in_every_language
from app.study.check import study_warnings
from app.study.conditions.arm_words import ArmsInWords, arms_in_words
from app.study.design import Design
from app.study.power import PowerEstimate, power_of
from app.study.protocol import LIMITS, Protocol
from app.web.access import Researcher, Worker
from app.web.forms import Submitted
from app.web.pages import go_to, page
from app.web.staff.owned import own_study
from app.web.staff.study.drafts import steps_in
from app.web.staff.study.own_problems import problem_fields
from app.web.staff.study.picture import picture_of
from app.web.staff.study.step_form import place_in
from app.web.staff.study.study_form import (
    as_shown,
    as_written,
    from_form,
    in_a_step,
    outcomes_in,
    own_problems,
    reshaped,
    to_form,
)
from app.web.staff.study.told import Told, design_told
from app.web.staff.study.trial_needs import TrialNeed, trial_needs
from app.web.staff.study.wait_table import WaitTable, wait_table
from app.web.staff.workbench.editors import Review
from app.web.staff.workbench.strategy_form import Written

router = APIRouter(prefix="/staff/studies/{slug}/design")


@dataclass
class StudyReview(Review[Protocol]):
    design: Design | None = None
    estimate: PowerEstimate | None = None
    needs: Sequence[TrialNeed] = ()
    arms: ArmsInWords | None = None
    told: Told | None = None
    waits: WaitTable | None = None
    amendment: Amendment | None = None


@router.get("")
async def design_page(request: Request, worker: Worker, account: Researcher, slug: str) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        protocol = await store.protocol_in(db, study)
        shown = to_form(await _as_students_get_it(request, db, study, protocol))
        shown["lessons"].open(place_in(request.query_params.get("step", "")))
        return page(
            request,
            "staff/study/design.html",
            study=study,
            protocol=protocol,
            frozen=store.is_frozen(study),
            demo=is_demo(study),
            outdated=await _outdated(request, db, study, protocol),
            review=await _review(request, worker, db, study, shown),
            opened=study.revision,
            opened_limits=limits.as_text(protocol),
            saved="saved" in request.query_params,
            **await _fields(db, shown),
        )


@router.post("/rows")
async def change_rows(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    shown, added = reshaped(form)
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        values = await _fields(db, shown, added, form.text("action"))
    frozen = store.is_frozen(study)
    return page(request, "staff/study/fields.html", study=study, frozen=frozen, **values)


@router.post("/check")
async def check(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        refresh = bool(form.text("refresh"))
        review = await _review(request, worker, db, study, from_form(form), refresh)
    shown = review.written
    followed: dict[str, Any] = {"drawn": picture_of(shown), "outcomes": outcomes_in(shown)}
    return page(
        request, "staff/study/checked.html", study=study, review=review, written=shown, **followed
    )


@router.post("/save")
async def save(
    request: Request, worker: Worker, account: Researcher, slug: str, form: Submitted
) -> Response:
    async with worker.database.read() as db:
        study = await own_study(db, account, slug)
        refresh, reviewed = bool(form.text("refresh")), study.revision
        review = await _review(request, worker, db, study, from_form(form), refresh)
    if review.value is None or review.design is None:
        raise UserError("To save, first mend what the checks found. Nothing is lost.")
    async with worker.database.write() as db:
        was_frozen, study = store.is_frozen(study), await own_study(db, account, slug)
        await store.lock(db, study)
        same = {form.text("opened"), str(reviewed)} == {str(study.revision)}
        if not same or was_frozen != store.is_frozen(study):
            raise UserError(
                "This study was changed elsewhere after you opened it. Open it in another tab, "
                "and make your changes there. They are still on this page."
            )
        opened = {key: form.text(f"opened-{key}") for key in LIMITS}
        stored = await store.protocol_in(db, study)
        protocol = limits.with_latest_limits(review.value, opened, stored)
        act, confirmed = Act(account, worker.clock()), bool(form.text("embedded"))
        await store.change(
            db, study, protocol, review.design, act, form.text("reason"),
            embedded_confirmed=confirmed,
        )  # fmt: skip
    if review.amendment:
        return go_to(request, f"/staff/studies/{slug}", taken=True)
    if study.slug != slug:
        return go_to(request, f"/staff/studies/{study.slug}/design?saved", taken=True)
    return page(
        request,
        "staff/study/saved.html",
        opened=study.revision,
        opened_limits=limits.as_text(review.value),  # The page still shows these.
        saved=True,
    )


async def _review(
    request: Request,
    worker: Worker,
    db: AsyncSession,
    study: Study,
    shown: Written,
    refresh: bool = False,
) -> StudyReview:
    settings = request.app.state.settings
    try:
        protocol = await asyncio.to_thread(checked, Protocol, as_written(shown))
        design = await store.design_for(db, protocol, settings, study, refresh=refresh)
    except Mistakes as mistakes:
        found = [MistakeAt(in_a_step(shown, each.place), str(each)) for each in mistakes.found]
        return StudyReview(shown, mistakes=found)
    review = StudyReview(
        shown,
        protocol,
        design=design,
        arms=arms_in_words(design.help_by_condition),
        told=design_told(design),
        waits=wait_table(design),
    )
    warnings = study_warnings(protocol, design, worker.clock().date())
    review.warnings = await asyncio.to_thread(list, warnings)
    review.estimate = await asyncio.to_thread(power_of, protocol)
    review.needs = await trial_needs(request, db, worker.designs, study, design)
    if store.takes_amendments(study):
        review.amendment = await amendment_to(db, study, design)
    return review


async def _as_students_get_it(
    request: Request, db: AsyncSession, study: Study, protocol: Protocol
) -> Protocol:
    if not store.is_frozen(study):
        return protocol.translated()
    design = await store.design_now(db, study, request.app.state.settings)
    texts = {"assent": design.assent, "purpose": design.purpose}
    return protocol.model_copy(update={**texts, "questionnaire": design.questionnaire.items})


async def _outdated(
    request: Request, db: AsyncSession, study: Study, protocol: Protocol
) -> list[str]:
    """What would differ if a frozen study were made afresh, from today's materials and settings."""
    settings = request.app.state.settings
    with contextlib.suppress(Mistakes):
        if store.takes_amendments(study):
            afresh = await store.design_for(db, protocol, settings)
            return differences(await store.design_now(db, study, settings), afresh)
    return []


async def _fields(
    db: AsyncSession, shown: Written, added: str = "", action: str = ""
) -> dict[str, Any]:
    problems, own = (await items(db, PROBLEM_KIND)).values(), own_problems(shown)
    in_use = {row["strategy"]: row["strategy"] for row in shown["conditions"]}
    titles = {saved.name: f"{saved.value.title} (grade {saved.value.grade})" for saved in problems}
    titles |= {name: f"{own[name].get('title')} (this study's own)" for name in own}
    # A file may name a problem in any case.
    named = (name for step in steps_in(shown["lessons"].lessons) for name in step.problems or ())
    titles |= {name: titles[name.lower()] for name in named if name.lower() in titles}
    return {
        "written": shown,
        "drawn": picture_of(shown),
        "outcomes": outcomes_in(shown),
        "own_problems": {name: problem_fields(problem) for name, problem in own.items()},
        "added": added,
        "action": action,
        "as_shown": as_shown,
        "built_in": in_every_language(),
        "conditions": await names(db, CONDITION_KIND),
        "strategies": in_use | await names(db, STRATEGY_KIND),
        "problems": titles,
    }
