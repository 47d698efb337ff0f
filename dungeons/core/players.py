"""The players' view of a dungeon.

It is built up from what may be shown, so a field added to the model stays out until named here.
"""

from collections.abc import Container
from dataclasses import replace
from itertools import groupby

from dungeons.core import geometry
from dungeons.core.maps.furniture import FURNITURE
from dungeons.core.model import (
    COMPASS,
    SURFACE,
    Area,
    DungeonMap,
    Exit,
    Feature,
    FeatureKind,
    Level,
    Link,
    LinkKind,
)

VISIBLE_FEATURES = frozenset(
    {
        FeatureKind.STAIRS_UP,
        FeatureKind.STAIRS_DOWN,
        FeatureKind.CHIMNEY,
        FeatureKind.COLUMNS,
        FeatureKind.GALLERY,
        FeatureKind.STREAM,
        FeatureKind.RIVER,
        FeatureKind.CHASM,
        FeatureKind.BRIDGE,
        FeatureKind.BOAT,
        FeatureKind.POOL,
        FeatureKind.LAKE,
        FeatureKind.WELL,
        FeatureKind.SHAFT,
        FeatureKind.RUBBLE,
        FeatureKind.FURNISHING,
    }
)
_PLAIN_VARIANTS = frozenset({"entrance", "near bank", "far bank", *FURNITURE})
# Just under the layout's own margin, so that rounding loses none of a room's floor.
_FLOOR_MARGIN = 0.009


def players_view(dungeon: DungeonMap) -> DungeonMap:
    """All that a party would map without finding anything secret."""
    exits, first = dungeon.exits(), entrance_area(dungeon)
    seen, queue = {first.id}, [first.id]
    for area_id in queue:
        for way in exits[area_id]:
            if way.usable and not way.link.secret and way.to in exits and way.to not in seen:
                seen.add(way.to)
                queue.append(way.to)
    return view_of(dungeon, [area for area in dungeon.areas() if area.id in seen])


def entrance_area(dungeon: DungeonMap) -> Area:
    return next(area for area in dungeon.levels[0].areas if dungeon.entrance.cell in area.cells)


def view_of(dungeon: DungeonMap, areas: list[Area], found: Container[str] = ()) -> DungeonMap:
    """The given areas, or parts of areas, with the secrets whose ids are in `found`."""
    cells = {(area.depth, *cell) for area in areas for cell in area.cells}
    features = {
        (area.depth, *feature.cell, feature.leads_to)
        for area in areas
        for feature in area.features
        if _is_seen(area, feature, found)
    }
    links = []
    for link in dungeon.links:
        if not link.in_wall:
            if {(*link.start, link.end_area), (*link.end, link.start_area)} <= features:
                links.append(_between_known_ends(link))
        elif link.secret and door_id(link) not in found:
            continue
        elif link.start in cells and link.end in cells:
            links.append(_between_known_ends(link))
        elif link.start in cells:
            links.append(_without_far_end(link))
        elif link.end in cells and not link.one_way:
            links.append(_without_far_end(_reversed(link)))
    # The order and direction in which links were dug would tell of other ways into an area.
    links.sort(key=lambda link: (link.start, link.end))
    view = DungeonMap(dungeon.sheet, dungeon.entrance, [], links)
    for depth, on_level in groupby(areas, key=lambda area: area.depth):
        view.levels.append(Level(depth, [seen_area(area, found) for area in on_level]))
    exits = view.exits()
    for area in view.areas():
        _fit_to_exits(area, exits[area.id])
    return view


def door_id(link: Link) -> str:
    """Ids are stored, so they are made of places, which no edit changes."""
    return "-".join(map(str, ("door", *link.start, COMPASS[link.heading])))


def feature_id(area: Area, feature: Feature) -> str:
    return "-".join(map(str, (*feature.kind.split(), area.depth, *feature.cell)))


def _is_seen(area: Area, feature: Feature, found: Container[str]) -> bool:
    return feature.kind in VISIBLE_FEATURES or feature_id(area, feature) in found


def _reversed(link: Link) -> Link:
    near, far = link.recess
    ends = link.end, link.start, link.end_area, link.start_area
    return Link(link.kind, *ends, span=link.span, recess=(far, near))


def _between_known_ends(link: Link) -> Link:
    return seen_link(link if link.start < link.end else _reversed(link))


def _without_far_end(link: Link) -> Link:
    return replace(seen_link(link), end_area="", recess=(link.recess[0], 0))


def _fit_to_exits(area: Area, shown: list[Exit]) -> None:
    if area.is_room:
        # A curved room has an extra cell for each doorway, secret or not, so start from its shape.
        floor = geometry.cells_within(area.outline[0], _FLOOR_MARGIN)
        area.cells = sorted({*floor, *(way.here.cell for way in shown)})
    destinations = {way.here.cell: way.to for way in shown if not way.link.in_wall}
    for feature in area.features:
        feature.leads_to = destinations.get(feature.cell, feature.leads_to)


def seen_area(area: Area, found: Container[str] = ()) -> Area:
    """An area as it looks to someone standing in it."""
    return Area(
        id=area.id,
        kind=area.kind,
        depth=area.depth,
        cells=list(area.cells),
        outline=[list(ring) for ring in area.outline],
        shape=area.shape,
        size=area.size,
        widths=list(area.widths),
        features=[_feature(one) for one in area.features if _is_seen(area, one, found)],
    )


def _feature(feature: Feature) -> Feature:
    # A pool that leads to the surface does so by magic.
    way_out = feature.leads_to == SURFACE and feature.kind is not FeatureKind.POOL
    return Feature(
        kind=FeatureKind.PIT if feature.kind is FeatureKind.SECRET_DOOR_PIT else feature.kind,
        cell=feature.cell,
        leads_to=SURFACE if way_out else "",
        facing=feature.facing,
        cells=list(feature.cells),
        outline=list(feature.outline),
        variant=feature.variant if feature.variant in _PLAIN_VARIANTS else "",
    )


def seen_link(link: Link) -> Link:
    """A one-way door looks like any other."""
    kind = LinkKind.DOOR if link.kind is LinkKind.ONE_WAY_DOOR else link.kind
    ends = link.start, link.end, link.start_area, link.end_area
    return Link(kind, *ends, span=sorted(link.span), recess=link.recess)
