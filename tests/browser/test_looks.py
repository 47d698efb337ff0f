from contextlib import suppress

import pytest
from PIL import Image
from playwright.sync_api import expect

import codec
from tests.browser.test_props import ENGLISH, as_poppler_copies, pages_of
from tests.codec.saving import share
from tests.puzzles.clues import save_clue

PHONE = {"width": 390, "height": 800}
CLUE = "WEST OF THE CHAPEL"


def saved_picture(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save picture").click()
    return download.value.suggested_filename, Image.open(download.value.path())


def share_of_ink(picture):
    """Return how much of the space for the text is dark."""
    text = picture.convert("L").crop((170, 300, 900, picture.height - 320))
    return sum(text.histogram()[:110]) / (text.width * text.height)


def test_a_visitor_takes_a_scroll_into_a_chat(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    page.get_by_label("Message", exact=True).fill("RUN NOW")
    page.get_by_label("Table puzzle").check()
    page.get_by_role("button", name="Write the scroll").click()
    for look in ("scroll", "ledger", "diary"):
        page.get_by_label("Look of the picture").select_option(look)
        name, picture = saved_picture(page)
        assert (name, picture.width) == (f"{look}.png", 1080)
        assert 0.02 < share_of_ink(picture) < 0.3

    page.get_by_role("button", name="Copy picture").click()
    expect(page.locator(".picture-status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["image/png"]
    page.get_by_role("button", name="Copy for chat").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.count(" • ") == 7
    assert codec.decode(copied, alphabet="letters") == b"RUN NOW"


def test_a_phone_on_plain_http_saves_the_picture_and_copies_the_text(new_page):
    page = new_page(viewport=PHONE)
    page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/")
    page.get_by_label("Message", exact=True).fill("Run")
    page.get_by_role("button", name="Write the scroll").click()
    assert saved_picture(page)[0] == "scroll.png"
    expect(page.get_by_role("button", name="Copy picture")).to_be_hidden()
    page.get_by_role("button", name="Copy for chat").click()
    page.goto("/decode/")
    box = page.locator("textarea").first
    box.press("Control+V")
    assert codec.decode(box.input_value()) == b"Run"


def test_a_long_scroll_makes_several_pictures(page, owner):
    page.goto(share(save_clue(owner, ENGLISH, alphabet="letters")) + "handout")
    pictures = [saved_picture(page) for _ in range(3)]
    assert [name for name, _ in pictures] == ["scroll-1.png", "scroll-2.png", "scroll-1.png"]
    assert max(picture.height for _, picture in pictures) <= 4096


@pytest.mark.parametrize("look", ["ledger", "diary"])
@pytest.mark.parametrize(("lang", "alphabet"), [("fr", "letters"), ("ja", "bytes")])
def test_a_printed_disguise_fits_its_leaves_and_is_never_misread(
    new_page, owner, look, lang, alphabet
):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    message = f"{CLUE} AT DUSK"
    page.goto(share(save_clue(owner, message, lang, alphabet=alphabet), look=look) + "handout")
    for spells in page.locator(".spells").all():
        assert spells.evaluate("e => e.scrollHeight <= e.clientHeight")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    pdf = page.pdf(format="A4")
    assert len(pages_of(pdf)) == page.locator(".leaf").count()
    copied = page.evaluate("navigator.clipboard.readText()")
    readings = set()
    for text in (copied, "\n".join(pages_of(pdf)), as_poppler_copies(pdf)):
        with suppress(codec.ScrollError):
            readings.add(codec.decode(text, alphabet=alphabet).decode())
    assert readings == ({message} if look == "ledger" else set())


def test_a_characters_spells_share_a_line_on_a_phone(new_page, owner):
    page = new_page(viewport=PHONE)
    page.goto(share(save_clue(owner, CLUE, alphabet="letters", vocabulary=2), "puzzle"))
    tops = page.locator("#scroll .character span").evaluate_all("all => all.map(e => e.offsetTop)")
    assert len(tops) == 38
    assert tops[0::2] == tops[1::2]


@pytest.mark.parametrize("look", ["scroll", "ledger", "diary"])
def test_a_player_pencils_the_levels_in(new_page, owner, assert_accessible, look):
    page = new_page(viewport=PHONE)
    entry = save_clue(owner, "WE", alphabet="letters")
    page.goto(share(entry, "puzzle", look=look, method_hints=True, worksheet="never"))
    names = page.locator(".character :is(span, em)")

    def pencilled():
        marks = page.locator(".character :is(input, [data-level])")
        return "".join(marks.evaluate_all("all => all.map(e => e.value ?? e.dataset.level)"))

    names.first.click()
    assert pencilled() == ""
    if look == "ledger":
        page.locator(".character input").last.press("7")
        assert pencilled() == "7"
    page.get_by_role("button", name="Open hint 1 of 3").click()
    expect(page.locator("#last-hint")).to_be_in_viewport()
    page.wait_for_load_state()
    for name in names.all():
        name.click()
    spellbook = page.get_by_role("list", name="Spellbook")
    expect(spellbook).to_be_visible()
    page.get_by_role("button", name="Open hint 2 of 3").click()
    expect(page.get_by_text("The spells go in pairs")).to_be_visible()
    expect(spellbook).to_be_hidden()
    page.reload()
    assert pencilled() == "2305"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)
