"""The rows of the catalogue, in memory."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from translations.core.bundled import is_default, with_books
from translations.core.catalogue import ENGLISH, Catalogue, Name
from translations.core.letters import fold

# Every draft needs the letters of every name, and few of them change.
_fold_name = lru_cache(maxsize=1 << 13)(fold)


class Source(StrEnum):
    """Who last set a row. An upgrade yields to an import, and both yield to a curator."""

    BUNDLE = "bundle"
    IMPORT = "import"
    CURATOR = "curator"


class Status(StrEnum):
    """What visitors can do with a language."""

    DRAFT = "draft"  # read its permanent names, though no page lists it
    PUBLISHED = "published"  # read it, and write it once every level has a name
    WITHDRAWN = "withdrawn"  # read it


# The change log stores these four as JSON, by field name: a new field needs a default.


class LanguageRecord(NamedTuple):
    name: str = ""
    status: str = Status.PUBLISHED


class SpellRecord(NamedTuple):
    name: str
    level: int
    school: str
    source: str
    retired: bool = False


class TranslationRecord(NamedTuple):
    orig: str
    tran: str
    source: str
    retired: bool = False
    reviewed: bool = False
    model_translated: bool = False


class NameRecord(NamedTuple):
    """A permanent name. A `hidden` one is left out of the public list once it is retired."""

    text: str
    hidden: bool = False


Record = LanguageRecord | SpellRecord | TranslationRecord | NameRecord
_BOOKKEEPING = {"source", "orig", "model_translated"}


def content_of(record: Record | None) -> tuple[object, ...] | None:
    """Return the row's value without its bookkeeping, such as its source."""
    return record and tuple(v for name, v in record._asdict().items() if name not in _BOOKKEEPING)


class Difference(NamedTuple):
    """One row before and after. A spell's `lang` is English, and a language's `key` is empty."""

    lang: str
    key: str
    before: Record | None
    after: Record | None

    @property
    def text(self) -> str:
        """The name, if the row is a `NameRecord`."""
        record = self.before or self.after
        return record.text if isinstance(record, NameRecord) else ""


class UsedName(NamedTuple):
    """A name that the spell with this key has, or once had."""

    lang: str
    text: str
    key: str


