"""A language's retired names, and hiding them from the public list."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from translations.admin.grid import language_context
from translations.admin.helpers import curator, paginate, render_page, revising_as
from translations.core.bundled import bundled_spells
from translations.core.catalogue import ENGLISH
from translations.core.rules import edits
from translations.core.rules.problems import quote
from translations.core.rules.records import UsedName
from translations.current import current_records
from translations.permissions import editing_rights


def name_list(request: HttpRequest, code: str) -> HttpResponse:
    records = current_records()
    if code not in (ENGLISH, *records.languages):
        raise Http404
    # These are not retired: they are written when an SRD is chosen.
    short = {spell.srd_name for spell in bundled_spells() if code == ENGLISH}
    rows = sorted(
        (records.spells[name.key].name, name, record.hidden)
        for name, record in records.names.items()
        if name.lang == code and not records.is_live(name) and name.text not in short
    )
    context = {
        **language_context(records, code),
        "filter": "retired-names",
        "page": paginate(request, rows),
        "may_edit": editing_rights(curator(request))(code),
    }
    return render_page(request, "retired", "spells" if code == ENGLISH else "languages", context)


def hide(request: HttpRequest, code: str) -> str:
    name = UsedName(code, request.POST.get("text", ""), request.POST.get("key", ""))
    hidden = "show" not in request.POST
    with revising_as(request, note=code) as draft:
        edits.hide_name(draft, name, hidden=hidden)
    if hidden:
        message = _("%(name)s is hidden from the public list. It still decodes.")
    else:
        message = _("%(name)s is back on the public list.")
    return message % {"name": quote(name.text)}
