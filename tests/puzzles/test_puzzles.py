import secrets
from datetime import timedelta

import pytest
from django.core import signing
from django.core.exceptions import ValidationError
from django.db.models import F
from django.test import Client

from history.links.services import update_link
from history.models import ShareLink
from puzzles import guesses
from puzzles.models import MISSES_KEPT, Attempt, Puzzle
from tests.api import ApiClient
from tests.codec.saving import ALL_BYTES, MESSAGE, save, share
from tests.forms import submit

HINTS = ["It eats gems", "It has three arms"]


@pytest.fixture
def puzzle(owner):
    return share(save(owner), "puzzle", hints=HINTS, intro="Dust falls.", reward="A door opens.")


def send(client, path, **fields):
    return client.post(path, fields, follow=True)


def hints_in(page):
    return [hint for hint in HINTS if hint in page.text]


def let_a_minute_pass():
    Attempt.objects.update(created_at=F("created_at") - timedelta(minutes=1))


def test_the_page_is_the_puzzle_alone(client, puzzle):
    page = client.get(puzzle).text
    assert "Dust falls." in page
    for absent in ("<nav", "/decode/", "data-copy=", "A door opens."):
        assert absent not in page


def test_the_owner_sees_who_missed_and_who_cracked_it(client, as_owner, puzzle):
    miss = send(client, puzzle, answer="A dragon guards it", player="Mira")
    for shown in ("That is not it", 'value="Mira"', 'value="A dragon guards it"'):
        assert shown in miss.text
    assert MESSAGE not in miss.text
    assert "That is not it" not in send(client, puzzle, hint=1).text
    for _again in range(2):
        solve = send(client, puzzle, answer=" thexorn GUARDS the vault!", player="Mira")
        assert MESSAGE in solve.text
        assert "A door opens." in solve.text
    page = as_owner.get(f"/links/{ShareLink.objects.get().code}/").text
    for fact in ("2 attempts", "1 solve<", "Mira", "1 hint", "A dragon guards it"):
        assert fact in page


@pytest.mark.parametrize("answer", ["no", MESSAGE])
def test_a_double_click_and_a_reload_count_one_guess(client, puzzle, answer):
    page = client.get(puzzle)
    for _click in range(2):
        assert submit(page, "answer", answer=answer).redirect_chain == [(puzzle, 302)]
    client.get(puzzle)
    assert Puzzle.objects.get().attempt_count == Attempt.objects.count() == 1


def test_the_page_that_follows_a_guess_is_not_another_view(client, puzzle):
    client.get(puzzle)
    client.post(
        puzzle, {"answer": "no"}, follow=True, headers={"Referer": f"http://testserver{puzzle}"}
    )
    assert ShareLink.objects.get().view_count == 1


def test_hints_open_one_at_a_time_for_each_player(client, puzzle):
    assert hints_in(send(client, puzzle, hint=2)) == []
    first = send(client, puzzle, hint=1, answer="half typed")
    assert hints_in(first) == HINTS[:1]
    assert 'value="half typed"' in first.text
    assert hints_in(send(client, puzzle, hint=1)) == hints_in(client.get(puzzle)) == HINTS[:1]
    assert hints_in(send(client, puzzle, hint=2)) == HINTS
    assert hints_in(send(client, puzzle, hint=3)) == HINTS
    assert hints_in(Client().get(puzzle)) == []
    assert not Attempt.objects.exists()


def test_progress_in_a_cookie_of_1_1_0_is_kept(client, puzzle):
    progress = {"browser": "6Xq0Yw3pLk9a", "hints_opened": 1, "solved": False}
    client.cookies["puzzle"] = signing.dumps(progress, salt=ShareLink.objects.get().token)
    assert hints_in(client.get(puzzle)) == HINTS[:1]


def test_a_huge_guess_does_not_overflow_the_cookie(client, puzzle):
    send(client, puzzle, hint=1)
    page = send(client, puzzle, answer=secrets.token_hex(5000), player="Mira")
    assert len(client.cookies["puzzle"].value) < 3000
    assert hints_in(page) == HINTS[:1]
    assert 'value="Mira"' in page.text


def has_worksheet(client, path):
    signs = {
        "Spellbook" in client.get(path).text,
        client.get(f"{path}worksheet").status_code == 200,
        "Worksheet" in client.get(f"{path}handout").text,
    }
    [sign] = signs
    return sign


@pytest.mark.parametrize(
    ("when", "after_each_hint"),
    [("now", [True] * 4), ("hint", [False, False, False, True]), ("never", [False] * 4)],
)
def test_the_worksheet_is_given_when_the_game_master_says(client, puzzle, when, after_each_hint):
    update_link(ShareLink.objects.get(), worksheet=when)
    for opened, expected in enumerate(after_each_hint):
        send(client, puzzle, hint=opened)
        assert has_worksheet(client, puzzle) == expected
    assert has_worksheet(Client(), puzzle) == (when == "now")


def test_a_hint_added_later_leaves_an_earned_worksheet_and_stays_closed(client, puzzle):
    update_link(ShareLink.objects.get(), worksheet="hint", hints=["Water"])
    for number in "12":
        client.post(puzzle, {"hint": number})
    update_link(ShareLink.objects.get(), hints=["Water", "Bucket"])
    assert has_worksheet(client, puzzle)
    page = client.get(puzzle).text
    assert ("Bucket" in page, "Open hint 3 of 3" in page) == (False, True)
    page = client.post(puzzle, {"hint": "3"}, follow=True).text
    assert ("Bucket" in page, "Open hint" in page) == (True, False)


