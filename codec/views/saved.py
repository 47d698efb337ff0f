"""A saved scroll, as its owner sees it."""

from base64 import b64encode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from codec import saving
from codec.forms import EncodeForm, RewriteForm
from codec.views import encoding
from translations.core.books import BOOKS
from translations.languages import language_label


@login_required
@require_safe
def detail(request: HttpRequest, code: UUID) -> HttpResponse:
    saved = saving.own_scroll(request, code)
    context = {
        "entry": saved.entry,
        "saved": saved,
        "language": language_label(saved.lang),
        "books": [gettext(BOOKS.get(code, code)) for code in saved.books],
        "message": saving.shown_message(saved.message),
        "rewrite_form": RewriteForm(),
    }
    return render(request, "codec/saved.html", context)


@login_required
@require_safe
def download_scroll(request: HttpRequest, code: UUID) -> HttpResponse:
    saved = saving.own_scroll(request, code)
    return saving.scroll_download(saved, saved.entry.title)


@login_required
@require_safe
def download_message(request: HttpRequest, code: UUID) -> HttpResponse:
    saved = saving.own_scroll(request, code)
    return saving.message_download(saved, saved.filename)


@login_required
@require_POST
def rewrite(request: HttpRequest, code: UUID) -> HttpResponse:
    """Write the same message as a new scroll. The old one stays as it is."""
    saved = saving.own_scroll(request, code)
    values = saved.options.values() | {
        "held": b64encode(saved.message).decode(),
        "held_name": saved.filename,
        "lang": request.POST.get("lang"),
        "title": saved.entry.title,
    }
    return encoding.submit(request, EncodeForm(values))
