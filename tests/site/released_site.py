"""What must be true of the sample site after any upgrade or restore."""

import gzip
import hashlib
import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.urls import reverse

from basednd_site.accounts.models import User
from history.models import Entry
from puzzles.hints import hints_of
from puzzles.hunts.models import Progress
from tests.site import sample_site as sample

DATABASES = Path(__file__).parent / "databases"
ANSWER_LINK = "SampleAnswerLink00000000"
# It signed the player's cookie that is kept with the 1.1.0 database.
SECRET_KEY = "the sample site's key"


def new_client():
    return Client(headers={"Host": "localhost"})


def get(path):
    bearer = {"Authorization": f"Bearer {sample.TOKEN}"}
    return new_client().get(f"/api/v1/{path}", headers=bearer).json()


def saved(kind, title):
    [item] = [item for item in get(kind)["items"] if item["title"] == title]
    return get(f"{kind}/{item['id']}")


def decoded(scroll):
    return new_client().post("/api/v1/decode", {"scroll": scroll}, "application/json").json()


def check_sample():
    client = new_client()
    scroll = saved("scrolls", "Every byte")
    assert scroll["base64"] == decoded(scroll["scroll"])["base64"] == sample.EVERY_BYTE
    for name in (sample.OLD_NAME, sample.NEW_NAME):
        assert decoded(f"酸液飞溅 {name} 拟像术")["text"] == "a"
    assert "Lord" in json.dumps(saved("mantras", "Hero"))
    assert saved("dungeons", "Crypt")["notes"]["1-1"]["private"] == "A mimic"
    assert "A mimic" in client.get(f"/s/{sample.DUNGEON_LINK}/").text
    hinted = client.post(f"/s/{sample.PUZZLE_LINK}/", {"hint": 1}, follow=True)
    assert "It is cold there" in hinted.text
    assert client.login(username="gary", password=sample.PASSWORD)
    assert client.get("/admin/translations/translation/", follow=True).status_code == 200


def check_1_0_0():
    check_sample()
    links = get(f"scrolls/{saved('scrolls', 'Clue')['id']}/links")["items"]
    links = {link["url"].split("/")[-2]: link for link in links}
    assert links[ANSWER_LINK]["label"] == "Tuesday"
    for token, player, solves in ((sample.PUZZLE_LINK, "Rob", 0), (ANSWER_LINK, "Ernie", 1)):
        assert (links[token]["attempts"], links[token]["solves"]) == (1, solves)
        [attempt] = get(f"links/{links[token]['id']}/attempts")["items"]
        assert attempt["player"] == player
    new_client().post(f"/s/{ANSWER_LINK}/", {"answer": "the pole", "player": "Luke"})
    assert get(f"links/{links[ANSWER_LINK]['id']}")["solves"] == 2

    labels = {model.__name__: model._meta.app_label for model in apps.get_models()}
    assert User.objects.get(username="gary").get_all_permissions() >= {
        f"{labels['Entry']}.view_entry",
        f"{labels['Attempt']}.view_attempt",
        f"{labels['ShareLink']}.view_sharelink",
        f"{labels['ShareLink']}.delete_sharelink",
        "accounts.view_user",
    }
    assert LogEntry.objects.get(object_repr__startswith="link ").content_type.model == "sharelink"
    assert all(kind.model_class() for kind in ContentType.objects.all())

    check_new_rows()


def check_new_rows():
    # New rows must not be given the ids of old ones.
    bearer = {"Authorization": f"Bearer {sample.TOKEN}"}
    made = new_client().post("/api/v1/scrolls", {"text": "a"}, "application/json", headers=bearer)
    assert made.status_code == 201


def answers_of_1_1_0():
    """What 1.1.0 itself gave for its database: API answers, a team's cookie, an exported hunt."""
    return json.loads(gzip.decompress((DATABASES / "1.1.0.answers.json.gz").read_bytes()))


def assert_holds(now, then, place):
    """Later releases may add keys and reword a warning, and change nothing else."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{place} {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, value in enumerate(then):
            assert_holds(now[index], value, f"{place} {index}")
    elif place.endswith(" warning"):
        assert bool(now) == bool(then), place
    else:
        assert now == then, f"{place}: {now!r} was {then!r}"


def check_1_1_0():
    released = answers_of_1_1_0()
    for path, answer in released["api"].items():
        assert_holds(get(path), answer, path)
    check_sample()
    check_long_message(released)
    check_hunt_in_play(released)
    check_explored_dungeon()

    digits = saved("scrolls", "Digits")["scroll"]
    asked = {"scroll": digits, "alphabet": "letters", "keyword": "key"}
    read = new_client().post("/api/v1/decode", asked, "application/json")
    assert read.json()["text"] == "ROOM 47 B"
    check_new_rows()


def check_long_message(released):
    long = saved("scrolls", "Long")
    assert long["text"] == "Beware the mimic!!!\n" * 10_000
    assert hashlib.sha256(long["scroll"].encode()).hexdigest() == released["long_scroll_sha256"]
    assert new_client().get("/s/SampleLongLink0000000000/").status_code == 200

    gary = new_client()
    gary.force_login(User.objects.get(username="gary"))
    entry = Entry.objects.get(title="Long")
    assert "Beware the mimic" in gary.get(entry.get_absolute_url()).text
    exported = ZipFile(BytesIO(gary.get(reverse("accounts:export")).getvalue()))
    [name] = [name for name in exported.namelist() if name.endswith(f"{entry.code}/message.txt")]
    assert exported.read(name).decode() == long["text"]


def check_hunt_in_play(released):
    _, second, third = (step["id"] for step in saved("hunts", "In play")["steps"])
    phone = new_client()
    phone.cookies["basednd_team"] = released["team_cookie"]
    page = phone.get(f"/s/SampleHuntLink0000000000/step/{second}/", follow=True)
    assert page.request["PATH_INFO"] == released["team_page"]
    assert all(text in page.text for text in ("Up you go", "Look again", "door 13"))
    assert "It opens" not in page.text
    assert phone.get(f"{released['team_page']}{second}/worksheet").status_code == 200
    progress = Progress.objects.get(hints_opened=3)
    keys = [hint.key for hint in hints_of(progress.step.clue, progress.step)]
    assert progress.hint_keys == [*keys, "worksheet"]
    for step, answer in ((second, "Door 12 west"), (third, "cellar")):
        page = phone.post(f"{released['team_page']}{step}/", {"answer": answer}, follow=True)
    assert "The lantern is yours" in page.text


def check_explored_dungeon():
    page = new_client().get("/s/SampleExploreLink0000000/").text
    assert "Water drips." in page
    assert "Not yet seen." not in page
    assert "Only for the GM" not in page

    area = f"dungeons/{saved('dungeons', 'Explored')['id']}/areas/1-3"
    bearer = {"Authorization": f"Bearer {sample.TOKEN}"}
    assert new_client().delete(f"/api/v1/{area}/restock", headers=bearer).status_code == 200
    assert get(area)["monsters"] == "Three ghouls"
