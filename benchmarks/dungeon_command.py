"""The whole `basednd dungeon` command as HTML: 365 rooms against 3 checks, and against 3,650."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEEDS = (1, 2, 3)
ROUNDS = 4
REQUESTS = (("--checks", "3"), ("--rooms", "365"), ("--rooms", "3650"))


def processor_time_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(environment, *arguments):
    """Return the processor time of one whole command, and the bytes that it writes."""
    start = processor_time_of_children()
    command = [sys.executable, ROOT / "manage.py", "dungeon", "--format", "html", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    return processor_time_of_children() - start, len(done.stdout)


def main():
    with tempfile.TemporaryDirectory() as folder:
        # With compiled modules, as when installed. Compiling would flatter the ratio.
        environment = os.environ | {"BASEDND_DATA_DIR": folder, "PYTHONPYCACHEPREFIX": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for seed in SEEDS:
            # The requests take turns, so that noise falls on all alike.
            rounds = [
                [run(environment, "--seed", str(seed), *request) for request in REQUESTS]
                for _ in range(ROUNDS)
            ]
            (small, _), (year, size), (decade, _) = map(min, zip(*rounds, strict=True))
            print(
                f"seed {seed}: 365 rooms take {year / small:.2f}x 3 checks "
                f"({year:.2f} s, {small:.2f} s) and write {size / 1e6:.2f} MB; "
                f"3,650 rooms take {decade / year:.1f}x 365"
            )


if __name__ == "__main__":
    main()
