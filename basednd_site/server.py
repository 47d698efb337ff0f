"""What a serving process does besides answering requests, and waitress, set up for this site."""

import io
import logging
import signal
import socket
import sys
import threading
import time
from http import HTTPStatus
from typing import Any

import waitress
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask, WSGITask

from basednd_common.heavy import MOST_JOBS

logger = logging.getLogger(__name__)

# Heavy work may hold half of them.
THREADS = 2 * MOST_JOBS
# Not a whole day, since the clock that counts it stops while a laptop sleeps.
CLEARING_SECONDS = 3600


def start_worker() -> None:
    if connection.vendor == "sqlite":
        # This connection stays open. SQLite deletes its log when the last one closes, and on a
        # full disk cannot make another, even to read.
        connection.introspection.table_names()
    threading.Thread(target=keep_clearing, daemon=True).start()


def keep_clearing() -> None:
    while True:
        try:
            call_command("clear_expired", stdout=io.StringIO())
        except Error:
            logger.exception("Expired things could not be cleared")
        connection.close()
        time.sleep(CLEARING_SECONDS)


def run_waitress(listeners: list[socket.socket]) -> None:
    from basednd_site.wsgi import application

    counts = settings.CACHES["request_counts"]
    if counts["BACKEND"].endswith("FileBasedCache"):
        # One process needs no files for this, and Windows cannot replace one that is being read.
        counts["BACKEND"] = "django.core.cache.backends.locmem.LocMemCache"
    # On SystemExit, waitress lets the running requests finish.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit())
    HTTPChannel.error_task_class = staticmethod(_refusal_task)
    start_worker()
    waitress.serve(
        application,
        sockets=listeners,
        threads=THREADS,
        connection_limit=_allow_connections(),
        asyncore_use_poll=True,
        # A browser opens up to six connections, and keeps using one. The idle ones make room.
        channel_timeout=15,
        cleanup_interval=5,
        max_request_body_size=settings.BASEDND_MAX_DISCARDED_BYTES,
        # AddressMiddleware decides which forwarded headers to believe.
        clear_untrusted_proxy_headers=False,
    )


def _refusal_task(channel: Any, request: Any) -> Any:
    """Let the site explain a body that waitress will not read. It has no setting for the page."""
    if request.error.code != HTTPStatus.REQUEST_ENTITY_TOO_LARGE or request.chunked:
        return ErrorTask(channel, request)
    request.headers["CONNECTION"] = "close"
    return WSGITask(channel, request)


def _allow_connections() -> int:
    """Raise the limit on open files, which is 256 on macOS, and return the connections that fit."""
    if sys.platform == "win32":
        # Its select() takes 512 sockets.
        return 500
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = min(most, 6000)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, most))
    # A connection may also hold a file for its request, and one for its answer.
    return files // 3
