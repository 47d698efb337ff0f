"""Helpers for the catalogue's admin views."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any
from urllib.parse import urljoin

from django import forms
from django.contrib import messages
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from translations.core.rules.draft import Draft
from translations.core.rules.problems import RefusedError, UnconfirmedError
from translations.core.rules.records import Status
from translations.languages import language_label
from translations.models import Revision, Suggestion
from translations.services.revisions import revising

View = Callable[..., HttpResponse]

# At the grid's three fields a row, well within DATA_UPLOAD_MAX_NUMBER_FIELDS.
_PAGE_SIZE = 100
_SHOWN_PROBLEMS = 5


def curator(request: HttpRequest) -> AbstractUser:
    assert isinstance(request.user, AbstractUser), "the admin lets nobody else in"
    return request.user


def confirmation(request: HttpRequest) -> str:
    return request.POST.get("confirmation", "")


def require_permission(request: HttpRequest, permission: str) -> None:
    if not curator(request).has_perm(permission):
        raise PermissionDenied


def revising_as(
    request: HttpRequest, kind: Revision.Kind = Revision.Kind.EDIT, note: str = ""
) -> AbstractContextManager[Draft]:
    return revising(kind, curator(request), note=note, confirmation=confirmation(request))


def permanence_notes(draft: Draft) -> list[str]:
    """Say what saving a draft would make permanent, and when."""
    records, notes = draft.records, []
    undoable = [name for name in draft.new_names() if not records.is_permanent(name)]
    new = Counter(name.lang for name in undoable if records.is_live(name))
    for lang, count in new.items():
        if records.status(lang) == Status.PUBLISHED:
            note = ngettext(
                "%(language)s: %(count)d new name becomes permanent once a scroll or an exported "
                "spells.db holds it. Until then you can undo it.",
                "%(language)s: each of %(count)d new names becomes permanent once a scroll or an "
                "exported spells.db holds it. Until then you can undo it.",
                count,
            )
        else:
            note = _(
                "%(language)s is not published, so no scroll is written with its new names. You "
                "can undo them until it is, or until you export it as a spells.db."
            )
        notes.append(note % {"language": language_label(lang), "count": count})
    retired = sum(draft.base.is_live(name) and not records.is_live(name) for name in records.names)
    if retired:
        note = ngettext(
            "%(count)d name that this replaces is permanent, and will still be read.",
            "%(count)d names that this replaces are permanent, and will still be read.",
            retired,
        )
        notes.append(note % {"count": retired})
    return notes


def paginate(request: HttpRequest, rows: Any, size: int = _PAGE_SIZE) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def render_page(
    request: HttpRequest, template: str, section: str, context: Mapping[str, object]
) -> HttpResponse:
    shared = {"section": section, "waiting": Suggestion.objects.pending().count()}
    return render(request, f"translations/admin/{template}.html", {**shared, **context})


def action(change: Callable[..., str], back: str, done: str = "") -> View:
    """Make the view of a one-click change, which returns its own message. Warnings ask first.

    Afterwards the user goes `back`, or to `done` if the change has removed that page. Both are
    relative to the view's own address.
    """

    @require_POST
    @wraps(change)
    def view(request: HttpRequest, **arguments: object) -> HttpResponse:
        query = f"?{request.GET.urlencode()}" if request.GET else ""
        try:
            messages.success(request, change(request, **arguments))
            return redirect(urljoin(request.path, (done or back) + query))
        except RefusedError as error:
            shown = map(str, error.problems[:_SHOWN_PROBLEMS])
            messages.error(request, " ".join([_("Nothing was changed."), *shown]))
            return redirect(urljoin(request.path, back + query))
        except UnconfirmedError as error:
            return ask_to_confirm(request, error, back + query)

    return view


def ask_to_confirm(request: HttpRequest, error: UnconfirmedError, back: str) -> HttpResponse:
    """Show the warnings, with a button that posts the request again as confirmed."""
    fields = [
        (name, value)
        for name, value in request.POST.items()
        if name not in ("csrfmiddlewaretoken", "confirmation")
    ]
    context = {"unconfirmed": error, "fields": fields, "back": back}
    return render_page(request, "confirm", "", context)


def handle_form(
    request: HttpRequest,
    form: forms.Form,
    save: Callable[[], HttpResponse],
    template: str,
    section: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """Save a valid form, or show it as it was typed, with what stopped it."""
    unconfirmed = None
    if form.is_valid():
        try:
            return save()
        except RefusedError as error:
            form.add_error(None, _("Nothing was changed."))
            for problem in error.problems:
                form.add_error(None, str(problem))
        except UnconfirmedError as error:
            unconfirmed = error
    return render_page(
        request, template, section, {**context, "form": form, "unconfirmed": unconfirmed}
    )
