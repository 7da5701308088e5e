"""Would a lesson work? Try the database and the model as a lesson uses them."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from app.classroom.sight import why_it_cannot_see
from app.clock import utc_now
from app.db.database import Database
from app.db.migrate import copies_before_upgrades, needs_migrating
from app.db.tables import Study, StudyState
from app.errors import UserError
from app.files.mistakes import Mistakes
from app.llm.chat import LASTING_FAULTS, PASSING_FAULTS, Call, Ending, Message, ModelSettings
from app.llm.connect import connect
from app.llm.faults import ADVICE
from app.llm.provider import Provider
from app.llm.reasoning import without_reasoning
from app.render.wording import listed
from app.settings import Settings
from app.staff.studies.store import design_now
from app.study.demo import demo_design
from app.tutor.conversation import Conversation
from app.tutor.fast.serving import local_tracer
from app.tutor.turn import take_turn

SHUTDOWN_NOTICE = timedelta(days=90)
_EVERY_CALL_FAILS = (PASSING_FAULTS | LASTING_FAULTS) - {Ending.TIMEOUT}


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "warning", "failed"]
    detail: str


async def check_everything(settings: Settings) -> list[Finding]:
    findings = []
    checks = {"database": _check_database, "model": _check_model, "images": _check_images}
    if settings.embedded or settings.fast_tracer:  # Otherwise, nothing says that it will be used.
        checks["tracer"] = _check_fast_tracer
    for check, examine in checks.items():
        try:
            async for finding in examine(settings):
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


async def _check_model(settings: Settings) -> AsyncIterator[Finding]:
    if settings.embedded:
        from app.llm.embedded.weights import ready_weights

        detail = "None is set, so the embedded model tutors: a demo, unfit for a study."
        yield Finding("provider", "warning", f"{detail} Set OPENAI_API_KEY to use one.")
        if ready_weights(settings.model_name) is None:
            detail = f"{settings.model_name} is not ready yet. `stratl serve` will prepare it."
            yield Finding("model", "warning", detail)
            return

    async with contextlib.aclosing(connect(settings)) as provider:
        design = demo_design(settings)
        tutor = design.tutor("V1")
        conversation = Conversation(design.problems[0], design.greeting, (), "How do I start?")
        turn = await take_turn(provider, tutor, conversation, lambda text: None)
        last = [*turn.calls.values()][-1]
        if turn.ending is not Ending.COMPLETE:
            check = "model" if turn.reply or turn.ending in _EVERY_CALL_FAILS else "tracer"
            trouble = _trouble(turn.ending, last)
            yield Finding(check, "failed", f"{settings.model_name}: {trouble}")
            return
        assert turn.assessment
        if not settings.embedded:
            yield Finding("provider", "ok", "It answers, and accepts the key.")
        wait = f"its first word came after {last.first_token_ms} ms"
        yield Finding("model", "ok", f"{last.model or settings.model_name} replies; {wait}.")
        if call := turn.assessment.call:
            yield Finding("tracer", "ok", f"It answered in {call.total_ms} ms.")
        if any(without_reasoning(call.text) != call.text for call in turn.calls.values()):
            detail = (
                "It writes its reasoning into its replies. Students never see that, but they wait "
                "for it. Turn reasoning off at the model's server, or take another model."
            )
            yield Finding("model", "warning", detail)
        if refused := sorted({name for call in turn.calls.values() for name in call.refused}):
            detail = f"It refuses {', '.join(refused)}. Calls go without, and their records say so."
            yield Finding("model", "warning", detail)
        if not settings.embedded:
            async for finding in _check_lasting(provider, tutor.model, last.model):
                yield finding


async def _check_images(settings: Settings) -> AsyncIterator[Finding]:
    if settings.embedded or not (models := await _said_to_take_images(settings)):
        return
    async with contextlib.aclosing(connect(settings)) as provider:
        for name, slugs in sorted(models.items()):
            cause = await why_it_cannot_see(provider, settings, name)
            sends = f"It is sent sketches in {listed(slugs)}."
            if cause:
                yield Finding("images", "failed", f"{cause} {sends}")
            else:
                yield Finding("images", "ok", f"{name} sees them. {sends}")


async def _said_to_take_images(settings: Settings) -> dict[str, list[str]]:
    """Each such model, with the studies that say so and are not closed."""
    database, models = Database(settings), defaultdict(list)
    try:
        async with database.writer.begin() as connection:
            if await connection.run_sync(needs_migrating):
                return {}
        async with database.read() as db:
            going = select(Study).where(Study.state != StudyState.CLOSED).order_by(Study.slug)
            for study in (await db.scalars(going)).all():
                with contextlib.suppress(UserError, Mistakes):  # A draft that cannot run yet.
                    for name in (await design_now(db, study, settings)).image_models:
                        models[name].append(study.slug)
    except (DBAPIError, UserError):
        return {}  # The database's own check tells of it.
    finally:
        await database.aclose()
    return models


async def _check_fast_tracer(settings: Settings) -> AsyncIterator[Finding]:
    tracer = await asyncio.wrap_future(local_tracer(settings.fast_tracer).prepare())
    yield Finding("tracer", "ok", f"The fast tracer loads, with the weights {tracer.name}.")


async def _check_lasting(
    provider: Provider, model: ModelSettings, reported: str | None
) -> AsyncIterator[Finding]:
    """Will the model last a long conversation, and a study that is months away?"""
    known = await provider.listed_models()
    last_day = known.get(model.name) or known.get(reported or "") or ""
    with contextlib.suppress(TypeError, ValueError):
        shutdown = date.fromisoformat(last_day[:10])
        if shutdown - utc_now().date() <= SHUTDOWN_NOTICE:
            detail = f"{model.name} shuts down on {shutdown}. Set STRATL_MODEL to another."
            yield Finding("model", "warning", detail)

    filler = "We are checking how much text this model can read at once. " * 600
    prompt = [Message(role="user", content=f"{filler}Reply with the word OK.")]
    call = await provider.complete(prompt, model, timeout=provider.reply_timeout)
    if call.prompt_cut or call.ending in (Ending.REJECTED, Ending.TOO_LONG):
        detail = "It cannot read a whole lesson. Raise its context length to 16,000 tokens or more."
        yield Finding("model", "warning", detail)


def _trouble(ending: Ending, call: Call) -> str:
    advice = ADVICE.get(ending, "Its answer could not be used. Try another STRATL_MODEL.")
    return f"{advice} ({call.error})" if call.error else advice
