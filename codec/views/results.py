"""The address of an encode or decode page's result, which survives a reload and Back.

A user's result is saved in their history, and a visitor's is held. Either is then shown by the
page that made it, at `?result=<code>`.
"""

import logging
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from codec import holding
from codec.core.writing import Scroll
from codec.models import HeldScroll, ScrollBody
from codec.saving import own_scroll, save_scroll
from history.entries import StorageFullError
from history.models import Entry

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    """A submitted scroll: saved as `entry`, `held`, or neither, perhaps for a `reason`."""

    scroll: Scroll
    entry: Entry | None = None
    held: HeldScroll | None = None
    reason: str = ""
    most_held = holding.MOST_HELD

    @property
    def code(self) -> UUID | None:
        stored = self.entry or self.held
        return stored.code if stored else None

    @property
    def is_signup_open(self) -> bool:
        return bool(settings.BASEDND_SIGNUP == "open")

    def redirect(self) -> HttpResponse:
        """Lead to a stored result's address."""
        response = redirect(result_url(self.scroll.origin, self.code))
        if self.held:
            holding.set_cookie(response, self.held)
        return response


def store(request: HttpRequest, scroll: Scroll, *, opted_out: bool) -> Outcome:
    """Save or hold a result if possible. If not, the page shows it without an address."""
    if opted_out or not (scroll.data or scroll.filename or scroll.title):
        return Outcome(scroll)
    try:
        if request.user.is_authenticated:
            return Outcome(scroll, entry=save_scroll(request.user, scroll).entry)
        return Outcome(scroll, held=holding.hold(request, scroll))
    except StorageFullError as error:
        return Outcome(scroll, reason=str(error))
    except OperationalError:
        logger.exception("A scroll could not be stored")
        reason = _("The site’s disk is full, or its database is not answering.")
        return Outcome(scroll, reason=reason)


def result_url(origin: str, code: UUID | None) -> str:
    page = "codec:encode" if origin == ScrollBody.Origin.ENCODED else "codec:decode"
    return reverse(page, query={"result": str(code)}, fragment="result")


def stored_outcome(request: HttpRequest, origin: str) -> Outcome:
    """Return the result that the address names, or raise Http404 if it is not the requester's."""
    try:
        code = UUID(request.GET.get("result", ""))
    except ValueError:
        raise Http404 from None
    if held := holding.held_scrolls(request).filter(code=code).first():
        outcome = Outcome(held.as_scroll(held.title), held=held)
    else:
        saved = own_scroll(request, code)
        outcome = Outcome(saved.as_scroll(saved.entry.title), entry=saved.entry)
    if outcome.scroll.origin != origin:
        raise Http404
    return outcome
