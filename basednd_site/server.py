"""gunicorn, set up for this site."""

import os
import socket
from typing import NamedTuple
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from django.db import connection, connections
from gunicorn.app.base import BaseApplication
from gunicorn.config import Config
from gunicorn.glogging import Logger

from basednd_common.heavy import MOST_JOBS

# With threads, a slow client or a browser's idle connection does not hold a whole worker.
# Heavy work may hold half of them.
THREADS = 2 * MOST_JOBS


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read HOST:PORT, [IPV6]:PORT, :PORT for every interface, or PORT for loopback."""
        problem = ValueError(f"--bind is {text!r}. Give HOST:PORT, such as 127.0.0.1:8000.")
        try:
            parts = urlsplit(f"//127.0.0.1:{text}" if text.isdecimal() else f"//{text}")
            if parts.port is None or parts.path:
                raise problem
        except ValueError:
            raise problem from None
        return cls(parts.hostname or "0.0.0.0", parts.port)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def listen(self) -> socket.socket:
        """Take the port. gunicorn would retry for five seconds, and then say less."""
        try:
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            return socket.create_server(self, family=family)
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise ValueError(f"Cannot listen on {self}: {reason}. Try another --bind.") from error


def default_workers() -> int:
    return max(2, min(os.cpu_count() or 1, 4))


def _hold_database_open(worker: object) -> None:
    """SQLite deletes its log when the last connection closes, and on a full disk cannot make
    another, even to read."""
    if connection.vendor == "sqlite":
        connection.introspection.table_names()


class SiteLogger(Logger):  # type: ignore[misc]
    """Sends gunicorn's errors, which quote paths, through the site's redacting formatter."""

    def setup(self, cfg: Config) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, workers: int) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": "gthread",
            "threads": THREADS,
            "preload_app": True,
            # Longer than proxies keep an idle connection, so that they are the ones to close it.
            "keepalive": 75,
            "graceful_timeout": 10,
            "limit_request_line": 8190,
            # AddressMiddleware decides which forwarded headers to believe.
            "secure_scheme_headers": {},
            "control_socket_disable": True,
            "post_worker_init": _hold_database_open,
            "proc_name": "basednd",
            "loglevel": "warning",
            "logger_class": SiteLogger,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        from basednd_site.wsgi import application

        # A connection must not be shared with the forked workers.
        connections.close_all()
        return application
