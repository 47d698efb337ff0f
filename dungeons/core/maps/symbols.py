"""The map's symbols. Each is drawn around (0, 0) facing north, then turned and moved."""

import math
from collections.abc import Iterable

from basednd_common.core.translation import gettext_noop
from dungeons.core import geometry
from dungeons.core.geometry import box, centre, disc, placed
from dungeons.core.maps.furniture import FURNITURE
from dungeons.core.maps.marks import Ink, Shape, Text
from dungeons.core.model import TRAPS, Cell, Feature, FeatureKind, Link, LinkKind, Ring, Vertex

Symbol = list[Shape | Text]
WALL = 0.15
_FADE = ((-0.12, -0.16), (-0.28, -0.38), (-0.47, -0.65))

LINK_NAMES = {
    LinkKind.DOOR: gettext_noop("Door"),
    LinkKind.ONE_WAY_DOOR: gettext_noop("One-way door"),
    LinkKind.SECRET_DOOR: gettext_noop("Secret door"),
    LinkKind.ILLUSORY_WALL: gettext_noop("Illusory wall"),
}


def _lettered(letter: str, ring: Ring, ink: Ink = "secret") -> Symbol:
    return [Shape([ring], "floor", ink), Text((0, 0), letter, 0.56, ink)]


_SQUARE = box(-0.34, -0.34, 0.34, 0.34)
_CROSS: list[Ring] = [[_SQUARE[0], _SQUARE[2]], [_SQUARE[1], _SQUARE[3]]]
_PIT: tuple[str, Symbol] = (
    gettext_noop("Covered pit"),
    [Shape([_SQUARE], "floor", "secret"), Shape(_CROSS, stroke="secret")],
)
_TRAP = gettext_noop("Trap"), _lettered("T", disc(0.36))
_S = geometry.ellipse(0, -0.19, 0.17, 0.19, 12)[:2:-1]
_S += [(-x, -y) for x, y in reversed(_S[:-1])]
_HULL = [(0, -0.2), (0.3, -0.17), (0.58, 0), (0.3, 0.17), (0, 0.2), (-0.5, 0.15), (-0.5, -0.15)]
_STONES = [(-0.25, -0.3, 0.19), (0.2, -0.28, 0.22), (-0.05, 0.02, 0.15), (0.28, 0.14, 0.1)]
_STONES += [(-0.3, 0.18, 0.09), (0.02, 0.33, 0.07)]
_PLAIN_TRAPS = TRAPS - {FeatureKind.GAS, FeatureKind.ELEVATOR, FeatureKind.CHUTE}
_SIMPLE: dict[FeatureKind, tuple[str, Symbol]] = {
    **{kind: _PIT if "pit" in kind else _TRAP for kind in FeatureKind if kind in _PLAIN_TRAPS},
    FeatureKind.GAS: (gettext_noop("Gas"), _lettered("G", disc(0.36))),
    FeatureKind.ELEVATOR: (gettext_noop("Elevator"), _lettered("E", _SQUARE)),
    FeatureKind.TRAP_DOOR: (gettext_noop("Trap door, floor"), _lettered("F", disc(0.36))),
    FeatureKind.CEILING_TRAP_DOOR: (
        gettext_noop("Trap door, ceiling"),
        _lettered("C", disc(0.36)),
    ),
    FeatureKind.WANDERING_MONSTER: (
        gettext_noop("Wandering monster"),
        _lettered("M", geometry.ellipse(0, 0, 0.5, 0.5, 4)),
    ),
    FeatureKind.CHUTE: (
        gettext_noop("Chute"),
        [Shape([_SQUARE], "floor", "secret"), Shape([disc(0.2)], "secret", None)],
    ),
    FeatureKind.ARRIVAL: (
        gettext_noop("One-way arrival"),
        [Shape([disc(0.28)], "floor", "secret"), Shape([disc(0.09)], "secret", None)],
    ),
    FeatureKind.CHIMNEY: (gettext_noop("Chimney"), [Shape([_SQUARE, disc(0.21)], "floor")]),
    FeatureKind.WELL: (
        # Translators: A well of water, in a map's legend.
        gettext_noop("Well"),
        [Shape([disc(0.42)], "floor"), Shape([disc(0.26)], "water")],
    ),
    FeatureKind.SHAFT: (
        gettext_noop("Shaft"),
        [Shape([disc(0.42)], "floor"), Shape([disc(0.28)], "line")],
    ),
    FeatureKind.BOAT: (
        gettext_noop("Boat"),
        [Shape([_HULL], "wood"), Shape([[(x, -0.17), (x, 0.17)] for x in (-0.2, 0.15)])],
    ),
    FeatureKind.RUBBLE: (
        gettext_noop("Rubble"),
        [
            Shape(
                [geometry.ellipse(x, y, r, r, 5, x * 3) for x, y, r in _STONES], "shade", width=0.04
            )
        ],
    ),
}
_NAMES = {
    FeatureKind.STAIRS_UP: gettext_noop("Stairs up"),
    FeatureKind.STAIRS_DOWN: gettext_noop("Stairs down"),
    FeatureKind.COLUMNS: gettext_noop("Columns"),
    FeatureKind.GALLERY: gettext_noop("Gallery"),
    FeatureKind.BRIDGE: gettext_noop("Bridge"),
}
_BEDS = {
    FeatureKind.CHASM: gettext_noop("Chasm"),
    FeatureKind.STREAM: gettext_noop("Water"),
    FeatureKind.RIVER: gettext_noop("Water"),
    FeatureKind.POOL: gettext_noop("Water"),
    FeatureKind.LAKE: gettext_noop("Water"),
}
FEATURE_NAMES = _NAMES | _BEDS | {kind: name for kind, (name, _) in _SIMPLE.items()}


