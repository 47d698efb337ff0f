"""Double clicks, reloads, Back and ended sign-ins, in a real browser."""

from threading import Event

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from basednd_common.submissions import once
from history.models import Entry
from tests.browser.conftest import sign_in
from tests.codec.saving import save
from tests.conftest import PASSWORD
from tests.translations.helpers import name_of
from translations.models import Language
from translations.permissions import appoint_translators

SECRET = "The duke is the lich"
with_and_without_javascript = pytest.mark.parametrize("has_javascript", [True, False])


@pytest.fixture
def signed_in(new_page, owner):
    def open_page(has_javascript=True):
        page = new_page(java_script_enabled=has_javascript)
        page.goto("/accounts/login/")
        sign_in(page)
        return page

    return open_page


@pytest.fixture
def double_click(monkeypatch):
    """Click twice, so that the second request arrives before the first is answered."""

    def click(page, button):
        first, second, claim = Event(), Event(), once._claim_or_repeat

        def claim_and_wait(request, digest):
            if first.is_set():
                second.set()
                return claim(request, digest)
            response = claim(request, digest)
            first.set()
            second.wait(15)
            return response

        button.scroll_into_view_if_needed()
        box, start = button.bounding_box(), page.url
        with monkeypatch.context() as patch:
            patch.setattr(once, "_claim_or_repeat", claim_and_wait)
            for arrived in (first, second):
                page.mouse.click(box["x"] + 9, box["y"] + 9)
                assert arrived.wait(15)
        expect(page).not_to_have_url(start)
        page.wait_for_load_state()

    return click


@with_and_without_javascript
def test_a_double_click_a_reload_and_back_save_one_scroll(signed_in, double_click, has_javascript):
    page = signed_in(has_javascript)
    page.get_by_label("Message", exact=True).fill(SECRET)
    double_click(page, page.get_by_role("button", name="Write the scroll"))
    page.reload()
    page.get_by_role("link", name="History", exact=True).click()
    page.go_back()
    expect(page.get_by_text("Saved in your history")).to_be_visible()
    assert page.locator("#scroll").text_content() == Entry.objects.get().saved_scroll.scroll


def test_a_double_click_on_delete_ends_in_the_history(signed_in, double_click, owner):
    page = signed_in()
    page.goto(f"/history/delete/?entry={save(owner).code}")
    double_click(page, page.get_by_role("button", name="Delete for good"))
    expect(page.get_by_text("Deleted 1 entry.")).to_be_visible()


@with_and_without_javascript
def test_a_visitor_signs_up_straight_to_a_puzzle_link(new_page, double_click, has_javascript):
    page = new_page(java_script_enabled=has_javascript)
    page.goto("/")
    page.get_by_label("Message", exact=True).fill(SECRET)
    double_click(page, page.get_by_role("button", name="Write the scroll"))
    scroll = page.locator("#scroll").text_content()
    page.get_by_role("link", name="Make a puzzle link").click()
    page.locator("[name=username]").fill("newcomer")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    double_click(page, page.locator("main form button"))
    expect(page.get_by_text("before you signed in")).to_have_count(0)
    address = page.get_by_label("Address of the link").input_value()
    page.go_back()
    page.goto(f"/?result={Entry.objects.get().code}")
    page.get_by_role("button", name="Make a puzzle link").click()
    expect(page.get_by_label("Address of the link")).to_have_value(address)
    assert Entry.objects.get().saved_scroll.scroll == scroll


def test_back_passes_a_refused_sign_in_without_an_error(page, owner):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("owner")
    page.locator("[name=password]").fill("wrong")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    sign_in(page)
    page.go_back()
    expect(page.get_by_role("link", name="History", exact=True)).to_be_visible()


def test_back_passes_a_damaged_scroll_and_a_reload_keeps_it(signed_in):
    page = signed_in()
    page.goto("/decode/")
    page.get_by_label("Scroll", exact=True).fill("Light  Wihs  Gate")
    with page.expect_navigation():
        page.get_by_role("button", name="Read the scroll").click()
    page.reload()
    page.get_by_role("button", name="Use Wish").click()
    expect(page.locator("#message")).to_have_text("c")
    page.go_back()
    expect(page.get_by_role("heading", name="Read a scroll")).to_be_visible()
    assert Entry.objects.count() == 1


@with_and_without_javascript
def test_after_signing_out_back_shows_nothing_of_the_message(signed_in, has_javascript):
    page = signed_in(has_javascript)
    page.get_by_label("Message", exact=True).fill(SECRET)
    page.get_by_role("button", name="Write the scroll").click()
    page.get_by_role("link", name="Saved in your history").click()
    page.get_by_role("link", name="Account").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    for _ in range(4):
        page.go_back()
        assert SECRET not in page.content()
        assert not any(box.input_value() for box in page.locator("textarea").all())
    expect(page.get_by_label("Message", exact=True)).to_be_visible()


@pytest.mark.parametrize(("path", "name"), [("/", "text"), ("/decode/", "scroll")])
def test_typing_outlasts_back_and_the_language_switch_but_not_the_sign_in(signed_in, path, name):
    page = signed_in()
    page.goto(path)
    box = page.locator(f"textarea[name={name}]")
    box.fill(SECRET)
    page.locator("[name=title]").fill("Room 4")
    page.get_by_role("link", name="Spells", exact=True).click()
    page.go_back()
    expect(box).to_have_value(SECRET)
    with page.expect_navigation():
        page.get_by_role("button", name="Deutsch").click()
    expect(box).to_have_value(SECRET)
    expect(page.locator("[name=title]")).to_have_value("Room 4")

    page.goto("/accounts/logout/")
    assert SECRET in page.evaluate("JSON.stringify(sessionStorage)")
    with page.expect_navigation():
        page.locator("main form button").click()
    assert page.evaluate("sessionStorage.length") == 0
    page.go_back()
    page.go_back()
    expect(box).to_have_value("")


def test_the_language_switch_keeps_a_visitors_refused_scroll(page):
    page.goto("/decode/")
    page.get_by_label("Scroll", exact=True).fill("Light  Wihs  Gate")
    for button in ("Read the scroll", "Deutsch"):
        with page.expect_navigation():
            page.get_by_role("button", name=button).click()
    expect(page.locator("[name=scroll]")).to_have_value("Light  Wihs  Gate")


@with_and_without_javascript
def test_the_grids_typing_is_saved_after_signing_in_again(
    signed_in, owner, assert_accessible, has_javascript
):
    appoint_translators(Language.objects.get(code="fr"), [owner])
    page = signed_in(has_javascript)
    page.goto("/admin/")
    page.get_by_role("link", name="Languages").click()
    page.get_by_role("link", name="Translate French").click()
    page.get_by_role("textbox", name="Acid Splash", exact=True).fill("Giclée corrosive")
    Session.objects.all().delete()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("What you typed is kept")).to_be_visible()
    sign_in(page)
    expect(page.get_by_text("Giclée corrosive")).to_be_visible()
    if has_javascript:
        assert_accessible(page)
    page.get_by_role("button", name="Send it now").click()
    expect(page.get_by_text("Saved 1 row.")).to_be_visible()
    assert name_of("fr", "acidsplash") == "Giclée corrosive"
