"""Drawing a saved dungeon once for each change to it, and not once for each reader."""

from collections.abc import Callable
from hashlib import sha256

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.http import quote_etag
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from dungeons.services import version_of
from dungeons.site_limits import queue_large_dungeon
from history.models import Entry

_SECONDS = 6 * 60 * 60


class CachedHtml:
    """Part of a page. `variant` is all that it depends on, besides the dungeon and the language."""

    def __init__(self, entry: Entry, draw: Callable[[], SafeString], *variant: object) -> None:
        self.entry, self.draw, self.cache = entry, draw, caches["pages"]
        self.key = ":".join(map(str, (entry.code, version_of(entry), get_language(), *variant)))

    def html(self) -> SafeString:
        html: SafeString | None = self.cache.get(self.key)
        if html is None:
            with queue_large_dungeon(self.entry):
                # Another reader may have drawn it while this one waited.
                html = self.cache.get(self.key) or self.draw()
                self.cache.set(self.key, html, _SECONDS)
        return html

    def etag(self) -> str:
        """It is of the HTML, not the version, so a change that readers cannot see leaves it."""
        return str(
            self.cache.get_or_set(f"{self.key}:etag", lambda: etag_of(self.html()), _SECONDS)
        )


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
