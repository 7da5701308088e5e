"""A simulated student's chat on one problem. It goes on from what is stored."""

import asyncio
import time
from functools import cache
from pathlib import Path

import yaml

from app.classroom.chat.drawings import MAX_IMAGES_A_PROMPT
from app.classroom.chat.history import Past, history
from app.classroom.sketches import drawn_about
from app.clock import utc_now
from app.db.tables import PENDING, Lesson, Session
from app.lab.harness.tablet import BETWEEN_TRIES_SECONDS, OVER, TRIES, SentMessage
from app.lab.rehearse.desk import REPLY_SECONDS, RehearsalDesk
from app.lab.rehearse.visit import GAVE_UP_MS
from app.lab.runs.calls import Halt
from app.lab.students.student import STUDENT
from app.llm.chat import Ending
from app.llm.faults import ADVICE
from app.loop import uninterrupted
from app.sketch.strokes import Sketch, Stroke

TOO_FAST_SECONDS = 10
_SKETCH = Sketch(paper="axes", strokes=(Stroke("blue", "500 375 100 -150 100 50 100 -150"),))


class RehearsedChat:
    def __init__(self, desk: RehearsalDesk, session_id: str, messages_before: int) -> None:
        self._desk, self._tablet = desk, desk.tablet
        self._session_id, self._before = session_id, messages_before

    async def hold(self) -> None:
        going_on = await self._catch_up()
        while going_on:
            session, earlier = await self._stored()
            if session is None or len(earlier) >= self._desk.run.turns:
                break
            text = await self._think(session, earlier)
            # As many as a prompt may hold, so that the cost is that of a class which draws.
            draws = drawn_about(self._desk.run.design, session) is not None
            sketch = _SKETCH.stored if draws and len(earlier) < MAX_IMAGES_A_PROMPT else ""
            going_on = bool(text) and await self._say(len(earlier) + 1, text, sketch)
        if (seen := self._desk.seen).sent:
            self._desk.note(streamed=seen.streamed or self._tablet.heard_at is not None)

    async def _is_running(self) -> bool:
        """Once it is, or is over. A person at the board may pause it for as long as they like."""
        while self._tablet.lesson in (Lesson.PAUSED, Lesson.WAITING):
            await asyncio.sleep(0.05)
        return self._tablet.lesson == Lesson.RUNNING

    async def _catch_up(self) -> bool:
        """With a chat that the rehearsal's last run left."""
        _, earlier = await self._stored()
        if not earlier or (last := earlier[-1]).reply_status == Ending.COMPLETE:
            return True
        self._desk.note(cut_off=())
        attempt = last.attempt + (last.reply_status != PENDING)
        return await self._after(await self._tablet.try_again(last.number, attempt))

    async def _think(self, session: Session, earlier: list[Past]) -> str:
        """Empty if the student leaves. Their model writes during the pause, not after it."""
        run, number = self._desk.run, self._desk.seen.student
        ready_at = time.monotonic() + run.pause * self._desk.chance.uniform(0.5, 1.5)
        text = stock_line(run.design.language, number + len(earlier))
        if STUDENT in run.models:
            student = run.playing_as(number, run.design.problem(session.problem))
            said, time_left = [it.exchange() for it in earlier], session.deadline - utc_now()
            try:
                async with asyncio.timeout(max(time_left.total_seconds(), 1)):
                    typed = await student.next_message(self._desk.calls.of(STUDENT), said)
            except TimeoutError:
                return ""
            self._desk.note(
                own_requests=self._desk.seen.own_requests + typed.call.requests,
                own_rate_limited=self._desk.seen.own_rate_limited + typed.call.rate_limited,
                own_failures=(*self._desk.seen.own_failures, *filter(None, [typed.failure])),
            )
            text = text if typed.failure else typed.text
        while time.monotonic() < ready_at and self._tablet.lesson != OVER:
            await asyncio.sleep(min(1, ready_at - time.monotonic()))
        return text

    async def _say(self, turn: int, text: str, sketch: str) -> bool:
        """Whether the student would go on."""
        faults, again = 0, False
        while await self._is_running():
            sent = await self._tablet.send(
                turn, text, f"rehearsed-{turn}", again=again, sketch=sketch
            )
            again = True
            if sent.error == "HTTP 429":
                self._desk.note(too_fast=self._desk.seen.too_fast + 1)
                await asyncio.sleep(TOO_FAST_SECONDS)
            elif sent.taken:
                waited = sent.first_word_ms
                if waited is None and not sent.ended.is_set():
                    waited = GAVE_UP_MS
                waits = {} if waited is None else {self._before + turn: round(waited)}
                self._desk.note(sent=self._before + turn, waits_ms=self._desk.seen.waits_ms | waits)
                return await self._after(sent)
            else:
                refusal = sent.error
                await self._tablet.refresh()
                # A pause, or the end of their time, rightly turns a message back.
                if refusal != "HTTP 409" or self._tablet.lesson == Lesson.RUNNING:
                    self._desk.note_fault(f"/chat/messages: {refusal}")
                    if (faults := faults + 1) == TRIES:
                        return False
                    await asyncio.sleep(BETWEEN_TRIES_SECONDS)
        return False

    async def _after(self, sent: SentMessage) -> bool:
        """A student presses Try again once, and gives up on a tutor that is gone or silent."""
        if sent.error == "reply failed" and await self._is_running():
            sent = await self._tablet.try_again(sent.turn, sent.attempt + 1)
        if sent.error is None:
            return True
        _, earlier = await self._stored()
        status = earlier[-1].reply_status if earlier else ""
        if status == Ending.QUOTA:
            raise Halt(f"The tutor's model failed. {ADVICE[Ending.QUOTA]}")
        if sent.error == OVER:
            await self._let_reply_end()
        elif status == Ending.COMPLETE:
            self._desk.note_fault("/chat: a stored reply was not shown")
        return sent.error == "reply failed"

    async def _let_reply_end(self) -> None:
        """The server finishes one that was under way when the time ran out."""
        for _ in range(REPLY_SECONDS):
            if all(it.reply_status != PENDING for it in (await self._stored())[1]):
                return
            await asyncio.sleep(1)

    async def _stored(self) -> tuple[Session | None, list[Past]]:
        async def read() -> tuple[Session | None, list[Past]]:
            async with self._desk.school_class.database.quick_read() as db:
                return await db.get(Session, self._session_id), await history(db, self._session_id)

        return await uninterrupted(read())


def stock_line(language: str, place: int) -> str:
    lines = _stock_lines().get(language) or _stock_lines()["en"]
    return lines[place % len(lines)]


@cache
def _stock_lines() -> dict[str, list[str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("lines.yaml").read_bytes()))
