import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.forms import submit
from tests.translations.helpers import (
    admin_url,
    database,
    editing,
    import_file,
    name_of,
    revert_latest,
    sheet,
    translate,
    write_scroll,
)
from translations.core.rules import edits
from translations.current import current_catalogue, current_records, public_records
from translations.models import Change, Language, Revision, Spell, Upload
from translations.permissions import appoint_translators
from translations.services import suggestions

pytestmark = pytest.mark.django_db

SECTIONS = ["language", "translation", "spell", "suggestion", "revision", "upload"]


def upload(client, data):
    file = SimpleUploadedFile("names.csv", data)
    return client.post(admin_url("upload_changelist"), {"file": file}).url


@pytest.mark.parametrize("section", SECTIONS)
def test_the_pages_are_for_translators_only(client, owner, translator, section):
    url = admin_url(f"{section}_changelist")
    client.force_login(owner)
    assert client.get(url).status_code == 302
    owner.is_staff = True
    owner.save()
    assert client.get(url).status_code == 403
    client.force_login(translator)
    assert client.get(url).status_code == 200
    assert client.get(url, {"q": "\0", "key": "\0", "page": "9" * 99}).status_code == 200
    assert client.get(url, {"lang": "\0"}).status_code in (200, 404)


def test_translators_and_curators_reach_nothing_else_in_the_admin(client, translator, curator):
    others = [model._meta for model in admin.site._registry]
    others = [meta for meta in others if meta.app_label != "translations"]
    assert others
    for user in (translator, curator):
        client.force_login(user)
        assert [app["app_label"] for app in client.get("/admin/").context["app_list"]] == [
            "translations"
        ]
        for meta in others:
            assert client.get(f"/admin/{meta.app_label}/{meta.model_name}/").status_code == 403


def test_a_translator_cannot_change_spells_or_other_languages(as_translator):
    translate("de", "wish", "Begehren")
    before = current_catalogue()
    for url in (
        admin_url("spell_add"),
        admin_url("spell_edit", "wish"),
        admin_url("language_add"),
        admin_url("spell_remove", "wish"),
        *(
            admin_url(f"language_{view}", "fr")
            for view in ("settings", "publish", "withdraw", "remove")
        ),
    ):
        assert as_translator.post(url, {"name": "Mine", "level": 1}).status_code == 403
    revert = admin_url("revision_revert", Revision.objects.first().pk)
    assertContains(as_translator.post(revert, follow=True), "may not change “de”")
    for data in (sheet("de,Gate,Pforte"), sheet("it,Gate,Porta"), database([("Tidy Up", 1, "")])):
        assertContains(as_translator.get(upload(as_translator, data)), "may not change")
    assert current_catalogue() is before


