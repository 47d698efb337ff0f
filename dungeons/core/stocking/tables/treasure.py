"""Appendix A, Tables V.G to V.J: a room's treasure, its container and its protection.

Saved dungeons hold the containers, guards and hiding places by these words.
"""

from dataclasses import dataclass

from dungeons.core.dice import Table


@dataclass(frozen=True, slots=True)
class Find:
    kind: str  # A coin, "gems", "jewellery" or "magic".
    each_level: str = "1"

    def __str__(self) -> str:
        if self.kind == "magic":
            return "a magic item"
        return f"{self.each_level} {self.kind} for each level"


TREASURE = Table(
    "V.G Treasure",
    (1, 25, Find("cp", "1000")),
    (26, 50, Find("sp", "1000")),
    (51, 65, Find("ep", "750")),
    (66, 80, Find("gp", "250")),
    (81, 90, Find("pp", "100")),
    (91, 94, Find("gems", "1-4")),
    (95, 97, Find("jewellery", "1")),
    (98, 100, Find("magic")),
)

LOOSE = "loose"
CONTAINER = Table(
    "V.H Container",
    (1, 2, "bags"),
    (3, 4, "sacks"),
    (5, 6, "small coffers"),
    (7, 8, "chests"),
    (9, 10, "huge chests"),
    (11, 12, "pottery jars"),
    (13, 14, "metal urns"),
    (15, 16, "stone containers"),
    (17, 18, "iron trunks"),
    (19, 20, LOOSE),
)

PROTECTION = Table("V.H Protection", (1, 8, "guarded"), (9, 20, "hidden"))

GUARD = Table(
    "V.I Guarded by",
    (1, 2, "poison on the container"),
    (3, 4, "poison on the treasure"),
    (5, 6, "needles in the lock"),
    (7, 7, "needles in the handles"),
    (8, 8, "darts from the front"),
    (9, 9, "darts from the top"),
    (10, 10, "darts from the bottom"),
    (11, 12, "blade"),
    (13, 13, "venomous creatures"),
    (14, 14, "gas"),
    (15, 15, "trap door in front"),
    (16, 16, "trap door 6 ft in front"),
    (17, 17, "falling block"),
    (18, 18, "spears"),
    (19, 19, "explosive runes"),
    (20, 20, "symbol"),
)

HIDING = Table(
    "V.J Hidden by or in",
    (1, 3, "invisibility"),
    (4, 5, "illusion"),
    (6, 6, "space under the container"),
    (7, 8, "secret compartment"),
    (9, 9, "everyday object"),
    (10, 10, "disguise"),
    (11, 11, "rubbish heap"),
    (12, 13, "floor stone"),
    (14, 15, "wall stone"),
    (16, 20, "secret room"),
)

_LOCKABLE = frozenset({"small coffers", "chests", "huge chests", "iron trunks"})
_RIGID = _LOCKABLE | {"pottery jars", "metal urns", "stone containers"}
_ANY = _RIGID | {"bags", "sacks"}

# Protections that make sense only with some containers. Other pairings are rolled again.
NEEDS_CONTAINER = {
    "poison on the container": _ANY,
    "needles in the lock": _LOCKABLE,
    "needles in the handles": _RIGID,
    "darts from the front": _RIGID,
    "darts from the top": _RIGID,
    "darts from the bottom": _RIGID,
    "blade": _RIGID,
    "venomous creatures": _ANY,
    "gas": _ANY,
    "spears": _ANY,
    "space under the container": _RIGID,
    "secret compartment": _RIGID,
}
