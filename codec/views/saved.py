"""A saved scroll, as its owner sees it."""

from base64 import b64encode
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from codec import holding, saving
from codec.forms import EncodeForm, RewriteForm
from codec.views import encoding
from history.entries import StorageFullError
from history.links import views as links
from history.links.forms import LinkForm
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


@login_required
@require_http_methods(["GET", "POST"])
def puzzle_link(request: HttpRequest, code: UUID) -> HttpResponse:
    """Lead to the scroll's puzzle link, which is made with the usual options if there is none.

    A visitor comes here by GET after signing in. Only then, for a scroll that is held for this
    browser, does a GET change anything.
    """
    try:
        added = holding.add_to_history(
            request.user, holding.held_scrolls(request).filter(code=code)
        )
    except StorageFullError as error:
        messages.error(request, str(error))
        return redirect("codec:held")
    entry = saving.own_scroll(request, code).entry
    if link := entry.links.live().filter(mode="puzzle").last():
        return redirect("sharing:link", link.code)
    if request.method == "GET" and not added:
        return redirect(entry)
    usual = {field.name: field.initial for field in LinkForm(entry)}
    return links.submit(request, LinkForm(entry, usual | {"mode": "puzzle"}))
