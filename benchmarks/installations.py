"""What the benchmarks of the running site share."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.servers import Site, postgres_server, redis_server

# High enough never to refuse, so that every request is still counted.
NO_REFUSALS = {"BASEDND_RATE_LIMIT": "100000000"}


@contextmanager
def new_site(**settings: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="basednd-benchmark-") as folder:
        yield Site(Path(folder), NO_REFUSALS | settings)


@contextmanager
def stores(*, with_redis: bool = False) -> Iterator[dict[str, dict[str, str]]]:
    """Yield the settings for each way of storing things, by name."""
    with postgres_server() as new_database, redis_server() as redis_url:
        found = {"SQLite": {}, "PostgreSQL": {"DATABASE_URL": new_database()}}
        if with_redis:
            found["PostgreSQL, Redis"] = {"DATABASE_URL": new_database(), "CACHE_URL": redis_url}
        yield found


def process_tree(pid: int) -> list[int]:
    """Return a server's process and its workers. Linux only."""
    return [pid, *map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]


def cpu_seconds(pid: int) -> float:
    """Return the processor time that a server and its workers have used."""
    ticks = 0
    for member in process_tree(pid):
        fields = Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split()
        ticks += int(fields[11]) + int(fields[12])
    return ticks / 100
