from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.conftest import sign_in
from tests.codec.saving import save


def test_times_are_in_the_readers_zone(new_page, owner):
    entry = save(owner)
    owner.history.update(created_at=datetime(2026, 1, 1, 23, 30, tzinfo=UTC))
    page = new_page(timezone_id="Asia/Calcutta", locale="en-GB")
    page.goto("/accounts/login/")
    sign_in(page)
    expect(page).to_have_url("/")
    written = page.goto(entry.get_absolute_url()).text()
    assert "Jan. 1, 2026, 11:30 p.m. UTC" in written
    expect(page.locator("main")).to_contain_text("Saved 2 Jan 2026, 05:00 ·")
    # As a page that polls would do.
    page.locator("main").evaluate("(main, html) => (main.innerHTML = html)", written)
    expect(page.locator("main time")).to_have_text("2 Jan 2026, 05:00")


def test_a_token_is_made_once_and_copied_without_the_clipboard_api(page, owner):
    # Browsers leave it out over plain http, except on this machine's own address.
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/accounts/")
    sign_in(page)
    page.get_by_label("Name of a new token").fill("bot")
    page.get_by_role("button", name="Make token").dblclick()
    secret = page.locator("#secret").text_content()
    page.get_by_role("button", name="Copy token").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.get_by_label("Name of a new token").press("Control+v")
    expect(page.get_by_label("Name of a new token")).to_have_value(secret)
    page.reload()
    assert owner.api_tokens.count() == 1
