"""The simulated teacher, who lets the class on once nobody is still to come."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import select

from app.db.database import Database
from app.db.status import CURRENT_SESSION, LAST_VISIT
from app.db.tables import DONE, LATER, Participant, SchoolClass, Session, StepVisit
from app.lab.harness.board import BoardClient
from app.loop import uninterrupted
from app.study.design import Design


class Gate(NamedTuple):
    """What only a teacher opens: a lesson, its waiting room, or the way on from a teacher step."""

    kind: Literal["lesson", "start", "step"]
    lesson: int
    place: int = 0  # Of a step, in its lesson.


@dataclass
class _Whereabouts:
    lesson: int = 0
    place: int = -1  # Before they have logged in to that lesson.
    condition: str = ""
    waits_at: Gate | None = None


class SimulatedTeacher:
    def __init__(
        self,
        design: Design,
        database: Database,
        class_id: str,
        board: BoardClient,
        students: Collection[int],
    ) -> None:
        self._lessons, self._database, self._class_id = design.schedule, database, class_id
        self._board, self._students = board, {student: _Whereabouts() for student in students}
        self._opened: set[Gate] = set()
        self._pressing = asyncio.Lock()

    async def prepare(self, participant_ids: Collection[str]) -> None:
        """An earlier run may have left the class at a lesson that these students would skip to."""
        theirs = select(StepVisit.lesson_number, Session.device).select_from(Participant)
        theirs = theirs.outerjoin(Session, CURRENT_SESSION)
        theirs = theirs.outerjoin(StepVisit, LAST_VISIT).where(Participant.id.in_(participant_ids))
        async with self._database.read() as db:
            found = (await db.execute(theirs)).all()
        needed = [(at or 0) + (device == LATER) for at, device in found if device != DONE]
        for _ in range(await self._open_lesson() - min(needed, default=len(self._lessons))):
            await self._board.press("release", hold="yes")
        await self._board.step(paused="resume", ended="reopen")

    def sees(self, student: int, lesson: int, place: int = -1, condition: str = "") -> None:
        self._students[student] = _Whereabouts(lesson, place, condition)

    def forget(self, student: int) -> None:
        self._students.pop(student, None)

    async def has_opened(self, gate: Gate, student: int) -> bool:
        """Asked again and again by one who waits there. The last to arrive has it opened."""
        self._students[student].waits_at = gate
        if gate not in self._opened and self._awaits_anyone(gate):
            return False
        async with self._pressing:
            if gate not in self._opened:
                await self._open(gate)
                self._opened.add(gate)
        return True

    def _awaits_anyone(self, gate: Gate) -> bool:
        return any(self._is_to_come(student, gate) for student in self._students.values())

    def _is_to_come(self, student: _Whereabouts, gate: Gate) -> bool:
        if student.lesson != gate.lesson or gate.kind == "lesson":
            return student.lesson < gate.lesson
        if student.place < 0:
            return True
        if gate.kind == "start":
            return student.waits_at is None
        step = self._lessons[gate.lesson].steps[gate.place]
        return student.place < gate.place and step.is_for(student.condition)

    async def _open(self, gate: Gate) -> None:
        plan = self._lessons[gate.lesson]
        if gate.kind == "start":
            await self._board.press("lesson", step="start")
        elif gate.kind == "step":
            await self._board.press("lesson", step="end", of=plan.key_of(plan.steps[gate.place]))
        elif await self._open_lesson() < gate.lesson:
            await self._board.press("release", lesson=str(gate.lesson))

    async def _open_lesson(self) -> int:
        async def read() -> int:
            async with self._database.quick_read() as db:
                return (await db.get_one(SchoolClass, self._class_id)).open_lesson

        return await uninterrupted(read())
