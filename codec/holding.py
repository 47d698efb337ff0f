"""Visitors' scrolls, held for a day for the browser that made them."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from basednd_common.core.text import one_line
from codec.core.writing import Scroll
from codec.models import HeldScroll
from codec.saving import save_scroll
from history.entries import ENTRY_OVERHEAD, Owner
from history.models import TITLE_LENGTH, TOKEN_LENGTH, Entry, new_token

COOKIE = "held_scroll"
HELD_FOR = timedelta(days=1)
# Until then no other scroll pushes it out, so that its visitor has time to use it.
SAFE_FOR = timedelta(minutes=30)
MOST_HELD = 20
# Each scroll counts as at least this share of the pool, so that adding them up stays quick.
MOST_IN_POOL = 5000


def held_scrolls(request: HttpRequest) -> QuerySet[HeldScroll]:
    """Return the browser's scrolls, newest first."""
    fresh = HeldScroll.objects.filter(created_at__gt=timezone.now() - HELD_FOR)
    return fresh.filter(key=_key(request)).order_by("-id") if _key(request) else fresh.none()


@transaction.atomic
def hold(request: HttpRequest, scroll: Scroll) -> HeldScroll | None:
    """Hold a scroll if there is room. All visitors together get the storage of one user."""
    pool = settings.BASEDND_STORAGE_BYTES
    held = HeldScroll(key=_key(request) or new_token(), title=one_line(scroll.title, TITLE_LENGTH))
    held.size = max(held.fill(scroll) + ENTRY_OVERHEAD, pool // MOST_IN_POOL)
    clear_held_scrolls()
    # On PostgreSQL, visitors at the same moment may overshoot; a later one evicts the excess.
    excess = _size_of(HeldScroll.objects.all()) + held.size - pool
    evictable = HeldScroll.objects.filter(created_at__lt=timezone.now() - SAFE_FOR)
    if excess > 0 and excess > _size_of(evictable):
        return None
    # The largest go first, so that a few huge files cannot push out everyone's clues.
    largest = evictable.order_by("-size", "id").values_list("pk", "size")
    while excess > 0 and (evicted := largest.first()):
        HeldScroll.objects.filter(pk=evicted[0]).delete()
        excess -= evicted[1]
    oldest = held_scrolls(request).values_list("pk", flat=True)[MOST_HELD - 1 :]
    HeldScroll.objects.filter(pk__in=list(oldest)).delete()
    held.save()
    return held


def set_cookie(response: HttpResponse, held: HeldScroll) -> None:
    """Give a visitor the key to their scrolls. A session would cost another database row."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, held.key, secure=secure, httponly=True, samesite="Lax")


@transaction.atomic
def add_to_history(owner: Owner, scrolls: QuerySet[HeldScroll]) -> list[Entry]:
    """Move all of the scrolls into a user's history, or raise StorageFullError."""
    entries = []
    for held in scrolls.select_for_update().order_by("id"):
        entry = save_scroll(owner, held.as_scroll(held.title)).entry
        # So that the address of its result goes on working.
        entry.code = held.code
        entry.save(update_fields=["code"])
        entries.append(entry)
        held.delete()
    return entries


def offer_on_sign_in(request: HttpRequest | None, **_signal: object) -> None:
    """Ask rather than add, since someone else may have used the browser."""
    if request is None:
        return
    # The scroll that they are on their way to needs no question.
    codes = held_scrolls(request).values_list("code", flat=True)
    if not (count := sum(str(code) not in request.POST.get("next", "") for code in codes)):
        return
    question = ngettext(
        "%(count)d scroll was made in this browser before you signed in.",
        "%(count)d scrolls were made in this browser before you signed in.",
        count,
    ) % {"count": count}
    link = _("Choose what to add to your history")
    offer = format_html('{} <a href="{}">{}</a>', question, reverse("codec:held"), link)
    messages.info(request, offer, fail_silently=True)


def discard_on_sign_out(request: HttpRequest, **_signal: object) -> None:
    held_scrolls(request).delete()


def clear_held_scrolls() -> int:
    """Delete the scrolls that were held long enough, and return how many."""
    return HeldScroll.objects.filter(created_at__lte=timezone.now() - HELD_FOR).delete()[0]


def _size_of(scrolls: QuerySet[HeldScroll]) -> int:
    return int(scrolls.aggregate(size=Sum("size", default=0))["size"])


def _key(request: HttpRequest) -> str:
    key = request.COOKIES.get(COOKIE, "")
    return key if key.isalnum() and len(key) == TOKEN_LENGTH else ""
