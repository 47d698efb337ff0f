"""Answers a repeated form with the redirect that it got the first time.

Django masks the CSRF token anew for every page that it renders. So two requests with the same
token, address and fields are one submission, sent twice by a double click, a reload or Back.
A view that changes something answers with a redirect, and only redirects are recorded.
"""

import hashlib
import json
import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.contrib import messages
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from basednd_common.models import Submission
from basednd_common.submissions.resending import TOKEN_FIELD, asks_to_sign_in, unanswered

logger = logging.getLogger(__name__)

View = TypeVar("View", bound=Callable[..., Any])

REMEMBERED_FOR = timedelta(days=1)
# A browser drops the first response of a double click, cookies included, so they are sent again.
# Later than this they could replace newer ones.
DOUBLE_CLICK = timedelta(seconds=10)
# Anyone can send a form, so these two bound the space that the records take.
MOST_REMEMBERED = 10_000
LONGEST_LOCATION = 1000
WAIT_SECONDS = 15
_POLL_SECONDS = 0.1
_DIGEST = "basednd.submission"


def repeatable(view: View) -> View:
    """Mark a view that changes nothing, so that its submissions are not recorded."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


class SubmitOnceMiddleware(MiddlewareMixin):
    """Goes before the session, CSRF and message middleware, so that it sees their cookies."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: object
    ) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "is_repeatable", False):
            return None
        # A script may send the cookie's shorter, unmasked value, which is the same every time.
        if len(request.POST.get(TOKEN_FIELD, "")) != CSRF_TOKEN_LENGTH:
            return None
        try:
            return _claim_or_repeat(request, _digest(request))
        except OperationalError:
            # On a full disk, the forms that save nothing must still work.
            logger.exception("A form's submission could not be recorded")
            return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if digest := request.META.get(_DIGEST):
            try:
                _record(digest, request, response)
            except OperationalError:
                logger.exception("A form's outcome could not be recorded")
        return response


def clear_submissions() -> None:
    now = timezone.now()
    Submission.objects.filter(updated_at__lt=now - REMEMBERED_FOR).delete()
    Submission.objects.filter(updated_at__lt=now - DOUBLE_CLICK).exclude(cookies="").update(
        cookies=""
    )


def _digest(request: HttpRequest) -> str:
    """Identify a submission. The digest is keyed, since the fields may hold a password."""
    digest = salted_hmac(_DIGEST, request.get_full_path(), algorithm="sha256")
    for name, values in request.POST.lists():
        for text in (name, *values):
            digest.update(hashlib.sha256(text.encode(errors="surrogatepass")).digest())
    for name, files in request.FILES.lists():
        for file in files:
            digest.update(json.dumps([name, file.name, file.size]).encode())
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return digest.hexdigest()


def _claim_or_repeat(request: HttpRequest, digest: str) -> HttpResponse | None:
    """Return None for a first submission. For a duplicate, wait for the first one's redirect."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        first, is_new = Submission.objects.get_or_create(digest=digest)
        if is_new:
            request.META[_DIGEST] = digest
            Submission.objects.filter(pk__lte=first.pk - MOST_REMEMBERED).delete()
            return None
        if first.location:
            return _repeat(request, first)
        time.sleep(_POLL_SECONDS)
    # The first is still running, or was cut off by a crash, perhaps after its work was saved.
    return unanswered(request)


def _repeat(request: HttpRequest, first: Submission) -> HttpResponse:
    response = HttpResponseRedirect(first.location)
    if timezone.now() - first.updated_at < DOUBLE_CLICK:
        for cookie in first.cookies.splitlines():
            response.cookies.load(cookie)
    else:
        messages.info(request, _("That form had been sent already, so it was not done again."))
    return response


@transaction.atomic
def _record(digest: str, request: HttpRequest, response: HttpResponseBase) -> None:
    submission = Submission.objects.filter(digest=digest)
    location = response.get("Location") or ""
    if 0 < len(location) <= LONGEST_LOCATION and not asks_to_sign_in(request, response):
        cookies = response.cookies.output(header="", sep="\n")
        submission.update(location=location, cookies=cookies, updated_at=timezone.now())
        clear_submissions()
    else:
        submission.delete()
