"""Builds a level's map as a list of marks, which svg.py and raster.py both draw."""

import math
from collections.abc import Callable
from itertools import pairwise

from basednd_common.core.translation import gettext as _
from dungeons.core import geometry
from dungeons.core.geometry import NORTH, box
from dungeons.core.key.entries import is_keyed
from dungeons.core.maps import symbols
from dungeons.core.maps.furniture import FURNITURE
from dungeons.core.maps.labels import Labeller, area_title, route
from dungeons.core.maps.marks import Drawing, Floor, Hatching, Hotspot, Mark, Shape, Text
from dungeons.core.maps.symbols import WALL, Symbol
from dungeons.core.maps.walls import Structure, structure
from dungeons.core.model import (
    FEET_PER_SQUARE,
    SURFACE,
    Area,
    AreaKind,
    DungeonMap,
    FeatureKind,
    Level,
    Link,
    LinkKind,
    Ring,
)

# In whole squares, so that a picture's grid starts at its corner.
_MARGIN, _HEADING, _NARROWEST_PAGE, _NARROWEST_MAP = 2, 3, 24, 16
_LEGEND_COLUMN, _LEGEND_ROW = 7.2, 1.3
_BUILT = (AreaKind.ROOM, AreaKind.CHAMBER)


def wall_links(dungeon: DungeonMap, depth: int) -> list[Link]:
    return [link for link in dungeon.links if link.start.depth == depth and link.in_wall]


def key_href(area: Area) -> str:
    return f"#{area.anchor}" if is_keyed(area) else ""


def draw_levels(
    dungeon: DungeonMap, depth: int | None, square: int = FEET_PER_SQUARE
) -> list[Drawing]:
    levels = dungeon.levels if depth is None else [dungeon.level(depth)]
    return [_draw_page(level, wall_links(dungeon, level.depth), square) for level in levels]


def _draw_page(level: Level, links: list[Link], square: int) -> Drawing:
    """The map in a frame, with heading, scale and legend."""
    title, left, top, width, height, marks = draw_map(level, links, square, _NARROWEST_PAGE)
    right, bottom = left + width, top + height
    legend, legend_height = _legend(level, links, left, right, bottom)
    marks += [
        Shape([[*box(left, top, right, bottom), (left, top)]], width=0.08, square_ends=True),
        Text((left, top - 1.1), title, 1.3, centred=False),
        *_scale_and_compass(right, top - 1.1, square),
        *legend,
    ]
    height += _HEADING + math.ceil(legend_height)
    return Drawing(title, left - 1, top - _HEADING, width + 2, height, marks)


def draw_map(
    level: Level,
    links: list[Link],
    square: int = FEET_PER_SQUARE,
    narrowest: int = _NARROWEST_MAP,
    href: Callable[[Area], str] = key_href,
) -> Drawing:
    """The map with its labels, cropped to what it shows. `href` gives each area's link."""
    built = structure(level, links)
    left, top, right, bottom = geometry.bounds(point for ring in built.floors for point in ring)
    spare = max(_MARGIN, math.ceil((narrowest - (right - left)) / 2))
    left, right = math.floor(left) - spare, math.ceil(right) + spare
    top, bottom = math.floor(top) - _MARGIN, math.ceil(bottom) + _MARGIN
    marks: list[Mark] = [
        Shape([box(left, top, right, bottom)], "rock", None),
        *ground(level, links, built, square),
        *_labels(level, Labeller(level, links, left, right), href),
    ]
    return Drawing(level_title(level), left, top, right - left, bottom - top, marks)


def draw_legend(level: Level, links: list[Link]) -> Drawing:
    """The scale and legend alone, to set beside `draw_map`. The map zooms, so it has no bar."""
    width = 2 * _LEGEND_COLUMN + 2
    legend, height = _legend(level, links, 0, width, 0)
    scale = Text((0.1, -0.2), _("1 square = 10 ft. North is up."), 0.55, centred=False)
    return Drawing(_("Legend"), -0.5, -1.1, width + 0.5, height + 1.1, [scale, *legend])


def level_title(level: Level) -> str:
    # Translators: A floor of a dungeon, not a spell's level.
    return _("Level %(depth)s") % {"depth": level.depth}


