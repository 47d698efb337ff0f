"""Peak memory of `basednd encode` and `decode`, for a message of 1 MiB and one of 16 MiB.

Only a scroll exactly as written is read in constant memory, so no other is measured.
"""

import filecmp
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

MIB = 1 << 20
MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


def peak_megabytes(folder, command, source, target):
    """Run a command on a pipe, which unlike a file it cannot read twice."""
    environment = os.environ | {"BASEDND_DATA_DIR": str(folder / "data")}
    with subprocess.Popen(source, shell=True, stdout=subprocess.PIPE, cwd=folder) as feeder:
        process = subprocess.Popen(
            [sys.executable, MANAGE, command, "-o", target],
            stdin=feeder.stdout,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=environment,
        )
        _, ended, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(ended) == 0
    return round(usage.ru_maxrss * 1024 / 1e6)


def measure(folder, mebibytes):
    with (folder / "message").open("wb") as message:
        message.writelines(random.Random(seed).randbytes(MIB) for seed in range(mebibytes))
    peaks = {"encode": peak_megabytes(folder, "encode", "cat message", "scroll")}
    peaks["decode"] = peak_megabytes(folder, "decode", "cat scroll", "back")
    assert filecmp.cmp(folder / "message", folder / "back", shallow=False)
    size = (folder / "scroll").stat().st_size / 1e6
    print(f"{mebibytes} MiB (a scroll of {size:.0f} MB), peaks in MB: {peaks}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in (1, 16):
            measure(Path(scratch), size)
