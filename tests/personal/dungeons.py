from dungeons import generate
from dungeons.editors import editing_area
from dungeons.services import save_dungeon

DUNGEON = generate(seed=1, rooms=3, levels=1)

PAGES = [
    ("get", "/dungeons/{dungeon}/", None),
    ("get", "/dungeons/{dungeon}/download?format=json", None),
    ("get", "/dungeons/{dungeon}/areas/{area}/", None),
    ("post", "/dungeons/{dungeon}/areas/{area}/", {"private": "Mine"}),
    ("get", "/dungeons/{dungeon}/edit/", None),
    ("post", "/dungeons/{dungeon}/edit/", {"hook": "Mine"}),
    ("get", "/dungeons/{dungeon}/run/", None),
    ("post", "/dungeons/{dungeon}/run/", {"action": "restart"}),
]
API = [
    ("get", "/dungeons/{dungeon}/areas/{area}", None),
    ("get", "/dungeons/{dungeon}", None),
    ("patch", "/dungeons/{dungeon}", {"title": "New"}),
    ("delete", "/dungeons/{dungeon}", None),
    ("get", "/dungeons/{dungeon}/export", None),
    ("patch", "/dungeons/{dungeon}/areas/{area}", {"private": "Mine"}),
    ("post", "/dungeons/{dungeon}/areas/{area}/restock", {"contents": "treasure"}),
    ("delete", "/dungeons/{dungeon}/areas/{area}/restock", None),
]
SAVING_PAGES = {"/dungeons/save/": {"seed": 1}}
COLLECTIONS = {"/dungeons": {"rooms": 3}}
PUBLIC_PAGES = {"dungeons:index", "dungeons:part"}
PUBLIC_API = {"/dungeons/generate"}


def save_one(owner, ids):
    entry, area_id = save_dungeon(owner, DUNGEON), DUNGEON.levels[0].rooms[0].id
    with editing_area(entry, area_id) as editor:
        editor.restock(None)
    return {"dungeon": entry.code, "area": area_id}
