"""Laying a scroll out on the pages of a handout.

A leaf is one printed page. The server cannot measure the browser's text, so widths are
overestimated, with the measures of handout.css.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from codec.core.display import width_in_ems

SIZES = (36, 30, 25, 21, 18, 16, 14, 12)
# Hard to read at length, so used only to keep a short clue on one leaf.
_ONE_LEAF_SIZES = (11, 10)

_POINTS_PER_MM = 72 / 25.4
_WIDTH = 138 * _POINTS_PER_MM
_HEIGHT = 166 * _POINTS_PER_MM
_LINE_HEIGHT = 1.55
_GAP_EMS = 1.2


class Leaf(NamedTuple):
    number: int
    names: Sequence[str]

    @property
    def tally(self) -> list[str]:
        tens, ones = divmod(self.number, 10)
        return ["ten"] * tens + ["one"] * ones


class Handout(NamedTuple):
    """`size` is the lettering's, in points."""

    size: int
    leaves: list[Leaf]


def lay_out(names: Sequence[str], group: int = 3) -> Handout:
    """Use the largest lettering that needs no more leaves than the smallest does.

    A leaf ends only after a whole `group` of names, which is one character.
    """
    widths = [width_in_ems(name) for name in names]
    fewest = len(_leaf_ends(widths, group, SIZES[-1]))
    if len(_leaf_ends(widths, group, _ONE_LEAF_SIZES[-1])) == 1:
        fewest = 1
    sizes = (*SIZES, *_ONE_LEAF_SIZES)
    size = next(size for size in sizes if len(_leaf_ends(widths, group, size)) <= fewest)
    spans = enumerate(pairwise([0, *_leaf_ends(widths, group, size)]), start=1)
    return Handout(size, [Leaf(number, names[start:end]) for number, (start, end) in spans])


def _leaf_ends(widths: Sequence[float], group: int, size: int) -> list[int]:
    ends = [0]
    while ends[-1] < len(widths):
        groups = max(_capacity(widths, ends[-1], size) // group, 1)
        ends.append(ends[-1] + groups * group)
    return ends[1:]


def _capacity(widths: Sequence[float], start: int, size: int) -> int:
    """Return how many names fit on a leaf that begins with the one at `start`."""
    line_ems = _WIDTH / size
    lines_left = math.floor(_HEIGHT / (size * _LINE_HEIGHT))
    room = 0.0
    for index in range(start, len(widths)):
        width = widths[index] + _GAP_EMS
        if width > room:
            lines_left -= math.ceil(width / line_ems)
            if lines_left < 0:
                return index - start
            room = line_ems
        room -= width
    return len(widths) - start
