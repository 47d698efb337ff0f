"""Saved scrolls."""

import uuid
from typing import Any, Self

from django.db import models
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from basednd_common.core.text import printable
from history.models import TITLE_LENGTH, TOKEN_LENGTH, Entry, new_token


class ScrollBody(models.Model):
    """A message and its scroll, exactly as they were made."""

    class Origin(models.TextChoices):
        ENCODED = "encoded", _("Encoded")
        DECODED = "decoded", _("Decoded")

    origin = models.CharField(max_length=7, choices=Origin)
    lang = models.CharField(max_length=35)
    filename = models.CharField(max_length=255, blank=True)
    message_size = models.PositiveIntegerField()
    opening = models.TextField(blank=True, help_text=_("As much of the scroll as a page shows."))
    is_long = models.BooleanField(help_text=_("Whether the scroll goes on after its opening."))
    alphabet = models.CharField(max_length=7, default="bytes")
    keyword = models.TextField(blank=True)
    vocabulary = models.PositiveIntegerField(null=True, blank=True)
    books = models.JSONField(default=list, blank=True)
    form_values = models.JSONField(
        default=dict, blank=True, help_text=_("The encode form's other choices, to refill it.")
    )
    data = models.BinaryField()
    # A pasted scroll may hold NUL, which PostgreSQL refuses in text.
    scroll_utf8 = models.BinaryField()

    class Meta:
        abstract = True

    @property
    def message(self) -> bytes:
        return bytes(self.data)

    @property
    def scroll(self) -> str:
        return bytes(self.scroll_utf8).decode(errors="surrogatepass")

    @property
    def shown(self) -> str:
        """The scroll for a page: whole, unless it is long and so has an opening."""
        return self.opening or printable(self.scroll, " ")


class SavedScrollQuerySet(models.QuerySet["SavedScroll"]):
    def without_bodies(self) -> Self:
        return self.defer("data", "scroll_utf8")


class SavedScroll(ScrollBody):
    entry = models.OneToOneField(
        Entry, models.CASCADE, primary_key=True, related_name="saved_scroll"
    )

    objects = SavedScrollQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.entry)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        """Load a deferred body, which the owner may have deleted since the request began."""
        entry = self.entry
        try:
            super().refresh_from_db(*args, **kwargs)
        except SavedScroll.DoesNotExist:
            # A template would swallow DoesNotExist, and show an empty scroll.
            raise Http404 from None
        # Django forgets the entry on a refresh, and it too might be gone at the next query.
        self.entry = entry


class HeldScroll(ScrollBody):
    """A visitor's scroll, held for a while. `key` is the cookie of the browser that made it."""

    key = models.CharField(max_length=TOKEN_LENGTH, default=new_token, db_index=True)
    code = models.UUIDField(default=uuid.uuid4, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    size = models.PositiveBigIntegerField(db_index=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"held scroll {self.pk}"
