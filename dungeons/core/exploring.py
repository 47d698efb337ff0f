"""What a party has explored, and the map that they get for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from basednd_common.core.translation import gettext as _
from dungeons.core import geometry
from dungeons.core.model import (
    TRAPS,
    Area,
    DungeonError,
    DungeonMap,
    Exit,
    FeatureKind,
    LinkKind,
    Vertex,
)
from dungeons.core.players import door_id, entrance_area, feature_id, view_of
from dungeons.core.stretches import cut_to, stretches

T = TypeVar("T")

_CAN_BE_FOUND = TRAPS | {FeatureKind.TRAP_DOOR, FeatureKind.CEILING_TRAP_DOOR}


class Secret(NamedTuple):
    """A secret door, illusory wall, trap or trap door."""

    id: str
    kind: LinkKind | FeatureKind
    place: str  # Its wall, or its mark on the map if it has one.
    at: Vertex


@dataclass
class Exploration:
    """The game master's marks. The entrance is always revealed, and so is not among them."""

    revealed: dict[str, set[int]] = field(default_factory=dict)  # Stretches, from 1, by area id.
    found: set[str] = field(default_factory=set)  # The ids of secrets.
    cleared: set[str] = field(default_factory=set)  # The ids of areas.
    handouts: set[str] = field(default_factory=set)  # The ids of areas whose clue was given.
    # The stretches that were revealed before "All revealed" was ticked, by area id.
    explored: dict[str, set[int]] = field(default_factory=dict)
    recent: list[str] = field(default_factory=list)  # Areas with news for players, latest first.

    def stretches_shown(self, dungeon: DungeonMap, area: Area) -> set[int]:
        is_entrance = area.depth == dungeon.entrance.depth and dungeon.entrance.cell in area.cells
        return {1} if is_entrance else self.revealed.get(area.id, set())

    def mark(
        self,
        dungeon: DungeonMap,
        area: Area,
        *,
        revealed: bool | None = None,
        all_revealed: bool | None = None,
        stretches: dict[int, bool] | None = None,
        found: dict[str, bool] | None = None,
        cleared: bool | None = None,
        handout: bool | None = None,
    ) -> None:
        """Set the marks that are given, and leave the rest. Raises DungeonError."""
        was_hidden = not self.stretches_shown(dungeon, area)
        whole = {} if revealed is None else dict.fromkeys(stretch_numbers(area), revealed)
        if all_revealed is not None:
            whole = self._all_or_explored(area, all_revealed)
        self._reveal(dungeon, area, whole | (stretches or {}))
        for key, value in (found or {}).items():
            if key not in [secret.id for secret in secrets_in(area, dungeon.exits()[area.id])]:
                raise DungeonError(_("This area has no secret %(id)r.") % {"id": key})
            _set(self.found, key, value)
        if cleared is not None:
            _set(self.cleared, area.id, cleared)
        if handout and not area.clue:
            raise DungeonError(_("There is no clue scroll here to hand out."))
        if handout is not None:
            _set(self.handouts, area.id, handout)
        if handout or was_hidden:
            self.put_first(dungeon, area)

    def _reveal(self, dungeon: DungeonMap, area: Area, stretches: dict[int, bool]) -> None:
        for number, value in stretches.items():
            if number not in stretch_numbers(area):
                raise DungeonError(_("This area has no stretch %(number)s.") % {"number": number})
            if not value and area is entrance_area(dungeon):
                raise DungeonError(_("The entrance is always on the players’ map."))
            _set(self.revealed.setdefault(area.id, set()), number, value)

    def _all_or_explored(self, area: Area, ticked: bool) -> dict[int, bool]:
        """Unticking "All revealed" goes back to the stretches that were revealed before it."""
        numbers, shown = stretch_numbers(area), self.revealed.get(area.id, set())
        if ticked == (len(shown) == len(numbers)):
            return {}
        if ticked:
            self.explored[area.id] = set(shown)
            return dict.fromkeys(numbers, True)
        explored = self.explored.pop(area.id, set())
        return {number: number in explored for number in numbers}

    def put_first(self, dungeon: DungeonMap, area: Area) -> None:
        if self.stretches_shown(dungeon, area):
            self.recent = [area.id, *(other for other in self.recent if other != area.id)]

    def take_back_changed(self, before: DungeonMap, after: DungeonMap) -> list[str]:
        """Forget the handouts whose scroll an edit changed, and return those that players had.

        The mark would otherwise show them the area's next clue at once.
        """
        pairs = zip(before.areas(), after.areas(), strict=True)
        changed = {old.id for old, new in pairs if old.clue != new.clue}
        given = [area.id for area in self.clues_given(before) if area.id in changed]
        self.handouts -= changed
        return given

    def newest_first(self, areas: Iterable[Area]) -> list[Area]:
        places = {area_id: place for place, area_id in enumerate(self.recent)}
        return sorted(areas, key=lambda area: places.get(area.id, len(places)))

    def view(self, dungeon: DungeonMap) -> DungeonMap:
        """The players' map: what is revealed, its visible doors, and the secrets found in it."""
        areas, openings = [], []
        for area in dungeon.areas():
            if numbers := self.stretches_shown(dungeon, area):
                parts = stretches(area)
                part, onward = cut_to(area, set().union(*(parts[n - 1] for n in numbers)))
                areas.append(part)
                openings += onward
        view = view_of(dungeon, areas, self.found)
        view.links += openings
        # The size of the sheet would tell how much is left.
        _left, _top, right, bottom = geometry.bounds(c for one in view.areas() for c in one.cells)
        view.sheet = int(right) + 2, int(bottom) + 2
        return view

    def clues_given(self, dungeon: DungeonMap) -> list[Area]:
        """The revealed areas whose clue the players have."""
        given = (area for area in dungeon.areas() if area.id in self.handouts and area.clue)
        return [room for room in given if self.stretches_shown(dungeon, room)]


def stretch_numbers(area: Area) -> range:
    return range(1, len(stretches(area)) + 1)


def secrets_in(area: Area, exits: Iterable[Exit]) -> list[Secret]:
    doors = [
        Secret(door_id(way.link), way.link.kind, way.wall, geometry.middle(way.link.span))
        for way in exits
        if way.link.secret and way.link.in_wall
    ]
    return doors + [
        Secret(feature_id(area, one), one.kind, one.label, geometry.centre(one.cell))
        for one in area.features
        if one.kind in _CAN_BE_FOUND
    ]


def _set(marks: set[T], key: T, value: bool) -> None:
    if value:
        marks.add(key)
    else:
        marks.discard(key)
