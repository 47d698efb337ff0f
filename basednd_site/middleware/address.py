"""Finds a request's client address and host, also behind proxies."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from basednd_site.health import health_report
from basednd_site.refusals import refusal


class AddressMiddleware(MiddlewareMixin):
    """After this, `REMOTE_ADDR` is the client's, and behind a proxy the host is the public one."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path_info in ("/healthz", "/healthz/"):
            # Answered here, so that a probe needs no public host name, https or rate limit.
            return health_report()
        request.META["REMOTE_ADDR"] = _client_address(request)
        public = urlsplit(settings.BASEDND_URL)
        if public.scheme == "https":
            # A proxy that does not say would otherwise be redirected to https for ever.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        try:
            request.get_host()
        except DisallowedHost:
            detail = _(
                "This site is not set up for the address that you used. "
                "If you run it, set BASEDND_URL to its public address and start it again."
            )
            return refusal(request, 400, _("Unknown address"), detail)
        if settings.BASEDND_PROXIES and public.netloc:
            # Proxies often pass on their upstream's name, or drop the port.
            request.META["HTTP_HOST"] = public.netloc
        return None


def _client_address(request: HttpRequest) -> str:
    # A Unix socket has no address.
    peer: str = request.META.get("REMOTE_ADDR") or "127.0.0.1"
    if not settings.BASEDND_PROXIES:
        return peer
    # Each proxy appends one address. Anything before those is the client's own claim.
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    try:
        return str(ip_address(forwarded[-settings.BASEDND_PROXIES :][0].strip()))
    except ValueError:
        return peer
