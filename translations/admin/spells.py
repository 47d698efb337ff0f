"""Adding, editing, retiring and deleting spells."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from basednd_common.forms import EditForm
from translations.admin.helpers import (
    curator,
    handle_form,
    paginate,
    render_page,
    require_permission,
    revising_as,
)
from translations.core.catalogue import SCHOOLS
from translations.core.rules import edits
from translations.core.rules.problems import Problem
from translations.core.rules.records import SpellRecord
from translations.core.rules.spelling import MAX_NAME_LENGTH
from translations.current import current_records
from translations.forms import LEVEL_CHOICES, SpellFilterForm, language_choices
from translations.permissions import CHANGE_SPELLS


class NewSpellForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("English name"), max_length=MAX_NAME_LENGTH)
    school = forms.CharField(
        label=gettext_lazy("School"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "schools"}),
    )
    level = forms.TypedChoiceField(
        label=gettext_lazy("Level"),
        coerce=int,
        choices=[("", gettext_lazy("Choose…")), *LEVEL_CHOICES],
    )


class EditSpellForm(EditForm, NewSpellForm):
    retired = forms.BooleanField(
        label=gettext_lazy("Retired"),
        required=False,
        help_text=gettext_lazy("New scrolls leave it out, in every language. Old ones still read."),
    )


def spell_list(request: HttpRequest) -> HttpResponse:
    records = current_records()
    form = SpellFilterForm(request.GET, records)
    only_retired = request.GET.get("show") == "retired"
    spells = [item for item in records.spells.items() if item[1].retired or not only_retired]
    spells.sort(key=lambda item: (item[1].level, item[1].name.casefold()))
    context = {
        "form": form,
        "page": paginate(request, form.narrow(spells)),
        "filter": "retired" if only_retired else "",
        "may_edit": curator(request).has_perm(CHANGE_SPELLS),
    }
    return render_page(request, "spells", "spells", context)


def add(request: HttpRequest) -> HttpResponse:
    require_permission(request, CHANGE_SPELLS)
    form = NewSpellForm(request.POST or None, initial={"name": request.GET.get("name")})

    def save() -> HttpResponse:
        with revising_as(request) as draft:
            edits.add_spell(draft, **form.cleaned_data)
        messages.success(request, _("Added. Now give it a name in the other languages."))
        key = draft.records.key_for(form.cleaned_data["name"])
        return redirect("admin:translations_spell_edit", key)

    return handle_form(request, form, save, "spell", "spells", {"schools": SCHOOLS})


def edit(request: HttpRequest, key: str) -> HttpResponse:
    spell, records = _spell(request, key), current_records()
    form = EditSpellForm(request.POST or None, initial=spell._asdict())

    def save() -> HttpResponse:
        with revising_as(request) as draft:
            edits.edit_spell(draft, key, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(request.path)

    context = {
        "spell": spell,
        "key": key,
        "schools": SCHOOLS,
        "permanent": any(name.key == key for name in records.names),
        "names": [
            (code, label, records.translation(code, key))
            for code, label in language_choices(records)
        ],
    }
    return handle_form(request, form, save, "spell", "spells", context)


def remove(request: HttpRequest, key: str) -> str:
    details = {"spell": _spell(request, key).name}
    with revising_as(request) as draft:
        edits.delete_spell(draft, key)
        message = _("This deletes %(spell)s, with its translations and suggestions.")
        draft.warnings.append(Problem(message % details))
    return _("Deleted %(spell)s.") % details


def _spell(request: HttpRequest, key: str) -> SpellRecord:
    require_permission(request, CHANGE_SPELLS)
    if (spell := current_records().spells.get(key)) is None:
        raise Http404
    return spell
