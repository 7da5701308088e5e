"""Would a lesson work? Try the database and the model as a lesson uses them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence

from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.model_checkup import Finding, StudyToCheck, check_models
from app.db.database import Database
from app.db.leftovers import copies_before_upgrades
from app.db.migrate import needs_migrating
from app.db.studies import classes_of, is_demo
from app.db.tables import Participant, Study, StudyState
from app.errors import UserError
from app.llm.connect import connect
from app.llm.provider import Provider
from app.safety.serving import local_reader
from app.settings import Settings
from app.staff.studies.lifecycle import sound_design
from app.study.demo import DEMO, demo_design
from app.study.fast_version import changed_fast_tracer
from app.tutor.fast.serving import local_tracer

_EMBEDDED = Finding(
    "provider",
    "warning",
    "None is set, so the embedded model tutors: a demo, unfit for a study. Set OPENAI_API_KEY to "
    "use one.",
)


async def check_everything(settings: Settings) -> list[Finding]:
    """The settings' model, as the demo's V1 uses it, and those of each study that is not closed."""
    demo = demo_design(settings)
    demo = demo.model_copy(update={"conditions": demo.conditions[:1]})
    studies = [StudyToCheck(DEMO, demo, 0), *await _studies_going(settings)]
    checks = {"database": _check_database(settings), "model": _connect_and_check(settings, studies)}
    if settings.fast_tracer or any(study.design.uses_fast_tracer for study in studies):
        checks["tracer"] = _check_fast_tracer(settings, studies)
    checks["safety"] = _check_safety(settings)
    return await _findings_of(checks)


async def check_study(provider: Provider, settings: Settings, study: StudyToCheck) -> list[Finding]:
    """The same for one study, through a running server's provider."""
    checks = {"database": _check_database(settings), "safety": _check_safety(settings)}
    if study.design.uses_fast_tracer:
        checks["tracer"] = _check_fast_tracer(settings, [study])
    checks["model"] = check_models(provider, settings, [study])
    embedded = [_EMBEDDED] if settings.embedded and study.design.calls_own_provider else []
    return embedded + await _findings_of(checks)


async def to_check(db: AsyncSession, study: Study, settings: Settings) -> StudyToCheck:
    # Those who have come by a link so far say nothing of how many will come at once.
    classes = [each.id for each in await classes_of(db, study) if not each.by_link]
    real = Participant.class_id.in_(classes)
    counted = select(func.count()).where(real, Participant.withdrawn_at.is_(None))
    # The demo's spare codes are nobody's class.
    sizes = [0] if is_demo(study) else await db.scalars(counted.group_by(Participant.class_id))
    return StudyToCheck(study.slug, await sound_design(db, study, settings), max(sizes, default=0))


async def _findings_of(checks: Mapping[str, AsyncIterator[Finding]]) -> list[Finding]:
    findings = []
    for check, examination in checks.items():
        try:
            async for finding in examination:
                findings.append(finding)
        except UserError as error:
            findings.append(Finding(check, "failed", " ".join(str(error).split())))
    return findings


async def _check_database(settings: Settings) -> AsyncIterator[Finding]:
    database = Database(settings)
    try:
        async with database.writer.begin() as connection:
            behind = await connection.run_sync(needs_migrating)
    except DBAPIError as error:
        raise database.unusable(error) from None
    finally:
        await database.aclose()
    tables = "`stratl serve` will make or update its tables" if behind else "it is up to date"
    yield Finding("database", "ok", f"{database} works, and {tables}.")
    if copies := copies_before_upgrades(settings.data_dir):
        detail = "They hold students' words, so delete them once the upgrade has proved good."
        yield Finding("database", "warning", f"{copies[0].parent} holds old copies. {detail}")


async def _connect_and_check(
    settings: Settings, studies: Sequence[StudyToCheck]
) -> AsyncIterator[Finding]:
    has_own = True
    if settings.embedded:
        from app.llm.embedded.weights import ready_weights

        yield _EMBEDDED
        if not (has_own := ready_weights(settings.model_name) is not None):
            detail = f"{settings.model_name} is not ready yet. `stratl serve` will prepare it."
            yield Finding("model", "warning", detail)
            studies = [study for study in studies if not study.design.calls_own_provider]
    used = {model.provider for study in studies for _, model in study.design.called}
    async with contextlib.aclosing(connect(settings, own=has_own)) as provider:
        async for finding in check_models(provider, settings, studies):
            yield finding
        for (name, host), other in provider.others.items():
            if name not in used:
                yield await _check_unused(other, f"{name} ({host})")


async def _check_unused(provider: Provider, label: str) -> Finding:
    untried = "No study names one of its models, so none was tried."
    if await provider.listed_models():
        return Finding("provider", "ok", f"{label} lists its models. {untried}")
    detail = f"{label} gave no list of models. Check its address and key. {untried}"
    return Finding("provider", "warning", detail)


async def _studies_going(settings: Settings) -> list[StudyToCheck]:
    studies = []
    # The database's own check tells of any trouble with it.
    with contextlib.suppress(DBAPIError, UserError):
        async with contextlib.aclosing(Database(settings)) as database:
            async with database.writer.begin() as connection:
                if await connection.run_sync(needs_migrating):
                    return []
            async with database.read() as db:
                going = select(Study).where(Study.state != StudyState.CLOSED).order_by(Study.slug)
                for study in (await db.scalars(going)).all():
                    with contextlib.suppress(UserError):  # A draft that cannot run yet.
                        studies += [] if is_demo(study) else [await to_check(db, study, settings)]
    return studies


async def _check_safety(settings: Settings) -> AsyncIterator[Finding]:
    """It fetches the encoder, if need be. A lesson works without it, so that is no failure."""
    alone = "The safety flag has its rules alone, which miss most worrying messages."
    if not (reader := local_reader(settings.safety_encoder)).is_on:
        yield Finding("safety", "ok", f"STRATL_SAFETY_ENCODER is off. {alone}")
        return
    try:
        await asyncio.wrap_future(reader.prepare())
    except UserError as error:
        yield Finding("safety", "warning", f"{alone} {' '.join(str(error).split())}")
    else:
        yield Finding("safety", "ok", "The safety flag's encoder loads, and reads as it should.")


async def _check_fast_tracer(
    settings: Settings, studies: Sequence[StudyToCheck]
) -> AsyncIterator[Finding]:
    for study in studies:
        if changed := changed_fast_tracer(study.design.tutors.values(), settings.fast_tracer):
            detail = (
                f"No student can start {study.slug}: {changed}. Put STRATL_FAST_TRACER or the "
                "release back, or amend the design with --refresh, which splits those conditions."
            )
            # A server may keep an old study open, and be sound for the others.
            yield Finding("tracer", "warning" if len(studies) > 1 else "failed", detail)
    try:
        tracer = await asyncio.wrap_future(local_tracer(settings.fast_tracer).prepare())
    except UserError as error:
        tracers = {steering.tracer for study in studies for steering in study.design.steerings}
        if settings.fast_tracer or "fast" in tracers:
            raise
        effect = "A lesson works without it, but more early starts are wasted."
        yield Finding("tracer", "warning", f"{' '.join(str(error).split())} {effect}")
    else:
        yield Finding("tracer", "ok", f"The fast tracer loads, with the weights {tracer.name}.")
