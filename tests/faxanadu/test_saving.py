import json

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from faxanadu import decode
from faxanadu.forms import sheet_url
from faxanadu.models import SavedMantra
from faxanadu.saved_mantras import save_mantra
from history.export import exported_files
from tests.api import ApiClient
from tests.conftest import PASSWORD
from tests.faxanadu.heroes import EXAMPLE, MISCOPIED
from tests.forms import submit

pytestmark = pytest.mark.django_db


@pytest.fixture
def saved(owner):
    return save_mantra(owner, decode(EXAMPLE), "Before the Evil One")


def test_a_mantra_is_saved_by_name_in_the_characters_it_was_typed_in(client, owner):
    client.force_login(owner)
    response = client.post("/faxanadu/save/", {"mantra": "2if?", "name": "<b>Run</b>"}, follow=True)
    assertContains(response, "&lt;b&gt;Run&lt;/b&gt;")
    assert "Lord in Dartmoor" in strip_tags(response.text)
    assert SavedMantra.objects.get().mantra == "2if?"


def test_the_history_finds_it_by_what_the_hero_has(client, owner, saved):
    client.force_login(owner)
    assertContains(client.get("/history/", {"q": "red potion"}), saved.entry.get_absolute_url())
    assertNotContains(client.get("/history/", {"q": "pendant"}), saved.entry.get_absolute_url())


def test_a_stranger_cannot_see_or_delete_it(client, stranger, saved):
    client.force_login(stranger)
    assert client.get(saved.entry.get_absolute_url()).status_code == 404
    api, path = ApiClient(stranger), f"/api/v1/mantras/{saved.entry.code}"
    assert api.get(path).status_code == api.delete(path).status_code == 404
    assert api.get("/api/v1/mantras").json() == {"items": [], "count": 0}
    assert ApiClient().get(path).status_code == 401


def test_saving_twice_with_one_form_saves_once(client, owner):
    client.force_login(owner)
    page = client.get(sheet_url(EXAMPLE))
    first, second = (submit(page, "save", name="Mine", follow=False) for _ in range(2))
    assert first.url == second.url == SavedMantra.objects.get().entry.get_absolute_url()


def test_the_mantra_and_its_name_survive_an_ended_sign_in(client, owner):
    client.force_login(owner)
    page = client.get(sheet_url(EXAMPLE))
    client.logout()
    sign_in = submit(page, "save", name="Mine")
    submit(submit(sign_in, "login", login="owner", password=PASSWORD), "save")
    saved = SavedMantra.objects.get()
    assert (saved.mantra, saved.entry.title) == (EXAMPLE, "Mine")


def test_a_refused_mantra_is_not_saved(client, owner):
    client.force_login(owner)
    assert client.post("/faxanadu/save/", {"mantra": MISCOPIED}).status_code == 400
    assert ApiClient(owner).post("/api/v1/mantras", {"mantra": MISCOPIED}).status_code == 422
    assert not owner.history.exists()


def test_a_full_history_loses_nothing_that_was_typed(client, owner, settings):
    settings.BASEDND_STORAGE_BYTES = 10
    client.force_login(owner)
    response = client.post("/faxanadu/save/", {"mantra": EXAMPLE, "name": "Mine"})
    for text in ("storage limit", 'value="Mine"', f'value="{EXAMPLE}"'):
        assertContains(response, text, status_code=400)
    assert ApiClient(owner).post("/api/v1/mantras", {"mantra": EXAMPLE}).status_code == 413


def test_the_account_export_has_the_mantra(owner, saved):
    files = {path.rpartition("/")[2]: content for path, content in exported_files(owner)}
    assert json.loads(files["mantra.json"])["mantra"] == EXAMPLE
    assert b"Dragon Slayer" in files["mantra.txt"]


def test_the_api_saves_lists_reads_and_deletes(owner, saved):
    api = ApiClient(owner)
    made = api.post("/api/v1/mantras", {"mantra": "4CAA", "title": "Tiny"}).json()
    listed = api.get("/api/v1/mantras", {"limit": 1}).json()
    assert listed == {"items": [made], "count": 2}
    assert api.get(f"/api/v1/mantras/{made['id']}").json() == made
    assert api.delete(f"/api/v1/mantras/{made['id']}").status_code == 204
    assert SavedMantra.objects.get() == saved
