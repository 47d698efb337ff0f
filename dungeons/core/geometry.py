"""Headings and polygons on the grid. Rings run clockwise as drawn, and holes the other way."""

import math
from collections.abc import Iterable, Sequence

import pyclipper

from dungeons.core.model import Cell, Ring, Vertex

NORTH, EAST, SOUTH, WEST = SIDES = (0, -1), (1, 0), (0, 1), (-1, 0)
HEADINGS = (NORTH, (1, -1), EAST, (1, 1), SOUTH, (-1, 1), WEST, (-1, -1))
_BEARINGS = {heading: index * 45 for index, heading in enumerate(HEADINGS)}

# Clipper works in whole numbers, which makes its answers exact and the same everywhere.
_SCALE = 1000


def turned(heading: Cell, degrees: int) -> Cell:
    """The heading after a turn, to the right if positive."""
    return HEADINGS[(_BEARINGS[heading] + degrees) // 45 % 8]


def is_diagonal(heading: Cell) -> bool:
    return heading[0] != 0 and heading[1] != 0


def moved(cell: Cell, heading: Cell, squares: int = 1) -> Cell:
    return cell[0] + heading[0] * squares, cell[1] + heading[1] * squares


def centre(cell: Cell) -> Vertex:
    return cell[0] + 0.5, cell[1] + 0.5


def middle(points: Sequence[Vertex]) -> Vertex:
    """The centre of the box around the points."""
    left, top, right, bottom = bounds(points)
    return (left + right) / 2, (top + bottom) / 2


def centroid(cells: Sequence[Cell]) -> Vertex:
    x, y = (sum(values) / len(cells) + 0.5 for values in zip(*cells, strict=True))
    return x, y


def bounds(points: Iterable[Vertex]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def box(left: float, top: float, right: float, bottom: float) -> Ring:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def box_around(cells: Iterable[Cell]) -> Ring:
    left, top, right, bottom = bounds(cells)
    return box(left, top, right + 1, bottom + 1)


def ellipse(x: float, y: float, across: float, down: float, points: int, phase: float = 0) -> Ring:
    angles = (math.tau * (index + phase) / points for index in range(points))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def disc(radius: float, x: float = 0, y: float = 0) -> Ring:
    return ellipse(x, y, radius, radius, 20 if radius > 0.2 else 10)


def placed(points: Iterable[Vertex], origin: Vertex, facing: Vertex = NORTH) -> Ring:
    """Points drawn around (0, 0) facing north, turned to face another way and moved."""
    (ox, oy), (dx, dy) = origin, facing
    return [(ox - x * dy - y * dx, oy + x * dx - y * dy) for x, y in points]


def rounded(points: Iterable[Vertex]) -> Ring:
    return [(round(x * 100) / 100, round(y * 100) / 100) for x, y in points]


def edges(ring: Ring) -> Iterable[tuple[Vertex, Vertex]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def signed_area(ring: Ring) -> float:
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges(ring)) / 2


def crossings(ring: Ring, y: float) -> list[float]:
    """Where a level line crosses a ring, from west to east."""
    return sorted(
        ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in edges(ring)
        if (ay > y) != (by > y)
    )


def cells_within(ring: Ring, margin: float = 0) -> list[Cell]:
    """The cells whose centres lie inside a ring, by a margin to east and west."""
    _, top, _, bottom = bounds(ring)
    return [
        (x, y)
        for y in range(math.floor(top), math.ceil(bottom))
        if (line := crossings(ring, y + 0.5))
        for west, east in zip(line[::2], line[1::2], strict=True)
        for x in range(math.ceil(west + margin - 0.5), math.floor(east - margin + 0.5))
    ]


def union(rings: Iterable[Ring]) -> list[Ring]:
    return _clipped(pyclipper.CT_UNION, rings, [])


def intersection(rings: Iterable[Ring], others: Iterable[Ring]) -> list[Ring]:
    return _clipped(pyclipper.CT_INTERSECTION, rings, others)


def difference(rings: Iterable[Ring], others: Iterable[Ring]) -> list[Ring]:
    return _clipped(pyclipper.CT_DIFFERENCE, rings, others)


def _clipped(operation: int, rings: Iterable[Ring], others: Iterable[Ring]) -> list[Ring]:
    clipper = pyclipper.Pyclipper()
    for role, shapes in (pyclipper.PT_SUBJECT, rings), (pyclipper.PT_CLIP, others):
        if paths := [[(round(x * _SCALE), round(y * _SCALE)) for x, y in ring] for ring in shapes]:
            clipper.AddPaths(paths, role)
    clipped = clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    return [[(x / _SCALE, y / _SCALE) for x, y in path] for path in clipped]
