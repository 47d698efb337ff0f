"""Forms act once and lose nothing, tried on forms of several apps."""

from datetime import timedelta
from threading import Event, Semaphore

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from basednd_common import heavy
from basednd_common.models import HeldForm, Submission
from basednd_common.submissions import once, resending
from history import views as history_views
from history.entries import editing
from history.models import Entry
from tests.codec.saving import save
from tests.conftest import PASSWORD
from tests.forms import find_form, full_disk, submit
from tests.threads import in_threads

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser(owner):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    return client


@pytest.fixture
def entry_page(browser, owner):
    return browser.get(save(owner, title="Old").get_absolute_url())


def sign_in(page, name="owner"):
    return submit(page, "login", login=name, password=PASSWORD)


def test_a_repeat_lands_where_the_first_did(entry_page):
    first, second = (submit(entry_page, "reuse", lang="zh", follow=False) for _ in range(2))
    assert (second.status_code, second.url) == (302, first.url)
    assert Entry.objects.count() == 2


def test_other_values_or_a_fresh_page_make_another_submission(browser, entry_page):
    submit(entry_page, "reuse", lang="zh")
    submit(entry_page, "reuse", lang="de")
    submit(browser.get(entry_page.wsgi_request.path), "reuse", lang="zh")
    assert Entry.objects.count() == 4


def test_a_script_that_sends_the_cookie_as_its_token_may_repeat_itself(browser, entry_page):
    token = entry_page.wsgi_request.META["CSRF_COOKIE"]
    for _ in range(2):
        submit(entry_page, "reuse", lang="zh", csrfmiddlewaretoken=token)
    assert Entry.objects.count() == 3


def test_a_late_second_delete_says_that_it_was_done(browser, entry_page):
    question = browser.get("/history/delete/", {"entry": Entry.objects.get().code})
    submit(question, confirmed="1")
    Submission.objects.update(updated_at=timezone.now() - timedelta(minutes=5))
    again = submit(question, confirmed="1")
    assert (again.status_code, again.wsgi_request.path) == (200, "/history/")
    assert "sent already" in again.text
    once.clear_submissions()
    assert Submission.objects.get().cookies == ""


def test_a_double_click_on_sign_up_signs_in_though_the_first_answer_is_dropped():
    first, second = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    action, fields = find_form(first.get("/accounts/signup/"), "username")
    second.cookies.load(first.cookies.output(header="", sep=";"))
    for client in (first, second):
        account = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
        assert client.post(action, fields | account).status_code == 302
    assert second.get("/history/").status_code == 200


def test_a_refused_form_can_be_sent_again(entry_page, settings):
    limit, settings.BASEDND_STORAGE_BYTES = settings.BASEDND_STORAGE_BYTES, 1
    assert "storage limit" in submit(entry_page, "reuse", lang="zh").text
    settings.BASEDND_STORAGE_BYTES = limit
    submit(entry_page, "reuse", lang="zh")
    assert Entry.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_repeat_that_arrives_during_the_first_waits_for_it(browser, entry_page, monkeypatch):
    is_waiting, edited = Event(), []
    sleep = once.time.sleep

    def edit_once_the_other_waits(entry):
        assert is_waiting.wait(10)
        edited.append(entry)
        return editing(entry)

    monkeypatch.setattr(history_views, "editing", edit_once_the_other_waits)
    monkeypatch.setattr(once.time, "sleep", lambda seconds: (is_waiting.set(), sleep(seconds)))
    action, fields = find_form(entry_page, "rename")

    def send():
        client = Client()
        client.cookies.update(browser.cookies)
        return client.post(action, fields | {"title": "New"}).url

    assert in_threads(send, send) == [entry_page.wsgi_request.path] * 2
    assert [entry.title for entry in edited] == ["New"]


def test_after_a_crash_a_form_is_done_again_only_if_its_sender_says_so(entry_page, monkeypatch):
    monkeypatch.setattr(once, "WAIT_SECONDS", 0.2)
    submit(entry_page, "reuse", lang="zh")
    Submission.objects.update(location="", updated_at=timezone.now() - timedelta(hours=1))
    offer = submit(entry_page, "reuse", lang="zh")
    assert "may have been done already" in offer.text
    assert Entry.objects.count() == 2
    submit(offer, "reuse")
    assert Entry.objects.count() == 3


