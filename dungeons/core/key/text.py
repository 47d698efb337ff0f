"""The key's text before it is set as HTML or Markdown, and the little grammar that it needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from dungeons.core.model import Area
from dungeons.core.stocking.tables.valuables import GP, SP

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_IRREGULAR = {
    "djinni": "djinn",
    "dwarf": "dwarves",
    "efreeti": "efreet",
    "elf": "elves",
    "lammasu": "lammasu",
    "lurker above": "lurkers above",
    "man-at-arms": "men-at-arms",
    "ogre mage": "ogre magi",
    "shedu": "shedu",
    "succubus": "succubi",
    "violet fungus": "violet fungi",
    "werewolf": "werewolves",
    "xorn": "xorn",
}


class Reference(NamedTuple):
    """A link to an area's entry, or to the handout of its clue."""

    text: str
    area_id: str
    to_handout: bool = False

    @property
    def anchor(self) -> str:
        return f"{'handout' if self.to_handout else 'area'}-{self.area_id}"


Run = str | Reference


@dataclass(frozen=True, slots=True)
class Paragraph:
    kind: str  # "monster", "treasure", "trap", "feature", "story", "clue" or "exits".
    lead: str  # The bold words that it begins with.
    runs: tuple[Run, ...]
    items: tuple[str, ...] = ()  # A list that follows it.

    @property
    def plain_text(self) -> str:
        text = "".join(run if isinstance(run, str) else run.text for run in self.runs)
        return "\n".join((text, *self.items))


@dataclass(frozen=True, slots=True)
class Entry:
    """All that the key says of one area."""

    area: Area
    name: str
    description: str
    paragraphs: tuple[Paragraph, ...]

    @property
    def date(self) -> str:
        """Such as "14 March", or empty if the room has none."""
        month, _, day = self.area.date.partition("-")
        return f"{int(day)} {MONTHS[int(month) - 1]}" if day else ""


def link_text(area_id: str, *, seen_from: Area) -> str:
    depth, _, label = area_id.partition("-")
    text = f"{'room' if label.isdecimal() else 'passage'} {label}"
    return text if int(depth) == seen_from.depth else f"{text} on level {depth}"


def link_to(area_id: str, *, seen_from: Area, linked: bool = True) -> Run:
    text = link_text(area_id, seen_from=seen_from)
    return Reference(text, area_id) if linked else text


def plural(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    head, of, rest = noun.partition(" of ")
    if head.endswith(("s", "x", "z", "ch", "sh")):
        head += "es"
    elif head.endswith("y") and head[-2] not in "aeiou":
        head = head[:-1] + "ies"
    else:
        head += "s"
    return head + of + rest


def with_article(noun: str) -> str:
    if noun.startswith("the ") or (noun.isalpha() and noun.istitle()):
        return noun
    vowel = noun.startswith((*"aeiou", "8", "11", "18", "L-")) and not noun.startswith("one")
    return f"{'an' if vowel else 'a'} {noun}"


def counted(number: int, noun: str) -> str:
    """Return "an orc", "three orcs" or "14 orcs"."""
    if number == 1:
        return with_article(noun)
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else f'{number:,}'} {plural(noun)}"


def series(phrases: Iterable[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def money(copper: int) -> str:
    """Return a value in the fewest kinds of coin, such as "12 gp 10 sp"."""
    gold, rest = divmod(copper, GP)
    amounts = zip((gold, *divmod(rest, SP)), ("gp", "sp", "cp"), strict=True)
    return " ".join(f"{amount:,} {coin}" for amount, coin in amounts if amount) or "0 gp"
