"""Making and changing entries within their owner's storage limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from basednd_common.core.text import one_line, readable_size, searchable
from history.models import SUMMARY_LENGTH, TITLE_LENGTH, Entry, EntryQuerySet
from history.storage import storage_used

# The type of `request.user`, so that views need no cast.
Owner = AbstractBaseUser | AnonymousUser

# What an entry costs beyond its body, so that empty ones cannot be saved without end.
ENTRY_OVERHEAD = 512
SEARCHED_LENGTH = 1000


class StorageFullError(ValueError):
    def __init__(self, needed: int, free: int) -> None:
        super().__init__(
            _(
                "This needs %(needed)s, and %(free)s is left of your storage limit of %(limit)s. "
                "Delete something from your history to make room."
            )
            % {
                "needed": readable_size(needed),
                "free": readable_size(max(free, 0)),
                "limit": readable_size(settings.BASEDND_STORAGE_BYTES),
            }
        )


@contextmanager
def new_entry(
    owner: Owner, kind: str, *, size: int, title: str = "", summary: str = "", keywords: str = ""
) -> Iterator[Entry]:
    """Save an entry, together with the body that the `with` block saves.

    `size` is the body's, in bytes. `summary` is a line for the list. A search looks in the title,
    the summary and the start of `keywords`. Raises StorageFullError.
    """
    if owner.pk is None:
        raise Http404
    entry = Entry(owner_id=owner.pk, kind=kind, size=size + ENTRY_OVERHEAD)
    _set_title(entry, title)
    _set_summary(entry, summary, keywords)
    with _locked(entry.owner_id):
        _require_room(entry.size, storage_used(entry.owner_id))
        entry.save()
        yield entry


@contextmanager
def editing(entry: Entry) -> Iterator[None]:
    """Read, change and save an entry's body in one transaction that no other edit overlaps."""
    with _locked(entry.owner_id):
        try:
            entry.refresh_from_db(fields=["size"])
        except Entry.DoesNotExist:
            raise Http404 from None
        yield


@contextmanager
def editing_links(entry: Entry) -> Iterator[None]:
    """Like `editing`, for what is counted outside the entry. Growth may raise StorageFullError."""
    with editing(entry):
        used = storage_used(entry.owner_id)
        yield
        if (growth := storage_used(entry.owner_id) - used) > 0:
            _require_room(growth, used)


def resize_entry(entry: Entry, size: int) -> None:
    """Record the new size of an entry's body. Only growth raises StorageFullError."""
    with editing(entry):
        growth = size + ENTRY_OVERHEAD - entry.size
        if growth > 0:
            _require_room(growth, storage_used(entry.owner_id))
        entry.size += growth
        entry.save(update_fields=["size"])


def rename_entry(entry: Entry, title: str) -> None:
    with editing(entry):
        _set_title(entry, title)
        entry.save(update_fields=["title", "search_title"])


def describe_entry(entry: Entry, summary: str, keywords: str = "") -> None:
    """Replace the summary and keywords that `new_entry` was given."""
    with editing(entry):
        _set_summary(entry, summary, keywords)
        entry.save(update_fields=["summary", "search_text"])


def delete_entries(owner: Owner, entries: EntryQuerySet) -> int:
    """Delete entries with their bodies and links, and return how many."""
    with _locked(owner.pk):
        return entries.delete()[1].get(Entry._meta.label, 0)


def delete_entry(entry: Entry) -> None:
    with _locked(entry.owner_id):
        entry.delete()


def _require_room(needed: int, used: int) -> None:
    free = settings.BASEDND_STORAGE_BYTES - used
    if needed > free:
        raise StorageFullError(needed, free)


def _set_title(entry: Entry, title: str) -> None:
    entry.title = one_line(title, TITLE_LENGTH)
    entry.search_title = searchable(entry.title)


def _set_summary(entry: Entry, summary: str, keywords: str) -> None:
    entry.summary = one_line(summary, SUMMARY_LENGTH)
    searched = f"{entry.summary}\n{keywords[:SEARCHED_LENGTH]}"
    # Cut again, since one ligature may fold into many letters.
    entry.search_text = searchable(searched)[: 2 * len(searched)]


@contextmanager
def _locked(owner_id: Any) -> Iterator[None]:
    """Run in a transaction that excludes the owner's other saves.

    PostgreSQL locks the owner's row. SQLite ignores that, but its transactions here are IMMEDIATE.
    """
    with transaction.atomic():
        if not get_user_model().objects.select_for_update(no_key=True).filter(pk=owner_id).exists():
            raise Http404
        yield
