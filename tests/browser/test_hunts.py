from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from history.links.services import create_link
from puzzles.hunts.models import Hunt
from tests.conftest import PASSWORD
from tests.puzzles.hunts.samples import make_hunt

PHONE = {"width": 390, "height": 800}


def open_signed_in(page, path):
    page.goto(f"/accounts/login/?next={path}")
    sign_in(page)


def sign_in(page):
    page.locator("[name=login]").fill("owner")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/accounts/login/" not in url)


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
