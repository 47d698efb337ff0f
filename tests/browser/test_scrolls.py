import re

import pytest
from playwright.sync_api import expect

from codec import decode, encode
from codec.models import SavedScroll
from tests.browser.conftest import sign_in

MESSAGE = "The key is under the altar, behind the third candle from the left."


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value.path().read_bytes()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_write_copy_and_read_a_message(new_page, assert_accessible, scheme):
    page = new_page(permissions=["clipboard-read", "clipboard-write"], color_scheme=scheme)
    page.goto("/")
    assert_accessible(page)
    page.get_by_label("Message", exact=True).fill(MESSAGE)
    scroll = page.locator("#scroll")
    previewed = scroll.text_content()
    page.get_by_role("button", name="Reroll").click()
    expect(scroll).not_to_have_text(previewed)
    rerolled = scroll.text_content()
    assert downloaded(page).decode() == rerolled

    page.get_by_role("button", name="Write the scroll").click()
    expect(page.get_by_text("Preview", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert clipboard(page) == rerolled == downloaded(page).decode()
    assert rerolled.count("  ") == 3 * len(MESSAGE) - 1

    page.get_by_text("How it works").click()
    page.get_by_role("button", name="Copy for chat").click()
    assert MESSAGE.encode().startswith(decode(clipboard(page)))
    assert_accessible(page)

    page.get_by_role("link", name="Decode").click()
    page.get_by_label("Scroll", exact=True).fill(rerolled.replace("  ", " "))
    page.get_by_role("button", name="Read the scroll").click()
    expect(page.locator("#message")).to_have_text(MESSAGE)
    assert_accessible(page)


def test_nothing_is_done_with_a_scroll_that_is_not_of_the_text_in_the_box(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/")
    box, copy = page.get_by_label("Message", exact=True), page.locator("[data-copy=scroll]")
    box.fill("east")
    page.get_by_role("button", name="Write the scroll").click()
    page.wait_for_url(re.compile("result="))
    page.evaluate("navigator.clipboard.writeText('untouched')")
    delayed = []
    page.route("**/preview/", lambda route: delayed.append(route))
    with page.expect_request("**/preview/"):
        box.fill("west")
    for button in page.locator("#result button:visible").all():
        button.click(force=True)
    assert (clipboard(page), len(page.context.pages)) == ("untouched", 1)
    expect(box).to_have_value("west")
    delayed[0].continue_()
    copy.click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert decode(clipboard(page)) == b"west"

    # Back refills the box with the newer text, on the page of the older scroll.
    page.unroute("**/preview/")
    with page.expect_navigation():
        page.get_by_role("button", name="Write the scroll").click()
    page.go_back()
    copy.click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert decode(clipboard(page)).decode() == box.input_value()


def test_a_keyboard_stays_on_reroll(page):
    page.goto("/")
    page.get_by_label("Message", exact=True).fill(MESSAGE)
    first = page.locator("#scroll").text_content()
    page.get_by_role("button", name="Reroll").press("Enter")
    expect(page.locator("#scroll")).not_to_have_text(first)
    expect(page.get_by_role("button", name="Reroll")).to_be_focused()


def test_a_failed_copy_says_so(page):
    page.add_init_script("delete Navigator.prototype.clipboard; document.execCommand = () => false")
    page.goto("/")
    page.get_by_label("Message", exact=True).fill("a")
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_contain_text("would not copy")
    assert page.evaluate("getSelection().toString()").count("  ") == 2


def test_a_file_in_another_encoding_is_read_once_that_is_chosen(page):
    page.goto("/decode/")
    content = encode(b"Beware", "fr", seed=1).encode("mac-roman")
    file = {"name": "scroll.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Or a text file").set_input_files(file)
    page.get_by_role("button", name="Read the scroll").click()
    page.get_by_label("encoding").select_option(label="Western European (Mac)")
    page.get_by_label("Or a text file").set_input_files(file)
    page.get_by_role("button", name="Read the scroll").click()
    expect(page.locator("#message")).to_have_text("Beware")


def test_a_file_goes_there_and_back_without_javascript(new_page):
    data = bytes(range(256))
    page = new_page(java_script_enabled=False, viewport={"width": 360, "height": 740})
    page.goto("/")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": data}
    page.get_by_text("Keyword, file and more").click()
    page.get_by_label("Or a file").set_input_files(file)
    page.get_by_label("Language", exact=True).select_option("zh")
    page.get_by_role("button", name="Write the scroll").press("Enter")
    first = downloaded(page)
    page.get_by_role("button", name="Reroll").click()
    expect(page.locator("#scroll")).not_to_have_text(first.decode())
    expect(page.locator("#scroll")).to_have_attribute("lang", "zh")
    scroll = downloaded(page)

    page.goto("/decode/")
    page.get_by_label("Or a text file").set_input_files({**file, "buffer": scroll})
    page.get_by_role("button", name="Read the scroll").click()
    expect(page.locator("#message")).to_contain_text("00 01 02 03")
    assert downloaded(page) == data


@pytest.mark.parametrize("has_javascript", [True, False])
def test_a_reroll_is_saved_only_once_it_is_written(new_page, owner, has_javascript):
    page = new_page(java_script_enabled=has_javascript)
    page.goto("/accounts/login/?next=/")
    sign_in(page)
    page.get_by_label("Message", exact=True).fill("\nRun\0 now")
    page.get_by_label("Title in your history").fill("Room 4")
    page.get_by_role("button", name="Write the scroll").click()
    expect(page.get_by_text("Saved in your history")).to_be_visible()
    first = page.locator("#scroll").text_content()

    page.get_by_role("button", name="Reroll").click()
    expect(page.get_by_text("Preview", exact=True)).to_be_visible()
    rerolled = page.locator("#scroll").text_content()
    assert SavedScroll.objects.count() == 1

    page.get_by_role("button", name="Write the scroll").click()
    expect(page.get_by_text("Saved in your history")).to_be_visible()
    assert rerolled != first
    assert [(s.scroll, s.message, s.entry.title) for s in SavedScroll.objects.order_by("pk")] == [
        (first, b"\nRun\0 now", "Room 4"),
        (rerolled, b"\nRun\0 now", ""),
    ]


def test_a_damaged_scroll_is_marked_and_mended_in_one_click(page, assert_accessible):
    page.goto("/decode/")
    scroll = "\nAcid Splash  Wish  Simulacrum\nShield  Tending  Fireball"
    page.get_by_label("Scroll", exact=True).fill(scroll)
    page.get_by_role("button", name="Read the scroll").click()
    expect(page.locator("mark")).to_contain_text("Tending")
    expect(page.locator("#partial")).to_have_text("a\ufffd")
    assert_accessible(page)
    page.get_by_role("button", name="Use Mending").click()
    expect(page.locator("#message")).to_have_text("ag")


def test_a_table_puzzle_is_written_from_remembered_books_and_read_back(new_page, assert_accessible):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto("/")
    page.get_by_label("Table puzzle").check()
    expect(page.locator("#result")).to_contain_text("two digits")
    page.get_by_text("Your players’ books").click()
    page.get_by_label("System Reference Document 5.1").check()
    page.get_by_text("Keyword, file and more").click()
    page.get_by_label("Keyword").fill("mimic")
    page.get_by_label("Message", exact=True).fill("Look under the altar!")
    expect(page.locator("#reading")).to_have_text("LOOK UNDER THE ALTAR")
    expect(page.locator(".facts").first).to_contain_text("40 spells")
    assert_accessible(page)
    scroll = page.locator("#scroll").text_content()

    page.goto("/")
    expect(page.locator("#chosen-books")).to_have_text("System Reference Document 5.1")
    expect(page.get_by_label("Table puzzle")).to_be_checked()
    expect(page.get_by_placeholder("Under the altar", exact=True)).to_be_visible()

    page.goto("/decode/")
    page.get_by_label("Scroll", exact=True).fill(f"Quentin, 20:15\n{scroll}\nSent from my phone")
    page.get_by_label("Keyword").fill("MIMIC")
    page.get_by_role("button", name="Read the scroll").click()
    page.get_by_role("button", name="Drop those lines").click()
    expect(page.get_by_role("button", name="Read it as letters")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Read it as letters").click()
    expect(page.locator("#message")).to_have_text("LOOK UNDER THE ALTAR")
