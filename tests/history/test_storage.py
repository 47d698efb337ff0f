"""Links, teams and guesses count against the storage limit, and a full account spoils no game."""

import pytest
from django.core.exceptions import ValidationError

from history import storage
from history.links.services import create_link, delete_dead_link, revoke_link, update_link
from history.storage import storage_used
from puzzles.core.answers import Verdict
from puzzles.guesses import try_answer
from puzzles.hunts import playing
from tests.api import ApiClient
from tests.codec.saving import MESSAGE, save

WIDE_GUESS = "龙" * 200


@pytest.fixture
def hunt_link(owner):
    made = ApiClient(owner).post("/api/v1/hunts", {"steps": [{"text": "West"}]}).json()
    return create_link(owner.history.get(code=made["id"]))


def guess(link, text):
    return try_answer(link.puzzle, text, address="192.0.2.1")


def test_a_links_texts_and_guesses_count_until_it_is_deleted(owner, stranger):
    entry = save(owner)
    before = storage_used(owner.pk)
    link = create_link(entry, "puzzle", intro="é" * 2000, hints=["x" * 500] * 10)
    with_link = storage_used(owner.pk)
    assert 9000 < with_link - before < 9500
    guess(link, WIDE_GUESS)
    assert 600 < storage_used(owner.pk) - with_link < 800
    assert storage_used(stranger.pk) == 0
    revoke_link(link)
    delete_dead_link(link)
    assert storage_used(owner.pk) == before


def test_teams_and_their_guesses_count(owner, hunt_link):
    hunt, before = hunt_link.entry.hunt, storage_used(owner.pk)
    team = playing.join(hunt, hunt_link, "Owlbears")
    playing.answer(team, hunt.steps.get(), WIDE_GUESS)
    assert 900 < storage_used(owner.pk) - before < 1200
    team.delete()
    assert storage_used(owner.pk) == before


def test_a_full_account_can_shrink_a_link_but_not_make_or_grow_one(owner, as_owner, settings):
    entry = save(owner)
    link = create_link(entry, "puzzle", intro="Long ago")
    settings.BASEDND_STORAGE_BYTES = 1
    page = as_owner.post(f"/history/{entry.code}/share/", {"mode": "puzzle", "hints": "Typed"})
    assert "storage limit" in page.text
    assert "Typed" in page.text
    longer = {"intro": "Long, long ago"}
    assert ApiClient(owner).patch(f"/api/v1/links/{link.code}", longer).status_code == 413
    assert entry.links.get().puzzle.intro == "Long ago"
    update_link(link, intro="Once")
    assert entry.links.get().puzzle.intro == "Once"


def test_play_goes_on_past_the_limit(owner, hunt_link, settings, monkeypatch):
    link, hunt = create_link(save(owner), "puzzle"), hunt_link.entry.hunt
    step, settings.BASEDND_STORAGE_BYTES = hunt.steps.get(), 1
    team = playing.join(hunt, hunt_link, "Owlbears")
    playing.answer(team, step, "East")
    guess(link, "East")

    monkeypatch.setattr(storage, "PLAYERS_ALLOWANCE", 0)
    assert playing.answer(team, step, "North") is guess(link, "North") is Verdict.WRONG
    for misses in (team.misses, link.puzzle.attempts):
        assert [miss.guess for miss in misses.order_by("id")] == ["East", ""]
    assert playing.answer(team, step, "West") is guess(link, MESSAGE) is Verdict.RIGHT
    with pytest.raises(ValidationError, match="storage is full"):
        playing.join(hunt, hunt_link, "Latecomers")
