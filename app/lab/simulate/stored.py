"""A study of the database, as a simulation should try it."""

from sqlalchemy.ext.asyncio import AsyncSession

from app.db.studies import is_demo
from app.db.tables import Study
from app.settings import Settings
from app.staff.studies import store
from app.study.demo import demo_design
from app.study.design import Design
from app.study.protocol import Protocol


async def as_it_runs(
    db: AsyncSession, study: Study, settings: Settings
) -> tuple[Protocol, Design | None]:
    """With its design, if that is fixed."""
    protocol = await store.protocol_in(db, study)
    if is_demo(study):
        return protocol, demo_design(settings).model_copy(update={"provider": settings.destination})
    frozen = store.is_frozen(study)
    return protocol, await store.design_now(db, study, settings) if frozen else None
