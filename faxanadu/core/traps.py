"""Warnings about states that the game accepts but that harm the player."""

from collections.abc import Iterator
from dataclasses import dataclass

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import listed, ngettext
from faxanadu.core import layout, names
from faxanadu.core.hero import Hero
from faxanadu.core.names import GEAR, ITEM, MAGIC, RANKS, SPECIALS, TOWNS

MASCON, DARTMOOR = 3, 7
BEST = 3  # the Dragon Slayer, the Battle Suit and the Battle Helmet


@dataclass(frozen=True)
class Trap:
    code: str
    message: str
    serious: bool = True  # False if ordinary play runs into it as well


def find_traps(state: Hero) -> list[Trap]:
    """Every trap in the state, the serious ones first."""
    return [
        *_cut_short(state),
        *_broken_gear(state),
        *_missing_progress(state),
        *_minor_traps(state),
    ]


def _cut_short(state: Hero) -> Iterator[Trap]:
    if any(field.missing for field in layout.read(state.password).values()):
        message = _(
            "This mantra ends before its fields do, so after a refused attempt the game may load "
            "something else. Reset the console first, or use the full form, %(mantra)s"
        )
        yield Trap("cut-short", message % {"mantra": state.mantra})


def _broken_gear(state: Hero) -> Iterator[Trap]:
    if state.armor is None:
        yield Trap("no-armor", _("With no armor equipped, the hero's picture is garbled."))
    if state.pendant:
        message = _(
            "The Pendant weakens you. The game's test is reversed, so weapons do %(extra)s more "
            "damage only without it."
        )
        yield Trap("pendant", message % {"extra": "25%"})
    if not all(map(MAGIC.table.is_defined, state.owned(MAGIC))):
        message = _("Magic 5 to 7 is undefined. It is listed as a ring and casts nothing.")
        yield Trap("undefined-magic", message)
    if not all(map(ITEM.table.is_defined, state.owned(ITEM))):
        message = _(
            "Items 22 to 31 are undefined. A readied one shows a junk icon, and a carried one "
            "scrambles the screen when the item menu opens."
        )
        yield Trap("undefined-item", message)
    if useless := [special.name for special in SPECIALS if special.item_id in state.owned(ITEM)]:
        message = _(
            "Among the ordinary items, a special item does nothing (%(items)s). "
            "Readying it from the list destroys the real one."
        )
        yield Trap("special-as-item", message % {"items": ", ".join(useless)})


def _missing_progress(state: Hero) -> Iterator[Trap]:
    needs = (
        # Translators: these four end the sentence "A hero in Mascon would normally have ...".
        (MASCON, state.rubyring, _("the Ruby Ring")),
        (MASCON, all(state.events[spring] for spring in names.SPRINGS), _("all three springs")),
        (MASCON, state.events[names.ROCK], _("the rock pushed")),
        (DARTMOOR, state.dworfring, _("the Ring of Dworf")),
    )
    if lacking := [what for town, done, what in needs if state.town >= town and not done]:
        message = _(
            "A late town grants none of the progress that leads to it. A hero in "
            "%(town)s would normally have %(progress)s."
        )
        words = {"town": TOWNS.name(state.town), "progress": listed(lacking)}
        yield Trap("missing-progress", message % words)


def _minor_traps(state: Hero) -> Iterator[Trap]:
    if full := [_(gear.pack) for gear in GEAR if len(state.carried(gear)) == gear.capacity]:
        message = _(
            "There is no room for more %(things)s. A full list loses its last entry when "
            "something is added."
        )
        yield Trap("full-list", message % {"things": listed(full)}, serious=False)
    if (timer := RANKS[state.title].wing_boots_timer) < (longest := RANKS[0].wing_boots_timer):
        message = _(
            "High titles shorten the Wing Boots: their timer starts at %(timer)s, where a "
            "Novice gets %(longest)s."
        )
        yield Trap("wing-boots", message % {"timer": timer, "longest": longest}, serious=False)
    prized = (names.WEAPON, names.ARMOR, names.SHIELD)
    if won := [gear.table.name(BEST) for gear in prized if BEST in state.owned(gear)]:
        message = ngettext(
            "Owning the %(gear)s empties the room where it is won.",
            "Owning the %(gear)s empties the room where each is won.",
            len(won),
        )
        yield Trap("empty-room", message % {"gear": listed(won)}, serious=False)
