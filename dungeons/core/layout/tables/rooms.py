"""Tables V to V.F and VIII to VIII.C: rooms, chambers, caves and their water."""

from typing import NamedTuple

from dungeons.core.dice import Table
from dungeons.core.layout.tables.passages import Turn
from dungeons.core.model import Contents, Size


def feet(width: int, length: int) -> Size:
    return Size(width * length, width, length)


class Exits(NamedTuple):
    name: str
    limit: int = 0  # Square feet.
    at_or_under: int = 0
    over: int = 0

    def __str__(self) -> str:
        if self.limit:
            return f"{self.at_or_under} up to {self.limit:,} sq ft, or else {self.over}"
        return self.name


class Cave(NamedTuple):
    name: str
    lobes: tuple[Size, ...]
    water: str = ""
    stretch: int = 0  # How much longer each side may be.

    def __str__(self) -> str:
        return f"{self.name}, " + " and ".join(map(str, self.lobes))


class Water(NamedTuple):
    name: str
    contents: Contents = Contents.EMPTY

    def __str__(self) -> str:
        return self.name


CHAMBER: Table[Size | str] = Table(
    "V. Chamber",
    (1, 2, feet(20, 20)),
    (3, 4, feet(20, 20)),
    (5, 6, feet(30, 30)),
    (7, 8, feet(40, 40)),
    (9, 10, feet(20, 30)),
    (11, 13, feet(20, 30)),
    (14, 15, feet(30, 50)),
    (16, 17, feet(40, 60)),
    (18, 20, "unusual"),
)
ROOM: Table[Size | str] = Table(
    "V. Room",
    (1, 2, feet(10, 10)),
    (3, 4, feet(20, 20)),
    (5, 6, feet(30, 30)),
    (7, 8, feet(40, 40)),
    (9, 10, feet(10, 20)),
    (11, 13, feet(20, 30)),
    (14, 15, feet(20, 40)),
    (16, 17, feet(30, 40)),
    (18, 20, "unusual"),
)
UNUSUAL_SHAPE = Table(
    "V.A. Unusual shape",
    (1, 5, "circle"),
    (6, 8, "triangle"),
    (9, 11, "trapezoid"),
    (12, 13, "odd"),
    (14, 15, "oval"),
    (16, 17, "hexagon"),
    (18, 19, "octagon"),
    (20, 20, "cave"),
)
CIRCLE_HOLDS = Table(
    "V.A. Circle holds", (1, 5, "pool"), (6, 7, "well"), (8, 10, "shaft"), (11, 20, "nothing")
)
UNUSUAL_SIZE: Table[int | str] = Table(
    "V.B. Unusual size",
    (1, 3, 500),
    (4, 6, 900),
    (7, 8, 1300),
    (9, 10, 2000),
    (11, 12, 2700),
    (13, 14, 3400),
    (15, 20, "2,000 and roll again"),
)
D4_EXITS = Exits("d4")
ODD_EXIT = Exits("one: a door for a chamber, a passage for a room")
NUMBER_OF_EXITS = Table(
    "V.C. Number of exits",
    (1, 3, Exits("by area", 600, 1, 2)),
    (4, 6, Exits("by area", 600, 2, 3)),
    (7, 9, Exits("by area", 600, 3, 4)),
    (10, 12, Exits("by area", 1200, 0, 1)),
    (13, 15, Exits("by area", 1600, 0, 1)),
    (16, 18, D4_EXITS),
    (19, 20, ODD_EXIT),
)
EXIT_POSITION = Table(
    "V.D. Exit position",
    (1, 7, Turn("opposite wall", 0)),
    (8, 12, Turn("left wall", -90)),
    (13, 17, Turn("right wall", 90)),
    (18, 20, Turn("same wall", 180)),
)
BLOCKED_EXIT = Table(
    "V.D. Blocked exit", (1, 5, "secret door"), (6, 10, "one-way door"), (11, 20, "moves")
)
EXIT_DIRECTION = Table(
    "V.E. Exit direction",
    (1, 16, Turn("straight out", 0)),
    (17, 18, Turn("45 degrees, left or right", -45)),
    (19, 20, Turn("45 degrees, right or left", 45)),
)
CONTENTS = Table(
    "V.F. Contents",
    (1, 12, Contents.EMPTY),
    (13, 14, Contents.MONSTER),
    (15, 17, Contents.MONSTER_AND_TREASURE),
    (18, 18, Contents.STAIRS),
    (19, 19, Contents.TRAP),
    (20, 20, Contents.TREASURE),
)
CAVES = Table(
    "VIII. Caves and caverns",
    (1, 5, Cave("cave", (feet(40, 60),))),
    (6, 7, Cave("cave", (feet(50, 75),))),
    (8, 9, Cave("double cave", (feet(20, 30), feet(60, 60)))),
    (10, 11, Cave("double cave", (feet(35, 50), feet(80, 90)), "pool")),
    (12, 14, Cave("cavern", (feet(95, 125),), "pool")),
    (15, 16, Cave("cavern", (feet(120, 150),))),
    (17, 18, Cave("cavern", (feet(150, 200),), "pool")),
    (19, 20, Cave("mammoth cavern", (feet(250, 350),), "lake", stretch=50)),
)
POOL = Table(
    "VIII.A. Pool",
    (1, 8, Water("none")),
    (9, 10, Water("plain")),
    (11, 12, Water("monster", Contents.MONSTER)),
    (13, 18, Water("monster and treasure", Contents.MONSTER_AND_TREASURE)),
    (19, 20, Water("magic")),
)
LAKE = Table(
    "VIII.B. Lake",
    (1, 10, Water("none")),
    (11, 15, Water("plain")),
    (16, 18, Water("monsters", Contents.MONSTER_AND_TREASURE)),
    (19, 20, Water("enchanted")),
)
MAGIC_POOL = Table(
    "VIII.C. Magic pool",
    (1, 8, "transmutes gold"),
    (9, 15, "changes an ability"),
    (16, 17, "speaks"),
    (18, 20, "transports"),
)
GOLD_BECOMES = Table("VIII.C. Gold becomes", (1, 11, "platinum"), (12, 20, "lead"))
# These two are rolled in play, so the key spells them out.
ABILITY = "d6 (1 strength, 2 intelligence, 3 wisdom, 4 dexterity, 5 constitution, 6 charisma)"
CHANGE = "d6 (1-3 gain, 4-6 loss)"
POOL_ALIGNMENT = Table(
    "VIII.C. Pool's alignment",
    (1, 6, "lawful good"),
    (7, 9, "lawful evil"),
    (10, 12, "chaotic good"),
    (13, 17, "chaotic evil"),
    (18, 20, "neutral"),
)
DESTINATION = Table(
    "VIII.C. Destination",
    (1, 7, "the surface"),
    (8, 12, "elsewhere on this level"),
    (13, 16, "one level down"),
    (17, 20, "outdoors, 100 miles off"),
)
