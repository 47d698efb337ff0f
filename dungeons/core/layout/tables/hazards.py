"""Tables VI to VII.A: stairs, tricks and traps."""

from typing import NamedTuple

from dungeons.core.dice import Table
from dungeons.core.model import LinkKind


class Stair(NamedTuple):
    name: str
    drop: int  # In levels; negative is up.
    kind: LinkKind = LinkKind.STAIRS
    barred: int = 0  # Chance in 20 that a door bars the way back.
    chute: int = 0  # At a dead end: how far its chute drops, if it has one.
    chamber: bool = False

    def __str__(self) -> str:
        return self.name


class Trap(NamedTuple):
    name: str
    drop: tuple[int, int] = (0, 0)  # Least and most levels.
    turns: int = 0

    def __str__(self) -> str:
        return self.name


STAIRS = Table(
    "VI. Stairs",
    (1, 5, Stair("down one level", 1, barred=1)),
    (6, 6, Stair("down two levels", 2, barred=2)),
    (7, 7, Stair("down three levels", 3, barred=3)),
    (8, 8, Stair("up one level", -1)),
    (9, 9, Stair("up to a dead end", -1, chute=2)),
    (10, 10, Stair("down to a dead end", 1, chute=1)),
    (11, 11, Stair("chimney up one level", -1, LinkKind.CHIMNEY)),
    (12, 12, Stair("chimney up two levels", -2, LinkKind.CHIMNEY)),
    (13, 13, Stair("chimney down two levels", 2, LinkKind.CHIMNEY)),
    (14, 16, Stair("trap door down one level", 1, LinkKind.TRAP_DOOR)),
    (17, 17, Stair("trap door down two levels", 2, LinkKind.TRAP_DOOR)),
    (18, 20, Stair("up one level, then down two", 1, chamber=True)),
)
ROOM_STAIRS = Table(
    "V.F. Stairs in a room",
    (1, 5, Stair("up one level", -1)),
    (6, 8, Stair("up two levels", -2)),
    (9, 14, Stair("down one level", 1)),
    (15, 19, Stair("down two levels", 2)),
    (20, 20, Stair("down three levels, by two flights and a sloping passage", 3)),
)
TRAPS = Table(
    "VII. Trick or trap",
    (1, 5, Trap("pit by a secret door")),
    (6, 7, Trap("pit")),
    (8, 8, Trap("spiked pit")),
    (9, 9, Trap("elevator", (1, 1), turns=30)),
    (10, 10, Trap("elevator", (2, 2), turns=30)),
    (11, 11, Trap("elevator", (2, 5), turns=60)),
    (12, 12, Trap("sliding wall")),
    (13, 13, Trap("burning oil")),
    (14, 14, Trap("crushing pit")),
    (15, 15, Trap("arrow trap")),
    (16, 16, Trap("spear trap")),
    (17, 17, Trap("gas")),
    (18, 18, Trap("something falls")),
    (19, 19, Trap("illusory wall")),
    (20, 20, Trap("chute", (1, 1))),
)
WHAT_FALLS = Table("VII. What falls", (1, 1, "falling door"), (2, 2, "falling stone"))
BEHIND_THE_ILLUSION = Table(
    "VII. Behind the illusory wall",
    (1, 6, Trap("spiked pit")),
    (7, 10, Trap("chute", (1, 1))),
    (11, 20, Trap("chamber")),
)
GAS = Table(
    "VII.A. Gas",
    (1, 7, "haze"),
    (8, 9, "blindness"),
    (10, 12, "fear"),
    (13, 13, "sleep"),
    (14, 18, "strength"),
    (19, 19, "sickness"),
    (20, 20, "poison"),
)
