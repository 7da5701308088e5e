"""Read a study a batch at a time, so that memory does not grow with it."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from app.clock import milliseconds
from app.db.tables import Session
from app.export import queries
from app.export.columns import (
    DECIMAL,
    EVENTS,
    FLAG,
    MARKS,
    PARTICIPANTS,
    RATINGS,
    RESPONSES,
    SESSIONS,
    TESTS,
    TIME,
    TURNS,
    Cell,
    ExportTable,
    Row,
)
from app.export.versions import Versions
from app.export.wide import ANSWER, ITEM, MARK, WideSessions
from app.study.questions import SITTINGS

_ROWS_AT_ONCE, _SESSIONS_AT_ONCE = 500, 50

Batch = tuple[ExportTable, Sequence[Row]]


@dataclass(frozen=True)
class StudyReader:
    db: AsyncConnection
    study_id: int
    now: datetime
    pilot: bool
    versions: Versions
    wide: WideSessions

    async def tables(self) -> AsyncIterator[Batch]:
        """Each table's rows come in order, but the tables take turns."""
        sessions = queries.sessions(self.study_id, self.now, self.pilot)
        turns = queries.turns(self.study_id, self.pilot)
        async for rows in self._cells(SESSIONS, sessions, _SESSIONS_AT_ONCE):
            ids = [session[0] for session in rows]
            await self._add_chat_time(rows, ids)
            await self._add_posttest_version(rows, ids)
            for batch in await self._with_answers(rows, ids):
                yield batch
            # To sort all turns at once, the database would spill their text to temporary files.
            async for own in self._cells(TURNS, turns.where(Session.id.in_(ids))):
                yield TURNS, own
        for table, query in (
            (PARTICIPANTS, queries.participants),
            (EVENTS, queries.events),
            (RATINGS, queries.ratings),
            (MARKS, queries.marks),
        ):
            async for rows in self._cells(table, query(self.study_id, self.pilot)):
                yield table, rows

    async def _cells(
        self, table: ExportTable, query: queries.Query, size: int = _ROWS_AT_ONCE
    ) -> AsyncIterator[list[list[Any]]]:
        assert list(query.selected_columns.keys()) == table.header
        convert: dict[str, Callable[[Any], Cell]] = {TIME: iso_time, FLAG: int, DECIMAL: _plain}
        converted = [
            (place, convert[column.type])
            for place, column in enumerate(table.columns)
            if column.type in convert
        ]
        async for batch in batches(self.db, query, size):
            rows = [list(row) for row in batch]
            for place, to_cell in converted:
                for row in rows:
                    if row[place] is not None:
                        row[place] = to_cell(row[place])
            yield rows

    async def _add_chat_time(self, sessions: list[list[Any]], ids: list[str]) -> None:
        """Not from `started_at`, which stays as it is when the server's clock is set."""
        had = {}
        for clock in await self.db.execute(queries.clocks(self.now).where(Session.id.in_(ids))):
            left = max(0, milliseconds(clock.deadline - clock.stopped_at))
            had[clock.id] = max(0, clock.ms - left) if clock.begun_at else 0
        place = SESSIONS.header.index("chat_ms")
        for session in sessions:
            session[place] = had.get(session[0])

    async def _add_posttest_version(self, sessions: list[list[Any]], ids: list[str]) -> None:
        """One that is held back will be the latest version's."""
        designs, versions = self.versions.exported, {}
        query = queries.posttest_designs().where(Session.id.in_(ids))
        for session_id, own, sat, waits in await self.db.execute(query):
            design_id = sat or ([*designs][-1] if waits else own)
            if designs[design_id].posttest:
                versions[session_id] = self.versions.numbers[design_id]
        place = SESSIONS.header.index("posttest_version")
        for session in sessions:
            session[place] = versions.get(session[0])

    async def _with_answers(self, sessions: list[list[Any]], ids: list[str]) -> list[Batch]:
        """Each answer is marked once, so a score always agrees with its test's rows."""
        variables: dict[str, list[Cell]] = {it: [None] * len(self.wide.variables) for it in ids}
        responses = await self._responses(ids, variables)
        tests = await self._tests(ids, variables)
        scores: dict[object, Counter[object]] = defaultdict(Counter)
        for session_id, sitting, _, _, correct, _ in tests:
            scores[session_id][sitting] += correct == 1
        for sitting in SITTINGS:
            place = SESSIONS.header.index(f"{sitting}_score")
            for session in sessions:
                session[place] = scores[session[0]].get(sitting)
        wide = [session + variables[session[0]] for session in sessions]
        return [
            (SESSIONS, sessions),
            (RESPONSES, responses),
            (TESTS, tests),
            (self.wide.table, wide),
        ]

    async def _responses(self, ids: list[str], variables: dict[str, list[Cell]]) -> list[Row]:
        query = queries.responses(self.study_id, self.pilot).add_columns(Session.design_id)
        rows: list[Row] = []
        for session_id, item, value, design_id in await self.db.execute(
            query.where(Session.id.in_(ids))
        ):
            label = self.versions.item(design_id, item).choices.get(value)
            rows.append((session_id, item, value, label))
            place = self.wide.place(ITEM, design_id, item)
            variables[session_id][place] = int(value) if label else value or None
        return rows

    async def _tests(self, ids: list[str], variables: dict[str, list[Cell]]) -> list[Row]:
        query = queries.answers(self.study_id, self.pilot).where(Session.id.in_(ids))
        rows: list[Row] = []
        for session_id, sitting, item, text, design_id in await self.db.execute(query):
            right = self.versions.mark(design_id, sitting, item, text)
            correct = int(right is True)
            rows.append((session_id, sitting, item, text, correct, int(right is not None)))
            variables[session_id][self.wide.place(MARK[sitting], design_id, item)] = correct
            variables[session_id][self.wide.place(ANSWER[sitting], design_id, item)] = text
        return rows


async def batches(
    db: AsyncConnection, query: queries.Query, size: int = _ROWS_AT_ONCE
) -> AsyncIterator[Sequence[Any]]:
    rows = await db.stream(query.execution_options(yield_per=size))
    async for batch in rows.partitions(size):
        yield batch


def _plain(number: float) -> int | float:
    """Where the decimal mark is a comma, a spreadsheet may take 3.0 for text or a date."""
    return int(number) if number.is_integer() else number


def iso_time(moment: datetime) -> str:
    return moment.isoformat("T", "milliseconds").replace("+00:00", "Z")
