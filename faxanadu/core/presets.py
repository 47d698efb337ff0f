"""Ready-made heroes: a new game, one for each town, and one with everything."""

from typing import Any

from basednd_common.core.translation import gettext_noop
from faxanadu.core.errors import FieldError, quoted
from faxanadu.core.names import GEAR
from faxanadu.core.state import GameState

# What the hero has gained on reaching each town. None of them takes the Pendant.
_GAINS: dict[str, dict[str, Any]] = {
    "Eolis": {
        "special": ["Ring of Elf"],
        "weapon": "Hand Dagger",
        "magic": "Deluge",
        "items": ["Key J", "Red Potion"],
    },
    "Apolune": {"title": "Aspirant", "shield": "Small Shield"},
    "Forepaw": {
        "title": "Fighter",
        "weapon": "Long Sword",
        "armor": "Studded Mail",
        "items": ["Key J", "Key Q", "Wing Boots", "Red Potion", "Red Potion"],
    },
    "Mascon": {
        "title": "Veteran",
        "special": ["Ruby Ring"],
        "quests": ["Trunk Spring", "Sky Spring", "Joker Spring", "Rock pushed", "Wing Boots won"],
        "shield": "Large Shield",
        "magic": "Thunder",
        "items": ["Key Q", "Key K", "Red Potion", "Red Potion"],
    },
    "Victim": {"title": "Swordman", "armor": "Full Plate", "magic": "Fire"},
    "Conflate": {
        "title": "Soldier",
        "special": ["Black Onyx"],
        "shield": "Magic Shield",
        "magic": "Death",
        "items": ["Key K", "Key K", "Wing Boots", "Red Potion", "Red Potion"],
    },
    "Daybreak": {
        "title": "Champion",
        "special": ["Ring of Dworf", "Magical Rod"],
        "weapon": "Giant Blade",
        "armors": ["Battle Suit"],
        "shields": ["Battle Helmet"],
    },
    "Dartmoor": {
        "title": "Paladin",
        "special": ["Demons Ring", "Elixir"],
        "weapon": "Dragon Slayer",
        "armor": "Battle Suit",
        "shield": "Battle Helmet",
        "magic": "Tilte",
    },
}


def _after_gains(hero: GameState, town: str, gains: dict[str, Any]) -> GameState:
    before = hero.to_dict()
    after = before | gains | {"town": town}
    for flags in ("special", "quests"):
        after[flags] = before[flags] + gains.get(flags, [])
    for gear in GEAR[:-1]:  # items get used up, but replaced gear goes into the pack
        owned = [*before[gear.pack], before[gear.slot], *gains.get(gear.pack, [])]
        after[gear.pack] = [name for name in owned if name not in (None, after[gear.slot])]
    return GameState.from_names(**after)


def _presets() -> dict[str, GameState]:
    hero = GameState()
    presets = {gettext_noop("New game"): hero}
    for town, gains in _GAINS.items():
        hero = presets[town] = _after_gains(hero, town, gains)
    supplies = ["Key J", "Key Q", "Key K", "Key A", "Wing Boots", "Hour Glass", "Red Potion"]
    presets[gettext_noop("Fully equipped")] = _after_gains(
        hero, "Eolis", {"title": "Lord", "item": "Red Potion", "items": supplies}
    )
    return presets


PRESETS = _presets()


def slug(name: str) -> str:
    return "-".join(name.casefold().split())


def find_preset(name: str) -> GameState:
    for known, state in PRESETS.items():
        if slug(known) == slug(name):
            return state
    choices = ", ".join(map(slug, PRESETS))
    raise FieldError(f"there is no preset {quoted(name)}. Choose from {choices}.", "preset")
