"""Holds each client to BASEDND_RATE_LIMIT requests a minute."""

import logging
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from basednd_site.counters import CounterError, request_counter
from basednd_site.middleware import Handler
from basednd_site.refusals import too_many_requests

logger = logging.getLogger(__name__)


class RateLimitMiddleware:
    def __init__(self, get_response: Handler) -> None:
        if not settings.BASEDND_RATE_LIMIT:
            raise MiddlewareNotUsed
        self.get_response = get_response
        self.counter = request_counter()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            tally = self.counter.add(_client(request.META["REMOTE_ADDR"]))
        except CounterError as error:
            # A site without its limit is better than no site.
            logger.error("A request was not counted: %s", error)
            return self.get_response(request)
        if tally.requests <= settings.BASEDND_RATE_LIMIT:
            return self.get_response(request)
        detail = _("The limit is %(limit)s requests a minute. Try again in %(seconds)s s.") % {
            "limit": f"{settings.BASEDND_RATE_LIMIT:,}",
            "seconds": tally.seconds_left,
        }
        return too_many_requests(request, detail, tally.seconds_left)


def _client(address: str) -> str:
    if ":" not in address:
        return address
    # One IPv6 subscriber has a whole /64 to pick addresses from.
    parsed = IPv6Address(address)
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
