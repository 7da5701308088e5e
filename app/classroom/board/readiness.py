"""What would keep a class from starting, in words for its teacher."""

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.limits import is_over_budget
from app.classroom.room import Classroom
from app.db.studies import current_version
from app.db.tables import Study


async def obstacle(room: Classroom, db: AsyncSession, study: Study) -> str:
    """Empty if there is none."""
    if await is_over_budget(db, study):
        return "The study has used all of its tutor budget."
    version = await current_version(db, study.id)
    if version and not room.serves(await room.designs.get(db, version.id)):
        return "This server is set to another AI provider than the study's."
    return ""
