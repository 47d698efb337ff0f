import io
import math
from datetime import timedelta

import pytest
import segno
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

import codec
from history.links import services as links
from history.models import ShareLink
from tests.api import ApiClient
from tests.codec.saving import MESSAGE, save, share, shown_scroll
from tests.forms import full_disk


@pytest.fixture
def entry(owner):
    return save(owner)


def views():
    return ShareLink.objects.get().view_count


def test_a_link_opens_with_no_account_and_is_scroll_only_by_default(client, entry):
    page = client.get(share(entry))
    assert codec.decode(shown_scroll(page)) == MESSAGE.encode()
    assert entry.links.get().mode == "scroll"
    assert not page.cookies


def test_tokens_have_128_bits_and_nothing_that_chat_would_mangle(entry):
    tokens = {share(entry).split("/")[2] for _ in range(50)}
    assert len(tokens) == 50
    assert all(token.isalnum() for token in tokens)
    assert min(map(len, tokens)) * math.log2(len(set("".join(tokens)))) >= 128


@pytest.mark.parametrize(
    "ending",
    ["/?utm_source=chat&fbclid=1", "?fbclid=1", "", "/&utm_source=chat", "/).", "/%E3%80%82"],
)
def test_a_link_survives_what_is_stuck_to_it(client, entry, ending):
    page = client.get(share(entry).rstrip("/") + ending, follow=True)
    assert codec.decode(shown_scroll(page)) == MESSAGE.encode()


@pytest.mark.parametrize("part", ["", "scroll", "handout", "worksheet", "message"])
@pytest.mark.parametrize("ending", ["revoked", "expired"])
def test_a_dead_link_is_gone_in_all_its_parts(client, entry, part, ending):
    path, other = share(entry, "reveal"), share(entry)
    assert client.get(path).status_code == 200
    field = {"revoked": "revoked_at", "expired": "expires_at"}[ending]
    entry.links.filter(mode="reveal").update(**{field: timezone.now()})
    for response in (client.get(path + part), client.post(path + part)):
        assert response.status_code == 410
        assert ending in response.text
    assert client.get(other).status_code == 200


