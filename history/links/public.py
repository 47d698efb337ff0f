"""Public views for share links. They find the link and call its mode."""

import logging
import re
from http import HTTPStatus

from django.db import DatabaseError, transaction
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from history.links.modes import mode_of
from history.models import ShareLink

logger = logging.getLogger(__name__)

_HEADERS = {
    "X-Robots-Tag": "noindex, nofollow, noarchive",
    # "no-referrer" would also blank the Origin of a page's forms, which the CSRF check needs.
    "Referrer-Policy": "same-origin",
    # A cached page would still open after a revocation. A mode may allow revalidation instead.
    "Cache-Control": "private, no-store",
}
_PREVIEW_FETCHER = re.compile(r"bot\b|externalhit|whatsapp|preview|crawler|spider", re.IGNORECASE)


# The token is the only credential, so a forged POST gains nothing. Without the CSRF cookie, the
# pages also work in chat apps' own browsers.
@csrf_exempt
@sensitive_post_parameters()
def page(request: HttpRequest, token: str, name: str = "") -> HttpResponse:
    """Answer a link's own address or, with `name`, an address below it."""
    link = ShareLink.objects.select_related("entry").filter(token=token).first()
    if link is None:
        return not_found(request)
    if not link.is_live:
        context = {"reason": "revoked" if link.revoked_at else "expired"}
        return _private(render(request, "history/links/dead.html", context, status=HTTPStatus.GONE))
    mode = mode_of(link)
    methods = ["GET", "HEAD", "POST"] if mode.takes_posts else ["GET", "HEAD"]
    if request.method not in methods:
        return _private(HttpResponseNotAllowed(methods))
    if not name and _counts_as_view(request, link):
        _count_view(link)
    try:
        return _private(mode.part(request, link, name) if name else mode.page(request, link))
    except Http404:
        return not_found(request)


@require_safe
def trim_address(request: HttpRequest, token: str) -> HttpResponse:
    """Redirect a link that has punctuation or tracking text appended."""
    return _private(redirect("sharing:page", token))


@csrf_exempt
def not_found(request: HttpRequest) -> HttpResponse:
    return _private(render(request, "history/links/dead.html", status=HTTPStatus.NOT_FOUND))


def _counts_as_view(request: HttpRequest, link: ShareLink) -> bool:
    """Leave out the owner, preview fetchers, and moves between the link's own pages."""
    return (
        request.method == "GET"
        and link.token not in request.headers.get("Referer", "")
        and not _PREVIEW_FETCHER.search(request.headers.get("User-Agent", ""))
        and request.user.pk != link.entry.owner_id
    )


def _count_view(link: ShareLink) -> None:
    try:
        with transaction.atomic():
            ShareLink.objects.filter(pk=link.pk).update(view_count=F("view_count") + 1)
    except DatabaseError as error:
        # On a full disk, the page matters more than its count.
        logger.warning("A view of a link was not counted: %s", error)


def _private(response: HttpResponse) -> HttpResponse:
    for header, value in _HEADERS.items():
        response.setdefault(header, value)
    return response
