"""GameState, and the `encode` and `decode` functions with the original script's signatures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from faxanadu.core import alphabet, layout, report
from faxanadu.core.hero import Hero, bounded_list
from faxanadu.core.names import GEAR, QUESTS, SPECIAL_ITEMS, SPECIALS, TITLES, TOWNS, Gear, Table

Name = str | int
_SPECIAL_FIELDS = [special.parameter for special in SPECIALS]


@dataclass(frozen=True, kw_only=True)
class GameState(Hero):
    """Everything a mantra stores, under the original script's names. The default is a new game.

    Two states are equal when the game would load the same thing, whatever `tag` and
    `password` they came with. `str(state)` is the readable report.
    """

    @classmethod
    def from_names(
        cls,
        *,
        town: Name = "Eolis",
        title: Name = "Novice",
        special: Iterable[Name] = (),
        quests: Iterable[Name] = (),
        weapon: Name | None = None,
        armor: Name | None = "Leather Armor",
        shield: Name | None = None,
        magic: Name | None = None,
        item: Name | None = None,
        weapons: Iterable[Name] = (),
        armors: Iterable[Name] = (),
        shields: Iterable[Name] = (),
        magics: Iterable[Name] = (),
        items: Iterable[Name] = (),
    ) -> GameState:
        """Build a state from names or ids. What is left out is as in a new game."""
        values: dict[str, Any] = {
            "town": TOWNS.find(town, "town"),
            "title": TITLES.find(title, "title"),
            **dict(zip(_SPECIAL_FIELDS, _flags(SPECIAL_ITEMS, special, "special"), strict=True)),
            "events": _flags(QUESTS, quests, "quests"),
        }
        for gear, name in zip(GEAR, (weapon, armor, shield, magic, item), strict=True):
            values[gear.slot] = _find_in_use(gear, name)
        for gear, names in zip(GEAR, (weapons, armors, shields, magics, items), strict=True):
            listed = bounded_list(names, gear.pack, gear.capacity)
            values[gear.pack] = [gear.table.find(name, gear.pack) for name in listed]
        return GameState(**values)

    def __str__(self) -> str:
        return report.as_text(self)


def encode(
    town: int,
    title: int,
    elfring: object,
    rubyring: object,
    dworfring: object,
    demonring: object,
    elixir: object,
    magicrod: object,
    pendant: object,
    blackonyx: object,
    events: Sequence[int],
    weapon: int | None,
    armor: int | None,
    shield: int | None,
    magic: int | None,
    item: int | None,
    weapons: Sequence[int],
    armors: Sequence[int],
    shields: Sequence[int],
    magics: Sequence[int],
    items: Sequence[int],
) -> str:
    """Return the mantra for a state, or raise FieldError naming the value that does not fit."""
    # The parameters have the names of the state's fields.
    return GameState(**locals()).mantra


def decode(password: str, tag: str = "") -> GameState:
    """Return the state the game would load, or raise MantraError naming the broken rule.

    Spaces and line breaks are ignored. `tag` is a caption for the report.
    """
    mantra = alphabet.strip_spacing(password)
    fields = layout.read(mantra)
    values: dict[str, Any] = {
        "town": fields["town"].values[0],
        "title": fields["title"].values[0],
        **dict(zip(_SPECIAL_FIELDS, fields["special"].values, strict=True)),
        "events": fields["quests"].values,
    }
    for gear in GEAR:
        values[gear.slot] = next(iter(fields[gear.slot].values), None)
        values[gear.pack] = fields[gear.pack].values
    state = GameState(**values, tag=tag)
    object.__setattr__(state, "_password", mantra)
    return state


def _flags(table: Table, names: Iterable[Name], field: str) -> list[bool]:
    chosen = {table.find(name, field) for name in bounded_list(names, field, len(table.ids))}
    return [id in chosen for id in table.ids]


def _find_in_use(gear: Gear, name: Name | None) -> int | None:
    if name is None or (isinstance(name, str) and name.strip().casefold() in ("", "none")):
        return None
    return gear.table.find(name, gear.slot)
