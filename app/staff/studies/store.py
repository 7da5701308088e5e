"""Make, find and change studies. Once one is frozen, a change is an amendment."""

import asyncio
import re
from collections.abc import Collection, Sequence
from itertools import count

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncSession

from app.content.check import texts_of
from app.db.events import Act, Kind
from app.db.figures import figure_mistakes, keep_bank_figures, whole_file
from app.db.studies import add_study, add_version, current_version, give_link_its_class, is_demo
from app.db.tables import (
    Account,
    Event,
    Member,
    Role,
    Study,
    StudyState,
)
from app.errors import UserError
from app.files.decoding import storable
from app.files.fields import SLUG
from app.files.mistakes import MistakeAt, Mistakes
from app.files.yaml_documents import MAX_YAML_BYTES
from app.settings import EMBEDDED, Settings
from app.staff.materials.store import library
from app.study.amendments.changes import differences
from app.study.assembly import make_design
from app.study.copying import as_it_was_frozen
from app.study.design import Design
from app.study.fast_version import pinned, pinned_version
from app.study.protocol import LIMITS, Protocol, protocol_of, stored_protocol
from app.text.words import folded
from app.tutor.fast.serving import local_tracer

MAX_REASON_LENGTH = 2000
"""Characters in the reason for an amendment."""


def is_own(account: Account) -> ColumnElement[bool]:
    """Of a researcher's studies. One that has no researchers is everyone's."""
    members = exists().where(Member.study_id == Study.id)
    own = members.where(Member.account_id == account.id)
    if account.invited_by is None:
        # The first researcher also takes over those whose researchers have all lost their access.
        members = members.where(Member.account_id == Account.id, Account.password_hash.is_not(None))
    return own | ~members


async def own_studies(db: AsyncSession, account: Account) -> Sequence[Study]:
    own = select(Study).where(is_own(account))
    return (await db.scalars(own.order_by(Study.created_at.desc()))).all()


async def listing(db: AsyncSession) -> list[dict[str, str]]:
    """Every study, with the hash that it runs under if it is frozen."""
    rows = []
    for study in (await db.scalars(select(Study).order_by(Study.slug))).all():
        version = await current_version(db, study.id) if is_frozen(study) else None
        rows.append(
            {"slug": study.slug, "state": study.state, "hash": version.hash if version else ""}
        )
    return rows


def is_frozen(study: Study) -> bool:
    return study.state in (StudyState.OPEN, StudyState.CLOSED)


def takes_amendments(study: Study) -> bool:
    """The demo is open too, but follows the settings."""
    return is_frozen(study) and not is_demo(study)


async def lock(db: AsyncSession, study: Study) -> None:
    """Against other staff, but not against a student whose event refers to the study."""
    await db.refresh(study, with_for_update={"key_share": True})


async def protocol_in(db: AsyncSession, study: Study) -> Protocol:
    if study.protocol is None:
        return protocol_of(study.slug, await _stored_design(db, study))
    return stored_protocol(study.protocol)


async def file_of(db: AsyncSession, study: Study) -> str:
    protocol = await protocol_in(db, study)
    return await whole_file(db, protocol.as_file(), protocol.written())


async def design_for(
    db: AsyncSession,
    protocol: Protocol,
    settings: Settings,
    study: Study | None = None,
    *,
    refresh: bool = False,
) -> Design:
    """May raise `Mistakes`. A frozen study takes today's materials and settings only on refresh."""
    amending = None
    if study and is_frozen(study) and not refresh:
        amending = await protocol_in(db, study), await _stored_design(db, study)
    # Reading a test's key may load a large library, which a lesson must not wait for.
    design = await asyncio.to_thread(make_design, protocol, settings, await library(db), amending)
    if amending is None or pinned_version(amending[1].tutors.values()) is None:
        design = await asyncio.to_thread(_with_todays_fast_tracer, design, settings)
    texts = [*protocol.markdown()]
    for place, problem in zip(protocol.posed, design.problems, strict=True):
        texts += texts_of(problem, place)
    if found := await figure_mistakes(db, texts):
        raise Mistakes(found)
    return design


def _with_todays_fast_tracer(design: Design, settings: Settings) -> Design:
    if pinned_version(design.tutors.values()) is None:
        return design
    try:
        return pinned(design, local_tracer(settings.fast_tracer).version())
    except UserError as error:
        cause = f"tracer: the fast tracer's weights, in STRATL_FAST_TRACER, are needed. {error}"
        raise Mistakes([MistakeAt(("conditions",), cause)]) from None


async def design_now(db: AsyncSession, study: Study, settings: Settings) -> Design:
    """What students get, or would get if the study opened now. May raise `Mistakes`."""
    if is_frozen(study):
        return await _stored_design(db, study)
    return await design_for(db, await protocol_in(db, study), settings)


async def protocol_to_copy(db: AsyncSession, study: Study, settings: Settings) -> Protocol:
    protocol = await protocol_in(db, study)
    if not takes_amendments(study):
        return protocol
    frozen = await _stored_design(db, study)
    return await asyncio.to_thread(as_it_was_frozen, protocol, frozen, settings, await library(db))


async def free_slug(db: AsyncSession, wanted: str) -> str:
    taken = {*await db.scalars(select(Study.slug))}
    if re.fullmatch(SLUG, wanted) and wanted.lower() not in taken:
        return wanted.lower()
    stem = re.sub(r"[^a-z0-9_]+", "-", folded(wanted))[:56].strip("-_") or "study"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in taken)


