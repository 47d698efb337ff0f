"""Duplicating, downloading and uploading a hunt."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from history.entries import StorageFullError, editing
from puzzles.hunts import importing
from puzzles.hunts.building import duplicate_hunt, own_hunt
from puzzles.hunts.forms import UploadForm
from puzzles.hunts.reports import hunt_download
from puzzles.hunts.views.builder import warn_of_new_scrolls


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
@require_safe
def download(request: HttpRequest, code: UUID) -> HttpResponse:
    return hunt_download(own_hunt(request, code))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            given = importing.read_hunt(form.cleaned_data["file"].read())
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
            warn_of_new_scrolls(request, rewritten)
            return redirect(hunt)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "hunts/upload.html", {"form": form}, status=status)