def test_a_visitors_forms_leave_few_and_small_records(client, owner, monkeypatch):
    monkeypatch.setattr(once, "MOST_REMEMBERED", 3)
    token = {"csrfmiddlewaretoken": "a" * 64}
    client.post("/language/", {"language": "de", "next": "/", **token})
    client.post("/accounts/logout/", {"next": "/?" + "x" * once.LONGEST_LOCATION, **token})
    client.post("/history/delete/", {"entry": "waits for a sign-in", **token})
    assert (Submission.objects.count(), Session.objects.count()) == (0, 0)
    for number in range(5):
        client.post("/accounts/logout/", {"next": f"/?{number}", **token})
    assert sorted(Submission.objects.values_list("location", flat=True)) == ["/?2", "/?3", "/?4"]


def test_signing_out_discards_a_held_form(browser, entry_page, settings):
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    sign_in(submit(entry_page, "rename", title="Typed"))
    assert HeldForm.objects.exists()
    submit(browser.get("/accounts/logout/"), "logout")
    assert not HeldForm.objects.exists()


def test_typing_comes_back_after_signing_in_and_is_sent_once(browser, entry_page, settings):
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    sign_in_page = submit(entry_page, "rename", title="<Typed>")
    assert "What you typed is kept" in sign_in_page.text
    offer = sign_in(sign_in_page)
    assert "&lt;Typed&gt;</li>" in offer.text
    assert Entry.objects.get().title == "Old"
    submit(offer, "title")
    assert Entry.objects.get().title == "<Typed>"
    assert "nothing left to send" in browser.get(offer.wsgi_request.path).text
    assert not HeldForm.objects.exists()


def test_a_held_form_is_for_the_browser_that_sent_it(browser, entry_page, as_owner, settings):
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    offer = sign_in(submit(entry_page, "rename", title="Typed"))
    assert as_owner.get(offer.wsgi_request.path).status_code == 404


def test_held_forms_are_bounded(browser, entry_page, settings, monkeypatch):
    monkeypatch.setattr(resending, "MOST_HELD", 2)
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    for title in ("a", "b", "c", "x" * resending.LARGEST_FORM_BYTES):
        submit(entry_page, "rename", title=title)
    assert [len(held.content) < 1000 for held in HeldForm.objects.all()] == [True, True]


def test_a_password_is_never_held(browser, settings):
    page = browser.get("/accounts/delete/")
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    sign_in_page = submit(page, "password", password=PASSWORD)
    assert "Nothing was changed" in sign_in_page.text
    assert PASSWORD not in sign_in_page.text
    assert not HeldForm.objects.exists()


def test_a_form_survives_a_sign_in_in_another_tab(browser, entry_page, settings):
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    sign_in(browser.get("/accounts/login/"))
    offer = submit(entry_page, "rename", title="Typed", map=SimpleUploadedFile("map.png", b"x"))
    assert offer.status_code == 403
    assert "Choose map.png again" in offer.text
    submit(offer, "title")
    assert Entry.objects.get().title == "Typed"


def test_another_sites_form_is_not_offered_for_sending(browser, entry_page):
    action, fields = find_form(entry_page, "rename")
    page = browser.post(action, fields | {"title": "Forged"}, HTTP_ORIGIN="https://example.org")
    assert page.status_code == 403
    assert "Forged" not in page.text


def test_a_save_that_fails_says_so_and_can_be_sent_again(entry_page):
    with connection.execute_wrapper(full_disk):
        offer = submit(entry_page, "rename", title="Typed")
    assert offer.status_code == 503
    assert "could not be saved" in offer.text
    submit(offer, "title")
    assert Entry.objects.get().title == "Typed"


def test_a_scripts_save_that_fails_says_so_too(as_owner, entry_page):
    action, _fields = find_form(entry_page, "rename")
    with connection.execute_wrapper(full_disk):
        assert as_owner.post(action, {"title": "Typed"}).status_code == 503


def test_a_form_that_finds_the_site_busy_can_be_sent_again(browser, monkeypatch):
    scroll = "Light  Wish  Wish" + " " * 200_000
    with monkeypatch.context() as patch:
        patch.setattr(heavy, "_places", Semaphore(0))
        offer = submit(browser.get("/decode/"), scroll=scroll, title="Long")
    assert (offer.status_code, offer["Retry-After"]) == (429, "5")
    submit(offer, "scroll", follow=False)
    assert Entry.objects.get().title == "Long"


def test_a_stale_rename_does_not_overwrite_a_newer_title(browser, entry_page):
    submit(browser.get(entry_page.wsgi_request.path), "rename", title="Newer")
    refused = submit(entry_page, "rename", title="Mine")
    assert "“Newer”" in refused.text
    assert Entry.objects.get().title == "Newer"
    submit(refused, "rename")
    assert Entry.objects.get().title == "Mine"


def test_a_users_pages_stay_out_of_the_browsers_cache(browser, client):
    assert "no-store" in browser.get("/")["Cache-Control"]
    assert not client.get("/").has_header("Cache-Control")
