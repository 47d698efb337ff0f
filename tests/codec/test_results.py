"""What the encode and decode pages save or hold, and the address that it gets."""

import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import Sum
from django.test import Client
from django.urls import reverse
from django.utils import timezone

import codec
from codec import holding
from codec.holding import MOST_HELD, SAFE_FOR, clear_held_scrolls
from codec.models import HeldScroll, SavedScroll
from history.models import Entry, ShareLink
from tests.codec.saving import ALL_BYTES, MESSAGE, shown_scroll
from tests.conftest import PASSWORD
from tests.forms import find_form, full_disk, submit

pytestmark = pytest.mark.django_db

BOTH_PAGES = [("/", {"text": "a"}), ("/decode/", {"scroll": codec.encode(b"a")})]


def sign_in(client):
    return client.post("/accounts/login/", {"login": "owner", "password": PASSWORD}, follow=True)


def test_the_scroll_saved_is_the_scroll_shown_and_downloaded(as_owner):
    page = as_owner.post("/", {"text": MESSAGE, "lang": "zh"}, follow=True)
    saved = SavedScroll.objects.get()
    assert (saved.scroll, saved.message, saved.lang) == (shown_scroll(page), MESSAGE.encode(), "zh")
    assert saved.entry.get_absolute_url() in page.text
    assert as_owner.get("/download/", {"result": saved.entry.code}).text == saved.scroll


@pytest.mark.parametrize(("path", "fields"), BOTH_PAGES)
@pytest.mark.parametrize("who", ["as_owner", "client"])
def test_a_result_has_an_address_that_only_its_maker_can_open(request, stranger, who, path, fields):
    maker, other = request.getfixturevalue(who), Client()
    form = maker.get(path)
    first, second = (submit(form, "", follow=False, **fields).url for _ in range(2))
    assert first == second
    assert Entry.objects.count() + HeldScroll.objects.count() == 1
    assert maker.get(first).context["outcome"].scroll.data == b"a"
    download = first.replace("?", "download/?")
    assert maker.get(download).status_code == 200
    for _ in range(2):
        assert other.get(first).status_code == other.get(download).status_code == 404
        other.force_login(stranger)
    assert "is not available" in other.get(first).text


@pytest.mark.parametrize("data", [ALL_BYTES, b"", b"\n  edges \r\n", b"\0", b"\xed\xa0\x80"])
def test_any_bytes_go_through_history_and_back(as_owner, data):
    as_owner.post("/", {"file": SimpleUploadedFile("map.bin", data)})
    url = Entry.objects.get().get_absolute_url()
    assert as_owner.get(url).status_code == 200
    assert as_owner.get(f"{url}message/").content == data
    assert codec.decode(as_owner.get(f"{url}scroll/").text) == data


def test_a_decode_is_saved_as_it_was_pasted(as_owner):
    pasted = "> acid splash,\0\n> WISH simulacrum "
    as_owner.post("/decode/", {"scroll": pasted})
    url = Entry.objects.get().get_absolute_url()
    assert "Decoded" in as_owner.get(url).text
    assert as_owner.get(f"{url}scroll/").text == pasted
    assert as_owner.get(f"{url}message/").content == b"a"


def test_opting_out_previews_failures_and_empty_forms_save_nothing(as_owner, client):
    assert "was not saved" in as_owner.post("/", {"text": "a", "unsaved": "on"}).text
    as_owner.post("/decode/", {"scroll": codec.encode(b"a"), "unsaved": "on"})
    for anyone in (as_owner, client):
        anyone.post("/decode/", {"scroll": "Wish"})
        assert shown_scroll(anyone.post(reverse("codec:preview"), {"text": "a"}))
        assert "is empty" in submit(anyone.get("/")).text
        assert "is empty" in submit(anyone.get("/decode/")).text
    assert not Entry.objects.exists()
    assert not HeldScroll.objects.exists()


@pytest.mark.parametrize(("path", "fields"), BOTH_PAGES)
def test_a_title_names_one_scroll_and_not_the_next(as_owner, client, path, fields):
    assert 'name="title"' not in client.get(path).text
    assert "at most 200" in as_owner.post(path, {**fields, "title": "x" * 201}).text
    submit(submit(as_owner.get(path), title="Room 4", **fields))
    assert [entry.title for entry in Entry.objects.order_by("id")] == ["Room 4", ""]


def test_at_the_limit_the_user_gets_the_scroll_and_the_reason(as_owner, settings):
    settings.BASEDND_STORAGE_BYTES = 1024
    page = as_owner.post("/", {"text": MESSAGE, "title": "Room 4"})
    assert codec.decode(shown_scroll(page)) == MESSAGE.encode()
    assert "was not saved" in page.text
    assert "storage limit of 1 KiB" in page.text
    assert "/props/handout/" in page.text
    assert find_form(page, "text")[1]["title"] == ["Room 4"]
    assert not Entry.objects.exists()


@pytest.mark.parametrize(("path", "fields"), BOTH_PAGES)
def test_on_a_full_disk_the_result_is_shown_and_said_to_be_unsaved(as_owner, client, path, fields):
    for anyone in (as_owner, client):
        form = anyone.get(path)
        with connection.execute_wrapper(full_disk):
            page = submit(form, **fields)
        assert (page.status_code, page.context["outcome"].scroll.data) == (200, b"a")
        assert "was not saved" in page.text
        assert "disk is full" in page.text


