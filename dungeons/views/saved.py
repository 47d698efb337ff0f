"""A user's own dungeons, and their editors."""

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
from dungeons.core.dungeon import Notes
from dungeons.core.key.entries import write_entry
from dungeons.core.key.markup import entry_body_html
from dungeons.core.key.text import Reference
from dungeons.core.model import Area
from dungeons.editor_forms import AreaForm, DungeonForm
from dungeons.editors import AreaEditor, Editor
from dungeons.views.caching import CachedHtml
from dungeons.views.pages import DungeonPage, key_html, style_of
from dungeons.views.subpages import subpage
from history.access import own_entry
from history.entries import editing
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
    with services.own_dungeon(request, code) as entry:
        return subpage(request, owners_page(entry), name)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit_area(request: HttpRequest, code: UUID, area_id: str) -> HttpResponse:
    with services.own_dungeon(request, code) as entry:
        if request.method != "POST":
            editor = AreaEditor(entry, area_id)
            return _area_page(request, editor, AreaForm(editor))
        # The form is checked against what is stored, in the transaction that saves it.
        with editing(entry):
            form = AreaForm(AreaEditor(entry, area_id), request.POST)
            is_saved = form.save()
        if not is_saved:
            return _area_page(request, AreaEditor(entry, area_id), form)
    confirmations = {
        "restock": _("Restocked."),
        "undo": _("The restock is undone."),
        "reset": _("The area is as it was rolled. Your notes are kept."),
        "describe": _("The description is in the read-aloud text."),
    }
    if form.action in confirmations:
        messages.success(request, confirmations[form.action])
        return redirect(request.get_full_path())
    if form.action == "next" and (following := _area_after(form.editor)):
        return redirect("dungeons:area", code, following.id)
    return redirect(_back_url(request, entry, form.editor.area))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit_dungeon(request: HttpRequest, code: UUID) -> HttpResponse:
    with services.own_dungeon(request, code) as entry:
        if request.method != "POST":
            form = DungeonForm(Editor(entry))
        else:
            with editing(entry):
                form = DungeonForm(Editor(entry), request.POST)
                if form.save():
                    return redirect(entry)
    context = {"entry": entry, "form": form, "back_url": entry.get_absolute_url()}
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "dungeons/edit.html", context, status=status)


def _area_page(request: HttpRequest, editor: AreaEditor, form: AreaForm) -> HttpResponse:
    entry, area = editor.entry, editor.edited_area
    written = write_entry(area, editor.edited.exits()[area.id])

    def address(link: Reference) -> str:
        return urljoin(entry.get_absolute_url(), "#" * (not link.to_handout) + link.anchor)

    context = {
        "entry": entry,
        "area": area,
        "note": editor.note,
        "is_rewritten": editor.note.edits.keys() - {"clue"},
        "name": written.name,
        "text": mark_safe(entry_body_html(written, Notes(), address)),
        "following": _area_after(editor),
        "back_url": _back_url(request, entry, area),
        "form": form,
    }
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "dungeons/area.html", context, status=status)


def _area_after(editor: AreaEditor) -> Area | None:
    pairs = pairwise(editor.dungeon.areas())
    return next((after for area, after in pairs if area is editor.area), None)


def _back_url(request: HttpRequest, entry: Entry, area: Area) -> str:
    if request.GET.get("from") == "run":
        return reverse("dungeons:run", args=[entry.code], query={"area": area.id})
    return f"{entry.get_absolute_url()}#{area.anchor}"


def owners_page(entry: Entry) -> DungeonPage:
    return DungeonPage(
        dungeon=services.load_dungeon(entry),
        notes=services.load_notes(entry, entry.title),
        path=entry.get_absolute_url(),
        is_owner=True,
    )
