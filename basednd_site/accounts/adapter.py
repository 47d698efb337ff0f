"""Where this site differs from allauth's defaults."""

import time
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from basednd_common.addresses import public_url
from basednd_site.middleware.rate_limit import client_of

# Many, since a room of players may share an address. Failures at the same moment may count as one.
FAILURES_PER_CLIENT = 100


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("The email address or the password is wrong."),
        "username_password_mismatch": _("The username or the password is wrong."),
        "too_many_login_attempts": _("Too many sign-ins have failed. Wait up to five minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.BASEDND_SIGNUP == "open"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:index")

    def send_password_reset_mail(self, user: object, email: str, context: dict[str, Any]) -> None:
        # allauth takes the site's address from the request's Host header.
        url = public_url(self.request, urlsplit(context["password_reset_url"]).path)
        ours = {"password_reset_url": url, "current_site": {"domain": urlsplit(url).netloc}}
        super().send_password_reset_mail(user, email, context | ours)

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        if cache.get(_failures_key(request), 0) >= FAILURES_PER_CLIENT:
            raise self.validation_error("too_many_login_attempts")
        super().pre_authenticate(request, **credentials)

    def authentication_failed(self, request: HttpRequest, **credentials: str) -> None:
        key = _failures_key(request)
        cache.set(key, cache.get(key, 0) + 1, settings.BASEDND_LOCKOUT_SECONDS)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth adds the Host header, so each name of the site would give five more guesses.
        return credentials.get("email", credentials.get("username", "")).lower()


def _failures_key(request: HttpRequest) -> str:
    period = int(time.time() // settings.BASEDND_LOCKOUT_SECONDS)
    return f"failed-sign-ins:{client_of(request)}:{period}"
