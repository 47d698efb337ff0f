"""Writing scrolls."""

import io
import random
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import itemgetter
from typing import IO, Any

from basednd_common.core.translation import gettext as _
from codec.core.errors import OptionError, ScrollError
from codec.core.format import LETTERS, SEPARATOR, keyword_shifts
from codec.core.options import (
    ScrollOptions,
    known_alphabet,
    known_books,
    known_language,
    known_school,
)
from translations.core.books import BOOKS, CORE
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import ENGLISH, LEVELS, Catalogue, Name

_BLOCK_BYTES = 2048
_SLOTS_PER_LEVEL = 256
_FEWEST_SHORT_NAMES = 3


@dataclass(frozen=True, kw_only=True)
class Scroll:
    """A scroll's `text`, the `data` that it reads as, and what the history keeps with them."""

    data: bytes
    text: str
    options: ScrollOptions = field(default_factory=ScrollOptions)
    origin: str = "encoded"
    filename: str = ""
    title: str = ""
    form_values: dict[str, Any] = field(default_factory=dict)


def encode(
    data: bytes,
    lang: str = ENGLISH,
    *,
    seed: int | None = None,
    school: str | None = None,
    short: bool = False,
    books: str | Iterable[str] | None = None,
    alphabet: str = "bytes",
    keyword: str | None = None,
    vocabulary: int | None = None,
    catalogue: Catalogue | None = None,
) -> str:
    """Return `data` as a scroll.

    The same `seed`, options and catalogue give the same scroll. With a `school`, other schools fill
    only the levels that it lacks. `short` draws from the shortest quarter of each level's names,
    `books` from those books alone, and `vocabulary` from that many names for each level. The
    `alphabet` is "bytes" or "letters", which with no `books` keeps to the book "core". A `keyword`
    shifts the message before it is written.
    """
    if not isinstance(data, bytes | bytearray | memoryview):
        raise ScrollError(f"A message is bytes, such as text.encode(), not {type(data).__name__}.")
    options = ScrollOptions(lang, alphabet, keyword or "", vocabulary, known_books(books))
    encoder = Encoder(catalogue or bundled_catalogue(), options, school=school, short=short)
    return "".join(encoder.write(io.BytesIO(data), seed))


