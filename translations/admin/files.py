"""Importing with a preview, and exporting."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from basednd_common.core.charsets import ENCODINGS, EncodingError
from basednd_common.core.text import readable_size
from basednd_common.downloads import attachment
from basednd_common.heavy import heavy_work
from translations.admin.helpers import (
    ask_to_confirm,
    confirmation,
    curator,
    permanence_notes,
    render_page,
)
from translations.core.files.contents import Contents, FileError
from translations.core.files.reports import Outcome
from translations.core.rules.problems import CatalogueError, RefusedError, UnconfirmedError
from translations.core.rules.warnings import draft_warnings
from translations.current import current_records
from translations.forms import language_choices, set_choices
from translations.models import Upload
from translations.permissions import CURATE_ALL
from translations.services.imports import (
    apply_import,
    export_file,
    file_limits,
    preview_import,
    read_import,
)

_UPLOAD_LIFETIME = timedelta(days=1)
_UPLOADS_PER_USER = 3
_LISTED_ROWS = 500
# In order: what needs a decision, what will change, and the rest.
_SECTIONS = {
    Outcome.CONFLICT: _("Conflicts"),
    Outcome.PROTECTED: _("Corrections to edited or reviewed names"),
    Outcome.CHANGED: _("To be changed"),
    Outcome.ADDED: _("To be added"),
    Outcome.REVIEWED: _("To be marked as reviewed"),
    Outcome.UNREVIEWED: _("No longer to be marked as reviewed"),
    Outcome.OUTDATED: _("Changed since the export, and left alone"),
    Outcome.ALTERNATIVE: _("Second names for one spell, read but not written"),
    Outcome.UNMATCHED: _("Matching no spell, to be linked later"),
}


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File"), max_length=255)


class OptionsForm(forms.Form):
    lang = forms.ChoiceField(label=_("Language, if left out"), required=False)
    encoding = forms.ChoiceField(
        label=_("Encoding, for CSV"),
        required=False,
        choices=[("", "UTF-8"), *((code, _(name)) for code, name in ENCODINGS.items())],
    )
    overwrite = forms.BooleanField(label=_("Overwrite edited and reviewed names"), required=False)
    keep_variants = forms.BooleanField(
        label=_("Start variants, such as pt-BR, as languages of their own"), required=False
    )

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        set_choices(self.fields["lang"], [("", "—"), *language_choices(current_records())])

    @property
    def merge_options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("overwrite", "keep_variants")}


class ExportForm(forms.Form):
    lang = forms.ChoiceField(label=_("Language"), required=False)
    format = forms.ChoiceField(label=_("Format"))

    def __init__(self, request: HttpRequest, *, is_bound: bool) -> None:
        super().__init__(request.GET if is_bound else None, initial=request.GET.dict())
        formats = [("xlsx", _("Excel workbook")), ("csv", "CSV")]
        if curator(request).has_perm(CURATE_ALL):
            formats.append(("db", "spells.db"))
        set_choices(self.fields["format"], formats)
        set_choices(
            self.fields["lang"], [("", str(_("All"))), *language_choices(current_records())]
        )


def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        stored = _store(request, file.name, file.read())
        return redirect("admin:translations_upload_preview", stored.pk)
    return _files_page(request, form, ExportForm(request, is_bound=False))


@heavy_work()
def export(request: HttpRequest) -> HttpResponse:
    form = ExportForm(request, is_bound=True)
    if not form.is_valid():
        return _files_page(request, UploadForm(), form)
    lang, suffix = form.cleaned_data["lang"], form.cleaned_data["format"]
    try:
        data = export_file(suffix, lang, curator(request), confirmation(request))
    except UnconfirmedError as error:
        return ask_to_confirm(request, error, reverse("admin:translations_upload_changelist"))
    except CatalogueError as error:
        form.add_error(None, str(error))
        return _files_page(request, UploadForm(), form)
    name = f"spells-{lang}.{suffix}" if lang else f"spells.{suffix}"
    if suffix != "db":
        return attachment(data, name)
    # A redirect, so that a double click or a reload does not export again.
    url = reverse("admin:translations_upload_download", args=[_store(request, name, data).pk])
    link = _("Download %(file)s") % {"file": name}
    messages.success(request, format_html('{} <a href="{}">{}</a>', _("Exported."), url, link))
    return redirect("admin:translations_upload_changelist")


def download(request: HttpRequest, pk: UUID) -> HttpResponse:
    stored = get_object_or_404(Upload, pk=pk, owner=curator(request).pk)
    return attachment(bytes(stored.content), stored.name)


@heavy_work()
def preview(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Show what a stored file would change and, when that is posted back, change it."""
    stored = get_object_or_404(Upload, pk=pk, owner=curator(request).pk)
    if not stored.content:
        messages.info(request, _("%(file)s has been imported already.") % {"file": stored.name})
        return redirect("admin:translations_language_changelist")
    form = OptionsForm(request.GET)
    context: dict[str, object] = {"upload": stored, "form": form}
    if form.is_valid() and (contents := _read(stored, form)):
        if request.method == "POST":
            return _apply(request, stored, contents, form)
        context |= _describe(request, contents, form)
    return render_page(request, "preview", "files", context)


