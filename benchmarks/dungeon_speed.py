"""Time the whole `dungeon` command, and the generator alone, in CPU seconds.

python -m benchmarks.dungeon_speed [--repeats 7]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from dungeons import generate

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


def command(folder: Path, name: str, *arguments: str) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(
        [sys.executable, MANAGE, "dungeon", "--seed=1", "--format=html", *arguments, "-o", name],
        env={**os.environ, "BASEDND_DATA_DIR": str(folder / "data")},
        cwd=folder,
        check=True,
    )
    return spent() - before


def generator(rooms: int, checks: int | None = None, levels: int | None = None) -> float:
    started = time.process_time()
    for seed in range(3):
        generate(seed=seed, rooms=rooms, checks=checks, levels=levels)
    return (time.process_time() - started) / 3


def best_of(repeats: int, *jobs: Callable[[], float]) -> list[float]:
    """The jobs take turns, so that a busy spell slows them all alike."""
    rounds = [[job() for job in jobs] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=7)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, year = best_of(
            repeats,
            partial(command, folder, "small.html", "--checks=3"),
            partial(command, folder, "year.html", "--rooms=365"),
        )
        megabytes = (folder / "year.html").stat().st_size / 1e6
    print(f"Command, 3 checks: {small:.2f} s")
    print(f"Command, 365 rooms: {year:.2f} s, {year / small:.2f} times as long, {megabytes:.2f} MB")
    hundred, thousand, largest = best_of(
        min(repeats, 3),
        partial(generator, 100),
        partial(generator, 1000),
        partial(generator, 1000, 5000, 30),
    )
    print(f"Generator, 100 rooms: {hundred:.2f} s")
    print(f"Generator, 1,000 rooms: {thousand:.2f} s, {thousand / hundred:.1f} times as long")
    print(f"Generator, 1,000 rooms with 5,000 checks on 30 levels: {largest:.2f} s")


if __name__ == "__main__":
    main()
