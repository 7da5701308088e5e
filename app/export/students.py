"""The rows of a batch of students: their sessions, steps, answers and outcomes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from app.clock import milliseconds
from app.db.tables import Session, SessionStatus
from app.export import queries
from app.export.cells import Record, as_records, plain
from app.export.columns import (
    ANSWERS,
    DRAWS,
    HINTS,
    OPEN_RATINGS,
    OUTCOMES,
    RESPONSES,
    SESSIONS,
    STEPS,
    TESTS,
    TURNS,
    WORKING,
    Cell,
    ExportTable,
    Row,
)
from app.export.draws import draws_of
from app.export.keyed import KeyedQuestion
from app.export.layout import Layout
from app.export.marks import Decisions, MarkedAnswer, final_of, mark_open, total
from app.export.outcomes import Measured, Place, ProblemWork, outcomes_of
from app.export.versions import Versions
from app.export.wide import ANSWER, ITEM, MARK, POINTS
from app.study.questions import SITTINGS

Batch = tuple[ExportTable, Sequence[Row]]

_NO_TIME = (SessionStatus.ACTIVE, SessionStatus.DECLINED, SessionStatus.WITHDRAWN)
_OF_A_CLOCK = ("waited_ms", "paused_ms", "given_back_ms", "added_ms", "cut_short_ms")
_OF_A_STUDENT = ("participant_id", "class_id", "pilot", "simulated")


class StudentQueries:
    """Built once for all batches, since that takes longer than to run them."""

    def __init__(self, study_id: int, now: datetime, pilot: bool) -> None:
        def of_batch(query: queries.Query) -> queries.Query:
            return query.where(Session.participant_id.in_(bindparam("students", expanding=True)))

        self.sessions = of_batch(queries.sessions(study_id, now, pilot))
        self.clocks = of_batch(queries.clocks(now))
        self.posttest_designs = of_batch(queries.posttest_designs())
        self.responses = of_batch(queries.responses(study_id, pilot))
        self.answers = of_batch(queries.answers(study_id, pilot))
        self.open_ratings = of_batch(queries.open_ratings(study_id, pilot))
        self.attempts = of_batch(queries.answer_attempts(study_id, pilot))
        self.drawn_turns = of_batch(queries.drawn_turns(study_id, pilot))
        self.turn_labels = of_batch(queries.turn_labels(study_id, pilot))
        self.texts = {
            TURNS: of_batch(queries.turns(study_id, pilot)),
            HINTS: of_batch(queries.hints(study_id, pilot)),
            WORKING: of_batch(queries.working(study_id, pilot)),
        }
        self.visits = of_batch(queries.visits(study_id, pilot))


class Students:
    """Each answer is marked once, so a score always agrees with its rows."""

    def __init__(
        self,
        db: AsyncConnection,
        ids: Sequence[str],
        versions: Versions,
        layout: Layout,
        decisions: Decisions,
    ) -> None:
        self._db, self._versions, self._layout, self._decisions = db, versions, layout, decisions
        # Each question's digest with an answer of theirs that a person has marked.
        self.reviewed: set[tuple[str, str]] = set()
        self.applied: set[str] = set()  # The ids of the decisions that give one of them its mark.
        self._rated: dict[tuple[str, ...], list[Record]] = defaultdict(list)
        self._measured = {student: Measured() for student in ids}
        self._order = {student: place for place, student in enumerate(ids)}
        self._sessions: dict[str, Record] = {}
        self._variables: dict[str, list[Cell]] = {}
        self._work: dict[str, ProblemWork] = {}

    async def tables(self, read: StudentQueries) -> list[Batch]:
        found = as_records(SESSIONS, await self._read(read.sessions))
        found.sort(key=lambda row: (self._order[row["participant_id"]], row["session_number"]))
        self._sessions = {session["session_id"]: session for session in found}
        self._variables = {key: [None] * len(self._layout.wide.variables) for key in self._sessions}
        await self._add_work(read.clocks)
        await self._add_posttest_version(read.posttest_designs)
        for rating in await self._read(read.open_ratings):
            (row,) = as_records(OPEN_RATINGS, [rating])
            self._rated[*rating[:4], rating.read].append(row)
        batches: list[Batch] = [
            (RESPONSES, await self._responses(read.responses)),
            (TESTS, await self._tests(read.answers)),
        ]
        tables = {
            ANSWERS: await self._attempts(read.attempts),
            STEPS: await self._steps(read.visits),
            # The rest were of another text or guide.
            OPEN_RATINGS: [row for rows in self._rated.values() for row in rows if row["out_of"]],
        }
        if self._versions.has_trials:
            tables[DRAWS] = await self._draws(read, tables[ANSWERS])
        tables |= {OUTCOMES: self._outcomes(tables[STEPS]), SESSIONS: found}
        wide = [[*row.values(), *self._variables[key]] for key, row in self._sessions.items()]
        batches.append((self._layout.wide_table, wide))
        for table, rows in tables.items():
            header = table.header
            batches.append((table, [[*map(row.get, header)] for row in rows]))
        return batches

    async def _draws(self, read: StudentQueries, attempts: list[Record]) -> list[Record]:
        labelled = reversed(await self._read(read.turn_labels))
        labels = {(mark.session_id, mark.turn): mark.value for mark in labelled}
        turns = await self._read(read.drawn_turns)
        return [*draws_of(turns, self._sessions, labels, attempts, self._versions)]

    async def _read(self, query: queries.Query) -> Sequence[Any]:
        return (await self._db.execute(query, {"students": [*self._order]})).all()

    def _student(self, session_id: str) -> Measured:
        return self._measured[self._sessions[session_id]["participant_id"]]

    async def _add_work(self, query: queries.Query) -> None:
        """Time is not from `started_at`, which stays as it is when the server's clock is set."""
        for clock in await self._read(query):
            session = self._sessions[clock.id]
            if session["status"] not in _NO_TIME:
                left = max(0, milliseconds(clock.deadline - clock.stopped_at))
                session["chat_ms"] = max(0, clock.ms - left) if clock.begun_at else 0
            self._work[clock.id] = work = ProblemWork(
                Place(session["lesson"], session["condition"], clock.design_id),
                *(session["step"], session["problem"], bool(session["reached"])),
                *(session[name] for name in ("chat_ms", "n_turns", "pf_score", "n_rsms")),
            )
            work.deserted = bool(clock.deserted)
            if session["status"] != SessionStatus.WITHDRAWN:
                self._student(clock.id).work.append(work)

    async def _add_posttest_version(self, query: queries.Query) -> None:
        """One that is held back will be the latest version's."""
        designs = self._versions.exported
        for session_id, own, sat, waits in await self._read(query):
            design_id = sat or ([*designs][-1] if waits else own)
            if designs[design_id].posttest:
                self._sessions[session_id]["posttest_version"] = self._versions.numbers[design_id]

    async def _responses(self, query: queries.Query) -> list[Row]:
        rows: list[Row] = []
        for session_id, lesson, step, item, value, design_id, condition in await self._read(query):
            asked = self._versions.asked(design_id, lesson, step, condition)
            label = asked.items[item].choices.get(value)
            subscale = asked.subscales.get(item)
            scored = asked.items[item].scored(int(value)) if subscale else None
            rows.append((session_id, item, value, label, lesson, step, subscale, scored))
            place = self._layout.wide.place(ITEM, asked, item)
            self._variables[session_id][place] = int(value) if label else value or None
            if asked.items[item].scale:
                student, where = self._student(session_id), Place(lesson, condition, design_id)
                student.ratings.append((where, item, int(value)))
                if subscale and scored:
                    student.scored.setdefault((where, subscale), []).append(scored)
        return rows

    async def _tests(self, query: queries.Query) -> list[Row]:
        rows: list[Row] = []
        wide = self._layout.wide
        totals: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(dict)
        for answer in await self._read(query):
            session_id, lesson, step, item, text, design_id, condition, is_in, sketch, file = answer
            asked = self._versions.asked(design_id, lesson, step, condition)
            keyed, variables = asked.questions[item], self._variables[session_id]
            if keyed.question.open:
                mark = self._mark_open(keyed, text, sketch, (session_id, lesson, step, item))
            else:
                mark = self._mark(keyed, text)
            words, correct, points = keyed.in_words(text), int(mark.right), _points(mark.points)
            rows.append(
                (
                    *(session_id, step, item, words, correct, int(mark.readable), lesson, step),
                    *(mark.automatic, mark.marked_by, points, _points(mark.out_of)),
                    *(asked.subscales.get(item), keyed.question.kind, file),
                )
            )
            variables[wide.place(MARK, asked, item)] = correct
            variables[wide.place(ANSWER, asked, item)] = words
            if wide.has_points:
                variables[wide.place(POINTS, asked, item)] = points
            if is_in:
                test = Place(lesson, condition, design_id), asked
                self._student(session_id).tests.setdefault(test, {})[item] = mark
                totals[session_id, step].setdefault(lesson, []).append(points)
        for (session_id, step), by_lesson in totals.items():
            if step in SITTINGS and len(by_lesson) == 1:
                self._sessions[session_id][f"{step}_score"] = total(*by_lesson.values())
        return rows

    def _mark(self, keyed: KeyedQuestion, text: str) -> MarkedAnswer:
        if self._decisions.log and self._decisions.latest(keyed.digest, alike := keyed.alike(text)):
            self.reviewed.add((keyed.digest, alike))
            if (decision := self._decisions.in_force(keyed, alike)) and decision.share is not None:
                self.applied.add(decision.id)
        return self._decisions.mark(keyed, text)

    def _mark_open(
        self, keyed: KeyedQuestion, text: str, sketch: str, where: tuple[str, ...]
    ) -> MarkedAnswer:
        rows = self._rated.get((*where, keyed.reading(text, sketch)), [])
        _, used = final_of([(row["purpose"], row["points"]) for row in rows])
        for place, row in enumerate(rows):
            row |= {"out_of": _points(keyed.question.points), "used": int(place == used)}
        return mark_open(keyed, text + sketch, None if used is None else rows[used]["points"])

    async def _attempts(self, query: queries.Query) -> list[Record]:
        rows = as_records(ANSWERS, await self._read(query))
        for row in rows:
            work = self._work[row["session_id"]]
            keyed = self._versions.boxes[work.place.design_id, work.problem]
            work.last_answer = mark = self._mark(keyed, row["answer"])
            row |= {"correct": int(mark.right), "readable": int(mark.readable), "last": 0}
            row |= {"automatic": mark.automatic, "marked_by": mark.marked_by}
            row["points"] = _points(mark.points)
        for last in {row["session_id"]: row for row in rows}.values():
            last["last"] = 1
        return rows

    async def _steps(self, query: queries.Query) -> list[Record]:
        visits = await self._read(query)
        problems = defaultdict(list)
        for session in self._sessions.values():
            problems[session["participant_id"], session["lesson"], session["step"]].append(session)
        rows = as_records(STEPS, visits)
        for row, visit in zip(rows, visits, strict=True):
            row["class_id"] = self._sessions[row["session_id"]]["class_id"]
            if sessions := problems.get((row["participant_id"], row["lesson"], row["step"])):
                row |= _of_problems(sessions)
            elif visit.status in queries.HANDED_IN and visit.ended_at:
                row |= _times(visit)
        return sorted(rows, key=lambda row: (self._order[row["participant_id"]], row["visit"]))

    def _outcomes(self, steps: list[Record]) -> list[Record]:
        firsts = {row["participant_id"]: row for row in self._sessions.values()}
        visited = {(row["participant_id"], row["lesson"]): row["visit"] for row in steps}
        rows = []
        for student, measured in self._measured.items():
            values = outcomes_of(measured, self._versions)
            own = {name: firsts[student][name] for name in _OF_A_STUDENT}
            for value in sorted(values, key=lambda of: visited.get((student, of.place.lesson), 0)):
                row = own | value._asdict() | value.place._asdict()
                row["design_version"] = self._versions.numbers[value.place.design_id]
                rows.append(row | {"value": plain(float(value.value))})
        return rows


def _points(points: float) -> int | float:
    return plain(float(points))


def _of_problems(sessions: Sequence[Record]) -> Record:
    """A problem's clock is its session's."""
    times = [session["chat_ms"] for session in sessions]
    return {
        **{name: sum(session[name] for session in sessions) for name in _OF_A_CLOCK},
        **{name: sessions[-1][name] for name in ("status", "ended_at")},
        "time_ms": None if None in times else sum(times),
    }


def _times(visit: Any) -> Record:
    stood = visit.waited_ms + visit.paused_ms + visit.given_back_ms + visit.uncounted_ms
    times = {"time_ms": max(0, milliseconds(visit.ended_at - visit.started_at) - stood)}
    if visit.timed and visit.done_at:
        times["late_ms"] = max(0, milliseconds(visit.done_at - visit.ended_at))
    return times
