"""Every personal route lets the owner in, and no one else."""

import pytest
from django.test import Client
from django.urls import resolve

from codec.history import api as history_api
from codec.history import urls as history_urls
from codec.models import Entry, ShareLink
from codec.props import urls as props_urls
from codec.sharing import api as sharing_api
from codec.sharing import urls as sharing_urls
from codec.sharing.links import create_link
from tests.api import ApiClient
from tests.codec.saving import MESSAGE, save

PAGES = [
    ("get", "/history/{entry}/"),
    ("get", "/history/{entry}/scroll/"),
    ("get", "/history/{entry}/message/"),
    ("get", "/history/{entry}/props/handout/"),
    ("get", "/history/{entry}/props/worksheet/"),
    ("get", "/history/{entry}/props/key/"),
    ("get", "/history/{entry}/share/"),
    ("get", "/history/{entry}/delete/"),
    ("get", "/links/{link}/"),
    ("get", "/links/{link}/qr.png"),
    ("post", "/history/{entry}/share/"),
    ("post", "/history/{entry}/rename/"),
    ("post", "/history/{entry}/reuse/"),
    ("post", "/history/{entry}/delete/"),
    ("post", "/history/delete/"),
    ("post", "/links/{link}/revoke/"),
]
API = [
    ("get", "/scrolls/{entry}"),
    ("patch", "/scrolls/{entry}"),
    ("delete", "/scrolls/{entry}"),
    ("get", "/scrolls/{entry}/links"),
    ("post", "/scrolls/{entry}/links"),
    ("get", "/links/{link}"),
    ("delete", "/links/{link}"),
    ("get", "/links/{link}/attempts"),
]


@pytest.fixture
def codes(owner):
    link = create_link(save(owner))
    return {"entry": link.entry.code, "link": link.code}


def everything_stored():
    return list(Entry.objects.values()), list(ShareLink.objects.values())


@pytest.mark.parametrize(("method", "path"), PAGES)
def test_pages(method, path, codes, owner, stranger):
    fields = {"title": "New", "lang": "zh", "mode": "reveal", "entry": codes["entry"]}

    def ask(user):
        client = Client()
        if user:
            client.force_login(user)
        data = {**fields, "confirmed": ""} if method == "post" else None
        return getattr(client, method)(path.format(**codes), data)

    before = everything_stored()
    assert ask(None).url.startswith("/accounts/login/")
    assert ask(stranger).status_code == 404
    assert everything_stored() == before
    assert ask(owner).status_code == (302 if method == "post" else 200)
    assert (everything_stored() != before) == (method == "post")


@pytest.mark.parametrize(("method", "path"), API)
def test_api(method, path, codes, owner, stranger):
    def ask(user):
        body = [{"title": "New"}] if method == "patch" else [{}] if method == "post" else []
        return getattr(ApiClient(user), method)("/api/v1" + path.format(**codes), *body)

    before = everything_stored()
    assert ask(None).status_code == 401
    assert ask(stranger).status_code == 404
    assert everything_stored() == before
    assert ask(owner).status_code in (200, 201, 204)
    assert (everything_stored() != before) == (method != "get")


def test_lists_hold_only_ones_own(codes, client, as_owner, owner, stranger):
    assert MESSAGE in as_owner.get("/history/").text
    assert client.get("/history/").url.startswith("/accounts/login/")
    client.force_login(stranger)
    assert MESSAGE not in client.get("/history/").text
    assert ApiClient(owner).get("/api/v1/scrolls").json()["count"] == 1
    assert ApiClient(stranger).get("/api/v1/scrolls").json() == {"items": [], "count": 0}
    assert ApiClient().get("/api/v1/scrolls").status_code == 401
    assert ApiClient().post("/api/v1/scrolls", {"text": "a"}).status_code == 401


def test_bulk_delete_passes_over_other_peoples_entries(as_owner, owner, stranger):
    theirs = save(stranger)
    as_owner.post("/history/delete/", {"entry": [save(owner).code, theirs.code], "confirmed": ""})
    assert list(Entry.objects.all()) == [theirs]


def test_deleting_all_takes_only_ones_own(client, as_owner, owner, stranger):
    save(owner)
    theirs = save(stranger)
    assert client.post("/history/delete-all/", {"confirmed": 2}).url.startswith("/accounts/login/")
    as_owner.post("/history/delete-all/", {"confirmed": 1})
    assert list(Entry.objects.all()) == [theirs]


def test_the_tables_above_miss_no_route(codes):
    patterns = history_urls.urlpatterns + sharing_urls.urlpatterns + props_urls.urlpatterns
    personal = {str(p.pattern) for p in patterns if not str(p.pattern).startswith(("^s/", "props"))}
    assert personal == {"history/", "history/delete-all/"} | {
        resolve(path.format(**codes)).route for _, path in PAGES
    }
    operations = {
        (method.lower(), path)
        for router in (history_api.personal_router, sharing_api.personal_router)
        for path, view in router.path_operations.items()
        for operation in view.operations
        for method in operation.methods
    }
    listed = {(method, path.format(entry="{id}", link="{id}")) for method, path in API}
    assert operations == listed | {("get", "/scrolls"), ("post", "/scrolls")}
