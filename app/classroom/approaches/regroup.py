"""Lay new groups over the stored ones, and keep what the teacher did to those."""

from collections import Counter
from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.approaches.groups import Group
from app.classroom.approaches.sources import Said
from app.db.tables import new_id
from app.db.tables.approaches import Approach, Gathering, Quote


async def regroup(
    db: AsyncSession,
    gathering: Gathering,
    listed: Sequence[str],
    groups: Sequence[Group],
    said: Sequence[Said],
    *,
    only_new: bool,
) -> None:
    """A quote stays where it is if it was picked or moved, or its group was renamed.

    With `only_new`, every quote does.
    """
    approaches = list(await db.scalars(select(Approach).filter_by(gathering_id=gathering.id)))
    stored = await db.scalars(select(Quote).filter_by(gathering_id=gathering.id))
    quotes = {(it.session_id, it.turn): it for it in stored}

    def add_approach(listed: str = "") -> Approach:
        approaches.append(Approach(id=new_id("a"), gathering_id=gathering.id, listed=listed))
        db.add(approaches[-1])
        return approaches[-1]

    # Even those that nobody is found to have tried, so that a quote can be moved there.
    by_listing = {it.listed: it for it in approaches if it.listed}
    by_listing |= {it: add_approach(it) for it in {*listed} - by_listing.keys()}
    unlisted = {it.id: it for it in approaches if not it.listed}
    was_in = {it.text: old.approach_id for it in said if (old := quotes.get(it.key))}
    goes_to: dict[str, tuple[str, int]] = {}
    for group in groups:
        approach = by_listing.get(group.listed) or _heir(group, was_in, unlisted) or add_approach()
        approach.title = approach.title or group.title
        goes_to |= {text: (approach.id, place) for place, text in enumerate(group.texts)}
    await db.flush()

    named = {it.id for it in approaches if it.renamed}
    for each in said:
        if (quote := quotes.get(each.key)) is None:
            quote = quotes[each.key] = Quote(id=new_id("q"), gathering_id=gathering.id)
            quote.session_id, quote.turn = each.key
            db.add(quote)
        elif only_new or quote.moved or quote.picked_at or quote.approach_id in named:
            continue
        quote.approach_id, quote.place = goes_to.get(each.text, (None, 0))
    await db.flush()

    used = {it.approach_id for it in quotes.values()}
    for approach in approaches:
        if not (approach.id in used or approach.listed or approach.renamed):
            await db.delete(approach)


def _heir(
    group: Group, was_in: Mapping[str, str | None], unclaimed: dict[str, Approach]
) -> Approach | None:
    """Claims the stored group that held most of these messages, of those that were in any."""
    earlier = Counter(it for text in group.texts if (it := was_in.get(text)))
    for approach_id, count in earlier.most_common(1):
        if 2 * count >= earlier.total():
            return unclaimed.pop(approach_id, None)
    return None
