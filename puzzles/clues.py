"""A scroll with all that its props and its players' page need, wherever it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from codec.core.display import as_visible_text
from codec.core.errors import ScrollError
from codec.core.options import known_alphabet
from codec.core.reading import read
from codec.models import ScrollBody
from codec.services import read_scroll, rewrite_scroll
from puzzles.props.limits import fits_props
from translations.core.catalogue import Name
from translations.current import current_catalogue


@dataclass(frozen=True, kw_only=True)
class Clue:
    """`message` is what the scroll reads as, given its alphabet and keyword."""

    scroll: str
    lang: str
    message: bytes
    alphabet: str = "bytes"
    keyword: str = ""
    books: Sequence[str] = ()

    @classmethod
    def of(cls, saved: ScrollBody) -> Self:
        return cls(
            scroll=saved.scroll,
            lang=saved.lang,
            message=saved.message,
            alphabet=saved.alphabet,
            keyword=saved.keyword,
            books=saved.books,
        )

    @classmethod
    def read(
        cls,
        scroll: str,
        lang: str | None = None,
        *,
        alphabet: str = "bytes",
        keyword: str = "",
        books: Sequence[str] = (),
    ) -> Self:
        """Make a clue of a scroll whose message is not at hand. Raises ScrollError."""
        reading = read_scroll(scroll, lang, alphabet=alphabet, keyword=keyword)
        return cls(
            scroll=scroll,
            lang=reading.lang,
            message=reading.data,
            alphabet=known_alphabet(alphabet).name,
            keyword=keyword,
            books=books,
        )

    @cached_property
    def spells(self) -> list[Name]:
        """The scroll's spells, or none for a saved paste that the reader no longer accepts."""
        try:
            return read(self.scroll, self.lang, current_catalogue(), alphabet=self.alphabet).spells
        except ScrollError:
            return []

    @property
    def fits_props(self) -> bool:
        return fits_props(len(self.message), len(self.scroll))

    @property
    def can_be_solved_by_hand(self) -> bool:
        return self.fits_props and as_visible_text(self.message) is not None and bool(self.spells)

    def languages(self) -> list[str]:
        """Return the clue's own language, and those that can write it from its books."""
        if not (self.message and self.spells):
            return [self.lang]
        catalogue = current_catalogue()
        return [
            lang
            for lang in catalogue.languages
            if lang == self.lang or not catalogue.missing_levels(lang, self.books)
        ]

    def in_language(self, lang: str | None) -> Self:
        """Return the same spells in one of `languages`. Any other language changes nothing."""
        if lang is None or lang == self.lang or lang not in self.languages():
            return self
        try:
            scroll = rewrite_scroll(
                self.scroll, self.lang, lang, alphabet=self.alphabet, books=self.books
            )
        except ScrollError:
            # On a full disk only permanent names are written, and they may lack a level.
            return self
        return replace(self, scroll=scroll, lang=lang)