@pytest.mark.parametrize("section", SECTIONS)
def test_the_stock_views_offer_no_way_round_the_checks(admin_client, section):
    before, pk = current_records(), Spell.objects.get(name="Wish").pk
    base = f"/admin/translations/{section}/"
    for view in ("change", "delete"):
        assert admin_client.post(f"{base}{pk}/{view}/", {"post": "yes"}).status_code == 404
    admin_client.post(base, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert current_records() is before
    assert Spell.objects.count() == len(before.spells)


def test_the_admin_can_delete_a_translators_account(admin_client, translator, rf, admin_user):
    translate("fr", "wish", "Grand vœu", translator)
    suggestions.suggest(translator, "fr", "gate", "Huis")
    Upload.objects.create(owner=translator, name="x", content=b"x")
    request = rf.get("/")
    request.user = admin_user
    *_, forbidden, protected = admin.utils.get_deleted_objects([translator], request, admin.site)
    assert not forbidden
    assert not protected
    translator.delete()
    for section in ("revision", "suggestion"):
        assertContains(admin_client.get(admin_url(f"{section}_changelist")), "a deleted account")


def test_only_those_who_may_change_users_appoint_translators(as_curator, admin_client, owner):
    url = admin_url("language_settings", "de")
    as_curator.post(url, {"translators": "owner"})
    assert not owner.languages.exists()
    assertContains(admin_client.post(url, {"translators": "owner nobody"}), "is called nobody")

    for names, appointed in [("owner", True), ("", False)]:
        admin_client.post(url, {"translators": names})
        owner.refresh_from_db()
        assert owner.is_staff == owner.languages.exists() == owner.groups.exists() == appointed


def test_a_stale_settings_form_removes_no_translator(admin_client, owner, stranger):
    page = admin_client.get(admin_url("language_settings", "de"))
    appoint_translators(Language.objects.get(code="de"), [stranger])
    submit(page, "loaded", name="Deutsch")
    assert current_records().languages["de"].name == "Deutsch"
    told = submit(page, "loaded", translators="owner")
    assertContains(told, "changed elsewhere while you were editing, to “stranger”")
    assert list(Language.objects.get(code="de").translators.all()) == [stranger]
    assertContains(
        submit(told, "loaded", translators="owner stranger"), "Translators: owner, stranger"
    )


def test_a_new_spell_links_to_its_missing_names_and_can_be_moved_or_deleted(as_curator):
    page = submit(as_curator.get(admin_url("spell_add")), "name", name="Tidy Up", level=1)
    assertContains(page, "?lang=fr&amp;key=tidyup")
    page = submit(page, "loaded", level=5)
    assert current_records().spells["tidyup"].level == 5
    translate("fr", "tidyup", "Rangement")
    suggestions.suggest(page.wsgi_request.user, "de", "tidyup", "Aufräumen")
    assertContains(submit(submit(page, "remove"), "confirmation"), "Deleted Tidy Up.")
    assert "tidyup" not in current_records().spells
    assertContains(as_curator.get(admin_url("revision_changelist")), "Tidy Up")
    revert_latest()
    assert name_of("fr", "tidyup") == "Rangement"


def test_a_spell_that_was_used_meanwhile_keeps_its_level_and_can_be_retired(as_curator):
    page = submit(as_curator.get(admin_url("spell_add")), "name", name="Tidy Up", level=1)
    write_scroll("en")
    assertContains(submit(page, "loaded", level=5), "Nothing was changed.")
    assertContains(submit(page, "remove"), "Retire it instead")
    page = as_curator.get(admin_url("spell_edit", "tidyup"))
    assertNotContains(page, '<select name="level"')
    submit(page, "loaded", retired="on")
    [name] = (name for name in current_catalogue().names("en") if name.text == "Tidy Up")
    assert (name.level, name.live) == (1, False)


def test_the_second_editor_of_a_spell_is_told(as_curator):
    page = as_curator.get(admin_url("spell_edit", "wish"))
    with editing() as draft:
        edits.edit_spell(draft, "wish", name="Desire", level=9, school="", retired=False)
    told = submit(page, "loaded", name="Longing")
    assertContains(told, "to “Desire”")
    assertContains(told, 'value="Longing"')
    submit(told, "loaded")
    assert name_of("en", "wish") == "Longing"


def test_a_double_click_adds_a_spell_once_without_an_error(as_curator):
    page = as_curator.get(admin_url("spell_add"))
    first, second = (submit(page, "name", name="Tidy Up", level=1, follow=False) for _ in range(2))
    assert first.url == second.url


def test_a_retired_name_is_hidden_and_listed_again(as_translator):
    wish = name_of("fr", "wish")
    translate("fr", "wish", "Grand vœu")
    page = submit(as_translator.get(admin_url("translation_retired", "fr")), "hide")
    assert public_records().former_names({"wish"})["fr", "wish"] == []
    submit(page, "hide", show="")
    assert public_records().former_names({"wish"})["fr", "wish"] == [wish]


def test_one_row_of_a_revision_can_be_reverted(as_translator):
    wish = name_of("fr", "wish")
    import_file(sheet("fr,Wish,Grand vœu", "fr,Gate,Huis"))
    assertContains(as_translator.get(admin_url("revision_row", lang="fr", key="wish")), "Grand vœu")
    assertContains(
        as_translator.get(admin_url("revision_detail", Revision.objects.first().pk)),
        "Revert all 2 rows",
    )
    url = admin_url("revision_revert_row", Change.objects.get(key="wish").pk)
    assert as_translator.get(url).status_code == 405
    as_translator.post(url)
    assert (name_of("fr", "wish"), name_of("fr", "gate")) == (wish, "Huis")


def test_a_revert_says_which_change_it_undoes(as_curator):
    translate("fr", "wish", "Vœu ultime")
    edit = Revision.objects.first()
    as_curator.post(reverse("admin:translations_revision_revert", args=[edit.pk]))
    page = as_curator.get(reverse("admin:translations_revision_changelist"))
    assertContains(page, f"undoes #{edit.pk}")
