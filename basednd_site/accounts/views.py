"""The account page, and what can be done from it."""

from collections.abc import Callable
from typing import cast

from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from basednd_common.core.text import readable_size
from basednd_site.accounts.export import export_account
from basednd_site.accounts.forms import EmailForm, PasswordConfirmationForm, TokenForm
from basednd_site.accounts.models import ApiToken, User
from history.storage import storage_used

_NEW_TOKEN = "new_token"
_View = Callable[[HttpRequest], HttpResponse]
_limit_password_guesses: Callable[[_View], _View] = rate_limit(action="reauthenticate")


def _user(request: HttpRequest) -> User:
    return cast(User, request.user)


@login_required
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            # The session holds it only until the next page has shown it.
            request.session[_NEW_TOKEN] = ApiToken.objects.issue(user, form.cleaned_data["name"])
            return redirect(reverse("accounts:index", fragment="tokens"))
        except ValueError as error:
            form.add_error("name", str(error))
    used, limit = storage_used(user.pk), settings.BASEDND_STORAGE_BYTES
    context = {
        "form": form,
        "secret": request.session.pop(_NEW_TOKEN, None),
        "tokens": user.api_tokens.all(),
        "entry_count": user.history.count(),
        "used": readable_size(used),
        "limit": readable_size(limit),
        "percent_used": round(100 * used / limit) if limit else 100,
    }
    return render(request, "accounts/index.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(_user(request).api_tokens, pk=pk)
    token.delete()
    messages.success(request, _("The token “%s” is revoked.") % token.name)
    return redirect("accounts:index")


@login_required
@_limit_password_guesses
def change_email(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, _("Your email address is saved."))
    return redirect("accounts:index")


@login_required
@require_safe
@never_cache
def export(request: HttpRequest) -> StreamingHttpResponse:
    disposition = f'attachment; filename="basednd-account-{timezone.now():%Y-%m-%d}.zip"'
    return StreamingHttpResponse(
        export_account(_user(request)),
        content_type="application/zip",
        headers={"Content-Disposition": disposition},
    )


@login_required
@_limit_password_guesses
def delete(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = PasswordConfirmationForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    user.delete()
    logout(request)
    messages.success(request, _("Your account is deleted, with all that it held."))
    return redirect("/")
