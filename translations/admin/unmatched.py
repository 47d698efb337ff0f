"""Imported rows whose English name is no spell's."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from translations.admin.grid import language_context
from translations.admin.helpers import (
    curator,
    paginate,
    render_page,
    revising_as,
)
from translations.core.letters import fold
from translations.core.rules import edits
from translations.core.rules.overview import likely_spells
from translations.current import current_records
from translations.models import Revision
from translations.permissions import editing_rights


def rows(request: HttpRequest, code: str) -> HttpResponse:
    records = current_records()
    if code not in records.languages:
        raise Http404
    query = fold(request.GET.get("q", ""))
    found = sorted(
        (key, record)
        for (lang, key), record in records.unmatched().items()
        if lang == code and (not query or query in key or query in fold(record.tran))
    )
    page = paginate(request, found)
    likely = likely_spells(records, [key for key, _ in page])
    context = {
        **language_context(records, code),
        "filter": "unmatched",
        "page": page,
        "rows": [
            (key, record, [(records.spells[k], records.live_name(code, k)) for k in likely[key]])
            for key, record in page
        ],
        "spells": [spell.name for _, spell in records.live_spells()],
        "may_edit": editing_rights(curator(request))(code),
    }
    return render_page(request, "unmatched", "languages", context)


def link_or_dismiss(request: HttpRequest, code: str) -> str:
    """Link a row to the spell with the posted English name, or dismiss it."""
    key, english = request.POST.get("row", ""), request.POST.get("spell", "")
    with revising_as(request, Revision.Kind.LINK, note=code) as draft:
        if "dismiss" in request.POST:
            edits.dismiss(draft, code, key)
            return _("The row was dismissed.")
        edits.link(draft, code, key, english)
    spell = draft.records.key_for(english)
    return _("%(spell)s is now %(name)s.") % {
        "spell": draft.records.spells[spell].name,
        "name": draft.records.live_name(code, spell),
    }
