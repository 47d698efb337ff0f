"""Refusing a request, in JSON for programs and with a page for people."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from basednd_common.heavy import RETRY_SECONDS, BusyError
from basednd_common.submissions import resending
from basednd_site.health import can_save


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def refusal(request: HttpRequest, status: int, heading: str, detail: str) -> HttpResponse:
    if is_for_api(request) or request.headers.get("Accept") == "application/json":
        return JsonResponse({"detail": detail}, status=status)
    # Rendered without the request, so that a refusal costs no session and no query.
    page = render_to_string("refusal.html", {"heading": heading, "detail": detail})
    return HttpResponse(page, status=status)


def too_many_requests(request: HttpRequest, detail: str, seconds: int) -> HttpResponse:
    response = refusal(request, 429, _("Too many requests"), detail)
    response["Retry-After"] = seconds
    return response


def too_busy(request: HttpRequest, error: BusyError) -> HttpResponse:
    return too_many_requests(request, str(error), RETRY_SECONDS)


def too_many_attempts(request: HttpRequest) -> HttpResponse:
    """Answer for allauth, all of whose limits on a page are by the minute."""
    if not can_save():
        return cannot_save(request)
    return too_many_requests(request, _("That was too many attempts. Try again in a minute."), 60)


def cannot_save(request: HttpRequest) -> HttpResponse:
    """Answer an attempt that allauth refused because it could not save its count."""
    detail = _("The site cannot save anything just now. Its disk may be full.")
    return refusal(request, 503, _("Nothing was changed"), detail)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Name the cause if the browser and the site disagree on the site's address."""
    here = settings.BASEDND_URL or f"{request.scheme}://{request.get_host()}"
    # Browsers name the origin of every POST.
    origin = request.headers.get("Origin", here)
    if origin in (here, f"{request.scheme}://{request.get_host()}"):
        return resending.stale_token(request, reason)
    # The origin is not quoted: another site could have sent the form, and must not be suggested.
    detail = _(
        "This site takes its address to be %(address)s, but the form came from another, so nothing "
        "was changed. If you run the site behind a proxy, set BASEDND_URL to the address that "
        "people type, with its https://, and start it again."
    ) % {"address": here}
    return refusal(request, 403, _("The site's address is not set up"), detail)
