"""Read a study a batch at a time, so that memory does not grow with it."""

from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from app.export import queries
from app.export.cells import as_cells, iso_time
from app.export.columns import DECISIONS, EVENTS, MARKS, PARTICIPANTS, RATINGS, Row
from app.export.keyed import BETWEEN_OPTIONS
from app.export.layout import Layout
from app.export.marks import DECIDED, UNDONE, Decisions
from app.export.students import Batch, StudentQueries, Students
from app.export.versions import Versions

_ROWS_AT_ONCE, _STUDENTS_AT_ONCE = 500, 100


@dataclass(frozen=True)
class StudyReader:
    db: AsyncConnection
    study_id: int
    now: datetime
    pilot: bool
    versions: Versions
    layout: Layout
    decisions: Decisions

    async def tables(self) -> AsyncIterator[Batch]:
        """Each table's rows come in order, but the tables take turns."""
        db, study = self.db, (self.study_id, self.pilot)
        of_students = StudentQueries(self.study_id, self.now, self.pilot)
        reviewed: set[tuple[str, str]] = set()
        applied: set[str] = set()
        async for students in batches(db, queries.students(*study), _STUDENTS_AT_ONCE):
            ids = [student for (student,) in students]
            reading = Students(db, ids, self.versions, self.layout, self.decisions)
            for batch in await reading.tables(of_students):
                yield batch
            reviewed |= reading.reviewed
            applied |= reading.applied
            # To sort all turns at once, the database would spill their text to temporary files.
            for table, query in of_students.texts.items():
                async for rows in batches(db, query, students=ids):
                    yield table, as_cells(table, rows)
        async for rows in batches(db, queries.participants(*study)):
            yield PARTICIPANTS, [*map(self._participant, as_cells(PARTICIPANTS, rows))]
        rest = {EVENTS: queries.events, RATINGS: queries.ratings, MARKS: queries.marks}
        for table, query_of in rest.items():
            async for rows in batches(db, query_of(*study)):
                yield table, as_cells(table, rows)
        names = dict((await db.execute(queries.deciders(self.study_id))).all())
        yield DECISIONS, [*self._decided(reviewed, applied, names)]

    def _decided(
        self, reviewed: set[tuple[str, str]], applied: set[str], names: Mapping[str, str]
    ) -> Iterator[Row]:
        """Only of answers that this export holds, so a pilot's words come only with the pilot."""
        asked = defaultdict(list)
        for keyed in self.versions.all_questions:
            asked[keyed.digest].append(keyed)
        for decision in self.decisions.log:
            if (decision.question, decision.answer) not in reviewed:
                continue
            alike = asked[decision.question]
            yield (
                iso_time(decision.at),
                names[decision.account_id],
                " ".join(dict.fromkeys(keyed.question.id for keyed in alike)),
                alike[-1].question.text,
                decision.key,
                decision.answer
                if decision.typed
                else decision.answer.replace("\n", BETWEEN_OPTIONS),
                DECIDED.get(decision.share, UNDONE),
                int(decision.id in applied),
                int(decision.could_see_conditions),
            )

    def _participant(self, row: list[Any]) -> Row:
        *cells, covariates = row
        return [*cells, *self.layout.covariates.cells(covariates)]


async def batches(
    db: AsyncConnection, query: queries.Query, size: int = _ROWS_AT_ONCE, **values: object
) -> AsyncIterator[Sequence[Any]]:
    rows = await db.stream(query, values, execution_options={"yield_per": size})
    async for batch in rows.partitions(size):
        yield batch
