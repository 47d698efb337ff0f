"""The game's name for each id, and lookup of an id by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property

from basednd_common.core.translation import gettext_noop
from faxanadu.core.errors import FieldError, quoted


def _fold(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@dataclass(frozen=True)
class Table:
    """The names of one kind of thing, by id. A field may hold more ids than have names."""

    kind: str
    bits: int
    names: tuple[str, ...]
    aliases: Mapping[str, int] = field(default_factory=dict)

    @property
    def ids(self) -> range:
        return range(1 << self.bits)

    def is_defined(self, id: int) -> bool:
        return id < len(self.names)

    def name(self, id: int) -> str:
        return self.names[id] if self.is_defined(id) else f"Undefined {self.kind} {id}"

    def find(self, wanted: str | int, field: str) -> int:
        """Return the id for a name, in any case or spacing, or for a number."""
        if not isinstance(wanted, str):
            return self.checked(wanted, field)
        if wanted.strip() in map(str, self.ids):
            return int(wanted)
        if (folded := _fold(wanted)) in self._by_name:
            return self._by_name[folded]
        if close := get_close_matches(folded[:40], self._by_name, n=1, cutoff=0.7):
            hint = f"Did you mean {self.name(self._by_name[close[0]])}?"
        else:
            hint = f"Choose from {', '.join(self.names)}, or an id from 0 to {self.ids[-1]}."
        raise FieldError(f"there is no {self.kind} {quoted(wanted)}. {hint}", field)

    def checked(self, id: object, field: str) -> int:
        # False would pass for id 0, where the caller surely meant "none".
        if isinstance(id, bool) or not isinstance(id, int) or id not in self.ids:
            raise FieldError(f"expected an id from 0 to {self.ids[-1]}, not {quoted(id)}.", field)
        return int(id)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        spellings = {**{self.name(id): id for id in self.ids}, **self.aliases}
        return {_fold(name): id for name, id in spellings.items()}


TOWNS = Table(
    "town",
    3,
    ("Eolis", "Apolune", "Forepaw", "Mascon", "Victim", "Conflate", "Daybreak", "Dartmoor"),
)
REGIONS = ("Eolis", "Trunk", "Trunk", "Mist", "Mist", "Branch", "Branch", "Dartmoor")


@dataclass(frozen=True)
class Rank:
    """A title, with what a restart grants to its holder."""

    name: str
    experience: int
    gold: int
    wing_boots_timer: int


RANKS = (
    Rank("Novice", 0, 0, 40),
    Rank("Aspirant", 1000, 500, 40),
    Rank("Battler", 2200, 800, 40),
    Rank("Fighter", 3500, 1200, 40),
    Rank("Adept", 4800, 1600, 30),
    Rank("Chevalier", 6200, 2100, 30),
    Rank("Veteran", 8000, 2800, 30),
    Rank("Warrior", 10000, 3500, 30),
    Rank("Swordman", 12500, 4300, 20),
    Rank("Hero", 15000, 5200, 20),
    Rank("Soldier", 18000, 6200, 20),
    Rank("Myrmidon", 22000, 7500, 20),
    Rank("Champion", 26000, 9000, 10),
    Rank("Superhero", 30000, 10500, 10),
    Rank("Paladin", 35000, 13000, 10),
    Rank("Lord", 45000, 15000, 10),
)
TITLES = Table("title", 4, tuple(rank.name for rank in RANKS), {"Swordsman": 8})


@dataclass(frozen=True)
class Special:
    """A special item is a flag. `item_id` is the ordinary item of that name, which is useless."""

    parameter: str
    name: str
    effect: str
    item_id: int


SPECIALS = (
    Special("elfring", "Ring of Elf", gettext_noop("Opens doors in Eolis"), 0),
    Special("rubyring", "Ruby Ring", gettext_noop("Needed to push the rock"), 1),
    Special("dworfring", "Ring of Dworf", gettext_noop("Opens its own door"), 2),
    Special("demonring", "Demons Ring", gettext_noop("Opens its own door"), 3),
    Special("elixir", "Elixir", gettext_noop("Revives you once"), 18),
    Special("magicrod", "Magical Rod", gettext_noop("Magic does 50% more"), 10),
    Special("pendant", "Pendant", gettext_noop("Weakens your weapon"), 19),
    Special("blackonyx", "Black Onyx", gettext_noop("Lowers damage taken"), 20),
)
SPECIAL_ITEMS = Table(
    "special item",
    3,
    tuple(special.name for special in SPECIALS),
    {special.parameter: id for id, special in enumerate(SPECIALS)}
    | {"Ring of Dwarf": 2, "Black Onix": 7},
)

# In the order of `events`. The aliases are the original script's labels.
QUESTS = Table(
    "quest",
    3,
    (
        "Unused flag 1",
        "Unused flag 2",
        "Rock pushed",
        "Mattock won",
        "Wing Boots won",
        "Joker Spring",
        "Sky Spring",
        "Trunk Spring",
    ),
    {
        "Pushed rock": 2,
        "Killed Dworf": 3,
        "Killed Rock Vaulter": 4,
        "Activated Third Spring": 5,
        "Activated Second Spring": 6,
        "Activated First Spring": 7,
        "Spring of Trunk": 7,
    },
)
QUEST_MEANINGS = (
    gettext_noop("The game ignores it"),
    gettext_noop("The game ignores it"),
    gettext_noop("The way to Mascon is open"),
    gettext_noop("The game clears this on a restart"),
    gettext_noop("A boss's drop was picked up"),
    gettext_noop("Behind the Joker Key's door"),
    gettext_noop("The spring in the sky flows"),
    gettext_noop("The one that takes the Elixir"),
)
UNUSED_QUESTS = (0, 1)
ROCK = 2
SPRINGS = (5, 6, 7)

WEAPONS = Table("weapon", 2, ("Hand Dagger", "Long Sword", "Giant Blade", "Dragon Slayer"))
ARMORS = Table("armor", 2, ("Leather Armor", "Studded Mail", "Full Plate", "Battle Suit"))
SHIELDS = Table("shield", 2, ("Small Shield", "Large Shield", "Magic Shield", "Battle Helmet"))
# The game's order. The original script labels 1 as Fire and 2 as Thunder.
MAGICS = Table("magic", 3, ("Deluge", "Thunder", "Fire", "Death", "Tilte"))
ITEMS = Table(
    "item",
    5,
    (
        *("Ring of Elf", "Ruby Ring", "Ring of Dworf", "Demons Ring"),
        *("Key A", "Key K", "Key Q", "Key J", "Key Jo"),
        *("Mattock", "Rod", "Crystal", "Lamp", "Hour Glass", "Book", "Wing Boots"),
        *("Red Potion", "Black Potion", "Elixir", "Pendant", "Black Onix", "Fire Crystal"),
    ),
    {"Ace Key": 4, "King Key": 5, "Queen Key": 6, "Jack Key": 7, "Joker Key": 8, "Black Onyx": 20},
)
USABLE_ITEMS = (4, 5, 6, 7, 8, 9, 13, 15, 16)


@dataclass(frozen=True)
class Gear:
    """One kind of gear: a slot for the one in use, and a list for those carried.

    `pack` is also a word in messages.
    """

    slot: str
    pack: str
    table: Table
    count_bits: int
    capacity: int


GEAR = WEAPON, ARMOR, SHIELD, MAGIC, ITEM = (
    Gear("weapon", gettext_noop("weapons"), WEAPONS, 3, 4),
    Gear("armor", gettext_noop("armors"), ARMORS, 3, 4),
    Gear("shield", gettext_noop("shields"), SHIELDS, 3, 4),
    Gear("magic", gettext_noop("magics"), MAGICS, 3, 4),
    Gear("item", gettext_noop("items"), ITEMS, 4, 8),
)
