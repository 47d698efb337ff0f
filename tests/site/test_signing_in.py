import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from basednd_site.accounts import adapter
from tests.conftest import PASSWORD
from tests.servers import free_port

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a tolerably long one"


def sign_up(client, **fields):
    form = {"username": "elminster", "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post("/accounts/signup/", form)


def sign_in(client, login="owner", password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def can_sign_in(login="owner", password=PASSWORD):
    client = Client()
    sign_in(client, login, password)
    return get_user(client).is_authenticated


@pytest.fixture
def mail_server(settings):
    settings.BASEDND_SENDS_MAIL = True


@pytest.mark.parametrize("email", ["", "El@Example.org"])
def test_sign_up_needs_no_mail_server(client, mailoutbox, email):
    assert sign_up(client, email=email).url == "/"
    assert get_user(client).email == email.lower()
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"username": "OWNER"}, "already exists"),
        ({"username": "a\0b"}, "Null characters"),
        ({"email": "owner@example.org"}, "already registered"),
        ({"password1": "password", "password2": "password"}, "too common"),
    ],
)
def test_bad_sign_up_is_explained(client, owner, fields, complaint):
    assert complaint in sign_up(client, **fields).text
    assert not get_user(client).is_authenticated


def test_sign_up_can_be_closed(client, settings, django_user_model):
    assert "/accounts/signup/" in client.get("/accounts/login/").text
    settings.BASEDND_SIGNUP = "closed"
    assert "Sign-up is closed" in sign_up(client).text
    assert "/accounts/signup/" not in client.get("/accounts/login/").text
    assert not django_user_model.objects.exists()


@pytest.mark.parametrize("login", ["owner", "Owner", "Owner@example.org"])
def test_sign_in_by_name_or_address(owner, login):
    assert can_sign_in(login)
    assert not can_sign_in(login, "wrong")


def test_deactivated_user_is_told_so(client, owner):
    owner.is_active = False
    owner.save()
    assert "deactivated" in sign_in(client, follow=True).text


def test_only_a_post_signs_out(client, owner):
    client.force_login(owner)
    client.get("/accounts/logout/")
    assert get_user(client) == owner
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


def test_failed_sign_ins_lock_the_name_from_any_address_and_host(client, owner, stranger, lockouts):
    for attempt in range(5):
        assert sign_in(client, password="no", REMOTE_ADDR=f"192.0.2.{attempt}").status_code == 200
    response = sign_in(client, HTTP_HOST="localhost")
    assert (response.status_code, response["Retry-After"]) == (429, "300")
    assert not get_user(client).is_authenticated
    assert can_sign_in("stranger")


@pytest.mark.slow
def test_one_guesser_does_not_lock_out_the_room(client, owner, stranger, lockouts):
    assert [sign_in(client, password="no").status_code for _ in range(110)][4:6] == [200, 429]
    assert can_sign_in("stranger")


def test_failures_lock_an_address_whatever_it_claims_to_be(client, lockouts, monkeypatch):
    monkeypatch.setattr(adapter, "FAILURES_PER_CLIENT", 2)
    # Five, in case a new period starts meanwhile.
    answers = [sign_in(client, f"u{n}", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(5)]
    statuses = [answer.status_code for answer in answers]
    assert (statuses[:2], 429 in statuses) == ([200, 200], True)
    assert sign_in(client, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_a_very_long_name_is_an_error_of_the_form(client):
    assert "at most 254 characters" in sign_in(client, "a" * 51_000).text


def test_admin_has_no_sign_in_form_of_its_own(client, django_user_model):
    django_user_model.objects.create_superuser("root", password=PASSWORD)
    response = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert not get_user(client).is_authenticated


def test_password_change_signs_out_other_browsers(client, owner):
    elsewhere = Client()
    elsewhere.force_login(owner)
    client.force_login(owner)
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post("/accounts/password/change/", form).url == "/accounts/"
    assert client.get("/accounts/").status_code == 200
    assert elsewhere.get("/accounts/").status_code == 302
    assert can_sign_in(password=NEW_PASSWORD)


def test_reset_by_mail_works_once(client, owner, mail_server, mailoutbox):
    client.post("/accounts/password/reset/", {"email": owner.email})
    [link] = re.findall(r"http://testserver(\S+)", mailoutbox[0].body)
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post(client.get(link).url, form, follow=True).status_code == 200
    assert can_sign_in(password=NEW_PASSWORD)
    assert "has expired" in Client().get(link, follow=True).text


def test_a_reset_mail_names_the_public_address(client, owner, mail_server, mailoutbox, settings):
    settings.BASEDND_URL, settings.ALLOWED_HOSTS = "http://tower.example:8000", ["localhost"]
    client.post("/accounts/password/reset/", {"email": owner.email}, HTTP_HOST="localhost:9")
    assert "http://tower.example:8000/accounts/password/reset/key/" in mailoutbox[0].body
    assert "at tower.example:8000." in mailoutbox[0].body
    assert "localhost" not in mailoutbox[0].body


def test_reset_does_not_tell_who_has_an_account(client, mail_server, mailoutbox):
    response = client.post("/accounts/password/reset/", {"email": "no@example.org"}, follow=True)
    assert "Check your mail" in response.text
    assert mailoutbox == []


def test_without_mail_the_site_says_how_to_get_a_reset(client, owner):
    response = client.post("/accounts/password/reset/", {"email": owner.email})
    assert "basednd changepassword" in response.text


def test_dead_mail_server_is_explained(client, owner, settings, mail_server):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    response = client.post("/accounts/password/reset/", {"email": owner.email})
    assert "could not be sent" in response.text


def test_former_address_cannot_reset_the_password(client, mail_server, mailoutbox):
    sign_up(client, email="old@example.org")
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    for address in ("old@example.org", "new@example.org"):
        Client().post("/accounts/password/reset/", {"email": address})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]
