"""Alphabets, keywords, books and chat parts on the encode and decode pages."""

import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from codec import decode, encode
from codec.models import SavedScroll
from history.export import exported_files
from tests.api import ApiClient
from tests.codec.saving import shown_scroll
from tests.forms import find_form, submit
from tests.translations.helpers import editing
from translations.core.bundled import bundled_catalogue
from translations.core.rules.records import Status

pytestmark = pytest.mark.django_db

CLUE = "Look under the altar!"
OPTIONS = {"alphabet": "letters", "keyword": "Mimic", "vocabulary": 2, "books": ["srd", "xge"]}


def read(client, scroll, **fields):
    return submit(client.get("/decode/"), scroll=scroll, **fields)


def test_a_table_puzzle_is_short_and_shows_how_it_will_read(client):
    page = submit(client.get("/"), text=CLUE, alphabet="letters")
    names = shown_scroll(page).split("  ")
    assert len(names) == 40
    assert len(set(names)) <= 20
    assert page.context["result"].scroll.options.vocabulary == 2
    for fact in ("LOOK UNDER THE ALTAR", "40 spells", f"{len(set(names))} look-ups", "two digits"):
        assert fact in page.text
    classic = submit(page, "text", alphabet="bytes")
    assert classic.context["result"].scroll.options.vocabulary is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "龙", "alphabet": "letters"}, "pinyin"),
        ({"keyword": "123"}, "at least one letter"),
    ],
)
def test_a_refused_option_names_its_cause(client, fields, cause):
    assert cause in client.post("/", {"text": "a", **fields}).text


def test_the_page_starts_with_the_kind_of_scroll_last_used(client):
    for alphabet in ("letters", "bytes"):
        submit(client.get("/"), text=CLUE, alphabet=alphabet)
        assert client.get("/").context["form"]["alphabet"].value() == alphabet


def test_the_example_follows_the_options_until_a_message_is_typed(client):
    example = client.post("/preview/", {"alphabet": "letters", "keyword": "key"}).text
    assert "08 + K" in example
    assert "two digits" in example


@pytest.mark.parametrize(
    ("browser", "lang"), [("zh-CN", "zh"), ("zh-TW", "zh-hant"), ("de-AT", "de"), ("pt", "en")]
)
def test_the_encode_page_starts_in_the_readers_language(client, browser, lang):
    page = client.get("/", headers={"Accept-Language": browser})
    assert f'</b> <span lang="{lang}">' in page.text
    assert submit(page, "text", text="a").context["result"].scroll.options.lang == lang


def test_a_readers_language_that_cannot_be_written_gives_english(client):
    with editing() as draft:
        draft.put_language("de", draft.records.languages["de"]._replace(status=Status.WITHDRAWN))
    page = client.get("/", headers={"Accept-Language": "de"})
    assert page.context["form"]["lang"].value() == "en"


def test_history_its_api_and_its_export_keep_the_options(as_owner, owner):
    api = ApiClient(owner)
    as_owner.post("/", {"text": CLUE, **OPTIONS})
    url = SavedScroll.objects.get().entry.get_absolute_url()
    assert "Mimic" in as_owner.get(url).text
    as_owner.post(f"{url}reuse/", {"lang": "de"})
    api.post("/api/v1/scrolls", {"text": CLUE, **OPTIONS})

    listed = api.get("/api/v1/scrolls").json()["items"]
    assert [item["lang"] for item in listed] == ["en", "de", "en"]
    for item in listed:
        got = api.get(f"/api/v1/scrolls/{item['id']}").json()
        assert got | OPTIONS == got
        assert got["text"] == "LOOK UNDER THE ALTAR"
        assert decode(got["scroll"], alphabet="letters", keyword="mimic") == got["text"].encode()
    details = [json.loads(file) for name, file in exported_files(owner) if "scroll.json" in name]
    assert [each | OPTIONS == each for each in details] == [True] * 3


def test_the_chosen_books_are_used_and_remembered_until_they_are_unticked(client):
    page = submit(client.get("/"), text=CLUE, books=["srd"])
    allowed = {name.text for name in bundled_catalogue().written_names("en", ["srd"])}
    assert set(shown_scroll(page).split("  ")) <= allowed
    client.post("/", {"text": "from another tool"})
    assert find_form(client.get("/"))[1]["books"] == ["srd"]
    submit(client.get("/"), text=CLUE, books=[])
    assert "books" not in find_form(client.get("/"))[1]


def test_books_that_lack_a_level_are_refused_by_that_level(client):
    assert (
        "level"
        in client.post("/", {"text": "a", "books": "ggr"}).context["form"].errors["__all__"][0]
    )


def test_a_letters_scroll_is_offered_as_letters_in_one_click(client):
    page = read(client, encode(b"Go west", alphabet="letters", keyword="key"), keyword="key")
    assert 'name="read_as" value="letters"' in page.text
    assert submit(page, read_as="letters").context["text"] == "GO WEST"


def test_one_click_drops_every_line_without_a_spell(client):
    page = read(client, f"Quentin - Today at 20:15\n{encode(b'Run')}\nSent from my phone\nxoxo")
    assert 'name="drop_lines"' in page.text
    assert submit(page, drop_lines="on").context["text"] == "Run"
    assert 'name="drop_lines"' not in read(client, "Acid Splash  Wihs  Simulacrum").text


def test_chat_parts_are_numbered_and_a_lone_one_says_so(client):
    message = CLUE * 6
    written = submit(client.get("/"), text=message)
    parts = re.findall(r'<textarea id="chat-\d+".*?>(.*?)</t', html.unescape(written.text), re.S)
    assert parts[1].startswith(f"(2/{len(parts)})")
    assert f"only part 2 of {len(parts)}" in read(client, parts[1]).text
    whole = read(client, "\n".join(parts))
    assert (whole.context["text"], whole.context["part"]) == (message, None)
    assert read(client, "\n".join(parts[::-1])).context["damage"].problems[0].kind == "parts"


@pytest.mark.parametrize(("start", "name"), [(b"%PDF-1.7\n", "PDF"), (b"{\\rtf1\\ansi ", "RTF")])
def test_a_document_is_named_as_such_and_the_paste_is_kept(client, start, name):
    page = read(client, "Light", file=SimpleUploadedFile("scroll", start + b"Light Light Light"))
    assert name in page.context["form"].errors["file"][0]
    assert find_form(page)[1]["scroll"] == ["Light"]


def test_the_originals_scroll_gets_its_fix(client):
    assert "spells.db" in read(client, "光亮术  操纵死尸  脚底摸油").text
