"""gunicorn, set up for this site. Windows cannot import it."""

import os
import socket
from wsgiref.types import WSGIApplication

from django.db import connections
from gunicorn.app.base import BaseApplication

from basednd_site.server import THREADS, start_worker


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, listeners: list[socket.socket], workers: int | None) -> None:
        self.options = {
            "bind": [f"fd://{listener.detach()}" for listener in listeners],
            "workers": workers or max(2, min(os.cpu_count() or 1, 4)),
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
            "post_worker_init": lambda worker: start_worker(),
            "proc_name": "basednd",
            "loglevel": "warning",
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
