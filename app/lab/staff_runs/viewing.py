"""Which runs a researcher may see, and several of them side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from app.db.events import Kind
from app.db.studies import is_demo
from app.db.tables import Account, Event
from app.lab.results.findings import Measure
from app.lab.runs.differences import ChangedSetting, differences
from app.lab.runs.folder import RunFolder
from app.lab.runs.records import Status
from app.staff.studies.store import own_studies

_ALWAYS = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class RunAccess:
    username: str
    keys: set[str]  # Of their studies.
    slugs: dict[str, datetime]  # Since when each has named the study that it names today.

    def allows(self, run: Status) -> bool:
        if run.private:
            return False
        if not run.study or run.started_by == self.username:
            return True
        if run.study_key:
            return run.study_key in self.keys
        return run.study in self.slugs and self.slugs[run.study] <= run.started_at


async def access_of(db: AsyncSession, account: Account) -> RunAccess:
    own = await own_studies(db, account)
    renames = (
        select(Event.study_id, func.max(Event.at))
        .where(Event.study_id.in_([study.id for study in own]), Event.kind == Kind.EDITED)
        .where(Event.detail.contains("slug"))
        .group_by(Event.study_id)
    )
    renamed = dict((await db.execute(renames)).all())
    slugs = {
        # A rehearsal may itself have made the demo.
        study.slug: _ALWAYS if is_demo(study) else renamed.get(study.id, study.created_at)
        for study in own
    }
    return RunAccess(account.username, {study.key for study in own}, slugs)


MOST_DIFFERENCES = 20


@dataclass(frozen=True)
class RunComparison:
    # Of each later run from the first. None if it is another experiment.
    differences: list[list[ChangedSetting] | None]
    # By a measure's name, then its group: each run's, or None where it has none.
    measures: dict[str, dict[str, list[Measure | None]]]
    most_differences: int = MOST_DIFFERENCES


def compared(folders: Sequence[RunFolder]) -> RunComparison:
    first, *later = (it.settings() for it in folders)
    found = RunComparison([], {})
    for it in later:
        alike = it["experiment"] == first["experiment"]
        found.differences.append(differences(first, it)[:MOST_DIFFERENCES] if alike else None)
    for place, folder in enumerate(folders):
        made = folder.stored_report()
        for measure in made.measures if made else ():
            groups = found.measures.setdefault(measure.name, {})
            row = groups.setdefault(", ".join(measure.group.values()), [None] * len(folders))
            row[place] = measure
    return found
