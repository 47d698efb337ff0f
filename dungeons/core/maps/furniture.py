"""The name and symbol of each furnishing. Each fits `furnishing.FOOTPRINT`, its back to the north.

Thin lines keep them apart from walls, doors and traps.
"""

from basednd_common.core.translation import gettext_noop
from dungeons.core.geometry import box, disc, ellipse
from dungeons.core.maps.marks import Ink, Shape
from dungeons.core.model import Ring


def _solid(ink: Ink, *rings: Ring) -> Shape:
    return Shape(list(rings), ink, width=0.04)


def _lines(*lines: Ring) -> Shape:
    return Shape(list(lines), width=0.035)


_TIPS, _NOTCHES = ellipse(0, 0, 0.26, 0.26, 5, -1.25), ellipse(0, 0, 0.1, 0.1, 5, -0.75)
_PENTAGRAM = [_TIPS[index * 2 % 5] for index in range(6)]
_STAR = [corner for pair in zip(_TIPS, _NOTCHES, strict=True) for corner in pair]
_COFFIN = [
    (-0.37, -0.12),
    (-0.18, -0.22),
    (0.37, -0.13),
    (0.37, 0.13),
    (-0.18, 0.22),
    (-0.37, 0.12),
]
_WHEELS = [box(x - 0.09, -0.26, x + 0.09, 0.26) for x in (-0.18, 0.18)]
_STOOLS = [disc(0.06, x, y) for x in (-0.18, 0.18) for y in (-0.2, 0.2)]
_STONES = [(-0.2, -0.06, 0.18), (0.1, -0.1, 0.15), (0.03, 0.15, 0.1), (0.28, 0.1, 0.09)]
_BOOKS: list[Ring] = [[(x / 8, -0.26), (x / 8, 0.02)] for x in range(-2, 3)]

FURNITURE: dict[str, tuple[str, list[Shape]]] = {
    "altar": (
        gettext_noop("Altar"),
        [
            _solid("shade", box(-0.38, -0.26, 0.38, 0.26)),
            _solid("floor", box(-0.28, -0.26, 0.28, 0.1)),
            _solid("line", disc(0.035, -0.14, -0.08), disc(0.035, 0.14, -0.08)),
        ],
    ),
    "barrels": (
        gettext_noop("Barrels"),
        [_solid("wood", disc(0.15, -0.22, -0.1), disc(0.15, 0.22, -0.1), disc(0.15, 0, 0.1))],
    ),
    "bed": (
        gettext_noop("Bed"),
        [
            _solid("wood", box(-0.37, -0.25, 0.37, 0.13)),
            _solid("floor", box(-0.37, -0.25, -0.17, 0.13)),
        ],
    ),
    "brazier": (
        gettext_noop("Brazier"),
        [_solid("wood", disc(0.21)), _solid("line", ellipse(0, 0, 0.1, 0.1, 4))],
    ),
    "cart": (
        gettext_noop("Cart"),
        [_solid("line", *_WHEELS), _solid("wood", box(-0.36, -0.17, 0.36, 0.17))],
    ),
    "circle": (gettext_noop("Magic circle"), [_solid("floor", disc(0.26)), _lines(_PENTAGRAM)]),
    "pillars": (
        gettext_noop("Pillar"),
        [_solid("shade", box(-0.19, -0.19, 0.19, 0.19)), _solid("line", disc(0.12))],
    ),
    "pool": (
        gettext_noop("Basin"),
        [
            _solid("shade", ellipse(0, 0, 0.38, 0.26, 16)),
            _solid("water", ellipse(0, 0, 0.29, 0.17, 16)),
        ],
    ),
    "rubble": (
        gettext_noop("Fallen stones"),
        [_solid("shade", *(ellipse(x, y, size, size, 5, x * 3) for x, y, size in _STONES))],
    ),
    "shelves": (
        gettext_noop("Shelves"),
        [_solid("wood", box(-0.38, -0.26, 0.38, 0.02)), _lines(*_BOOKS)],
    ),
    "statue": (
        gettext_noop("Statue"),
        [_solid("shade", disc(0.26)), Shape([_STAR], "line", None)],
    ),
    "table": (
        # Translators: Furniture, in a map's legend.
        gettext_noop("Table and stools"),
        [_solid("wood", *_STOOLS, box(-0.37, -0.13, 0.37, 0.13))],
    ),
    "throne": (
        gettext_noop("Throne"),
        [
            _solid("shade", box(-0.36, -0.26, 0.36, 0.26)),
            _solid("line", box(-0.2, -0.24, 0.2, 0.1)),
            _solid("wood", box(-0.13, -0.15, 0.13, 0.14)),
        ],
    ),
    "tomb": (
        gettext_noop("Tomb"),
        [_solid("shade", _COFFIN), _lines([(-0.24, 0), (0.2, 0)], [(-0.12, -0.1), (-0.12, 0.1)])],
    ),
}