@pytest.mark.parametrize("path", ["/s/", "/s/cutshort/", f"/s/{'a' * 24}/", "/s/%00/"])
def test_an_unknown_link_is_a_friendly_404(client, db, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "Ask whoever sent it" in response.text


@pytest.mark.parametrize("part", ["", "scroll", "handout", "nothing"])
def test_shared_pages_keep_to_themselves(client, entry, part):
    headers = client.get(share(entry) + part).headers
    assert "noindex" in headers["X-Robots-Tag"]
    assert headers["Referrer-Policy"] == "same-origin"
    assert "no-store" in headers["Cache-Control"]


def test_only_readers_count_as_views(client, as_owner, entry):
    path = share(entry)
    client.head(path)
    client.get(path, headers={"User-Agent": "Mozilla/5.0 (compatible; Discordbot/2.0)"})
    client.get(f"{path}scroll")
    as_owner.get(path)
    assert views() == 0
    client.get(path)
    client.get(path)
    assert views() == 2
    assert "2 views" in as_owner.get(entry.get_absolute_url()).text


def test_a_shown_title_follows_a_rename(client, as_owner, entry):
    path = share(entry, show_title=True)
    as_owner.post(f"{entry.get_absolute_url()}rename/", {"title": "Renamed"})
    assert '<meta property="og:title" content="Renamed">' in client.get(path).text


def test_the_form_makes_a_link_whose_qr_code_is_its_public_address(as_owner, entry, settings):
    settings.BASEDND_URL = "https://scrolls.example.org"
    form = {"mode": "puzzle", "hints": "One\r\n\r\n Two ", "hours": 24, "label": "Tuesday"}
    page = as_owner.post(f"{entry.get_absolute_url()}share/", form, follow=True)
    link = entry.links.get()
    assert (link.puzzle.hints, link.label, link.show_title) == (["One", "Two"], "Tuesday", False)
    assert timedelta(hours=23) < link.expires_at - timezone.now() < timedelta(hours=24)
    url = f"https://scrolls.example.org/s/{link.token}/"
    assert url in page.text
    expected = io.BytesIO()
    segno.make_qr(url, error="m").save(expected, kind="png", scale=12)
    assert as_owner.get(f"/links/{link.code}/qr.png").content == expected.getvalue()


def test_a_refused_form_keeps_what_was_typed(as_owner, entry):
    hints = "\n".join(f"hint {number}" for number in range(11))
    page = as_owner.post(f"{entry.get_absolute_url()}share/", {"mode": "puzzle", "hints": hints})
    assert page.status_code == 400
    assert "at most 10 hints" in page.text
    assert hints in page.text
    assert not entry.links.exists()


@pytest.mark.parametrize(
    ("data", "has_download"), [(b"Go west", False), (b"a" * 281, True), (b"\xff", True)]
)
def test_only_a_file_or_a_long_message_is_offered_as_a_download(client, owner, data, has_download):
    page = client.post(share(save(owner, data), "reveal"), follow=True)
    assert ("Download message" in page.text) == has_download


def test_only_live_links_count_at_the_limit_and_none_is_deleted(entry):
    first, *_ = (links.create_link(entry) for _ in range(links.LINKS_PER_ENTRY))
    with pytest.raises(ValidationError, match="50 live links"):
        share(entry)
    links.revoke_link(first)
    share(entry)
    assert entry.links.count() == links.LINKS_PER_ENTRY + 1


def test_an_owner_deletes_a_link_only_once_it_is_dead(as_owner, entry):
    link = links.create_link(entry, "puzzle")
    page = f"/links/{link.code}/"
    assert "Delete for good" not in as_owner.get(page).text
    assert "is live" in as_owner.post(f"{page}delete/", follow=True).text
    links.revoke_link(link)
    assert "cannot be undone" in as_owner.get(page).text
    as_owner.post(f"{page}delete/")
    assert not entry.links.exists()


def test_the_api_makes_watches_and_revokes_a_link(client, owner, entry):
    api = ApiClient(owner)
    body = {"mode": "puzzle", "expires_at": "2999-01-01T12:00:00", "hints": ["Cold"]}
    made = api.post(f"/api/v1/scrolls/{entry.code}/links", body).json()
    assert made["expires_at"] == "2999-01-01T12:00:00Z"
    client.get(made["url"])
    client.post(made["url"], {"answer": MESSAGE, "player": "Mira"})
    url = f"/api/v1/links/{made['id']}"
    assert api.get(url).json() == made | {"views": 1, "attempts": 1, "solves": 1}
    assert api.get(f"{url}/attempts").json()["items"][0]["player"] == "Mira"
    assert api.delete(url).status_code == 204
    assert client.get(made["url"]).status_code == 410
    assert api.get(f"/api/v1/scrolls/{entry.code}/links").json()["items"][0]["live"] is False


def test_the_api_needs_no_body_for_a_plain_link(owner, entry):
    response = ApiClient(owner).generic("POST", f"/api/v1/scrolls/{entry.code}/links")
    assert response.json()["mode"] == "scroll"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"mode": "gm"}, "scroll, reveal, puzzle"),
        ({"expires_at": "2001-01-01T00:00:00Z"}, "in the future"),
        ({"expires_at": "9999-12-31T23:59:59-12:00"}, "before the year 10000"),
        ({"expires_at": "0001-01-01T00:00:00+12:00"}, "in the future"),
        ({"expires_at": "soon"}, "expires_at"),
        ({"expires": "2100-01-01T00:00:00Z"}, "expires: Extra inputs"),
        ({"hints": ["Cold"]}, "Only a puzzle"),
        ({"mode": "puzzle", "hints": ["x" * 501]}, "500 characters"),
        ({"label": "x" * 81}, "80 characters"),
    ],
)
def test_the_api_names_what_is_wrong_with_a_link(owner, entry, body, cause):
    response = ApiClient(owner).post(f"/api/v1/scrolls/{entry.code}/links", body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert not entry.links.exists()


@pytest.mark.parametrize(
    ("address", "warns"),
    [
        ("http://127.0.0.1:8000", True),
        ("http://localhost:8000", True),
        ("http://scrolls.localhost", True),
        ("http://[::1]:8000", True),
        ("http://0.0.0.0:8000", True),
        ("http://192.168.1.20:8000", False),
        ("https://localhost.example.org", False),
    ],
)
def test_the_owner_is_warned_of_a_loopback_address(
    as_owner, owner, entry, settings, address, warns
):
    settings.BASEDND_URL = address
    link = links.create_link(entry)
    saved = entry.get_absolute_url()
    for path in (saved, f"{saved}props/handout/", f"/links/{link.code}/"):
        assert ("Players cannot open" in as_owner.get(path).text) == warns
    assert bool(ApiClient(owner).get(f"/api/v1/links/{link.code}").json()["warning"]) == warns


@pytest.mark.parametrize("mode", ["scroll", "reveal", "puzzle"])
def test_a_link_opens_when_nothing_can_be_written(client, entry, mode):
    path = share(entry, mode)
    with connection.execute_wrapper(full_disk):
        for part in ("", "?lang=fr", "scroll", "handout", "worksheet"):
            assert client.get(path + part).status_code == 200
    assert views() == 0
