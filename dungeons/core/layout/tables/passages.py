"""Tables I to IV: passages and doors."""

from enum import StrEnum
from typing import NamedTuple

from dungeons.core.dice import Table


class Check(StrEnum):
    STRAIGHT = "straight on"
    DOOR = "door"
    SIDE_PASSAGE = "side passage"
    TURN = "turn"
    CHAMBER = "chamber"
    STAIRS = "stairs"
    DEAD_END = "dead end"
    TRAP = "trick or trap"
    WANDERING_MONSTER = "wandering monster"


class Beyond(StrEnum):
    PARALLEL = "parallel passage"
    STRAIGHT = "passage straight away"
    AHEAD_OR_BEHIND = "passage at 45 degrees, ahead or behind"
    BEHIND_OR_AHEAD = "passage at 45 degrees, behind or ahead"
    ROOM = "room"
    CHAMBER = "chamber"


class Turn(NamedTuple):
    name: str
    degrees: int

    def __str__(self) -> str:
        return self.name


class Junction(NamedTuple):
    name: str
    arms: tuple[int, ...]
    carries_on: bool = True
    curved: bool = False

    def __str__(self) -> str:
        return self.name


class Hall(NamedTuple):
    name: str
    width: int
    column_rows: int
    galleries: bool = False

    def __str__(self) -> str:
        return f"{self.width} ft wide with {self.name}"


class Barrier(NamedTuple):
    name: str
    width: int
    crossing: Table[str]

    def __str__(self) -> str:
        return f"{self.name}, {self.width} ft"


PERIODIC_CHECK = Table(
    "I. Periodic check",
    (1, 2, Check.STRAIGHT),
    (3, 5, Check.DOOR),
    (6, 10, Check.SIDE_PASSAGE),
    (11, 13, Check.TURN),
    (14, 16, Check.CHAMBER),
    (17, 17, Check.STAIRS),
    (18, 18, Check.DEAD_END),
    (19, 19, Check.TRAP),
    (20, 20, Check.WANDERING_MONSTER),
)
DOOR_POSITION = Table(
    "II.a. Door position",
    (1, 6, Turn("left wall", -90)),
    (7, 12, Turn("right wall", 90)),
    (13, 20, Turn("straight ahead", 0)),
)
BEHIND_THE_DOOR = Table(
    "II.b. Behind the door",
    (1, 4, Beyond.PARALLEL),
    (5, 8, Beyond.STRAIGHT),
    (9, 9, Beyond.AHEAD_OR_BEHIND),
    (10, 10, Beyond.BEHIND_OR_AHEAD),
    (11, 18, Beyond.ROOM),
    (19, 20, Beyond.CHAMBER),
)
SECRET_DOOR = Table("Secret door test", (1, 5, "secret door"), (6, 20, "solid wall"))
SIDE_PASSAGE = Table(
    "III. Side passage",
    (1, 2, Junction("left 90", (-90,))),
    (3, 4, Junction("right 90", (90,))),
    (5, 5, Junction("left 45", (-45,))),
    (6, 6, Junction("right 45", (45,))),
    (7, 7, Junction("left 135", (-135,))),
    (8, 8, Junction("right 135", (135,))),
    (9, 9, Junction("curving left 45", (-45,), curved=True)),
    (10, 10, Junction("curving right 45", (45,), curved=True)),
    (11, 13, Junction("T junction", (-90, 90), carries_on=False)),
    (14, 15, Junction("Y junction", (-45, 45), carries_on=False)),
    (16, 19, Junction("four-way crossing", (-90, 90))),
    (20, 20, Junction("X junction", (-45, 45, -135, 135), carries_on=False)),
)
WIDTH: Table[int | str] = Table(
    "III.A. Passage width",
    (1, 12, 10),
    (13, 16, 20),
    (17, 17, 30),
    (18, 18, 5),
    (19, 20, "special"),
)
GALLERY_STAIRS = Table("III.B. Gallery stairs", (1, 15, "far end"), (16, 20, "near end"))
SECOND_STAIR = Table("III.B. Stair by a gallery", (1, 10, "replaces"), (11, 20, "both exist"))
STREAM = Table("III.B. Stream", (1, 15, "bridge"), (16, 20, "no crossing"))
RIVER = Table("III.B. River", (1, 10, "bridge"), (11, 15, "boat"), (16, 20, "no crossing"))
BOAT = Table("III.B. Boat", (1, 10, "near bank"), (11, 20, "far bank"))
CHASM = Table("III.B. Chasm", (1, 10, "bridge"), (11, 15, "jump"), (16, 20, "no crossing"))
SPECIAL_PASSAGE: Table[Hall | Barrier] = Table(
    "III.B. Special passage",
    (1, 4, Hall("a central row of columns", 40, 1)),
    (5, 7, Hall("two rows of columns", 40, 2)),
    (8, 10, Hall("two rows of columns", 50, 2)),
    (11, 12, Hall("a gallery on each side", 50, 2, galleries=True)),
    (13, 15, Barrier("stream", 10, STREAM)),
    (16, 17, Barrier("river", 20, RIVER)),
    (18, 18, Barrier("river", 40, RIVER)),
    (19, 19, Barrier("river", 60, RIVER)),
    (20, 20, Barrier("chasm", 20, CHASM)),
)
TURN = Table(
    "IV. Turn",
    (1, 8, Turn("left 90", -90)),
    (9, 9, Turn("left 45", -45)),
    (10, 10, Turn("left 135", -135)),
    (11, 18, Turn("right 90", 90)),
    (19, 19, Turn("right 45", 45)),
    (20, 20, Turn("right 135", 135)),
)
