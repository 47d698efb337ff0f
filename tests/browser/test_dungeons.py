"""A game master rolls a dungeon, prepares it and hands the players their map."""

import re
from statistics import median_low

import pytest
from playwright.sync_api import expect

from dungeons import generate
from dungeons.core.model import LinkKind
from dungeons.core.players import door_id
from dungeons.core.stretches import stretches
from dungeons.editors import editing_area
from dungeons.services import load_exploration, mark_area, save_dungeon
from history.links.services import create_link
from tests.browser.conftest import sign_in

DUNGEON = "/dungeons/?seed=7&rooms=16&levels=2"
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 800}
TABLET = {"width": 1024, "height": 768}
CHOSEN, ON = re.compile("chosen"), re.compile(r"\bon\b")


def at_the_table(new_page, entry):
    master = new_page(viewport=TABLET, has_touch=True)
    master.goto(f"{entry.get_absolute_url()}run/")
    sign_in(master)
    return master


def view_box(page):
    box = page.locator("#level-1 .dungeon-map").get_attribute("viewBox")
    return [float(number) for number in box.split()]


def test_from_rolling_to_the_players_link(new_page, owner, assert_accessible):
    page = new_page(viewport=DESKTOP)
    page.goto("/dungeons/")
    page.get_by_label("Rooms", exact=True).fill("10")
    page.get_by_role("button", name="Roll a dungeon").click()
    page.wait_for_url(re.compile(r"seed=\d+&rooms=10"))
    rolled = page.url
    assert_accessible(page)

    page.get_by_role("link", name="Sign in to save it").click()
    sign_in(page)
    assert page.url == rolled
    page.get_by_label("Title").fill("Rat Hole")
    page.get_by_role("button", name="Save").click()

    page.get_by_role("link", name="Edit 1-1", exact=True).click()
    page.get_by_label("Read-aloud text").fill("Water drips.")
    page.get_by_label("GM’s notes").fill("The drip is a signal.")
    page.get_by_label("Restock with").select_option("monster and treasure")
    page.get_by_role("button", name="Restock", exact=True).click()
    expect(page.locator(".entry .monster").first).to_contain_text("XP")
    assert_accessible(page)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#area-1-1")).to_contain_text("The drip is a signal.")
    assert_accessible(page)

    page.get_by_role("link", name="Download").click()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    assert download.value.suggested_filename == "rat-hole.html"
    assert "Water drips." in download.value.path().read_text()
    page.go_back()

    page.get_by_role("button", name="Create link").click()
    address = re.search(r"/s/\w{24}/", page.content())[0]
    player = new_page(viewport=PHONE, color_scheme="dark")
    player.goto(address)
    expect(player.get_by_text("Water drips.")).to_be_visible()
    assert "signal" not in player.content()
    assert player.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(player)


def test_the_map_fills_a_laptop_screen_with_its_legend_beside_it(new_page):
    page = new_page(viewport=DESKTOP)
    page.goto("/dungeons/?seed=7#level-1")
    picture = page.locator("#level-1 .dungeon-map > rect")
    assert picture.bounding_box()["height"] > 0.95 * DESKTOP["height"]
    expect(picture).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#level-1 .dungeon-legend")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#level-1 .dungeon-legend")).to_contain_text("Secret door")


def test_the_map_pans_and_zooms(new_page):
    page = new_page(viewport=DESKTOP)
    page.goto(f"{DUNGEON}#level-1")
    whole = view_box(page)
    page.get_by_role("button", name="Zoom in").first.click()
    x, y, width, _ = view_box(page)
    assert width == pytest.approx(whole[2] / 1.5)

    page.locator("#map-1-1 text").hover()
    box = page.locator("#map-1-1 text").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 50, box["y"], steps=4)
    page.mouse.up()
    assert view_box(page)[0] > x
    assert page.url.endswith("#level-1"), "a drag that starts on a room is no click on it"

    page.locator("#level-1 .viewport").press("ArrowUp")
    assert view_box(page)[1] < y
    page.keyboard.press("0")
    assert view_box(page) == whole


@pytest.mark.parametrize("javascript", [True, False])
def test_rooms_entries_and_stairs_link_to_each_other(new_page, javascript):
    page = new_page(viewport=DESKTOP, java_script_enabled=javascript)
    page.goto(DUNGEON)
    page.locator("#map-1-8 text").click()
    expect(page.locator("#area-1-8 h3")).to_be_in_viewport()

    page.locator("#area-2-3 .entry-label").click()
    expect(page.locator("#map-2-3")).to_be_in_viewport()

    stairs = page.locator('#level-1 .map-way[href^="#map-2-"]').first
    foot = page.locator(stairs.get_attribute("href"))
    stairs.locator(".map-hit").click()
    expect(foot).to_be_in_viewport()
    if javascript:
        expect(foot).to_have_class(CHOSEN)


def test_the_roll_log_is_accessible(page, assert_accessible):
    page.goto("/dungeons/?seed=7&rooms=3")
    page.get_by_role("link", name="Roll log").click()
    expect(page.get_by_role("cell", name="V.F").first).to_be_visible()
    assert_accessible(page)


def test_marks_are_readable_on_a_phone(new_page):
    for javascript in True, False:
        page = new_page(viewport=PHONE, java_script_enabled=javascript)
        page.goto(DUNGEON)
        heights = [
            text.bounding_box()["height"]
            for text in page.locator("#level-1 .dungeon-map text").all()
        ]
        assert min(heights) >= 12


