import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from tests.forms import submit
from tests.translations.helpers import (
    admin_url,
    import_file,
    name_of,
    revert_latest,
    sheet,
    translate,
)
from translations.core.rules.overview import likely_spells
from translations.current import current_records
from translations.models import Revision
from translations.services import suggestions

pytestmark = pytest.mark.django_db


def grid(**query):
    return admin_url("translation_changelist", **{"lang": "fr", **query})


def filled(response, **typed):
    """Return what a browser would post from this page, after some typing."""
    data = {}
    for row in response.context["rows"]:
        data[f"seen-{row.key}"] = row.stored.token
        data[f"text-{row.key}"] = typed.get(row.key, row.typed.text)
        if row.typed.reviewed:
            data[f"reviewed-{row.key}"] = "on"
    return data


def keys(response):
    return [row.key for row in response.context["rows"]]


def test_many_rows_are_saved_as_one_revision(as_translator):
    url = grid(level=9)
    as_translator.post(url, filled(as_translator.get(url), wish="Grand vœu", gate=""))
    assert (name_of("fr", "wish"), name_of("fr", "gate")) == ("Grand vœu", "")
    revision = Revision.objects.first()
    assert (revision.size, revision.author_label) == (2, "translator")


def test_filters_and_search(as_translator):
    translate("fr", "wish", "Grand vœu")
    translate("fr", "gate", "")
    assert keys(as_translator.get(grid(show="reviewed"))) == ["wish"]
    assert "gate" in keys(as_translator.get(grid(show="missing")))
    assert not {"wish", "gate"} & set(keys(as_translator.get(grid(show="unreviewed", level=9))))
    assert keys(as_translator.get(grid(q="grand voeu"))) == ["wish"]
    assert keys(as_translator.get(grid(key=["wish", "light"]))) == ["light", "wish"]


def test_a_full_page_is_marked_reviewed_and_still_says_model_translated(as_translator):
    url = grid(show="unreviewed")
    as_translator.post(url, {**filled(as_translator.get(url)), "review-all": ""})
    assert Revision.objects.first().size == 100
    record = current_records().translation("fr", "light")
    assert (record.reviewed, record.model_translated) == (True, True)


def test_the_second_curator_is_told_and_loses_no_typing(as_translator, curator):
    url = grid(level=9, show="unreviewed")
    data = filled(as_translator.get(url), wish="Le mien", gate="Grande porte")
    translate("fr", "wish", "Le sien", curator)
    translate("fr", "timestop", "Halte", curator)

    response = as_translator.post(url, data)
    assertContains(response, "curator changed Wish. It now has “Le sien”")
    assertContains(response, 'value="Le mien"')
    assertContains(response, 'value="Grande porte"')
    assert name_of("fr", "wish") == "Le sien"

    as_translator.post(url, filled(response))
    names = [name_of("fr", key) for key in ("wish", "gate", "timestop")]
    assert names == ["Le mien", "Grande porte", "Halte"]


def test_reviewing_a_page_never_puts_back_a_name_that_someone_has_replaced(as_translator, curator):
    url = grid(level=9)
    data = {**filled(as_translator.get(url)), "review-all": ""}
    translate("fr", "wish", "Le sien", curator)

    response = as_translator.post(url, data)
    assertContains(response, "Your review was of the old name")
    as_translator.post(url, filled(response))
    assert name_of("fr", "wish") == "Le sien"
    assert current_records().translation("fr", "gate").reviewed


def test_a_refusal_is_shown_at_its_row(as_translator):
    url = grid(level=9)
    data = filled(as_translator.get(url), wish=name_of("fr", "light"), gate="Grande porte")
    response = as_translator.post(url, data)
    assert [row.key for row in response.context["rows"] if row.errors] == ["wish"]
    assertContains(response, 'value="Grande porte"')
    assert name_of("fr", "gate") != "Grande porte"


def test_a_warning_is_shown_before_saving(as_translator):
    url = grid(level=9)
    response = as_translator.post(url, filled(as_translator.get(url), wish="Fireball"))
    assertContains(response, "Save anyway")
    assert name_of("fr", "wish") != "Fireball"
    as_translator.post(
        url, {**filled(response), "confirmation": response.context["unconfirmed"].confirmation}
    )
    assert name_of("fr", "wish") == "Fireball"
    overview = as_translator.get(admin_url("language_changelist"))
    assertContains(overview, "?lang=fr&amp;key=wish&amp;key=fireball")


def test_another_language_can_be_read_but_not_changed(as_translator):
    response = as_translator.get(grid(lang="de"))
    assertContains(response, "Read-only")
    assert as_translator.post(grid(lang="de"), filled(response, light="Schein")).status_code == 403


