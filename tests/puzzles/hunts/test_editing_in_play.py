"""A hunt is edited, or its link ends, while teams play."""

from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from history.links.services import create_link, revoke_link
from puzzles.hunts.building import StepChange, new_step, update_hunt
from puzzles.hunts.models import Progress
from tests.api import ApiClient
from tests.forms import submit
from tests.puzzles.hunts.samples import answer, join, make_hunt, read, rearrange, reload
from tests.puzzles.hunts.test_builder import editor, keys, scrolls, texts, typed

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    """Stop the clock just ahead of the real one, and move it on by minutes."""
    times = [timezone.now() + timedelta(seconds=30)]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])
    return lambda minutes: times.append(times[-1] + timedelta(minutes=minutes))


def minutes_of(hunt):
    standing = hunt.teams.get().standing(list(hunt.steps.all()))
    return standing.time // timedelta(minutes=1)


def accept(page):
    return submit(page, accepted=" ".join(page.context["draft"].outcome.losses))


def test_removing_a_played_step_says_first_what_is_lost(master, hunt, link):
    team = answer(join(link), "moat", "old well")
    qr = f"{link.get_absolute_url()}step/{hunt.steps.first().code}/"
    page = editor(master, hunt)
    warned = submit(submit(page, action=f"remove {keys(page)[0]}"), title="Renamed")
    for text in ("“Old well” will be deleted", "QR code", "for Owls", 'value="Renamed"'):
        assert text in warned.text
    assert "Save anyway" in submit(warned).text
    assert (len(texts(hunt)), Progress.objects.count()) == (3, 1)
    assertContains(accept(warned), "The hunt is saved")
    assert texts(hunt) == ["I weep as I burn", "Bell tower"]
    assertContains(team.client.get(qr), "Back to your step", status_code=404)


def test_a_removed_step_can_be_put_back(master, hunt, link):
    before, page = scrolls(hunt), editor(master, hunt)
    key = keys(page)[0]
    warned = submit(submit(page, action=f"remove {key}"))
    assertContains(submit(submit(warned, action=f"back {key}")), "The hunt is saved")
    assert list(scrolls(hunt).items()) == list(before.items())


def test_agreeing_to_one_loss_is_not_agreeing_to_another(master, hunt, link):
    page = editor(master, hunt)
    warned = submit(submit(page, action=f"remove {keys(page)[2]}"), **typed(page, 0, text="Mill"))
    join(link)
    assert "Owls will get another scroll" in accept(warned).text
    assert len(texts(hunt)) == 3


def test_edits_that_cost_no_team_anything_are_saved_at_once(master, hunt, link):
    team, page = join(link), editor(master, hunt)
    page = submit(page, action=f"down {keys(page)[1]}", **typed(page, 0, hints="Deep"))
    assertContains(submit(page), "The hunt is saved")
    assertNotContains(reload(team), "has changed the hunt")


def test_a_new_order_is_announced_to_both_sides_and_shows_the_right_keyword(master, owner):
    steps = [{"text": "Mill"}, {"text": "Gate"}, {"text": "Pond"}]
    hunt = make_hunt(owner, [*steps, {"text": "Crypt", "keyword_from_previous": True}])
    team, page = answer(join(create_link(hunt.entry)), "mill", "gate"), editor(master, hunt)
    for move in (f"up {keys(page)[3]}", f"up {keys(page)[3]}"):
        page = submit(page, action=move)
    warned = submit(page)
    assert "Owls will get another scroll" in warned.text
    assertNotContains(reload(team), "has changed the hunt")
    accept(warned)
    team = reload(team)
    assertContains(team, "has changed the hunt")
    assertContains(team, "the step before: <strong><bdi>Mill</bdi>")
    assertNotContains(answer(team, "crypt"), "has changed the hunt")


