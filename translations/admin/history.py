"""The log of changes, and reverting them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from translations.admin.helpers import confirmation, curator, paginate, render_page
from translations.core.rules.records import (
    Difference,
    NameRecord,
    Record,
    Records,
    SpellRecord,
    TranslationRecord,
    UsedName,
    content_of,
)
from translations.current import current_records
from translations.models import Change, Revision
from translations.permissions import editing_rights
from translations.services.revisions import revert

_REVISIONS_PER_PAGE = 30
_SAMPLE_SIZE = 3


class Entry(NamedTuple):
    change: Change
    subject: str
    before: Record | None
    after: Record | None
    revertible: bool
    # Whether the name that this change brought has become permanent.
    permanent: bool


def revision_list(request: HttpRequest) -> HttpResponse:
    records, may_edit = current_records(), editing_rights(curator(request))
    revisions = Revision.objects.select_related("author").prefetch_related(
        Prefetch("changes", Change.objects.all()[:_SAMPLE_SIZE], to_attr="sample")
    )
    if (lang := request.GET.get("lang")) in records.languages:
        revisions = revisions.filter(
            Exists(Change.objects.filter(revision=OuterRef("pk"), lang=lang))
        )
    page = paginate(request, revisions, _REVISIONS_PER_PAGE)
    rows = [(each, _entries(each.sample, records, may_edit)) for each in page]
    return render_page(request, "history", "history", {"page": page, "rows": rows})


def revision_detail(request: HttpRequest, pk: int) -> HttpResponse:
    revision = get_object_or_404(Revision, pk=pk)
    may_edit = editing_rights(curator(request))
    page = paginate(request, revision.changes.all())
    languages = set(revision.changes.order_by().values_list("lang", flat=True).distinct())
    context = {
        "revision": revision,
        "page": page,
        "entries": _entries(page, current_records(), may_edit),
        "may_revert": languages and all(map(may_edit, languages)),
    }
    return render_page(request, "revision", "history", context)


def row_history(request: HttpRequest) -> HttpResponse:
    records, lang, key = current_records(), request.GET.get("lang", ""), request.GET.get("key", "")
    if key not in records.spells or not (records.record(lang, key) or lang in records.languages):
        raise Http404
    changes = Change.objects.filter(lang=lang, key=key).select_related("revision__author").reverse()
    page = paginate(request, changes)
    context = {
        "spell": records.spells[key],
        "lang": lang,
        "page": page,
        "entries": _entries(page, records, editing_rights(curator(request))),
    }
    return render_page(request, "row_history", "history", context)


def revert_revision(request: HttpRequest, pk: int) -> str:
    return _revert(request, get_object_or_404(Revision, pk=pk).changes.all())


def revert_change(request: HttpRequest, pk: int) -> str:
    return _revert(request, [get_object_or_404(Change, pk=pk)])


def _revert(request: HttpRequest, changes: Iterable[Change]) -> str:
    count = revert(changes, curator(request), confirmation=confirmation(request))
    if not count:
        return _("There was nothing left to put back.")
    return ngettext("Put %(count)d row back.", "Put %(count)d rows back.", count) % {"count": count}


def _entries(
    changes: Iterable[Change], records: Records, may_edit: Callable[[str], bool]
) -> list[Entry]:
    entries = []
    for change in changes:
        lang, key, before, after = difference = change.difference()
        is_latest = content_of(records.record(lang, key, difference.text)) == content_of(after)
        name = _name_in(after)
        permanent = name != _name_in(before) and records.is_permanent(UsedName(lang, name, key))
        subject = _subject(records, difference)
        entries.append(
            Entry(change, subject, before, after, is_latest and may_edit(lang), permanent)
        )
    return entries


def _subject(records: Records, difference: Difference) -> str:
    match records.spells.get(difference.key) or difference.after or difference.before:
        case SpellRecord(name=name) | TranslationRecord(orig=name) | NameRecord(text=name):
            return name
        case _:
            return _("The language")


def _name_in(record: Record | None) -> str:
    match record:
        case SpellRecord(name=name) | TranslationRecord(tran=name):
            return name
        case _:
            return ""
