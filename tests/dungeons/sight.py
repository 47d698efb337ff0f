"""Checks a level's walls against its cells and links, by looking from each square to the next."""

import math
from collections import defaultdict
from itertools import pairwise

from dungeons.core.geometry import SIDES, centre, crossings, moved


class Walls:
    def __init__(self, polylines):
        self.near = defaultdict(list)
        for a, b in (segment for line in polylines for segment in pairwise(line)):
            xs, ys = (sorted(map(math.floor, values)) for values in zip(a, b, strict=True))
            for x in range(xs[0], xs[1] + 1):
                for y in range(ys[0], ys[1] + 1):
                    self.near[x, y].append((a, b))

    def between(self, cell, other):
        # Slightly off centre, since diagonal walls run exactly through the centres of cells.
        start, end = ((x + 0.5003, y + 0.5007) for x, y in (cell, other))
        return any(
            _side(start, end, a) != _side(start, end, b) and _side(a, b, start) != _side(a, b, end)
            for a, b in self.near[cell] + self.near[other]
        )


def _side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])


def wall_faults(level, passable, polylines):
    """A wall must stand between two areas, or an area and the rock, just where no link does."""
    walls = Walls(polylines)
    ways = {frozenset((link.start.cell, link.end.cell)) for link in passable}
    for way in ways:
        if walls.between(*way):
            yield f"a wall blocks the way at {min(way)} on level {level.depth}"
    for area in level.areas:
        cells = set(area.cells)
        for cell in area.cells:
            for other in (moved(cell, side) for side in SIDES):
                if other in cells or frozenset((cell, other)) in ways or walls.between(cell, other):
                    continue
                if _on_floor(area, cell) and not _on_floor(area, other):
                    yield f"{area.id} has a hole in its wall at {cell}"


def _on_floor(area, cell):
    x, y = centre(cell)
    return contains(area.outline, (x + 0.0003, y + 0.0007))


def contains(rings, point):
    x, y = point
    return sum(at > x for ring in rings for at in crossings(ring, y)) % 2 == 1
