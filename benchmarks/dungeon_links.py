"""Views and polls of a shared 1,000-room dungeon, against views of a shared scroll.

    python -m benchmarks.dungeon_links [--repeats 40]

Each figure is the median time of a request to gunicorn over loopback. The last is of 24 live links
that are polled in turn.
"""

import argparse
import statistics
import time
from collections import defaultdict
from functools import partial
from urllib.parse import urlsplit

from benchmarks.installations import new_site
from tests.servers import Site

Request = tuple[str, dict[str, str]]

LINKS, ROUNDS = 24, 3


def timed(site: Site, request: Request) -> float:
    path, headers = request
    started = time.perf_counter()
    status = site.request("GET", path, headers=headers).status
    if status != (304 if headers else 200):
        raise SystemExit(f"{path} answered {status}")
    return time.perf_counter() - started


def unchanged(site: Site, path: str) -> Request:
    return path, {"If-None-Match": site.request("GET", path).headers["ETag"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=40)
    repeats = parser.parse_args().repeats
    with new_site() as site, site.serving():
        call = partial(site.request, token=site.add_user("gary"))

        def share(address: str, **options: str) -> str:
            return str(urlsplit(call("POST", f"{address}/links", options).json()["url"]).path)

        scroll = call("POST", "/api/v1/scrolls", {"text": "Look under the altar"}).json()["id"]
        saved = call("POST", "/api/v1/dungeons", {"seed": 1, "rooms": 1000}).json()["id"]
        dungeon = f"/api/v1/dungeons/{saved}"
        explore, players = share(dungeon, mode="explore"), share(dungeon, mode="players")
        first = {"players' page, first view": timed(site, (players, {}))}
        call("PATCH", f"{dungeon}/areas/1-2", {"revealed": True})
        first["explore poll, after a change"] = timed(site, (f"{explore}map", {}))
        requests = {
            "shared scroll": (share(f"/api/v1/scrolls/{scroll}"), {}),
            "explore poll, unchanged": unchanged(site, f"{explore}map"),
            "explore page, new reader": (explore, {}),
            "players' page, unchanged": unchanged(site, players),
            "players' page, new reader": (players, {}),
        }
        times = defaultdict(list)
        for _ in range(repeats):
            for name, request in requests.items():
                times[name].append(timed(site, request))
        polls = [unchanged(site, f"{share(dungeon, mode='explore')}map") for _ in range(LINKS)]
        name = f"explore poll, unchanged, {LINKS} links"
        times[name] = [timed(site, poll) for _ in range(ROUNDS) for poll in polls]
    medians = {name: statistics.median(seconds) for name, seconds in times.items()} | first
    for name, seconds in medians.items():
        print(f"{name}: {seconds * 1000:.1f} ms ({seconds / medians['shared scroll']:.1f}x)")


if __name__ == "__main__":
    main()
