"""What stocking leaves in a place. The fields are those of the JSON.

Everything is held by name and value, so that no saved dungeon depends on the tables.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import not_
from typing import Annotated, Self, TypeVar

from pydantic import Field

from dungeons.core.stocking.tables.combat import Combat
from dungeons.core.stocking.tables.valuables import COPPER_VALUE

T = TypeVar("T")
# A field that the JSON leaves out when it is empty.
Sparse = Annotated[T, Field(exclude_if=not_)]


@dataclass(frozen=True, slots=True)
class Piece:
    """A gem or a piece of jewellery. Values are in copper, of which all coins are multiples."""

    name: str
    copper: int


@dataclass(frozen=True, slots=True)
class MagicItem:
    kind: str  # Its category, such as "potion".
    name: str  # Such as "a potion of healing".


@dataclass(frozen=True, slots=True)
class Valuables:
    coins: Sparse[dict[str, int]] = field(default_factory=dict)
    gems: Sparse[tuple[Piece, ...]] = ()
    jewellery: Sparse[tuple[Piece, ...]] = ()
    magic: Sparse[tuple[MagicItem, ...]] = ()

    def __bool__(self) -> bool:
        return bool(self.coins or self.gems or self.jewellery or self.magic)

    @classmethod
    def total(cls, parts: Iterable["Valuables"], **others: str) -> Self:
        coins: Counter[str] = Counter()
        gems: list[Piece] = []
        jewellery: list[Piece] = []
        magic: list[MagicItem] = []
        for part in parts:
            coins.update(part.coins)
            gems += part.gems
            jewellery += part.jewellery
            magic += part.magic
        in_order = {coin: coins[coin] for coin in COPPER_VALUE if coins[coin]}
        return cls(in_order, tuple(gems), tuple(jewellery), tuple(magic), **others)

    @property
    def copper(self) -> int:
        """The value of everything but the magic."""
        coins = sum(COPPER_VALUE[coin] * count for coin, count in self.coins.items())
        return coins + sum(piece.copper for piece in (*self.gems, *self.jewellery))


@dataclass(frozen=True, slots=True, kw_only=True)
class Treasure(Valuables):
    """A find on Table V.G. It has either a guard or a hiding place."""

    container: str
    guard: Sparse[str] = ""
    hiding: Sparse[str] = ""


@dataclass(frozen=True, slots=True)
class Detail:
    """A paragraph of an adventure's key, for the game master alone."""

    lead: str  # Such as "Tactic" or "Talk".
    text: str


@dataclass(frozen=True, slots=True)
class Group:
    """Creatures of one kind. `xp` is for them all."""

    name: str
    number: int
    hit_dice: str
    hit_points: tuple[int, ...]  # Empty for molds, which have none.
    xp: int
    note: Sparse[str] = ""
    combat: Sparse[Combat | None] = None
    alignment: Sparse[str] = ""  # If empty, that of its kind.


@dataclass(frozen=True, slots=True)
class Character:
    race: str
    classes: tuple[str, ...]
    level: int
    hit_points: int
    xp: int
    magic: tuple[str, ...] = ()
    henchman: bool = False
    alignment: Sparse[str] = ""
    spells: Sparse[tuple[str, ...]] = ()


@dataclass(frozen=True, slots=True)
class Encounter:
    """Monsters, or a party of `characters` with any men-at-arms as its one group.

    A row of an adventure's wandering table may be only a `sign`, with nobody to fight.
    """

    monster_level: int
    groups: Sparse[tuple[Group, ...]] = ()
    characters: Sparse[tuple[Character, ...]] = ()
    carried: Sparse[Valuables] = field(default_factory=Valuables)
    hoard: Sparse[Valuables] = field(default_factory=Valuables)
    wandering: Sparse[bool] = False
    story: Sparse[tuple[Detail, ...]] = ()
    sign: Sparse[str] = ""

    @property
    def number(self) -> int:
        return len(self.characters) + sum(group.number for group in self.groups)

    @property
    def xp(self) -> int:
        return sum(one.xp for one in self.characters) + sum(group.xp for group in self.groups)


@dataclass(frozen=True, slots=True)
class Dressing:
    """What a room once was and how it looks now. It has no effect on play."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Stock:
    """What one place holds. It is false if there is neither monster nor treasure."""

    encounter: Sparse[Encounter | None] = None
    treasure: Sparse[Treasure | None] = None
    dressing: Sparse[Dressing | None] = None

    def __bool__(self) -> bool:
        return bool(self.encounter or self.treasure)

    @property
    def xp(self) -> int:
        """The award for the monsters; that for treasure is its value."""
        return self.encounter.xp if self.encounter else 0

    @property
    def valuables(self) -> Valuables:
        """Everything that can be carried off: treasure, hoard, purses and a party's magic."""
        parts: list[Valuables] = [self.treasure] if self.treasure else []
        if self.encounter:
            parts += [self.encounter.carried, self.encounter.hoard]
            gear = (name for one in self.encounter.characters for name in one.magic)
            parts.append(Valuables(magic=tuple(MagicItem("party gear", name) for name in gear)))
        return Valuables.total(parts)


@dataclass(frozen=True, slots=True)
class Written:
    """A game master's own text for an area. The figures add to the totals of what was rolled."""

    monsters: Sparse[str] = ""
    treasure: Sparse[str] = ""
    traps: Sparse[str] = ""
    number: Sparse[int] = 0  # Of monsters.
    xp: Sparse[int] = 0
    gp: Sparse[int] = 0
    magic: Sparse[int] = 0  # Items.
    # What `gp` is made of, for the CSV. The JSON has only the figure.
    valuables: Annotated[Valuables, Field(exclude=True)] = field(
        default_factory=Valuables, compare=False
    )

    def __bool__(self) -> bool:
        return self != Written()


@dataclass(frozen=True, slots=True)
class Clue:
    """A spell scroll that decodes to `hint`, which tells of something in the area `target`."""

    subject: str  # "treasure", "secret door", "weakness", "password", or "" if it was typed.
    target: str  # Empty if it was typed.
    hint: str
    scroll: str
    alphabet: Annotated[str, Field(exclude_if=lambda name: name == "bytes")] = "bytes"
    place: Sparse[str] = ""  # Where in its room it lies, such as "In a boot".