def ground(level: Level, links: list[Link], built: Structure, square: int) -> list[Mark]:
    """Rock, floors, walls and symbols: everything but the labels."""
    left, top, right, bottom = geometry.bounds(point for ring in built.floors for point in ring)
    grid: list[Ring] = [[(x, top), (x, bottom)] for x in _grid_lines(left, right, square)]
    grid += [[(left, y), (right, y)] for y in _grid_lines(top, bottom, square)]
    shadows = [geometry.placed(wall, (0.1, 0.1)) for wall in built.straight + built.curved]
    features = [feature for area in level.areas for feature in area.features]
    gas = [geometry.box_around([c]) for f in features if f.kind is FeatureKind.GAS for c in f.cells]
    on_floor = [
        Shape(gas, "shade", None),
        Shape(shadows, stroke="shade", width=0.24, square_ends=True),
        Shape(grid, stroke="grid", width=0.035 * square / FEET_PER_SQUARE),
        *(shape for feature in features for shape in symbols.water_or_chasm(feature)),
    ]
    doors: Symbol = []
    # Jambs show where a chamber ends and its passage begins.
    chambers = {area.id for area in level.areas if area.kind in _BUILT}
    for link in links:
        if link.kind is LinkKind.OPENING and chambers.isdisjoint((link.start_area, link.end_area)):
            continue
        symbol = symbols.link_symbol(link.kind, math.dist(*link.span))
        doors += symbols.moved_symbol(symbol, geometry.middle(link.span), link.heading)
    onward = [link for link in links if link.kind is LinkKind.OPENING and not link.end_area]
    return [
        Hatching(built.floors, 0.62),
        *(shape for link in onward for shape in symbols.unexplored(link)),
        Floor(built.floors, on_floor),
        *(mark for feature in features for mark in symbols.feature_symbol(feature)),
        Shape(built.straight, width=WALL, square_ends=True),
        Shape(built.curved, width=WALL),
        *doors,
    ]


def _grid_lines(start: float, end: float, square: int) -> list[float]:
    lines = FEET_PER_SQUARE / square
    return [number / lines for number in range(math.ceil(start * lines), math.ceil(end * lines))]


def _labels(level: Level, labeller: Labeller, href: Callable[[Area], str]) -> list[Mark]:
    marks: list[Mark] = []
    for area in level.areas:
        title, name = area_title(area), labeller.name(area)
        marks.append(Hotspot([name], area.outline, title, href(area), "map-area", f"map-{area.id}"))
    for area in level.areas:
        for feature in area.features:
            note: Symbol = [*labeller.note(feature)]
            if feature.leads_to in ("", SURFACE):
                marks += note
            else:
                title = f"{_(symbols.FEATURE_NAMES[feature.kind])}, {route(feature)}"
                region = [geometry.box_around(feature.cells or [feature.cell])]
                marks.append(Hotspot(note, region, title, f"#map-{feature.leads_to}", "map-way"))
    return marks


def _scale_and_compass(right: float, y: float, square: int) -> Symbol:
    start = right - 8
    edges = _grid_lines(start, start + 5.1, square)
    bar = [box(west, y + 0.2, east, y + 0.5) for west, east in pairwise(edges)]
    tip, tail = (right - 0.5, y - 0.8), (right - 0.5, y + 0.35)
    return [
        Text((start + 2.5, y - 0.35), _("1 square = %(feet)s ft") % {"feet": square}, 0.55),
        Shape(bar[::2], "line", width=0.04),
        Shape(bar[1::2], "paper", width=0.04),
        Shape([[tip, tail, (right - 0.9, y + 0.7)]], "line", width=0.04),
        Shape([[tip, (right - 0.1, y + 0.7), tail]], "paper", width=0.04),
        # Translators: North, as one character beside a map's compass arrow.
        Text((right - 1.45, y), _("N"), 0.7),
    ]


def _legend(
    level: Level, links: list[Link], left: float, right: float, top: float
) -> tuple[Symbol, float]:
    """Only the symbols in use, so a players' map does not even name what it leaves out."""
    link_kinds = {link.kind for link in links}
    features = [feature for area in level.areas for feature in area.features]
    kinds = {feature.kind for feature in features}
    furnished = {feature.variant for feature in features if feature.kind is FeatureKind.FURNISHING}
    entries = {
        name: symbols.link_symbol(kind)
        for kind, name in symbols.LINK_NAMES.items()
        if kind in link_kinds
    }
    entries |= {
        name: symbols.sample(kind) for kind, name in symbols.FEATURE_NAMES.items() if kind in kinds
    }
    entries |= {name: [*shapes] for key, (name, shapes) in FURNITURE.items() if key in furnished}
    columns = int((right - left) // _LEGEND_COLUMN)
    marks: Symbol = []
    for index, (name, symbol) in enumerate(entries.items()):
        row, column = divmod(index, columns)
        x, y = left + 0.6 + column * (right - left) / columns, top + 1.1 + row * _LEGEND_ROW
        marks += symbols.moved_symbol(symbol, (x, y), NORTH)
        marks.append(Text((x + 0.9, y), _(name), 0.55, centred=False))
    return marks, 0.8 + math.ceil(len(entries) / columns) * _LEGEND_ROW
