"""Deciding suggestions, and what their authors are told."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.forms import find_form, submit
from tests.personal import browser_of
from tests.translations.helpers import (
    admin_url,
    editing,
    import_file,
    name_of,
    revert_latest,
    sheet,
    translate,
)
from translations.core.rules import edits
from translations.models import Revision, Suggestion
from translations.services.suggestions import suggest

pytestmark = pytest.mark.django_db


@pytest.fixture
def waiting(as_translator, owner):
    """The translator's list, with one suggestion in it."""
    suggest(owner, "fr", "wish", "Grand vœu")
    return as_translator.get(admin_url("suggestion_changelist"))


def decide(page, button, reply=""):
    pk, (_, fields) = Suggestion.objects.get().pk, find_form(page, "suggestion")
    fields |= {button: "", f"reply-{pk}": reply}
    return page.client.post(admin_url("suggestion_decide", pk), fields, follow=True)


def own_list(user):
    return browser_of(user).get(reverse("translations:suggestions"))


@pytest.mark.parametrize(
    ("name", "message"), [("Désir", "has become “Désir”"), ("", "been removed")]
)
def test_accepting_never_overwrites_a_name_saved_since_the_list_was_loaded(waiting, name, message):
    translate("fr", "wish", name)
    told = decide(waiting, "accept")
    assertContains(told, message)
    assert name_of("fr", "wish") == name
    decide(told, "accept")
    assert name_of("fr", "wish") == "Grand vœu"


def test_the_status_follows_the_catalogue(waiting, owner, stranger):
    assertContains(own_list(owner), "Waiting")
    decide(waiting, "accept")
    assertContains(own_list(owner), "Accepted")
    revert_latest()
    assertContains(own_list(owner), "No longer in use")
    assertNotContains(own_list(owner), "Accepted")
    assertNotContains(own_list(stranger), "Grand vœu")


def test_the_author_sees_the_reason_for_declining(waiting, owner):
    assertContains(decide(waiting, "decline", reply="x" * 301), "at most 300")
    decide(waiting, "decline", reply="The book has <Souhait>")
    assertContains(own_list(owner), "The book has &lt;Souhait&gt;")


@pytest.fixture
def added_spell():
    with editing() as draft:
        edits.add_spell(draft, "Tidy Up", 1, "")
    return Revision.objects.first()


def test_a_revert_asks_before_it_deletes_suggestions(as_curator, owner, added_spell):
    suggest(owner, "fr", "tidyup", "Ménage")
    asked = as_curator.post(admin_url("revision_revert", added_spell.pk))
    assertContains(asked, "deletes for good: 1 (“Ménage”)")
    suggest(owner, "de", "tidyup", "Ordnung")
    asked = submit(asked, "confirmation")
    assertContains(asked, "“Ordnung”, “Ménage”")
    assert Suggestion.objects.count() == 2
    submit(asked, "confirmation")
    assert (name_of("en", "tidyup"), Suggestion.objects.count()) == ("", 0)


@pytest.mark.parametrize("keys", [["tidyup"], ["tidyup", "wish"]])
def test_typing_for_a_spell_that_was_deleted_is_shown(as_curator, added_spell, keys):
    grid = as_curator.get(admin_url("translation_changelist", lang="fr", key=keys))
    revert_latest()
    typed = {f"text-{key}": text for key, text in zip(keys, ["Ménage", "Désir"], strict=False)}
    told = submit(grid, "place", **typed)
    assertContains(told, "“Ménage” cannot be saved")
    assert name_of("fr", "wish") == "Souhait"
    if "wish" in keys:
        assertContains(submit(told, "place"), "Saved 1 row")
        assert name_of("fr", "wish") == "Désir"


def test_a_link_asks_before_it_replaces_an_imported_name(as_curator):
    import_file(sheet("fr,Wsh,Désir"))
    page = as_curator.get(admin_url("translation_unmatched", "fr"))
    import_file(sheet("fr,Wish,Grand vœu"))
    asked = submit(page, "row", spell="Wish")
    assertContains(asked, "This replaces “Grand vœu”")
    assert name_of("fr", "wish") == "Grand vœu"
    submit(asked, "confirmation")
    assert name_of("fr", "wish") == "Désir"
