import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from codec.models import SavedScroll
from history.entries import new_entry
from history.models import Entry
from tests.codec.saving import ALL_BYTES, save, share


def listed(client, **query):
    return [entry.name for entry in client.get("/history/", query).context["page"]]


def queries_of(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return [query["sql"] for query in queries]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ÉPÉE", ["L'épée"]),
        ("strasse épée", ["L'épée"]),
        ("井底", ["钥匙在井底"]),
        ("MAP.PNG", ["map.png"]),
        ("%", ["100% cursed"]),
        ("_", []),
        ("\0", []),
    ],
)
def test_search_looks_in_titles_messages_and_file_names(as_owner, owner, query, found):
    save(owner, "Under the Straße", title="L'épée")
    save(owner, "钥匙在井底")
    save(owner, ALL_BYTES, filename="map.png")
    save(owner, "100% cursed")
    assert listed(as_owner, q=query) == found


def test_filters_and_orders(as_owner, owner):
    share(save(owner, "shared"))
    save(owner, "decoded and the longest", origin="decoded")
    with new_entry(owner, "mantra", size=1, title="mantra"):
        pass
    assert listed(as_owner) == ["mantra", "decoded and the longest", "shared"]
    assert listed(as_owner, kind="mantra") == ["mantra"]
    assert listed(as_owner, only="shared") == listed(as_owner, only="encoded") == ["shared"]
    assert listed(as_owner, order="oldest") == ["shared", "decoded and the longest", "mantra"]
    assert listed(as_owner, order="size") == ["decoded and the longest", "shared", "mantra"]
    assert "Select a valid choice" in as_owner.get("/history/", {"kind": "wand"}).text


def test_paging_keeps_the_search_and_forgives_any_number(as_owner, owner):
    for number in range(22):
        save(owner, f"note {number}")
    assert "?q=note&amp;page=2" in as_owner.get("/history/", {"q": "note"}).text
    assert listed(as_owner, page=2) == listed(as_owner, page=10**30) == ["note 1", "note 0"]
    assert listed(as_owner, page="x")[0] == "note 21"


def test_the_list_takes_the_same_few_queries_and_no_bodies(as_owner, owner):
    save(owner)
    few = queries_of(as_owner, "/history/")
    for _ in range(30):
        share(save(owner))
    many = queries_of(as_owner, "/history/")
    assert len(many) == len(few) <= 6
    assert not any("savedscroll" in sql or "search_text" in sql for sql in many)


def test_rename(as_owner, owner):
    url = save(owner, title="Old").get_absolute_url()
    as_owner.post(f"{url}rename/", {"title": "  Brand\tnew "})
    assert listed(as_owner, q="brand") == listed(as_owner, q="xorn") == ["Brand new"]
    assert listed(as_owner, q="old") == []
    refused = as_owner.post(f"{url}rename/", {"title": "x" * 201})
    assert refused.status_code == 400
    assert "at most 200" in refused.text
    assert "x" * 201 in refused.text


def test_bulk_delete_asks_first_and_takes_the_links_along(as_owner, client, owner):
    first, second, kept = save(owner), save(owner), save(owner)
    link = share(first)
    chosen = {"entry": [first.code, second.code]}
    assert "One share link will stop working" in as_owner.get("/history/delete/", chosen).text
    assert Entry.objects.count() == 3
    done = as_owner.post("/history/delete/", {**chosen, "confirmed": ""}, follow=True)
    assert "Deleted 2 entries" in done.text
    assert [saved.entry for saved in SavedScroll.objects.all()] == [kept]
    assert client.get(link).status_code == 404


def test_a_whole_search_is_deleted_only_as_it_was_counted(as_owner, owner):
    for number in range(21):
        save(owner, f"draft {number}")
    save(owner, "final")
    url = "/history/delete-all/?q=draft"
    assert url in as_owner.get("/history/", {"q": "draft", "page": 2}).text
    assert "these 21 entries" in as_owner.get(url).text
    save(owner, "a draft from another tab")
    assert "these 22 entries" in as_owner.post(url, {"confirmed": 21}).text
    as_owner.post(url, {"confirmed": 22})
    assert listed(as_owner) == ["final"]


def test_bulk_delete_of_nothing_or_nonsense(as_owner):
    assert "Tick the entries" in as_owner.post("/history/delete/", follow=True).text
    assert as_owner.post("/history/delete/", {"entry": "nonsense"}).status_code == 404


def test_the_admin_shows_nothing_private_and_can_revoke(admin_client, client, owner):
    entry = save(owner, title="Secret title")
    path = share(entry, "puzzle", hints=["Secret hint"])
    link = entry.links.get()
    for page in (
        "entry/",
        f"entry/{entry.pk}/change/",
        "sharelink/",
        f"sharelink/{link.pk}/change/",
    ):
        text = admin_client.get(f"/admin/history/{page}").text
        assert str(entry.code) in text
        assert not any(secret in text for secret in ("Secret", "xorn", link.token))
    assert str(link.code) in admin_client.get("/admin/history/sharelink/", {"q": link.token}).text
    admin_client.post(
        "/admin/history/sharelink/", {"action": "revoke", "_selected_action": link.pk}
    )
    assert client.get(path).status_code == 410
