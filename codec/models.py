"""Saved entries, the scrolls among them, and the links that share them."""

import uuid
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from codec.history import kinds
from codec.history.text import printable, searchable

TITLE_LENGTH = 200
SUMMARY_LENGTH = 160
TOKEN_LENGTH = 24
QUERY_LENGTH = 100
LABEL_LENGTH = 80
ANSWER_LENGTH = 200
PLAYER_LENGTH = 60
GUESS_LENGTH = 200


def new_token() -> str:
    """Return 142 random bits as letters and digits, which no chat app mistakes for markup."""
    return get_random_string(TOKEN_LENGTH)


class EntryQuerySet(models.QuerySet["Entry"]):
    def matching(self, query: str) -> Self:
        """Keep the entries that hold every word of `query`, in any case."""
        entries = self
        for word in set(searchable(query).split()):
            entries = entries.filter(Q(search_title__contains=word) | Q(search_text__contains=word))
        return entries


class Entry(models.Model):
    """One line of a user's history. Its body is in a table of its kind, so lists stay light."""

    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    # The indexes below begin with the owner.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="history", db_index=False
    )
    kind = models.CharField(max_length=20)
    size = models.PositiveBigIntegerField(help_text=_("Bytes counted towards the storage limit."))
    created_at = models.DateTimeField(default=timezone.now)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    summary = models.CharField(max_length=SUMMARY_LENGTH, blank=True)
    # Folded in Python, because SQLite and PostgreSQL disagree about case.
    search_title = models.TextField(blank=True, editable=False)
    search_text = models.TextField(blank=True, editable=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["owner", "-id"], name="entry_newest"),
            models.Index(fields=["owner", "kind", "size"], name="entry_usage"),
        ]

    def __str__(self) -> str:
        # Never the title or the summary: this text reaches the admin and its log.
        return f"{self.kind} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse(self.definition.detail_view, args=[self.code])

    @property
    def definition(self) -> kinds.Kind:
        return kinds.get(self.kind)

    @property
    def name(self) -> str:
        """What the owner sees it called. It may quote the message, so it is never shared."""
        return self.title or self.summary or gettext("Untitled")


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
    # Last, so that SQLite reads the columns above without walking through megabytes.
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
    """A visitor's last scroll, held for a while in case they sign up or sign in."""

    key = models.CharField(max_length=TOKEN_LENGTH, default=new_token, unique=True)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    size = models.PositiveBigIntegerField(db_index=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"held scroll {self.pk}"


class ShareLinkQuerySet(models.QuerySet["ShareLink"]):
    def live(self) -> Self:
        return self.filter(revoked_at=None).exclude(expires_at__lte=timezone.now())

    def dead(self) -> Self:
        return self.filter(Q(revoked_at__isnull=False) | Q(expires_at__lte=timezone.now()))


class ShareLink(models.Model):
    """`token` opens the entry for anyone. `code` names the link to its owner, and opens nothing."""

    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    token = models.CharField(
        max_length=TOKEN_LENGTH, default=new_token, unique=True, editable=False
    )
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="links")
    mode = models.CharField(max_length=20)
    label = models.CharField(max_length=LABEL_LENGTH, blank=True)
    show_title = models.BooleanField(default=False)
    show_filename = models.BooleanField(default=False)
    answer = models.CharField(max_length=ANSWER_LENGTH, blank=True)
    hints = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    view_count = models.PositiveBigIntegerField(default=0)
    attempt_count = models.PositiveBigIntegerField(default=0)
    solve_count = models.PositiveBigIntegerField(default=0)

    objects = ShareLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"link {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("sharing:page", args=[self.token])

    @property
    def definition(self) -> kinds.ShareMode:
        return self.entry.definition.share_mode(self.mode)

    @property
    def is_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def is_live(self) -> bool:
        return self.revoked_at is None and not self.is_expired

    @property
    def shown_title(self) -> str:
        """The entry's title if the owner chose to show it, and otherwise nothing."""
        return self.entry.title if self.show_title else ""


class Attempt(models.Model):
    """A player's answer to a puzzle."""

    link = models.ForeignKey(ShareLink, models.CASCADE, related_name="attempts")
    player = models.CharField(max_length=PLAYER_LENGTH, blank=True)
    guess = models.CharField(max_length=GUESS_LENGTH, blank=True)
    is_correct = models.BooleanField()
    hints_opened = models.PositiveSmallIntegerField(default=0)
    client = models.CharField(
        max_length=16, help_text=_("A keyed digest of the address, for throttling.")
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"attempt {self.pk}"
