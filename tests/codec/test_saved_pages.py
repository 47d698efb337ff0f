import io
import zipfile

import codec
from codec.models import SavedScroll
from history.models import Entry
from tests.codec.saving import ALL_BYTES, MESSAGE, save, share, shown_scroll


def test_a_long_scroll_is_shown_by_its_start(as_owner, client, owner):
    entry = save(owner, ALL_BYTES * 40)
    for reader, path in ((as_owner, entry.get_absolute_url()), (client, share(entry))):
        page = reader.get(path)
        assert len(page.content) < 30_000
        assert "only the start" in page.text
        assert entry.saved_scroll.scroll.startswith(shown_scroll(page) + "  ")


def test_a_scroll_saved_under_a_higher_limit_still_opens(as_owner, client, owner, settings):
    data = b"Beware the mimic. " * 11_400
    entry = save(owner, data)
    scroll = entry.saved_scroll.scroll.encode()
    assert len(data) > settings.BASEDND_MAX_MESSAGE_BYTES
    assert len(scroll) > settings.BASEDND_MAX_SCROLL_BYTES
    own, link = entry.get_absolute_url(), share(entry, "reveal")
    for reader, path in ((as_owner, own), (as_owner, f"/?result={entry.code}"), (client, link)):
        assert scroll.decode().startswith(shown_scroll(reader.get(path)))
    for path in (f"{own}scroll/", f"/download/?result={entry.code}"):
        assert as_owner.get(path).content == scroll
    assert as_owner.get(f"{own}message/").content == data
    assert client.get(f"{link}scroll").content == scroll
    assert client.post(f"{link}message").content == data
    assert scroll.decode().startswith(shown_scroll(client.get(share(entry, "puzzle"))))
    with zipfile.ZipFile(io.BytesIO(as_owner.get("/accounts/export/").getvalue())) as archive:
        assert {data, scroll} <= {archive.read(name) for name in archive.namelist()}
    assert "limit is" in as_owner.post(f"{own}reuse/", {"lang": "zh"}).text


def test_a_page_shows_a_paragraph_whole_and_a_paste_readably(as_owner, client, owner):
    entry = save(owner, MESSAGE * 30)
    assert shown_scroll(client.get(share(entry))) == entry.saved_scroll.scroll
    as_owner.post("/decode/", {"scroll": "\u202aAcid Splash\0Wish  Simulacrum\u202c"})
    page = as_owner.get(Entry.objects.latest("id").get_absolute_url())
    assert codec.decode(shown_scroll(page)) == b"a"


def test_rewriting_adds_a_scroll_in_another_language(as_owner, owner):
    old = save(owner, ALL_BYTES, title="Map", filename="map.png")
    page = as_owner.post(f"{old.get_absolute_url()}reuse/", {"lang": "zh"}, follow=True)
    new = SavedScroll.objects.get(lang="zh")
    assert (shown_scroll(page), new.entry.title, new.filename) == (new.scroll, "Map", "map.png")
    assert codec.decode(new.scroll, "zh") == ALL_BYTES
    assert SavedScroll.objects.get(entry=old).scroll == old.saved_scroll.scroll


def test_rewriting_at_the_limit_still_gives_the_scroll(as_owner, owner, settings):
    url = f"{save(owner).get_absolute_url()}reuse/"
    settings.BASEDND_STORAGE_BYTES = 1024
    page = as_owner.post(url, {"lang": "zh"})
    assert "storage limit" in page.text
    assert codec.decode(shown_scroll(page), "zh") == MESSAGE.encode()


def test_rewriting_in_an_unknown_language_is_refused(as_owner, owner):
    page = as_owner.post(f"{save(owner).get_absolute_url()}reuse/", {"lang": "xx"}, follow=True)
    assert "not one of the available" in page.text
