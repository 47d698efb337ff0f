from dataclasses import replace

from playwright.sync_api import expect

import codec
from faxanadu import decode
from faxanadu.forms import sheet_url
from tests.faxanadu.heroes import EXAMPLE

WITH_LONG_SWORD = replace(decode(EXAMPLE), weapon=1).mantra
PHONE = {"width": 360, "height": 740}


def mantra_box(page):
    return page.locator("#mantra-box .slots")


def test_repair_a_mantra_change_the_sword_and_read_the_new_one(page, assert_accessible):
    page.goto("/faxanadu/")
    page.get_by_label("Your mantra").fill("05j?Ov?, GMxmNAUz MeA")
    page.keyboard.press("Enter")
    expect(page.locator(".repair").first.locator(".marked")).to_have_text("0")
    assert_accessible(page)

    page.get_by_role("link", name="Open this hero").first.click()
    expect(mantra_box(page)).to_have_text(EXAMPLE)
    page.get_by_label("Equipped weapon").select_option("Long Sword")
    expect(mantra_box(page)).to_have_text(WITH_LONG_SWORD)
    page.get_by_text("The bits, field by field").click()
    expect(page.get_by_role("row", name="Weapon 1 01 Long Sword")).to_be_visible()
    assert_accessible(page)

    page.reload()
    expect(mantra_box(page)).to_have_text(WITH_LONG_SWORD)


def test_edits_can_be_undone(page):
    page.goto(sheet_url(EXAMPLE))
    page.get_by_label("Equipped weapon").select_option("Long Sword")
    page.get_by_role("link", name="Undo my edits").click()
    expect(mantra_box(page)).to_have_text(EXAMPLE)


def test_the_edited_mantra_becomes_a_scroll_in_one_click(page):
    page.goto(sheet_url(EXAMPLE))
    page.get_by_label("Equipped weapon").select_option("Long Sword")
    page.get_by_role("button", name="Make a spell scroll").click()
    scroll = page.locator(".scroll-text").text_content()
    assert codec.decode(scroll) == WITH_LONG_SWORD.encode()


def test_on_a_phone_the_mantra_stays_in_sight_in_rows_of_sixteen(new_page, assert_accessible):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto(sheet_url(EXAMPLE))
    page.get_by_label("Pendant", exact=True).check()
    expect(page.get_by_role("link", name="1 warning")).to_be_in_viewport()
    expect(page.get_by_label("Pendant", exact=True)).to_be_in_viewport()
    tops = [slot.bounding_box()["y"] for slot in page.locator("#mantra-box .slot").all()]
    assert tops[0] == tops[15] < tops[16]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.evaluate("scrollTo(0, 0)")
    assert_accessible(page)


def test_a_mantra_that_could_not_follow_is_not_passed_off_as_current(page):
    page.goto(sheet_url(EXAMPLE))
    page.context.set_offline(True)
    page.get_by_label("Equipped weapon").select_option("Long Sword")
    expect(page.get_by_text("the mantra is out of date")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Update the mantra").click()
    expect(mantra_box(page)).to_have_text(WITH_LONG_SWORD)


def test_the_sheet_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(sheet_url(EXAMPLE))
    page.get_by_label("Equipped weapon").select_option("Long Sword")
    page.get_by_role("button", name="Update the mantra").click()
    expect(mantra_box(page)).to_have_text(WITH_LONG_SWORD)
