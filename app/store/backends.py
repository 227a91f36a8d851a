"""All that differs between SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, QueuePool, create_engine, event
from sqlalchemy.engine.interfaces import DBAPIConnection, DBAPICursor

# Seconds to wait for a lock or a connection before the database counts as unavailable.
PATIENCE = 5
POLL = 0.0005

Row = tuple[Any, ...]


class Backend:
    opening: tuple[str, ...]
    """What each new connection runs first."""
    begin: tuple[str, ...]
    """Starts a transaction that no other transaction overlaps."""
    flush: str | None = None
    """Makes what is committed survive a power cut."""
    scrub: str | None = None
    """Drops the copies of deleted data. The first value of its reply is true if it must be run again."""

    def __init__(self, url: URL, **options: Any) -> None:
        self.engine = create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            poolclass=QueuePool,
            max_overflow=-1,
            pool_use_lifo=True,
            pool_reset_on_return=None,
            **options,
        )
        event.listen(self.engine, "connect", self._open, insert=True)

    def _open(self, connection: DBAPIConnection, _record: object) -> None:
        try:
            for sql in self.opening:
                self.execute(connection.cursor(), sql, {})
            connection.commit()
        except BaseException:
            connection.close()
            raise

    def execute(self, cursor: DBAPICursor, sql: str, values: Mapping[str, Any]) -> list[Row]:
        cursor.execute(sql, values)
        return [tuple(row) for row in cursor.fetchall()] if cursor.description else []

    def turn(self) -> AbstractContextManager[None]:
        """Held by a thread while it writes."""
        return nullcontext()


class PostgreSQL(Backend):
    opening = (f"SET statement_timeout = '{PATIENCE}s'",)
    # The number is arbitrary: "thalweg" in ASCII.
    begin = ("BEGIN ISOLATION LEVEL READ COMMITTED", f"SELECT pg_advisory_xact_lock({0x7468616C776567})")

    def __init__(self, url: URL) -> None:
        timeouts = {"connect_timeout": str(PATIENCE), "tcp_user_timeout": str(2000 * PATIENCE)}
        super().__init__(url.set(drivername="postgresql+psycopg", query={**timeouts, **url.query}))


class SQLite(Backend):
    opening = (
        "PRAGMA journal_mode = WAL",
        # A commit is handed to the operating system, which keeps it if the process is killed.
        "PRAGMA synchronous = NORMAL",
        "PRAGMA secure_delete = ON",
    )
    begin = ("BEGIN IMMEDIATE",)
    flush = "PRAGMA wal_checkpoint(PASSIVE)"
    scrub = "PRAGMA wal_checkpoint(TRUNCATE)"

    def __init__(self, url: URL) -> None:
        super().__init__(url.set(drivername="sqlite"), paramstyle="named", connect_args={"timeout": 0})
        self._path = Path(str(url.database)).absolute()
        self._writer = Lock()
        event.listen(self.engine, "do_connect", self._create_private)

    def _create_private(self, *_: object) -> None:
        """SQLite would let every account read a new file. Its log copies this one's permissions."""
        with suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)

    def execute(self, cursor: DBAPICursor, sql: str, values: Mapping[str, Any]) -> list[Row]:
        """Polls for a lock at a steady pace: SQLite's own waits grow to 100 ms, for a lock held 0.1 ms."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                cursor.execute(sql, values)
                return cursor.fetchall()  # type: ignore[return-value]
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
            time.sleep(POLL)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """SQLite takes one writer at a time: a worker's threads queue here, so that only one polls."""
        if not self._writer.acquire(timeout=PATIENCE):
            raise TimeoutError
        try:
            yield
        finally:
            self._writer.release()


def backend_for(url: URL) -> Backend:
    kind = url.get_backend_name()
    if kind in ("postgresql", "postgres"):
        return PostgreSQL(url)
    # A database in memory would be a different one for each connection.
    if kind == "sqlite" and url.database not in (None, "", ":memory:") and "uri" not in url.query:
        return SQLite(url)
    raise ValueError("neither an SQLite file nor PostgreSQL")
