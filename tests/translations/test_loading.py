"""Restarts and upgrades of the bundled data."""

import shutil

import pytest

import codec
from tests.translations.helpers import (
    database,
    import_file,
    name_of,
    revert_latest,
    sheet,
    translate,
)
from translations import models
from translations.core.bundled import DATA_DIR, bundled_catalogue
from translations.core.rules.overview import LanguageSummary
from translations.core.rules.warnings import find_warnings
from translations.current import current_catalogue, current_records
from translations.services.revisions import load_bundled

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


@pytest.fixture
def upgrade(tmp_path):
    """Load a later release, in which these spells have other French names, or none."""

    def load(**names):
        shutil.copytree(DATA_DIR, tmp_path, dirs_exist_ok=True)
        lines = (tmp_path / "fr.tsv").read_text("utf-8").splitlines()
        lines = [line for line in lines if line.partition("\t")[0] not in names]
        lines += [f"{orig}\t{tran}" for orig, tran in names.items() if tran]
        (tmp_path / "fr.tsv").write_text("\n".join(lines), "utf-8")
        load_bundled(tmp_path)

    return load


@pytest.fixture
def corrected(tmp_path):
    """The folder of a later release, which has renamed Wish in French and Gate in English."""
    shutil.copytree(DATA_DIR, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.glob("*.tsv"):
        text = path.read_text("utf-8").replace("\nGate\t", "\nGreat Gate\t")
        path.write_text(text.replace("\nWish\tSouhait\n", "\nWish\tGrand vœu\n"), "utf-8")
    append(tmp_path / "retired.tsv", "Great Gate\ten\tGate", "Wish\tfr\tSouhait")
    return tmp_path


def append(path, *lines):
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)


def test_a_restart_costs_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        load_bundled()


def test_bundled_languages_are_marked_and_have_no_warnings():
    records = current_records()
    assert find_warnings(records, records.used) == []
    for code in ("en", *records.languages):
        summary = LanguageSummary(records, code)
        assert (summary.empty_levels, summary.reviewed) == ([], 0)
        assert summary.model_translated == (0 if code == "en" else summary.named)


def test_an_upgrade_changes_untouched_rows_and_keeps_the_old_names_readable(upgrade):
    old = {name_of("fr", "wish"), name_of("fr", "gate")}
    upgrade(Wish="Grand vœu", Gate="")
    assert (name_of("fr", "wish"), name_of("fr", "gate")) == ("Grand vœu", "")
    assert {name.text for name in current_catalogue().names("fr") if not name.live} == old


def test_an_upgrade_leaves_whatever_people_decided(upgrade):
    translate("fr", "wish", "Désir")
    translate("fr", "gate", "")
    translate("fr", "light", name_of("fr", "light"))
    import_file(sheet("fr,Shield,Écu", f"fr,Fly,{name_of('fr', 'fly')}"))
    decided = current_records().translations
    upgrade(Wish="Un", Gate="Deux", Light="Trois", Shield="", Fly="Cinq")
    assert current_records().translations == decided


def test_a_bundled_name_that_clashes_with_the_sites_own_is_left_out(upgrade, caplog):
    wish = name_of("fr", "wish")
    translate("fr", "light", "Étincelle vive")
    upgrade(Wish="Étincelle vive", Gate="Grande porte")
    assert (name_of("fr", "wish"), name_of("fr", "gate")) == (wish, "Grande porte")
    assert "left out" in caplog.text


def test_an_upgrade_never_empties_a_level(upgrade):
    upgrade(**{spell.name: "" for _, spell in current_records().live_spells() if spell.level == 9})
    assert sum(name.level == 9 for name in current_catalogue().written_names("fr")) == 1


def test_a_reverted_upgrade_stays_reverted(upgrade):
    wish = name_of("fr", "wish")
    upgrade(Wish="Grand vœu")
    revert_latest()
    upgrade(Wish="Grand vœu", Gate="Grande porte")
    assert name_of("fr", "wish") == wish


@pytest.mark.parametrize(
    ("lang", "old", "new"), [("fr", "Souhait", "Grand vœu"), ("en", "Gate", "Great Gate")]
)
def test_a_release_reads_a_name_that_it_has_corrected_but_writes_the_new_one(
    corrected, lang, old, new
):
    message, later = b"c" * 200, bundled_catalogue(corrected)
    printed = codec.encode(message, lang, seed=1)
    written = codec.encode(message, lang, seed=1, catalogue=later).split("  ")
    assert old in printed.split("  ")
    assert codec.decode(printed, catalogue=later) == message
    assert (old in written, new in written) == (False, True)


