"""The public class, which is a dungeon with how it was rolled, and a game master's notes on it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dungeons.core.dice import Roll
from dungeons.core.model import COMPASS, DungeonError, DungeonMap, Json
from dungeons.core.players import players_view
from dungeons.core.stocking.stock import Encounter, Sparse

# Saved dungeons are stored in this format, so every later release must read it.
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Adventure:
    theme: str
    hook: str
    villain: str  # Such as "the Last Castellan".
    finale: str  # An area's id.


@dataclass(slots=True)
class Dungeon(DungeonMap):
    """What `generate` returns.

    `seed`, `options`, `for_players`, `to_dict` and `from_dict` are public. Other programs read
    the rest through `to_dict`, whose form is versioned.
    """

    seed: int | None = None  # None in the players' view, since a seed gives everything away.
    options: Json = field(default_factory=dict)  # The other arguments that `generate` was given.
    checks: int = 0  # Periodic checks made.
    wandering: Sparse[dict[int, tuple[Encounter, ...]]] = field(default_factory=dict)  # By depth.
    adventure: Sparse[Adventure | None] = None
    hook: Sparse[str] = ""  # A game master's own, in a dungeon that is no adventure.
    log: list[Roll] = field(default_factory=list)

    def stocking_depth(self, depth: int) -> int:
        """The dungeon level whose monsters and treasure a level has."""
        first_level: int = self.options.get("first_level", 1)
        return first_level + depth - 1

    def for_players(self) -> "Dungeon":
        """A copy with no traps, contents or secret doors, nor what lies only beyond them."""
        seen = players_view(self)
        return Dungeon(seen.sheet, seen.entrance, seen.levels, seen.links)

    def to_dict(self) -> Json:
        """Everything, as plain JSON values."""
        return {"format": FORMAT, **_json_form().dump_python(self, mode="json", by_alias=True)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Dungeon":
        """The dungeon that `to_dict` wrote, or the json export."""
        if not isinstance(data, Mapping) or "format" not in data:
            raise DungeonError("This is not a dungeon: it names no format.")
        if data["format"] != FORMAT:
            raise DungeonError(f"This release reads dungeons of format {FORMAT} only.")
        try:
            dungeon = _json_form().validate_python(dict(data))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            fault = "missing" if first["type"] == "missing" else "not valid"
            raise DungeonError(f"This dungeon is damaged: {place!r} is {fault}.") from error
        if faults := list(_faults(dungeon)):
            raise DungeonError(f"This dungeon is damaged: {faults[0]}.")
        return dungeon


@cache
def _json_form() -> TypeAdapter[Dungeon]:
    return TypeAdapter(Dungeon)


def _faults(dungeon: Dungeon) -> Iterator[str]:
    """Check that the entrance and the links are in areas, as all other code assumes."""
    owners = {(area.depth, *cell): area.id for area in dungeon.areas() for cell in area.cells}
    if dungeon.entrance not in owners or dungeon.entrance.depth != dungeon.levels[0].depth:
        yield "the entrance is in no area of the first level"
    if dungeon.adventure and dungeon.adventure.finale not in owners.values():
        yield "the finale is in no area"
    for link in dungeon.links:
        joined = owners.get(link.start) == link.start_area and link.end_area in (
            owners.get(link.end),
            "",
        )
        if not joined or (link.in_wall and link.heading not in COMPASS):
            yield f"a link does not join {link.start_area} to {link.end_area}"


@dataclass(frozen=True, slots=True)
class Notes:
    """`read_aloud` and `private` hold plain text by area id."""

    title: str = ""
    read_aloud: Mapping[str, str] = field(default_factory=dict)
    private: Mapping[str, str] = field(default_factory=dict)

    def for_players(self, players_view: Dungeon) -> "Notes":
        """Keep the title, and the read-aloud text of the areas that the players' map shows."""
        shown = {area.id for area in players_view.areas()}
        return Notes(
            self.title, {key: text for key, text in self.read_aloud.items() if key in shown}
        )

    def by_area(self) -> dict[str, dict[str, str]]:
        return {
            key: {"read_aloud": self.read_aloud.get(key, ""), "private": self.private.get(key, "")}
            for key in sorted({*self.read_aloud, *self.private})
        }
