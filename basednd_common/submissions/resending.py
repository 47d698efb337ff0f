"""Gives a form back to its sender when it could not be handled, ready to be sent again.

That happens when the sign-in has ended, when the CSRF token has changed since the page was
loaded, when the site is busy, when the database cannot be written, and after a crash.
"""

import json
import logging
import re
import secrets
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import TypedDict
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.decorators import login_required
from django.contrib.auth.signals import user_logged_out
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render, resolve_url
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import csrf
from django.views.decorators.http import require_safe

from basednd_common.forms import LOADED
from basednd_common.heavy import RETRY_SECONDS, BusyError
from basednd_common.models import HeldForm

logger = logging.getLogger(__name__)

TOKEN_FIELD = "csrfmiddlewaretoken"
HELD_FOR = timedelta(days=1)
# Anyone can have a form held, so these two bound the space that held forms take.
LARGEST_FORM_BYTES = 500_000
MOST_HELD = 100
# A cookie, since a session would be one more row for every visitor.
_COOKIE = "basednd_held_forms"
_CODE_FIELD = "held_form"
# Hidden fields that tell what a page showed, or how many forms a formset has.
_NOT_TYPED = re.compile(rf"^seen\b|(?:{LOADED}|{_CODE_FIELD}|_FORMS)$")


class UnsentForm(TypedDict):
    action: str
    fields: list[tuple[str, str]]
    # The names of the fields and of their files, which a page cannot fill in again.
    files: list[tuple[str, str | None]]


class ResendMiddleware(MiddlewareMixin):
    """Goes after the authentication and message middleware."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, BusyError) and (form := _unsent_form(request)):
            response = _page(request, "busy", form, HTTPStatus.TOO_MANY_REQUESTS)
            response["Retry-After"] = RETRY_SECONDS
            return response
        if not isinstance(error, OperationalError) or request.method != "POST":
            return None
        logger.error("A form could not be saved", exc_info=error)
        return _page(request, "storage", _unsent_form(request), HTTPStatus.SERVICE_UNAVAILABLE)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not asks_to_sign_in(request, response):
            if response.status_code < HTTPStatus.BAD_REQUEST:
                _release(request)
            return response
        if (form := _unsent_form(request)) is None:
            if REDIRECT_FIELD_NAME in parse_qs(urlsplit(response["Location"]).query):
                messages.warning(request, _("Nothing was changed. Sign in, and then try again."))
            return response
        try:
            held = _hold(form, _browser_key(request) or secrets.token_hex(16))
        except OperationalError as error:
            return self.process_exception(request, error) or response
        messages.warning(request, _("Sign in to finish. What you typed is kept until you do."))
        response = redirect_to_login(reverse("resend", args=[held.code]))
        secure = settings.SESSION_COOKIE_SECURE
        response.set_signed_cookie(_COOKIE, held.key, secure=secure, httponly=True, samesite="Lax")
        return response


@login_required
@require_safe
def resend(request: HttpRequest, code: UUID) -> HttpResponse:
    """Show a held form to the browser that sent it."""
    held = _held_forms(request).filter(code=code, created_at__gt=timezone.now() - HELD_FOR).first()
    if held is None:
        return _page(request, "gone", None, HTTPStatus.NOT_FOUND)
    form: UnsentForm = json.loads(held.content)
    form["fields"].append((_CODE_FIELD, str(code)))
    return _page(request, "signed_in", form, HTTPStatus.OK)


def stale_token(request: HttpRequest, reason: str) -> HttpResponse:
    """Answer a failed CSRF check with the form. Only for a form that came from this site."""
    if form := _unsent_form(request):
        return _page(request, "stale_token", form, HTTPStatus.FORBIDDEN)
    return csrf.csrf_failure(request, reason)


def unanswered(request: HttpRequest) -> HttpResponse:
    """Answer a repeat of a form whose outcome is not known. Only its sender can tell."""
    return _page(request, "unanswered", _unsent_form(request), HTTPStatus.CONFLICT)


def asks_to_sign_in(request: HttpRequest, response: HttpResponseBase) -> bool:
    sign_in_pages = (resolve_url(settings.LOGIN_URL), reverse("admin:login"))
    return (
        request.method == "POST"
        and urlsplit(response.get("Location") or "").path in sign_in_pages
        and not request.user.is_authenticated
    )


def clear_held_forms() -> None:
    HeldForm.objects.filter(created_at__lte=timezone.now() - HELD_FOR).delete()


@receiver(user_logged_out)
def _discard_on_sign_out(request: HttpRequest, **_signal: object) -> None:
    _held_forms(request).delete()


def _browser_key(request: HttpRequest) -> str:
    return request.get_signed_cookie(_COOKIE, default="") or ""


def _held_forms(request: HttpRequest) -> QuerySet[HeldForm]:
    key = _browser_key(request)
    return HeldForm.objects.filter(key=key) if key else HeldForm.objects.none()


def _unsent_form(request: HttpRequest) -> UnsentForm | None:
    """Return what a page's form sent, unless it is too long or holds a password."""
    if TOKEN_FIELD not in request.POST or any("password" in name for name in request.POST):
        return None
    fields = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in (TOKEN_FIELD, _CODE_FIELD)
    ]
    sizes = (len(json.dumps(text[:LARGEST_FORM_BYTES])) for field in fields for text in field)
    if sum(sizes) > LARGEST_FORM_BYTES:
        return None
    files = [(name, file.name) for name, files in request.FILES.lists() for file in files]
    return {"action": request.get_full_path(), "fields": fields, "files": files}


@transaction.atomic
def _hold(form: UnsentForm, key: str) -> HeldForm:
    held = HeldForm.objects.create(key=key, content=json.dumps(form))
    HeldForm.objects.filter(pk__lte=held.pk - MOST_HELD).delete()
    clear_held_forms()
    return held


def _release(request: HttpRequest) -> None:
    """Delete a held form that has now been sent, so that Back cannot offer it again."""
    if code := request.POST.get(_CODE_FIELD):
        with suppress(ValidationError):
            _held_forms(request).filter(code=code).delete()


def _page(request: HttpRequest, reason: str, form: UnsentForm | None, status: int) -> HttpResponse:
    context = {"reason": reason, "unsent": form, "typed": _typed(form) if form else []}
    response = render(request, "forms/resend.html", context, status=status)
    add_never_cache_headers(response)
    return response


def _typed(form: UnsentForm) -> list[str]:
    """Return the values worth showing, each once. Only the form's own page knows their labels."""
    values = (value for name, value in form["fields"] if not _NOT_TYPED.search(name))
    return [value for value in dict.fromkeys(values) if value.strip() not in ("", "on")]
