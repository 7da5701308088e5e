"""One simulated student's way, from login to the last page. It goes on from what is stored."""

import asyncio
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import aiohttp
import yaml
from sqlalchemy import select

from app.classroom.chat.history import Past, history
from app.clock import utc_now
from app.db.database import Database
from app.db.tables import (
    DONE,
    INTERRUPTED,
    LATER,
    PENDING,
    Attempt,
    DesignVersion,
    Lesson,
    Participant,
    Session,
    Turn,
)
from app.lab.harness import pages
from app.lab.harness.board import BoardClient, turns_on
from app.lab.harness.pages import PageRequest
from app.lab.harness.tablet import (
    BETWEEN_TRIES_SECONDS,
    CHAT_OVER,
    TRIES,
    CannotGoOn,
    SentMessage,
    Tablet,
)
from app.lab.rehearse.settings import RehearsalSettings
from app.lab.rehearse.visit import GAVE_UP_MS, Seen, StoredTurn, Visit
from app.lab.runs.calls import Calls, Halt
from app.lab.runs.lines import Lines
from app.lab.students.student import STUDENT
from app.llm.chat import Ending
from app.llm.faults import ADVICE
from app.loop import uninterrupted
from app.tutor.record import TurnRecord

ONE_HAND_IN = 10
TOO_FAST_SECONDS = 10
REPLY_SECONDS = GAVE_UP_MS // 1000


@dataclass
class SimulatedClass:
    """What its students share."""

    run: RehearsalSettings
    database: Database
    http: aiohttp.ClientSession
    url: str
    board: BoardClient
    tablets: Lines[Seen]
    expected: set[int]  # Those who have yet to reach the chat.
    _all_in: asyncio.Event = field(default_factory=asyncio.Event)

    def no_longer_expect(self, student: int) -> None:
        self.expected.discard(student)
        if not self.expected:
            self._all_in.set()

    async def start_when_all_are_in(self) -> None:
        await self._all_in.wait()
        await self.board.step(waiting="start")