@pytest.mark.parametrize("site", ["new", "upgraded"])
def test_any_site_has_a_releases_names_whether_live_or_retired(corrected, site):
    if site == "new":
        for model in (models.Translation, models.UsedName, models.Spell, models.CatalogueState):
            model.objects.all().delete()
    load_bundled(corrected)
    for lang in bundled_catalogue().languages:
        assert current_catalogue().names(lang) == bundled_catalogue(corrected).names(lang)


def test_a_spell_that_a_release_renames_keeps_its_curators_translation(corrected):
    translate("fr", "gate", "Huis")
    load_bundled(corrected)
    assert (name_of("en", "gate"), name_of("fr", "gate")) == ("Great Gate", "Huis")


def test_a_bundled_name_that_gives_way_to_a_curators_is_still_read(corrected):
    translate("fr", "wish", "Désir")
    load_bundled(corrected)
    assert name_of("fr", "wish") == "Désir"
    assert codec.decode("Lumière  Lumière  Grand vœu", catalogue=current_catalogue()) == b"\x09"


def test_a_new_bundled_spells_names_never_take_the_level_of_the_sites_namesake(corrected, caplog):
    import_file(database([("Tidy Up", 1, "")]))
    append(corrected / "spells.tsv", "Tidy Up\t2\tConjuration\tphb\t\tyes")
    append(corrected / "fr.tsv", "Tidy Up\tRangement")
    load_bundled(corrected)
    assert "Rangement" not in {name.text for name in current_catalogue().names("fr")}
    assert "Tidy Up is level 1" in caplog.text


def test_a_bundled_name_that_would_give_the_sites_scrolls_a_second_reading_is_left_out(
    upgrade, caplog
):
    translate("fr", "light", "Zig")
    translate("fr", "shield", "Zag")
    upgrade(Wish="Zigzag", Gate="Grande porte")
    assert (name_of("fr", "wish"), name_of("fr", "gate")) == ("Souhait", "Grande porte")
    assert codec.decode("Zig Zag Zag", catalogue=current_catalogue()) == bytes([11])
    assert "“Zigzag” would read as “Zig” + “Zag”" in caplog.text


def test_an_unmatched_row_that_clashes_does_not_keep_a_new_spell_out(corrected, caplog):
    import_file(sheet(f"fr,Tidy Up,{name_of('fr', 'light')}", "de,Tidy Up,Aufräumen"))
    append(corrected / "spells.tsv", "Tidy Up\t2\tConjuration\tphb\t\tyes")
    load_bundled(corrected)
    names = [name_of(lang, "tidyup") for lang in ("en", "fr", "de")]
    assert names == ["Tidy Up", "", "Aufräumen"]
    assert "is the name of Light" in caplog.text


def test_a_name_of_the_sites_own_becomes_permanent_when_a_release_bundles_it(upgrade):
    translate("fr", "wish", "Grand vœu")
    upgrade(Wish="Grand vœu")
    translate("fr", "wish", "Désir")
    assert "Grand vœu" in {name.text for name in current_catalogue().names("fr")}


def test_a_site_keeps_its_own_namesakes_of_the_playtest_spells(tmp_path):
    shutil.copytree(DATA_DIR, tmp_path, dirs_exist_ok=True)
    lines = (tmp_path / "spells.tsv").read_text("utf-8").splitlines(keepends=True)
    (tmp_path / "spells.tsv").write_text("".join(x for x in lines if "\tua\t" not in x), "utf-8")
    for model in (models.Translation, models.UsedName, models.Spell, models.CatalogueState):
        model.objects.all().delete()
    load_bundled(tmp_path)
    import_file(database([("Intellect Fortress", 3, ""), ("Ego Whip", 4, "")]))
    written = {(name.text, name.level) for name in current_catalogue().written_names("en")}

    load_bundled()
    catalogue = current_catalogue()
    assert {(name.text, name.level) for name in catalogue.written_names("en")} == written
    assert codec.decode("Virtue (UA)  Ego Whip  Intellect Fortress", catalogue=catalogue) == b"+"
