"""Dungeons that are not saved. Each is rolled again from the options in its address."""

from contextlib import AbstractContextManager
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from dungeons.core.contents import title_for
from dungeons.core.dungeon import Notes
from dungeons.core.generator import random_seed
from dungeons.forms import OptionsForm
from dungeons.services import save_dungeon
from dungeons.site_limits import queue_large_roll, site_limits
from dungeons.views.pages import DungeonPage, key_html, style_of
from dungeons.views.subpages import subpage
from history.entries import StorageFullError


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    if request.GET.keys().isdisjoint(OptionsForm.base_fields):
        return _dungeon_of_the_day(request)
    form = OptionsForm(request.GET)
    if form.is_valid() and form.cleaned_data["seed"] is None:
        # With the seed in the address, the page can be reloaded and bookmarked.
        query = form.query(seed=random_seed())
        return redirect(f"{request.path}?{query.urlencode()}")
    with _queue(form):
        return _render(request, form, _dungeon_page(form))


@require_safe
def part(request: HttpRequest, name: str) -> HttpResponse:
    if not request.GET.get("seed"):
        raise Http404
    form = OptionsForm(request.GET)
    with _queue(form):
        page = _dungeon_page(form)
        return subpage(request, page, name) if page else _render(request, form, None)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    form = OptionsForm(request.POST)
    with _queue(form):
        if (page := _dungeon_page(form)) is None:
            return _render(request, form, None)
        if not request.user.is_authenticated:
            return redirect_to_login(page.url())
        try:
            entry = save_dungeon(request.user, page.dungeon, request.POST.get("title", ""))
        except StorageFullError as error:
            messages.error(request, str(error))
            return _render(request, form, page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    messages.success(request, _("Saved. You can now edit it, share it and run it at the table."))
    return redirect(entry)


def _dungeon_of_the_day(request: HttpRequest) -> HttpResponse:
    page = _dungeon_page(OptionsForm({"seed": f"{timezone.localdate():%Y%m%d}"}))
    # A host's low limits may refuse even this, and that is no fault of the request.
    return _render(request, OptionsForm(), page, status=HTTPStatus.OK)


def _queue(form: OptionsForm) -> AbstractContextManager[None]:
    return queue_large_roll(form.cleaned_data if form.is_valid() else {})


def _dungeon_page(form: OptionsForm) -> DungeonPage | None:
    if (dungeon := form.roll()) is None:
        return None
    return DungeonPage(
        dungeon=dungeon,
        notes=Notes(title_for(dungeon)),
        path=reverse("dungeons:index"),
        query=form.query(seed=dungeon.seed),
    )


def _render(
    request: HttpRequest, form: OptionsForm, page: DungeonPage | None, status: int | None = None
) -> HttpResponse:
    context: dict[str, object] = {"form": form, "limits": site_limits()}
    if page:
        context |= {"page": page, "levels": key_html(page, style_of(request))}
    status = status or (HTTPStatus.OK if page else HTTPStatus.BAD_REQUEST)
    return render(request, "dungeons/index.html", context, status=status)
