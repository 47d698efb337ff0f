"""A catalogue as the codec sees it: the names of each language, and their levels."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from translations.core.books import BOOKS, SITE
from translations.core.letters import fold

ENGLISH = "en"
LEVELS = range(10)
SCHOOLS = (
    "abjuration",
    "conjuration",
    "divination",
    "enchantment",
    "evocation",
    "illusion",
    "necromancy",
    "transmutation",
)


@dataclass(frozen=True, slots=True)
class Name:
    """What one spell is, or once was, called in one language.

    A name that is not `live` is retired: it is read, but no longer written. `school` is in lower
    case, and `english` is the spell's English name. `books` are the codes of the books that
    print the spell under this name. A name that is not `default` is written only when one of
    those is chosen.
    """

    text: str
    level: int
    school: str = ""
    english: str = ""
    live: bool = True
    books: frozenset[str] = frozenset({SITE})
    default: bool = True


class Catalogue:
    """An immutable set of spell names, by language.

    Raises `ValueError` for names that would make a scroll unreadable.

    >>> Catalogue({"en": [Name("Light", 0), Name("Wish", 9)]}).missing_levels("en")
    (1, 2, 3, 4, 5, 6, 7, 8)
    """

    def __init__(self, names: Mapping[str, Iterable[Name]], unlisted: Collection[str] = ()) -> None:
        self._unlisted = unlisted
        # Sorted, so that a seed gives the same scroll however the names were loaded.
        self._names = {
            lang: tuple(sorted(names[lang], key=lambda name: (name.level, name.text)))
            for lang in sorted(names, key=lambda lang: (lang != ENGLISH, lang))
        }
        for language_names in self._names.values():
            _check_readable(language_names)
        self._writable = tuple(lang for lang in self._names if not self.missing_levels(lang))

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes of the languages that can be read, English first."""
        return tuple(self._names)

    @property
    def listed_languages(self) -> tuple[str, ...]:
        """The codes of the languages to offer a reader. An `unlisted` one is read all the same."""
        return tuple(lang for lang in self._names if lang not in self._unlisted)

    @property
    def writable_languages(self) -> tuple[str, ...]:
        """The codes of the languages that can be written when no book is chosen."""
        return self._writable

    @cached_property
    def books(self) -> tuple[str, ...]:
        """The codes of the books that have a live name, in the order in which to offer them."""
        in_use = {name.books for names in self._names.values() for name in names if name.live}
        return tuple(code for code in BOOKS if any(code in books for books in in_use))

    def names(self, lang: str) -> tuple[Name, ...]:
        """Return the live and retired names of a language, by level and then by text."""
        return self._names[lang]

    def written_names(self, lang: str, books: Collection[str] | None = None) -> tuple[Name, ...]:
        """Return the names that scrolls are written with: those of `books`, or the default ones.

        Where the chosen books call a spell by two names, the default one is written.
        """
        live = [name for name in self._names[lang] if name.live]
        if not books:
            return tuple(name for name in live if name.default)
        printed = [name for name in live if not name.books.isdisjoint(books)]
        named = {name.english for name in printed if name.default}
        return tuple(name for name in printed if name.default or name.english not in named)

    def missing_levels(self, lang: str, books: Collection[str] | None = None) -> tuple[int, ...]:
        """Return the levels at which `written_names` has none."""
        present = {name.level for name in self.written_names(lang, books)}
        return tuple(level for level in LEVELS if level not in present)


def _check_readable(names: Iterable[Name]) -> None:
    by_letters: dict[str, Name] = {}
    for name in names:
        letters = fold(name.text)
        if not letters or name.level not in LEVELS:
            raise ValueError(f"{name.text!r} needs at least one letter and a level from 0 to 9.")
        if "  " in name.text:
            raise ValueError(f"{name.text!r} has two spaces, which is what separates names.")
        twin = by_letters.setdefault(letters, name)
        if twin.level != name.level:
            raise ValueError(f"{twin.text!r} and {name.text!r} read alike, but differ in level.")
