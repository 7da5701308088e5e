"""Tell the other workers on a Postgres of each change and of a reply's words, by NOTIFY.

It only makes them quick. Polling and the saved words still serve where notifications do not
arrive, as through a pooler.
"""

import asyncio
import contextlib
import hashlib
import json
import logging
import secrets
import time
from collections.abc import Iterator

import psycopg
from psycopg import sql

from app.classroom.worker.state import Draft, WorkerState

log = logging.getLogger(__name__)

HELLO_SECONDS = 2.0
GONE_SECONDS = 3 * HELLO_SECONDS
UNHEARD_SECONDS = 600  # Until the next try, where they have never come back.
WORDS_SECONDS = 0.1
MAX_PAYLOAD = 7900  # Postgres refuses 8,000 bytes.


class _Unheard(Exception):
    """This worker's own notifications do not come back."""


async def channel_of(connection: psycopg.AsyncConnection) -> str:
    """Any role may listen to any channel of its database, so the name depends on our password."""
    (schema,) = await (await connection.execute("SELECT current_schema()")).fetchone() or ()
    secret = connection.info.password.encode(), f"stratl {schema}".encode()
    # Slowly, since a monitoring role sees the name.
    key = await asyncio.to_thread(hashlib.pbkdf2_hmac, "sha256", *secret, 100_000)
    return f"stratl_{key.hex()[:32]}"


class Relay:
    def __init__(self, worker: WorkerState) -> None:
        self._worker = worker
        self._name = secrets.token_hex(6)
        self._heard: dict[str, float] = {}  # When each worker last spoke, this one too.
        self._news: dict[str, bool] = {}  # By session: whether anything was stored.
        self._begun: set[Draft] = set()  # Those whose first word has gone out.
        self._urgent = asyncio.Event()
        self._next_hello = 0.0
        self._has_worked = False  # On this connection.

    @property
    def works(self) -> bool:
        """This worker hears itself."""
        return self._name in self._heard

    @property
    def _alone(self) -> bool:
        return self._heard.keys() <= {self._name}

    async def run(self) -> None:
        self._worker.signals.tell_others = self._note
        warned = False
        while True:
            pause, self._has_worked, self._next_hello = HELLO_SECONDS, False, 0
            try:
                await self._connected()
            except* psycopg.Error:
                pass
            except* _Unheard:
                pause = HELLO_SECONDS if self._has_worked else UNHEARD_SECONDS
            if self._has_worked or not warned:
                log.warning("Notifications from Postgres do not arrive, so this worker polls.")
            warned = True
            self._heard.clear()
            self._worker.relayed.clear()
            await asyncio.sleep(pause)

    async def _connected(self) -> None:
        connect = self._worker.database.connection
        async with await connect() as listening, await connect() as sending:
            channel = await channel_of(listening)
            await listening.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._speak(sending, channel))
                async for notice in listening.notifies():
                    self._hear(notice.payload)

    def _note(self, session_id: str, stored: bool) -> None:
        if not self._alone:
            self._news[session_id] = stored or self._news.get(session_id, False)
            if stored or self._worker.drafts.get(session_id) not in self._begun:
                self._urgent.set()

    async def _speak(self, sending: psycopg.AsyncConnection, channel: str) -> None:
        began = time.monotonic()
        while True:
            now = time.monotonic()
            if not self.works and now > began + GONE_SECONDS:
                raise _Unheard
            if self._news or now >= self._next_hello:
                self._next_hello = now + HELLO_SECONDS
                self._forget_before(now - GONE_SECONDS)
                for payload in list(self._payloads()):
                    await sending.execute("SELECT pg_notify(%s, %s)", (channel, payload))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HELLO_SECONDS if self._alone else WORDS_SECONDS):
                    await self._urgent.wait()
            self._urgent.clear()

    def _payloads(self) -> Iterator[str]:
        """Each is this worker's name, then a line for each session."""
        news, self._news, drafts = self._news, {}, self._worker.drafts
        self._begun = {draft for draft in drafts.values() if draft.text}
        payload = self._name
        for session_id, stored in news.items():
            draft = drafts.get(session_id)
            words = [draft.turn, draft.attempt, draft.text] if draft else None
            line = json.dumps([session_id, stored, words])
            if len(line) > MAX_PAYLOAD - 100:
                line = json.dumps([session_id, stored, None])  # The saved words will have to do.
            if len(payload) + len(line) >= MAX_PAYLOAD:
                yield payload
                payload = self._name
            payload += f"\n{line}"
        yield payload

    def _hear(self, payload: str) -> None:
        speaker, *lines = payload.split("\n")
        if speaker not in self._heard and speaker != self._name:
            # A new worker must learn at once that it is not alone, and what is being written.
            self._next_hello = 0
            self._news |= dict.fromkeys(self._worker.drafts, True)
            self._urgent.set()
        self._heard[speaker] = now = time.monotonic()
        self._has_worked = True
        if speaker == self._name:
            return
        for line in lines:
            session_id, stored, words = json.loads(line)
            if words:
                self._worker.relayed[session_id] = now, Draft(session_id, *words)
            else:
                self._worker.relayed.pop(session_id, None)
            self._worker.signals.wake_here(session_id, stored=stored)

    def _forget_before(self, moment: float) -> None:
        self._heard = {name: at for name, at in self._heard.items() if at > moment}
        relayed = self._worker.relayed
        for session_id in [key for key, (at, _) in relayed.items() if at <= moment]:
            del relayed[session_id]
