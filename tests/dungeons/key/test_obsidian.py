import io
import re
import zipfile

from dungeons.core.dungeon import Notes
from dungeons.core.exports import export
from dungeons.core.stocking.stock import Dressing, Stock
from tests.dungeons.key.samples import copy_of, sample


def unpacked(dungeon, **options):
    archive = zipfile.ZipFile(io.BytesIO(export(dungeon, "obsidian", **options).content))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def link_targets(files):
    notes = "".join(text for name, text in files.items() if name.endswith(".md"))
    return set(re.findall(r"\[\[([^|\]]+)", notes))


def note_names(files):
    return {name.partition("/")[2].removesuffix(".md") for name in files}


def test_each_room_has_a_note_and_every_file_is_linked_to():
    dungeon = sample(0)
    files = unpacked(dungeon, notes=Notes("Den", private={"1-2": "Ambush"}))
    assert link_targets(files) == note_names(files)
    for level in dungeon.levels:
        assert files[f"Den/Level {level.depth}.svg"].startswith("<svg")
        assert all(
            f"{room.id} {room.stock.dressing.name}" in note_names(files) for room in level.rooms
        )
    assert [name[:8] for name, text in files.items() if "Ambush" in text] == ["Den/1-2 "]


def test_one_level_links_to_nothing_that_it_leaves_out():
    files = unpacked(sample(0), level=2)
    assert link_targets(files) == note_names(files)
    assert "Level 1" not in note_names(files)


def test_users_text_makes_no_path_link_or_comment():
    dungeon = copy_of(0)
    dungeon.area("1-1").stock = Stock(dressing=Dressing("../a|b]] #c " + "𐌰" * 200, "[[x]] %%y%%"))
    files = unpacked(dungeon, notes=Notes("../../.x: y"))
    assert all(re.fullmatch(r"x y/[\w’ -]+\.(md|svg)", name) for name in files)
    assert max(len(name.encode()) for name in files) < 255
    assert link_targets(files) == note_names(files)
    assert not any("%%" in text for text in files.values())
