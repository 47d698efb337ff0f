from uuid import uuid4

import pytest

import codec
from history.links.services import create_link
from history.models import ShareLink
from puzzles.hunts.models import Team
from tests.api import ApiClient
from tests.puzzles.hunts.samples import answer, join

pytestmark = pytest.mark.django_db


@pytest.fixture
def api(owner):
    return ApiClient(owner)


def test_a_hunt_of_saved_scrolls_is_made_shared_played_and_deleted(api):
    scrolls = [api.post("/api/v1/scrolls", {"text": text}).json() for text in ("North", "Riddle")]
    steps = [{"scroll": scrolls[0]["id"]}, {"scroll": scrolls[1]["id"], "answers": ["Egg"]}]
    made = api.post("/api/v1/hunts", {"title": "Night", "steps": steps})
    assert made.status_code == 201
    assert [step["spells"] for step in made.json()["steps"]] == [s["scroll"] for s in scrolls]
    path = f"/api/v1/hunts/{made.json()['id']}"
    assert api.get("/api/v1/hunts").json() == {"items": [api.get(path).json()], "count": 1}

    link = ShareLink.objects.get(code=api.post(f"{path}/links", {}).json()["id"])
    answer(join(link), "north", "hen")
    [team] = api.get(f"{path}/teams").json()["items"]
    assert (team["name"], team["step"], team["steps"][1]["guesses"]) == ("Owls", 2, ["hen"])

    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404


def test_the_list_is_searched_and_then_paged(api):
    for text in ("Old well", "Bell tower", "Deep well", "Dry well"):
        api.post("/api/v1/hunts", {"steps": [{"text": text}]})
    page = api.get("/api/v1/hunts", {"q": "WELL", "limit": 1, "offset": 1}).json()
    assert (page["count"], [h["steps"][0]["text"] for h in page["items"]]) == (3, ["Deep well"])
    assert api.get("/api/v1/hunts", {"limit": 1001}).status_code == 422


def test_a_saved_scroll_is_written_again_to_take_a_keyword(api):
    scroll = api.post("/api/v1/scrolls", {"text": "North", "lang": "fr"}).json()
    steps = [{"text": "Key"}, {"scroll": scroll["id"], "keyword_from_previous": True}]
    step = api.post("/api/v1/hunts", {"steps": steps}).json()["steps"][1]
    assert codec.decode(step["spells"], "fr", keyword="key") == b"North"


def test_patch_changes_only_what_is_given(api, hunt):
    path = f"/api/v1/hunts/{hunt.entry.code}"
    before = api.get(path).json()
    assert api.patch(path, {"title": "New"}).json() == before | {"title": "New"}
    assert api.patch(path, {"steps": before["steps"]}).json()["steps"] == before["steps"]
    second = before["steps"][1]
    changed = api.patch(path, {"steps": [{"id": second["id"], "hints": []}]}).json()
    assert changed["steps"] == [second | {"hints": []}]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([], "steps: "),
        ([{"text": "a"}] * 31, "at most 30"),
        ([{"text": "a"}, {}], "steps.1.text: Type a clue"),
        ([{"text": "a" * 251}], "steps.0.text: The limit is 250"),
        ([{"text": "a", "lang": "xx"}], "steps.0: Unknown language"),
        ([{"text": "a", "books": ["xx"]}], "steps.0: "),
        ([{"text": "a", "keyword_from_previous": True}], "no step before it"),
        ([{"text": "a", "hint": "b"}], "steps.0.hint: "),
    ],
)
def test_a_refusal_names_its_place_and_saves_nothing(api, hunt, steps, words):
    path = f"/api/v1/hunts/{hunt.entry.code}"
    before = api.get("/api/v1/hunts").json()
    body = {"title": "New", "steps": steps}
    for response in (api.post("/api/v1/hunts", body), api.patch(path, body)):
        assert response.status_code == 422
        assert words in response.json()["detail"]
    assert api.get("/api/v1/hunts").json() == before


def test_patch_refuses_a_step_that_the_hunt_lacks(api, hunt):
    refused = api.patch(f"/api/v1/hunts/{hunt.entry.code}", {"steps": [{"id": str(uuid4())}]})
    assert (refused.status_code, refused.json()["detail"][:11]) == (422, "steps.0.id:")


def test_nul_in_any_text_is_not_stored(api):
    step = dict.fromkeys(("text", "intro", "reward", "keyword"), "a\0b") | {"alphabet": "bytes"}
    step |= {"answers": ["a\0b"], "hints": ["a\0b"]}
    made = api.post("/api/v1/hunts", {"title": "a\0b", "intro": "a\0b", "steps": [step]})
    assert made.status_code == 201
    assert "\\u0000" not in made.text


def test_a_file_or_a_strangers_scroll_is_no_step(api, stranger):
    binary = api.post("/api/v1/scrolls", {"base64": "AP8="}).json()
    theirs = ApiClient(stranger).post("/api/v1/scrolls", {"text": "Mine"}).json()
    for scroll, status in ((binary, 422), (theirs, 404)):
        response = api.post("/api/v1/hunts", {"steps": [{"scroll": scroll["id"]}]})
        assert response.status_code == status


def test_the_teams_of_several_links_are_listed_whole(api, hunt):
    for link in (create_link(hunt.entry), create_link(hunt.entry)):
        Team.objects.bulk_create(Team(hunt=hunt, link=link, name=str(n)) for n in range(60))
    assert len(api.get(f"/api/v1/hunts/{hunt.entry.code}/teams").json()["items"]) == 120
