import math
import re
from collections import Counter, defaultdict

import pytest

from dungeons.core.dice import Dice, Table
from dungeons.core.layout.tables import hazards, passages, rooms
from dungeons.core.model import Size
from tests.dungeons.samples import vast

TABLES = {
    table.name: table
    for module in (passages, rooms, hazards)
    for table in vars(module).values()
    if isinstance(table, Table)
}
each_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


def is_even(counts, die):
    """Chi-squared, at a bound that a fair die passes all but about once in 100,000 times."""
    expected = sum(counts.values()) / die
    spread = sum((counts[face] - expected) ** 2 / expected for face in range(1, die + 1))
    return spread < die + 7 * math.sqrt(2 * die) + 5


@each_table
def test_covers_its_die_once(table):
    faces = [face for low, high, _ in table.rows for face in range(low, high + 1)]
    assert faces == list(range(1, table.die + 1))


@each_table
def test_rolls_follow_the_table(table):
    dice = Dice(table.name)
    results = [dice.roll(table) for _ in range(100 * table.die)]
    assert is_even(Counter(roll.value for roll in dice.log), table.die)
    for roll, result in zip(dice.log, results, strict=True):
        assert [result] == [found for low, high, found in table.rows if low <= roll.value <= high]


@pytest.mark.slow
def test_the_generator_rolls_fairly_on_every_table():
    faces = defaultdict(Counter)
    for roll in vast().log:
        if table := TABLES.get(roll.table):
            assert roll.result == str(table[roll.value])
            faces[table][roll.value] += 1
    assert all(is_even(counts, table.die) for table, counts in faces.items())
    # A magic pool is too rare to count on.
    unused = {table.name for table in TABLES.values() if table not in faces}
    assert {name for name in unused if not name.startswith("VIII.C")} <= {
        passages.SECOND_STAIR.name
    }


@pytest.mark.slow
def test_rooms_come_in_the_sizes_of_table_v():
    by_table = {roll.where for roll in vast().log if roll.table == rooms.ROOM.name}
    sizes = Counter(area.size for area in vast().areas() if area.id in by_table and area.size.width)
    rolled = Counter(size for size in rooms.ROOM.faces if isinstance(size, Size))
    for size, faces in rolled.items():
        assert sizes[size] / sizes.total() == pytest.approx(faces / rolled.total(), abs=0.05)


def reference_rows(shared):
    text = (shared / "dungeon" / "procedure.md").read_text(encoding="utf-8")
    for number, body in re.findall(r"^### ([IV]+(?:\.\w)?)\. (.*?)(?=^#)", text, re.M | re.S):
        rows = re.findall(r"^\| (\d+)(?:-(\d+))? \| (.*) \|$", body, re.M)
        yield number, [(int(low), int(high or low), result) for low, high, result in rows]


def test_ranges_agree_with_the_reference(shared):
    treasure = {"V.G", "V.H", "V.I", "V.J"}
    compared = 0
    for number, rows in reference_rows(shared):
        if number not in treasure:
            ours = [t.rows for name, t in TABLES.items() if name.startswith(f"{number}. ")]
            assert [row[:2] for row in rows] in [[row[:2] for row in one] for one in ours], number
            compared += 1
    assert compared == 21


def test_sub_rolls_agree_with_the_reference(shared):
    text = (shared / "dungeon" / "procedure.md").read_text(encoding="utf-8")
    ours = {(t.die, tuple(row[:2] for row in t.rows)) for t in TABLES.values()}
    sub_rolls = re.findall(r"^\| ([^|]+) \| d(\d+) \| (\d.*) \|$", text, re.M)
    assert len(sub_rolls) > 12
    for name, die, results in sub_rolls:
        ranges = re.findall(r"(?:^|; )(\d+)(?:-(\d+))? ", results)
        rows = tuple((int(low), int(high or low)) for low, high in ranges)
        in_words = f"d{die} ({results.replace(';', ',')})" in (rooms.ABILITY, rooms.CHANGE)
        assert (int(die), rows) in ours or in_words or name.startswith("Protection"), name
