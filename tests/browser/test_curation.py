import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

import codec
from tests.browser.conftest import sign_in
from tests.translations.helpers import admin_url, import_file, name_of, sheet, translate
from translations.current import current_catalogue
from translations.models import Language, Revision, Suggestion
from translations.permissions import appoint_translators
from translations.services import suggestions


@pytest.fixture
def open_as(new_page, client, live_server):
    def open_page(user, **options):
        client.force_login(user)
        name, page = settings.SESSION_COOKIE_NAME, new_page(**options)
        cookie = {"name": name, "value": client.cookies.pop(name).value, "url": live_server.url}
        page.context.add_cookies([cookie])
        return page

    return open_page


@pytest.fixture
def translator(stranger):
    appoint_translators(Language.objects.get(code="fr"), [stranger])
    return stranger


def test_a_translator_fixes_a_name_and_imports_a_sheet_and_old_scrolls_still_decode(
    open_as, translator, assert_accessible
):
    message = "c" * 120
    old_names = name_of("fr", "wish"), name_of("fr", "gate")
    old_scroll = codec.encode(message.encode(), "fr", seed=1, catalogue=current_catalogue())
    assert set(old_names) <= set(old_scroll.split("  "))

    page = open_as(translator)
    page.goto("/admin/")
    page.get_by_role("link", name="Languages").click()
    page.get_by_role("link", name="Translate French").click()
    page.get_by_label("Search").fill("wish")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "q=wish" in url)
    name = page.get_by_role("textbox", name="Wish", exact=True)
    name.fill(name_of("fr", "light"))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("is the name of Light (level 0)")
    assert_accessible(page)
    name.fill("Grand vœu")
    expect(page.get_by_text("Unsaved rows: 1")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved 1 row.")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Reviewed: Wish")).to_be_checked()

    page.get_by_role("link", name="Import and export").click()
    saved_by_excel = "Mes sorts\r\nLang;Orig;Tran\r\nfr;Gate;Porte céleste\r\n".encode("cp1252")
    page.get_by_label("File").set_input_files(
        {"name": "sorts.csv", "mimeType": "text/csv", "buffer": saved_by_excel}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Encoding").select_option(label="Western European (Windows)")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_role("cell", name="Porte céleste")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported sorts.csv.")).to_be_visible()

    decoded = page.request.post("/api/v1/decode", data={"scroll": old_scroll}).json()
    assert (decoded["text"], decoded["lang"]) == (message, "fr")
    request = {"text": message, "lang": "fr", "seed": 1}
    new_names = set(page.request.post("/api/v1/encode", data=request).json()["scroll"].split("  "))
    assert {"Grand vœu", "Porte céleste"} <= new_names
    assert new_names.isdisjoint(old_names)


def test_a_name_is_suggested_and_accepted_without_javascript(open_as, owner, translator):
    page = open_as(owner, java_script_enabled=False)
    page.goto("/spells/?lang=fr&level=9")
    page.get_by_role("link", name="Wish").click()
    page.get_by_label("Name", exact=True).fill("Grand vœu")
    page.get_by_role("button", name="Send to the curators").click()
    expect(page.get_by_text("Waiting")).to_be_visible()

    curation = open_as(translator, java_script_enabled=False)
    curation.goto(admin_url("suggestion_changelist"))
    curation.get_by_role("button", name="Accept").click()
    expect(curation.get_by_text("Accepted Grand vœu.")).to_be_visible()
    assert name_of("fr", "wish") == "Grand vœu"


@pytest.mark.parametrize("javascript", [True, False])
def test_saving_the_grid_keeps_the_place(open_as, translator, javascript):
    page = open_as(translator, java_script_enabled=javascript)
    page.goto(admin_url("translation_changelist", lang="fr"))
    name = page.get_by_role("textbox", name="Bless", exact=True)
    name.fill("Grâce divine")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_text("Saved 1 row.")).to_be_in_viewport()
    expect(name).to_be_in_viewport()
    assert Revision.objects.filter(author=translator).count() == 1


