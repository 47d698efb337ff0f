"""Makes .venv and installs the pinned packages, with the given extras (such as "dev").

Does nothing if that has been done since the pins last changed.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path
from zlib import crc32

PYTHON = Path(".venv/Scripts/python.exe" if sys.platform == "win32" else ".venv/bin/python")


def main(extras: str = "") -> int:
    os.chdir(Path(__file__).resolve().parent.parent)
    pins = Path("pyproject.toml").read_bytes() + Path("constraints.txt").read_bytes()
    # An environment stops working when its folder is moved.
    wanted = b"%s %d" % (bytes(Path.cwd()), crc32(pins))
    marker = Path(f".venv/installed-{extras or 'base'}")
    if PYTHON.exists() and marker.exists() and marker.read_bytes() == wanted:
        return 0
    print("Installing packages into .venv. The first time takes a minute or two.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        venv.main(["--clear", ".venv"])
    project = f".[{extras}]" if extras else "."
    status = subprocess.call([*pip, "install", "-q", "-c", "constraints.txt", "-e", project])
    if not status:
        marker.write_bytes(wanted)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
