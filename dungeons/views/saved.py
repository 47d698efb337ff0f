"""A user's own dungeons."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dungeons import services
from dungeons.site_limits import queue_large_dungeon
from dungeons.views.caching import CachedHtml
from dungeons.views.pages import DungeonPage, key_html, style_of
from dungeons.views.subpages import subpage
from history.access import own_entry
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


def owners_page(entry: Entry) -> DungeonPage:
    return DungeonPage(
        dungeon=services.load_dungeon(entry),
        notes=services.load_notes(entry, entry.title),
        path=entry.get_absolute_url(),
        is_owner=True,
    )