async def create(db: AsyncSession, protocol: Protocol, act: Act, detail: str = "") -> Study:
    """A draft. If a command makes it, it is every researcher's."""
    try:
        study = await add_study(db, protocol.slug, StudyState.DRAFT, act.at)
    except IntegrityError:
        raise _taken(protocol.slug) from None
    await _keep(db, study, protocol)
    if act.account:
        db.add(Member(study_id=study.id, account_id=act.account.id))
    act.record(db, study.id, Kind.CREATED, detail)
    return study


async def change(
    db: AsyncSession,
    study: Study,
    protocol: Protocol,
    design: Design,
    act: Act,
    reason: str = "",
    *,
    embedded_confirmed: bool = False,
) -> None:
    """The caller holds the study's lock, and made `design` from `protocol`."""
    require_own_file(study)
    before = await protocol_in(db, study)
    if protocol.slug != study.slug:
        if is_frozen(study):
            raise UserError(f"A frozen study keeps its slug, {study.slug!r}.")
        if await db.scalar(select(exists().where(Study.slug == protocol.slug))):
            raise _taken(protocol.slug)
    if is_frozen(study):
        await _amend(db, study, design, act, storable(reason).strip(), embedded_confirmed)
        if protocol.finish_url != before.finish_url:
            act.record(db, study.id, Kind.EDITED, "finish_url")
    else:
        old, new = before.written(), protocol.written()
        if edited := [k for k in old | new if k not in LIMITS and old.get(k) != new.get(k)]:
            act.record(db, study.id, Kind.EDITED, ", ".join(edited))
        if study.state == StudyState.PILOT:
            await try_out(db, study, design, act)
            await give_link_its_class(db, study, design, act.at)
    limits = {key: getattr(protocol, key) for key in LIMITS}
    if new_limits := [f"{k}: {v}" for k, v in limits.items() if v != getattr(before, k)]:
        act.record(db, study.id, Kind.LIMITS_SET, ", ".join(new_limits).replace("None", "none"))
    await _keep(db, study, protocol)


async def try_out(db: AsyncSession, study: Study, design: Design, act: Act) -> None:
    """Store a draft's design for a pilot or a preview, since each session records its own."""
    current = await current_version(db, study.id)
    if current is None or current.hash != design.hash():
        version = await add_version(db, study, design, act.at)
        version.draft, version.author = True, act.actor


def require_own_file(study: Study) -> None:
    if is_demo(study):
        raise UserError("The demo follows the server's settings. Copy it, and change the copy.")


def require_confirmation(design: Design, confirmed: bool) -> None:
    if _calls_embedded(design) and not confirmed:
        raise UserError(
            "This server has only the embedded model, which serves one student at a time and is "
            "unfit for a study. Set OPENAI_API_KEY, or confirm that you want it: tick the box, "
            "or add --embedded."
        )


def _calls_embedded(design: Design) -> bool:
    return design.provider == EMBEDDED and design.calls_own_provider


async def researchers_of(db: AsyncSession, study: Study) -> set[str]:
    return {*await db.scalars(select(Member.account_id).where(Member.study_id == study.id))}


async def set_researchers(db: AsyncSession, study: Study, ids: Collection[str], act: Act) -> None:
    """Whoever sets them stays one, so that nobody shuts themselves out."""
    assert act.account
    chosen = Account.id.in_([*ids, act.account.id]) & (Account.role == Role.RESEARCHER)
    accounts = (await db.scalars(select(Account).where(chosen).order_by(Account.username))).all()
    await db.execute(delete(Member).where(Member.study_id == study.id))
    db.add_all(Member(study_id=study.id, account_id=account.id) for account in accounts)
    act.record(db, study.id, Kind.RESEARCHERS_SET, ", ".join(it.username for it in accounts))


async def audit_log(db: AsyncSession, study: Study, skip: int, count: int) -> Sequence[Event]:
    by_staff = select(Event).where(Event.study_id == study.id, Event.actor.is_not(None))
    return (await db.scalars(by_staff.order_by(Event.id.desc()).offset(skip).limit(count))).all()


async def _amend(
    db: AsyncSession, study: Study, design: Design, act: Act, reason: str, confirmed: bool
) -> None:
    before = await _stored_design(db, study)
    if not (changed := ", ".join(differences(before, design))):
        return
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        raise UserError(
            f"The study is frozen, so a change to {changed} is an amendment. "
            f"Give its reason, in up to {MAX_REASON_LENGTH:,} characters."
        )
    require_confirmation(design, confirmed or _calls_embedded(before))
    version = await add_version(db, study, design, act.at)
    version.author, version.reason = act.actor, reason
    act.record(db, study.id, Kind.AMENDED, f"version {version.version}, {changed}: {reason}")


async def _stored_design(db: AsyncSession, study: Study) -> Design:
    version = await current_version(db, study.id)
    assert version
    return Design.model_validate(version.body)


async def _keep(db: AsyncSession, study: Study, protocol: Protocol) -> None:
    if len(protocol.as_file().encode()) > MAX_YAML_BYTES:
        raise UserError(f"Its file would be larger than the limit of {MAX_YAML_BYTES:,} bytes.")
    study.slug, study.protocol = protocol.slug, protocol.written()
    study.token_budget, study.messages_a_minute = protocol.token_budget, protocol.messages_a_minute
    study.revision += 1
    await keep_bank_figures(db, study.protocol)


def _taken(slug: str) -> UserError:
    return UserError(f"There is already a study {slug!r}. Choose another slug.")
