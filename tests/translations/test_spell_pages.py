import pytest
from django.utils.html import escape
from pytest_django.asserts import assertContains, assertNotContains

from tests.translations.helpers import (
    admin_url,
    editing,
    import_file,
    name_of,
    sheet,
    translate,
    write_scroll,
)
from translations.core.rules import edits
from translations.core.rules.records import UsedName
from translations.current import current_catalogue
from translations.models import Revision, Suggestion
from translations.services import suggestions

pytestmark = pytest.mark.django_db


def listed(client, **query):
    return [row.name for row in client.get("/spells/", query).context["rows"]]


def test_the_list_is_narrowed_by_level_school_and_any_name(client):
    translate("fr", "wish", "Vœu étrange")
    write_scroll("fr")
    translate("fr", "wish", "Désir")
    assert len(listed(client)) >= 450
    assert listed(client, level=9, school="divination") == ["Foresight"]
    assert "Light" in listed(client, level=0)
    assert "Wish" not in listed(client, level=0)
    assert listed(client, q="HUNTER’S  mark") == ["Hunter's Mark"]
    assert listed(client, q="voeu etr") == ["Wish"]
    assert listed(client, q="!!") == []


def test_a_language_is_shown_beside_english_and_marked(client):
    response = client.get("/spells/", {"lang": "zh", "q": "acid splash"})
    assertContains(response, "酸液飞溅")
    assertContains(response, "model-translated and unreviewed")
    assertContains(client.get("/spells/", {"lang": "zh-hant", "level": 9}), "are converted from")


@pytest.mark.parametrize(
    "query", [{"q": "\0"}, {"level": "9" * 5000}, {"lang": "xx"}, {"school": "<b>"}, {"book": "x"}]
)
def test_a_bad_filter_is_explained(client, query):
    assertContains(client.get("/spells/", {**query, "page": "x"}), "errorlist")


def test_names_stay_text(client):
    translate("fr", "wish", "<script>x</script>")
    assertContains(client.get("/spells/wish/"), "&lt;script&gt;x")
    assertNotContains(client.get("/spells/?lang=fr"), "<script>x")


def test_a_book_lists_its_spells_under_its_own_names(client):
    assert len(listed(client, book="phb24")) == 391
    assert listed(client, book="srd", q="acid arrow") == ["Acid Arrow"]
    assert listed(client, book="phb", q="acid arrow") == ["Melf's Acid Arrow"]
    assert listed(client, book="srd", q="starry") == []
    page = client.get("/spells/acidarrow/", follow=True)
    assert [(code, name) for code, _, name in page.context["books"]] == [
        ("srd", "Acid Arrow"),
        ("srd24", "Acid Arrow"),
        ("phb", "Melf's Acid Arrow"),
        ("phb24", "Melf's Acid Arrow"),
    ]
    assert client.get("/spells/nosuchspell/").status_code == 404


def test_every_name_that_can_be_read_is_listed(client):
    translate("fr", "wish", "Désir")
    with editing() as draft:
        edits.edit_spell(draft, "gate", name="Gate", level=9, school="", retired=True)
    for lang in ("en", "fr"):
        page = client.get("/spells/", {"lang": lang}).text
        names = current_catalogue().names(lang)
        assert [name.text for name in names if f">{escape(name.text)}<" not in page] == []
    assertContains(client.get("/spells/", {"q": "souhait"}), ">Souhait<")
    assertContains(client.get("/spells/gate/"), "This spell is retired")


def test_a_hidden_name_and_a_draft_language_are_not_listed(client, curator):
    translate("fr", "wish", "Désir")
    import_file(sheet("it,Wish,Desiderio"), curator)
    with editing() as draft:
        edits.hide_name(draft, UsedName("fr", "Souhait", "wish"))
    assert listed(client, q="souhait") == listed(client, q="desiderio") == []
    assertNotContains(client.get("/spells/wish/"), "Souhait")


def test_only_signed_in_users_suggest_and_nothing_goes_live(client, owner):
    data = {"lang": "fr", "text": "Grand vœu", "reason": "Page 12"}
    assert "/accounts/login/" in client.post("/spells/wish/", data).url
    client.force_login(owner)
    assertContains(client.post("/spells/wish/", data, follow=True), "Waiting")
    assert Suggestion.objects.get().author == owner
    assert name_of("fr", "wish") != "Grand vœu"

    again = client.post("/spells/wish/", data)
    assertContains(again, "suggested already")
    assertContains(again, 'value="Page 12"')


def test_pending_suggestions_are_limited(client, owner, monkeypatch):
    monkeypatch.setattr(suggestions, "MAX_PENDING", 1)
    suggestions.suggest(owner, "fr", "gate", "Huis")
    client.force_login(owner)
    assertContains(client.post("/spells/wish/", {"lang": "fr", "text": "Envie"}), "limit of 1")


def test_a_translator_accepts_or_declines_once_and_in_their_own_language(as_translator, owner):
    def decide(suggestion, decision):
        url = admin_url("suggestion_decide", suggestion.pk)
        return as_translator.post(url, {decision: ""}, follow=True)

    good, poor, foreign = (
        suggestions.suggest(owner, lang, "wish", text)
        for lang, text in [("fr", "Grand vœu"), ("fr", "Envie"), ("de", "Begehren")]
    )
    decide(good, "accept")
    decide(poor, "decline")
    assertContains(decide(poor, "accept"), "decided already")
    assertContains(decide(foreign, "decline"), "may not")
    assert name_of("fr", "wish") == "Grand vœu"
    assert Revision.objects.first().author_label == "translator"
    assert [each.status for each in Suggestion.objects.all()] == ["pending", "declined", "accepted"]


def test_a_suggestion_is_checked_again_when_accepted(as_translator, owner):
    suggestion = suggestions.suggest(owner, "fr", "wish", "Lueur vive")
    translate("fr", "light", "Lueur vive")
    url = admin_url("suggestion_decide", suggestion.pk)
    assertContains(as_translator.post(url, {"accept": ""}, follow=True), "is the name of Light")
    assert Suggestion.objects.pending().count() == 1
