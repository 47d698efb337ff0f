"""Laying a scroll out on the pages of a handout.

A leaf is one printed page. The server cannot measure the browser's text, so widths are
overestimated, with the measures of handout.css.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from codec.core.display import width_in_ems
from puzzles.core.looks import Character, Writing

SIZES = (36, 30, 25, 21, 18, 16, 14, 12)
# Hard to read at length, so used only to keep a short clue on one leaf.
_ONE_LEAF_SIZES = (11, 10)
_LARGEST_IN_DISGUISE = 18
# Below this size, a character that is wider than a line takes two instead.
_READABLE = 14

_POINTS_PER_MM = 72 / 25.4
_WIDTH = 138 * _POINTS_PER_MM
_HEIGHT = 166 * _POINTS_PER_MM
_LINE_HEIGHT = 1.55
# After each name: a scroll's dot, a ledger's dot and box, and a diary's ragged line ends.
_EMS_PER_NAME = {"scroll": 1.2, "ledger": 1.8, "diary": 0.4}


class Leaf(NamedTuple):
    number: int
    characters: Sequence[Character]

    @property
    def tally(self) -> list[str]:
        tens, ones = divmod(self.number, 10)
        return ["ten"] * tens + ["one"] * ones


class Handout(NamedTuple):
    """`size` is the lettering's, in points."""

    size: int
    leaves: list[Leaf]


def lay_out(writing: Writing) -> Handout:
    """Use the largest lettering that needs no more leaves than the smallest does.

    It is also small enough for each character's spells to fit one line, within reason.
    """
    look = writing.look
    widths = [
        width_in_ems("".join([*each.prose, *each.names])) + _EMS_PER_NAME[look] * len(each.names)
        for each in writing.characters
    ]
    largest = SIZES[0] if look == "scroll" else _LARGEST_IN_DISGUISE
    if look != "diary":
        largest = min(largest, max(int(_WIDTH / max(widths)), _READABLE))
    sizes = [size for size in (*SIZES, *_ONE_LEAF_SIZES) if size <= largest]
    handouts = {size: Handout(size, _leaves(writing, widths, size)) for size in sizes}
    fewest = 1 if len(handouts[sizes[-1]].leaves) == 1 else len(handouts[SIZES[-1]].leaves)
    return next(handout for handout in handouts.values() if len(handout.leaves) <= fewest)


def _leaves(writing: Writing, widths: Sequence[float], size: int) -> list[Leaf]:
    leaves: list[Leaf] = []
    start = 0
    while start < len(widths):
        end = max(_leaf_end(writing, widths, start, size), start + 1)
        leaves.append(Leaf(len(leaves) + 1, writing.characters[start:end]))
        start = end
    return leaves


def _leaf_end(writing: Writing, widths: Sequence[float], start: int, size: int) -> int:
    """Return the first character that does not fit on a leaf which begins at `start`."""
    line_ems = _WIDTH / size
    lines_left = math.floor(_HEIGHT / (size * _LINE_HEIGHT))
    room = 0.0
    for index in range(start, len(widths)):
        character, width = writing.characters[index], widths[index]
        lines_left -= bool(character.heading)
        if character.heading or writing.look == "ledger":
            room = 0
        if width <= room:
            room -= width
        elif writing.look == "diary":
            lines_left -= math.ceil((width - room) / line_ems)
            room = (room - width) % line_ems
        else:
            # Names that are too wide for one line may need a line each.
            lines = math.ceil(width / line_ems)
            lines_left -= 1 if lines == 1 else max(lines, len(character.names))
            room = line_ems - width
        if lines_left < 0:
            return index
    return len(widths)
