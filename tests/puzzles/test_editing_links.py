from datetime import timedelta

import pytest
from django.utils import timezone

from history.links.services import create_link, revoke_link
from history.models import ShareLink
from puzzles.models import Puzzle
from tests.api import ApiClient
from tests.codec.saving import ALL_BYTES, save
from tests.forms import submit


@pytest.fixture
def link(owner):
    tomorrow = timezone.now() + timedelta(days=1)
    return create_link(save(owner), "puzzle", expires_at=tomorrow, hints=["Cold"], label="Tuesday")


def edit_page(as_owner, link):
    return as_owner.get(f"/links/{link.code}/edit/")


def patch(owner, link, **body):
    return ApiClient(owner).patch(f"/api/v1/links/{link.code}", body)


def test_a_double_click_makes_one_link(as_owner, owner):
    page = as_owner.get(save(owner).get_absolute_url())
    first, second = (submit(page, "share/", mode="puzzle") for _click in range(2))
    assert first.redirect_chain == second.redirect_chain
    assert ShareLink.objects.count() == 1


def test_the_form_changes_the_texts_and_keeps_the_address_and_expiry(client, as_owner, link):
    submit(edit_page(as_owner, link), "edit/", intro="Dust\r\neverywhere", answers="north\r\nN")
    puzzle = Puzzle.objects.get()
    assert (puzzle.answers, puzzle.hints) == (["north", "N"], ["Cold"])
    assert (puzzle.link.label, puzzle.link.expires_at) == ("Tuesday", link.expires_at)
    assert "Dust\neverywhere" in client.get(link.get_absolute_url()).text


def test_an_expired_link_can_be_extended_but_a_revoked_one_stays_dead(client, as_owner, link):
    ShareLink.objects.update(expires_at=timezone.now())
    assert client.get(link.get_absolute_url()).status_code == 410
    submit(edit_page(as_owner, link), "edit/", hours=0)
    assert client.get(link.get_absolute_url()).status_code == 200
    revoke_link(link)
    submit(edit_page(as_owner, link), "edit/", hours=24)
    assert client.get(link.get_absolute_url()).status_code == 410


def test_a_stale_tab_overwrites_nothing(as_owner, owner, link):
    stale = edit_page(as_owner, link)
    patch(owner, link, hints=["Warm"], reward="Gold")
    submit(stale, "edit/", intro="Dust")
    refused = submit(stale, "edit/", hints="Mine")
    assert refused.status_code == 400
    assert "changed elsewhere" in refused.text
    assert "Mine" in refused.text
    assert Puzzle.objects.values_list("intro", "hints", "reward").get() == (
        "Dust",
        ["Warm"],
        "Gold",
    )


def test_the_api_changes_only_what_it_is_given(owner, link):
    before = ApiClient(owner).get(f"/api/v1/links/{link.code}").json()
    changes = {"answers": ["north", "up"], "worksheet": "hint", "expires_at": None}
    assert patch(owner, link, **changes).json() == before | changes
    assert patch(owner, link, answer="south").json()["answers"] == ["south"]
    assert patch(owner, link).json()["hints"] == ["Cold"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"mode": "reveal"}, "mode: Extra inputs"),
        ({"expires_at": "2001-01-01T00:00:00Z"}, "in the future"),
        ({"worksheet": "later"}, "worksheet"),
        ({"hints": None}, "hints"),
        ({"intro": "x" * 2001}, "intro: The limit is 2000"),
        ({"answers": list("abcdefghijk")}, "at most 10 answers"),
        ({"answers": []}, "Give the puzzle an answer"),
    ],
)
def test_a_refused_change_changes_nothing(owner, body, cause):
    link = create_link(save(owner, ALL_BYTES), "puzzle", answers=["north"])
    response = patch(owner, link, label="New", **body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert Puzzle.objects.values_list("link__label", "answers").get() == ("", ["north"])


def test_other_modes_take_a_puzzles_options_only_when_empty(owner):
    link = create_link(save(owner))
    assert patch(owner, link, hints=[], answer="", label="New").json()["label"] == "New"
    assert "Only a puzzle" in patch(owner, link, reward="Gold").json()["detail"]
