"""The facts about `translations/data/` that scrolls rely on."""

import random
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import pytest

from codec.core.reading import read
from tests.translations.helpers import find_ambiguity
from translations.core.books import BOOKS, SITE
from translations.core.bundled import (
    DATA_DIR,
    RETIRED_FILE,
    SPELLS_FILE,
    bundled_catalogue,
    bundled_spells,
    bundled_translations,
)
from translations.core.catalogue import LEVELS, SCHOOLS
from translations.core.letters import fold

RELEASED_NAMES = Path(__file__).with_name("released_names.tsv")
HEADERS = {
    SPELLS_FILE: ["name", "level", "school", "books", "srd_name", "default"],
    RETIRED_FILE: ["orig", "lang", "name"],
}
TRANSLATED = sorted(bundled_translations())
LANGUAGES = bundled_catalogue().languages

each_file = pytest.mark.parametrize("path", sorted(DATA_DIR.glob("*.tsv")), ids=lambda p: p.name)
each_language = pytest.mark.parametrize("lang", LANGUAGES)


def rows_of(path):
    """Read a file without the loader, which would hide repeated rows and stray columns."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def names_and_levels(*langs):
    return [(name.text, name.level) for lang in langs for name in bundled_catalogue().names(lang)]


def names_at_two_levels(pairs):
    levels = defaultdict(set)
    for text, level in pairs:
        levels[fold(text)].add(level)
    return {letters: found for letters, found in levels.items() if len(found) > 1}


@pytest.fixture(scope="module")
def reference(shared):
    uri = (shared / "basednd" / "spells.db").as_uri()
    with closing(sqlite3.connect(f"{uri}?mode=ro", uri=True)) as database:
        yield database


@pytest.fixture(scope="module")
def reference_levels(reference):
    return dict(reference.execute("SELECT name, level FROM spell"))


@pytest.fixture(scope="module")
def reference_chinese(reference):
    return reference.execute("SELECT orig, tran FROM i18n WHERE lang = 'zh'").fetchall()


@each_file
def test_file_is_a_plain_table(path):
    header, *rows = rows_of(path)
    text = path.read_bytes().decode()

    assert header == HEADERS.get(path, ["orig", "tran"])
    assert [row for row in rows if len(row) != len(header)] == []
    assert "\r" not in text
    assert unicodedata.is_normalized("NFC", text)


@each_file
def test_file_lists_each_spell_once_in_order(path):
    # Only retired names may be several to a spell.
    width = 3 if path == RETIRED_FILE else 1
    entries = ["\t".join(row[:width]) for row in rows_of(path)[1:]]

    assert entries == sorted(set(entries), key=str.casefold)


def test_there_are_at_least_450_spells_of_every_level_and_school():
    spells = bundled_spells()

    assert len(spells) >= 450
    assert {spell.level for spell in spells} == set(LEVELS)
    assert {spell.school for spell in spells} == {*map(str.capitalize, SCHOOLS), "Psionic"}


def test_each_book_has_its_number_of_spells():
    counts = Counter(book for spell in bundled_spells() for book in spell.books)

    # Tasha's Cauldron has 21, with Intellect Fortress.
    assert counts == {
        **{"srd": 319, "srd24": 339, "phb": 361, "phb24": 391, "xge": 95, "tce": 20},
        **{"core": 300, "ai": 7, "ggr": 1, "llk": 3, "ua": 49},
    }


def test_the_core_is_what_four_books_print_under_one_name():
    for spell in bundled_spells():
        is_core = spell.books >= {"srd", "srd24", "phb", "phb24"} and not spell.srd_name
        assert ("core" in spell.books) == is_core, spell.name


@pytest.mark.parametrize(("book", "version"), [("srd", "5.1"), ("srd24", "5.2")])
def test_an_srd_is_written_with_exactly_its_own_names_and_levels(shared, book, version):
    printed = rows_of(shared / "basednd" / "public" / f"srd-{version}.tsv")
    written = bundled_catalogue().written_names("en", [book])

    assert {fold(name.text): name.level for name in written} == {
        fold(name): int(level) for name, level, _ in printed
    }


def test_readme_explains_every_book_and_credits_the_srd():
    readme = (DATA_DIR / "README.md").read_text(encoding="utf-8")

    assert {book for book in BOOKS if f"| `{book}` |" not in readme} == {SITE}
    assert "creativecommons.org/licenses/by/4.0" in readme


@pytest.mark.parametrize("lang", TRANSLATED)
def test_language_opens_by_saying_that_a_model_translated_it(lang):
    first_line = (DATA_DIR / f"{lang}.tsv").read_text(encoding="utf-8").splitlines()[0]

    assert first_line.startswith("#")
    assert "model-translated and unreviewed" in first_line


@pytest.mark.parametrize("lang", TRANSLATED)
def test_language_covers_the_core_books_and_names_only_known_spells(lang):
    spells = bundled_spells()
    core = {spell.name for spell in spells if spell.books & {"phb", "phb24", "tce"}}

    assert core <= set(bundled_translations()[lang]) <= {spell.name for spell in spells}


@pytest.mark.parametrize("lang", ["zh", "zh-hant"])
def test_every_published_spell_has_a_chinese_name(lang):
    published = {spell.name for spell in bundled_spells() if "ua" not in spell.books}
    assert set(bundled_translations()[lang]) == published


def test_every_language_can_be_written():
    assert bundled_catalogue().writable_languages == LANGUAGES
    assert LANGUAGES == ("en", "de", "es", "fr", "ja", "zh", "zh-hant")


@each_language
def test_names_are_short_with_letters_and_only_single_spaces(lang):
    texts = [text for text, _ in names_and_levels(lang)]

    assert [text for text in texts if not fold(text) or not text.isprintable()] == []
    assert [text for text in texts if text != " ".join(text.split())] == []
    assert max(map(len, texts)) <= 100


@each_language
def test_no_two_spells_share_a_name(lang):
    uses = Counter(fold(text) for text, _ in names_and_levels(lang))

    assert [letters for letters, count in uses.items() if count > 1] == []


@each_language
def test_names_run_together_have_one_reading(lang):
    assert find_ambiguity(fold(text) for text, _ in names_and_levels(lang)) is None


@each_language
@pytest.mark.parametrize("separator", ["  ", " ", ""])
def test_every_name_is_read_and_its_language_detected(lang, separator):
    names = names_and_levels(lang)
    zero, _ = names[0]
    scroll = separator.join(word for text, _ in names for word in (zero, zero, text))

    assert read(scroll, None, bundled_catalogue())[:2] == (bytes(level for _, level in names), lang)


def test_no_name_has_another_level_in_another_language():
    assert names_at_two_levels(names_and_levels(*LANGUAGES)) == {}


@each_language
def test_released_names_keep_their_levels_and_new_names_are_recorded(lang):
    released = {
        (fold(text), int(level))
        for code, level, *texts in rows_of(RELEASED_NAMES)
        if code == lang
        for text in texts
    }
    bundled = {(fold(text), level) for text, level in names_and_levels(lang)}

    assert released - bundled == set(), "printed scrolls use these names"
    assert bundled - released == set(), f"add these names to {RELEASED_NAMES.name}"


def test_reference_implementation_knows_each_default_name_at_our_level(reference_levels):
    ours = {spell.name: spell.level for spell in bundled_spells() if spell.default}

    assert ours == {name: reference_levels.get(name) for name in ours}


def test_the_playtest_spells_complete_the_references_list(reference_levels):
    ours = {
        each.name: each.level for each in bundled_spells() if each.default or "ua" in each.books
    }

    assert ours == reference_levels


@pytest.mark.parametrize("separator", ["  ", " ", ""])
def test_the_references_english_scrolls_read_with_no_import(reference_levels, separator):
    dice, by_level = random.Random(1), defaultdict(list)
    for name, level in reference_levels.items():
        by_level[str(level)].append(name)
    for _ in range(100):
        data = dice.randbytes(30)
        names = [dice.choice(by_level[digit]) for byte in data for digit in f"{byte:03}"]
        assert read(separator.join(names), None, bundled_catalogue()).data == data


def test_no_name_has_another_level_in_the_reference_file(reference_levels, reference_chinese):
    levels = {fold(name): level for name, level in reference_levels.items()}
    chinese = [
        (tran, levels[fold(orig)]) for orig, tran in reference_chinese if fold(orig) in levels
    ]
    theirs = [*reference_levels.items(), *chinese]

    assert len(chinese) == 338
    assert names_at_two_levels([*names_and_levels(*LANGUAGES), *theirs]) == {}


def test_names_run_together_have_one_reading_after_importing_the_reference_file(
    reference_levels, reference_chinese
):
    # Our names stay readable after an import, so both sets are in use at once.
    imported = {"en": list(reference_levels), "zh": [tran for _, tran in reference_chinese]}

    for lang, theirs in imported.items():
        ours = [text for text, _ in names_and_levels(lang)]
        assert find_ambiguity(map(fold, [*ours, *theirs])) is None
