"""Finding a clear spot for each number, letter and note on a level's map."""

import math
from collections import Counter
from unicodedata import east_asian_width

from basednd_common.core.translation import gettext as _
from dungeons.core import geometry
from dungeons.core.maps.marks import Ink, Text
from dungeons.core.model import (
    SURFACE,
    Area,
    AreaKind,
    Cell,
    Feature,
    FeatureKind,
    Level,
    Link,
    LinkKind,
    Vertex,
)

_ROOM_SIZE, _PASSAGE_SIZE, _NOTE_SIZE = 0.9, 0.62, 0.6
_UNMARKED = {FeatureKind.DEAD_END, FeatureKind.GAS, FeatureKind.COLUMNS, FeatureKind.GALLERY}
# Less than the 12 of other features. Furnishings leave the middle of a room clear for its number.
_COSTS = {FeatureKind.LAKE: 3, FeatureKind.FURNISHING: 11}


def area_title(area: Area) -> str:
    titles = {
        AreaKind.ROOM: _("Room %(label)s"),
        AreaKind.CHAMBER: _("Chamber %(label)s"),
        AreaKind.CAVE: _("Cave %(label)s"),
        AreaKind.PASSAGE: _("Passage %(label)s"),
    }
    return titles[area.kind] % {"label": area.label}


def route(feature: Feature) -> str:
    if feature.leads_to == SURFACE:
        # Translators: Short labels on a map, beside stairs that lead to the surface.
        return _("Entrance") if feature.variant == "entrance" else _("out")
    # Translators: Short labels on a map, beside stairs or a chute. An area is such as "2-14".
    way = _("from %(area)s") if feature.kind is FeatureKind.ARRIVAL else _("to %(area)s")
    return feature.leads_to and way % {"area": feature.leads_to}


def _width(note: str) -> float:
    """An estimate, in squares. A Chinese or Japanese character is as wide as two letters."""
    return sum(2 if east_asian_width(char) == "W" else 1 for char in note) * _NOTE_SIZE * 0.55


class Labeller:
    def __init__(self, level: Level, links: list[Link], left: float, right: float) -> None:
        self.left, self.right = left, right
        self.floor = {cell for area in level.areas for cell in area.cells}
        # The penalty for putting text on each cell.
        self.cost: Counter[Cell] = Counter()
        for link in links:
            if link.kind is not LinkKind.OPENING:
                self.cost[link.start.cell] += 2
                self.cost[link.end.cell] += 2
        for area in level.areas:
            for feature in area.features:
                covered = [feature.cell] if feature.kind in _UNMARKED else feature.cells
                for cell in covered or [feature.cell]:
                    self.cost[cell] += _COSTS.get(feature.kind, 12)

    def name(self, area: Area) -> Text:
        """A room's number at its middle if that is clear; a passage's letter along its way."""
        x, y = geometry.centroid(area.cells)
        near = {
            (math.floor(x + dx), math.floor(y + dy)) for dx in (-0.4, 0.4) for dy in (-0.4, 0.4)
        }
        size = _ROOM_SIZE if area.is_room else _PASSAGE_SIZE
        if area.is_room and all(c in area.cells and self.cost[c] < 12 for c in near):
            cells, at = list(near), (x, y)
        else:
            best = min(
                area.cells,
                key=lambda c: self.cost[c] + math.hypot(c[0] + 0.5 - x, c[1] + 0.5 - y) / 2,
            )
            cells, at = [best], geometry.centre(best)
            if self.cost[best] >= _COSTS[FeatureKind.FURNISHING]:
                at, cells = self._beside(best, 1), []
        if len(area.cells) < 3:
            size = min(size, 0.58)
        for cell in cells:
            self.cost[cell] += 12
        return Text(at, area.label, size, halo=True)

    def note(self, feature: Feature) -> list[Text]:
        """A feature's mark in the key, and where it leads."""
        lines: list[tuple[str, Ink]] = [(feature.label, "secret"), (route(feature), "text")]
        lines = [line for line in lines if line[0]]
        if not lines:
            return []
        x, y = self._beside(feature.cell, max(_width(text) for text, _ink in lines))
        top = y - (len(lines) - 1) * _NOTE_SIZE / 2
        return [
            Text((x, top + row * _NOTE_SIZE), text, _NOTE_SIZE, ink, halo=True)
            for row, (text, ink) in enumerate(lines)
        ]

    def _beside(self, cell: Cell, width: float) -> Vertex:
        """Claim the clearest spot next to a cell for text of some width."""
        x, y = geometry.centre(cell)
        aside = 0.6 + width / 2
        spots = [(x + aside, y), (x - aside, y), (x, y + 1), (x, y - 1)]
        spots += [(x + dx * (aside - 0.3), y + dy) for dx in (1, -1) for dy in (1, -1)]

        def under(spot: Vertex) -> list[Cell]:
            first, last = (math.floor(spot[0] + side * (width / 2 - 0.1)) for side in (-1, 1))
            return [(column, math.floor(spot[1])) for column in range(first, last + 1)]

        def cost(spot: Vertex) -> float:
            crowding = sum(self.cost[c] + (c in self.floor) * 0.5 for c in under(spot))
            off_the_map = not self.left < spot[0] - width / 2 < self.right - width
            return 50 * off_the_map + crowding + (spot[0] != x and spot[1] != y) * 2

        best = min(spots, key=cost)
        for covered in under(best):
            self.cost[covered] += 12
        return best
