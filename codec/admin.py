"""The admin's "Try it" page, which writes and reads a scroll, and makes no name permanent."""

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

import codec
from translations.admin.grid import language_context
from translations.admin.helpers import curator, render_page
from translations.core.rules.records import Status
from translations.current import current_records
from translations.permissions import editing_rights

_EXAMPLE = "Hello"


class TrialForm(forms.Form):
    text = forms.CharField(label=_("Message"), max_length=100)


@admin.site.admin_view
@require_safe
def language_trial(request: HttpRequest, code: str) -> HttpResponse:
    records = current_records().copy()
    if not editing_rights(curator(request))(code):
        raise PermissionDenied
    if code not in records.languages:
        raise Http404
    form = TrialForm(request.GET or {"text": _EXAMPLE})
    context = {**language_context(records, code), "form": form, "filter": "trial", "may_edit": True}
    if form.is_valid():
        records.put(code, "", "", records.languages[code]._replace(status=Status.PUBLISHED))
        try:
            context |= _try(form.cleaned_data["text"], code, records.catalogue())
        except codec.ScrollError as error:
            form.add_error(None, str(error))
    return render_page(request, "trial", "languages", context)


def _try(text: str, lang: str, catalogue: codec.Catalogue) -> dict[str, object]:
    if lang not in catalogue.languages:
        raise codec.OptionError(str(_("This language has no names yet.")))
    scroll = codec.encode(text.encode(), lang, catalogue=catalogue)
    names = {name.text: name for name in catalogue.names(lang) if name.live}
    try:
        # The hardest way to read it: with its separators lost, and its language not given.
        read = codec.decode(" ".join(scroll.split()), catalogue=catalogue).decode(errors="replace")
        problem = ""
    except codec.ScrollError as error:
        read, problem = "", str(error)
    return {"names": [names[text] for text in scroll.split("  ")], "read": read, "problem": problem}
