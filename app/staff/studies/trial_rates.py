"""How often trials' arrows held in a pilot or a rehearsal. The study itself is never read."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.studies import DesignCache
from app.db.tables import DesignVersion, Run, Session, Study, Turn
from app.study.trial_sizes import TrialRate, rate_keys, rates_in


async def piloted_rates(
    db: AsyncSession, designs: DesignCache, study: Study, *, rehearsed: bool
) -> dict[str, TrialRate]:
    sent = (
        select(Session.participant_id, Session.design_id, Session.condition, Turn.draws)
        .join_from(Turn, Session)
        .join(DesignVersion, DesignVersion.id == Session.design_id)
        .where(DesignVersion.study_id == study.id, Session.run == Run.PILOT)
        .where(Session.simulated == rehearsed)
    )
    turns = (await db.execute(sent)).all()
    keys = {
        design_id: rate_keys((await designs.get(db, design_id)).conditions)
        for design_id in {turn.design_id for turn in turns}
    }
    return rates_in(
        "rehearsal" if rehearsed else "pilot",
        (
            (student, keys[design_id].get(condition, {}), draws or ())
            for student, design_id, condition, draws in turns
        ),
    )
