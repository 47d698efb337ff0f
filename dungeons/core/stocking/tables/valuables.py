"""What coins, gems and jewellery are worth, and the kinds of magic item."""

from dataclasses import dataclass

from dungeons.core.dice import Table

COPPER_VALUE = {"cp": 1, "sp": 10, "ep": 100, "gp": 200, "pp": 1000}
SP, GP = COPPER_VALUE["sp"], COPPER_VALUE["gp"]


@dataclass(frozen=True, slots=True)
class GemClass:
    name: str
    gp: int

    def __str__(self) -> str:
        return f"{self.name}, {self.gp:,} gp"


GEM_CLASS = Table(
    "Gem",
    (1, 25, GemClass("ornamental", 10)),
    (26, 50, GemClass("semi-precious", 50)),
    (51, 70, GemClass("fancy", 100)),
    (71, 90, GemClass("precious", 500)),
    (91, 99, GemClass("gem", 1000)),
    (100, 100, GemClass("jewel", 5000)),
)
STONES = {
    "ornamental": ("agate", "azurite", "hematite", "malachite", "obsidian", "turquoise"),
    "semi-precious": ("bloodstone", "carnelian", "citrine", "jasper", "moonstone", "onyx"),
    "fancy": ("alexandrite", "amethyst", "garnet", "jade", "pearl", "tourmaline"),
    "precious": ("aquamarine", "black pearl", "peridot", "topaz", "violet garnet"),
    "gem": ("black opal", "emerald", "fire opal", "opal", "sapphire", "star ruby"),
    "jewel": ("black sapphire", "diamond", "jacinth", "oriental emerald", "ruby"),
}
GEM_QUALITY = Table(
    "Gem quality",
    (1, 1, "a step up"),
    (2, 2, "double"),
    (3, 3, "10-60% more"),
    (4, 8, "unchanged"),
    (9, 9, "10-40% less"),
    (10, 10, "a step down"),
)
GEM_STEPS = (
    *(sp * SP for sp in (1, 5, 10)),
    *(gp * GP for gp in (1, 5, 10, 50, 100, 500)),
    *(thousands * 1000 * GP for thousands in (1, 5, 10, 25, 50, 100, 250, 500, 1000)),
)
MOST_STEPS_UP, MOST_STEPS_DOWN = 7, 5


@dataclass(frozen=True, slots=True)
class Material:
    choices: tuple[str, ...]
    value: str  # A range, to be multiplied by `times` gp.
    times: int
    set_with_gems: bool = False

    def __str__(self) -> str:
        return " or ".join(self.choices) + (" with gems" if self.set_with_gems else "")


MATERIAL = Table(
    "Jewellery",
    (1, 10, Material(("ivory", "silver"), "1-10", 100)),
    (11, 20, Material(("silver and gold",), "2-12", 100)),
    (21, 40, Material(("gold",), "3-18", 100)),
    (41, 50, Material(("jade", "coral", "platinum"), "5-30", 100)),
    (51, 70, Material(("silver",), "1-6", 1000, set_with_gems=True)),
    (71, 90, Material(("gold",), "2-8", 1000, set_with_gems=True)),
    (91, 100, Material(("platinum",), "2-12", 1000, set_with_gems=True)),
)
EXCEPTIONAL_STONE_GP, MOST_EXCEPTIONAL_STONE_GP = 5000, 640_000

FORM = Table(
    "Form of jewellery",
    (1, 2, "anklet"),
    (3, 6, "arm band"),
    (7, 9, "belt"),
    (10, 12, "box"),
    (13, 16, "bracelet"),
    (17, 19, "brooch"),
    (20, 21, "buckle"),
    (22, 25, "chain"),
    (26, 26, "chalice"),
    (27, 27, "choker"),
    (28, 30, "clasp"),
    (31, 32, "coffer"),
    (33, 33, "collar"),
    (34, 35, "comb"),
    (36, 36, "coronet"),
    (37, 37, "crown"),
    (38, 39, "decanter"),
    (40, 40, "diadem"),
    (41, 45, "earring"),
    (46, 47, "fob"),
    (48, 52, "goblet"),
    (53, 54, "headband"),
    (55, 57, "idol"),
    (58, 59, "locket"),
    (60, 62, "medal"),
    (63, 68, "medallion"),
    (69, 75, "necklace"),
    (76, 78, "pendant"),
    (79, 83, "pin"),
    (84, 84, "orb"),
    (85, 93, "ring"),
    (94, 94, "sceptre"),
    (95, 96, "seal"),
    (97, 99, "statuette"),
    (100, 100, "tiara"),
)

POTION, SCROLL, RING, ROD = "potion", "scroll", "ring", "rod, staff or wand"
ARMOUR, SWORD, WEAPON = "armour or shield", "sword", "weapon"
MISCELLANEOUS = tuple(f"miscellaneous {number}" for number in range(1, 6))
MAP = "map"

MAGIC = Table(
    "Magic item",
    (1, 20, POTION),
    (21, 35, SCROLL),
    (36, 40, RING),
    (41, 45, ROD),
    (46, 48, MISCELLANEOUS[0]),
    (49, 51, MISCELLANEOUS[1]),
    (52, 54, MISCELLANEOUS[2]),
    (55, 57, MISCELLANEOUS[3]),
    (58, 60, MISCELLANEOUS[4]),
    (61, 75, ARMOUR),
    (76, 86, SWORD),
    (87, 100, WEAPON),
)
