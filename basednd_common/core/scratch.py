"""Temporary folders that do not outlast a killed process for long."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

_PREFIX = ".basednd-scratch-"
_LOCK = ".lock"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a private folder in `parent`, after deleting those whose processes are gone."""
    for other in parent.glob(f"{_PREFIX}*"):
        # A lock that is held raises Timeout, which is an OSError.
        with suppress(OSError):
            # A folder with nothing in it yet may be about to take its lock.
            if any(file.name != _LOCK for file in other.iterdir()):
                with FileLock(other / _LOCK, blocking=False):
                    pass
                # Only now, since Windows cannot delete a lock that is held.
                shutil.rmtree(other)
    with TemporaryDirectory(dir=parent, prefix=_PREFIX) as name, FileLock(Path(name, _LOCK)):
        yield Path(name)
