"""What a teacher does to the groups: pick for the projector, rename, and move a quote."""

from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.groups import MAX_TITLE_LENGTH, as_title
from app.classroom.approaches.sources import is_flagged
from app.db.events import Act, Kind
from app.db.receipts import is_repeat
from app.db.studies import lock_class
from app.db.tables import SchoolClass, new_id
from app.db.tables.approaches import Approach, Gathering, Quote
from app.errors import UserError

MAX_PICKED = 4
"""Examples of one group of approaches on the projector. More could not be read from afar."""
MAX_GROUPS = 40
"""Groups of approaches to a problem, besides those that the problem lists."""
NEW_GROUP, NO_GROUP = "new", "none"

_Row = TypeVar("_Row", Approach, Quote)


class Gone(LookupError):
    """The class has no such group or quote."""


@dataclass(frozen=True)
class Changes:
    """Each finds its rows within the one class, whatever ids it is given."""

    db: AsyncSession
    school_class: SchoolClass
    act: Act

    async def pick(self, quote_id: str) -> None:
        quote = await self._own(Quote, quote_id)
        if quote.approach_id is None:
            raise UserError("Move this message to a group first.")
        if quote.picked_at:
            return
        picked = select(func.count(Quote.picked_at)).where(Quote.approach_id == quote.approach_id)
        picked = picked.where(~is_flagged(Quote.session_id))
        if (await self.db.scalar(picked) or 0) >= MAX_PICKED:
            raise UserError(f"The projector shows {MAX_PICKED} quotes of a group. Take one off.")
        quote.picked_at = self.act.at
        self._record("projected a quote")

    async def unpick(self, quote_id: str) -> None:
        if (quote := await self._own(Quote, quote_id)).picked_at:
            quote.picked_at = None
            self._record("took a quote off the projector")

    async def unpick_group(self, approach_id: str) -> None:
        approach = await self._own(Approach, approach_id)
        picked = update(Quote).where(Quote.approach_id == approach.id, Quote.picked_at.is_not(None))
        if (await self.db.scalars(picked.values(picked_at=None).returning(Quote.id))).all():
            self._record("took a group off the projector")

    async def rename(self, approach_id: str, typed: str) -> None:
        approach, title = await self._own(Approach, approach_id), as_title(typed)
        if not 0 < len(title) <= MAX_TITLE_LENGTH:
            raise UserError(f"Give the group a title of 1 to {MAX_TITLE_LENGTH} characters.")
        if (approach.title, approach.renamed) != (title, True):
            approach.title, approach.renamed = title, True
            self._record("renamed a group")

    async def move(self, quote_id: str, to: str) -> None:
        """`to` is a group's id, `NEW_GROUP` or `NO_GROUP`. The quote leaves the projector."""
        quote = await self._own(Quote, quote_id)
        is_there = to == (quote.approach_id or NO_GROUP) and quote.moved
        if await is_repeat(self.db, self.school_class.id, self.act) or is_there:
            return
        if to == NO_GROUP:
            quote.approach_id = None
        else:
            found = self._new_group(quote) if to == NEW_GROUP else self._own(Approach, to)
            approach = await found
            if approach.gathering_id != quote.gathering_id:
                raise UserError("That group belongs to another problem.")
            quote.approach_id = approach.id
        quote.moved, quote.picked_at, quote.place = True, None, -1  # On top, where it is seen.
        self._record("moved a quote")

    async def _new_group(self, quote: Quote) -> Approach:
        unlisted = select(func.count(func.distinct(Approach.id))).where(Approach.listed == "")
        in_use = unlisted.join(Quote).where(Quote.gathering_id == quote.gathering_id)
        if (await self.db.scalar(in_use) or 0) >= MAX_GROUPS:
            raise UserError(f"A problem may have {MAX_GROUPS} groups besides those that it lists.")
        approach = Approach(id=new_id("a"), gathering_id=quote.gathering_id)
        self.db.add(approach)
        await self.db.flush()
        return approach

    async def _own(self, table: type[_Row], row_id: str) -> _Row:
        await lock_class(self.db, self.school_class.id)  # As gathering and withdrawing do.
        own = select(table).join(Gathering).where(Gathering.class_id == self.school_class.id)
        if table is Quote:
            own = own.where(~is_flagged(Quote.session_id))
        if row := await self.db.scalar(own.where(table.id == row_id)):
            return row
        raise Gone

    def _record(self, detail: str) -> None:
        where = self.school_class
        self.act.record(self.db, where.study_id, Kind.APPROACHES_CHANGED, detail, where.id)
