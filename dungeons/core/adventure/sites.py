"""Choosing the rooms in which an adventure's story happens."""

import heapq
from typing import NamedTuple

from dungeons.core.model import Area, DungeonMap, Exit, LinkKind, Point
from dungeons.core.players import entrance_area

_LARGE_ENOUGH = 12  # Squares, for a finale.
_STAIRS = 10  # What a change of level counts for, in squares.


class Route(NamedTuple):
    room: Area
    squares: int  # Walked from the entrance, roughly.
    through: tuple[str, ...]  # The ids of the last two rooms before it, the nearer first.


def open_routes(dungeon: DungeonMap, exits: dict[str, list[Exit]], avoid: str = "") -> list[Route]:
    """The rooms that need no secret or one-way door, nor passing through `avoid`, nearest first.

    The way to each leads only through those before it.
    """
    areas = {area.id: area for area in dungeon.areas()}
    queue: list[tuple[int, str, Point, tuple[str, ...]]]
    start = entrance_area(dungeon).id
    queue = [(0, start, dungeon.entrance, ())]
    # An elevator room carries off whoever enters it.
    elevators = {link.start_area for link in dungeon.links if link.kind is LinkKind.ELEVATOR}
    seen, routes = elevators - {start} | {avoid}, []
    while queue:
        squares, area_id, at, through = heapq.heappop(queue)
        if area_id in seen:
            continue
        seen.add(area_id)
        if areas[area_id].is_room:
            routes.append(Route(areas[area_id], squares, through))
            through = (area_id, *through[:1])
        for way in exits[area_id]:
            if not (way.link.secret or way.link.one_way):
                walk = abs(way.here.x - at.x) + abs(way.here.y - at.y)
                walk += 1 if way.link.in_wall else _STAIRS
                heapq.heappush(queue, (squares + walk, way.to, way.there, through))
    return routes


def choose_finale(routes: list[Route]) -> Route:
    """The largest of the farther half of the rooms, on the deepest level that they reach."""
    return max(
        routes[len(routes) // 2 :],
        key=lambda one: (one.room.depth, min(len(one.room.cells), _LARGE_ENOUGH), one.squares),
    )


def choose_guardians_room(before: list[Area], finale: Route) -> Area:
    """On the way to the finale if it can be, and with two rooms before it for its password."""
    later = {room.id: room for room in before[2:]}
    return next((later[one] for one in finale.through if one in later), before[-1])
