"""The edits that the decode page offers for a damaged scroll."""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from codec.core.errors import Problem
from codec.core.reading.part_numbers import PART_MARK
from translations.core.letters import fold


class Repair(NamedTuple):
    """Put `replacement` in place of a problem. An empty one removes stray text."""

    replacement: str
    code: str


def repairs_for(scroll: str, problem: Problem) -> list[Repair]:
    if problem.kind != "unknown":
        return []
    place = f"{problem.start}:{problem.end}:{_fingerprint(scroll, problem.start, problem.end)}"
    return [Repair(text, f"{place}:{text}") for text in problem.suggestions or [""]]


def apply_repair(scroll: str, code: str) -> str:
    """Return the scroll repaired, or as it is if that place has been edited since."""
    try:
        start, end, fingerprint, replacement = code.split(":", 3)
        if fingerprint == _fingerprint(scroll, int(start), int(end)):
            return scroll[: int(start)] + replacement + scroll[int(end) :]
    except ValueError:
        pass
    return scroll


def without_stray_lines(scroll: str, problems: Sequence[Problem]) -> str:
    """Return the scroll without each line whose letters all lie in "unknown" problems.

    A line is kept if all of those are near a spell's name, since it is probably a misspelt spell.
    """
    unknown = [problem for problem in problems if problem.kind == "unknown"]
    kept = []
    for line in re.finditer(".*\n|.+", scroll):
        faults = [each for each in unknown if each.start < line.end() and each.end > line.start()]
        starts = [line.start(), *(fault.end for fault in faults)]
        ends = [*(fault.start for fault in faults), line.end()]
        rest = (scroll[start:end] for start, end in zip(starts, ends, strict=True))
        if all(fault.suggestions for fault in faults) or any(map(fold, rest)):
            kept.append(line[0])
        else:
            # A header may carry the number of the part below it.
            kept += [f"{mark[0]}\n" for mark in PART_MARK.finditer(line[0])]
    return "".join(kept)


def _fingerprint(scroll: str, start: int, end: int) -> str:
    # A browser sends NUL back as U+FFFD.
    text = scroll[start:end].replace("\0", "\ufffd")
    return f"{zlib.crc32(text.encode(errors='surrogatepass')):x}"
