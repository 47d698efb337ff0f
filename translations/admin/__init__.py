"""The catalogue's admin pages and their addresses.

None of the stock views is routed: they would save and delete rows without the checks.
"""

from contextlib import nullcontext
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
from translations.admin.helpers import View, action
from translations.permissions import may_view
from translations.services.revisions import catalogue_lock

# The route, view and name of each page, under the model that lists them on the admin's front page.
_PAGES: dict[type[Model], list[tuple[str, View, str]]] = {
    models.Language: [
        ("", languages.overview, "changelist"),
        ("add/", languages.start, "add"),
        ("<str:code>/settings/", languages.settings, "settings"),
        ("<str:code>/publish/", action(languages.publish, "../settings/"), "publish"),
        ("<str:code>/withdraw/", action(languages.withdraw, "../settings/"), "withdraw"),
        ("<str:code>/remove/", action(languages.remove, "../settings/", done="../../"), "remove"),
    ],
    models.Translation: [
        ("", grid.grid, "changelist"),
        ("<str:code>/unmatched/", unmatched.rows, "unmatched"),
        ("<str:code>/link/", action(unmatched.link_or_dismiss, "../unmatched/"), "link"),
        ("<str:code>/retired/", retired.name_list, "retired"),
        ("<str:code>/hide/", action(retired.hide, "../retired/"), "hide"),
    ],
    models.Spell: [
        ("", spells.spell_list, "changelist"),
        ("add/", spells.add, "add"),
        ("<str:key>/edit/", spells.edit, "edit"),
        ("<str:key>/remove/", action(spells.remove, "../edit/", done="../../"), "remove"),
    ],
    models.Suggestion: [
        ("", suggestions.suggestion_list, "changelist"),
        ("<int:pk>/decide/", action(suggestions.decide, "../../"), "decide"),
    ],
    models.Revision: [
        ("", history.revision_list, "changelist"),
        ("row/", history.row_history, "row"),
        ("<int:pk>/", history.revision_detail, "detail"),
        ("<int:pk>/revert/", action(history.revert_revision, "../../"), "revert"),
        ("row/<int:pk>/revert/", action(history.revert_change, "../../../"), "revert_row"),
    ],
    models.Upload: [
        ("", files.upload, "changelist"),
        ("export/", files.export, "export"),
        ("<uuid:pk>/", files.preview, "preview"),
        ("<uuid:pk>/download/", files.download, "download"),
    ],
}


@admin.register(*_PAGES)
class PagesAdmin(admin.ModelAdmin[Model]):
    def get_urls(self) -> list[URLPattern]:
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        return [
            path(route, self.admin_site.admin_view(self._guarded(view)), name=f"{prefix}_{name}")
            for route, view, name in _PAGES[self.model]
        ]

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_authenticated and may_view(request.user)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        # Asked only when an account is deleted, which its uploads must not prevent.
        return isinstance(obj, models.Upload)

    def _guarded(self, view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: object) -> HttpResponse:
            if not self.has_view_permission(request):
                raise PermissionDenied
            # A save finds the catalogue as its view first read it. Files take seconds to read and
            # write, so their views lock later.
            locks = request.method == "POST" and self.model is not models.Upload
            with catalogue_lock() if locks else nullcontext():
                return view(request, **arguments)

        return guarded
