"""Placing furnishings in a room, clear of its doors, its other features and its number."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dungeons.core import geometry
from dungeons.core.dice import Dice
from dungeons.core.model import Area, Cell, Exit, Feature, FeatureKind, Ring, Vertex

# These come in sets, if the room has the space. Any other comes once for each time it is named.
_SETS = {"barrels": 2, "pillars": 4, "rubble": 2, "shelves": 3}
_FREE_STANDING = {"cart", "circle", "pillars", "pool", "table"}
# In squares: a furnishing that faces north, and the space for a room's number.
FOOTPRINT = geometry.box(-0.38, -0.26, 0.38, 0.26)
_NUMBER = geometry.box(-0.6, -0.36, 0.6, 0.36)
_TOWARDS_WALL = 0.13
_SQUARES_FOR_EACH = 2.5


class _Spot(NamedTuple):
    cell: Cell
    wall: Cell | None  # The side of the cell that the furnishing stands against.

    @property
    def outline(self) -> Ring:
        (x, y), (dx, dy) = geometry.centre(self.cell), self.wall or (0, 0)
        at = x + dx * _TOWARDS_WALL, y + dy * _TOWARDS_WALL
        return geometry.rounded(geometry.placed(FOOTPRINT, at, self.wall or geometry.NORTH))


def furnish(area: Area, exits: Sequence[Exit], names: Iterable[str], dice: Dice) -> None:
    """Add the named furnishings to a room's features. A small room gets fewer, or none."""
    taken = {way.here.cell for way in exits}
    taken |= {cell for feature in area.features for cell in (feature.cell, *feature.cells)}
    spots = dice.shuffled([spot for spot in _spots(area) if spot.cell not in taken])
    doors = [way.here.cell for way in exits if not way.link.secret]
    # One of each comes before a second of any.
    wanted = sorted((n, i, one) for i, one in enumerate(names) for n in range(_SETS.get(one, 1)))
    placed: dict[str, list[Cell]] = {}
    for *_order, name in wanted[: math.ceil(len(area.cells) / _SQUARES_FOR_EACH)]:
        alike = placed.setdefault(name, [])
        ranked = _ranked(spots, area, doors, alike, free=name in _FREE_STANDING)
        if spot := next((spot for spot in ranked if _is_clear(spot, area)), None):
            alike.append(spot.cell)
            spots = [other for other in spots if other.cell != spot.cell]
            feature = Feature(FeatureKind.FURNISHING, spot.cell, outline=spot.outline, variant=name)
            feature.facing = spot.wall or geometry.NORTH
            area.features.append(feature)


def _spots(area: Area) -> Iterator[_Spot]:
    floor = set(area.cells)
    for cell in area.cells:
        walls = [side for side in geometry.SIDES if geometry.moved(cell, side) not in floor]
        yield from [_Spot(cell, wall) for wall in walls] or [_Spot(cell, None)]


def _ranked(
    spots: list[_Spot], area: Area, doors: list[Cell], alike: list[Cell], *, free: bool
) -> list[_Spot]:
    """The first of a kind stands on an axis, far from the doors. The others mirror it."""
    x, y = geometry.middle(area.cells)
    mirrored: list[Vertex] = [(2 * x - across, down) for across, down in alike]
    mirrored += [(across, 2 * y - down) for across, down in alike]

    def misfit(spot: _Spot) -> tuple[bool, float]:
        if alike:
            distance = min(math.dist(spot.cell, place) for place in mirrored)
        else:
            off_axis = min(abs(spot.cell[0] - x), abs(spot.cell[1] - y))
            distance = off_axis - min((math.dist(spot.cell, at) for at in doors), default=0) / 3
        return free != (spot.wall is None), distance

    return sorted(spots, key=misfit)


def _is_clear(spot: _Spot, area: Area) -> bool:
    """Whether it lies wholly on the floor, and off the room's number."""
    number = geometry.placed(_NUMBER, geometry.centroid(area.cells))
    return not (
        geometry.difference([spot.outline], area.outline)
        or geometry.intersection([spot.outline], [number])
    )
