"""A name is permanent from the moment a scroll may hold it, and not before."""

import threading
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

import codec
from codec import services
from codec.core.options import ScrollOptions
from tests.threads import in_threads
from tests.translations.helpers import (
    ITALIAN,
    database,
    editing,
    import_file,
    italian,
    name_of,
    revert_latest,
    sheet,
    translate,
    write_scroll,
)
from translations import models
from translations.core.rules import edits
from translations.core.rules.problems import CatalogueError, RefusedError, UnconfirmedError
from translations.core.rules.records import UsedName
from translations.current import current_catalogue, current_records, public_records
from translations.models import Revision
from translations.services import permanence, revisions
from translations.services.permanence import records_for_database

pytestmark = pytest.mark.django_db

MESSAGE = b"c" * 200


def site_scroll(lang, message=MESSAGE):
    return services.write_scroll(message, ScrollOptions(lang), seed=1).text


def permanent(lang):
    return {name.text for name in current_records().names if name.lang == lang}


def readable(lang):
    return {name.text for name in current_catalogue().names(lang)}


def decodes(scroll):
    return codec.decode(scroll, catalogue=current_catalogue()) == MESSAGE


def add_spell(name, level):
    with editing() as draft:
        edits.add_spell(draft, name, level, "")


def change_spell(key, name, level):
    with editing() as draft:
        edits.edit_spell(draft, key, name=name, school="", retired=False, level=level)


@pytest.fixture
def full_disk(monkeypatch):
    def fill():
        def write_rows(rows):
            raise OperationalError("database or disk is full")

        monkeypatch.setattr(revisions, "write_rows", write_rows)

    return fill


@pytest.mark.parametrize(
    "undo",
    [
        revert_latest,
        lambda: translate("de", "firebolt", ""),
        lambda: translate("de", "firebolt", "Flammenpfeilchen"),
        lambda: import_file(sheet("de,Fire Bolt,Flammenpfeilchen"), overwrite=True),
    ],
)
def test_a_slip_that_no_scroll_holds_leaves_no_trace(undo):
    translate("de", "firebolt", "Großer Feuerball")
    write_scroll("fr")
    undo()
    assert "Großer Feuerball" not in readable("de")
    translate("de", "fireball", "Großer Feuerball")
    assert name_of("de", "fireball") == "Großer Feuerball"


@pytest.mark.parametrize(
    "use",
    [lambda: write_scroll("de", b"a"), records_for_database, lambda: records_for_database("de")],
)
def test_a_scroll_or_a_spells_db_makes_a_live_name_permanent(use):
    translate("de", "firebolt", "Großer Feuerball")
    use()
    revert_latest()
    assert "Großer Feuerball" in readable("de")
    with pytest.raises(RefusedError, match=r"(?s)Nothing was changed.*choose another"):
        translate("de", "fireball", "Großer Feuerball")


def test_a_preview_records_only_the_names_that_its_scroll_holds(client):
    import_file(italian())
    response = client.post(reverse("codec:preview"), {"text": "a", "lang": "it"})
    assert "Voto" in response.text
    assert permanent("it") == {"Luce", "Voto", "Segno"}


def test_the_example_for_a_language_of_the_sites_own_is_in_english_and_records_nothing(client):
    import_file(italian())
    response = client.post(reverse("codec:preview"), {"text": "", "lang": "it"})
    assert '<span lang="en">' in response.text
    assert 'lang="it"' not in response.text
    assert permanent("it") == set()


def test_a_change_of_language_records_only_the_names_that_it_shows():
    import_file(italian())
    assert services.rewrite_scroll("Light  Wish  Wish", "en", "it") == "Luce  Voto  Voto"
    assert permanent("it") == {"Luce", "Voto"}


def test_a_scroll_that_is_refused_records_nothing(settings):
    import_file(italian())
    settings.BASEDND_MAX_SCROLL_BYTES = 10
    with pytest.raises(codec.ScrollError, match="limit"):
        site_scroll("it")
    assert permanent("it") == set()


def test_a_name_whose_level_changed_since_it_was_drawn_is_not_kept():
    add_spell("Frost Nova", 2)
    drawn = [name for name in current_catalogue().names("en") if name.text == "Frost Nova"]
    change_spell("frostnova", "Frost Nova", 3)
    assert not permanence.keep_names("en", drawn)
    assert "Frost Nova" not in permanent("en")


