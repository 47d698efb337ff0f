"""Saving scrolls to the history, and downloading them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from basednd_common.core.text import one_line, printable, readable_size
from basednd_common.downloads import attachment
from codec.core.display import PREVIEW_LENGTH, HexRow, as_visible_text, hex_rows, message_filename
from codec.models import SavedScroll, ScrollBody
from history.access import own_entry
from history.entries import Owner, new_entry
from history.export import json_file
from history.models import Entry

KIND = "scroll"
LONGEST_WHOLE = 50_000
OPENING_LENGTH = 6000
_HEX_BYTES = 64
# The options that a scroll is stored with, and their defaults.
OPTIONS: dict[str, object] = {"alphabet": "bytes", "keyword": "", "vocabulary": None, "books": []}
_DETAILS = ("origin", "lang", "filename", "form_values", *OPTIONS)


class ShownMessage(NamedTuple):
    """As much of a message as a page shows: its text or, if it is binary, a hex dump."""

    text: str | None
    hex_rows: list[HexRow]
    is_cut: bool


@dataclass(frozen=True, kw_only=True)
class Scroll:
    """The result of encoding or decoding. `data` is the message as the scroll reads."""

    data: bytes
    text: str
    lang: str
    origin: str = ScrollBody.Origin.ENCODED
    filename: str = ""
    title: str = ""
    alphabet: str = "bytes"
    keyword: str = ""
    vocabulary: int | None = None
    books: Sequence[str] = ()
    form_values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, body: ScrollBody, title: str = "") -> Self:
        details = {name: getattr(body, name) for name in _DETAILS}
        return cls(data=body.message, text=body.scroll, title=title, **details)

    def fill(self, body: ScrollBody) -> int:
        """Set the fields of `body`, and return the bytes that it takes to store."""
        for name in _DETAILS:
            setattr(body, name, getattr(self, name))
        body.filename = one_line(self.filename, 255)
        body.keyword = printable(self.keyword)
        body.books = list(self.books)
        body.message_size = len(self.data)
        body.is_long = len(self.text) > LONGEST_WHOLE
        body.opening = printable(_opening(self.text), " ") if body.is_long else ""
        body.data = self.data
        body.scroll_utf8 = self.text.encode(errors="surrogatepass")
        return len(self.data) + len(body.scroll_utf8) + len(body.keyword.encode())


def save_scroll(owner: Owner, scroll: Scroll) -> SavedScroll:
    """Add a scroll to a user's history. Raises StorageFullError."""
    saved = SavedScroll()
    size = scroll.fill(saved)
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
    """Return an entry's scroll. The message and the whole scroll are loaded only if used."""
    saved = get_object_or_404(SavedScroll.objects.without_bodies(), entry=entry)
    saved.entry = entry
    return saved


def own_scroll(request: HttpRequest, code: UUID | str) -> SavedScroll:
    return saved_scroll(own_entry(request, code, KIND))


def shown_message(data: bytes) -> ShownMessage:
    text = as_visible_text(data)
    if text is None:
        return ShownMessage(None, hex_rows(data[:_HEX_BYTES]), len(data) > _HEX_BYTES)
    return ShownMessage(text[:PREVIEW_LENGTH], [], len(text) > PREVIEW_LENGTH)


def scroll_download(saved: SavedScroll, title: str) -> HttpResponse:
    name = f"{title or 'scroll'}.txt"
    return attachment(bytes(saved.scroll_utf8), name, "text/plain; charset=utf-8")


def message_download(saved: SavedScroll, filename: str) -> HttpResponse:
    return attachment(saved.message, filename or message_filename(saved.message))


def export_scroll(entry: Entry) -> Iterator[tuple[str, bytes]]:
    for saved in SavedScroll.objects.filter(entry=entry):
        details = {"origin": saved.origin, "lang": saved.lang, "filename": saved.filename}
        # Only the options in use, so that a classic scroll exports as it always did.
        options = {name: getattr(saved, name) for name in OPTIONS}
        details |= {name: value for name, value in options.items() if value != OPTIONS[name]}
        yield "scroll.json", json_file(details)
        yield "scroll.txt", bytes(saved.scroll_utf8)
        yield message_filename(saved.message), saved.message


def _opening(text: str) -> str:
    start = text[:OPENING_LENGTH]
    whole_names = start.rpartition("  ")[0]
    return whole_names if len(whole_names) > OPENING_LENGTH // 2 else start
