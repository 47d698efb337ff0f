"""How soon the tools' commands answer, without a site and with one, against the library alone.

python -m benchmarks.command_start
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.servers import default_environment

BASEDND = Path(sys.executable).with_name("basednd")
LIBRARY = [sys.executable, "-c", "import codec; codec.encode(b'a')"]
COMMANDS = (["encode", "--text", "a"], ["decode"], ["mantra", "encode"])
TURNS = 15


def processor_seconds(command: list[str | Path], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        command,
        input=b"Acid Splash  Wish  Simulacrum",
        capture_output=True,
        check=True,
        cwd=folder,
        env=default_environment(folder),
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as site:
        processor_seconds([BASEDND, "prepare"], Path(site))
        cases = {"the library": (LIBRARY, empty)}
        cases |= {" ".join(words): ([BASEDND, *words], empty) for words in COMMANDS}
        cases |= {f"{words[0]}, on a site": ([BASEDND, *words], site) for words in COMMANDS[:2]}
        turns = [
            [processor_seconds(command, Path(folder)) for command, folder in cases.values()]
            for _ in range(TURNS)
        ]
    fastest = list(map(min, zip(*turns, strict=True)))
    for name, seconds in zip(cases, fastest, strict=True):
        print(f"{name}: {seconds:.3f} s, {seconds / fastest[0]:.2f}x")


if __name__ == "__main__":
    main()
