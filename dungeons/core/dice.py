"""Seeded dice, die tables, ranges such as "3-18", and the log of what was rolled."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

_SIDES = (2, 6, 8, 10, 12, 16, 20, 100)
# Ranges that are no plain multiple of one die: the sides of each die, and what is added.
_MIXED_DICE = {
    (3, 9): ((4, 4), 1),
    (3, 11): ((4, 6), 1),
    (3, 13): ((6, 6), 1),
    (4, 10): ((4, 4), 2),
    (4, 14): ((6, 6), 2),
    (5, 15): ((6, 6), 3),
    (6, 15): ((4, 4, 4), 3),
}


class Roll(NamedTuple):
    """One line of the roll log."""

    where: str  # An area's id, or "" for the dungeon as a whole.
    table: str
    die: int
    value: int
    result: str


class Table(Generic[T]):
    """A die table written as in the book, a row being `(lowest, highest, result)`.

    >>> side = Table("Side", (1, 2, "left"), (3, 6, "right"))
    >>> side[3]
    'right'

    The log shows a result by its `str`.
    """

    def __init__(self, name: str, *rows: tuple[int, int, T]) -> None:
        faces = [face for low, high, _ in rows for face in range(low, high + 1)]
        if faces != list(range(1, len(faces) + 1)) or len(faces) not in _SIDES:
            raise ValueError(f"Table {name} must cover a die's faces once, in order.")
        self.name = name
        self.die = len(faces)
        self.rows = rows
        self.faces = [result for low, high, result in rows for _ in range(low, high + 1)]

    def __getitem__(self, face: int) -> T:
        if not 1 <= face <= self.die:
            raise IndexError(f"A d{self.die} has no face {face}.")
        return self.faces[face - 1]


class Dice:
    """A stream of rolls fixed by its key, such as `Dice(seed, "stocking", "1-4")`.

    Everything is drawn from `Random.random`, the one method whose sequence Python promises
    to keep from version to version.
    """

    def __init__(self, *key: int | str, log: list[Roll] | None = None) -> None:
        self.fraction = random.Random("/".join(map(str, key))).random
        self.log = [] if log is None else log
        self.where = ""

    def d(self, sides: int, count: int = 1) -> int:
        """The sum of `count` dice."""
        return sum(int(self.fraction() * sides) + 1 for _ in range(count))

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.fraction() * (high - low + 1))

    def chance(self, times: int, out_of: int) -> bool:
        return self.fraction() * out_of < times

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.fraction())

    def cycle(self, items: Iterable[T]) -> Iterator[T]:
        """Yield the items without end, repeating none until all have been used."""
        pool = list(items)
        while True:
            yield from self.shuffled(pool)

    def roll(self, table: Table[T], bonus: int = 0) -> T:
        """Roll on a table and log it. A bonus cannot carry the roll off either end."""
        face = min(max(self.d(table.die) + bonus, 1), table.die)
        result = table[face]
        self.log.append(Roll(self.where, table.name, table.die, face, str(result)))
        return result


def bounds(text: str) -> tuple[int, int]:
    """Return the least and the most that a range, or a lone number, allows."""
    low, _, high = text.partition("-")
    return int(low), int(high or low)


def roll_range(dice: Dice, text: str) -> int:
    """Roll "3-18" as 3d6, "3-13" as 2d6+1 and "7-12" as d6+6."""
    low, high = bounds(text)
    if low == high:
        return low
    if (low, high) in _MIXED_DICE:
        sides, bonus = _MIXED_DICE[low, high]
        return sum(map(dice.d, sides)) + bonus
    if high % low == 0:
        return dice.d(high // low, low)
    return dice.between(low, high)
