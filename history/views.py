"""The history list, and what can be done to an entry of any kind."""

from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from history.access import own_entries, own_entries_among, own_entry
from history.entries import delete_entries, editing, rename_entry
from history.forms import FilterForm, RenameForm
from history.models import EntryQuerySet, ShareLink
from history.storage import storage_used

PAGE_SIZE = 20


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET)
    entries = form.narrow(own_entries(request)).defer("search_title", "search_text")
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    live_links = ShareLink.objects.live().filter(entry__in=list(page))
    context = {
        "form": form,
        "page": page,
        "shared": set(live_links.values_list("entry", flat=True)),
        "used": storage_used(request.user.pk),
        "limit": settings.BASEDND_STORAGE_BYTES,
    }
    return render(request, "history/index.html", context)


@login_required
@require_POST
def rename(request: HttpRequest, code: UUID) -> HttpResponse:
    entry = own_entry(request, code)
    with editing(entry):
        entry.refresh_from_db(fields=["title"])
        form = RenameForm(request.POST, initial={"title": entry.title})
        if form.is_valid():
            rename_entry(entry, form.cleaned_data["title"])
    if form.errors:
        context = {"entry": entry, "form": form}
        return render(request, "history/rename.html", context, status=HTTPStatus.BAD_REQUEST)
    messages.success(request, _("Renamed."))
    return redirect(entry)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_selected(request: HttpRequest) -> HttpResponse:
    codes = (request.POST or request.GET).getlist("entry")
    if not codes:
        messages.info(request, _("Tick the entries that you want to delete."))
        return redirect("history:index")
    entries = own_entries_among(request, codes)
    return _delete(request, entries) if "confirmed" in request.POST else _confirm(request, entries)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_matching(request: HttpRequest) -> HttpResponse:
    """Delete every page of a search."""
    entries = FilterForm(request.GET).narrow(own_entries(request))
    count = entries.count()
    if not count:
        return redirect("history:index")
    # Ask again if the number has changed since the confirmation page.
    if request.POST.get("confirmed") == str(count):
        return _delete(request, entries)
    return _confirm(request, entries, is_search=True)


def _confirm(request: HttpRequest, entries: EntryQuerySet, is_search: bool = False) -> HttpResponse:
    newest_first = entries.order_by("-id")
    context = {
        "entries": newest_first[:PAGE_SIZE] if is_search else newest_first,
        "count": entries.count(),
        "is_search": is_search,
        "live_links": ShareLink.objects.live().filter(entry__in=entries).count(),
    }
    return render(request, "history/delete.html", context)


def _delete(request: HttpRequest, entries: EntryQuerySet) -> HttpResponse:
    count = delete_entries(request.user, entries)
    news = ngettext("Deleted %(count)d entry.", "Deleted %(count)d entries.", count)
    messages.success(request, news % {"count": count})
    return redirect("history:index")
