"""What a game master needs at the table, in new dungeons and in those of the first release."""

import csv
import io
import json
import re
from collections import Counter

import pytest

from dungeons import Dungeon, generate
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Notes
from dungeons.core.edits import apply_edits
from dungeons.core.exports import export
from dungeons.core.key.entries import is_keyed, rolled_text, write_key
from dungeons.core.key.occupants import encounter_paragraphs, roll_text
from dungeons.core.key.overview import Totals, stocks_in
from dungeons.core.stocking.encounters import floor_needed
from dungeons.core.stocking.stock import Character, Dressing, Encounter, Stock, Written
from dungeons.core.wandering import roll_wandering
from tests.dungeons.key.samples import SEEDS, copy_of, sample
from tests.dungeons.samples import features
from tests.dungeons.test_serial import FORMAT_1

STAT_LINE = r"AC -?\d.*; HD \S+;.* THAC0 (\d+|none);.* AL ([LNC][GNE]?|any)\b.* XP"


def first_release():
    return Dungeon.from_dict(json.loads(FORMAT_1.read_text(encoding="utf-8")))


def text(dungeon, name="md"):
    return export(dungeon, name).content.decode()


def test_every_stat_line_has_hit_dice_the_roll_to_hit_and_alignment():
    for dungeon in [*map(sample, SEEDS), first_release()]:
        key = text(dungeon)
        lines = re.findall(r"\(AC .*? XP", key)
        assert len(lines) == len(re.findall(r" XP(?: in all)?\)", key)) > 0
        assert all(re.search(STAT_LINE, line) for line in lines)


def test_an_adventurer_saved_without_spells_is_told_how_many_to_choose():
    (party,) = encounter_paragraphs(Encounter(3, (), (Character("elf", ("cleric",), 3, 12, 90),)))
    assert party.items == (
        "A level 3 elf cleric (AC 2; MV 6″; HD 3; hp 12; THAC0 20; damage 2-7 by mace; plate mail "
        "and shield; AL any; 90 XP). Spells: two cleric spells of level 1, a cleric spell of "
        "level 2.",
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_monsters_fit_their_rooms(seed):
    for room in (room for level in sample(seed).levels for room in level.rooms):
        groups = [g for stock in stocks_in(room) if stock.encounter for g in stock.encounter.groups]
        assert sum(g.number * floor_needed(g.name) for g in groups) <= room.size.square_feet


def test_each_level_has_six_kinds_of_wandering_monster_that_can_move():
    dungeon = sample(1)
    assert text(dungeon).count("\n6. ") == len(dungeon.levels)
    for level in dungeon.levels:
        groups = [row.groups[0] for row in dungeon.wandering[level.depth]]
        assert len({group.name for group in groups}) == 6
        assert all(group.combat.move not in ("0", "1") for group in groups)


def test_a_wandering_roll_gives_a_row_of_the_table_and_a_reaction():
    rolls = [roll_wandering(sample(0), 2, Dice(seed)) for seed in range(300)]
    assert {roll.row for roll in rolls} == {1, 2, 3, 4, 5, 6}
    assert all(roll.encounter == sample(0).wandering[2][roll.row - 1] for roll in rolls)
    assert {roll.reaction for roll in rolls if 5 < roll.reaction_roll <= 25} == {"hostile"}
    assert roll_text(rolls[0]).endswith(f"Reaction {rolls[0].reaction_roll}: {rolls[0].reaction}.")


def test_a_level_saved_without_a_table_rolls_its_wanderers_on_appendix_c():
    dungeon = first_release()
    assert b"Roll them on Appendix C" in export(dungeon, "md", level=2).content
    assert roll_wandering(dungeon, 2, Dice(1)).encounter.groups


def test_some_doors_are_stuck_or_locked_and_the_key_gives_the_rule():
    links = [link for seed in SEEDS for link in sample(seed).links]
    states = Counter(link.state for link in links if link.kind == "door")
    assert states[""] > states["stuck"] > states["locked"] > 0
    assert {link.kind for link in links if link.state} == {"door"}
    assert not any(link.state for link in sample(0).for_players().links)
    assert "house rule" in text(sample(0))
    assert "stuck" not in text(first_release())


def test_an_empty_passage_is_in_the_key_only_once_something_is_written_of_it():
    dungeon = copy_of(0)
    noted, named, trapped, *rest = [area for area in dungeon.level(1).areas if not is_keyed(area)]
    named.stock, trapped.written = Stock(dressing=Dressing("Gallery", "")), Written(traps="A net")
    keyed = [entry.area for entry in write_key(dungeon, Notes(private={noted.id: "Echo"}))[1]]
    assert all(area in keyed for area in (noted, named, trapped))
    assert rest
    assert not any(area in keyed for area in rest)


def test_what_a_game_master_writes_is_in_the_key_and_the_totals_and_stays_text():
    dungeon = copy_of(0)
    room = next(area for area in dungeon.areas() if not area.stock and not area.features)
    room.stock = Stock(dressing=Dressing("<i>Den</i>", "# Dark"))
    room.written = Written("=Two <b>imps</b>\n- asleep", "A *harp*", "A net", 2, 550, 75, 1)
    before, after = (Totals.of_areas(one.areas()) for one in (sample(0), dungeon))
    assert (after.monsters, after.xp) == (before.monsters + 2, before.xp + 550)
    assert (after.gp, after.magic_items) == (before.gp + 75, before.magic_items + 1)
    assert "=Two &lt;b&gt;imps&lt;/b&gt;<br>- asleep" in text(dungeon, "html")
    assert "<i>" not in text(dungeon, "html") + text(dungeon)
    assert "\\=Two \\<b\\>imps\\</b\\>  \n\\- asleep" in text(dungeon)
    rows = csv.DictReader(io.StringIO(text(dungeon, "csv")))
    row = next(row for row in rows if f"{row['level']}-{row['area']}" == room.id)
    assert row["occupants"].startswith("written in: =Two")
    assert (row["monster_xp"], row["treasure_gp"]) == ("550", "75")
    assert Dungeon.from_dict(json.loads(text(dungeon, "json"))) == dungeon


def test_a_rewritten_chute_keeps_its_label_and_says_where_it_leads():
    dungeon = copy_of(1)
    area, chute = next(pair for pair in features(dungeon, "chute") if pair[1].label)
    apply_edits(dungeon, {area.id: {"traps": "A greased slide."}})
    entry = text(dungeon).partition(f'id="{area.anchor}"')[2].partition("###")[0]
    assert re.search(rf"{chute.label}.* · Traps.\*\* A greased slide", entry)
    assert f"(#area-{chute.leads_to})" in entry


def test_a_rolled_part_is_offered_as_plain_text():
    room = next(area for area in sample(0).areas() if area.stock.encounter and area.stock.treasure)
    assert "THAC0" in rolled_text(room, "monsters")
    assert room.stock.treasure.container in rolled_text(room, "treasure").lower()
    assert rolled_text(room, "traps") == ""


def test_the_plain_text_says_where_each_thing_is():
    dungeon = generate(seed=8, rooms=20, levels=2)
    assert re.findall(r"^C\d(?=: )", rolled_text(dungeon.area("2-C"), "traps"), re.M) == [
        "C1",
        "C2",
    ]
    assert "At the pool: " in rolled_text(dungeon.area("2-8"), "monsters")
