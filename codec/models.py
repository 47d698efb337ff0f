"""Saved scrolls."""

import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from basednd_common.core.text import one_line, printable
from codec.core import display
from codec.core.options import OPTION_NAMES, ScrollOptions
from codec.core.writing import Scroll
from history.models import TITLE_LENGTH, TOKEN_LENGTH, Entry, new_token

LONGEST_WHOLE = 50_000


class StoredOptions(models.Model):
    """A column for each of a scroll's options."""

    lang = models.CharField(max_length=35)
    alphabet = models.CharField(max_length=7, default="bytes")
    keyword = models.TextField(blank=True)
    vocabulary = models.PositiveIntegerField(null=True, blank=True)
    books = models.JSONField(default=list, blank=True)

    class Meta:
        abstract = True

    @property
    def options(self) -> ScrollOptions:
        return ScrollOptions.of({name: getattr(self, name) for name in OPTION_NAMES})

    @options.setter
    def options(self, options: ScrollOptions) -> None:
        for name, value in options.values().items():
            setattr(self, name, value)
        self.keyword = printable(options.keyword)


class ScrollBody(StoredOptions):
    """A message and its scroll, exactly as they were made."""

    class Origin(models.TextChoices):
        ENCODED = "encoded", _("Encoded")
        DECODED = "decoded", _("Decoded")

    origin = models.CharField(max_length=7, choices=Origin)
    filename = models.CharField(max_length=255, blank=True)
    message_size = models.PositiveIntegerField()
    opening = models.TextField(blank=True, help_text=_("As much of the scroll as a page shows."))
    is_long = models.BooleanField(help_text=_("Whether the scroll goes on after its opening."))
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

    def as_scroll(self, title: str = "") -> Scroll:
        return Scroll(
            data=self.message,
            text=self.scroll,
            options=self.options,
            origin=self.origin,
            filename=self.filename,
            title=title,
            form_values=self.form_values,
        )

    def fill(self, scroll: Scroll) -> int:
        """Set the fields from `scroll`, and return the bytes that it takes to store."""
        self.options = scroll.options
        self.origin = scroll.origin
        self.filename = one_line(scroll.filename, 255)
        self.form_values = scroll.form_values
        self.message_size = len(scroll.data)
        self.is_long = len(scroll.text) > LONGEST_WHOLE
        self.opening = printable(display.opening(scroll.text), " ") if self.is_long else ""
        self.data = scroll.data
        self.scroll_utf8 = scroll.text.encode(errors="surrogatepass")
        return len(scroll.data) + len(self.scroll_utf8) + len(self.keyword.encode())


class SavedScroll(ScrollBody):
    entry = models.OneToOneField(
        Entry, models.CASCADE, primary_key=True, related_name="saved_scroll"
    )

    def __str__(self) -> str:
        return str(self.entry)


class HeldScroll(ScrollBody):
    """A visitor's scroll, held for a while. `key` is the cookie of the browser that made it."""

    key = models.CharField(max_length=TOKEN_LENGTH, default=new_token, db_index=True)
    code = models.UUIDField(default=uuid.uuid4, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    size = models.PositiveBigIntegerField(db_index=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"held scroll {self.pk}"