def test_an_unmatched_row_is_linked_in_one_click_and_stays_settled(as_translator):
    data = sheet("fr,Animate Undead,Relever les morts", "fr,Zzz,Dodo")
    import_file(data)
    assertContains(as_translator.get(admin_url("translation_unmatched", "fr")), "Animate Dead")
    url = admin_url("translation_link", "fr")
    as_translator.post(url, {"row": "animateundead", "spell": "Animate Dead"})
    as_translator.post(url, {"row": "zzz", "dismiss": ""})
    assert name_of("fr", "animatedead") == "Relever les morts"
    import_file(data, overwrite=True)
    assert current_records().unmatched() == {}


def test_a_link_asks_before_it_replaces_a_curators_name(as_translator, curator):
    import_file(sheet("fr,Wsh,Désir"))
    translate("fr", "wish", "Le sien", curator)
    url, link = admin_url("translation_link", "fr"), {"row": "wsh", "spell": "Wish"}
    asked = as_translator.post(url, link)
    assertContains(asked, "replaces “Le sien”")
    assert name_of("fr", "wish") == "Le sien"
    as_translator.post(url, {**link, "confirmation": asked.context["unconfirmed"].confirmation})
    assert name_of("fr", "wish") == "Désir"


def test_a_one_click_action_returns_to_the_list_as_it_was_filtered(as_translator, owner):
    import_file(sheet("fr,Wsh,Désir"))
    suggestions.suggest(owner, "fr", "gate", "Huis")
    for url, data in (
        (admin_url("translation_unmatched", "fr", q="wsh"), {"row": "wsh", "dismiss": ""}),
        (admin_url("suggestion_changelist", lang="fr"), {"decline": ""}),
    ):
        action = re.search(r'action="([^"]*/(link|decide)/[^"]*)"', as_translator.get(url).text)
        assert as_translator.post(action[1], data).url == url


def test_linking_is_checked_and_warned_of_like_any_edit(as_translator):
    import_file(sheet(f"fr,Wsh,{name_of('fr', 'light')}", "fr,Gte,Fireball"))
    url = admin_url("translation_link", "fr")
    refused = as_translator.post(url, {"row": "wsh", "spell": "Wish"}, follow=True)
    assertContains(refused, "is the name of Light")
    assertContains(as_translator.post(url, {"row": "gte", "spell": "Gate"}), "Go ahead")
    assert len(current_records().unmatched()) == 2


def test_the_right_spell_comes_first_for_each_misspelt_reference_row(shared):
    import_file((shared / "basednd" / "spells.db").read_bytes())
    records = current_records()
    likely = likely_spells(records, [key for _, key in records.unmatched()])
    assert sorted(spells[0] for spells in likely.values()) == sorted(
        """animalmessenger animalshapes animateobjects animatedead astralprojection burninghands
        calmemotions comprehendlanguages createordestroywater createundead darkvision maze silence
        delayedblastfireball gentlerepose greaterinvisibility greaterrestoration heroesfeast
        planeshift protectionfromenergy protectionfromevilandgood protectionfrompoison
        sanctuary""".split()  # noqa: SIM905
    )


@pytest.mark.parametrize("page", ["translation", "revision", "language"])
def test_more_rows_cost_no_more_queries(as_curator, curator, page):
    def queries():
        current_records()
        with CaptureQueriesContext(connection) as captured:
            assert as_curator.get(admin_url(f"{page}_changelist")).status_code == 200
        return len(captured)

    few = queries()
    for text in ("Un", "Deux", "Trois"):
        translate("de", "light", text, curator)
    assert queries() == few


def test_a_save_returns_to_the_row_or_the_next_that_is_still_listed(as_translator):
    for query, typed, place in [
        ({}, {"text-gate": "Huis"}, "gate"),
        ({}, {"text-gate": "Porche", "place": "wish"}, "wish"),
        (
            {"show": "unreviewed"},
            {"text-timestop": "Halte", "reviewed-timestop": "on"},
            "truepolymorph",
        ),
    ]:
        page = as_translator.get(grid(level=9, **query))
        assert submit(page, "place", follow=False, **typed).url.endswith(f"#text-{place}")


def test_names_that_are_not_permanent_are_listed_and_may_be_swapped(as_translator):
    translate("fr", "wish", "Lueur")
    translate("fr", "light", "Désir")
    page = as_translator.get(grid(show="provisional"))
    assert keys(page) == ["light", "wish"]
    assertContains(page, "becomes permanent once a scroll")
    submit(page, "place", **{"text-wish": "Désir", "text-light": "Lueur"})
    assert (name_of("fr", "wish"), name_of("fr", "light")) == ("Désir", "Lueur")


def test_typing_is_kept_when_the_language_has_been_deleted(as_curator):
    import_file(sheet("it,Wish,Desiderio"))
    page = as_curator.get(grid(lang="it", level=9))
    revert_latest()
    told = submit(page, "place", **{"text-gate": "Portale"})
    assertContains(told, "There is no language")
    assertContains(told, 'value="Portale"')
