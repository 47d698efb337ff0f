import csv
import io
import json
import zipfile
from hashlib import sha256

import pytest

from benchmarks.adventures import REQUESTS
from dungeons import Dungeon, DungeonError, export, generate
from dungeons.core.adventure.theme import THEMES
from dungeons.core.contents import restock, title_for
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Notes
from dungeons.core.edits import apply_edits
from dungeons.core.exports import FORMATS
from dungeons.core.key.occupants import roll_text
from dungeons.core.model import Contents
from dungeons.core.wandering import roll_wandering
from tests.dungeons.adventure.invariants import adventure_faults
from tests.dungeons.invariants import faults
from tests.dungeons.test_command import run


@pytest.fixture
def crypt():
    return generate(seed=0, theme="crypt")


def clues(dungeon):
    return {area.clue.subject: area.clue for area in dungeon.areas() if area.clue}


def text_of(file):
    if not file.name.endswith(".zip"):
        return " ".join(file.content.decode().split())
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    return " ".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"seed": 1, "rooms": 12}, "f49655f09360a84e"),
        ({"seed": 2}, "118b800221764188"),
        (
            {"seed": 3, "rooms": 24, "levels": 3, "hoards": True, "first_level": 5},
            "cd594d4dab98ac6e",
        ),
    ],
)
def test_without_a_theme_a_seed_gives_what_it_gave_in_1_1_0(options, digest):
    text = json.dumps(generate(**options).to_dict(), sort_keys=True)
    assert sha256(text.encode()).hexdigest().startswith(digest)


@pytest.mark.parametrize("theme", THEMES)
def test_any_size_keeps_the_promises(theme):
    for seed, request in enumerate(REQUESTS, start=100 * THEMES.index(theme)):
        data = generate(seed=seed, theme=theme, **request).to_dict()
        assert adventure_faults(data) + faults(data) == [], (seed, request)


def test_a_clue_is_not_left_in_an_elevator_that_drops_into_the_finale():
    dungeon = generate(seed=52, theme="mine", rooms=14, levels=2)
    assert "elevator" in [feature.kind for feature in dungeon.area("1-2").features]
    assert dungeon.area("1-2").clue is None
    assert len(clues(dungeon)) == 3


def test_the_checks_notice_a_broken_promise(crypt):
    data = crypt.to_dict()
    for link in data["links"]:
        link["kind"] = "secret door"
    data["wandering"]["1"][-1]["groups"][0]["number"] = 19
    found = "; ".join(adventure_faults(data))
    assert all(words in found for words in ("needs no secret", "too late", "too many"))


def test_a_theme_keeps_the_map_and_by_default_is_twelve_rooms(crypt):
    plain = generate(seed=0, rooms=12, levels=1)
    assert [area.outline for area in crypt.areas()] == [area.outline for area in plain.areas()]
    assert crypt.links == plain.links


def test_it_is_rolled_again_from_its_options_and_read_back_from_json(crypt):
    assert (crypt.options["theme"], crypt.options["party"]) == ("crypt", 4)
    assert generate(seed=0, **crypt.options) == crypt == Dungeon.from_dict(crypt.to_dict())
    assert crypt.to_dict()["adventure"].keys() == {"theme", "hook", "villain", "finale"}


def test_twenty_seeds_give_twenty_stories_with_the_villain_in_the_title():
    dungeons = [generate(seed=seed, theme="mine", rooms=1) for seed in range(500, 520)]
    goals = {(one.adventure.villain, one.area("1-1").story[0].text[:20]) for one in dungeons}
    assert len(goals) == 20
    assert all(title_for(one).endswith(f" of {one.adventure.villain}") for one in dungeons)


def test_a_larger_or_stronger_party_meets_more():
    def xp(**party):
        return sum(area.stock.xp for area in generate(seed=5, theme="temple", **party).areas())

    assert xp(party=2) < xp() < xp(party=8) < xp(party=8, first_level=5)


def test_pits_and_missiles_grow_with_the_party():
    def traps(level):
        dungeon = generate(seed=55, theme="mine", first_level=level)
        return " ".join(feature.text for area in dungeon.areas() for feature in area.features)

    assert "10 ft deep: 3 in 6 to fall in, for 1-6 damage" in traps(2)
    assert "40 ft deep: 3 in 6 to fall in, for 4-24 damage" in traps(8)
    assert "spears, for 4-24 damage a hit" in traps(8)