def _files_page(request: HttpRequest, form: UploadForm, export_form: ExportForm) -> HttpResponse:
    limits = file_limits()
    context = {
        "form": form,
        "export_form": export_form,
        "size": readable_size(limits.size),
        "rows": number_format(limits.rows, force_grouping=True),
    }
    return render_page(request, "files", "files", context)


def _store(request: HttpRequest, name: str, content: bytes) -> Upload:
    owner = curator(request).pk
    Upload.objects.filter(created_at__lt=timezone.now() - _UPLOAD_LIFETIME).delete()
    own = Upload.objects.filter(owner=owner).order_by("-created_at").values_list("pk", flat=True)
    Upload.objects.filter(pk__in=list(own[_UPLOADS_PER_USER - 1 :])).delete()
    return Upload.objects.create(owner_id=owner, name=name, content=content)


def _read(stored: Upload, form: OptionsForm) -> Contents | None:
    lang, encoding = form.cleaned_data["lang"], form.cleaned_data["encoding"]
    try:
        return read_import(bytes(stored.content), lang=lang, encoding=encoding)
    except EncodingError as error:
        advice = _("Save the sheet as UTF-8 or XLSX, or choose its encoding and check the preview.")
        form.add_error("encoding", f"{error} {advice}")
    except FileError as error:
        form.add_error(None, str(error))
    return None


def _apply(
    request: HttpRequest, stored: Upload, contents: Contents, form: OptionsForm
) -> HttpResponse:
    try:
        _draft, report = apply_import(
            contents,
            curator(request),
            filename=stored.name,
            fingerprint=request.POST.get("fingerprint", ""),
            **form.merge_options,
        )
    except RefusedError:
        message = _("Nothing was imported: the catalogue has changed since your preview.")
        messages.warning(request, message)
        return redirect(request.get_full_path())
    # The row stays, so that going back to the preview can say what became of it.
    Upload.objects.filter(pk=stored.pk).update(content=b"")
    done = _("Imported %(file)s.") % {"file": stored.name}
    messages.success(request, " ".join([done, *report.summary()]))
    return redirect("admin:translations_language_changelist")


def _describe(request: HttpRequest, contents: Contents, form: OptionsForm) -> dict[str, object]:
    draft, report = preview_import(contents, curator(request), **form.merge_options)
    try:
        draft.verify()
    except RefusedError as error:
        problems = error.problems
        return {
            "report": report,
            "problems": problems[:_LISTED_ROWS],
            "problem_count": len(problems),
        }
    return {
        "report": report,
        "warnings": draft_warnings(draft),
        "permanence": permanence_notes(draft),
        "sections": [
            (outcome, heading, len(lines), lines[:_LISTED_ROWS])
            for outcome, heading in _SECTIONS.items()
            if (lines := report.lines(outcome))
        ],
        "fingerprint": draft.fingerprint(),
    }
