"""The shape of a theme. Each is a TOML file in `themes/`, as docs/adventures.md describes."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from dungeons.core.model import DungeonError
from dungeons.core.stocking.stock import MagicItem

_FILES = {path.stem: path for path in sorted(Path(__file__).with_name("themes").glob("*.toml"))}
THEMES = tuple(_FILES)


@dataclass(frozen=True)
class Room:
    name: str
    text: str  # Only what is seen on entering, since it may be read to the players.
    furnishings: tuple[str, ...] = ()
    meddle: str = ""
    size: Literal["small", "large", "cave", ""] = ""


@dataclass(frozen=True)
class Monster:
    creature: str  # In the bestiary, which gives its figures.
    doing: str
    name: str = ""  # In place of the bestiary's, as is `damage`.
    damage: str = ""
    servant: bool = False  # Whether it may attend the villain.


@dataclass(frozen=True)
class Villain:
    name: str
    looks: str
    alignment: str
    powers: str
    past: str
    sign: str
    tactic: str
    clue: str
    weakness: str
    lair: Room
    room: Room


@dataclass(frozen=True)
class Errand:
    hook: str
    goal: str


@dataclass(frozen=True)
class Guardian:
    name: str
    clue: str
    tactic: str
    stilled: str
    room: Room


@dataclass(frozen=True)
class Hoard:
    clue: str
    hiding: str
    room: Room


@dataclass(frozen=True)
class Talker:
    text: str
    thing: str  # What they want, which lies in another room.


@dataclass(frozen=True)
class Theme:
    adjectives: list[str]
    places: list[str]
    towns: list[str]
    words: list[str]
    containers: list[str]
    trinkets: list[str]
    magic: list[MagicItem]
    scroll_places: list[str]
    signs: list[str]
    monsters: list[Monster]
    villains: list[Villain]
    errands: list[Errand]
    guardians: list[Guardian]
    hoards: list[Hoard]
    talkers: list[Talker]
    rooms: list[Room]  # Each has a size, and something to meddle with.
    plain_rooms: list[Room]


@cache
def load_theme(name: str) -> Theme:
    if name not in _FILES:
        raise DungeonError(f"The theme must be one of: {', '.join(THEMES)}.")
    return TypeAdapter(Theme).validate_python(tomllib.loads(_FILES[name].read_text("utf-8")))
