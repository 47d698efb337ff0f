"""The catalogue's admin pages and their addresses.

None of the stock views is routed: they would save and delete rows without the checks.
"""

from functools import wraps

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from translations import models
from translations.admin import (
    files,
    grid,
    history,
    languages,
    retired,
    spells,
    suggestions,
    unmatched,
)
from translations.admin.helpers import View
from translations.permissions import may_view


class PagesAdmin(admin.ModelAdmin[Model]):
    """Lists a model in the admin, and serves `pages` in place of the stock views."""

    pages: list[tuple[str, View, str]]

    def get_urls(self) -> list[URLPattern]:
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(route, self.admin_site.admin_view(self._guarded(view)), name=f"{prefix}_{name}")
            for route, view, name in self.pages
        ]

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_authenticated and may_view(request.user)

    def _guarded(self, view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: object) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            return view(request, **arguments)

        return guarded


@admin.register(models.Language)
class LanguageAdmin(PagesAdmin):
    pages = [
        ("", languages.overview, "changelist"),
        ("add/", languages.start, "add"),
        ("<str:code>/settings/", languages.settings, "settings"),
        ("<str:code>/publish/", languages.publish, "publish"),
        ("<str:code>/withdraw/", languages.withdraw, "withdraw"),
        ("<str:code>/remove/", languages.remove, "remove"),
    ]


@admin.register(models.Translation)
class TranslationAdmin(PagesAdmin):
    pages = [
        ("", grid.grid, "changelist"),
        ("<str:code>/unmatched/", unmatched.rows, "unmatched"),
        ("<str:code>/link/", unmatched.link_or_dismiss, "link"),
        ("<str:code>/retired/", retired.name_list, "retired"),
        ("<str:code>/hide/", retired.hide, "hide"),
    ]


@admin.register(models.Spell)
class SpellAdmin(PagesAdmin):
    pages = [
        ("", spells.spell_list, "changelist"),
        ("add/", spells.add, "add"),
        ("<str:key>/edit/", spells.edit, "edit"),
        ("<str:key>/remove/", spells.remove, "remove"),
    ]


@admin.register(models.Suggestion)
class SuggestionAdmin(PagesAdmin):
    pages = [
        ("", suggestions.suggestion_list, "changelist"),
        ("<int:pk>/decide/", suggestions.decide, "decide"),
    ]


@admin.register(models.Revision)
class RevisionAdmin(PagesAdmin):
    pages = [
        ("", history.revision_list, "changelist"),
        ("row/", history.row_history, "row"),
        ("<int:pk>/", history.revision_detail, "detail"),
        ("<int:pk>/revert/", history.revert_revision, "revert"),
        ("row/<int:pk>/revert/", history.revert_change, "revert_row"),
    ]


@admin.register(models.Upload)
class UploadAdmin(PagesAdmin):
    pages = [
        ("", files.upload, "changelist"),
        ("export/", files.export, "export"),
        ("<uuid:pk>/", files.preview, "preview"),
        ("<uuid:pk>/download/", files.download, "download"),
    ]

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        # Asked only when an account is deleted, which its uploads must not prevent.
        return obj is not None
