"""Accepting and declining users' suggestions."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from translations.admin.helpers import confirmation, curator, paginate, render_page
from translations.core.rules.problems import Problem, RefusedError
from translations.current import current_records
from translations.models import MAX_REASON_LENGTH, Suggestion
from translations.permissions import editing_rights
from translations.services import suggestions

# In the session: the reasons that were typed on the list, by field, until they are sent.
_TYPED_REASONS = "typed_reasons"


class DeclineForm(forms.Form):
    reply = forms.CharField(required=False, max_length=MAX_REASON_LENGTH)


def suggestion_list(request: HttpRequest) -> HttpResponse:
    records, may_edit = current_records(), editing_rights(curator(request))
    decided = request.GET.get("show") == "decided"
    found = Suggestion.objects.select_related("spell", "author", "decided_by")
    found = found.exclude(status=Suggestion.Status.PENDING) if decided else found.pending()
    if (lang := request.GET.get("lang")) in records.languages:
        found = found.filter(language=lang)
    page = paginate(request, found)
    typed = request.session.get(_TYPED_REASONS, {})
    rows = [
        (each, may_edit(each.suggestion.language_id), typed.get(f"reply-{each.suggestion.pk}", ""))
        for each in suggestions.with_outcomes(page)
    ]
    return render_page(
        request, "suggestions", "suggestions", {"page": page, "rows": rows, "decided": decided}
    )


def decide(request: HttpRequest, pk: int) -> str:
    request.session[_TYPED_REASONS] = {
        name: request.POST.get(name, "")[:MAX_REASON_LENGTH]
        for name in request.POST
        if name.startswith("reply-")
    }
    suggestion = get_object_or_404(Suggestion, pk=pk)
    if "accept" not in request.POST:
        form = DeclineForm({"reply": request.POST.get(f"reply-{pk}")})
        if not form.is_valid():
            raise RefusedError([Problem(str(error)) for error in form.errors["reply"]])
        suggestions.decline(suggestion, curator(request), form.cleaned_data["reply"])
        return _("Declined %(name)s.") % {"name": suggestion.text}
    seen = request.POST.get(f"seen-{pk}")
    suggestions.accept(suggestion, curator(request), seen=seen, confirmation=confirmation(request))
    return _("Accepted %(name)s.") % {"name": suggestion.text}
