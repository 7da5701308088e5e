"""Connections and transactions, alike on SQLite and Postgres."""

import asyncio
import contextlib
import json
import logging
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError, OperationalError
from sqlalchemy.exc import TimeoutError as NoFreeConnection
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

from app.db.tables import Base
from app.errors import UserError
from app.logs import event as logged
from app.settings import Settings

if TYPE_CHECKING:
    import psycopg

log = logging.getLogger(__name__)

# What is worth trying again later.
UNAVAILABLE = (OperationalError, NoFreeConnection)

SQLITE_WAIT_SECONDS = 30
# Pages try again every few seconds, so a disk that stays full keeps being noticed.
FULL_FOR_SECONDS = 10.0
_POSTGRES_DISK_FULL = "53100"
# Some poolers cannot keep prepared statements.
_POSTGRES: dict[str, Any] = {"connect_timeout": 10, "prepare_threshold": None}


class Database:
    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.is_sqlite = settings.database_url is None
        self.file = Path(self.url.database or "") if self.is_sqlite else None
        self.engine = create_async_engine(
            self.url,
            hide_parameters=True,  # They hold what students wrote, and errors are logged.
            json_serializer=partial(json.dumps, separators=(",", ":")),
            # Connections past the pool's size are made anew each time, which is slow.
            pool_size=10,
            max_overflow=5,
            connect_args={"timeout": SQLITE_WAIT_SECONDS} if self.is_sqlite else _POSTGRES,
        )
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _prepare_sqlite)
            event.listen(self.engine.sync_engine, "begin", _begin_sqlite)
        else:
            event.listen(self.engine.sync_engine, "checkout", _refuse_if_closed)
        self._full_until = 0.0
        self.writer = self.engine.execution_options(writes=True)
        self._no_transaction = (
            self.engine
            if self.is_sqlite
            else self.engine.execution_options(isolation_level="AUTOCOMMIT")
        )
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
        with self._noting_a_full_disk():
            async with self._write_queue, _session(self.writer) as db, db.begin():
                yield db

    @contextlib.asynccontextmanager
    async def write_unchecked(self) -> AsyncIterator[AsyncSession]:
        """On SQLite, one that checks no foreign key."""
        async with self._write_queue, self.writer.connect() as connection:
            driver: Any = (await connection.get_raw_connection()).driver_connection
            try:
                await driver.executescript("PRAGMA foreign_keys = OFF")  # Not in a transaction.
                with self._noting_a_full_disk():
                    async with AsyncSession(connection, expire_on_commit=False) as db, db.begin():
                        yield db
            finally:
                await connection.invalidate()  # So that nobody else gets it.

    @contextlib.contextmanager
    def _noting_a_full_disk(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if self.found_no_room(error):
                if not self.is_full:
                    words = "The database's disk is full. Nothing new is saved until it has room."
                    log.error(words, extra=logged("disk_full"))
                self._full_until = time.monotonic() + FULL_FOR_SECONDS
            raise

    @property
    def is_full(self) -> bool:
        """A write has just failed for lack of room."""
        return time.monotonic() < self._full_until

    def found_no_room(self, error: Exception) -> bool:
        drivers = getattr(error, "orig", None)
        if not self.file:
            return getattr(drivers, "sqlstate", None) == _POSTGRES_DISK_FULL
        code = getattr(drivers, "sqlite_errorcode", 0) & 0xFF
        # With no room for the files beside the database, SQLite names no cause.
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
            with contextlib.suppress(OSError):
                return shutil.disk_usage(self.file.parent).free < 1 << 20
        return code == sqlite3.SQLITE_FULL

    def read(self) -> AsyncSession:
        return _session(self.engine)

    def quick_read(self) -> AsyncSession:
        """For queries that need not agree with each other. It spares Postgres two round trips."""
        return _session(self._no_transaction)

    async def connection(self) -> "psycopg.AsyncConnection":
        """To Postgres, outside the pool and any transaction."""
        import psycopg

        _, options = self.engine.dialect.create_connect_args(self.url)
        return await psycopg.AsyncConnection.connect(autocommit=True, **{**options, **_POSTGRES})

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
                    f"PRAGMA busy_timeout = {SQLITE_WAIT_SECONDS * 1000}"
                )

    def unusable(self, error: DBAPIError) -> UserError:
        if self.found_no_room(error):
            return UserError(
                f"The disk of {self} is full. Nothing that was stored is lost. "
                "Free some space, then try again."
            )
        setting = "STRATL_DATA_DIR" if self.is_sqlite else "STRATL_DATABASE_URL"
        return UserError(f"Cannot use {self}: {cause_of(error)}\nCheck {setting}.")

    async def aclose(self) -> None:
        await self.engine.dispose()


def insert_into(db: AsyncSession, table: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """One that can say what happens on a conflict."""
    is_sqlite = db.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


def cause_of(error: Exception) -> str:
    """Only the first line, since Postgres may go on to quote a row."""
    cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
    return str(cause).strip().partition("\n")[0]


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


def _refuse_if_closed(connection: Any, *_: Any) -> None:
    """After a restart of Postgres, the pool then connects anew. A ping would cost a round trip."""
    try:
        # The first read may find only the server's goodbye.
        connection.driver_connection.pgconn.consume_input()
        connection.driver_connection.pgconn.consume_input()
    except connection.dbapi.Error as error:
        raise DisconnectionError from error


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