class Encoder:
    """Writes each digit as a random name of that level. Raises `OptionError` for bad options.

    Each digit draws one random byte, which picks one of 256 slots of that level. A level's names
    rarely divide 256, so each block fills the slots from where the last one stopped, and no name
    is favoured. Seeds depend on every detail of this.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        options: ScrollOptions,
        *,
        school: str | None = None,
        short: bool = False,
    ) -> None:
        vocabulary = options.vocabulary
        if vocabulary is not None and (not isinstance(vocabulary, int) or vocabulary < 1):
            raise OptionError(_("The vocabulary is a number of names for each level, from 1 up."))
        lang = known_language(catalogue, options.lang)
        school = known_school(catalogue, school) if school else None
        # Refuses a bad keyword at once, even for the empty message.
        keyword_shifts(options.keyword)
        self._alphabet = known_alphabet(options.alphabet)
        self.options = replace(options, lang=lang, alphabet=self._alphabet.name)
        # Without the options that have no bearing on the pools, since the cache keeps them.
        chosen = ScrollOptions(lang, self._alphabet.name, books=options.books)
        self._pools = _pools(catalogue, chosen, school, bool(short))

    def write(self, message: IO[bytes], seed: int | None = None) -> Iterator[str]:
        """Yield the scroll for a buffered file of any size, in pieces."""
        blocks = iter(lambda: message.read(_BLOCK_BYTES), b"")
        dice = random.Random(seed)
        pools = self._pools
        if vocabulary := self.options.vocabulary:
            pools = [dice.sample(pool, min(len(pool), vocabulary)) for pool in pools]
        first = dice.getrandbits(32)
        separator = ""
        for digits in filter(None, self._alphabet.write(blocks, self.options.keyword)):
            table: list[str] = []
            for pool in pools:
                table += _fill_slots(pool, first)
            yield separator
            yield SEPARATOR.join(itemgetter(*_draw_slots(digits, dice))(table))
            first, separator = first + _SLOTS_PER_LEVEL, SEPARATOR


def _draw_slots(digits: bytes, dice: random.Random) -> tuple[int, ...]:
    """Return `256 * digit + random byte` for each digit."""
    pairs = bytearray(2 * len(digits))
    # Drawn in whole words, so that a message keeps its first names as it grows.
    pairs[0::2] = dice.randbytes(len(digits) + -len(digits) % 4)[: len(digits)]
    pairs[1::2] = digits
    return struct.unpack(f"<{len(digits)}H", pairs)


def _fill_slots(pool: list[str], first: int) -> list[str]:
    start = first % len(pool)
    return (pool * (2 + _SLOTS_PER_LEVEL // len(pool)))[start : start + _SLOTS_PER_LEVEL]


@lru_cache(maxsize=32)
def _pools(
    catalogue: Catalogue, options: ScrollOptions, school: str | None, short: bool
) -> list[list[str]]:
    """Return the names to draw from, for each level."""
    check_levels(catalogue, options.lang, options.books)
    names = names_to_write(catalogue, options)
    by_level = ([name for name in names if name.level == level] for level in LEVELS)
    return [_pool(names, school, short) for names in by_level]


def names_to_write(
    catalogue: Catalogue, options: ScrollOptions, beside: Iterable[Name] = ()
) -> list[Name]:
    """Return the names of the chosen books, or else the default ones.

    `letters` is solved by hand, so by default it keeps to the core spells at each level that has
    any. A level at which the spells `beside` go beyond the core keeps all its names, so that those
    spells do not stand out.
    """
    names = catalogue.written_names(options.lang, options.books)
    if options.books or options.alphabet != LETTERS.name:
        return list(names)
    core_levels = {name.level for name in names if CORE in name.books}
    core_levels -= {spell.level for spell in beside if CORE not in spell.books}
    return [name for name in names if CORE in name.books or name.level not in core_levels]


def check_levels(catalogue: Catalogue, lang: str, books: tuple[str, ...]) -> None:
    if not (missing := catalogue.missing_levels(lang, books)):
        return
    if catalogue.names(lang) and not any(name.live for name in catalogue.names(lang)):
        problem = _("Scrolls in %(lang)s can be read, but not written.")
    elif books:
        problem = _("The chosen books (%(books)s) have no spell of %(levels)s. Add another book.")
    else:
        problem = _("Scrolls cannot be written in %(lang)s: it has no spell of %(levels)s.")
    levels = ", ".join(_("level %(level)s") % {"level": level} for level in missing)
    titles = ", ".join(_(BOOKS[code]) for code in books)
    raise OptionError(problem % {"lang": lang, "books": titles, "levels": levels})


def _pool(names: Sequence[Name], school: str | None, short: bool) -> list[str]:
    chosen = [name for name in names if name.school == school] or names
    texts = sorted({name.text for name in chosen}, key=lambda text: (len(text), text))
    return texts[: max(_FEWEST_SHORT_NAMES, len(texts) // 4)] if short else texts


def in_language(spells: Sequence[Name], options: ScrollOptions, catalogue: Catalogue) -> list[Name]:
    """Return the same spells in `options.lang`. Where it lacks one, another of its level stands in.

    A spell is always replaced by the same one, so the number of look-ups never grows.
    """
    lang = options.lang
    check_levels(catalogue, lang, options.books)
    written = names_to_write(catalogue, options, spells)
    live = [name for name in catalogue.names(lang) if name.live]
    same = {(name.english, name.level): name for name in [*live, *written] if name.english}

    def counterpart(spell: Name) -> Name:
        return same.get((spell.english, spell.level)) or random.Random(spell.text).choice(
            [name for name in written if name.level == spell.level]
        )

    counterparts = {spell: counterpart(spell) for spell in set(spells)}
    return [counterparts[spell] for spell in spells]