def moved_symbol(symbol: Iterable[Shape | Text], at: Vertex, facing: Cell) -> Symbol:
    return [
        Shape([placed(path, at, facing) for path in mark.paths], *mark[1:])
        if isinstance(mark, Shape)
        else Text(placed([mark.at], at, facing)[0], *mark[1:])
        for mark in symbol
    ]


def link_symbol(kind: LinkKind, width: float = 1) -> Symbol:
    """What stands in a doorway that runs from west to east."""
    half = width / 2
    if kind is LinkKind.SECRET_DOOR:
        return [Shape([_S], stroke="floor", width=0.17), Shape([_S], stroke="secret", width=0.1)]
    if kind is LinkKind.ILLUSORY_WALL:
        return [Shape([disc(0.08, x * width) for x in (-0.28, 0, 0.28)], "secret", None)]
    if kind is LinkKind.OPENING:
        jambs: list[Ring] = [[(side * half, 0), (side * (half - 0.1), 0)] for side in (-1, 1)]
        return [Shape(jambs, width=WALL + 0.06, square_ends=True)] if width == 1 else []
    leaf = min(half, 0.3)
    door: Symbol = [
        Shape([[(-half, 0), (half, 0)]], width=WALL),
        Shape([box(-leaf, -0.17, leaf, 0.17)], "floor", width=0.07),
    ]
    if kind is LinkKind.ONE_WAY_DOOR:
        arrow: list[Ring] = [[(0, 0.4), (0, -0.55)], [(-0.15, -0.35), (0, -0.55), (0.15, -0.35)]]
        door.append(Shape(arrow, stroke="secret", width=0.07))
    return door


def unexplored(link: Link) -> Symbol:
    """Floor that fades out beyond an opening whose far side is not on the map."""
    half = math.dist(*link.span) / 2
    stripes = [box(-half, far, half, near) for near, far in _FADE]
    symbol = [Shape([box(-half, -0.65, half, 0)], "floor", None), Shape(stripes, "grid", None)]
    return moved_symbol(symbol, geometry.middle(link.span), link.heading)


