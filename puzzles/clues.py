"""A scroll as its props and its players' page need it, and the limit on what is printed."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.conf import settings
from django.utils.translation import gettext as _

from basednd_common.core.text import readable_size
from codec.core.display import as_visible_text
from codec.core.errors import ScrollError
from codec.core.options import ScrollOptions, known_alphabet
from codec.core.reading import read
from codec.core.writing import Scroll
from codec.models import SavedScroll
from codec.services import read_scroll, rewrite_scroll
from puzzles.models import Look
from translations.core.catalogue import Name
from translations.current import current_catalogue

# Three long names, with room for whatever a paste puts between them.
_CHARACTERS_PER_BYTE = 256


@dataclass(frozen=True, kw_only=True)
class Clue(Scroll):
    look: str = Look.SCROLL

    @classmethod
    def of(cls, scroll: Scroll | SavedScroll, look: str = Look.SCROLL) -> Self:
        """A saved scroll that is too long to load for a page gives only its opening."""
        if isinstance(scroll, SavedScroll):
            # A paste may hold megabytes around a short message.
            if scroll.is_long and not _fits_props(scroll.message_size, scroll.entry.size):
                return cls(text=scroll.opening, data=b"", options=scroll.options)
            scroll = scroll.as_scroll()
        return cls(**vars(scroll), look=look)

    @classmethod
    def read(cls, text: str, options: ScrollOptions) -> Self:
        """Decode a scroll to make its clue. Raises ScrollError."""
        alphabet = known_alphabet(options.alphabet).name
        reading = read_scroll(text, options.lang, alphabet=alphabet, keyword=options.keyword)
        options = replace(options, lang=reading.lang, alphabet=alphabet)
        return cls(text=text, data=reading.data, options=options)

    @property
    def lang(self) -> str:
        return self.options.lang

    @cached_property
    def spells(self) -> list[Name]:
        """The scroll's spells, or none for a saved paste that the reader no longer accepts."""
        alphabet = self.options.alphabet
        try:
            return read(self.text, self.lang, current_catalogue(), alphabet=alphabet).spells
        except ScrollError:
            return []

    @property
    def fits_props(self) -> bool:
        return _fits_props(len(self.data), len(self.text))

    @property
    def can_be_solved_by_hand(self) -> bool:
        return self.fits_props and as_visible_text(self.data) is not None and bool(self.spells)

    def languages(self) -> list[str]:
        """Return the clue's own language, and those that can write it from its books."""
        if not (self.data and self.spells):
            return [self.lang]
        catalogue = current_catalogue()
        return [
            lang
            for lang in catalogue.languages
            if lang == self.lang or not catalogue.missing_levels(lang, self.options.books)
        ]

    def in_language(self, lang: str) -> Self:
        """Return the same spells in one of `languages`. Any other language changes nothing."""
        if lang in ("", self.lang) or lang not in self.languages():
            return self
        try:
            text = rewrite_scroll(
                self.text, self.lang, lang, alphabet=self.options.alphabet, books=self.options.books
            )
        except ScrollError:
            # On a full disk only permanent names are written, and they may lack a level.
            return self
        return replace(self, text=text, options=replace(self.options, lang=lang))


def longest_scroll() -> int:
    return int(settings.BASEDND_MAX_PROP_BYTES * _CHARACTERS_PER_BYTE)


def _fits_props(message_size: int, scroll_length: int) -> bool:
    return 0 < message_size <= settings.BASEDND_MAX_PROP_BYTES and scroll_length <= longest_scroll()


def limit_statement() -> str:
    return _("Props are printed for messages of one byte to %(limit)s.") % {
        "limit": readable_size(settings.BASEDND_MAX_PROP_BYTES)
    }
