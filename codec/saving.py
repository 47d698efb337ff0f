"""Scrolls in a user's history: adding, finding, downloading and exporting them."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from basednd_common.core.text import readable_size
from basednd_common.downloads import attachment
from codec.core.display import PREVIEW_LENGTH, as_visible_text, hex_dump, message_filename
from codec.core.writing import Scroll
from codec.models import SavedScroll
from history.access import own_entry
from history.entries import Owner, new_entry
from history.export import json_file
from history.models import Entry

KIND = "scroll"
_HEX_BYTES = 64


class ShownMessage(NamedTuple):
    """As much of a message as a page shows: its text or, if it is binary, a hex dump."""

    text: str | None
    hex_dump: str
    is_cut: bool


def save_scroll(owner: Owner, scroll: Scroll) -> SavedScroll:
    """Add a scroll to a user's history. Raises StorageFullError."""
    saved = SavedScroll()
    size = saved.fill(scroll)
    summary = summary_of(scroll.data, saved.filename)
    keywords = as_visible_text(scroll.data) or ""
    with new_entry(
        owner, KIND, size=size, title=scroll.title, summary=summary, keywords=keywords
    ) as saved.entry:
        saved.save(force_insert=True)
    return saved


def summary_of(data: bytes, filename: str) -> str:
    text = as_visible_text(data)
    binary = _("Binary data, %(size)s") % {"size": readable_size(len(data))}
    return filename or (binary if text is None else text)


def saved_scroll(entry: Entry) -> SavedScroll:
    saved = get_object_or_404(SavedScroll, entry=entry)
    saved.entry = entry
    return saved


def own_scroll(request: HttpRequest, code: UUID | str) -> SavedScroll:
    return saved_scroll(own_entry(request, code, KIND))


def shown_message(data: bytes) -> ShownMessage:
    text = as_visible_text(data)
    if text is None:
        return ShownMessage(None, hex_dump(data[:_HEX_BYTES]), len(data) > _HEX_BYTES)
    return ShownMessage(text[:PREVIEW_LENGTH], "", len(text) > PREVIEW_LENGTH)


def scroll_download(saved: SavedScroll, title: str) -> HttpResponse:
    name = f"{title or 'scroll'}.txt"
    return attachment(bytes(saved.scroll_utf8), name, "text/plain; charset=utf-8")


def message_download(saved: SavedScroll, filename: str) -> HttpResponse:
    return attachment(saved.message, filename or message_filename(saved.message))


def export_scroll(entry: Entry) -> Iterator[tuple[str, bytes]]:
    for saved in SavedScroll.objects.filter(entry=entry):
        details = {"origin": saved.origin, "filename": saved.filename, **saved.options.values()}
        yield "scroll.json", json_file(details)
        yield "scroll.txt", bytes(saved.scroll_utf8)
        yield message_filename(saved.message), saved.message