def feature_symbol(feature: Feature) -> Symbol:
    kind, facing = feature.kind, feature.facing
    if kind in _SIMPLE:
        at = geometry.middle(feature.outline) if feature.outline else centre(feature.cell)
        return moved_symbol(_SIMPLE[kind][1], at, facing)
    if kind is FeatureKind.FURNISHING:
        shapes = FURNITURE[feature.variant][1]
        return moved_symbol(shapes, geometry.middle(feature.outline), facing)
    if kind in (FeatureKind.COLUMNS, FeatureKind.GALLERY):
        return _hall(feature)
    cells = feature.cells or [feature.cell]
    at = geometry.middle(geometry.box_around(cells))
    if kind is FeatureKind.BRIDGE:
        return moved_symbol(_bridge(len(cells)), at, facing)
    if kind in (FeatureKind.STAIRS_UP, FeatureKind.STAIRS_DOWN):
        return moved_symbol(_stairs(len(cells), down=kind is FeatureKind.STAIRS_DOWN), at, facing)
    return []


def sample(kind: FeatureKind) -> Symbol:
    """A symbol one square large, for the legend."""
    if kind is FeatureKind.GALLERY:
        return [Shape([box(-0.5, -0.4, 0, 0.4)], "shade", width=0.04), _columns([(0, 0)])]
    if kind is FeatureKind.COLUMNS:
        return [_columns([(-0.27, 0), (0.27, 0)])]
    if kind in _BEDS:
        return [
            *water_or_chasm(Feature(kind, (0, 0), outline=geometry.ellipse(0, 0, 0.5, 0.36, 9)))
        ]
    return moved_symbol(feature_symbol(Feature(kind, (0, 0))), (-0.5, -0.5), geometry.NORTH)


def _stairs(length: int, *, down: bool) -> Symbol:
    """Steps that narrow as they fall away, or stay wide as they rise."""
    count = 5 * length
    steps: list[Ring] = []
    for index in range(count):
        y = length / 2 - (index + 0.5) * length / count
        half = 0.44 - 0.36 * index / (count - 1) if down else 0.48
        steps.append([(-half, y), (half, y)])
    well = box(-0.48, -length / 2, 0.48, length / 2)
    return [Shape([well], "floor", width=0.04), Shape(steps, width=0.08 if down else 0.05)]


def _bridge(length: int) -> Symbol:
    end = length / 2 + 0.12
    planks: list[Ring] = [
        [(-0.33, y), (0.33, y)] for y in (i / 4 - length / 2 + 0.125 for i in range(4 * length))
    ]
    return [Shape([box(-0.33, -end, 0.33, end)], "wood"), Shape(planks, width=0.03)]


def _columns(centres: Iterable[Vertex]) -> Shape:
    return Shape([disc(0.19, *at) for at in centres], "line", None)


def _hall(feature: Feature) -> Symbol:
    symbol: Symbol = []
    if feature.kind is FeatureKind.GALLERY and feature.cells:
        half = len(feature.cells) / 10
        at = geometry.middle(geometry.box_around(feature.cells))
        rails: list[Ring] = [[(x, -half), (x, half)] for x in (-1.5, 1.5)]
        symbol += moved_symbol([Shape(rails, width=0.05)], at, feature.facing)
    return [*symbol, _columns(feature.outline)]


def water_or_chasm(feature: Feature) -> list[Shape]:
    """Water or a chasm, which lie in the floor. Ripples show water even when printed in grey."""
    if feature.kind not in _BEDS:
        return []
    if feature.kind is FeatureKind.CHASM:
        return [Shape([feature.outline], "text")]
    ripples: list[Ring] = [
        [(x + 0.5 + step * 0.12, y + (0.54 if step % 2 else 0.46)) for step in range(-2, 3)]
        for x, y in geometry.cells_within(feature.outline, 0.3)
        if (x + y) % 2
    ]
    return [Shape([feature.outline], "water", width=0.05), Shape(ripples, width=0.03)]
