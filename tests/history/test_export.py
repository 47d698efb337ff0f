import gc
import json
from unittest.mock import ANY

from codec.models import SavedScroll
from history.export import exported_files
from history.models import Entry, ShareLink
from puzzles.models import Attempt
from tests.codec.saving import ALL_BYTES, save, share


def test_the_export_keeps_its_format(client, owner, stranger):
    save(stranger)
    entry = save(owner, ALL_BYTES, "zh", title="Map", filename="../map.png")
    path = share(entry, "puzzle", answers=["north"], hints=["Cold"])
    client.post(path, {"answer": "south", "player": "Mira"})
    folder = f"history/scroll/{entry.created_at:%Y-%m-%d}-{entry.code}/"
    files = {name.removeprefix(folder): content for name, content in exported_files(owner)}
    assert list(files) == ["entry.json", "scroll.json", "scroll.txt", "message.bin"]
    assert files["message.bin"] == ALL_BYTES
    assert files["scroll.txt"].decode() == entry.saved_scroll.scroll
    details = {"origin": "encoded", "lang": "zh", "filename": "../map.png"}
    assert json.loads(files["scroll.json"]).items() >= details.items()
    attempt = {"player": "Mira", "guess": "south", "is_correct": False, "hints_opened": 0}
    link = {
        "id": ANY,
        "token": path.split("/")[2],
        "mode": "puzzle",
        "label": "",
        "show_title": False,
        "show_filename": False,
        "look": "scroll",
        "method_hints": False,
        "answer": "north",
        "answers": ["north"],
        "hints": ["Cold"],
        "intro": "",
        "reward": "",
        "worksheet": "now",
        "created_at": ANY,
        "expires_at": None,
        "revoked_at": None,
        "view_count": 0,
        "attempt_count": 1,
        "solve_count": 0,
        "attempts": [{**attempt, "created_at": ANY}],
    }
    head = {"format": 1, "id": str(entry.code), "kind": "scroll", "title": "Map"}
    assert json.loads(files["entry.json"]) == {**head, "created_at": ANY, "links": [link]}


def test_the_export_holds_one_body_at_a_time(owner):
    def bodies_in_memory():
        return sum(type(thing) is SavedScroll for thing in gc.get_objects())

    for _ in range(105):
        save(owner, "a")
    gc.collect()
    before, names = bodies_in_memory(), set()
    for name, _ in exported_files(owner):
        names.add(name)
        if len(names) == 4 * 50:
            assert bodies_in_memory() - before == 1
    assert len(names) == 4 * 105


def test_a_deleted_user_takes_everything_along(client, owner, stranger):
    for user in (owner, stranger):
        client.post(share(save(user), "puzzle"), {"answer": "wrong"})
    owner.delete()
    assert [model.objects.count() for model in (Entry, SavedScroll, ShareLink, Attempt)] == [1] * 4
    assert Entry.objects.get().owner == stranger
