"""Take unused codes out of a class. Nobody else's pseudonym or draw depends on them."""

from collections.abc import Collection, Sequence

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Act, Kind
from app.db.receipts import is_repeat
from app.db.studies import lock_class
from app.db.tables import Participant, Session, Study
from app.errors import UserError
from app.staff.classes.store import holder_of
from app.study.codes import pseudonym

MAX_REMOVED_AT_ONCE = 1000
"""Login codes removed at once."""


async def unused_in(db: AsyncSession, class_id: str) -> set[str]:
    """The ids of those whom the board shows as not logged in, so it tells nothing of consent."""
    has_come = exists().where(Session.participant_id == Participant.id) | Participant.came_withdrawn
    return set(
        await db.scalars(select(Participant.id).filter_by(class_id=class_id).where(~has_come))
    )


async def remove_typed_codes(
    db: AsyncSession, study: Study, class_id: str, typed: Sequence[str], act: Act
) -> None:
    """Each is a login code or a `participant_id` of this class."""
    if not 0 < len(typed) <= MAX_REMOVED_AT_ONCE:
        raise UserError(f"Give 1 to {MAX_REMOVED_AT_ONCE:,} codes, one a line.")
    await lock_class(db, class_id)
    if not await is_repeat(db, class_id, act):
        holders = {await holder_of(db, study, code, class_id) for code in typed}
        await remove_codes(db, class_id, holders, act)


async def remove_codes(
    db: AsyncSession, class_id: str, participants: Collection[Participant], act: Act
) -> None:
    school_class = await lock_class(db, class_id)  # As a login does.
    unused = await unused_in(db, class_id)
    in_order = sorted(participants, key=lambda participant: participant.number)
    if used := [pseudonym(each.number) for each in in_order if each.id not in unused]:
        raise UserError(
            f"Nothing was removed, because {used[0]} has logged in. "
            "A researcher can withdraw a student who has."
        )
    if in_order:
        await db.execute(delete(Participant).where(Participant.id.in_([p.id for p in in_order])))
        school_class.revision += 1
        detail = f"{len(in_order)} from {school_class.name}"
        act.record(db, school_class.study_id, Kind.CODES_REMOVED, detail, class_id)