@pytest.mark.parametrize("keyword", ["", "torch", "candle"])
def test_unticking_the_lock_leaves_only_a_keyword_that_is_typed(master, hunt, keyword):
    page = editor(master, hunt)
    own = {"keyword": keyword} if keyword else {}
    submit(page, **typed(page, 2, keyword_from_previous=[], **own))
    last = hunt.steps.last()
    assert (last.keyword_from_previous, last.keyword, read(last)) == (False, keyword, "BELL TOWER")


def test_a_locked_step_moved_to_the_top_is_unlocked(master, hunt):
    page = editor(master, hunt)
    for move in [f"up {keys(page)[2]}"] * 2:
        page = submit(page, action=move)
    assertContains(page, "saving unlocks it")
    assertContains(submit(page), "Step 1 has a new scroll")
    first = hunt.steps.first()
    assert (first.keyword_from_previous, first.keyword, read(first)) == (False, "", "BELL TOWER")


@pytest.mark.parametrize("is_moved", [True, False])
def test_the_api_unlocks_a_step_too(owner, hunt, is_moved):
    api, path = ApiClient(owner), f"/api/v1/hunts/{hunt.entry.code}"
    *others, locked = api.get(path).json()["steps"]
    unticked = [*others, locked | {"keyword_from_previous": False}]
    api.patch(path, {"steps": [{"id": locked["id"]}] if is_moved else unticked})
    assert (hunt.steps.last().keyword, read(hunt.steps.last())) == ("", "BELL TOWER")


def test_a_hint_added_later_leaves_a_teams_worksheet(owner):
    hunt = make_hunt(owner, [{"text": "Gate", "hints": ["Iron"], "worksheet": "hint"}])
    page = join(create_link(hunt.entry))
    for number in "12":
        page = submit(page, "answer", hint=number)
    update_hunt(hunt, steps=[StepChange(hunt.steps.get(), {"hints": ["Iron", "Hinges"]})])
    page = reload(page)
    assertContains(page, 'id="worksheet"')
    assertNotContains(page, "Hinges")
    assertContains(submit(page, "answer", hint="3"), "Hinges")


def test_a_team_opens_a_reworded_hint_again_at_no_cost(owner):
    hunt = make_hunt(owner, [{"text": "Gate", "hints": ["Irn", "Hinges"]}])
    page = submit(join(create_link(hunt.entry)), "answer", hint="1")
    update_hunt(hunt, steps=[StepChange(hunt.steps.get(), {"hints": ["Iron bars", "Hinges"]})])
    page = submit(reload(page), "answer", hint="1")
    assertContains(page, "Iron bars")
    assertNotContains(page, "Hinges")
    assert hunt.steps.get().progress.get().hints_opened == 1


def test_a_finished_teams_clock_waits_until_it_sees_an_added_step(owner, wait):
    hunt = make_hunt(owner, [{"text": "Gate"}])
    page = join(create_link(hunt.entry))
    wait(5)
    page = answer(page, "gate")
    wait(60)
    steps = [StepChange(hunt.steps.get(), {}), StepChange(new_step(), {"text": "Mill"})]
    update_hunt(hunt, steps=steps)
    wait(600)
    assert minutes_of(hunt) == 5
    page = reload(page)
    wait(2)
    rearrange(hunt, 1, 0)
    assert minutes_of(hunt) == 7
    wait(1)
    answer(reload(page), "mill")
    wait(60)
    assert minutes_of(hunt) == 8


@pytest.mark.parametrize("is_revoked", [True, False])
def test_a_teams_clock_stops_with_its_link(master, hunt, wait, is_revoked):
    link = create_link(hunt.entry, expires_at=timezone.now() + timedelta(minutes=10))
    join(link)
    wait(4)
    if is_revoked:
        revoke_link(link)
    wait(60)
    assert minutes_of(hunt) == (4 if is_revoked else 10)
    board = master.get(f"{hunt.get_absolute_url()}board/", follow=True)
    assertContains(board, "Stopped at step 1 of 3")
