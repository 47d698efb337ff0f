"""Which names each choice of books writes."""

import pytest

import codec
from codec.core.options import ScrollOptions
from codec.core.writing import names_to_write
from tests.translations.helpers import database, editing, import_file, name_of, sheet
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import Catalogue, Name
from translations.core.rules import edits
from translations.current import current_catalogue


def written(catalogue, *books, lang="en"):
    return {name.text for name in catalogue.written_names(lang, books)}


def test_without_books_the_newer_spells_and_short_names_are_not_written():
    names = written(bundled_catalogue())
    assert len(names) == 472
    assert {"Melf's Acid Arrow", "Gift of Gab"} <= names
    assert not {"Acid Arrow", "Starry Wisp", "Summon Beast"} & names
    assert "Poussière d'étoile" not in written(bundled_catalogue(), lang="fr")


@pytest.mark.parametrize(
    ("books", "name"),
    [
        (["srd"], "Acid Arrow"),
        (["srd24", "xge"], "Acid Arrow"),
        (["phb"], "Melf's Acid Arrow"),
        (["srd", "phb24"], "Melf's Acid Arrow"),
    ],
)
def test_a_short_name_is_written_when_only_an_srd_has_the_spell(books, name):
    assert written(bundled_catalogue(), *books) & {"Acid Arrow", "Melf's Acid Arrow"} == {name}


def test_other_languages_keep_to_the_books_too():
    names = written(bundled_catalogue(), "srd24", lang="fr")
    assert len(names) == 339
    assert {"Flèche acide de Melf", "Poussière d'étoile"} <= names
    assert "Esprit faible" not in names


def drawn(lang="en", **options):
    return set(codec.encode(b"the quick fox 90 " * 900, lang, seed=1, **options).split("  "))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_letters_keeps_to_the_core_unless_books_are_chosen(lang):
    core = written(bundled_catalogue(), "core", lang=lang)
    assert len(core) == 300
    assert drawn(lang, alphabet="letters") == drawn(lang, alphabet="letters", books="core") <= core
    assert drawn(lang, alphabet="letters", books="phb") - core
    assert drawn(lang) - core


def test_letters_goes_beyond_the_core_only_at_a_level_that_lacks_it():
    names = bundled_catalogue().names("en")
    catalogue = Catalogue({"en": [n for n in names if n.level != 1 or "core" not in n.books]})
    beyond = drawn(alphabet="letters", catalogue=catalogue) - written(catalogue, "core")
    assert {name.level for name in names if name.text in beyond} == {1}


def test_decoys_go_beyond_the_core_where_a_scroll_does():
    spells = [name for name in bundled_catalogue().names("en") if name.text in ("Gust", "Shield")]
    decoys = names_to_write(bundled_catalogue(), ScrollOptions(alphabet="letters"), spells)
    assert {name.level for name in decoys if "core" not in name.books} == {0}


def test_playtest_spells_are_always_read_and_written_only_when_chosen():
    assert codec.decode("Virtue (UA)  Intellect Fortress  Cause Fear (UA)") == bytes([51])
    playtest = written(bundled_catalogue(), "ua")
    assert "Intellect Fortress" in playtest
    assert not playtest & (written(bundled_catalogue()) | written(bundled_catalogue(), "tce"))


@pytest.mark.django_db
def test_the_page_of_intellect_fortress_explains_its_level(client):
    assert "prints it at level 3" in client.get("/spells/intellectfortress/").text


def test_a_choice_of_books_may_lack_levels():
    assert bundled_catalogue().missing_levels("en", ["tce"]) == (8,)
    assert bundled_catalogue().missing_levels("en", ["tce", "srd"]) == ()


def test_only_books_with_spells_are_offered():
    assert "site" not in bundled_catalogue().books
    assert Catalogue({"en": [Name("Light", 0)]}).books == ("site",)


@pytest.mark.django_db
def test_a_new_site_has_the_bundled_names_and_books():
    for lang in bundled_catalogue().languages:
        assert current_catalogue().names(lang) == bundled_catalogue().names(lang)


@pytest.mark.django_db
def test_imported_spells_that_no_book_prints_are_the_sites_own():
    import_file(database([("Tidy Up", 1, ""), ("Wish", 9, "")]))
    assert written(current_catalogue(), "site") == {"Tidy Up"}
    assert "Tidy Up" in written(current_catalogue()) - written(current_catalogue(), "phb")


@pytest.mark.django_db
def test_a_renamed_spell_keeps_its_books_and_a_retired_one_leaves_them():
    with editing() as draft:
        edits.edit_spell(draft, "wish", name="Desire", level=9, school="", retired=False)
        edits.edit_spell(
            draft, "melfsacidarrow", name="Melf's Acid Arrow", level=2, school="", retired=True
        )
    names = written(current_catalogue(), "srd")
    assert names & {"Wish", "Desire", "Acid Arrow", "Melf's Acid Arrow"} == {"Desire"}


@pytest.mark.django_db
def test_a_short_name_matches_in_a_sheet():
    import_file(sheet("fr,Acid Arrow,Flèche acide"))
    assert name_of("fr", "melfsacidarrow") == "Flèche acide"
