"""Finding a user's own entries and links. Those of other users answer 404."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from history.models import Entry, EntryQuerySet, ShareLink


def own_entries(request: HttpRequest) -> EntryQuerySet:
    if not request.user.is_authenticated:
        raise Http404
    return Entry.objects.filter(owner=request.user)


def own_entry(request: HttpRequest, code: UUID | str, kind: str | None = None) -> Entry:
    entries = own_entries(request)
    return get_object_or_404(entries.filter(kind=kind) if kind else entries, code=_parsed(code))


def own_entries_among(request: HttpRequest, codes: list[str]) -> EntryQuerySet:
    entries = own_entries(request).filter(code__in=[_parsed(code) for code in codes])
    if not entries.exists():
        raise Http404
    return entries


def own_link(request: HttpRequest, code: UUID | str) -> ShareLink:
    links = ShareLink.objects.filter(entry__owner=request.user.pk).select_related("entry")
    return get_object_or_404(links, code=_parsed(code))


def _parsed(code: UUID | str) -> UUID:
    try:
        return UUID(str(code))
    except ValueError:
        raise Http404 from None
