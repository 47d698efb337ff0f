"""GameState, and the `encode` and `decode` functions with the original script's signatures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self, TypeVar

from faxanadu.core import alphabet, layout
from faxanadu.core.errors import FieldError, quoted
from faxanadu.core.names import (
    GEAR,
    QUESTS,
    RANKS,
    SPECIAL_ITEMS,
    SPECIALS,
    TITLES,
    TOWNS,
    Gear,
    Table,
)

T = TypeVar("T")

Name = str | int
_SPECIAL_FIELDS = [special.parameter for special in SPECIALS]


@dataclass(frozen=True, kw_only=True)
class GameState:
    """Everything a mantra stores, under the original script's names. The default is a new game.

    Two states are equal when the game would load the same thing, whatever `tag` and
    `password` they came with. `str(state)` is the readable report.
    """

    town: int = 0
    title: int = 0
    elfring: bool = False
    rubyring: bool = False
    dworfring: bool = False
    demonring: bool = False
    elixir: bool = False
    magicrod: bool = False
    pendant: bool = False
    blackonyx: bool = False
    events: tuple[bool, ...] = (False,) * 8
    weapon: int | None = None
    armor: int | None = 0
    shield: int | None = None
    magic: int | None = None
    item: int | None = None
    weapons: tuple[int, ...] = ()
    armors: tuple[int, ...] = ()
    shields: tuple[int, ...] = ()
    magics: tuple[int, ...] = ()
    items: tuple[int, ...] = ()
    tag: str = field(default="", compare=False)
    # Not an argument, so that dataclasses.replace() cannot carry it over to another state.
    _password: str = field(default="", init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        clean: dict[str, object] = {
            "town": TOWNS.checked(self.town, "town"),
            "title": TITLES.checked(self.title, "title"),
            "events": _checked_events(self.events),
        }
        for special in SPECIALS:
            clean[special.parameter] = bool(getattr(self, special.parameter))
        for gear in GEAR:
            if (id := self.equipped(gear)) is not None:
                clean[gear.slot] = gear.table.checked(id, gear.slot)
            ids = _bounded_list(self.carried(gear), gear.pack, gear.capacity)
            clean[gear.pack] = tuple(gear.table.checked(id, gear.pack) for id in ids)
        for name, value in clean.items():
            object.__setattr__(self, name, value)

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
    ) -> Self:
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
            listed = _bounded_list(names, gear.pack, gear.capacity)
            values[gear.pack] = [gear.table.find(name, gear.pack) for name in listed]
        return cls(**values)

    def __str__(self) -> str:
        from faxanadu.core.report import as_text  # That module imports this one.

        return as_text(self)

    @property
    def mantra(self) -> str:
        """The mantra a guru would give for this state."""
        equipped, carried = map(self.equipped, GEAR), map(self.carried, GEAR)
        return layout.write(self.town, self.title, self.special + self.events, equipped, carried)

    @property
    def password(self) -> str:
        """The mantra this state was read from, which may be shorter or longer than `mantra`."""
        return self._password or self.mantra

    @property
    def gold(self) -> int:
        return RANKS[self.title].gold

    @property
    def experience(self) -> int:
        return RANKS[self.title].experience

    @property
    def special(self) -> tuple[bool, ...]:
        """The eight special-item flags, from `elfring` to `blackonyx`."""
        return tuple(getattr(self, special.parameter) for special in SPECIALS)

    def as_args(self) -> list[Any]:
        """The 21 arguments of `encode`, in its order."""
        return [
            self.town,
            self.title,
            *map(int, self.special),
            list(map(int, self.events)),
            *(self.equipped(gear) for gear in GEAR),
            *(list(self.carried(gear)) for gear in GEAR),
        ]

    def to_dict(self) -> dict[str, Any]:
        """The state by name, ready for JSON: `GameState.from_names(**state.to_dict())`."""
        named: dict[str, Any] = {
            "town": TOWNS.name(self.town),
            "title": TITLES.name(self.title),
            "special": [SPECIAL_ITEMS.name(id) for id, on in enumerate(self.special) if on],
            "quests": [QUESTS.name(id) for id, on in enumerate(self.events) if on],
        }
        for gear in GEAR:
            id = self.equipped(gear)
            named[gear.slot] = None if id is None else gear.table.name(id)
        for gear in GEAR:
            named[gear.pack] = [gear.table.name(id) for id in self.carried(gear)]
        return named

    def equipped(self, gear: Gear) -> int | None:
        id: int | None = getattr(self, gear.slot)
        return id

    def carried(self, gear: Gear) -> tuple[int, ...]:
        ids: tuple[int, ...] = getattr(self, gear.pack)
        return ids

    def owned(self, gear: Gear) -> tuple[int, ...]:
        id = self.equipped(gear)
        return self.carried(gear) if id is None else (id, *self.carried(gear))


def _bounded_list(values: Iterable[T], field: str, most: int) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise FieldError(f"expected a list, not {quoted(values)}.", field)
    if len(listed := tuple(islice(values, most + 1))) > most:
        raise FieldError(f"the list holds at most {most} entries.", field)
    return listed


def _checked_events(events: Iterable[object]) -> tuple[bool, ...]:
    flags = _bounded_list(events, "events", len(QUESTS.ids))
    if len(flags) != len(QUESTS.ids) or any(flag not in (0, 1) for flag in flags):
        raise FieldError("expected a list of eight values, each 0 or 1.", "events")
    return tuple(map(bool, flags))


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
    chosen = {table.find(name, field) for name in _bounded_list(names, field, len(table.ids))}
    return [id in chosen for id in table.ids]


def _find_in_use(gear: Gear, name: Name | None) -> int | None:
    if name is None or (isinstance(name, str) and name.strip().casefold() in ("", "none")):
        return None
    return gear.table.find(name, gear.slot)
