"""What a reader gets, and what stays text."""

import pytest
from django.test import Client
from django.utils.html import escape

from puzzles.models import Attempt
from tests.codec.saving import ALL_BYTES, MESSAGE, save, share
from tests.forms import submit
from tests.puzzles.clues import save_clue

PARTS = ["", "scroll", "handout", "worksheet", "message", "key", "?hint=1&answer=x"]
MARKUP = '"><script>alert(1)</script>'


def all_of(response):
    return f"{response.headers}\n{response.cookies}\n{response.text}"


@pytest.mark.parametrize("mode", ["scroll", "reveal", "puzzle"])
def test_get_and_head_reveal_nothing_and_use_up_nothing(client, owner, mode):
    entry = save(owner, title="Secret title", filename="secret.txt")
    puzzle = (
        {"hints": ["Secret hint"], "answers": ["Secret answer"], "reward": "Secret reward"}
        if mode == "puzzle"
        else {}
    )
    path = share(entry, mode, label="Secret note", **puzzle)
    for part in PARTS:
        for response in (client.get(path + part), client.head(path + part)):
            received = all_of(response).lower()
            for secret in ("xorn", "secret", "owner", str(entry.code)):
                assert secret not in received, part
    assert entry.links.live().exists()
    assert not Attempt.objects.exists()


def test_scroll_only_gives_the_message_to_no_post(client, owner):
    path = share(save(owner))
    assert client.post(path).status_code == client.post(f"{path}message").status_code == 405


def test_reveal_opens_with_a_click_for_that_reader_only(client, owner):
    path = share(save(owner), "reveal")
    assert MESSAGE in submit(client.get(path)).text
    assert MESSAGE not in Client().get(path).text


@pytest.mark.parametrize("mode", ["scroll", "reveal", "puzzle"])
@pytest.mark.parametrize("alphabet", ["bytes", "letters"])
def test_no_shared_page_holds_the_keyword(client, owner, mode, alphabet):
    path = share(save_clue(owner, "Go west", alphabet=alphabet, keyword="zanzibar"), mode)
    responses = [client.get(path + part) for part in [*PARTS, "?lang=fr"]]
    responses += [client.post(path, {"answer": "go west"}, follow=True)]
    responses += [client.post(f"{path}message")]
    assert ("go west" in responses[-2].text.lower()) == (mode != "scroll")
    assert not any("zanzibar" in all_of(response).lower() for response in responses)


def test_title_and_file_name_show_when_chosen(client, owner):
    entry = save(owner, ALL_BYTES, title="The map", filename="vault.png")
    hidden = share(entry, "reveal")
    assert "vault" not in all_of(client.post(hidden, follow=True))
    assert "message.bin" in client.post(f"{hidden}message")["Content-Disposition"]
    shown = share(entry, "reveal", show_title=True, show_filename=True)
    assert '<meta property="og:title" content="The map">' in client.get(shown).text
    assert "vault.png" in client.post(f"{shown}message")["Content-Disposition"]


def test_an_untitled_scroll_does_not_show_its_message_as_a_title(client, owner):
    path = share(save(owner), show_title=True)
    assert not any("xorn" in all_of(client.get(path + part)) for part in PARTS)


@pytest.mark.parametrize("filename", ["page.html", "picture.svg", 'a"\r\nSet-Cookie: x=1.html'])
def test_a_shared_file_is_an_attachment_that_cannot_run(client, owner, filename):
    path = share(save(owner, MARKUP, filename=filename), "reveal", show_filename=True)
    download = client.post(f"{path}message")
    assert download.text == MARKUP
    assert download["Content-Type"] == "application/octet-stream"
    assert download["Content-Disposition"].startswith("attachment;")
    assert download["X-Content-Type-Options"] == "nosniff"
    assert "sandbox" in download["Content-Security-Policy"]


def test_markup_stays_text_everywhere(client, as_owner, owner):
    entry = save(owner, MARKUP, title=MARKUP, filename=MARKUP)
    shown = {"show_title": True, "show_filename": True, "label": MARKUP}
    share(entry, "reveal", **shown)
    puzzle = share(
        entry, "puzzle", hints=[MARKUP], answers=[MARKUP], intro=MARKUP, reward=MARKUP, **shown
    )
    url = entry.get_absolute_url()
    pages = [
        client.get(puzzle),
        client.get(f"{puzzle}handout"),
        client.post(puzzle, {"hint": 1, "answer": MARKUP, "player": MARKUP}, follow=True),
        client.post(puzzle, {"answer": MARKUP + "?", "player": MARKUP}, follow=True),
        client.post(puzzle, {"answer": MARKUP, "player": MARKUP}, follow=True),
        client.post("/props/key/", {"scroll": entry.saved_scroll.scroll}),
        as_owner.get("/history/", {"q": MARKUP}),
        as_owner.get(f"/links/{entry.links.get(mode='puzzle').code}/"),
        *(as_owner.get(url + page) for page in ("", "share/", "props/handout/")),
        as_owner.get("/history/delete/", {"entry": entry.code}),
        as_owner.get(f"{url}props/key/"),
    ]
    for page in pages:
        assert escape(MARKUP) in page.text, page.request["PATH_INFO"]
        assert "<script>alert" not in page.text, page.request["PATH_INFO"]
