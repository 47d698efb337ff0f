import re

import pytest
from playwright.sync_api import expect

from puzzles.models import Attempt
from tests.codec.saving import share
from tests.puzzles.clues import save_clue

PHONE = {"width": 390, "height": 800}


def fill_in_levels(page):
    """Look each spell up once, in the page's own spellbook. Return the number of look-ups."""
    entries = page.locator(".levels li").all_text_contents()
    levels = dict(entry.rsplit(" ", 1) for entry in entries)
    names = dict.fromkeys(page.locator(".work-rows label").all_text_contents())
    for name in names:
        page.get_by_label(name, exact=True).first.fill(levels[name])
    return len(names)


@pytest.mark.parametrize(
    ("message", "alphabet"),
    [("ROOM 4 ZAP", "letters"), ("Clé 井!", "bytes")],
    ids=["letters", "bytes"],
)
def test_a_player_solves_on_the_page(new_page, owner, assert_accessible, message, alphabet):
    entry = save_clue(owner, message, alphabet=alphabet, keyword="Œuf zélé", vocabulary=1)
    page = new_page(viewport=PHONE)
    page.goto(share(entry, "puzzle", worksheet="hint", reward="The altar slides aside."))
    expect(page.locator("#worksheet")).to_have_count(0)
    page.get_by_role("button", name="Open hint 1 of 1").click()
    so_far = page.get_by_label("The message so far")
    expect(so_far).to_have_text(re.compile("^_+$"))

    assert fill_in_levels(page) <= 10
    assert so_far.text_content().strip() != message
    page.get_by_label("Keyword").fill("oeuf, ZELE")
    expect(so_far).to_have_text(message)
    assert_accessible(page)

    page.reload()
    expect(so_far).to_have_text(message)
    page.get_by_text("Spells in another language").click()
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("#scroll")).to_have_attribute("lang", "de")
    expect(so_far).to_have_text(message)

    page.get_by_role("button", name="Use as my answer").click()
    page.get_by_role("button", name="Try this answer").dblclick()
    expect(page.get_by_text("The altar slides aside.")).to_be_visible()
    assert Attempt.objects.count() == 1


def test_the_worksheet_believes_a_wrong_level_and_can_be_cleared(page, owner):
    page.goto(share(save_clue(owner, "K", alphabet="letters", vocabulary=1)))
    page.get_by_text("Worksheet", exact=True).click()
    so_far, box = page.get_by_label("The message so far"), page.locator(".work-rows input").first
    for typed, shown in (("1", "K"), ("2", "V"), ("x", "V"), ("9", "?"), ("Backspace", "_")):
        box.press(typed)
        expect(so_far).to_have_text(shown)
    box.press("1")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start again").click()
    expect(so_far).to_have_text("_")


def broken_names(page, selector):
    """Return the names that are set on more than one line."""
    lines = page.locator(selector).evaluate_all("""all => all.map((name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return [name.textContent, new Set([...range.getClientRects()].map((r) => r.top)).size];
    })""")
    assert lines
    return [name for name, count in lines if count > 1]


@pytest.mark.parametrize("lang", ["en", "de", "ja", "zh"])
def test_names_stay_whole_and_pages_fit_a_phone(new_page, owner, lang):
    page = new_page(viewport=PHONE, locale=lang)
    path = share(save_clue(owner, "Look under the altar", lang, keyword="key"), "puzzle")

    def check(selector):
        assert broken_names(page, selector) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.goto(path)
    check("#scroll .character span")
    scroll = page.locator("#scroll").text_content()
    page.goto(f"{path}worksheet")
    check("td[lang], .spellbook span")
    page.goto("/")
    page.locator("[name=text]").fill("Look under the altar")
    page.locator("#scroll").wait_for()
    check("#scroll span")
    page.goto("/decode/")
    page.locator("[name=scroll]").fill(f"{scroll}  Xyzzy")
    page.locator("#decode-form button").click()
    page.locator("mark").wait_for()
    check(".scroll-text span")
