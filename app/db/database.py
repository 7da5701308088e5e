"""Connections and transactions, alike on SQLite and Postgres."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from app.errors import UserError
from app.settings import Settings

_SQLITE_WAIT_SECONDS = 30


class Database:
    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.is_sqlite = settings.database_url is None
        self.engine = create_async_engine(
            self.url,
            hide_parameters=True,  # They hold what students wrote, and errors are logged.
            json_serializer=partial(json.dumps, separators=(",", ":")),
            pool_pre_ping=not self.is_sqlite,
            connect_args=(
                {"timeout": _SQLITE_WAIT_SECONDS} if self.is_sqlite else {"connect_timeout": 10}
            ),
        )
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)
            event.listen(self.engine.sync_engine, "begin", _begin_sqlite)
        self.writer = self.engine.execution_options(writes=True)
        # SQLite has one writer. A queue here is fairer than its own sleep-and-retry.
        self._write_queue = asyncio.Lock() if self.is_sqlite else contextlib.nullcontext()

    def __str__(self) -> str:
        if self.is_sqlite:
            return f"SQLite at {self.url.database}"
        port = f":{self.url.port}" if self.url.port else ""
        return f"Postgres at {self.url.host or 'a local socket'}{port}/{self.url.database or ''}"

    @contextlib.asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A transaction, committed on the way out. Never hold one during a model call."""
        async with self._write_queue, _session(self.writer) as db, db.begin():
            yield db

    def read(self) -> AsyncSession:
        return _session(self.engine)

    def snapshot(self) -> AsyncSession:
        """Every query sees the same moment, as in any transaction on SQLite."""
        if self.is_sqlite:
            return self.read()
        return _session(self.engine.execution_options(isolation_level="REPEATABLE READ"))

    async def wipe_log(self) -> None:
        """After erasing, since SQLite's write-ahead log still holds the old pages."""
        if self.is_sqlite:
            async with self._write_queue, self.engine.connect() as connection:
                # On the driver's connection, because it cannot run in a transaction.
                driver: Any = (await connection.get_raw_connection()).driver_connection
                # An export may be reading. The lesson must not wait for it.
                await driver.executescript(
                    "PRAGMA busy_timeout = 1000; PRAGMA wal_checkpoint(TRUNCATE); "
                    f"PRAGMA busy_timeout = {_SQLITE_WAIT_SECONDS * 1000}"
                )

    def unusable(self, error: DBAPIError) -> UserError:
        cause = str(error.orig).strip().partition("\n")[0]
        setting = "STRATL_DATA_DIR" if self.is_sqlite else "STRATL_DATABASE_URL"
        return UserError(f"Cannot use {self}: {cause}\nCheck {setting}.")

    async def aclose(self) -> None:
        await self.engine.dispose()


def _session(engine: AsyncEngine) -> AsyncSession:
    return AsyncSession(engine, expire_on_commit=False)


def _url(settings: Settings) -> URL:
    if settings.database_url:
        try:
            return make_url(settings.database_url.get_secret_value())
        except (ArgumentError, ValueError):
            raise UserError(
                "STRATL_DATABASE_URL is not valid: write it as postgresql://user:password@host/name."
            ) from None
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"Cannot make the data folder {settings.data_dir}: {error.strerror}. "
            "Set STRATL_DATA_DIR to a folder that you can write to."
        ) from None
    return URL.create("sqlite+aiosqlite", database=str(settings.data_dir / "stratl.sqlite3"))


def _prepare_sqlite(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # The driver would begin transactions late, or never.
    cursor = connection.cursor()
    # Without `secure_delete`, a withdrawn student's words would stay in the file's free pages.
    pragmas = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = 1")
    for pragma in pragmas:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_sqlite(connection: Connection) -> None:
    # Taking the write lock first stands in for the row locks that SQLite lacks.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