def test_a_bundled_name_is_permanent_before_any_scroll():
    light = name_of("fr", "light")
    translate("fr", "light", "Petite lueur")
    with pytest.raises(RefusedError, match="was once the name of Light"):
        translate("fr", "wish", light)


def test_scrolls_cost_one_write_for_each_change_of_the_catalogue():
    translate("fr", "wish", "Grand vœu")
    revisions_before = Revision.objects.count()
    assert "Grand vœu" in site_scroll("fr")
    with CaptureQueriesContext(connection) as queries:
        for lang in ("fr", "en", "fr"):
            site_scroll(lang)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert Revision.objects.count() == revisions_before


def test_a_record_that_was_rolled_back_is_made_again():
    translate("fr", "wish", "Grand vœu")
    with transaction.atomic():
        site_scroll("fr")
        transaction.set_rollback(True)
    scroll = site_scroll("fr")
    revert_latest()
    assert "Grand vœu" in scroll
    assert decodes(scroll)


def test_only_permanent_names_are_written_when_nothing_can_be_recorded(full_disk, monkeypatch):
    translate("fr", "wish", "Grand vœu")
    full_disk()
    scroll = site_scroll("fr")
    with pytest.raises(CatalogueError, match="Nothing was exported"):
        records_for_database("fr")
    monkeypatch.undo()
    revert_latest()
    assert "Grand vœu" not in scroll
    assert decodes(scroll)


def test_a_language_with_no_permanent_name_is_not_written_when_nothing_can_be_recorded(full_disk):
    import_file(italian())
    full_disk()
    with pytest.raises(codec.OptionError):
        site_scroll("it")


def test_an_unused_spell_can_change_its_level_and_give_up_its_name():
    add_spell("Frost Nova", 2)
    translate("fr", "frostnova", "Nova de givre")
    change_spell("frostnova", "Ice Nova", 3)
    add_spell("Frost Nova", 4)
    levels = {
        name.text: name.level for lang in ("en", "fr") for name in current_catalogue().names(lang)
    }
    assert (levels["Ice Nova"], levels["Nova de givre"], levels["Frost Nova"]) == (3, 3, 4)


def test_an_unused_spell_goes_when_it_is_reverted():
    before = current_records().spells
    add_spell("Frost Nova", 2)
    revert_latest()
    assert current_records().spells == before
    add_spell("Frost Nova", 3)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_scroll_in_any_language_fixes_a_spells_level(lang):
    add_spell("Frost Nova", 2)
    translate("fr", "frostnova", "Nova de givre")
    write_scroll(lang)
    with pytest.raises(RefusedError, match="cannot become level 3"):
        change_spell("frostnova", "Frost Nova", 3)
    with pytest.raises(RefusedError, match="Retire it instead"), editing() as draft:
        edits.delete_spell(draft, "frostnova")


def test_a_change_of_level_must_not_split_a_shared_name():
    add_spell("Frost Nova", 9)
    translate("fr", "frostnova", name_of("fr", "wish"))
    with pytest.raises(RefusedError, match="is the name of Wish"):
        change_spell("frostnova", "Frost Nova", 3)


def test_a_sheet_that_was_one_row_out_is_put_right_by_its_correction():
    import_file(italian([*ITALIAN[1:], ITALIAN[0]]))
    import_file(italian())
    assert [name.text for name in current_catalogue().names("it")] == ITALIAN


def test_an_unused_first_import_is_reverted_without_trace():
    import_file(italian(lang="sp"))
    assert "sp" in current_catalogue().writable_languages
    revert_latest(confirmation="")
    assert "sp" not in {*current_records().languages, *current_catalogue().languages}


def test_reverting_a_used_first_import_withdraws_the_language():
    import_file(italian(lang="sp"))
    scroll = write_scroll("sp")
    with pytest.raises(UnconfirmedError, match="withdrawn") as asked:
        revert_latest(confirmation="")
    revert_latest(confirmation=asked.value.confirmation)
    assert "sp" not in current_catalogue().writable_languages
    assert decodes(scroll)
    revert_latest()
    assert "sp" in current_catalogue().writable_languages


