"""A level as a Universal VTT file, in the form that the common importers all accept."""

import json
import math
from base64 import b64encode
from bisect import bisect
from cmath import phase
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from dungeons.core import geometry
from dungeons.core.maps.pictures import Picture, crop, tabletop_level
from dungeons.core.maps.walls import structure
from dungeons.core.model import (
    FEET_PER_SQUARE,
    DungeonMap,
    FeatureKind,
    Json,
    Level,
    LinkKind,
    Ring,
    Vertex,
)

_HALLS = (FeatureKind.COLUMNS, FeatureKind.GALLERY)
_DOORS = (LinkKind.DOOR, LinkKind.SECRET_DOOR)
# Foundry's importer drops points that are less than 0.3 of a grid square apart.
_SPACING = 0.305
_SHARP_TURN = 1  # In radians.
_COLUMN = geometry.box(-0.16, -0.16, 0.16, 0.16)


def render_uvtt(
    dungeon: DungeonMap, depth: int, picture: Picture, *, square: int, players: bool
) -> str:
    """A level's bare picture, walls and doors. Secret doors not yet found are plain walls."""
    level, links = tabletop_level(dungeon, depth, players=players)
    left, top, _, _ = crop(dungeon, square)
    scale = FEET_PER_SQUARE / square

    def on_grid(line: Ring) -> Ring:
        # Owlbear Rodeo's importer ignores `map_origin`, so the picture's corner is (0, 0).
        return [((x - left) * scale, (y - top) * scale) for x, y in line]

    # A found secret door is drawn as a wall, but opens as a door.
    doors = [link for link in links if link.kind in _DOORS]
    built = structure(level, [replace(link, kind=LinkKind.DOOR) for link in links])
    lines = [*_chained(built.straight + built.curved), *_columns(level)]
    # A speck of rock that is narrower than the spacing shrinks to one point.
    walls = [wall for line in lines if len(set(wall := _spaced(on_grid(line)))) > 1]
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": _point((0, 0)),
                "map_size": _point((picture.grid.columns, picture.grid.rows)),
                "pixels_per_grid": picture.grid.pixels,
            },
            "line_of_sight": [list(map(_point, wall)) for wall in walls],
            "objects_line_of_sight": [],
            "portals": [_portal(on_grid(sorted(door.span))) for door in doors],
            "lights": [],
            "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
            "image": b64encode(picture.png).decode(),
        },
        separators=(",", ":"),
    )


def _point(point: Vertex) -> Json:
    return {"x": round(point[0], 3), "y": round(point[1], 3)}


def _portal(span: Ring) -> Json:
    (ax, ay), (bx, by) = span
    return {
        "position": _point(geometry.middle(span)),
        "bounds": [_point(end) for end in span],
        "rotation": round(math.atan2(by - ay, bx - ax), 6),
        "closed": True,
        "freestanding": False,
    }


def _columns(level: Level) -> list[Ring]:
    halls = (f for area in level.areas for f in area.features if f.kind in _HALLS)
    return [geometry.placed([*_COLUMN, _COLUMN[0]], at) for hall in halls for at in hall.outline]


def _chained(walls: list[Ring]) -> list[Ring]:
    """Join walls end to end. A junction stays an end, so that spacing never moves it."""
    ending_at: dict[Vertex, list[int]] = defaultdict(list)
    for index, wall in enumerate(walls):
        ending_at[wall[0]].append(index)
        ending_at[wall[-1]].append(index)
    unused = dict(enumerate(walls))
    chains = []
    while unused:
        chain = list(unused.popitem()[1])
        for _ in "both", "ends":
            while len(ends := ending_at[chain[-1]]) == 2 and (found := unused.keys() & ends):
                wall = unused.pop(found.pop())
                chain += wall[1:] if wall[0] == chain[-1] else wall[-2::-1]
            chain.reverse()
        chains.append(chain)
    return chains


def _spaced(wall: Ring) -> Ring:
    """Space a wall between its sharpest corners, so that spurs of rock keep their tips."""
    steps = [complex(*end) - complex(*start) for start, end in pairwise(wall)]
    turns = {
        index: abs(phase(b * a.conjugate())) for index, (a, b) in enumerate(pairwise(steps), 1)
    }
    kept = [0, len(steps)]
    for index in sorted(turns, key=lambda index: -turns[index]):
        place = bisect(kept, index)
        gap = min(math.dist(wall[index], wall[other]) for other in kept[place - 1 : place + 1])
        if turns[index] > _SHARP_TURN and gap >= _SPACING:
            kept.insert(place, index)
    return wall[:1] + [
        point for a, b in pairwise(kept) for point in _spread_points(wall[a : b + 1])[1:]
    ]


def _spread_points(wall: Ring) -> Ring:
    """The wall with the same ends, and with points that were too close slid along it."""
    spaced = wall[:1]
    for start, end in pairwise(wall):
        if math.dist(spaced[-1], end) < _SPACING:
            continue
        if start != spaced[-1]:
            spaced.append(_circle_crossing(spaced[-1], start, end))
        if math.dist(spaced[-1], end) >= _SPACING:
            spaced.append(end)
    last = wall[-1]
    if len(spaced) > 1 and spaced[-1] != last:
        close = spaced.pop()
        if math.dist(spaced[-1], last) > 2 * _SPACING:
            spaced.append(_circle_crossing(last, close, spaced[-1]))
    return spaced if len(spaced) > 1 and spaced[-1] == last else [*spaced, last]


def _circle_crossing(centre: Vertex, inside: Vertex, outside: Vertex) -> Vertex:
    """Where a line leaves the circle of radius `_SPACING` around a point."""
    start, length = complex(*inside), math.dist(inside, outside)
    heading = (complex(*outside) - start) / length
    offset = (complex(*centre) - start) / heading
    point = start + heading * (offset.real + math.sqrt(max(0, _SPACING**2 - offset.imag**2)))
    return point.real, point.imag
