"""A bound on work that takes seconds or much memory, so that light pages always have a thread.

Each process does one heavy job at a time, and a few more may wait for it.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

# Running or waiting. Half of a worker's threads.
MOST_JOBS = 6
RETRY_SECONDS = 5
_WAIT_SECONDS = 20

_places = threading.BoundedSemaphore(MOST_JOBS)
_running = threading.Lock()
_this_thread = threading.local()


class BusyError(Exception):
    """The site answers this with 429."""

    def __init__(self) -> None:
        super().__init__(_("The site is busy with other large jobs. Try again in a few seconds."))


@contextmanager
def heavy_work() -> Iterator[None]:
    """Wait for the running job to end, or raise BusyError. May be nested, or be a decorator."""
    if getattr(_this_thread, "holds_lock", False):
        yield
        return
    with _acquired(_places, 0), _acquired(_running, _WAIT_SECONDS):
        _this_thread.holds_lock = True
        try:
            yield
        finally:
            _this_thread.holds_lock = False


@contextmanager
def _acquired(lock: "threading.Lock | threading.Semaphore", seconds: int) -> Iterator[None]:
    if not lock.acquire(timeout=seconds):
        raise BusyError
    try:
        yield
    finally:
        lock.release()
