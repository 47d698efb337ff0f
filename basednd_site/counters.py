"""Counting each client's requests, atomically, in a place that all workers share.

Django's cache would not do: only its Redis backend has an atomic `incr`.
"""

import math
import sqlite3
import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple, Protocol

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock

# A client's window opens with its first request.
WINDOW_SECONDS = 60

_TABLE = "basednd_request_count"
_ADD = f"""
    INSERT INTO {_TABLE} AS old VALUES (%s, 1, %s)
    ON CONFLICT (client) DO UPDATE SET
        requests = CASE WHEN old.ends_at > %s THEN old.requests + 1 ELSE 1 END,
        ends_at = CASE WHEN old.ends_at > %s THEN old.ends_at ELSE excluded.ends_at END
    RETURNING requests, ends_at
"""


class CounterError(Exception):
    """The place where counts are kept cannot be reached."""


class Tally(NamedTuple):
    requests: int
    seconds_left: int


class Counter(Protocol):
    def add(self, client: str) -> Tally:
        """Count one request, and return the client's total for the current window."""


def request_counter() -> Counter:
    if settings.REDIS_URL:
        return RedisCounter(settings.REDIS_URL)
    if connection.vendor == "postgresql":
        return PostgresCounter()
    return SqliteCounter(Path(f"{connection.settings_dict['NAME']}.counts"))


class RedisCounter:
    def __init__(self, url: str) -> None:
        import redis  # An optional dependency.

        self.redis = redis.Redis.from_url(url, **settings.REDIS_OPTIONS)
        self.failure = redis.RedisError

    def add(self, client: str) -> Tally:
        key = f"{settings.CACHES['default'].get('KEY_PREFIX')}:requests:{client}"
        batch = self.redis.pipeline()
        batch.set(key, 0, ex=WINDOW_SECONDS, nx=True)
        batch.incr(key)
        batch.pttl(key)
        try:
            _, requests, milliseconds_left = batch.execute()
        except self.failure as error:
            raise CounterError(error) from error
        return Tally(requests, max(1, math.ceil(milliseconds_left / 1000)))


class _SqlCounter(ABC):
    swept_at = 0.0

    @abstractmethod
    def execute(self, sql: str, *values: str | float) -> list[tuple[int, float]]: ...

    def add(self, client: str) -> Tally:
        now = time.time()
        try:
            if now - self.swept_at > WINDOW_SECONDS:
                self.swept_at = now
                self.execute(f"DELETE FROM {_TABLE} WHERE ends_at <= %s", now)
            [(requests, ends_at)] = self.execute(_ADD, client, now + WINDOW_SECONDS, now, now)
        except (Error, sqlite3.Error) as error:
            raise CounterError(error) from error
        return Tally(requests, min(WINDOW_SECONDS, math.ceil(ends_at - now)))


class PostgresCounter(_SqlCounter):
    """Counts in an unlogged table, which our migration makes: no request waits for the disk."""

    def execute(self, sql: str, *values: str | float) -> list[tuple[int, float]]:
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall()) if cursor.description else []


class SqliteCounter(_SqlCounter):
    """Counts in a file of its own, so that no reader waits for the main database's writer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.Lock()
        # Opened on first use, since a connection must not cross gunicorn's fork.
        self.database: sqlite3.Connection | None = None

    def execute(self, sql: str, *values: str | float) -> list[tuple[int, float]]:
        with self.lock:
            self.database = self.database or self._open()
            return self.database.execute(sql.replace("%s", "?"), values).fetchall()

    def _open(self) -> sqlite3.Connection:
        # Of two processes that switch a new file to WAL at once, one fails without waiting.
        with FileLock(f"{self.path}.lock"):
            database = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            database.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                f"CREATE TABLE IF NOT EXISTS {_TABLE} (client PRIMARY KEY, requests, ends_at)"
            )
        return database