@pytest.mark.parametrize("undo", [revert_latest, lambda: translate("fr", "wish", "Envie")])
def test_a_spells_dbs_names_are_permanent_from_the_import(undo):
    rows = [("fr", "Wish", "Grand vœu"), ("fr", "Wish", "Désir"), ("fr", "Tidy Up", "Ménage")]
    report = import_file(database([("Tidy Up", 1, "")], rows))
    assert "from a spells.db: 4." in " ".join(report.summary())
    undo()
    catalogue = current_catalogue()
    assert codec.decode("Ménage  Désir  Grand vœu", catalogue=catalogue) == bytes([199])
    assert codec.decode("Light  Light  Tidy Up", catalogue=catalogue) == bytes([1])


def test_a_spells_db_that_agrees_with_a_new_name_makes_it_permanent():
    translate("fr", "wish", "Vœu d'or")
    import_file(database([], [("fr", "Wish", "Vœu d’or")]))
    assert permanent("fr") & {"Vœu d'or", "Vœu d’or"} == {"Vœu d'or"}


def test_a_draft_language_is_left_out_of_a_spells_db_unless_it_is_asked_for(curator):
    with editing(curator) as draft:
        edits.start_language(draft, "it")
    import_file(italian())
    assert "it" not in records_for_database().languages
    assert "it" not in current_catalogue().languages
    records_for_database("it")
    assert readable("it") == set(ITALIAN)
    assert "it" not in current_catalogue().writable_languages
    assert "it" not in current_catalogue().listed_languages
    assert codec.decode("Luce  Voto  Segno", catalogue=current_catalogue()) == b"a"


def test_a_hidden_name_still_decodes():
    translate("fr", "wish", "Vilain mot")
    scroll = write_scroll("fr")
    name = UsedName("fr", "Vilain mot", "wish")
    with pytest.raises(RefusedError, match="Replace it first"), editing() as draft:
        edits.hide_name(draft, name)
    translate("fr", "wish", "Grand vœu")
    with editing() as draft:
        edits.hide_name(draft, name)
    assert "Vilain mot" in scroll
    assert decodes(scroll)
    assert public_records().search("vilain mot") == set()
    revert_latest()
    assert public_records().search("vilain mot") == {"wish"}


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_revert_that_overtakes_an_encode_keeps_its_name_out_of_the_scroll(monkeypatch):
    def overtaken():
        in_threads(revert_latest)
        return revisions.locked_draft()

    translate("fr", "wish", "Grand vœu")
    monkeypatch.setattr(permanence, "locked_draft", overtaken)
    scroll = site_scroll("fr")
    assert name_of("fr", "wish") != "Grand vœu"
    assert "Grand vœu" not in {*scroll.split("  "), *readable("fr")}
    assert decodes(scroll)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_revert_that_starts_during_an_encode_finds_its_name_permanent(monkeypatch):
    encoding, reverting = threading.Event(), threading.Event()
    write_rows, catalogue_lock = revisions.write_rows, revisions.catalogue_lock

    def write_once_the_revert_has_started(rows):
        encoding.set()
        assert reverting.wait(30)
        write_rows(rows)

    def announced_lock():
        if encoding.is_set():
            reverting.set()
        return catalogue_lock()

    def revert():
        assert encoding.wait(30)
        revert_latest()

    translate("fr", "wish", "Grand vœu")
    monkeypatch.setattr(revisions, "write_rows", write_once_the_revert_has_started)
    monkeypatch.setattr(revisions, "catalogue_lock", announced_lock)
    scroll, _ = in_threads(lambda: site_scroll("fr"), revert)
    assert name_of("fr", "wish") != "Grand vœu"
    assert "Grand vœu" in scroll
    assert decodes(scroll)


def test_the_migration_records_what_was_imported_from_a_spells_db_and_is_in_use():
    import_file(sheet("fr,Wish,Désir", "fr,Gate,Huis", "fr,Wsh,Envie"))
    Revision.objects.filter(kind="import").update(note="Spells.DB")
    import_file(sheet("fr,Gate,Porte", "fr,Light,Lueurette"))
    before = set(models.UsedName.objects.values_list("text", flat=True))
    migration = import_module("translations.migrations.0006_imported_names_are_permanent")
    migration.record_imported_names(apps, SimpleNamespace(connection=connection))
    assert set(models.UsedName.objects.values_list("text", flat=True)) - before == {"Désir"}


def test_reverting_a_second_name_in_an_old_log_keeps_it_and_its_spell():
    import_file(database([("Wish", 9, ""), ("WISH", 9, "")]))
    added = {"text": "WISH", "permanent": False, "hidden": False}
    assert revisions.revert([models.Change(lang="en", key="wish", after=added)]) == 0
    assert {"Wish", "WISH"} <= readable("en")
