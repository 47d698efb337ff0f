"""Holds each client to BASEDND_RATE_LIMIT requests a minute."""

import logging
import math
import time
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from basednd_site.refusals import too_many_requests

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
# Sent as people type. They are counted apart, so that typing never uses up the main limit.
_PREVIEWS = ("/preview/", "/faxanadu/live/")
# Players' pages poll up to 24 times a minute, and hundreds of phones may share one address.
_SHARED_PAGES_FACTOR = 4
# Forms that a client may send fewer of in a minute, by how their paths start. allauth's limits for
# an address wait only a second for a lock, so they refuse some players who sign in together.
FORM_LIMITS = {"/accounts/signup/": 120, "/accounts/login/": 300, "/s/": 600}


class RateLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not settings.BASEDND_RATE_LIMIT:
            return None
        for name, limit in _limits(request).items():
            try:
                requests, seconds = count_request(f"{client_of(request)}:{name}")
            except Exception as error:
                # Each cache backend has exceptions of its own, and none should stop the site.
                logger.error("A request was not counted: %s", error)
                break
            if requests > limit:
                detail = _("The limit is %(limit)s requests a minute. Try again in %(seconds)s s.")
                detail %= {"limit": f"{limit:,}", "seconds": seconds}
                return too_many_requests(request, detail, seconds)
        return None


def _limits(request: HttpRequest) -> dict[str, int]:
    """Return the name and the limit of each count that a request adds to."""
    path = request.path_info
    if request.method == "GET" and path.startswith("/s/"):
        return {"shared": _SHARED_PAGES_FACTOR * settings.BASEDND_RATE_LIMIT}
    limits = {"previews" if path in _PREVIEWS else "all": settings.BASEDND_RATE_LIMIT}
    if request.method == "POST":
        limits |= {start: most for start, most in FORM_LIMITS.items() if path.startswith(start)}
    return limits


def count_request(client: str) -> tuple[int, int]:
    """Return the client's requests in the minute since its first, and the seconds left of it.

    Only Redis counts atomically. Without it a few simultaneous requests go uncounted, which is
    good enough to stop a flood.
    """
    cache, now = caches["request_counts"], time.time()
    ends_at = cache.get_or_set(f"window:{client}", now + WINDOW_SECONDS, WINDOW_SECONDS) or now
    key = f"requests:{client}:{ends_at}"
    requests = 1 if cache.add(key, 1, 2 * WINDOW_SECONDS) else cache.incr(key)
    return requests, max(1, min(WINDOW_SECONDS, math.ceil(ends_at - now)))


def client_of(request: HttpRequest) -> str:
    address: str = request.META["REMOTE_ADDR"]
    if ":" not in address:
        return address
    # One IPv6 subscriber has a whole /64 to pick addresses from.
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
