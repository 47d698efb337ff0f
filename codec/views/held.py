"""Asking a user what to do with the scrolls that their browser made before they signed in."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from codec.holding import add_to_history, held_scrolls
from codec.models import HeldScroll
from codec.saving import summary_of
from codec.views.results import result_url
from history.entries import StorageFullError


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def held(request: HttpRequest) -> HttpResponse:
    scrolls = held_scrolls(request).defer("scroll_utf8")
    if request.method == "POST":
        codes = request.POST.getlist("scroll")
        if ticked := [scroll.pk for scroll in scrolls if str(scroll.code) in codes]:
            action = _discard if "discard" in request.POST else _add
            return action(request, held_scrolls(request).filter(pk__in=ticked))
        messages.info(request, _("Tick the scrolls that you mean."))
    return render(request, "codec/held.html", {"rows": [_row(scroll) for scroll in scrolls]})


def _add(request: HttpRequest, scrolls: QuerySet[HeldScroll]) -> HttpResponse:
    try:
        entries = add_to_history(request.user, scrolls)
    except StorageFullError as error:
        messages.error(request, str(error))
        return redirect("codec:held")
    news = ngettext(
        "The scroll is now in your history.", "The scrolls are now in your history.", len(entries)
    )
    messages.success(request, news)
    return redirect(entries[0] if len(entries) == 1 else "history:index")


def _discard(request: HttpRequest, scrolls: QuerySet[HeldScroll]) -> HttpResponse:
    count = scrolls.delete()[0]
    news = ngettext("The scroll is discarded.", "The scrolls are discarded.", count)
    messages.success(request, news)
    return redirect("history:index")


def _row(scroll: HeldScroll) -> tuple[HeldScroll, str, str]:
    name = scroll.title or summary_of(scroll.message, scroll.filename)
    return scroll, name, result_url(scroll.origin, scroll.code)
