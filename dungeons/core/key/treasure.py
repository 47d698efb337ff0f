"""Treasure, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from dungeons.core.key.text import Paragraph, capital, counted, money, series, with_article
from dungeons.core.stocking.stock import Piece, Treasure, Valuables
from dungeons.core.stocking.tables.treasure import LOOSE
from dungeons.core.stocking.tables.valuables import GP

# The book names these traps but gives them no effect, so the effects are house rules.
GUARDS = {
    "poison on the container": "Contact poison coats the outside: on a bare touch, save against "
    "poison or die.",
    "poison on the treasure": "Contact poison coats the treasure: on a bare touch, save against "
    "poison or die.",
    "needles in the lock": "Needles hide in the locks: whoever picks one must save against poison "
    "or die.",
    "needles in the handles": "Needles hide in the handles: whoever lifts one must save against "
    "poison or die.",
    "darts from the front": "On opening, 1-4 darts spring from the front, for 1-3 damage each.",
    "darts from the top": "On opening, 1-4 darts spring up from the top, for 1-3 damage each.",
    "darts from the bottom": "As the treasure is lifted out, 1-4 darts spring up from beneath it, "
    "for 1-3 damage each.",
    "blade": "A blade sweeps the inside when a hand reaches in, for 1-8 damage.",
    "venomous creatures": "Venomous vermin nest inside: whoever reaches in is bitten, and must "
    "save against poison at +2 or die.",
    "gas": "Gas pours out on opening: all within 10 ft must save against poison or sleep for 2-12 "
    "turns.",
    "trap door in front": "The floor just in front of it drops away: a 10 ft fall, for 1-6 damage.",
    "trap door 6 ft in front": "The floor 6 ft in front of it drops away: a 10 ft fall, for 1-6 "
    "damage.",
    "falling block": "A stone block falls just in front of it: save against petrification or take "
    "2-20 damage.",
    "spears": "On opening, 1-3 spears shoot from the walls, for 1-6 damage each.",
    "explosive runes": "Explosive runes are written on it: 12-30 damage to the reader, and to all "
    "within 10 ft, who may save against magic for half.",
    "symbol": "A symbol of fear is inscribed on it: save against magic at -4 or flee.",
}

HIDING_PLACES = {
    "invisibility": "It is all invisible, but can be felt.",
    "illusion": "An illusion makes it look like rubble until it is touched.",
    "space under the container": "They seem empty: it all lies in a secret space beneath them.",
    "secret compartment": "They seem empty: it all lies in secret compartments.",
    "everyday object": "It is all tucked inside an old piece of furniture, in full view.",
    "disguise": "Paint and plaster disguise it as part of the stonework.",
    "rubbish heap": "It is all buried in a heap of rubbish.",
    "floor stone": "It is all hidden under a loose stone in the floor.",
    "wall stone": "It is all hidden behind a loose stone in the wall.",
    "secret room": "It is all in a secret closet, too small to map, that is found like a secret "
    "door.",
}


def treasure_paragraphs(treasure: Treasure, lead: str = "Treasure") -> Iterator[Paragraph]:
    found = summary(treasure)
    if treasure.container == LOOSE:
        text = f"{capital(found)}, lying loose."
    else:
        text = f"{capital(treasure.container)} hold {found}."
    # An adventure's hiding place is a sentence of its own.
    hiding = HIDING_PLACES.get(treasure.hiding, treasure.hiding)
    sentences = (text, worth(treasure), hiding)
    text = " ".join(filter(None, sentences))
    yield Paragraph("treasure", lead, (text,), details(treasure))
    if treasure.guard:
        yield Paragraph("trap", "Treasure trap", (GUARDS[treasure.guard],))


def summary(valuables: Valuables) -> str:
    """Return a phrase such as "1,000 sp, three gems and a magic item"."""
    phrases = [f"{count:,} {coin}" for coin, count in valuables.coins.items()]
    things = {
        "gem": valuables.gems,
        "piece of jewellery": valuables.jewellery,
        "magic item": valuables.magic,
    }
    phrases += [counted(len(items), noun) for noun, items in things.items() if items]
    return series(phrases)


def worth(valuables: Valuables) -> str:
    """Return a sentence on the total value, unless that would only repeat the summary."""
    only_gold = valuables.copper == valuables.coins.get("gp", 0) * GP
    return "" if only_gold else f"The value is {money(valuables.copper)}."


def details(valuables: Valuables) -> tuple[str, ...]:
    """Return a line each for the gems, the jewellery and the magic."""
    lines = {
        "Gems": _gems(valuables.gems),
        "Jewellery": [
            f"{with_article(piece.name)} ({money(piece.copper)})" for piece in valuables.jewellery
        ],
        "Magic": [
            item.name + (f" (×{count})" if count > 1 else "")
            for item, count in Counter(valuables.magic).items()
        ],
    }
    return tuple(f"{name}: {series(phrases)}." for name, phrases in lines.items() if phrases)


def _gems(gems: tuple[Piece, ...]) -> list[str]:
    by_stone: dict[str, Counter[int]] = defaultdict(Counter)
    for gem in sorted(gems, key=lambda gem: -gem.copper):
        by_stone[gem.name][gem.copper] += 1
    return [
        f"{counted(values.total(), stone)} ({_values(values)})"
        for stone, values in by_stone.items()
    ]


def _values(values: Counter[int]) -> str:
    if len(values) == 1:
        return money(min(values)) + (" each" if values.total() > 1 else "")
    return ", ".join(
        money(copper) if count == 1 else f"{count} at {money(copper)}"
        for copper, count in values.items()
    )
