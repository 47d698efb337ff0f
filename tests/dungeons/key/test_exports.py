import csv
import io
import json
from decimal import Decimal

import pytest

from dungeons import Dungeon, DungeonError, generate
from dungeons.core.dungeon import Notes
from dungeons.core.exports import FORMATS, export
from tests.dungeons.key.samples import SEEDS, sample

HOSTILE = "</title><script>alert(1)</script> [x](http://a) *b*"
COPPER = {"cp": 1, "sp": 10, "ep": 100, "gp": 200, "pp": 1000}


def text(seed, name, **options):
    return export(sample(seed), name, **options).content.decode()


def total_of(value, key):
    """Add up every `key` at any depth of some JSON."""
    if isinstance(value, dict):
        return value.get(key, 0) + total_of(list(value.values()), key)
    return sum(total_of(one, key) for one in value) if isinstance(value, list) else 0


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("html", b"<!doctype html>"),
        ("md", b"# Den"),
        ("svg", b"<svg"),
        ("png", b"\x89PNG"),
        ("json", b'{"format":1,'),
        ("csv", b"row,level,area"),
        ("uvtt", b'{"format":0.3,'),
    ],
)
def test_each_format_is_what_it_says(name, start):
    file = export(generate(seed=1, rooms=3, sheet=(20, 20)), name, notes=Notes("Den v1.2"))
    assert file.content.startswith(start)
    assert file.name in (f"den-v1-2.{name}", "den-v1-2-level-1.uvtt")


def test_the_json_opens_as_the_same_dungeon():
    assert Dungeon.from_dict(json.loads(text(1, "json"))) == sample(1)


def test_the_printable_file_has_each_map_before_its_key_and_needs_no_other_file():
    html = text(0, "html")
    marks = [f'id="{kind}-{depth}-1"' for depth in (1, 2, 3) for kind in ("map", "area")]
    assert sorted(marks, key=html.index) == marks
    assert not any(word in html for word in ("<script", "<link", " src=", 'href="http'))


@pytest.mark.slow
def test_a_year_of_rooms_is_under_two_megabytes():
    assert len(export(generate(seed=1, rooms=365), "html").content) < 2_000_000


def test_one_level_links_to_nothing_that_it_leaves_out():
    key = text(0, "md", level=2)
    assert "on level 1" in key
    assert "#area-1-" not in key
    assert "## Level 3" not in key


@pytest.mark.parametrize("seed", SEEDS)
def test_the_accounting_adds_up_and_agrees_with_the_json_and_the_key(seed):
    rows = list(csv.DictReader(io.StringIO(text(seed, "csv"))))
    *_, total = rows
    for column in list(total)[4:]:
        for kind in ("area", "level"):
            added = sum(Decimal(row[column]) for row in rows if row["row"] == kind)
            assert added == Decimal(total[column])

    levels = json.loads(text(seed, "json"))["levels"]
    copper = total_of(levels, "copper") + sum(total_of(levels, c) * n for c, n in COPPER.items())
    xp = total_of(levels, "xp")
    assert (int(total["monster_xp"]), Decimal(total["treasure_gp"]) * 200) == (xp, copper)
    gp = sum(int(Decimal(row["treasure_gp"])) for row in rows if row["row"] == "level")
    assert f"| {xp:,} | {gp:,} |" in text(seed, "md")


def test_users_text_stays_text():
    notes = Notes(HOSTILE, {"1-1": f"{HOSTILE}\n# two\n1. three"}, {"1-1": HOSTILE})
    html, markdown = text(0, "html", notes=notes), text(0, "md", notes=notes)
    assert "<script>" not in html
    assert html.count("&lt;script&gt;") == 4
    assert markdown.count(r"\<script\>alert(1)\</script\> \[x\](http://a) \*b\*") == 3
    assert "> \\# two  \n> 1\\. three" in markdown


@pytest.mark.parametrize("name", ["html", "json", "svg", "text"])
def test_players_files_hold_no_secret(name):
    dungeon = generate(seed=918_273_645, rooms=60, levels=3)
    shown = {area.id for area in dungeon.for_players().areas()}
    hidden = next(area.id for area in dungeon.areas() if area.id not in shown)
    notes = Notes("Den", {"1-1": "A cold hall", hidden: "Unseen vault"}, {"1-1": "Ambush"})
    file = export(dungeon, name, players=True, notes=notes).content.decode()
    for secret in ("918273645", "Ambush", "Unseen vault", f'"{hidden}"', " XP", "hit_points"):
        assert secret not in file
    assert ("A cold hall" in file) == (name in ("html", "json"))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("pdf", {}, ", ".join(FORMATS)),
        ("svg", {"style": "red"}, "ink, blue"),
        ("png", {"square": 7}, "5 or 10 feet"),
        ("svg", {"style": "pink"}, "ink, blue"),
        ("obsidian", {"players": True}, "no players' version"),
        ("svg", {"level": 9}, "no level 9, only 1, 2, 3"),
        ("json", {"level": 1}, "takes no level"),
        ("md", {"players": True}, "no players' version"),
        ("csv", {"players": True}, "no players' version"),
    ],
)
def test_refusals(name, options, message):
    with pytest.raises(DungeonError, match=message):
        export(sample(0), name, **options)
