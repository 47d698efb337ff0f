"""A short encode and a shared page, against an empty view behind the same server and middleware.

    python -m benchmarks.throughput [--requests 1500] [--rounds 5] [--no-rate-limit]

Eight clients on loopback keep two workers busy. The routes take turns, and each keeps its best
round. The last column is from the server's processor time, which other work disturbs less.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from benchmarks.installations import cpu_seconds, new_site, stores
from tests.servers import Site, exchange

CLIENTS = 8
MESSAGE = {"text": "The key is under the third flagstone."}


def measure(site: Site, pid: int, request: tuple, count: int) -> tuple[float, float]:
    """Return the seconds that one request takes, on the clock and of the server's processor."""

    def client(_: int) -> None:
        with closing(site.connect()) as connection:
            for _ in range(count // CLIENTS):
                assert exchange(connection, *request).status == 200

    started, used = time.perf_counter(), cpu_seconds(pid)
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(client, range(CLIENTS)))
    sent = count // CLIENTS * CLIENTS
    return (time.perf_counter() - started) / sent, (cpu_seconds(pid) - used) / sent


def shared_page(site: Site) -> str:
    token = site.add_user("gary")
    saved = site.request("POST", "/api/v1/scrolls", MESSAGE, token=token).json()
    link = site.request("POST", f"/api/v1/scrolls/{saved['id']}/links", {}, token=token).json()
    return urlsplit(link["url"]).path


def compare(store: str, site: Site, count: int, rounds: int) -> None:
    with site.serving() as server:
        requests = {
            "empty view": ("GET", "/empty"),
            "API encode": ("POST", "/api/v1/encode", MESSAGE),
            "shared page": ("GET", shared_page(site)),
        }
        samples = {name: [] for name in requests}
        for _ in range(rounds):
            for name, request in requests.items():
                samples[name].append(measure(site, server.pid, request, count))
    best = {name: tuple(map(min, zip(*times, strict=True))) for name, times in samples.items()}
    empty_clock, empty_cpu = best["empty view"]
    for name, (clock, cpu) in best.items():
        print(
            f"{store:18} {name:12} {1 / clock:6.0f}/s  ratio {empty_clock / clock:.2f}"
            f"  {cpu * 1000:.2f} ms of CPU, ratio {empty_cpu / cpu:.2f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=1500)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-rate-limit", action="store_true", help="do not count requests")
    options = parser.parse_args()
    common = {"DJANGO_SETTINGS_MODULE": "benchmarks.empty_view"}
    if options.no_rate_limit:
        common["BASEDND_RATE_LIMIT"] = "0"
    with stores(with_redis=not options.no_rate_limit) as found:
        for store, settings in found.items():
            with new_site(**common, **settings) as site:
                compare(store, site, options.requests, options.rounds)


if __name__ == "__main__":
    main()
