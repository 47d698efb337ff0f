"""The tables, compared cell by cell with the reference notes on the books."""

import re

import pytest

from dungeons.core.stocking.creatures import AWARDS, TOP_AWARD
from dungeons.core.stocking.tables import dragons, encounters, hoards, parties, treasure, valuables
from dungeons.core.stocking.tables.bestiary import BESTIARY
from dungeons.core.stocking.tables.monsters import MONSTERS

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


@pytest.fixture(scope="module")
def reference(shared):
    """Return the rows of the first table after a heading."""
    text = "".join(
        (shared / "dungeon" / name).read_text() for name in ("stocking.md", "procedure.md")
    )

    def rows(heading):
        table = re.search(r"(^\|.*\n)+", text[text.index(heading) :], re.MULTILINE)[0]
        return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]

    return rows


def spans(table):
    return [f"{low}-{high}" if high > low else str(low) for low, high, _ in table.rows]


def words(text):
    return set(re.findall(r"[\w-]+", text.lower().replace("fungi", "fungus")))


def test_monster_levels(reference):
    ours = [spans(table) for table in encounters.MONSTER_LEVEL.values()]
    rows = reference("## 1. Monster level")
    assert ours == [list(filter(None, row[1:])) for row in rows]
    assert list(encounters.MONSTER_LEVEL) == [int(re.match(r"\d+", row[0])[0]) for row in rows]


@pytest.mark.parametrize("level", MONSTERS)
def test_monsters(reference, level):
    table, rows = MONSTERS[level], reference(f"### Level {NUMERALS[level - 1]}\n")
    assert spans(table) == [row[0] for row in rows]
    for (_, _, meet), (_, name, number) in zip(table.rows, rows, strict=True):
        assert words(str(meet)) - {"patch", "of", "humans"} <= words(name)
        assert meet.number == number or number in ("see 4", "see 5", "0")
        assert not meet.heads or f"({meet.heads} heads)" in name


@pytest.mark.parametrize("level", dragons.DRAGONS)
def test_dragons(reference, level):
    table = dragons.DRAGONS[level]
    ours = {
        dragon.creature.split()[0].title(): f"{span} ({dragon.ages})".removesuffix(" ()")
        for span, (_, _, dragon) in zip(spans(table), table.rows, strict=True)
    }
    assert ours == {row[0]: row[level - 2] for row in reference("## 5. Dragons") if row[level - 2]}


def test_bestiary(reference):
    rows = reference("## 6. Monster statistics")
    for creature in BESTIARY.values():
        ours = words(creature.name) - {"patch", "of"}
        if ours & {"titan", "elemental"}:
            ours &= {"titan", "elemental"}
        matches = (row for row in rows if ours <= words(row[0]))
        _, hit_dice, lair, carried, hoard, xp = min(matches, key=lambda row: len(row[0]))
        assert creature.lair == int(lair), creature
        assert creature.hit_dice in hit_dice or "titan" in ours, creature
        assert creature.carried in (carried.replace(",", ""), "gizzard"), creature
        hoard = hoard.replace(",", "").replace(" (magic only)", "(magic)").replace("special", "")
        assert creature.hoard == hoard, creature
        if creature.xp:
            assert "{}+{}".format(*creature.xp).removesuffix("+0") == xp.rstrip("*"), creature
        else:
            assert xp == "formula" or creature.name == "piercer"


def test_experience(reference):
    rows = reference("### XP formula")[1:]
    assert [*AWARDS.values(), TOP_AWARD] == [tuple(map(int, row[1:])) for row in rows]


def test_treasure_types(reference):
    for letter, *cells, magic in reference("## 7. Treasure types"):
        coins = [hoards.COINS.get(letter, {}).get(coin) for coin in hoards.COINS_IN]
        ours = [*coins, hoards.GEMS.get(letter), hoards.JEWELLERY.get(letter)]
        assert ["{}% {}".format(*cell) if cell else "" for cell in ours] == cells
        assert hoards.MAGIC.get(letter, [0])[0] == int(magic.partition("%")[0] or 0)


def test_chances_of_party_magic(reference):
    ours = [["{}%, {}".format(*cell) for cell in row] for row in parties.MAGIC_CHANCES.values()]
    assert ours == [list(filter(None, row[1:])) for row in reference("### Magic carried")]


@pytest.mark.parametrize(
    ("table", "heading"),
    [
        (encounters.HUMAN_KIND, "### Humans"),
        (parties.CLASS, "### Character party"),
        (parties.RACE, "- **Race:**"),
        (valuables.GEM_CLASS, "### Gems"),
        (valuables.GEM_QUALITY, "stone's quality"),
        (valuables.MATERIAL, "### Jewellery"),
        (valuables.MAGIC, "### Magic item category"),
        (treasure.TREASURE, "### V.G."),
        (treasure.CONTAINER, "### V.H."),
        (treasure.GUARD, "### V.I."),
        (treasure.HIDING, "### V.J."),
    ],
)
def test_die_ranges(reference, table, heading):
    assert spans(table) == [row[0] for row in reference(heading)]
