import random

from playwright.sync_api import expect

from history.models import Entry
from tests.codec.saving import save, share
from tests.conftest import PASSWORD

CLUE = "Beware the mimic"


def test_a_game_master_shares_a_puzzle_and_sees_who_cracked_it(new_page, assert_accessible):
    master = new_page()
    master.goto("/")
    master.get_by_label("Message", exact=True).fill(CLUE)
    master.get_by_role("button", name="Write the scroll").click()
    master.get_by_role("link", name="Sign up").click()
    master.get_by_label("Username").fill("gary")
    master.get_by_label("Password", exact=True).fill(PASSWORD)
    master.get_by_label("Password again").fill(PASSWORD)
    master.keyboard.press("Enter")

    expect(master.get_by_text("Your link is ready.")).to_be_visible()
    master.goto(Entry.objects.get().get_absolute_url())
    master.get_by_role("button", name="Rename").click()
    master.get_by_label("Title", exact=True).fill("The chest in room 4")
    master.keyboard.press("Enter")
    expect(master.get_by_role("heading", level=1)).to_have_text("The chest in room 4")
    scroll_page, scroll = master.url, master.locator("#scroll").text_content()
    expect(master.get_by_label("Hints for the puzzle")).to_be_hidden()
    master.get_by_text("New link").click()
    master.get_by_role("radio", name="Puzzle").check()
    master.get_by_label("Start with the ready-made hints").uncheck()
    master.get_by_label("Hints for the puzzle").fill("It has teeth\nIt looks like furniture")
    assert_accessible(master)
    master.get_by_role("button", name="Create link").click()
    address = master.get_by_label("Address of the link").input_value()

    player = new_page(java_script_enabled=False, viewport={"width": 390, "height": 800})
    player.goto(f"{address}?utm_source=chat")
    assert player.locator("#scroll").text_content() == scroll
    player.get_by_label("Your name").fill("Mira")
    player.get_by_label("Your answer").fill("Beware the dog")
    player.keyboard.press("Enter")
    expect(player.get_by_text("That is not it")).to_be_visible()
    player.reload()
    player.get_by_role("button", name="Open hint 1 of 3").click()
    expect(player.get_by_text("It has teeth")).to_be_visible()
    assert not any(secret in player.content() for secret in ("mimic", "furniture", "room 4"))
    player.get_by_label("Your answer").fill("beware  the MIMIC")
    with player.expect_navigation():
        player.get_by_role("button", name="Try this answer").click()
    player.reload()
    expect(player.locator("#message")).to_have_text(CLUE)
    expect(player.get_by_role("button", name="Download message")).to_have_count(0)

    master.reload()
    expect(master.locator("ol.attempts").first).to_contain_text("Mira")
    expect(master.get_by_text("Beware the dog")).to_be_visible()
    expect(master.get_by_text("2 attempts")).to_be_visible()
    master.get_by_role("link", name="Edit").click()
    master.get_by_label("Text shown on solving").fill("The chest yawns.")
    assert_accessible(master)
    master.get_by_role("button", name="Save").click()
    expect(master.get_by_label("Address of the link")).to_have_value(address)
    player.reload()
    expect(player.get_by_text("The chest yawns.")).to_be_visible()
    assert_accessible(master)
    master.get_by_role("link", name="Handout").click()
    expect(master.get_by_alt_text("QR code")).to_be_visible()
    master.goto(scroll_page)
    master.get_by_role("button", name="Revoke").first.click()
    expect(master.get_by_text("The link is revoked")).to_be_visible()
    assert player.goto(address).status == 410

    master.goto("/history/")
    assert_accessible(master)
    master.get_by_label("Select all").check()
    master.get_by_role("button", name="Delete selected").click()
    master.get_by_role("button", name="Delete for good").click()
    expect(master.get_by_text("Deleted 1 entry")).to_be_visible()


def test_what_readers_see_is_accessible_on_a_dark_phone(new_page, owner, assert_accessible):
    entry = save(owner, "Run")
    puzzle = share(entry, "puzzle", hints=["Quickly"])
    page = new_page(color_scheme="dark", viewport={"width": 360, "height": 740})
    for path in (share(entry, "reveal"), puzzle, f"{puzzle}handout", f"{puzzle}worksheet", "/s/x/"):
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_wrong_answer_too_long_for_the_cookie_comes_back_in_its_box(page, owner):
    guess = random.Random(1).randbytes(3000).hex()
    page.goto(share(save(owner), "puzzle"))
    page.get_by_label("Your answer").fill(guess)
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not it")).to_be_visible()
    expect(page.get_by_label("Your answer")).to_have_value(guess)
