"""The codec as the site's pages and API offer it: on the curated catalogue, within the limits."""

import io
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.utils.translation import gettext as _

from basednd_common.heavy import heavy_work
from codec.core.errors import DamagedScrollError, ScrollError, TooLargeError
from codec.core.format import SEPARATOR
from codec.core.options import ScrollOptions, known_books
from codec.core.reading import Reading, read
from codec.core.repairs import without_stray_lines
from codec.core.solving import as_read
from codec.core.writing import Encoder, Scroll, in_language
from translations.core.catalogue import Catalogue
from translations.current import current_catalogue, current_snapshot
from translations.services.permanence import keep_names

KEYWORD_LENGTH = 500

# From this size, a message or a scroll may take half a second or tens of megabytes.
_HEAVY_SIZE = 200_000
# Each round sees as many stray lines as an error lists problems.
_MOST_ROUNDS = 5


def write_scroll(
    data: bytes,
    options: ScrollOptions,
    *,
    seed: int | None = None,
    school: str | None = None,
    short: bool = False,
) -> Scroll:
    _check_message_size(len(data))
    data = as_read(data, options.alphabet)

    def write(catalogue: Catalogue) -> Scroll:
        encoder = Encoder(catalogue, options, school=school, short=short)
        text = "".join(encoder.write(io.BytesIO(data), seed))
        # So that the site can read whatever it writes, however long a language's names are.
        _check_scroll_size(text)
        return Scroll(data=data, text=text, options=encoder.options)

    return _with_permanent_names(write)


def _with_permanent_names(write: Callable[[Catalogue], Scroll]) -> Scroll:
    """Write a scroll and record its names. If they cannot be, write it with permanent names."""
    catalogue = current_catalogue()
    scroll = write(catalogue)
    lang, held = scroll.options.lang, set(scroll.text.split(SEPARATOR))
    if keep_names(lang, (name for name in catalogue.names(lang) if name.text in held)):
        return scroll
    return write(current_snapshot().permanent_catalogue)


def read_scroll(
    scroll: str, lang: str | None = None, *, alphabet: str = "bytes", keyword: str | None = None
) -> Reading:
    _check_scroll_size(scroll)
    with _bounded(len(scroll)):
        reading = read(scroll, lang, current_catalogue(), alphabet=alphabet, keyword=keyword)
    _check_message_size(len(reading.data))
    return reading


def rewrite_scroll(
    scroll: str,
    lang: str,
    to_lang: str,
    *,
    alphabet: str = "bytes",
    books: Iterable[str] | None = None,
) -> str:
    """Return a scroll in `lang` with the same levels in `to_lang`, alike on every call."""
    options = ScrollOptions(to_lang, alphabet, books=known_books(books))
    checked = Encoder(current_catalogue(), options).options

    def write(catalogue: Catalogue) -> Scroll:
        reading = read(scroll, lang, catalogue, alphabet=alphabet)
        text = SEPARATOR.join(name.text for name in in_language(reading.spells, checked, catalogue))
        return Scroll(data=reading.data, text=text, options=checked)

    with _bounded(len(scroll)):
        return _with_permanent_names(write).text


def drop_stray_lines(scroll: str, lang: str | None = None, *, alphabet: str = "bytes") -> str:
    """Return a scroll without the lines that hold no spell."""
    for _round in range(_MOST_ROUNDS):
        before = scroll
        try:
            read_scroll(scroll, lang, alphabet=alphabet)
        except DamagedScrollError as error:
            scroll = without_stray_lines(scroll, error.problems, current_catalogue())
        except ScrollError:
            break
        if scroll == before:
            break
    return scroll


def _bounded(size: int) -> AbstractContextManager[None]:
    return heavy_work() if size > _HEAVY_SIZE else nullcontext()


def _check_message_size(size: int) -> None:
    problem = _("The message is %(size)s bytes, and this site's limit is %(limit)s.")
    _check_size(size, settings.BASEDND_MAX_MESSAGE_BYTES, problem)


def _check_scroll_size(scroll: str) -> None:
    problem = _("The scroll is %(size)s bytes, and this site's limit is %(limit)s.")
    _check_size(
        len(scroll.encode(errors="surrogatepass")), settings.BASEDND_MAX_SCROLL_BYTES, problem
    )


def _check_size(size: int, limit: int, problem: str) -> None:
    if size > limit:
        sizes = {"size": f"{size:,}", "limit": f"{limit:,}"}
        raise TooLargeError(f"{problem % sizes} {_('The basednd command has no limit.')}")
