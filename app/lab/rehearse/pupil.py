"""One simulated student's way, from login to the last page. It goes on from what is stored."""

import asyncio
import random
import time
from typing import TYPE_CHECKING, Any

from app.classroom.chat.history import Past
from app.classroom.seat import Stage, stage_of
from app.clock import utc_now
from app.db.tables import INTERRUPTED, PENDING, Lesson, Participant, Session
from app.lab.bench.students import Sent
from app.lab.bench.teachers import turns_on
from app.lab.rehearse.device import (
    BETWEEN_TRIES_SECONDS,
    CHAT_OVER,
    REPLY_SECONDS,
    TRIES,
    Device,
    Lost,
)
from app.lab.rehearse.made_up import questionnaire_answers, sitting_answers, stock_line
from app.lab.rehearse.stored import Stored
from app.lab.rehearse.visit import GAVE_UP_MS, Seen
from app.lab.runs.calls import Calls, Halt
from app.lab.students.student import STUDENT
from app.llm.chat import Ending
from app.llm.faults import ADVICE

if TYPE_CHECKING:
    from app.lab.rehearse.lesson import SimulatedClass

ONE_HAND_IN = 10
TOO_FAST_SECONDS = 10
_LATER = "/thanks?later"


class Pupil:
    def __init__(self, room: "SimulatedClass", slip: Participant, seen: Seen, calls: Calls) -> None:
        self._room, self._run, self._slip, self._calls = room, room.run, slip, calls
        self.seen, self.stored = seen, Stored(room.database, slip.id)
        self._chance = random.Random(f"{room.run.seed}/{seen.student}")
        self._device = Device(room.http, room.url, self._note_fault)

    async def attend(self) -> None:
        try:
            await self._walk()
        except Lost as lost:
            self._note_fault(str(lost))
        finally:
            self._device.close()
            self._room.no_longer_expect(self.seen.student)
        session, turns = await self.stored.so_far()
        if session:

            def is_up_to_date(tile: str) -> bool:
                return bool(tile) and "is-not_in" not in tile and turns_on(tile) == len(turns)

            self._note(on_board=await self._room.teacher.sees(self._slip.id, is_up_to_date))

    async def _walk(self) -> None:
        session, earlier = await self.stored.so_far()
        if earlier:
            last = earlier[-1]
            cut_off = [last.number] * (last.reply_status in (PENDING, INTERRUPTED))
            self._note(sent=max(self.seen.sent, last.number), cut_off=(*cut_off,))
        stage = stage_of(session, utc_now()) if session else None
        if stage is Stage.DONE:
            return
        await asyncio.sleep(self._chance.uniform(0, self._run.pause / 4))
        design, go = self._run.design, self._device.go
        at = _LATER if stage is Stage.POSTTEST else await self._log_in()
        if at == "/assent":
            at = await go(at, {"holder": self._slip.id, "agree": "yes"})
        if at == "/pretest":
            at = await go(at, sitting_answers(design, "pretest", self._chance))
        if at == "/chat":
            await self._check_design()
            await self._chat()
            self._device.close()
            at = await go("/chat/finish", {})
        self._room.no_longer_expect(self.seen.student)
        if at == "/questionnaire":
            at = await go(at, questionnaire_answers(design, self._chance))
        if at == _LATER:
            await self._room.teacher.release_posttest()
            at = await self._log_in()
        if at == "/posttest":
            at = await go(at, sitting_answers(design, "posttest", self._chance))
        if at != "/thanks":
            raise Lost(f"sent to {at[:80]} before the last page")

    async def _log_in(self) -> str:
        await self._device.go("/")
        return await self._device.go("/", {"code": self._slip.code})

    async def _check_design(self) -> None:
        if not await self.stored.runs_under(self._run.design):
            raise Halt("The study's design was changed during the rehearsal. Start a new one.")

    async def _chat(self) -> None:
        await self._device.open_chat()
        self._room.no_longer_expect(self.seen.student)
        if not await self._is_running():
            return
        if self.seen.hand_on_board is None and self.seen.student % ONE_HAND_IN == 1:
            await self._raise_hand()
        going_on = await self._catch_up()
        while going_on:
            session, earlier = await self.stored.so_far()
            if session is None or len(earlier) >= self._run.turns:
                break
            text = await self._think(session, earlier)
            going_on = bool(text) and await self._say(len(earlier) + 1, text)
        if self.seen.sent:
            self._note(streamed=self.seen.streamed or self._device.has_streamed)

    async def _is_running(self) -> bool:
        """Once it is, or is over. A person at the board may pause it for as long as they like."""
        since = time.monotonic()
        while (lesson := self._device.lesson) not in (Lesson.RUNNING, CHAT_OVER):
            if lesson == Lesson.PAUSED or self._room.is_gathering:
                since = time.monotonic()
            elif time.monotonic() > since + REPLY_SECONDS / 4:
                raise Lost("/chat: it did not start")
            await asyncio.sleep(0.05)
        return lesson == Lesson.RUNNING

    async def _raise_hand(self) -> None:
        await self._device.set_hand(up=True)
        shown = await self._room.teacher.sees(self._slip.id, lambda it: "flagged help" in it)
        self._note(hand_on_board=shown or (None if self._device.lesson == CHAT_OVER else False))
        await asyncio.sleep(self._run.pause / 2)  # For a person who is watching.
        await self._device.set_hand(up=False)

    async def _catch_up(self) -> bool:
        """With a chat that the rehearsal's last run left."""
        _, earlier = await self.stored.so_far()
        if not earlier or (last := earlier[-1]).reply_status == Ending.COMPLETE:
            return True
        self._note(cut_off=())
        attempt = last.attempt + (last.reply_status != PENDING)
        return await self._after(await self._device.try_again(last.number, attempt))

    async def _think(self, session: Session, earlier: list[Past]) -> str:
        """Empty if the student leaves. Their model writes during the pause, not after it."""
        run, number = self._run, self.seen.student
        ready_at = time.monotonic() + run.pause * self._chance.uniform(0.5, 1.5)
        text = stock_line(run.design.language, number + len(earlier))
        if STUDENT in run.models:
            student = run.playing_as(number, run.design.problem(session.problem))
            said, time_left = [it.exchange() for it in earlier], session.deadline - utc_now()
            try:
                async with asyncio.timeout(max(time_left.total_seconds(), 1)):
                    typed = await student.next_message(self._calls.of(STUDENT), said)
            except TimeoutError:
                return ""
            self._note(
                own_requests=self.seen.own_requests + typed.call.requests,
                own_rate_limited=self.seen.own_rate_limited + typed.call.rate_limited,
                own_failures=(*self.seen.own_failures, *filter(None, [typed.failure])),
            )
            text = text if typed.failure else typed.text
        while time.monotonic() < ready_at and self._device.lesson != CHAT_OVER:
            await asyncio.sleep(min(1, ready_at - time.monotonic()))
        return text

    async def _say(self, turn: int, text: str) -> bool:
        """Whether the student would go on."""
        faults, again = 0, False
        while await self._is_running():
            sent, again = await self._device.send(turn, text, again=again), True
            if sent.error == "HTTP 429":
                self._note(too_fast=self.seen.too_fast + 1)
                await asyncio.sleep(TOO_FAST_SECONDS)
            elif sent.taken:
                waited = sent.first_word_ms
                if waited is None and not sent.ended.is_set():
                    waited = GAVE_UP_MS
                waits = {} if waited is None else {turn: round(waited)}
                self._note(sent=turn, waits_ms=self.seen.waits_ms | waits)
                return await self._after(sent)
            else:
                refusal = sent.error
                await self._device.refresh()
                # A pause, or the end of their time, rightly turns a message back.
                if refusal != "HTTP 409" or self._device.lesson == Lesson.RUNNING:
                    self._note_fault(f"/chat/messages: {refusal}")
                    if (faults := faults + 1) == TRIES:
                        return False
                    await asyncio.sleep(BETWEEN_TRIES_SECONDS)
        return False

    async def _after(self, sent: Sent) -> bool:
        """A student presses Try again once, and gives up on a tutor that is gone or silent."""
        if sent.error == "reply failed" and await self._is_running():
            sent = await self._device.try_again(sent.turn, sent.attempt + 1)
        if sent.error is None:
            return True
        _, earlier = await self.stored.so_far()
        status = earlier[-1].reply_status if earlier else ""
        if status == Ending.QUOTA:
            raise Halt(f"The tutor's model failed. {ADVICE[Ending.QUOTA]}")
        if sent.error == CHAT_OVER:
            await self._let_reply_end()
        elif status == Ending.COMPLETE:
            self._note_fault("/chat: a stored reply was not shown")
        return sent.error == "reply failed"

    async def _let_reply_end(self) -> None:
        """The server finishes one that was under way when the time ran out."""
        for _ in range(REPLY_SECONDS):
            if all(it.reply_status != PENDING for it in (await self.stored.so_far())[1]):
                return
            await asyncio.sleep(1)

    def _note(self, **news: Any) -> None:
        self.seen = self.seen.model_copy(update=news)
        self._room.tablets.add(self.seen)

    def _note_fault(self, fault: str) -> None:
        self._note(faults=(*self.seen.faults, fault))