def test_a_players_phone_follows_the_party_along_a_passage(new_page, owner):
    dungeon = generate(seed=8, rooms=20, levels=2)
    entry, passage = save_dungeon(owner, dungeon), dungeon.area("1-B")
    mark_area(entry, passage.id, stretches={1: True})
    player = new_page(viewport=PHONE)
    player.goto(create_link(entry, "explore").get_absolute_url())
    for _ in range(2):
        player.get_by_role("button", name="Zoom in").click()

    with player.expect_response(lambda response: response.status == 200):
        mark_area(entry, passage.id, stretches={4: True})
    # The map has 100 units to a square.
    x, y = (100 * value for value in median_low(stretches(passage)[3]))
    player.wait_for_timeout(300)
    seen = """(viewport, [x, y]) => {
        const at = new DOMPoint(x, y).matrixTransform(viewport.querySelector("g").getScreenCTM());
        const box = viewport.getBoundingClientRect();
        return box.left < at.x && at.x < box.right && box.top < at.y && at.y < box.bottom;
    }"""
    assert player.locator(".viewport").evaluate(seen, [x, y])


def test_a_secret_room_is_revealed_while_a_player_watches(new_page, owner, assert_accessible):
    dungeon, door = next(
        (dungeon, link)
        for dungeon in (generate(seed=seed, rooms=16, levels=1) for seed in range(99))
        for link in dungeon.links
        if link.kind is LinkKind.SECRET_DOOR
        and link.start_area == "1-1"
        and dungeon.area(link.end_area).is_room
    )
    entry, room = save_dungeon(owner, dungeon), door.end_area
    with editing_area(entry, room) as editor:
        editor.change({"read_aloud": "Gold glitters.", "private": "It is brass."})

    master = at_the_table(new_page, entry)
    master.get_by_role("button", name="Make the players’ link").click()
    expect(master.locator(".qr")).to_be_in_viewport(ratio=1)
    assert_accessible(master)
    player = new_page(viewport=PHONE)
    player.goto(master.locator(".address input").input_value())
    master.get_by_role("button", name="Back to your map").click()
    legend, labels = player.locator(".dungeon-legend"), player.locator(".dungeon-map text")
    label = labels.get_by_text(room.partition("-")[2], exact=True)
    expect(legend).not_to_contain_text("Secret door")
    assert "glitters" not in player.content()

    master.locator(f"#{door_id(door)}").tap()
    expect(legend).to_contain_text("Secret door")
    expect(label).to_have_count(0)

    master.locator(f"#stretch-{room}-1").tap()
    expect(player.get_by_text("Gold glitters.")).to_be_visible()
    expect(label).to_be_in_viewport()
    assert "brass" not in player.content()
    expect(master.locator("#panel")).to_contain_text("It is brass.")
    assert_accessible(player)

    master.get_by_role("button", name="Cleared").tap()
    expect(master.locator(f"#stretch-{room}-1")).to_have_class(re.compile("cleared"))
    master.get_by_role("link", name="Roll an encounter").tap()
    expect(master.locator("output")).to_contain_text("Reaction")
    assert_accessible(master)

    # A tap that does not reach the site is taken back, and says so.
    master.context.set_offline(True)
    master.locator(f"#stretch-{room}-1").tap()
    expect(master.get_by_role("alert")).to_contain_text("does not answer")
    master.mouse.wheel(0, 2000)
    expect(master.get_by_role("alert")).to_be_in_viewport(ratio=1)
    master.context.set_offline(False)
    expect(master.get_by_role("alert")).to_contain_text("did not reach the site")
    expect(master.locator(f"#stretch-{room}-1")).to_have_class(ON)
    master.locator(f"#stretch-{room}-1").tap()
    expect(label).to_have_count(0)
    assert "glitters" not in player.content()


def test_tap_to_read_outlasts_an_edit_and_a_change_of_level(new_page, owner):
    entry = save_dungeon(owner, generate(seed=7, rooms=16, levels=2))
    master = at_the_table(new_page, entry)
    master.get_by_label("Tap to read").check()
    master.get_by_role("link", name="Edit", exact=True).tap()
    master.get_by_role("button", name="Save", exact=True).tap()
    master.get_by_role("navigation", name="Levels").get_by_role("link", name="2").tap()
    expect(master.get_by_label("Tap to read")).to_be_checked()
    master.locator("#stretch-2-2-1").tap()
    expect(master.locator("#panel")).to_have_attribute("data-area", "2-2")
    assert load_exploration(entry).revealed == {}

    master.get_by_role("button", name="Use the description as read-aloud text").tap()
    expect(master.locator("#panel .read-aloud")).to_be_visible()


def test_tap_to_read_is_offered_only_once_it_would_be_remembered(new_page, owner):
    master = at_the_table(new_page, save_dungeon(owner, generate(seed=7, rooms=6, levels=1)))
    delayed = []
    master.route("**/run.js", lambda route: delayed.append(route), times=1)
    with master.expect_request("**/run.js"):
        master.reload(wait_until="commit")
    expect(master.locator("html")).to_contain_class("js")
    expect(master.get_by_label("Tap to read")).to_be_hidden()
    delayed[0].continue_()
    master.get_by_label("Tap to read").check()
    master.reload()
    expect(master.get_by_label("Tap to read")).to_be_checked()


def test_a_tap_whose_reply_is_lost_shows_what_the_site_stored(new_page, owner):
    entry = save_dungeon(owner, generate(seed=7, rooms=6, levels=1))
    master = at_the_table(new_page, entry)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    master.route("**/run/?*", lose_the_reply, times=1)
    master.locator("#stretch-1-2-1").tap()
    expect(master.locator("#panel")).to_have_attribute("data-area", "1-2")
    expect(master.locator("#stretch-1-2-1")).to_have_class(ON)
    expect(master.locator("#failure")).to_be_hidden()
    assert load_exploration(entry).revealed == {"1-2": {1}}