class RehearsingStudent:
    def __init__(
        self, school_class: SimulatedClass, slip: Participant, seen: Seen, calls: Calls
    ) -> None:
        self._class, self._run, self._slip, self._calls = (
            school_class,
            school_class.run,
            slip,
            calls,
        )
        self.seen, self._chance = seen, random.Random(f"{self._run.seed}/{seen.student}")
        self._tablet = Tablet(school_class.http, school_class.url, self._note_fault, REPLY_SECONDS)

    async def attend(self) -> Visit:
        assert self._run.outlook, "a rehearsal is begun by its command"
        try:
            await self._walk()
        except CannotGoOn as fault:
            self._note_fault(str(fault))
        finally:
            self._tablet.close()
            self._class.no_longer_expect(self.seen.student)
        session, turns = await self._stored()
        if session is None:
            return Visit(seen=self.seen, outlook=self._run.outlook)

        def is_up_to_date(tile: str) -> bool:
            return bool(tile) and "is-not_in" not in tile and turns_on(tile) == len(turns)

        self._note(on_board=await self._class.board.shows(self._slip.id, is_up_to_date))
        return Visit(
            seen=self.seen,
            outlook=self._run.outlook,
            session_id=session.id,
            condition=session.condition,
            problem=session.problem,
            done=session.device == DONE,
            turns=await uninterrupted(_stored_turns(self._class.database, session.id)),
        )

    async def _walk(self) -> None:
        session, earlier = await self._stored()
        if earlier:
            last = earlier[-1]
            cut_off = (last.number,) if last.reply_status in (PENDING, INTERRUPTED) else ()
            self._note(sent=max(self.seen.sent, last.number), cut_off=cut_off)
        if session and session.device == DONE:
            return
        await asyncio.sleep(self._chance.uniform(0, self._run.pause / 4))
        at = pages.LATER if session and session.device == LATER else await self._log_in()
        for step in pages.STEPS:
            if at == step:
                at = await self._take(step)
            if step == pages.CHAT:
                self._class.no_longer_expect(self.seen.student)
        if at != pages.THANKS:
            raise CannotGoOn(f"sent to {at[:80]} before the last page")

    async def _take(self, step: str) -> str:
        """The page that it leads to."""
        if step == pages.LATER:
            await self._class.board.press("release")
            return await self._log_in()
        if step == pages.CHAT:
            if await uninterrupted(self._design_hash()) != self._run.design.hash():
                raise Halt("The study's design was changed during the rehearsal. Start a new one.")
            await self._chat()
            self._tablet.close()
            return await self._tablet.go(pages.FINISH)
        form = pages.filled_in(step, self._run.design, self._slip.id, self._chance)
        return await self._tablet.go(form)

    async def _log_in(self) -> str:
        await self._tablet.go(PageRequest(pages.LOGIN))
        return await self._tablet.go(pages.login(self._slip.code))

    async def _chat(self) -> None:
        await self._tablet.open_chat(polls=True)
        self._class.no_longer_expect(self.seen.student)
        if not await self._is_running():
            return
        if self.seen.hand_on_board is None and self.seen.student % ONE_HAND_IN == 1:
            await self._raise_hand()
        going_on = await self._catch_up()
        while going_on:
            session, earlier = await self._stored()
            if session is None or len(earlier) >= self._run.turns:
                break
            text = await self._think(session, earlier)
            going_on = bool(text) and await self._say(len(earlier) + 1, text)
        if self.seen.sent:
            self._note(streamed=self.seen.streamed or self._tablet.heard_at is not None)

    async def _is_running(self) -> bool:
        """Once it is, or is over. A person at the board may pause it for as long as they like."""
        since = time.monotonic()
        while (lesson := self._tablet.lesson) not in (Lesson.RUNNING, CHAT_OVER):
            if lesson == Lesson.PAUSED or self._class.expected:
                since = time.monotonic()
            elif time.monotonic() > since + REPLY_SECONDS / 4:
                raise CannotGoOn("/chat: it did not start")
            await asyncio.sleep(0.05)
        return lesson == Lesson.RUNNING

    async def _raise_hand(self) -> None:
        await self._tablet.set_hand(up=True)
        shown = await self._class.board.shows(self._slip.id, lambda tile: "flagged help" in tile)
        self._note(hand_on_board=shown or (None if self._tablet.lesson == CHAT_OVER else False))
        await asyncio.sleep(self._run.pause / 2)  # For a person who is watching.
        await self._tablet.set_hand(up=False)

    async def _catch_up(self) -> bool:
        """With a chat that the rehearsal's last run left."""
        _, earlier = await self._stored()
        if not earlier or (last := earlier[-1]).reply_status == Ending.COMPLETE:
            return True
        self._note(cut_off=())
        attempt = last.attempt + (last.reply_status != PENDING)
        return await self._after(await self._tablet.try_again(last.number, attempt))

    async def _think(self, session: Session, earlier: list[Past]) -> str:
        """Empty if the student leaves. Their model writes during the pause, not after it."""
        run, number = self._run, self.seen.student
        ready_at = time.monotonic() + run.pause * self._chance.uniform(0.5, 1.5)
        text = _stock_line(run.design.language, number + len(earlier))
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
        while time.monotonic() < ready_at and self._tablet.lesson != CHAT_OVER:
            await asyncio.sleep(min(1, ready_at - time.monotonic()))
        return text

    async def _say(self, turn: int, text: str) -> bool:
        """Whether the student would go on."""
        faults, again = 0, False
        while await self._is_running():
            sent = await self._tablet.send(turn, text, f"rehearsed-{turn}", again=again)
            again = True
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
                await self._tablet.refresh()
                # A pause, or the end of their time, rightly turns a message back.
                if refusal != "HTTP 409" or self._tablet.lesson == Lesson.RUNNING:
                    self._note_fault(f"/chat/messages: {refusal}")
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
        if sent.error == CHAT_OVER:
            await self._let_reply_end()
        elif status == Ending.COMPLETE:
            self._note_fault("/chat: a stored reply was not shown")
        return sent.error == "reply failed"

    async def _let_reply_end(self) -> None:
        """The server finishes one that was under way when the time ran out."""
        for _ in range(REPLY_SECONDS):
            if all(it.reply_status != PENDING for it in (await self._stored())[1]):
                return
            await asyncio.sleep(1)

    async def _stored(self) -> tuple[Session | None, list[Past]]:
        async def read() -> tuple[Session | None, list[Past]]:
            async with self._class.database.quick_read() as db:
                session = await db.scalar(select(Session).filter_by(participant_id=self._slip.id))
                return session, await history(db, session.id) if session else []

        return await uninterrupted(read())

    async def _design_hash(self) -> str | None:
        own = select(DesignVersion.hash).join(Session, Session.design_id == DesignVersion.id)
        async with self._class.database.quick_read() as db:
            return await db.scalar(own.where(Session.participant_id == self._slip.id))

    def _note(self, **news: Any) -> None:
        self.seen = self.seen.model_copy(update=news)
        self._class.tablets.add(self.seen)

    def _note_fault(self, fault: str) -> None:
        self._note(faults=(*self.seen.faults, fault))


async def _stored_turns(database: Database, session_id: str) -> tuple[StoredTurn, ...]:
    attempts = defaultdict(list)
    async with database.snapshot() as db:
        made = select(Attempt).filter_by(session_id=session_id).order_by(Attempt.number)
        for attempt in await db.scalars(made):
            attempts[attempt.turn].append(TurnRecord.model_validate(attempt.record))
        sent = select(Turn).filter_by(session_id=session_id).order_by(Turn.number)
        return tuple(
            StoredTurn(
                number=turn.number,
                text=turn.student_text,
                sent_at=turn.sent_at,
                status=turn.reply_status,
                attempts=tuple(attempts[turn.number]),
            )
            for turn in await db.scalars(sent)
        )


def _stock_line(language: str, place: int) -> str:
    lines = _stock_lines().get(language) or _stock_lines()["en"]
    return lines[place % len(lines)]


@cache
def _stock_lines() -> dict[str, list[str]]:
    return dict(yaml.safe_load(Path(__file__).with_name("lines.yaml").read_bytes()))
