from functools import partial

import pytest
from django.db import transaction

import codec
from tests.threads import in_threads
from tests.translations.helpers import (
    database,
    editing,
    import_file,
    name_of,
    revert_latest,
    sheet,
    translate,
    write_scroll,
)
from translations.core.bundled import bundled_catalogue
from translations.core.rules import edits
from translations.core.rules.problems import RefusedError, UnconfirmedError
from translations.current import current_catalogue, current_records
from translations.languages import language_label
from translations.models import Change, Revision
from translations.services.revisions import revert

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("lang", bundled_catalogue().languages)
def test_a_new_site_has_exactly_the_bundled_catalogue(lang):
    assert current_catalogue().names(lang) == bundled_catalogue().names(lang)


def test_the_catalogue_costs_one_query_until_it_changes(django_assert_num_queries):
    first = current_catalogue()
    with django_assert_num_queries(1):
        assert current_catalogue() is first
    translate("fr", "wish", "Grand vœu")
    assert "Grand vœu" in codec.encode(b"c" * 200, "fr", seed=1, catalogue=current_catalogue())


def test_a_change_that_was_rolled_back_is_not_served():
    with transaction.atomic():
        translate("fr", "wish", "Premier")
        assert name_of("fr", "wish") == "Premier"
        transaction.set_rollback(True)
    translate("fr", "gate", "Second")
    assert name_of("fr", "wish") != "Premier"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_writers_only_one_gets_a_name():
    keys = ["light", "shield", "fireball", "wish"]

    def claim(key):
        try:
            translate("fr", key, "Disputé")
        except RefusedError:
            return False
        return True

    assert sum(in_threads(*(partial(claim, key) for key in keys))) == 1
    assert [name_of("fr", key) for key in keys].count("Disputé") == 1


def test_a_change_has_an_author_even_after_the_account_is_gone(curator):
    translate("fr", "wish", "Grand vœu", curator)
    assert Revision.objects.first().author_label == "curator"
    curator.delete()
    assert Revision.objects.first().author_label == "a deleted account"
    assert revert_latest() == 1
    assert Revision.objects.first().author_label == "the command line"


def test_reverting_an_import_restores_every_row_and_keeps_its_names_readable():
    before = current_records()
    data = database([("Tidy Up", 1, "")], [("fr", "Wish", "Grand vœu"), ("fr", "Wsh", "Vœu")])
    import_file(data)
    write_scroll("en")
    assert revert_latest() == 3
    assert current_records().translations == before.translations
    assert current_records().live_spells() == before.live_spells()
    assert codec.decode("Light  Tidy Up  Wish", catalogue=current_catalogue()) == bytes([19])

    import_file(data)
    assert (name_of("en", "tidyup"), name_of("fr", "wish")) == ("Tidy Up", "Grand vœu")


def test_a_revert_can_be_reverted():
    import_file(sheet("it,Wish,Desiderio"))
    revert_latest()
    assert name_of("it", "wish") == ""
    revert_latest()
    assert name_of("it", "wish") == "Desiderio"


def test_starting_a_language_can_be_reverted():
    with editing() as draft:
        edits.start_language(draft, "draconic", "Draconic")
    current_catalogue()
    assert language_label("draconic") == "Draconic"
    revert_latest()
    assert "draconic" not in current_records().languages


def test_a_revert_asks_before_it_leaves_out_rows_changed_since():
    light = name_of("fr", "light")
    import_file(sheet("fr,Wish,Grand vœu", "fr,Light,Petite lueur"))
    changes = Revision.objects.first().changes.all()
    translate("fr", "wish", "Désir")
    with pytest.raises(UnconfirmedError, match="changed again") as caught:
        revert(changes, confirmation="")
    assert revert(changes, confirmation=caught.value.confirmation) == 1
    assert (name_of("fr", "light"), name_of("fr", "wish")) == (light, "Désir")


def test_the_stored_form_of_a_change_stays_readable():
    row = {"orig": "Wish", "tran": "Vœu", "source": "import", "retired": False, "reviewed": True}
    spell = {"name": "Wish", "level": 9, "school": "", "source": "curator", "retired": True}
    translation = Change(lang="fr", key="wish", after={**row, "model_translated": False})
    assert translation.difference().after == ("Wish", "Vœu", "import", False, True, False)
    assert Change(lang="en", key="wish", before=spell).difference().before.retired
    assert Change(lang="it", key="", after={"name": "Italiano"}).difference().after.name


@pytest.mark.parametrize(
    ("code", "label"),
    [("en", "English"), ("zh", "Chinese (中文)"), ("fr", "French (français)"), ("qq", "qq")],
)
def test_any_code_has_a_label(code, label):
    assert language_label(code) == label