@pytest.mark.parametrize(
    ("before", "opened", "after"),
    [
        ({"hints": ["Water", "Bucket"]}, "1", {"hints": ["Bucket"]}),
        ({"hints": ["Water", "Rope", "Bucket"]}, "12", {"hints": ["Bucket", "Rope"]}),
        ({"hints": ["Bucket"], "method_hints": True}, "123", {"method_hints": False}),
    ],
)
def test_editing_the_hints_opens_none(client, puzzle, before, opened, after):
    update_link(ShareLink.objects.get(), worksheet="hint", **before)
    for number in opened:
        page = client.post(puzzle, {"hint": number}, follow=True).text
    assert f"Open hint {len(opened) + 1} of" in page
    update_link(ShareLink.objects.get(), **after)
    assert "Bucket" not in client.get(puzzle).text
    assert not has_worksheet(client, puzzle)


def test_a_solve_earns_the_message_of_that_puzzle_only(client, owner, puzzle):
    other = share(save(owner, "Another secret"), "puzzle")
    assert client.post(f"{puzzle}message").status_code == 404
    send(client, puzzle, answer=MESSAGE)
    assert client.post(f"{puzzle}message").text == MESSAGE
    assert MESSAGE not in Client().get(puzzle).text
    # Unlike a browser, the test client sends the cookie to every path.
    assert client.post(f"{other}message").status_code == 404
    assert "Another secret" not in client.get(other).text


def test_a_riddle_has_answers_of_its_own(client, owner):
    entry = save(owner, "What has roots nobody sees?")
    riddle = share(entry, "puzzle", answers=["A mountain", "The Alps"])
    assert "Keep going" in send(client, riddle, answer="what has roots nobody sees").text
    assert "That is close" in send(client, riddle, answer="a mountan").text
    assert "You cracked it" in send(client, riddle, answer="the alps").text


@pytest.mark.parametrize("message", [ALL_BYTES, b"", b" \n"])
def test_a_message_that_cannot_be_typed_needs_an_answer(client, owner, message):
    entry = save(owner, message)
    with pytest.raises(ValidationError, match="Give the puzzle an answer"):
        share(entry, "puzzle")
    assert not entry.links.exists()
    path = share(entry, "puzzle", answers=["north"])
    assert "You cracked it" in send(client, path, answer="north").text


def test_one_who_keeps_guessing_is_slowed_while_others_at_that_address_solve(
    client, puzzle, monkeypatch
):
    monkeypatch.setattr(guesses, "MISSES_WITHOUT_COOKIE", 3)
    client.get(puzzle)
    for _ in range(guesses.MISSES_PER_BROWSER):
        assert client.post(puzzle, {"answer": "no"}).status_code == 302
    refused = client.post(puzzle, {"answer": MESSAGE.upper()})
    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 60
    assert MESSAGE not in refused.text
    assert MESSAGE.upper() in refused.text

    for player in (Client() for _ in range(6)):
        player.get(puzzle)
        for answer in ("no", "nor this", MESSAGE):
            assert player.post(puzzle, {"answer": answer}).status_code == 302
    assert Puzzle.objects.get().solve_count == 6
    let_a_minute_pass()
    assert "You cracked it" in send(client, puzzle, answer=MESSAGE).text


def test_one_who_drops_the_cookie_is_slowed_and_holds_up_no_other(client, puzzle, monkeypatch):
    monkeypatch.setattr(guesses, "MISSES_WITHOUT_COOKIE", 3)
    for _ in range(guesses.MISSES_WITHOUT_COOKIE):
        assert Client().post(puzzle, {"answer": "no"}).status_code == 302
    assert Client().post(puzzle, {"answer": "no"}).status_code == 429
    assert "You cracked it" in submit(client.get(puzzle), "answer", answer=MESSAGE).text


def test_many_browsers_share_a_throttle_and_bounded_storage(owner, puzzle, monkeypatch):
    monkeypatch.setattr(guesses, "MISSES_PER_PUZZLE", MISSES_KEPT + 5)
    stored = Puzzle.objects.get()
    guesses.try_answer(stored, MESSAGE, address="solver")
    for browser in range(guesses.MISSES_PER_PUZZLE):
        guesses.try_answer(stored, "no" * 500, address="one", browser=str(browser))
    with pytest.raises(guesses.ThrottledError):
        guesses.try_answer(stored, "no", address="one", browser="0")
    assert len(stored.misses()) == MISSES_KEPT
    let_a_minute_pass()
    guesses.try_answer(stored, "no", address="another")
    stored.refresh_from_db()
    assert (stored.attempt_count, stored.solve_count) == (guesses.MISSES_PER_PUZZLE + 2, 1)
    assert stored.attempts.count() == MISSES_KEPT + 1

    api, path = ApiClient(owner), f"/api/v1/links/{stored.link.code}/attempts"
    listed = api.get(path).json()
    assert len(listed["items"]) == listed["count"] == MISSES_KEPT + 1
    assert api.get(path, {"limit": 2, "offset": 1}).json()["items"] == listed["items"][1:3]


def test_one_who_uses_up_the_puzzles_allowance_locks_no_one_out(client, puzzle, monkeypatch):
    monkeypatch.setattr(guesses, "MISSES_PER_PUZZLE", 3)
    submit(client.get(puzzle), "answer", answer="an early slip")
    let_a_minute_pass()
    for _ in range(4):
        page = submit(Client().get(puzzle), "answer", answer="no")
    assert submit(page, "answer", answer=MESSAGE).status_code == 429
    for player in (client, Client()):
        assert "You cracked it" in submit(player.get(puzzle), "answer", answer=MESSAGE).text


@pytest.mark.parametrize("fields", [{}, {"answer": "\0"}, {"answer": "a", "player": "x" * 61}])
def test_a_malformed_answer_is_explained_and_not_counted(client, puzzle, fields):
    assert "errorlist" in client.post(puzzle, fields).text
    assert not Attempt.objects.exists()
