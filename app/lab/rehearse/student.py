"""One simulated student's way, from login to the last page. It goes on from what is stored."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from app.classroom.chat.history import history
from app.classroom.steps.position import Position, position_held
from app.clock import utc_now
from app.db.tables import DONE, INTERRUPTED, LATER, PENDING, Lesson
from app.lab.harness import pages
from app.lab.harness.board import turns_on
from app.lab.harness.pages import PageRequest
from app.lab.harness.tablet import OVER, TRIES, CannotGoOn
from app.lab.rehearse.chat import RehearsedChat, stock_line
from app.lab.rehearse.desk import REPLY_SECONDS, RehearsalDesk
from app.lab.rehearse.stored import messages_before, visit_of, work_in
from app.lab.rehearse.teacher import Gate
from app.lab.rehearse.visit import Visit
from app.lab.runs.calls import Halt
from app.loop import uninterrupted

ONE_HAND_IN = 10
LET_ON_SECONDS = REPLY_SECONDS / 4  # From the teacher's press.

Found = TypeVar("Found")


class RehearsingStudent:
    def __init__(self, desk: RehearsalDesk) -> None:
        self._desk, self._run, self._tablet = desk, desk.run, desk.tablet
        self._class, self._teacher = desk.school_class, desk.school_class.teacher
        self._number, self._id = desk.seen.student, desk.slip.id
        self._design_id = 0  # The last that was found to be the rehearsal's.

    async def attend(self) -> Visit:
        desk, outlook = self._desk, self._run.outlook
        assert outlook, "a rehearsal is begun by its command"
        try:
            await self._walk()
        except CannotGoOn as fault:
            desk.note_fault(str(fault))
        finally:
            self._tablet.close()
            self._teacher.forget(self._number)
        visit = await self._read(
            lambda db: visit_of(db, self._run.design, self._id, desk.seen, outlook)
        )
        if not visit.arm:
            return visit
        turns = len(visit.works[-1].turns) if visit.works else 0

        def is_up_to_date(tile: str) -> bool:
            return bool(tile) and "is-not_in" not in tile and turns_on(tile) == turns

        desk.note(on_board=await self._class.board.shows(self._id, is_up_to_date))
        return visit.model_copy(update={"seen": desk.seen})

    async def _walk(self) -> None:
        if at := await self._position():
            await self._note_what_was_sent(at)
            if at.session.device == DONE:
                return
        await asyncio.sleep(self._desk.chance.uniform(0, self._run.pause / 4))
        page = pages.LATER if at and at.session.device == LATER else await self._log_in()
        if page == pages.ASSENT:
            page = await self._tablet.go(pages.agreed(self._id))
        shown: Counter[object] = Counter()
        while page != pages.THANKS:
            at = await self._position()
            if at is None or page not in (pages.LATER, *pages.OF_STEPS):
                raise CannotGoOn(f"sent to {page[:80]} before the last page")
            shown[same := (page, at.visit.number, at.session.id)] += 1
            if shown[same] > TRIES:
                raise CannotGoOn(f"{page}: it leads back to itself")
            page = await (self._next_lesson(at) if page == pages.LATER else self._take(page, at))

    async def _note_what_was_sent(self, at: Position) -> None:
        """The rehearsal's last run may have stopped before it could."""
        if earlier := await self._read(lambda db: history(db, at.session.id)):
            sent = await self._read(lambda db: messages_before(db, at.session)) + len(earlier)
            cut_off = (sent,) if earlier[-1].reply_status in (PENDING, INTERRUPTED) else ()
            self._desk.note(sent=max(self._desk.seen.sent, sent), cut_off=cut_off)

    async def _log_in(self) -> str:
        await self._tablet.go(PageRequest(pages.LOGIN))
        return await self._tablet.go(pages.login(self._desk.slip.code))

    async def _next_lesson(self, at: Position) -> str:
        gate = Gate("lesson", at.visit.lesson_number + 1)
        self._teacher.sees(self._number, gate.lesson)
        while not await self._teacher.has_opened(gate, self._number):
            await asyncio.sleep(0.05)
        return await self._log_in()

    async def _take(self, page: str, at: Position) -> str:
        """The page that it leads to."""
        visit, tablet = at.visit, self._tablet
        if visit.design_id != self._design_id and at.design.hash() != self._run.design.hash():
            raise Halt("The study's design was changed during the rehearsal. Start a new one.")
        self._design_id = visit.design_id
        self._teacher.sees(self._number, visit.lesson_number, visit.place, visit.condition)
        if page == pages.CHAT:
            await tablet.open_chat()
        if tablet.lesson == Lesson.WAITING:
            await self._wait(page, Gate("start", visit.lesson_number))
            return await self._leave(pages.ONWARD)
        while tablet.lesson == Lesson.PAUSED:  # By a person at the board.
            await asyncio.sleep(pages.STEP_ASKS_EVERY_SECONDS)
            await self._ask(page)
        if tablet.lesson == OVER:
            return await self._leave(pages.ONWARD)
        if at.step.problems or not any(step.problems for step in at.steps):
            await self._raise_hand(page)
        return await self._leave(await self._do(page, at))

    async def _do(self, page: str, at: Position) -> PageRequest:
        """What the student sends to go on."""
        if page == pages.WAIT:
            await self._wait(page, Gate("step", at.visit.lesson_number, at.visit.place))
            return pages.ONWARD
        if page == pages.CHAT:
            before = await self._read(lambda db: messages_before(db, at.session))
            await RehearsedChat(self._desk, at.session.id, before).hold()
        if page in (pages.CHAT, pages.PROBLEM):
            await self._work(at)
            return pages.FINISH
        form = pages.filled_in(page, at.step, self._desk.chance)
        if at.step.test:
            await self._tablet.save(pages.typed_so_far(form))
        return form

    async def _leave(self, request: PageRequest) -> str:
        self._tablet.close()
        return await self._tablet.go(request)

    async def _work(self, at: Position) -> None:
        """On all that is beside a problem but its chat."""
        desk, tutor, problem = self._desk, at.session.tutor, at.design.problem(at.session.problem)
        working = None
        if tutor != "chat":
            await asyncio.sleep(self._run.pause * desk.chance.uniform(0.5, 1.5))
            working = stock_line(at.design.language, self._number)
        hints = desk.chance.randint(1, len(problem.hints)) if tutor == "hints" else 0
        answers = pages.tried(problem.answer, desk.chance) if problem.answer else []
        for request in pages.work_on_a_problem(working, hints, answers):
            if not await self._tablet.save(request):
                return
        work = await self._read(lambda db: work_in(db, at.session))
        is_kept = work.has_working == bool(working) and bool(work.answers) == bool(answers)
        # A pause, or the end of their time, rightly holds a hint back.
        now = await self._position()
        is_running = now and not (now.session.stopped_at or now.is_closed(utc_now()))
        if not is_kept or (is_running and work.hints < hints):
            desk.note_fault(f"{pages.PROBLEM}: the work was not stored")

    async def _wait(self, page: str, gate: Gate) -> None:
        """Until the page changes, which a person at the board may bring about sooner."""
        before, asked_at, opened_at = self._tablet.lesson, time.monotonic(), None
        while self._tablet.lesson == before:
            await asyncio.sleep(0.05)
            now = time.monotonic()
            is_news = opened_at is None and await self._teacher.has_opened(gate, self._number)
            opened_at = now if is_news else opened_at
            if is_news or now > asked_at + pages.STEP_ASKS_EVERY_SECONDS:
                asked_at = now
                await self._ask(page)
            if opened_at and now > opened_at + LET_ON_SECONDS:
                raise CannotGoOn(f"{page}: it did not go on when the teacher said so")

    async def _ask(self, page: str) -> None:
        await (self._tablet.refresh() if page == pages.CHAT else self._tablet.ask_step())

    async def _raise_hand(self, page: str) -> None:
        if self._desk.seen.hand_on_board is not None or self._number % ONE_HAND_IN != 1:
            return
        await self._tablet.set_hand(page, up=True)
        shown = await self._class.board.shows(self._id, lambda tile: "flagged help" in tile)
        self._desk.note(hand_on_board=shown or (None if self._tablet.lesson == OVER else False))
        await asyncio.sleep(self._run.pause / 2)  # For a person who is watching.
        await self._tablet.set_hand(page, up=False)

    async def _position(self) -> Position | None:
        return await self._read(lambda db: position_held(db, self._class.designs, self._id))

    async def _read(self, query: Callable[[AsyncSession], Awaitable[Found]]) -> Found:
        async def read() -> Found:
            async with self._class.database.snapshot() as db:
                return await query(db)

        return await uninterrupted(read())
