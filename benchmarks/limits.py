"""A worker's peak memory at each limit: one request at a time, and twelve visitors at once.

    python -m benchmarks.limits [--only WORD]

Each group of trials has a new server with one worker, which keeps what earlier trials left. A trial
passes if the answer is right and the worker stayed under 300 MB. Exits with 1 if any fails.
Linux only.
"""

import argparse
import base64
import io
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

import codec
from benchmarks.installations import cpu_seconds, new_site, process_tree
from tests.servers import Answer, Site
from tests.site.visitor import Visitor

KIB, MIB = 2**10, 2**20
MESSAGE, SCROLL, CATALOGUE, BODY, ROWS = 32 * KIB, 4 * MIB, 10 * MIB, 11 * MIB, 50_000
MOST_MB, VISITORS = 300, 12
DATA = Random(1).randbytes(MESSAGE)
PASSWORD = "a benchmark's password"


class Trial(NamedTuple):
    name: str
    send: Callable[[], Answer]
    status: int
    says: str = ""


def api(site: Site, route: str, **body: object) -> Callable[[], Answer]:
    return partial(site.request, "POST", f"/api/v1/{route}", body)


def filled(piece: str, size: int) -> str:
    return piece * (size // len(piece.encode()))


def at_once(send: Callable[[], Answer]) -> Answer:
    """Send from every visitor, who tries again while the site is busy. Return the worst answer."""

    def until_served(_number: int) -> Answer:
        while (answer := send()).status == 429:
            time.sleep(int(answer.headers["Retry-After"]))
        return answer

    with ThreadPoolExecutor(VISITORS) as pool:
        return max(pool.map(until_served, range(VISITORS)), key=lambda one: one.status)


def visitor_trials(site: Site, visitor: Visitor) -> Iterator[Trial]:
    scroll = codec.encode(DATA, seed=1)
    for name, send in (
        ("encode, API", api(site, "encode", base64=base64.b64encode(DATA).decode())),
        ("encode, page", partial(visitor.upload, site, "/", DATA)),
        ("decode, API", api(site, "decode", scroll=scroll)),
        ("decode, pasted", partial(visitor.upload, site, "/decode/", scroll.encode(), "scroll")),
    ):
        yield Trial(
            f"{VISITORS} visitors, the longest message: {name}", partial(at_once, send), 200
        )


def padded_trials(site: Site, visitor: Visitor) -> Iterator[Trial]:
    scroll = codec.encode(DATA, seed=1).ljust(SCROLL).encode()
    paste = partial(visitor.upload, site, "/decode/", scroll, "scroll")
    yield Trial(f"{VISITORS} visitors, a paste padded to 4 MiB", partial(at_once, paste), 200)


def scroll_trials(site: Site, visitor: Visitor) -> Iterator[Trial]:
    longest = codec.encode(DATA, seed=1)
    for name, scroll, status, says in (
        ("the longest message without spaces", longest.replace(" ", ""), 200, ""),
        ("the longest message with a typo", f"{longest}  Firebal", 422, "Fireball"),
        ("one byte past the limit", longest.ljust(SCROLL + 1), 413, "4,194,304"),
        ("near misses", filled("Firebal  Magic Misile  Lihgt  ", SCROLL), 422, ""),
        ("short spells", filled("Aid Fly Web ", SCROLL), 413, "limit"),
        ("text that NFKC makes 11 times longer", filled("\ufdfa", SCROLL), 422, ""),
    ):
        yield Trial(f"scroll, API: {name}", api(site, "decode", scroll=scroll), status, says)
        upload = partial(visitor.upload, site, "/decode/", scroll.encode())
        yield Trial(f"scroll, page: {name}", upload, 200, says)


def body_trials(site: Site, visitor: Visitor) -> Iterator[Trial]:
    # With one emoji, Python stores every character of a text in four bytes.
    wide = "a" * (BODY - KIB) + "\N{MAGE}"
    post = partial(site.request, "POST")
    lists = '{"scroll": [' + filled("[],", BODY - KIB) + "0]}"
    escapes = "scroll=" + filled("%41", MIB - KIB)
    encoded = {"Content-Type": "application/x-www-form-urlencoded"}
    paste = partial(visitor.upload, site, "/decode/", wide.encode(), "scroll")
    yield Trial("body: the largest JSON", api(site, "decode", scroll=wide), 413, "4,194,304")
    yield Trial("body: JSON of empty lists", partial(post, "/api/v1/decode", lists), 400, "parts")
    yield Trial("body: the largest paste", paste, 200, "4,194,304")
    yield Trial("body: URL escapes", partial(post, "/decode/", escapes, headers=encoded), 403)
    yield Trial(
        "body: 100 MiB", partial(visitor.upload, site, "/", bytes(100 * MIB)), 413, "32 KiB"
    )


def workbook_of(rows: bytes, repeats: int) -> bytes:
    plain, packed = io.BytesIO(), io.BytesIO()
    book = openpyxl.Workbook()
    book.active.append(["lang", "orig", "tran"])
    book.save(plain)
    with ZipFile(plain) as source, ZipFile(packed, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            head, end, tail = source.read(name).partition(b"</sheetData>")
            with target.open(name, "w") as member:
                for piece in (head, *[rows] * (repeats if end else 0), end, tail):
                    member.write(piece)
    return packed.getvalue()


def catalogue_trials(site: Site, visitor: Visitor) -> Iterator[Trial]:
    preview = partial(visitor.upload, site, "/admin/translations/upload/")

    def sheet(rows: int) -> bytes:
        return b"lang,orig,tran\n" + b"".join(
            b"eo,Spell %d,Sorto %d\n" % (n, n) for n in range(rows)
        )

    padded = sheet(ROWS // 2).replace(b" ", b" " * 195).ljust(CATALOGUE)
    cells = b"<row>" + b"<c><v>1</v></c>" * 1000 + b"</row>"
    for name, content, status, says in (
        ("at the limit of rows", sheet(ROWS), 200, "Sorto"),
        ("one row past it", sheet(ROWS + 1), 200, "50,000 rows"),
        ("at the limit of size", padded, 200, "Sorto"),
        ("one byte past it", padded + b" ", 200, "10 MiB"),
        ("100 MiB", bytes(100 * MIB), 413, "10 MiB"),
        ("a workbook that unpacks to 1 GB", workbook_of(cells, 70_000), 200, "cannot be read"),
        ("a workbook that unpacks to 30 MB", workbook_of(cells, 2000), 200, ""),
        ("a workbook that unpacks to 9 MB", workbook_of(b"<row/>" * 1000, 1500), 200, ""),
    ):
        yield Trial(f"catalogue: {name}", partial(preview, content), status, says)


def dungeon_trials(site: Site, visitor: Visitor) -> Iterator[Trial]:
    generate = partial(api, site, "dungeons/generate", seed=1)
    for option, most in (("checks", 5000), ("rooms", 1000), ("levels", 30)):
        yield Trial(f"dungeon: {most} {option}", generate(**{option: most}), 200)
        yield Trial("dungeon: one more", generate(**{option: most + 1}), 422, f"{most:,}")
    for levels in (1, 30):
        largest = f"dungeon: 1000 rooms on {levels} levels"
        for kind in ("html", "md", "text", "svg", "png", "json", "csv", "uvtt"):
            yield Trial(f"{largest}, {kind}", generate(rooms=1000, levels=levels, format=kind), 200)
        page = f"/dungeons/?seed=1&rooms=1000&levels={levels}"
        yield Trial(f"{largest}, page", partial(visitor.get, site, page), 200)


def passes(trial: Trial, server: int) -> bool:
    worker = Path(f"/proc/{process_tree(server)[-1]}")
    # This sets the peak back to the present size.
    (worker / "clear_refs").write_text("5")
    started, used = time.perf_counter(), cpu_seconds(server)
    try:
        answer = trial.send()
    except OSError as error:
        sys.exit(f"No answer to {trial.name}: {error}")
    clock, cpu = time.perf_counter() - started, cpu_seconds(server) - used
    peak = int((worker / "status").read_text().partition("VmHWM:")[2].split()[0]) * KIB / 1e6
    as_expected = answer.status == trial.status and trial.says.encode() in answer.body
    faults = {"WRONG": not as_expected, "LARGE": peak > MOST_MB}
    verdict = next((name for name, found in faults.items() if found), "ok")
    print(
        f"{verdict:5} {answer.status} {clock:5.1f} s {cpu:5.1f} s CPU {peak:4.0f} MB  {trial.name}",
        flush=True,
    )
    return verdict == "ok"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", help="visitor, scroll, body, catalogue...")
    only = parser.parse_args().only
    groups = (
        visitor_trials,
        padded_trials,
        scroll_trials,
        body_trials,
        catalogue_trials,
        dungeon_trials,
    )
    results, visitor = [], Visitor()
    with new_site(BASEDND_STORAGE_BYTES=str(1024 * MIB)) as site:
        site.run("prepare")
        site.python(f"User.objects.create_superuser('curator', password={PASSWORD!r})")
        for group in (group for group in groups if only in group.__name__):
            with site.serving(workers=1) as server:
                if not visitor.cookies:
                    credentials = {"login": "curator", "password": PASSWORD}
                    visitor.submit(site, "/accounts/login/", credentials)
                results += [passes(trial, server.pid) for trial in group(site, visitor)]
    sys.exit(0 if all(results) else f"{results.count(False)} of {len(results)} trials failed.")


if __name__ == "__main__":
    main()
