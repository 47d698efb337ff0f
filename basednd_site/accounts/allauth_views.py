"""allauth's views, where they need to know about this site."""

import logging
from typing import Any

from allauth.account import views as allauth_views
from django import forms
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from basednd_site.health import can_save
from basednd_site.refusals import cannot_save

logger = logging.getLogger(__name__)


class SignInView(allauth_views.LoginView):  # type: ignore[misc]
    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return {**super().get_context_data(**context), "signup": settings.BASEDND_SIGNUP}

    def form_invalid(self, form: forms.Form) -> HttpResponse:
        response: HttpResponse = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            if not can_save():
                return cannot_save(self.request)
            response.status_code = 429
            response["Retry-After"] = settings.BASEDND_LOCKOUT_SECONDS
        return response


class ResetPasswordView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> HttpResponse:
        if not settings.BASEDND_SENDS_MAIL:
            return render(request, "account/password_reset_without_mail.html")
        response: HttpResponse = super().dispatch(request)
        return response

    def form_valid(self, form: forms.Form) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except OSError:
            logger.exception("A password reset could not be mailed. Check EMAIL_URL")
            failure = _("The mail could not be sent. Try later, or ask whoever runs this site.")
            form.add_error(None, failure)
            response = self.form_invalid(form)
        return response
