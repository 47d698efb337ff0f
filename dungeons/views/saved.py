"""A user's own dungeons, and the editor of an area."""

from http import HTTPStatus
from itertools import pairwise
from urllib.parse import urljoin
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from dungeons import services
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.edits import rolled_fields
from dungeons.core.key.entries import write_entry
from dungeons.core.key.markup import entry_body_html
from dungeons.core.key.text import Reference
from dungeons.core.model import Area, DungeonError
from dungeons.forms import AreaForm
from dungeons.site_limits import queue_large_dungeon
from dungeons.views.caching import CachedHtml
from dungeons.views.pages import DungeonPage, key_html, style_of
from dungeons.views.subpages import subpage
from history.access import own_entry
from history.entries import StorageFullError
from history.models import Entry


@require_safe
@never_cache
@login_required
def dungeon(request: HttpRequest, code: UUID) -> HttpResponse:
    entry, style = own_entry(request, code, services.KIND), style_of(request)
    levels = CachedHtml(entry, lambda: key_html(owners_page(entry), style), style)
    return render(request, "dungeons/saved.html", {"entry": entry, "levels": levels.html})


@require_safe
@never_cache
@login_required
def part(request: HttpRequest, code: UUID, name: str) -> HttpResponse:
    entry = own_entry(request, code, services.KIND)
    with queue_large_dungeon(entry):
        return subpage(request, owners_page(entry), name)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit_area(request: HttpRequest, code: UUID, area_id: str) -> HttpResponse:
    entry = own_entry(request, code, services.KIND)
    with queue_large_dungeon(entry):
        if request.method != "POST":
            return _editor(request, entry, area_id)
        action = request.POST.get("action", "")
        try:
            # The form is checked against what is stored, in the transaction that saves it.
            with services.editing_area(entry, area_id) as editor:
                form = AreaForm(request.POST, initial=editor.fields())
                if form.is_valid():
                    _apply(editor, action, form)
        except (DungeonError, StorageFullError) as error:
            form.add_error(None, str(error))
        if form.errors:
            return _editor(request, entry, area_id, form)
    confirmations = {
        "restock": _("Restocked."),
        "undo": _("The restock is undone."),
        "reset": _("The area is as it was rolled. Your notes are kept."),
    }
    if action in confirmations:
        messages.success(request, confirmations[action])
        return redirect(request.get_full_path())
    if action == "next" and (following := _area_after(editor.dungeon, area_id)):
        return redirect("dungeons:area", code, following.id)
    return redirect(_back_url(request, entry, editor.area))


def owners_page(entry: Entry) -> DungeonPage:
    return DungeonPage(
        dungeon=services.load_dungeon(entry),
        notes=services.load_notes(entry, entry.title),
        path=entry.get_absolute_url(),
        is_owner=True,
    )


def _apply(editor: services.AreaEditor, action: str, form: AreaForm) -> None:
    """What was typed goes on top of an undo or a reset, and into the undo of a restock."""
    if action == "undo":
        editor.undo_restock()
    elif action == "reset":
        editor.change(dict.fromkeys(rolled_fields(editor.area)))
    editor.change(form.changes())
    if action == "restock":
        editor.restock(form.cleaned_data["contents"])


def _editor(
    request: HttpRequest, entry: Entry, area_id: str, form: AreaForm | None = None
) -> HttpResponse:
    page, editor = owners_page(entry), services.AreaEditor.load(entry, area_id)
    area = page.dungeon.area(area_id)
    written = write_entry(area, page.dungeon.exits()[area.id])

    def address(link: Reference) -> str:
        return urljoin(page.url(), page.address(link))

    context = {
        "entry": entry,
        "area": area,
        "note": editor.note,
        "name": written.name,
        "text": mark_safe(entry_body_html(written, Notes(), address)),
        "following": _area_after(page.dungeon, area_id),
        "back_url": _back_url(request, entry, area),
        "form": form or AreaForm(initial=editor.fields()),
    }
    status = HTTPStatus.BAD_REQUEST if form else HTTPStatus.OK
    return render(request, "dungeons/area.html", context, status=status)


def _area_after(dungeon: Dungeon, area_id: str) -> Area | None:
    return next((after for area, after in pairwise(dungeon.areas()) if area.id == area_id), None)


def _back_url(request: HttpRequest, entry: Entry, area: Area) -> str:
    if request.GET.get("from") == "run":
        return reverse("dungeons:run", args=[entry.code], query={"area": area.id})
    return f"{entry.get_absolute_url()}#{area.anchor}"
