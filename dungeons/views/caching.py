"""Drawing a saved dungeon once for each change to it, and not once for each reader."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import quote_etag
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from dungeons.services import version_of
from dungeons.site_limits import queue_large_dungeon
from history.models import Entry


class TextCache:
    """The texts last used, within a size in bytes. Django's memory cache only counts entries."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.size = most_bytes, 0
        self.texts: OrderedDict[str, str] = OrderedDict()
        self.lock = threading.Lock()

    def get(self, key: str) -> str | None:
        with self.lock:
            if key in self.texts:
                self.texts.move_to_end(key)
            return self.texts.get(key)

    def add(self, key: str, text: str) -> str:
        size = sum(map(sys.getsizeof, (key, text)))
        with self.lock:
            if key not in self.texts and size <= self.most_bytes:
                self.texts[key] = text
                self.size += size
            while self.size > self.most_bytes:
                self.size -= sum(map(sys.getsizeof, self.texts.popitem(last=False)))
        return text


# For each worker. ETags are kept apart, so that an unchanged poll needs no page.
PAGES, ETAGS = TextCache(32 << 20), TextCache(1 << 20)


class CachedHtml:
    """Part of a page. `variant` is all that it depends on, besides the dungeon and the language."""

    def __init__(self, entry: Entry, draw: Callable[[], SafeString], *variant: object) -> None:
        self.entry, self.draw = entry, draw
        self.key = ":".join(map(str, (entry.code, version_of(entry), get_language(), *variant)))

    @cached_property
    def html(self) -> str:
        if html := PAGES.get(self.key):
            return html
        with queue_large_dungeon(self.entry):
            # Another reader may have drawn it while this one waited.
            return PAGES.get(self.key) or PAGES.add(self.key, self.draw())

    @property
    def etag(self) -> str:
        """It is of the HTML, not the version, so a change that readers cannot see leaves it."""
        return ETAGS.get(self.key) or ETAGS.add(self.key, etag_of(self.html))


def conditional(
    request: HttpRequest, etag: str, respond: Callable[[], HttpResponse]
) -> HttpResponse:
    """Answer 304 if the browser already has the response with this ETag."""
    response = get_conditional_response(request, etag) or respond()
    response["ETag"] = etag
    # The browser must ask every time, so that a revoked link stops working at once.
    patch_cache_control(response, private=True, no_cache=True)
    return response


def etag_of(text: str) -> str:
    return quote_etag(sha256(text.encode()).hexdigest()[:32])
