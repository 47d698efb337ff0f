"""Saved entries of any kind, and the links that share them."""

import uuid
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from basednd_common.core.text import searchable
from history import kinds

TITLE_LENGTH = 200
SUMMARY_LENGTH = 160
TOKEN_LENGTH = 24
QUERY_LENGTH = 100
LABEL_LENGTH = 80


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
        return kinds.registered[self.kind]

    @property
    def name(self) -> str:
        """What the owner sees it called. It may quote the message, so it is never shared."""
        return self.title or self.summary or gettext("Untitled")


class ShareLinkQuerySet(models.QuerySet["ShareLink"]):
    def live(self) -> Self:
        return self.filter(revoked_at=None).exclude(expires_at__lte=timezone.now())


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
    # One of its mode's `looks`, where the mode has any.
    look = models.CharField(max_length=20, default="scroll")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    view_count = models.PositiveBigIntegerField(default=0)

    objects = ShareLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"link {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("sharing:page", args=[self.token])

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