@dataclass(eq=False)
class Records:
    """The whole catalogue. Only a `Draft` changes one, and only its own copy.

    A spell's key is the letters of its first English name, and outlives renaming. A translation
    has its spell's key or, if it matches no spell, the letters of its `orig`.
    """

    languages: dict[str, LanguageRecord] = field(default_factory=dict)
    spells: dict[str, SpellRecord] = field(default_factory=dict)
    translations: dict[tuple[str, str], TranslationRecord] = field(default_factory=dict)
    # The permanent names, which are read even when no spell or translation has them.
    names: dict[UsedName, NameRecord] = field(default_factory=dict)

    def copy(self) -> "Records":
        return Records(
            self.languages.copy(), self.spells.copy(), self.translations.copy(), self.names.copy()
        )

    def record(self, lang: str, key: str, text: str = "") -> Record | None:
        """Return a name's record, or without `text` a row's, or without `key` a language's."""
        if text:
            return self.names.get(UsedName(lang, text, key))
        if not key:
            return self.languages.get(lang)
        return self.spells.get(key) if lang == ENGLISH else self.translations.get((lang, key))

    def put(self, lang: str, key: str, text: str, record: Record | None) -> None:
        """Replace or remove what `record()` returns."""
        match record:
            case NameRecord():
                self.names[UsedName(lang, text, key)] = record
            case LanguageRecord():
                self.languages[lang] = record
            case SpellRecord():
                self.spells[key] = record
                self._keys.setdefault(fold(record.name), key)
            case TranslationRecord():
                self.translations[lang, key] = record
            case None if not key:
                self.languages.pop(lang, None)
            case None if lang == ENGLISH:
                self.spells.pop(key, None)
            case None:
                self.translations.pop((lang, key), None)
        self.__dict__.pop("used", None)

    @cached_property
    def used(self) -> dict[UsedName, str]:
        """Every name that can be read, with its letters."""
        return {name: _fold_name(name.text) for name in (*self.names, *self._row_names())}

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {letters: name.key for name, letters in self.used.items() if name.lang == ENGLISH}

    def _row_names(self) -> Iterator[UsedName]:
        for key, spell in self.spells.items():
            yield UsedName(ENGLISH, spell.name, key)
        for (lang, key), row in self.translations.items():
            if key in self.spells and not row.retired:
                yield UsedName(lang, row.tran, key)

    def key_for(self, english: str) -> str:
        """Return the key of the spell that answers to this name, or else an unused key."""
        letters = fold(english)
        if key := self._keys.get(letters):
            return key
        # A spell that was renamed before its first name became permanent has that key still.
        key, number = letters, 1
        while key in self.spells:
            number += 1
            key = f"{letters}{number}"
        return key

    def status(self, lang: str) -> str:
        if lang == ENGLISH:
            return Status.PUBLISHED
        return self.languages[lang].status if lang in self.languages else Status.DRAFT

    def is_permanent(self, name: UsedName) -> bool:
        return name in self.names

    def with_level(self, name: UsedName) -> tuple[str, str, int]:
        """Return what a scroll depends on: a name's language, text and level."""
        return name.lang, name.text, self.spells[name.key].level

    def provisional_names(self, *languages: str) -> list[UsedName]:
        """Return the live names of some languages that are not permanent yet."""
        return [
            name
            for name in self._row_names()
            if name.lang in languages and not self.is_permanent(name) and self.is_live(name)
        ]

    def translation(self, lang: str, key: str) -> TranslationRecord | None:
        """Return a translation, unless it is missing or retired."""
        record = self.translations.get((lang, key))
        return None if record is None or record.retired else record

    def live_name(self, lang: str, key: str) -> str:
        """Return a spell's present name in a language, or nothing if it is not in use."""
        spell = self.spells.get(key)
        if spell is None or spell.retired:
            return ""
        if lang == ENGLISH:
            return spell.name
        translation = self.translation(lang, key)
        return translation.tran if translation else ""

    def is_live(self, name: UsedName) -> bool:
        return self.live_name(name.lang, name.key) == name.text

    def former_names(self, keys: Container[str]) -> defaultdict[tuple[str, str], list[str]]:
        """Return the retired names of some spells, by language and key."""
        names = defaultdict(list)
        for name in self.used:
            if name.key in keys and not self.is_live(name):
                names[name.lang, name.key].append(name.text)
        return names

    def search(self, query: str, languages: Container[str] | None = None) -> set[str]:
        """Return the keys of spells with a name, live or retired, that has the query's letters."""
        wanted = fold(query)
        return {
            name.key
            for name, letters in self.used.items()
            if wanted and wanted in letters and (languages is None or name.lang in languages)
        }

    def live_spells(self) -> list[tuple[str, SpellRecord]]:
        """Return keys and spells, by level and then by name."""
        live = (item for item in self.spells.items() if not item[1].retired)
        return sorted(live, key=lambda item: (item[1].level, item[1].name.casefold()))

    def unmatched(self) -> dict[tuple[str, str], TranslationRecord]:
        return {
            (lang, key): record
            for (lang, key), record in self.translations.items()
            if key not in self.spells and not record.retired
        }

    def writable_levels(self, lang: str) -> set[int]:
        """Return the levels at which a language has a name to write when no book is chosen."""
        return {
            spell.level
            for key, spell in self.spells.items()
            if self.live_name(lang, key)
            and is_default(key, spell.level, own=spell.source != Source.BUNDLE)
        }

    def catalogue(self, *, permanent_only: bool = False) -> Catalogue:
        """Return what visitors can read and write, or with `permanent_only` write safely."""
        names = defaultdict(list)
        # Sorted, so that the result does not depend on the order in which names were added.
        for name in sorted(self.used):
            spell, status = self.spells[name.key], self.status(name.lang)
            permanent = self.is_permanent(name)
            if status == Status.DRAFT and not permanent:
                continue
            offered = status == Status.PUBLISHED and (permanent or not permanent_only)
            live = offered and self.is_live(name)
            names[name.lang].append(
                Name(name.text, spell.level, spell.school.lower(), spell.name, live)
            )
        own = {spell.name for spell in self.spells.values() if spell.source != Source.BUNDLE}
        drafts = [lang for lang in names if self.status(lang) == Status.DRAFT]
        return Catalogue(with_books(names, own), unlisted=drafts)

    def public(self) -> "Records":
        """Return a copy without draft languages and hidden names."""
        hidden = {name for name, row in self.names.items() if row.hidden and not self.is_live(name)}
        languages = {
            code: row for code, row in self.languages.items() if row.status != Status.DRAFT
        }
        spells = {
            key: spell
            for key, spell in self.spells.items()
            if UsedName(ENGLISH, spell.name, key) not in hidden
        }

        def is_shown(name: UsedName) -> bool:
            is_listed = name.lang == ENGLISH or name.lang in languages
            return is_listed and name.key in spells and name not in hidden

        translations = {
            (lang, key): row
            for (lang, key), row in self.translations.items()
            if is_shown(UsedName(lang, row.tran, key))
        }
        names = {name: row for name, row in self.names.items() if is_shown(name)}
        return Records(languages, spells, translations, names)
