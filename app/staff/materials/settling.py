"""Save a strategy anew, with one of its trials settled."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from app.db.tables import Account
from app.render.wording import sentences
from app.staff.materials import store
from app.staff.materials.kinds import STRATEGY_KIND
from app.staff.materials.titles import unborrowed
from app.tutor.strategies.strategy import Strategy
from app.tutor.strategies.words import spoken


def settled(strategy: Strategy, trial: str, winner: str | None, evidence: str) -> Strategy:
    """With no `winner`, to select nothing was better, and the arrow goes."""
    written = strategy.model_dump(mode="json")
    place = strategy.arrows.index(strategy.tried_arrows[trial])
    if winner:
        written["arrows"][place] |= {"to": winner, "trial": None}
        done = f"Its arrow now always leads to “{spoken(winner)}”."
    else:
        del written["arrows"][place]
        done = sentences(
            "Its arrow is removed.",
            "Where no other arrow holds, a fallback may now fire, as none did in the trial."
            * bool(strategy.fallbacks),
        )
    return Strategy.model_validate(
        written
        | {
            "title": f"{strategy.title or strategy.name} ({spoken(trial)} settled)",
            "description": f"{strategy.name}, with the trial {trial} settled. {done} {evidence}",
        }
    )


async def save_once(
    db: AsyncSession, strategy: Strategy, wanted: str, by: Account, now: datetime
) -> tuple[str, bool]:
    """Its name, and whether it is new. One with the same rules and evidence is not saved again."""
    others, unnamed = (await store.items(db, STRATEGY_KIND)).values(), {"name", "title"}
    for other in others:
        if other.value.model_dump(exclude=unnamed) == strategy.model_dump(exclude=unnamed):
            return other.name, False
    own = {
        "name": await store.free_name(db, STRATEGY_KIND, wanted),
        "title": unborrowed(STRATEGY_KIND, strategy, others).title,
    }
    await store.save(db, STRATEGY_KIND, strategy.model_copy(update=own), by, "", now)
    return own["name"], True
