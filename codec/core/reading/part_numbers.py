"""The numbers of chat parts, such as `(2/3) #4821`, and whether a scroll has all, in order."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from basednd_common.core.translation import gettext as _
from codec.core.errors import DamagedScrollError, Problem
from codec.core.format import SEPARATOR
from codec.core.reading.markup import PART_MARK, without_markup
from translations.core.letters import fold_character

_MARK_AS_WRITTEN = re.compile(r"[\r\n]{0,4}\(\d+/\d+\) (?:#\d{4} )?")


class Part(NamedTuple):
    number: int
    total: int


class _Mark(NamedTuple):
    part: Part
    start: int
    end: int
    tag: str | None


def lone_part(scroll: str) -> Part | None:
    """Return which part a sound scroll is, if it is only one of several."""
    marks = _marks(without_markup(scroll))
    return marks[0].part if len(marks) == 1 and marks[0].part.total > 1 else None


def without_part_numbers(scroll: str) -> str:
    """Join the parts that `chat_parts` wrote into the scroll that they came from."""
    return _MARK_AS_WRITTEN.sub(SEPARATOR, scroll).lstrip()


def _marks(text: str) -> list[_Mark]:
    found = (
        _Mark(Part(int(each[1]), int(each[2])), *each.span(), each["tag"])
        for each in PART_MARK.finditer(text)
    )
    return [mark for mark in found if 1 <= mark.part.number <= mark.part.total]


def check_parts(text: str, lang: str, has_keyword: bool) -> None:
    """Refuse numbered parts that would give a wrong message."""
    marks = _marks(text)
    for (part, start, end, _tag), note in _faults(text, marks, has_keyword) if marks else ():
        line, quote = 1 + text.count("\n", 0, start), f"({part.number}/{part.total})"
        problem = Problem(
            kind="parts", start=start, end=end, line=line, spell=1, text=quote, note=note
        )
        raise DamagedScrollError([problem], lang)


def _faults(text: str, marks: list[_Mark], has_keyword: bool) -> Iterator[tuple[_Mark, str]]:
    missing = _("Part %(number)s of %(total)s is missing.")
    empty = _("Part %(number)s of %(total)s has no spells.")
    out_of_order = _("Part %(number)s of %(total)s is out of order.")
    foreign = _("Part %(number)s of %(total)s belongs to another scroll than the part before it.")
    for before, mark in pairwise(marks):
        if (mark.part.total, mark.tag) != (before.part.total, before.tag):
            yield _fault(mark, foreign)
        if mark.part == before.part:
            yield _fault(mark, _("Part %(number)s of %(total)s is there twice."))
        if mark.part.number != (expected := before.part.number + 1):
            is_there = mark.part < before.part or any(m.part.number == expected for m in marks)
            yield _fault(mark, out_of_order) if is_there else _fault(mark, missing, expected)
        if not _has_letters(text[before.end : mark.start]):
            yield _fault(before, empty)
    first, last = marks[0], marks[-1]
    if 1 < len(marks) < last.part.total:
        is_first = first.part.number > 1
        yield _fault(first, missing, 1) if is_first else _fault(last, missing, len(marks) + 1)
    # Numbers stand either before their parts or after them.
    spells_before, spells_after = _has_letters(text[: first.start]), _has_letters(text[last.end :])
    if not spells_before and not spells_after:
        yield _fault(last, empty)
    if spells_before and spells_after and last.part.total > 1:
        yield _fault(
            first, _("The spells before part %(number)s of %(total)s have no part number.")
        )
    if has_keyword and first.part.number > 1:
        note = _(
            "Part %(number)s of %(total)s cannot be read alone, "
            "because the keyword runs on from the parts before it."
        )
        yield _fault(first, note)


def _fault(mark: _Mark, note: str, number: int | None = None) -> tuple[_Mark, str]:
    return mark, note % {"number": number or mark.part.number, "total": mark.part.total}


def _has_letters(text: str) -> bool:
    return any(map(fold_character, text))
