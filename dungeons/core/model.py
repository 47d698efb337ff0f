"""The parts of a dungeon: levels, areas, features and the links between areas.

The fields are those of the JSON, which saved dungeons are stored in.
Positions are in 10 ft squares, with x growing east and y south. Cell `(3, 4)` reaches from the
corner (3, 4) to the corner (4, 5).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from dungeons.core.stocking.stock import Clue, Detail, Sparse, Stock, Written

Cell = tuple[int, int]
Vertex = tuple[float, float]
Ring = list[Vertex]
Json = dict[str, Any]

FEET_PER_SQUARE = 10
COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
SURFACE = "surface"


class DungeonError(ValueError):
    """A request that cannot be met, or data that is not a dungeon."""


class Point(NamedTuple):
    depth: int
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y


class AreaKind(StrEnum):
    ROOM = "room"
    CHAMBER = "chamber"
    CAVE = "cave"
    PASSAGE = "passage"


class Contents(StrEnum):
    """What stocking is to put in a place (Table V.F)."""

    EMPTY = "empty"
    MONSTER = "monster"
    MONSTER_AND_TREASURE = "monster and treasure"
    STAIRS = "stairs"
    TRAP = "trap"
    TREASURE = "treasure"

    @property
    def has_monster(self) -> bool:
        return self in (Contents.MONSTER, Contents.MONSTER_AND_TREASURE)

    @property
    def has_treasure(self) -> bool:
        return self in (Contents.TREASURE, Contents.MONSTER_AND_TREASURE)


class LinkKind(StrEnum):
    OPENING = "opening"
    DOOR = "door"
    ONE_WAY_DOOR = "one-way door"
    SECRET_DOOR = "secret door"
    ILLUSORY_WALL = "illusory wall"
    STAIRS = "stairs"
    CHIMNEY = "chimney"
    TRAP_DOOR = "trap door"
    CHUTE = "chute"
    ELEVATOR = "elevator"
    TRANSPORTER = "transporter"


class FeatureKind(StrEnum):
    # Ends of the links that are not in a wall.
    STAIRS_UP = "stairs up"
    STAIRS_DOWN = "stairs down"
    CHIMNEY = "chimney"
    TRAP_DOOR = "trap door"
    CEILING_TRAP_DOOR = "ceiling trap door"
    CHUTE = "chute"
    ELEVATOR = "elevator"
    ARRIVAL = "arrival"  # Where a chute, elevator or magic pool lets out.
    # Traps.
    PIT = "pit"
    SPIKED_PIT = "spiked pit"
    CRUSHING_PIT = "crushing pit"
    SECRET_DOOR_PIT = "pit by a secret door"
    SLIDING_WALL = "sliding wall"
    BURNING_OIL = "burning oil"
    ARROW_TRAP = "arrow trap"
    SPEAR_TRAP = "spear trap"
    GAS = "gas"
    FALLING_DOOR = "falling door"
    FALLING_STONE = "falling stone"
    TRAP = "trap"  # One that a game master wrote.
    # Scenery.
    COLUMNS = "columns"
    GALLERY = "gallery"
    STREAM = "stream"
    RIVER = "river"
    CHASM = "chasm"
    BRIDGE = "bridge"
    BOAT = "boat"
    POOL = "pool"
    LAKE = "lake"
    WELL = "well"
    SHAFT = "shaft"
    DEAD_END = "dead end"
    RUBBLE = "rubble"
    FURNISHING = "furnishing"  # Its variant says what it is, such as "tomb".
    WANDERING_MONSTER = "wandering monster"


TRAPS = frozenset(
    {
        FeatureKind.CHUTE,
        FeatureKind.ELEVATOR,
        FeatureKind.PIT,
        FeatureKind.SPIKED_PIT,
        FeatureKind.CRUSHING_PIT,
        FeatureKind.SECRET_DOOR_PIT,
        FeatureKind.SLIDING_WALL,
        FeatureKind.BURNING_OIL,
        FeatureKind.ARROW_TRAP,
        FeatureKind.SPEAR_TRAP,
        FeatureKind.GAS,
        FeatureKind.FALLING_DOOR,
        FeatureKind.FALLING_STONE,
        FeatureKind.TRAP,
    }
)
WALL_LINKS = frozenset(
    {
        LinkKind.OPENING,
        LinkKind.DOOR,
        LinkKind.ONE_WAY_DOOR,
        LinkKind.SECRET_DOOR,
        LinkKind.ILLUSORY_WALL,
    }
)
SECRET_LINKS = frozenset(
    {
        LinkKind.SECRET_DOOR,
        LinkKind.ILLUSORY_WALL,
        LinkKind.TRAP_DOOR,
        LinkKind.CHUTE,
        LinkKind.ELEVATOR,
        LinkKind.TRANSPORTER,
    }
)


@dataclass(slots=True)
class Feature:
    """Something at a spot in an area: stairs, a trap, water, a wandering monster."""

    kind: FeatureKind
    cell: Cell
    text: str = ""  # Whole sentences for the game master, with every sub-roll made.
    label: str = ""  # Its mark on the map, such as "C2". Only features of passages have one.
    leads_to: str = ""  # An area's id, or SURFACE.
    facing: Cell = (0, -1)
    cells: list[Cell] = field(default_factory=list)  # All it covers, if more than `cell`.
    outline: Ring = field(default_factory=list)  # Its shore or edge; for columns, their centres.
    variant: str = ""  # The sub-roll in a word or two, such as "sleep" or "far bank".
    contents: Contents = Contents.EMPTY
    stock: Stock = field(default_factory=Stock)


@dataclass(frozen=True, slots=True)
class Size:
    """Extent in feet, shorter side first. Unusual shapes are rolled by area alone."""

    square_feet: int
    width: int = 0
    length: int = 0

    def __str__(self) -> str:
        if self.width:
            return f"{self.width} x {self.length} ft"
        return f"about {self.square_feet:,} sq ft"


@dataclass(slots=True)
class Area:
    """A room, chamber or cave, or all the passages that join with no door between them."""

    id: str  # "1-4" is room 4 of level 1, and "1-C" is its passage C.
    kind: AreaKind
    depth: Annotated[int, Field(exclude=True)] = 0  # In the JSON, only its level has it.
    cells: list[Cell] = field(default_factory=list)
    outline: list[Ring] = field(default_factory=list)  # The floor's true edge, less doorways.
    shape: str = ""  # "square", "rectangle", "circle" and so on. Passages have none.
    size: Size | None = None
    rolled_size: Size | None = None
    widths: list[int] = field(default_factory=list)  # Of a passage's stretches, in feet.
    contents: Contents = Contents.EMPTY
    features: list[Feature] = field(default_factory=list)
    stock: Stock = field(default_factory=Stock)
    clue: Clue | None = None
    story: Sparse[tuple[Detail, ...]] = ()
    written: Sparse[Written] = field(default_factory=Written)
    date: Sparse[str] = ""  # The month and day, such as "03-14", in a dungeon of a room a day.

    def places(self) -> "list[Area | Feature]":
        """All that can hold monsters and treasure: the area itself, then its features."""
        return [self, *self.features]

    @property
    def has_treasure(self) -> bool:
        return bool(self.written.treasure) or any(place.stock.treasure for place in self.places())

    @property
    def label(self) -> str:
        return self.id.partition("-")[2]

    @property
    def is_room(self) -> bool:
        """Chambers and caves count as rooms."""
        return self.kind is not AreaKind.PASSAGE

    @property
    def noun(self) -> str:
        return "room" if self.is_room else "passage"

    @property
    def anchor(self) -> str:
        """The HTML id of the key entry that the map links to."""
        return f"area-{self.id}"


@dataclass(slots=True)
class Link:
    """The only way from one area to another. A one-way link leads from `start` to `end`."""

    kind: LinkKind
    start: Annotated[Point, Field(alias="from")]
    end: Annotated[Point, Field(alias="to")]
    start_area: Annotated[str, Field(alias="from_area")]
    end_area: Annotated[str, Field(alias="to_area")]  # Empty if the players have yet to see it.
    one_way: bool = False
    # For a link in a wall: the two ends of the gap, and how far the doorway reaches back from
    # it into each area to meet a floor whose edge is off the grid.
    span: Ring = field(default_factory=list)
    recess: tuple[float, float] = (0, 0)
    state: Sparse[str] = ""  # A door may be "stuck" or "locked".

    @property
    def secret(self) -> bool:
        return self.kind in SECRET_LINKS

    @property
    def in_wall(self) -> bool:
        return self.kind in WALL_LINKS

    @property
    def heading(self) -> Cell:
        return self.end.x - self.start.x, self.end.y - self.start.y


class Exit(NamedTuple):
    """A link as seen from one of its two areas."""

    link: Link
    here: Point
    there: Point
    to: str  # The other area's id.
    wall: str  # "north" and so on, or "" if the link is not in a wall.
    usable: bool  # False at the far end of a one-way link.


@dataclass(slots=True)
class Level:
    depth: int
    areas: list[Area]  # Rooms by number, then passages by letter.

    def __post_init__(self) -> None:
        for area in self.areas:
            area.depth = self.depth

    @property
    def rooms(self) -> list[Area]:
        return [area for area in self.areas if area.is_room]

    @property
    def is_small(self) -> bool:
        """Whether its map is printed smaller, so that the key can start on the same page."""
        return len(self.rooms) <= 15

    @property
    def anchor(self) -> str:
        return f"level-{self.depth}"


@dataclass(slots=True)
class DungeonMap:
    """A dungeon's levels and how they are joined."""

    sheet: tuple[int, int]  # Width and height in squares.
    entrance: Point
    levels: list[Level]
    links: list[Link]

    def count_rooms(self) -> int:
        return sum(len(level.rooms) for level in self.levels)

    def areas(self) -> Iterator[Area]:
        for level in self.levels:
            yield from level.areas

    def level(self, depth: int) -> Level:
        for level in self.levels:
            if level.depth == depth:
                return level
        raise DungeonError(f"There is no such level: the deepest is {self.levels[-1].depth}.")

    def area(self, area_id: str) -> Area:
        for area in self.areas():
            if area.id == area_id:
                return area
        raise DungeonError(f"There is no area {area_id!r} in this dungeon.")

    def exits(self) -> dict[str, list[Exit]]:
        """Every area's exits, by its id."""
        exits: dict[str, list[Exit]] = {area.id: [] for area in self.areas()}
        for link in self.links:
            dx, dy = link.heading
            out, back = (COMPASS[dx, dy], COMPASS[-dx, -dy]) if link.in_wall else ("", "")
            exits[link.start_area].append(
                Exit(link, link.start, link.end, link.end_area, out, usable=True)
            )
            if link.end_area:
                exits[link.end_area].append(
                    Exit(link, link.end, link.start, link.start_area, back, usable=not link.one_way)
                )
        return exits
