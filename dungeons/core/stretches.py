"""Cutting a passage into stretches, so that it can be revealed a little at a time."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, product

from dungeons.core import geometry
from dungeons.core.model import Area, Cell, Link, LinkKind, Point, Ring
from dungeons.core.players import VISIBLE_FEATURES

_LENGTH = 7  # In squares.
_FEWEST_CELLS = 3


def stretches(area: Area) -> list[set[Cell]]:
    """Divide the squares that an area touches. A room is one stretch, and a passage has
    one for each straight run of up to 70 ft, with scraps joined to the stretch before them.

    Saved dungeons refer to stretches by position in this list, so the rule must not change.
    """
    floor = set(area.cells)
    bands = {cell: ("room", 0) if area.is_room else _band(cell, floor) for cell in area.cells}
    # A hall, a river or a stair is seen whole.
    for feature in area.features:
        if feature.kind in VISIBLE_FEATURES:
            bands |= dict.fromkeys(bands.keys() & feature.cells, bands[feature.cell])
    members: dict[tuple[str, int], set[Cell]] = defaultdict(set)
    for cell, band in bands.items():
        members[band].add(cell)
    parts: list[set[Cell]] = []
    owners: dict[Cell, set[Cell]] = {}
    for cell in [*_joined(min(floor), floor), *area.cells]:
        if cell in owners:
            continue
        cells = set(_joined(cell, members[bands[cell]]))
        part = next((owners[near] for near in _around(cell) if near in owners), None)
        if part is None or len(cells) >= _FEWEST_CELLS:
            parts.append(part := set())
        part |= cells
        owners |= dict.fromkeys(cells, part)
    # A slanting floor also covers corners of the squares beside its own, so it goes first.
    for cell in sorted(area.cells, key=lambda cell: not _slants(cell, floor)):
        for near in _around(cell):
            if near not in owners:
                owners[near] = owners[cell]
                owners[cell].add(near)
    return parts


def cut_to(area: Area, squares: set[Cell]) -> tuple[Area, list[Link]]:
    """The part of an area in some of its stretches, and an opening wherever it goes on."""
    if squares.issuperset(area.cells):
        return area, []
    cells = [cell for cell in area.cells if cell in squares]
    # A square beside these cells may also hold a corner of some other stretch. Holes are kept.
    own = _boxes(set(cells))
    outline = [
        ring
        for ring in outline_within(area.outline, squares)
        if geometry.signed_area(ring) < 0 or geometry.intersection([ring], own)
    ]
    rest = geometry.difference(area.outline, _boxes(squares))
    features = [
        replace(feature, cells=[cell for cell in feature.cells if cell in squares])
        for feature in area.features
        if feature.cell in squares
    ]
    part = replace(area, cells=cells, outline=outline, features=features, widths=[])
    return part, list(_openings(part, squares, rest))


def outline_within(outline: list[Ring], squares: set[Cell]) -> list[Ring]:
    return geometry.intersection(outline, _boxes(squares))


def _around(cell: Cell) -> list[Cell]:
    return [geometry.moved(cell, heading) for heading in geometry.HEADINGS]


def _slants(cell: Cell, floor: set[Cell]) -> bool:
    """Whether the floor goes on from a cell by a corner alone."""
    return any(floor.isdisjoint([(x, cell[1]), (cell[0], y)]) for x, y in floor & {*_around(cell)})


def _band(cell: Cell, floor: set[Cell]) -> tuple[str, int]:
    """Which way the passage runs at a cell, and how far along that way the cell is."""
    across, down = (
        _run(cell, heading, floor) + _run(cell, geometry.turned(heading, 180), floor) + 1
        for heading in (geometry.EAST, geometry.SOUTH)
    )
    if max(across, down) < _FEWEST_CELLS:
        return "aslant", cell[0] // _LENGTH
    return ("across", cell[0] // _LENGTH) if across >= down else ("down", cell[1] // _LENGTH)


def _run(cell: Cell, heading: Cell, floor: set[Cell]) -> int:
    """How many squares of floor lie ahead."""
    return next(n for n in count() if geometry.moved(cell, heading, n + 1) not in floor)


def _joined(start: Cell, cells: set[Cell]) -> list[Cell]:
    """The cells that can be reached from one of them, nearest first."""
    queue, seen = [start], {start}
    for cell in queue:
        onward = [near for near in _around(cell) if near in cells and near not in seen]
        queue += onward
        seen.update(onward)
    return queue


def _boxes(squares: set[Cell]) -> list[Ring]:
    return geometry.union(geometry.box_around([cell]) for cell in sorted(squares))


def _openings(area: Area, squares: set[Cell], rest: list[Ring]) -> Iterator[Link]:
    """Where the two parts of a floor meet, which is always on a side of a square."""
    ours, theirs = _edges_on_sides(area.outline), _edges_on_sides(rest)
    for side in sorted(ours.keys() & theirs.keys()):
        here, there = side if side[0] in squares else side[::-1]
        heading = there[0] - here[0], there[1] - here[1]
        # A link starts in a cell of its area, and a slanting floor reaches beyond those.
        here = min(area.cells, key=partial(math.dist, here))
        there = geometry.moved(here, heading)
        for one, other in product(ours[side], theirs[side]):
            span = [max(one[0], other[0]), min(one[1], other[1])]
            if span[0] < span[1]:
                ends = Point(area.depth, *here), Point(area.depth, *there)
                yield Link(LinkKind.OPENING, *ends, area.id, "", span=span)


def _edges_on_sides(rings: list[Ring]) -> dict[tuple[Cell, Cell], list[Ring]]:
    """The pieces of outline that lie on the grid, by the two cells that each one separates."""
    pieces: dict[tuple[Cell, Cell], list[Ring]] = defaultdict(list)
    for edge in (edge for ring in rings for edge in geometry.edges(ring)):
        (ax, ay), (bx, by) = sorted(edge)
        if ax == bx and ax % 1 == 0:
            for y in range(math.floor(ay), math.ceil(by)):
                piece = [(ax, max(ay, y)), (ax, min(by, y + 1))]
                pieces[(int(ax) - 1, y), (int(ax), y)].append(piece)
        elif ay == by and ay % 1 == 0:
            for x in range(math.floor(ax), math.ceil(bx)):
                piece = [(max(ax, x), ay), (min(bx, x + 1), ay)]
                pieces[(x, int(ay) - 1), (x, int(ay))].append(piece)
    return pieces
