"""The overview, and starting, publishing, withdrawing and deleting a language."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.models import AbstractUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from basednd_common.forms import EditForm
from translations import permissions
from translations.admin.helpers import (
    curator,
    handle_form,
    render_page,
    require_permission,
    revising_as,
)
from translations.core.catalogue import ENGLISH
from translations.core.language_names import Languages, unknown_code_warning
from translations.core.rules import edits
from translations.core.rules.overview import LanguageSummary
from translations.core.rules.problems import Problem, quote
from translations.core.rules.records import Records
from translations.core.rules.spelling import MAX_CODE_LENGTH, MAX_NAME_LENGTH, tidy_code
from translations.core.rules.warnings import find_warnings
from translations.current import current_records
from translations.languages import language_label
from translations.models import Language, Suggestion
from translations.permissions import CURATE_ALL


class LanguageForm(EditForm):
    code = forms.CharField(
        label=gettext_lazy("Code"),
        max_length=MAX_CODE_LENGTH,
        help_text=gettext_lazy("Such as it, pt-br or draconic."),
    )
    name = forms.CharField(
        label=gettext_lazy("Name (optional)"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=gettext_lazy("Well-known languages are named for you."),
    )
    translators = forms.CharField(
        label=gettext_lazy("Translators"),
        required=False,
        max_length=5000,
        help_text=gettext_lazy(
            "Usernames, separated by spaces. They can then change this language, no more."
        ),
    )

    def clean_translators(self) -> list[AbstractUser]:
        names = set(self.cleaned_data["translators"].replace(",", " ").split())
        users: list[AbstractUser] = list(get_user_model().objects.filter(username__in=names))
        if unknown := names - {user.get_username() for user in users}:
            message = _("No user is called %(names)s.") % {"names": ", ".join(sorted(unknown))}
            raise forms.ValidationError(message)
        return users


def overview(request: HttpRequest) -> HttpResponse:
    records, may_edit = current_records(), permissions.editing_rights(curator(request))
    waiting = Counter(Suggestion.objects.pending().values_list("language", flat=True))
    appointed = Language.objects.values_list("code", "translators__username")
    codes = sorted(records.languages, key=lambda code: (not may_edit(code), language_label(code)))
    context = {
        "english": LanguageSummary(records, ENGLISH),
        "languages": [
            {
                "summary": LanguageSummary(records, code),
                "label": language_label(code),
                "may_edit": may_edit(code),
                "suggestions": waiting[code],
                "translators": sorted(name for lang, name in appointed if lang == code and name),
            }
            for code in codes
        ],
        "warnings": find_warnings(records, records.used),
        "may_change_spells": may_edit(ENGLISH),
    }
    return render_page(request, "overview", "languages", context)


def start(request: HttpRequest) -> HttpResponse:
    require_permission(request, CURATE_ALL)
    form = _form(request, {})

    def save() -> HttpResponse:
        code = tidy_code(form.cleaned_data["code"])
        with revising_as(request, note=code) as draft:
            edits.start_language(draft, code, form.cleaned_data["name"])
            if warning := _code_warning(code, draft.base):
                draft.warnings.append(Problem(warning))
        _appoint(form, code)
        messages.success(request, _("Started. Visitors will not see it until you publish it."))
        return redirect(reverse("admin:translations_translation_changelist", query={"lang": code}))

    return handle_form(request, form, save, "language", "languages", {})


def settings(request: HttpRequest, code: str) -> HttpResponse:
    language, records = _language(request, code), current_records()
    names = " ".join(sorted(user.get_username() for user in language.translators.all()))
    form = _form(request, {"name": language.name, "translators": names})
    del form.fields["code"]

    def save() -> HttpResponse:
        with revising_as(request, note=code) as draft:
            edits.rename_language(draft, code, form.cleaned_data["name"])
        _appoint(form, code)
        messages.success(request, _("Saved."))
        return redirect("admin:translations_language_changelist")

    context = {
        "label": language_label(code),
        "summary": LanguageSummary(records, code),
        "permanent": sum(name.lang == code for name in records.names),
    }
    return handle_form(request, form, save, "language", "languages", context)


def publish(request: HttpRequest, code: str) -> str:
    _language(request, code)
    with revising_as(request, note=code) as draft:
        edits.publish(draft, code)
        if names := draft.records.provisional_names(code):
            message = ngettext(
                "%(count)d name becomes permanent as soon as a scroll holds it. It can still "
                "be replaced, but never given to another level.",
                "Each of %(count)d names becomes permanent as soon as a scroll holds it. It "
                "can still be replaced, but never given to another level.",
                len(names),
            )
            draft.warnings.append(Problem(message % {"count": len(names)}))
            draft.warnings += find_warnings(draft.records, names)
    return _("Published. Visitors can now write scrolls in this language.")


def withdraw(request: HttpRequest, code: str) -> str:
    _language(request, code)
    with revising_as(request, note=code) as draft:
        edits.withdraw(draft, code)
    return _("Withdrawn. Scrolls in this language are still read, but no longer written.")


def remove(request: HttpRequest, code: str) -> str:
    _language(request, code)
    with revising_as(request, note=code) as draft:
        label = {"language": language_label(code)}
        draft.put_language(code, None)
        message = _(
            "This deletes %(language)s with its names, its suggestions and its list of "
            "translators. Reverting the change brings back only the names."
        )
        draft.warnings.append(Problem(message % label))
    return _("Deleted %(language)s.") % label


def _language(request: HttpRequest, code: str) -> Language:
    """Return a language, if it exists and the user may change its settings."""
    require_permission(request, CURATE_ALL)
    return get_object_or_404(Language, code=code)


def _code_warning(code: str, records: Records) -> str | None:
    existing = [ENGLISH, *records.languages]
    twin = Languages(existing).find(code)
    if twin is None or twin not in existing:
        return unknown_code_warning(code, existing)
    return _(
        "The site already has %(language)s, as %(twin)s. Go on only if %(code)s is to be a "
        "separate language beside it."
    ) % {"language": language_label(twin), "twin": twin, "code": quote(code)}


def _form(request: HttpRequest, initial: dict[str, str]) -> LanguageForm:
    form = LanguageForm(request.POST or None, initial=initial)
    if not permissions.may_appoint(curator(request)):
        del form.fields["translators"]
    return form


def _appoint(form: LanguageForm, code: str) -> None:
    if "translators" in form.changed_data:
        language = Language.objects.get(code=code)
        permissions.appoint_translators(language, form.cleaned_data["translators"])