def test_a_visitor_who_signs_up_is_asked_which_scrolls_to_keep(client):
    client.post("/", {"text": "someone else's"})
    result = client.post("/", {"text": MESSAGE, "keyword": "key", "books": "phb"}, follow=True)
    assert not Session.objects.exists()
    account = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    assert "2 scrolls were made" in client.post("/accounts/signup/", account, follow=True).text
    assert not Entry.objects.exists()

    question = client.get("/history/held/")
    newest, oldest = find_form(question, "scroll")[1]["scroll"]
    assert "now in your history" in submit(question, "scroll", scroll=newest).text
    saved = SavedScroll.objects.get(entry__owner__username="newcomer")
    assert (saved.scroll, saved.message) == (shown_scroll(result), MESSAGE.encode())
    assert (saved.keyword, saved.books) == ("key", ["phb"])
    submit(question, "scroll", scroll=oldest, discard="")
    assert (Entry.objects.count(), HeldScroll.objects.count()) == (1, 0)


@pytest.mark.parametrize("signup", ["open", "closed"])
def test_a_visitor_is_asked_to_sign_up_only_where_they_can(client, settings, signup):
    settings.BASEDND_SIGNUP = signup
    for path, fields in BOTH_PAGES:
        page = client.post(path, fields, follow=True).text
        assert re.search(r"/accounts/\w+/\?next=", page)
        assert ("/accounts/signup/" in page) == (signup == "open")


def test_a_puzzle_link_is_made_once_with_the_usual_options(as_owner):
    result = as_owner.post("/", {"text": MESSAGE}, follow=True)
    url, _fields = find_form(result, "/puzzle/")
    assert as_owner.get(url).url == Entry.objects.get().get_absolute_url()
    assert not ShareLink.objects.exists()
    first, second = (as_owner.post(url).url for _ in range(2))
    link = ShareLink.objects.get()
    assert first == second == f"/links/{link.code}/"
    assert (link.puzzle.method_hints, link.puzzle.worksheet) == (True, "hint")


def test_a_file_is_asked_for_its_answer_before_it_becomes_a_puzzle(as_owner):
    result = as_owner.post("/", {"file": SimpleUploadedFile("map.bin", ALL_BYTES)}, follow=True)
    assert "Make a puzzle link" not in result.text
    page = as_owner.post(f"/history/{Entry.objects.get().code}/puzzle/")
    assert "Give the puzzle an answer" in page.text


def test_another_browser_cannot_make_a_puzzle_of_a_held_scroll(client, as_owner):
    client.post("/", {"text": MESSAGE})
    assert as_owner.get(f"/history/{HeldScroll.objects.get().code}/puzzle/").status_code == 404


def test_a_held_scroll_is_offered_to_its_own_browser_alone(client, as_owner):
    client.post("/", {"file": SimpleUploadedFile("map.bin", ALL_BYTES)})
    held = {"scroll": HeldScroll.objects.get().code}
    assert "map.bin" not in as_owner.post("/history/held/", held).text
    assert not Entry.objects.exists()
    sign_in(client)
    client.post("/history/held/", held)
    saved = SavedScroll.objects.get()
    assert (saved.message, saved.filename) == (ALL_BYTES, "map.bin")


def test_adding_to_a_full_account_says_so_and_loses_nothing(client, owner, settings):
    for text in ("a", MESSAGE):
        client.post("/", {"text": text})
    settings.BASEDND_STORAGE_BYTES = 1024
    sign_in(client)
    assert "storage limit" in submit(client.get("/history/held/"), "scroll").text
    assert (Entry.objects.count(), HeldScroll.objects.count()) == (0, 2)


def test_signing_out_discards_what_the_browser_held(client, owner):
    client.post("/", {"text": MESSAGE})
    sign_in(client)
    client.post("/accounts/logout/")
    assert not HeldScroll.objects.exists()


def test_a_browsers_last_scrolls_are_held_for_a_day(client, owner):
    urls = [client.post("/", {"text": number}).url for number in range(MOST_HELD + 1)]
    assert [client.get(url).status_code for url in urls[:2]] == [404, 200]
    assert clear_held_scrolls() == 0
    HeldScroll.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert client.get(urls[-1]).status_code == 404
    assert clear_held_scrolls() == MOST_HELD


def test_visitors_share_a_bounded_pool_that_drops_the_largest_of_the_older_scrolls(settings):
    settings.BASEDND_STORAGE_BYTES = 15_000
    for text in ["a", *["long " * 20] * 6, "too long " * 100]:
        answer = Client().post("/", {"text": text})
        assert (answer.status_code == 302) == (len(text) <= 100)
        HeldScroll.objects.update(created_at=timezone.now() - SAFE_FOR)
    assert 5_000 < HeldScroll.objects.aggregate(used=Sum("size"))["used"] <= 15_000
    assert b"a" in [held.message for held in HeldScroll.objects.all()]


def test_every_visitor_gets_their_result_though_the_pool_is_full(settings):
    settings.BASEDND_STORAGE_BYTES = 15_000
    answers = [Client().post("/", {"text": "long " * 20}) for _ in range(6)]
    pages = [one.client.get(one.url) if one.status_code == 302 else one for one in answers]
    assert {codec.decode(shown_scroll(page)) for page in pages} == {b"long " * 20}
    assert 0 < HeldScroll.objects.count() < 6


def test_the_pool_holds_a_bounded_number_of_small_scrolls(monkeypatch):
    monkeypatch.setattr(holding, "MOST_IN_POOL", 2)
    for text in "abc":
        Client().post("/", {"text": text})
        HeldScroll.objects.update(created_at=timezone.now() - SAFE_FOR)
    assert sorted(held.message for held in HeldScroll.objects.all()) == [b"b", b"c"]
