"""The values that a mantra stores, checked against the size of their fields."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from faxanadu.core import layout
from faxanadu.core.errors import FieldError, quoted
from faxanadu.core.names import GEAR, QUESTS, RANKS, SPECIAL_ITEMS, SPECIALS, TITLES, TOWNS, Gear

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Hero:
    """The data of a GameState, in a module of its own so that the report can import it."""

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
            ids = bounded_list(self.carried(gear), gear.pack, gear.capacity)
            clean[gear.pack] = tuple(gear.table.checked(id, gear.pack) for id in ids)
        for name, value in clean.items():
            object.__setattr__(self, name, value)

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


def bounded_list(values: Iterable[T], field: str, most: int) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise FieldError(f"expected a list, not {quoted(values)}.", field)
    if len(listed := tuple(islice(values, most + 1))) > most:
        raise FieldError(f"the list holds at most {most} entries.", field)
    return listed


def _checked_events(events: Iterable[object]) -> tuple[bool, ...]:
    flags = bounded_list(events, "events", len(QUESTS.ids))
    if len(flags) != len(QUESTS.ids) or any(flag not in (0, 1) for flag in flags):
        raise FieldError("expected a list of eight values, each 0 or 1.", "events")
    return tuple(map(bool, flags))
