"""The pages that make a hunt: the builder, the upload and the duplicate."""

from contextlib import nullcontext
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from codec.forms import readers_language
from codec.views.encoding import BOOKS_COOKIE
from history.access import own_entries
from history.entries import StorageFullError, editing
from puzzles.hunts import importing
from puzzles.hunts.building import duplicate_hunt, own_hunt
from puzzles.hunts.draft import Draft
from puzzles.hunts.example import example_hunt
from puzzles.hunts.forms import UploadForm
from puzzles.hunts.models import CLUE_LENGTH, MOST_STEPS

_SCROLLS_OFFERED = 200


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def build(request: HttpRequest, code: UUID | None = None) -> HttpResponse:
    """Edit a hunt, or without a code, make one."""
    hunt = own_hunt(request, code) if code else None
    if request.method != "POST":
        return _page(request, Draft(request, hunt) if hunt else _first_draft(request))
    if "action" in request.POST:
        return _rearrange(request, Draft(request, hunt, request.POST))
    with editing(hunt.entry) if hunt else nullcontext():
        # Read again under the lock, so that the forms see what another tab has just saved.
        draft = Draft(request, own_hunt(request, code) if code else None, request.POST)
        saved = draft.save()
    if saved is None:
        return _page(request, draft, is_refused=True)
    messages.success(request, _("The hunt is saved."))
    _warn_of_new_scrolls(request, draft.outcome.rewritten)
    return redirect(saved)


@login_required
@require_POST
def duplicate(request: HttpRequest, code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    try:
        with editing(hunt.entry):
            hunt = duplicate_hunt(request.user, hunt)
    except StorageFullError as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, _("This is the copy. It has the same scrolls, and no links or teams.")
        )
    return redirect(hunt)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            given = importing.read_hunt(form.cleaned_data["file"])
            hunt = importing.create_hunt(request, given)
        except StorageFullError as error:
            form.add_error("file", str(error))
        except ValidationError as error:
            form.add_problems(error)
        else:
            messages.success(request, _("The hunt is saved."))
            pairs = zip(hunt.steps.all(), given.steps, strict=True)
            rewritten = [
                new.position + 1 for new, old in pairs if old.spells not in ("", new.spells)
            ]
            _warn_of_new_scrolls(request, rewritten)
            return redirect(hunt)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "hunts/upload.html", {"form": form}, status=status)


def _warn_of_new_scrolls(request: HttpRequest, numbers: list[int]) -> None:
    if numbers:
        warning = ngettext(
            "Step %(numbers)s has a new scroll. If you printed its handout, print it again.",
            "Steps %(numbers)s have new scrolls. If you printed their handouts, print them again.",
            len(numbers),
        )
        messages.warning(request, warning % {"numbers": ", ".join(map(str, numbers))})


def _first_draft(request: HttpRequest) -> Draft:
    values, steps = example_hunt() if "example" in request.GET else ({}, [{}])
    draft = Draft(request, None, None, **values)
    books = request.COOKIES.get(BOOKS_COOKIE, "").split(".")
    for step in steps:
        draft.add_clue(lang=readers_language(), books=books, **step)
    return draft


def _rearrange(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Do what the pressed button says to the page's steps. This stores nothing."""
    match request.POST["action"].split():
        case ["add"]:
            draft.add_clue()
        case ["pick"]:
            draft.add_scroll(request.POST.get("picked", ""))
        case ["up", key]:
            draft.move(key, -1)
        case ["down", key]:
            draft.move(key, 1)
        case ["remove", key]:
            draft.remove(key)
        case ["back", key]:
            draft.put_back(key)
    return _page(request, draft)


def _page(request: HttpRequest, draft: Draft, *, is_refused: bool = False) -> HttpResponse:
    # A character takes up to four bytes. `add_scroll` makes the exact check.
    scrolls = own_entries(request).filter(saved_scroll__message_size__range=(1, 4 * CLUE_LENGTH))
    context = {
        "draft": draft,
        "is_refused": is_refused,
        "scrolls": scrolls.order_by("-id")[:_SCROLLS_OFFERED],
        "most_steps": MOST_STEPS,
    }
    status = HTTPStatus.BAD_REQUEST if is_refused else HTTPStatus.OK
    return render(request, "hunts/builder.html", context, status=status)
