"""The manual's promises about the library and the JSON, which later releases must keep."""

import json
import re
from collections import defaultdict

import pytest

import dungeons
from dungeons.core.exports import export
from dungeons.core.stocking.stock import Written
from tests.conftest import ROOT

# The kind of object that a field holds, alone or in a list.
HOLDS = {
    "levels": "level",
    "areas": "area",
    "links": "link",
    "features": "feature",
    "groups": "group",
    "characters": "character",
    "gems": "piece",
    "jewellery": "piece",
    "magic": "item",
    "carried": "valuables",
    "hoard": "valuables",
    "story": "detail",
    "adventure": "adventure",
    "rolled_size": "size",
} | {
    name: name
    for name in ("size", "stock", "clue", "encounter", "treasure", "dressing", "combat", "written")
}


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def documented_fields():
    """Each object's fields, and whether each may be left out."""
    table = page("dungeons.md").partition("## JSON")[2].partition("\n## ")[0]
    fields, current = defaultdict(dict), None
    for name, names in re.findall(r"^\| (\w*) ?\| (`.*?) \|", table, re.MULTILINE):
        current = name or current
        fields[current] |= {key: bool(mark) for key, mark in re.findall(r"`(\w+)`(\??)", names)}
    fields["treasure"] |= fields["valuables"]
    return fields


def objects(kind, value):
    if isinstance(value, list):
        for item in value:
            yield from objects(kind, item)
    elif isinstance(value, dict):
        yield kind, value
        for key in value.keys() & HOLDS.keys():
            yield from objects(HOLDS[key], value[key])


@pytest.mark.slow
def test_the_json_has_just_the_documented_fields():
    dungeon = dungeons.generate(seed=1, room_a_day=True, hoards=True)
    dungeon.area("1-1").written = Written("Imps", "A harp", "A net", 2, 550, 75, 1)
    dungeon.hook = "A harp is missing."
    themed = dungeons.generate(seed=1, theme="crypt")
    data = [json.loads(export(one, "json").content) for one in (dungeon, themed)]
    found = [*objects("dungeon", data), *objects("encounter", data[1]["wandering"]["1"])]
    documented, seen = documented_fields(), defaultdict(set)
    for kind, value in found:
        assert value.keys() >= {key for key, optional in documented[kind].items() if not optional}
        seen[kind] |= value.keys()
    assert seen == {kind: set(fields) for kind, fields in documented.items()}


def test_the_public_names():
    assert dungeons.__all__ == ["Dungeon", "DungeonError", "export", "generate"]


@pytest.mark.parametrize(
    ("name", "printed"), [("dungeons.md", "['1-"), ("dungeon-rules.md", "V.F")]
)
def test_the_example_runs(name, printed, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", page(name), re.DOTALL)
    exec(example, {})
    assert printed in capsys.readouterr().out
