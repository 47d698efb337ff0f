"""Describe a state as a summary line, a table or JSON."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import NamedTuple

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import pgettext
from faxanadu.core import alphabet, layout
from faxanadu.core.hero import Hero
from faxanadu.core.names import GEAR
from faxanadu.core.traps import find_traps


class Line(NamedTuple):
    label: str
    meaning: str
    field: layout.Field


def summary(state: Hero) -> str:
    """The hero in one line: "Lord in Eolis, with Dragon Slayer, Battle Suit"."""
    named = state.to_dict()
    in_use = ", ".join(filter(None, (named[gear.slot] for gear in GEAR)))
    line = _("%(title)s in %(town)s, with %(gear)s") if in_use else _("%(title)s in %(town)s")
    return line % {"title": named["title"], "town": named["town"], "gear": in_use}


def tally(names: Iterable[str]) -> list[str]:
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def only_in(state: Hero, other: Hero) -> str:
    """What one hero has and the other lacks, which is how a player tells two repairs apart."""
    return ", ".join(tally((_belongings(state) - _belongings(other)).elements()))


def _belongings(state: Hero) -> Counter[str]:
    named = state.to_dict()
    held = Counter(named["special"] + named["quests"])
    for gear in GEAR:
        if in_use := named[gear.slot]:
            held[_("%(gear)s equipped") % {"gear": in_use}] += 1
        held.update(named[gear.pack])
    return held


def lines(state: Hero) -> Iterator[Line]:
    """Each field of the mantra with its meaning, in the order of its bits."""
    named = state.to_dict()
    grants = {"gold": f"{state.gold:,}", "experience": f"{state.experience:,}"}
    named["title"] += " " + _("(%(gold)s gold, %(experience)s experience)") % grants
    named["padding"] = pgettext("mantra field", "ignored")
    labels = _labels()
    for name, field in layout.read(state.password).items():
        value = named.get(name, field.values[:1])
        if isinstance(value, list | tuple):
            value = ", ".join(map(str, value))
        yield Line(labels[name], value or pgettext("mantra field", "none"), field)


def _labels() -> dict[str, str]:
    return {
        "checksum": pgettext("mantra field", "Checksum"),
        "length": pgettext("mantra field", "Length"),
        "town": pgettext("mantra field", "Town"),
        "title": pgettext("mantra field", "Title"),
        "special": pgettext("mantra field", "Special items"),
        "quests": pgettext("mantra field", "Quests"),
        "weapon": pgettext("mantra field", "Weapon"),
        "armor": pgettext("mantra field", "Armor"),
        "shield": pgettext("mantra field", "Shield"),
        "magic": pgettext("mantra field", "Magic"),
        "item": pgettext("mantra field", "Readied item"),
        "weapons": pgettext("mantra field", "Carried weapons"),
        "armors": pgettext("mantra field", "Carried armors"),
        "shields": pgettext("mantra field", "Carried shields"),
        "magics": pgettext("mantra field", "Carried magics"),
        "items": pgettext("mantra field", "Carried items"),
        "padding": pgettext("mantra field", "Padding"),
    }


def as_text(state: Hero) -> str:
    rows = [("Mantra", state.password, "")]
    if state.password != state.mantra:
        rows.append(("A guru's form", state.mantra, ""))
    rows += [(line.label, line.meaning, line.field.bits) for line in lines(state)]
    table = [row for label, meaning, bits in rows for row in _wrapped(label, meaning, bits)]
    table.append(f"{'Bits':17}{alphabet.to_bits(state.password)}")
    for trap in find_traps(state):
        label = "Warning" if trap.serious else "Note"
        table += textwrap.wrap(f"{label:17}{trap.message}", 88, subsequent_indent=" " * 17)
    if state.tag:
        table.append(f"{'Tag':17}{state.tag}")
    return "\n".join(table)


def _wrapped(label: str, meaning: str, bits: str) -> Iterator[str]:
    # Break between names, never inside one.
    unbroken = meaning.replace(" ", "~").replace(",~", ", ")
    for row in textwrap.wrap(unbroken, 44):
        yield f"{label:17}{row.replace('~', ' '):46}{bits}".rstrip()
        label = bits = ""


def as_json(state: Hero) -> dict[str, object]:
    return {
        "mantra": state.password,
        "canonical": state.mantra,
        "summary": summary(state),
        "state": state.to_dict(),
        "gold": state.gold,
        "experience": state.experience,
        "args": state.as_args(),
        "warnings": [asdict(trap) for trap in find_traps(state)],
    }
