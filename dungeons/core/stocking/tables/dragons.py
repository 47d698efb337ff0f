"""Appendix C: the dragon subtables of monster levels III to X."""

from dataclasses import dataclass

from dungeons.core.dice import Table

# A dragon's age is also its hit points for each hit die.
AGES = {
    1: "very young",
    2: "young",
    3: "sub-adult",
    4: "young adult",
    5: "adult",
    6: "old",
    7: "very old",
    8: "ancient",
}
ADULT = 5


@dataclass(frozen=True, slots=True)
class Dragon:
    creature: str
    ages: str = ""  # "2/3" is one dragon of either age; "8+6" is a pair, one of each.

    def __str__(self) -> str:
        return self.creature


SIZE = Table("Dragon's size", (1, 2, "small"), (3, 7, "average"), (8, 8, "huge"))
EXTRA_HIT_DICE = {"small": 0, "average": 1, "huge": 2}

DRAGONS = {
    3: Table(
        "Dragons III",
        (1, 28, Dragon("black dragon", "1")),
        (29, 62, Dragon("brass dragon", "1")),
        (63, 100, Dragon("white dragon", "1")),
    ),
    4: Table(
        "Dragons IV",
        (1, 9, Dragon("black dragon", "2/3")),
        (10, 20, Dragon("blue dragon", "1/2")),
        (21, 30, Dragon("brass dragon", "2/3")),
        (31, 37, Dragon("bronze dragon", "1/2")),
        (38, 50, Dragon("copper dragon", "1/2")),
        (51, 54, Dragon("gold dragon", "1/2")),
        (55, 70, Dragon("green dragon", "1/2")),
        (71, 80, Dragon("red dragon", "1/2")),
        (81, 88, Dragon("silver dragon", "1/2")),
        (89, 100, Dragon("white dragon", "2/3")),
    ),
    5: Table(
        "Dragons V",
        (1, 8, Dragon("black dragon", "4/5")),
        (9, 20, Dragon("blue dragon", "3/4")),
        (21, 30, Dragon("brass dragon", "4/5")),
        (31, 37, Dragon("bronze dragon", "3/4")),
        (38, 50, Dragon("copper dragon", "3/4")),
        (51, 54, Dragon("gold dragon", "3/4")),
        (55, 70, Dragon("green dragon", "3/4")),
        (71, 80, Dragon("red dragon", "3/4")),
        (81, 88, Dragon("silver dragon", "3/4")),
        (89, 100, Dragon("white dragon", "4/5")),
    ),
    6: Table(
        "Dragons VI",
        (1, 8, Dragon("black dragon", "6")),
        (9, 19, Dragon("blue dragon", "5")),
        (20, 29, Dragon("brass dragon", "6")),
        (30, 36, Dragon("bronze dragon", "5")),
        (37, 48, Dragon("copper dragon", "5")),
        (49, 52, Dragon("gold dragon", "5")),
        (53, 65, Dragon("green dragon", "5")),
        (66, 78, Dragon("red dragon", "5")),
        (79, 87, Dragon("silver dragon", "5")),
        (88, 100, Dragon("white dragon", "6")),
    ),
    7: Table(
        "Dragons VII",
        (1, 10, Dragon("black dragon", "7")),
        (11, 21, Dragon("blue dragon", "6")),
        (22, 29, Dragon("brass dragon", "7")),
        (30, 36, Dragon("bronze dragon", "6")),
        (37, 48, Dragon("copper dragon", "6")),
        (49, 52, Dragon("gold dragon", "6")),
        (53, 66, Dragon("green dragon", "6")),
        (67, 80, Dragon("red dragon", "6")),
        (81, 87, Dragon("silver dragon", "6")),
        (88, 100, Dragon("white dragon", "7")),
    ),
    8: Table(
        "Dragons VIII",
        (1, 13, Dragon("black dragon", "8")),
        (14, 24, Dragon("blue dragon", "7")),
        (25, 31, Dragon("brass dragon", "8")),
        (32, 35, Dragon("bronze dragon", "7")),
        (36, 43, Dragon("copper dragon", "7")),
        (44, 47, Dragon("gold dragon", "7")),
        (48, 62, Dragon("green dragon", "7")),
        (63, 78, Dragon("red dragon", "7")),
        (79, 82, Dragon("silver dragon", "7")),
        (83, 100, Dragon("white dragon", "8")),
    ),
    9: Table(
        "Dragons IX",
        (1, 10, Dragon("black dragon", "8+6")),
        (11, 22, Dragon("blue dragon", "8")),
        (23, 31, Dragon("brass dragon", "8+6")),
        (32, 34, Dragon("bronze dragon", "8")),
        (35, 42, Dragon("copper dragon", "8")),
        (43, 46, Dragon("gold dragon", "8")),
        (47, 62, Dragon("green dragon", "8")),
        (63, 78, Dragon("red dragon", "8")),
        (79, 82, Dragon("silver dragon", "8")),
        (83, 100, Dragon("white dragon", "8+7")),
    ),
    10: Table(
        "Dragons X",
        (1, 20, Dragon("blue dragon", "8+7")),
        (21, 26, Dragon("bronze dragon", "8+7")),
        (27, 33, Dragon("copper dragon", "8+7")),
        (34, 35, Dragon("Tiamat")),
        (36, 40, Dragon("gold dragon", "8+6")),
        (41, 60, Dragon("green dragon", "8+7")),
        (61, 63, Dragon("Bahamut")),
        (64, 94, Dragon("red dragon", "8+6")),
        (95, 100, Dragon("silver dragon", "8+6")),
    ),
}
