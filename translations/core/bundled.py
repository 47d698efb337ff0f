"""The catalogue that ships with basednd, read from the tab-separated files in `data/`."""

import csv
import hashlib
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from translations.core.books import SITE, SRDS
from translations.core.catalogue import ENGLISH, Catalogue, Name
from translations.core.letters import fold

DATA_DIR = Path(__file__).parents[1] / "data"
SPELLS_FILE = DATA_DIR / "spells.tsv"
RETIRED_FILE = DATA_DIR / "retired.tsv"
# Converted from Simplified Chinese by a program, rather than translated.
CONVERTED_LANGUAGES = ("zh-hant",)


class BundledSpell(NamedTuple):
    """A row of `spells.tsv`, whose columns the data's README explains."""

    name: str
    level: int
    school: str
    books: frozenset[str]
    srd_name: str
    default: bool


class RetiredName(NamedTuple):
    """A name, other than its present one, for the spell whose English name is `orig`."""

    orig: str
    lang: str
    name: str


class Bundle(NamedTuple):
    spells: Sequence[BundledSpell]
    translations: Mapping[str, Mapping[str, str]]
    retired: Sequence[RetiredName] = ()


def bundled_spells(folder: Path = DATA_DIR) -> list[BundledSpell]:
    return [
        BundledSpell(
            row["name"],
            int(row["level"]),
            row["school"],
            frozenset(row["books"].split()),
            row["srd_name"],
            row["default"] == "yes",
        )
        for row in _rows(folder / SPELLS_FILE.name)
    ]


def bundled_translations(folder: Path = DATA_DIR) -> dict[str, dict[str, str]]:
    """Return `{language: {English name: translated name}}`."""
    return {
        path.stem: {row["orig"]: row["tran"] for row in _rows(path)}
        for path in sorted(folder.glob("*.tsv"))
        if path.name not in (SPELLS_FILE.name, RETIRED_FILE.name)
    }


def read_bundle(folder: Path = DATA_DIR) -> Bundle:
    """Return all the data. The SRD's short names count as retired."""
    spells = bundled_spells(folder)
    retired = [RetiredName(**row) for row in _rows(folder / RETIRED_FILE.name)]
    retired += (RetiredName(each.name, ENGLISH, each.srd_name) for each in spells if each.srd_name)
    return Bundle(spells, bundled_translations(folder), retired)


def bundle_digest(folder: Path = DATA_DIR) -> str:
    """Return a digest that changes whenever the files do."""
    files = (path.name.encode() + path.read_bytes() for path in sorted(folder.glob("*.tsv")))
    return hashlib.sha256(b"\0".join(files)).hexdigest()


@cache
def bundled_catalogue(folder: Path = DATA_DIR) -> Catalogue:
    bundle = read_bundle(folder)
    spells = {spell.name: spell for spell in bundle.spells}
    names = defaultdict(list)

    def add(orig: str, lang: str, text: str, *, live: bool) -> None:
        names[lang].append(Name(text, spells[orig].level, spells[orig].school.lower(), orig, live))

    english = {name: name for name in spells}
    for lang, texts in {ENGLISH: english, **bundle.translations}.items():
        for orig, text in texts.items():
            add(orig, lang, text, live=True)
    for retired in bundle.retired:
        add(*retired, live=False)
    return Catalogue(with_books(names))


def with_books(
    names: Mapping[str, Sequence[Name]], own: Container[str] = ()
) -> dict[str, list[Name]]:
    """Return the names with the `books` and `default` that the bundled data gives their spells.

    A spell is recognised by its level and any English name that it has had. `own` has the English
    names of the spells that were imported, added or edited.
    """
    english = names.get(ENGLISH, ())
    spells = {
        name.english: spell
        for name in english
        if (spell := find_bundled_spell(fold(name.text), name.level))
    }
    live = spells.keys() & {name.english for name in english if name.live}
    # The live spells that have the SRD's name beside their own.
    shortened = {
        name.english: name
        for name in english
        if not name.live and name.english in live and name.text == spells[name.english].srd_name
    }

    def described(lang: str, name: Name) -> Name:
        if (spell := spells.get(name.english)) is None:
            return name
        books, is_live, default = spell.books, name.live, spell.default
        if not default and name.english in own:
            books, default = books | {SITE}, True
        if lang == ENGLISH and name.english in shortened:
            if name is shortened[name.english]:
                books, is_live, default = books & SRDS, True, False
            else:
                books -= SRDS
        return Name(name.text, name.level, name.school, name.english, is_live, books, default)

    return {lang: [described(lang, name) for name in names[lang]] for lang in names}


def is_default(key: str, level: int, *, own: bool) -> bool:
    """Say whether the spell whose name has these letters is written when no book is chosen."""
    spell = find_bundled_spell(key, level)
    return own or spell is None or spell.default


def find_bundled_spell(letters: str, level: int) -> BundledSpell | None:
    return _spells_by_letters_and_level().get((letters, level))


@cache
def _spells_by_letters_and_level() -> dict[tuple[str, int], BundledSpell]:
    return {(fold(spell.name), spell.level): spell for spell in bundled_spells()}


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        lines = (line for line in file if not line.startswith("#"))
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
