import io
import json
import re
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from basednd_site.accounts.models import ApiToken
from codec.core.writing import Scroll
from codec.saving import save_scroll
from history.links.services import create_link
from history.models import Entry, ShareLink
from tests.api import token_for
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def signed_in(client, owner):
    client.force_login(owner)
    return client


def saved(user, data):
    return save_scroll(user, Scroll(data=data, text="Light")).entry


def printed(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()))
    return output.getvalue().strip()


@pytest.mark.parametrize("page", ["", "email/", "export/", "delete/", "tokens/1/revoke/"])
def test_visitor_must_sign_in(client, page):
    for send in (client.get, client.post):
        assert send(f"/accounts/{page}").url.startswith("/accounts/login/")


def test_token_is_shown_once_and_stored_hashed(signed_in, owner):
    response = signed_in.post("/accounts/", {"name": "<b>bot</b>"}, follow=True)
    [secret] = re.findall(r"bdnd_[\w-]{43}", response.text)
    assert "no-store" in response["Cache-Control"]
    assert ApiToken.objects.authenticate(secret) == owner
    assert secret not in str(ApiToken.objects.values().get())
    later = signed_in.get("/accounts/").text
    assert secret not in later
    assert "&lt;b&gt;bot" in later
    assert "Last used" in later


def test_only_its_owner_revokes_a_token(client, owner, stranger):
    secret = token_for(owner)
    url = f"/accounts/tokens/{owner.api_tokens.get().pk}/revoke/"
    client.force_login(stranger)
    assert client.post(url).status_code == 404
    assert ApiToken.objects.authenticate(secret) == owner
    client.force_login(owner)
    client.post(url)
    assert ApiToken.objects.authenticate(secret) is None


def test_tokens_are_limited(signed_in, owner, settings):
    settings.BASEDND_MAX_TOKENS = 1
    token_for(owner)
    assert "The limit is 1 tokens" in signed_in.post("/accounts/", {"name": "second"}).text
    assert owner.api_tokens.count() == 1


def test_create_token_prints_only_the_token(owner):
    assert ApiToken.objects.authenticate(printed("create_token", "owner")) == owner
    with pytest.raises(CommandError, match="no user 'nobody'"):
        printed("create_token", "nobody")


@pytest.mark.parametrize(
    ("email", "password", "complaint"),
    [
        ("new@example.org", "wrong", "not your password"),
        ("STRANGER@example.org", PASSWORD, "Another account"),
    ],
)
def test_email_change_is_refused(signed_in, owner, stranger, email, password, complaint):
    response = signed_in.post("/accounts/email/", {"email": email, "password": password})
    assert complaint in response.text
    owner.refresh_from_db()
    assert owner.email == "owner@example.org"


def test_export_holds_ones_own_things_and_no_credentials(signed_in, owner, stranger):
    secret = token_for(owner)
    saved(owner, bytes(range(256)))
    saved(stranger, b"not the owner's")
    archive = ZipFile(io.BytesIO(signed_in.get("/accounts/export/").getvalue()))
    contents = [archive.read(name) for name in archive.namelist()]
    assert bytes(range(256)) in contents
    assert json.loads(archive.read("account.json"))["email"] == owner.email
    for unwanted in ("not the owner's", secret, owner.password):
        assert unwanted.encode() not in b"".join(contents)


def test_deleting_takes_everything_and_needs_the_password(signed_in, owner, stranger):
    token_for(owner)
    link = create_link(saved(owner, b"mine"))
    kept = saved(stranger, b"theirs")
    assert "not your password" in signed_in.post("/accounts/delete/", {"password": "no"}).text
    assert Entry.objects.count() == 2
    assert signed_in.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    assert list(Entry.objects.all()) == [kept]
    assert not ApiToken.objects.exists()
    assert signed_in.get(link.get_absolute_url()).status_code == 404
    assert signed_in.get("/accounts/").status_code == 302


def test_password_cannot_be_guessed_at_the_delete_page(signed_in, lockouts):
    *_, last = (signed_in.post("/accounts/delete/", {"password": "no"}) for _ in range(11))
    assert last.status_code == 429


def test_admin_manages_users_without_seeing_their_secrets(admin_client, owner):
    token_for(owner)
    saved(owner, b"the butler did it")
    assert "/admin/account/" not in admin_client.get("/admin/").text
    assert "owner@example.org" in admin_client.get("/admin/accounts/user/?o=5").text
    assert admin_client.get("/admin/accounts/user/add/").status_code == 200
    page = admin_client.get(f"/admin/accounts/user/{owner.pk}/change/").text
    assert owner.api_tokens.get().ending in page
    assert owner.api_tokens.get().digest not in page
    assert "butler" not in admin_client.get(f"/admin/accounts/user/{owner.pk}/delete/").text
    admin_client.post(f"/admin/accounts/user/{owner.pk}/delete/", {"post": "yes"})
    assert not Entry.objects.exists()


def test_clear_expired_keeps_sign_ins_that_are_live_and_every_result(signed_in, owner):
    yesterday = timezone.now() - timedelta(days=1)
    Session.objects.create(session_key="old", expire_date=yesterday)
    entry = saved(owner, b"clue")
    expired = create_link(entry, "puzzle")
    expired.puzzle.attempts.create(is_correct=True)
    ShareLink.objects.filter(pk=expired.pk).update(expires_at=yesterday)
    assert printed("clear_expired") == "Deleted sign-ins: 1, visitors' scrolls: 0."
    assert ShareLink.objects.get().puzzle.attempts.count() == 1
    assert signed_in.get("/accounts/").status_code == 200