@pytest.mark.parametrize("theme", THEMES)
def test_veterans_meet_no_rabble_in_the_finale(theme):
    for seed in range(6):
        dungeon = generate(seed=seed, theme=theme, first_level=12)
        _villain, servants = dungeon.area(dungeon.adventure.finale).stock.encounter.groups
        assert servants.xp / servants.number > 150


@pytest.mark.parametrize("theme", THEMES)
def test_thirty_rooms_repeat_no_description(theme):
    dungeon = generate(seed=3, theme=theme, rooms=30, levels=2)
    assert len({area.stock.dressing.text for area in dungeon.areas() if area.is_room}) == 30


def test_the_hoard_is_not_in_a_closet():
    for seed, theme in (22, "temple"), (33, "mine"):
        dungeon = generate(seed=seed, theme=theme)
        assert len(dungeon.area(clues(dungeon)["treasure"].target).cells) > 2


def test_a_scroll_has_two_names_for_each_level_at_most(crypt):
    for clue in clues(crypt).values():
        assert 10 < len(set(clue.scroll.split("  "))) <= 20


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": "swamp"}, "one of: crypt, mine, sanctum, temple"),
        ({"theme": ["crypt"]}, "one of"),
        ({"theme": "crypt", "party": 0}, "from 1 to 12"),
        ({"party": 5}, "Only a theme"),
        ({"theme": "crypt", "hoards": True}, "own treasure"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(DungeonError, match=message):
        generate(**options)


@pytest.mark.parametrize("name", ["html", "md", "obsidian", "csv", "json", "text"])
def test_every_key_tells_the_story(crypt, name):
    text = text_of(export(crypt, name))
    assert crypt.adventure.hook in text
    assert ("The finale is in R" if name == "text" else "Told that he is relieved") in text


def test_only_an_adventure_has_a_story_column(crypt):
    def last_column(dungeon):
        rows = list(csv.reader(io.StringIO(export(dungeon, "csv").content.decode())))
        (width,) = {len(row) for row in rows}
        return rows[0][width - 1]

    assert (last_column(crypt), last_column(generate(seed=0, rooms=3))) == ("story", "treasure_gp")


@pytest.mark.parametrize("name", [n for n, f in FORMATS.items() if f.for_players and not f.painted])
def test_players_get_none_of_the_story(crypt, name):
    file = export(crypt, name, players=True, notes=Notes(title_for(crypt)))
    text = f"{file.name} {text_of(file)}".lower()
    rooms = [area.stock.dressing.name for area in crypt.levels[0].rooms]
    hints = [clue.hint for clue in clues(crypt).values()]
    for secret in ("castellan", "adventure", "finale", "garrison", *rooms, *hints):
        assert secret.lower() not in text


def test_restocking_every_room_keeps_the_promises(crypt):
    before = crypt.to_dict()
    for room in crypt.levels[0].rooms * 3:
        restock(crypt, room.id, Dice(room.id, repr(room.stock)))
    assert crypt.to_dict() != before
    assert adventure_faults(crypt.to_dict()) == []


@pytest.mark.parametrize(
    ("subject", "contents"),
    [
        ("weakness", Contents.TREASURE),
        ("weakness", Contents.MONSTER),
        ("password", Contents.EMPTY),
        ("treasure", Contents.MONSTER),
    ],
)
def test_a_restock_cannot_take_away_what_a_clue_tells_of(crypt, subject, contents):
    before = crypt.to_dict()
    with pytest.raises(DungeonError, match="story needs"):
        restock(crypt, clues(crypt)[subject].target, Dice(1), contents)
    assert crypt.to_dict() == before


@pytest.mark.parametrize(
    ("subject", "part"),
    [("weakness", "monsters"), ("password", "monsters"), ("treasure", "treasure")],
)
def test_a_clue_outlasts_a_rewording_but_not_a_removal(crypt, subject, part):
    target = clues(crypt)[subject].target
    apply_edits(crypt, {target: {part: "In my own words."}})
    assert len(clues(crypt)) == 3
    apply_edits(crypt, {target: {part: ""}})
    assert clues(crypt).keys() == {"weakness", "password", "treasure"} - {subject}


def test_only_monsters_get_a_reaction(crypt):
    rolls = [roll_wandering(crypt, 1, Dice(seed)) for seed in range(60)]
    assert {roll.row for roll in rolls if "Reaction" in roll_text(roll)} == {4, 5, 6}


def test_the_command():
    output, _ = run("--seed", 4, "--theme", "mine", "--party", 6, "--format", "md")
    assert output.encode() == export(generate(seed=4, theme="mine", party=6), "md").content
