"""A room of phones at one address follows a hunt, under waitress with default settings.

    python -m benchmarks.game_night [--phones 300] [--stalled 40] [--seconds 90]

Each phone polls its team every five seconds, as the page does. The game master's board does too,
and some uploads never finish. Exits with 1 if any phone's or the board's request fails.
"""

import argparse
import socket
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.installations import cpu_seconds
from tests.servers import Site, exchange
from tests.site.visitor import Visitor

POLL_SECONDS = 5
# When the pages give up on a poll.
TIMEOUT_SECONDS = 30
PHONES_IN_A_TEAM = 5
PASSWORD = "correct horse battery"


def poll(
    site: Site, path: str, cookie: str, start: float, end: float
) -> list[tuple[object, float]]:
    """Return each request's status and seconds. A connection is kept, as a browser keeps one."""
    results: list[tuple[object, float]] = []
    with closing(HTTPConnection(site.host, site.port, timeout=TIMEOUT_SECONDS)) as connection:
        while start < end:
            time.sleep(max(0, start - time.monotonic()))
            began = time.monotonic()
            try:
                status = exchange(connection, "GET", path, headers={"Cookie": cookie}).status
            except (HTTPException, OSError) as error:
                status = type(error).__name__
                connection.close()
            results.append((status, time.monotonic() - began))
            start = began + POLL_SECONDS
    return results


def stall(site: Site, end: float) -> None:
    """Hold an unfinished upload open, and start another whenever the server drops it."""
    while (left := end - time.monotonic()) > 0:
        with suppress(OSError), socket.create_connection((site.host, site.port), left) as client:
            client.sendall(b"POST /decode/ HTTP/1.1\r\nContent-Length: 100000\r\n\r\nscroll=")
            client.recv(1)


def start_hunt(site: Site, teams: int) -> tuple[list[str], str, str]:
    """Return the teams' pages, the board's, and the game master's cookie."""
    post = partial(site.request, "POST", token=site.add_user("gary", PASSWORD))
    steps = [{"text": text} for text in ("Old well", "Bell tower", "Crypt", "Mill", "Altar")]
    hunt = post("/api/v1/hunts", {"steps": steps}).json()["id"]
    link = post(f"/api/v1/hunts/{hunt}/links", {}).json()
    path, board = urlsplit(link["url"]).path, f"/hunts/{hunt}/board/?link={link['id']}"
    joined = [Visitor().submit(site, path, {"name": f"Team {number}"}) for number in range(teams)]
    gary = Visitor()
    gary.submit(site, "/accounts/login/", {"login": "gary", "password": PASSWORD})
    cookie = f"basednd_session={gary.cookies['basednd_session'].value}"
    return [answer.headers["Location"] for answer in joined], board, cookie


def report(name: str, results: list[tuple[object, float]]) -> int:
    failures = Counter(status for status, _ in results if status != 200)
    seconds = [taken for _, taken in results]
    print(
        f"{name}: {len(results):,} requests, {failures.total()} failed {dict(failures) or ''}\n"
        f"  median {statistics.median(seconds):.3f} s, slowest {max(seconds):.2f} s"
    )
    return failures.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--phones", type=int, default=300)
    parser.add_argument("--stalled", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=90, help="the rate limit counts over 60")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory(prefix="basednd-benchmark-") as folder,
        (site := Site(Path(folder))).serving("--server=waitress") as server,
        ThreadPoolExecutor(options.phones + options.stalled + 1) as pool,
    ):
        teams, board_path, cookie = start_hunt(site, max(1, options.phones // PHONES_IN_A_TEAM))
        now, used = time.monotonic(), cpu_seconds(server.pid)
        end = now + options.seconds
        for _ in range(options.stalled):
            pool.submit(stall, site, end)
        board = pool.submit(poll, site, board_path, cookie, now, end)
        phones = []
        for number in range(options.phones):
            path = f"{teams[number % len(teams)]}state"
            start = now + POLL_SECONDS * number / options.phones
            phones.append(pool.submit(poll, site, path, "", start, end))
        failed = report("phones", [result for phone in phones for result in phone.result()])
        failed += report("board", board.result())
        cores = (cpu_seconds(server.pid) - used) / (time.monotonic() - now)
        print(f"the server used {cores:.2f} of a core")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
