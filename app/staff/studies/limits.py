"""A study's limits and prices. They are no part of its design, and change apart from it."""

from collections.abc import Mapping
from typing import Any

from pydantic import create_model
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.tables import Study
from app.errors import UserError
from app.files.mistakes import checked
from app.staff.studies.store import protocol_in, require_own_file
from app.study.protocol import LIMITS, Protocol

_FIELDS: dict[str, Any] = {
    key: (field.annotation, field) for key, field in Protocol.model_fields.items() if key in LIMITS
}
_Limits = create_model("Limits", **_FIELDS)


def limits_of(protocol: Protocol) -> dict[str, float | None]:
    return {key: getattr(protocol, key) for key in LIMITS}


async def set_limits(db: AsyncSession, study: Study, typed: Mapping[str, str], act: Act) -> None:
    """May raise `Mistakes`, but none of the design's. The caller holds the study's lock."""
    require_own_file(study)
    limits = checked(_Limits, typed).model_dump(mode="json")
    protocol = await protocol_in(db, study)
    changed = [key for key, before in limits_of(protocol).items() if limits[key] != before]
    if not changed:
        return
    detail = ", ".join(f"{key}: {limits[key]}" for key in changed).replace("None", "none")
    act.record(db, study.id, Kind.LIMITS_SET, detail)
    study.protocol = (study.protocol or protocol.written()) | limits
    study.token_budget = limits["token_budget"]
    study.messages_a_minute = limits["messages_a_minute"]


def as_text(protocol: Protocol) -> dict[str, str]:
    """For a design's form to send back, beside what was typed."""
    return {key: "" if value is None else str(value) for key, value in limits_of(protocol).items()}


def with_latest_limits(typed: Protocol, opened: Mapping[str, str], stored: Protocol) -> Protocol:
    """A design's form changes only the limits that were changed on it."""
    untouched, latest = {}, as_text(stored)
    for key, value in as_text(typed).items():
        if value == opened[key]:
            untouched[key] = getattr(stored, key)
        elif latest[key] not in (opened[key], value):
            raise UserError(
                "A limit or price was changed elsewhere after you opened this page, from "
                f"{opened[key][:40] or 'none'} to {latest[key] or 'none'}, so nothing was saved. "
                "Type either of those in its field and save. Then change it under Run → Progress."
            )
    return typed.model_copy(update=untouched)