def test_a_refusal_is_not_hidden_by_the_save_buttons_on_a_phone(open_as, translator):
    page = open_as(translator, viewport={"width": 390, "height": 850}, java_script_enabled=False)
    page.goto(admin_url("translation_changelist", lang="fr", q="fire"))
    page.get_by_role("textbox", name="Fire Bolt", exact=True).fill(name_of("fr", "fireball"))
    save = page.get_by_role("button", name="Save", exact=True)
    save.click()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    refusal = page.get_by_role("alert").bounding_box()
    assert refusal["y"] + refusal["height"] <= save.bounding_box()["y"]


@pytest.mark.parametrize("javascript", [True, False])
def test_the_grids_typing_outlives_the_sign_in(open_as, translator, javascript):
    page = open_as(translator, java_script_enabled=javascript)
    page.goto(admin_url("translation_changelist", lang="fr"))
    page.get_by_role("textbox", name="Light", exact=True).fill("Petite lueur")
    page.get_by_role("textbox", name="Bless", exact=True).fill("Grâce divine")
    Session.objects.all().delete()
    page.get_by_role("button", name="Save", exact=True).click()
    sign_in(page, translator.username)
    page.get_by_role("button", name="Send it now").click()
    expect(page.get_by_text("Saved 2 rows.")).to_be_visible()
    assert (name_of("fr", "light"), name_of("fr", "bless")) == (
        "Petite lueur",
        "Grâce divine",
    )


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_is_accessible_and_fits(open_as, admin_user, assert_accessible, scheme, width):
    translate("fr", "wish", "Fireball", admin_user)
    import_file(sheet("fr,Animate Undead,Relever", "it,Wish,Desiderio"))
    suggestions.suggest(admin_user, "fr", "gate", "Huis", "Shorter")
    page = open_as(admin_user, color_scheme=scheme, viewport={"width": width, "height": 800})
    for url in [
        "/spells/?lang=zh&level=9",
        "/spells/wish/",
        "/admin/",
        admin_url("language_changelist"),
        admin_url("translation_changelist", lang="fr", level=9),
        admin_url("translation_unmatched", "fr"),
        admin_url("translation_retired", "fr"),
        admin_url("language_settings", "it"),
        reverse("language_trial", args=["fr"]),
        reverse("translations:suggestions"),
        admin_url("spell_changelist", level=9),
        admin_url("spell_edit", "wish"),
        admin_url("suggestion_changelist"),
        admin_url("revision_changelist"),
        admin_url("revision_detail", Revision.objects.first().pk),
        admin_url("upload_changelist"),
    ]:
        assert page.goto(url).ok
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url


def test_reasons_for_declining_outlast_another_rows_decision(open_as, owner, translator):
    for key, text in [("wish", "Grand vœu"), ("gate", "Huis"), ("light", "Lueurette")]:
        suggestions.suggest(owner, "fr", key, text)
    page = open_as(translator, java_script_enabled=False)
    page.goto(admin_url("suggestion_changelist"))
    reason = page.get_by_role("listitem").filter(has_text="Huis").get_by_role("textbox")
    reason.fill("Too old a word")
    reason.press("Enter")
    page.get_by_role("button", name="Accept Grand vœu").click()
    expect(page.get_by_text("Accepted Grand vœu.")).to_be_visible()
    page.reload()
    expect(reason).to_have_value("Too old a word")
    page.get_by_role("button", name="Decline Huis").click()
    expect(page.get_by_text("Declined Huis.")).to_be_visible()
    assert Suggestion.objects.get(text="Huis").reply == "Too old a word"
    assert Suggestion.objects.pending().get().text == "Lueurette"


def test_a_double_click_exports_a_spells_db_once(open_as, admin_user):
    page = open_as(admin_user)
    page.goto(admin_url("upload_changelist"))
    page.get_by_label("Format").select_option("db")
    page.get_by_role("button", name="Download").click()
    page.get_by_role("button", name="Go ahead").dblclick()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download spells.db").click()
    assert download.value.path().read_bytes().startswith(b"SQLite")
    assert Revision.objects.filter(kind="export").count() == 1
