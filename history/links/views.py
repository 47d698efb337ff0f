"""The owner's side of share links."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from basednd_common.core.qr import qr_data_uri, qr_png
from basednd_common.downloads import attachment
from history.access import own_entry, own_link
from history.entries import editing
from history.links.forms import EditLinkForm, LinkForm
from history.links.modes import mode_of, modes_of
from history.links.services import delete_dead_link, link_url, revoke_link


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, code: UUID) -> HttpResponse:
    entry = own_entry(request, code)
    if not modes_of(entry):
        raise Http404
    return submit(request, LinkForm(entry, request.POST if request.method == "POST" else None))


def submit(request: HttpRequest, form: LinkForm) -> HttpResponse:
    if link := form.save():
        messages.success(request, _("Your link is ready."))
        return redirect("sharing:link", link.code)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    context = {"entry": form.entry, "form": form}
    return render(request, "history/links/share.html", context, status=status)


@login_required
@require_safe
def link(request: HttpRequest, code: UUID) -> HttpResponse:
    link = own_link(request, code)
    url = link_url(request, link)
    context = {"link": link, "mode": mode_of(link), "url": url, "qr": qr_data_uri(url)}
    return render(request, "history/links/link.html", context)


@login_required
@require_safe
def qr_code(request: HttpRequest, code: UUID) -> HttpResponse:
    return attachment(qr_png(link_url(request, own_link(request, code))), "link.png", "image/png")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, code: UUID) -> HttpResponse:
    link = own_link(request, code)
    if request.method == "POST":
        with editing(link.entry):
            # Loaded again under the lock, so that the form compares with what is stored now.
            form = EditLinkForm(own_link(request, code), request.POST)
            if form.save():
                messages.success(request, _("Saved. The link's address is the same."))
                return redirect("sharing:link", link.code)
    else:
        form = EditLinkForm(link)
    context = {"link": link, "mode": mode_of(link), "form": form}
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "history/links/edit.html", context, status=status)


@login_required
@require_POST
def revoke(request: HttpRequest, code: UUID) -> HttpResponse:
    link = own_link(request, code)
    revoke_link(link)
    messages.success(request, _("The link is revoked. It opens for no one now."))
    return redirect(link.entry)


@login_required
@require_POST
def delete(request: HttpRequest, code: UUID) -> HttpResponse:
    link = own_link(request, code)
    if delete_dead_link(link):
        messages.success(request, _("The link is deleted."))
    else:
        messages.warning(request, _("This link is live, so it was not deleted. Revoke it first."))
    return redirect(link.entry)
