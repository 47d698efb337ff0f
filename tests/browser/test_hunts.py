import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from history.links.services import create_link
from puzzles.hunts import playing
from puzzles.hunts.models import Hunt
from tests.browser.conftest import sign_in
from tests.puzzles.hunts.samples import make_hunt

PHONE = {"width": 390, "height": 800}


def open_signed_in(page, path):
    page.goto(f"/accounts/login/?next={path}")
    sign_in(page)


def start_team(page, url, name):
    page.goto(url)
    page.get_by_label("Your team's name").fill(name)
    page.get_by_role("button", name="Start the hunt").click()
    expect_heading(page, "Step 1 of 3")
    return page


def answer(page, guess):
    page.get_by_label("Your answer").fill(guess)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def poll_now(page):
    """A page polls when it comes into view, which saves waiting for its timer."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def expect_heading(page, text):
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def test_two_teams_play_the_example_while_the_board_follows(
    page, new_page, owner, assert_accessible
):
    open_signed_in(page, "/hunts/")
    page.get_by_role("link", name="Start from an example").click()
    assert_accessible(page)
    page.get_by_role("button", name="Save the hunt").click()
    page.get_by_role("button", name="Create link").click()
    page.get_by_role("link", name="Watch the board").click()
    hunt = Hunt.objects.get()
    url = hunt.entry.links.get().get_absolute_url()

    owls = start_team(new_page(viewport=PHONE), url, "Owls")
    rats = start_team(new_page(viewport=PHONE, java_script_enabled=False), url, "Rats")
    owls.get_by_role("button", name="Invite teammates").click()
    teammate = new_page(viewport=PHONE)
    teammate.goto(owls.locator("#team-address").inner_text())
    owls.get_by_role("button", name="Close").click()

    answer(owls, "old well")
    expect(owls.get_by_role("status").first).to_contain_text("At the bottom of the well")
    poll_now(teammate)
    expect_heading(teammate, "Step 2 of 3")
    assert_accessible(teammate)
    assert teammate.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    answer(rats, "old mill")
    rats.reload()
    rats.get_by_role("button", name="Open hint 1").click()
    expect(rats.get_by_text("Every spell has a level")).to_be_visible()
    rats.goto(f"{url}step/{hunt.steps.last().code}/")
    expect_heading(rats, "Not yet")

    answer(teammate, "candle")
    answer(teammate, "Bell tower")
    poll_now(owls)
    poll_now(page)
    expect_heading(owls, "You have finished the hunt!")

    first, second = (page.locator(".team").nth(n) for n in range(2))
    expect(first).to_contain_text("Owls Finished")
    expect(second).to_contain_text("Rats Step 1 of 3")
    expect(second).to_contain_text("Hints1 Wrong answers1 Last tried: old mill")
    assert_accessible(page)


@pytest.mark.parametrize("look", ["ledger", "diary"])
def test_a_disguise_fills_a_teams_phone(new_page, owner, look):
    hunt = make_hunt(owner, [{"text": "Old well", "look": look}] * 3)
    page = start_team(new_page(viewport=PHONE), create_link(hunt.entry).get_absolute_url(), "Owls")
    page.wait_for_load_state()
    assert page.locator(".disguise").bounding_box()["width"] > 0.9 * PHONE["width"]


def test_a_teammates_news_does_not_wipe_what_is_being_typed(new_page, owner):
    url = create_link(make_hunt(owner).entry).get_absolute_url()
    one, other = start_team(new_page(), url, "Owls"), new_page()
    other.goto(one.url)
    other.get_by_label("Your answer").fill("old w")
    one.get_by_role("button", name="Open hint 1").click()
    expect(other.get_by_text("There is news for your team")).to_be_visible()
    expect(other.get_by_label("Your answer")).to_have_value("old w")


def test_pages_that_poll_say_when_the_team_or_the_sign_in_has_gone(page, new_page, owner):
    hunt = make_hunt(owner)
    phone = start_team(new_page(), create_link(hunt.entry).get_absolute_url(), "Owls")
    open_signed_in(page, f"{hunt.get_absolute_url()}board/")
    page.wait_for_load_state()
    hunt.teams.all().delete()
    with phone.expect_navigation() as reloaded:
        poll_now(phone)
    assert reloaded.value.status == 404
    Session.objects.all().delete()
    poll_now(page)
    expect(page.get_by_text("the board may be out of date")).to_be_visible()
    expect(page.locator(".team")).to_have_count(1)


@pytest.mark.parametrize("end", ["revoked_at", "expires_at"])
def test_a_stopped_teams_page_says_so(page, owner, end):
    hunt = make_hunt(owner)
    start_team(page, create_link(hunt.entry).get_absolute_url(), "Owls")
    page.wait_for_load_state()
    hunt.entry.links.update(**{end: timezone.now()})
    poll_now(page)
    expect_heading(
        page, "This link was revoked" if end == "revoked_at" else "This link has expired"
    )


def test_the_board_fetches_a_teams_details_when_opened_and_keeps_them(page, new_page, owner):
    hunt = make_hunt(owner)
    phone = start_team(new_page(), create_link(hunt.entry).get_absolute_url(), "Owls")
    open_signed_in(page, f"{hunt.get_absolute_url()}board/")
    expect(page.locator(".team table")).to_have_count(0)
    page.get_by_text("Steps and actions").click()
    expect(page.get_by_label("The team’s address")).to_have_value(phone.url)
    answer(phone, "moat")
    poll_now(page)
    expect(page.locator(".team table")).to_contain_text("moat")
    page.get_by_role("button", name="Let them pass").click()
    expect(page.locator(".team table tbody tr")).to_have_count(2)


def test_the_board_gives_a_teams_details_without_javascript(new_page, owner):
    hunt = make_hunt(owner)
    playing.join(hunt, create_link(hunt.entry), "Owls")
    page = new_page(java_script_enabled=False)
    open_signed_in(page, f"{hunt.get_absolute_url()}board/")
    page.get_by_text("Steps and actions").click()
    page.get_by_role("link", name="Show them").click()
    expect(page.get_by_role("button", name="Let them pass")).to_be_visible()


def test_an_edit_in_play_asks_first_and_the_team_is_told_in_its_spell_language(
    page, new_page, owner, assert_accessible
):
    hunt = make_hunt(owner)
    url = create_link(hunt.entry).get_absolute_url()
    phone = start_team(new_page(viewport=PHONE), url, "Owls")
    phone.get_by_text("Spells in another language").click()
    phone.get_by_role("link", name="Français").click()
    phone.get_by_label("Your answer").fill("old w")

    open_signed_in(page, f"{hunt.get_absolute_url()}edit/")
    page.get_by_role("button", name="Remove step 3").click()
    page.get_by_role("button", name="Move step 2 up").click()
    page.get_by_role("button", name="Save the hunt").click()
    expect(page.get_by_role("alert")).to_contain_text("Owls will get another scroll")
    assert_accessible(page)
    page.get_by_role("button", name="Put it back").click()
    expect(page.get_by_label("Clue", exact=True)).to_have_count(3)
    page.get_by_role("button", name="Save the hunt").click()
    page.get_by_role("button", name="Save anyway").dblclick()
    expect(page.locator(".outline .story")).to_have_text(
        ["I weep as I burn", "Old well", "Bell tower"]
    )

    poll_now(phone)
    phone.get_by_role("link", name="Show it").click()
    expect(phone.get_by_text("has changed the hunt")).to_be_visible()
    french = phone.locator(".spell-languages [lang=fr][aria-current]")
    expect(french).to_have_count(1)
    phone.goto(f"{url}step/{hunt.steps.first().code}/")
    expect(french).to_have_count(1)
    phone.goto(url)
    phone.get_by_role("link", name="Go on as Owls").click()
    expect(french).to_have_count(1)


def test_a_hunt_goes_to_a_file_and_back_and_a_step_to_a_picture(
    page, owner, tmp_path, assert_accessible
):
    hunt = make_hunt(owner, [{"text": "Well"}, {"text": "Gate", "look": "ledger"}])
    open_signed_in(page, hunt.get_absolute_url())
    page.get_by_text("Handout or picture").last.click()
    with page.expect_download() as picture:
        page.get_by_role("button", name="Save picture").click()
    assert picture.value.suggested_filename == "ledger.png"
    assert_accessible(page)
    with page.expect_download() as file:
        page.get_by_role("link", name="Download").click()
    file.value.save_as(tmp_path / "hunt.json")
    page.goto("/hunts/upload/")
    page.get_by_label("The hunt’s file").set_input_files(tmp_path / "hunt.json")
    page.get_by_role("button", name="Upload").dblclick()
    expect(page.locator(".outline .story")).to_have_text(["Well", "Gate"])
    assert Hunt.objects.count() == 2


def test_apply_on_the_print_page_keeps_the_other_options(page, owner):
    hunt = make_hunt(owner)
    create_link(hunt.entry)
    open_signed_in(page, f"{hunt.get_absolute_url()}print/")
    wanted = {"Save ink": True, "Print the title": True, "Print the QR code": False}
    wanted |= {"With worksheets": True, "With hint slips": True}
    for label, is_checked in wanted.items():
        page.get_by_label(label).set_checked(is_checked)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".slip")).to_have_count(4)
    assert {label: page.get_by_label(label).is_checked() for label in wanted} == wanted


def test_steps_are_added_and_moved_by_keyboard_without_leaving_the_page(page, owner):
    open_signed_in(page, "/hunts/new/")
    page.get_by_label("Clue", exact=True).fill("Second")
    visits = page.evaluate("history.length")
    page.get_by_role("button", name="Add a step").press("Enter")
    expect(page.get_by_label("Clue", exact=True).nth(1)).to_be_focused()
    page.keyboard.type("First")
    page.get_by_role("button", name="Move step 2 up").press("Enter")
    expect(page.get_by_role("button", name="Move step 1 down")).to_be_focused()
    assert page.evaluate("history.length") == visits
    page.get_by_label("Title").press("Enter")
    expect(page.locator(".outline .story")).to_have_text(["First", "Second"])


def test_a_hunt_is_built_without_javascript(new_page, owner):
    page = new_page(java_script_enabled=False)
    open_signed_in(page, "/hunts/new/")
    page.get_by_label("Clue", exact=True).fill("Second")
    page.get_by_role("button", name="Add a step").click()
    page.get_by_label("Clue", exact=True).nth(1).fill("First")
    page.get_by_role("button", name="Move step 2 up").click()
    page.get_by_role("button", name="Save the hunt").click()
    expect(page.locator(".outline .story")).to_have_text(["First", "Second"])


def test_the_typing_comes_back_when_the_sign_in_has_ended(page, owner):
    open_signed_in(page, "/hunts/new/")
    page.get_by_label("Clue", exact=True).fill("Old well")
    Session.objects.all().delete()
    page.get_by_role("button", name="Add a step").click()
    sign_in(page)
    page.get_by_role("button", name="Send it now").click()
    expect(page.get_by_label("Clue", exact=True)).to_have_count(2)
    expect(page.get_by_label("Clue", exact=True).first).to_have_value("Old well")
