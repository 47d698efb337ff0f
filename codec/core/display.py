"""Scrolls and messages, arranged for people to look at."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from math import lcm
from typing import NamedTuple

from codec.core.errors import Problem
from codec.core.format import ALPHABETS, SEPARATOR

PREVIEW_LENGTH = 20_000
# Pages hold a scroll whole up to this many characters, and preview a longer one.
LONGEST_SHOWN = 200_000

_CONTEXT_LENGTH = 120
_HEX_ROW_BYTES = 8
_HEX_VIEW_BYTES = 512
# A page cannot show these, so a message that has them is offered as bytes.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f]")


class HexRow(NamedTuple):
    offset: str
    hex: str
    text: str


class Excerpt(NamedTuple):
    """A piece of a damaged scroll, with the number of its problem if it has one."""

    text: str
    problem: int | None = None


def as_text(data: bytes) -> str | None:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def as_visible_text(data: bytes) -> str | None:
    text = as_text(data)
    return None if text is None or _CONTROL_CHARACTER.search(text) else text


def message_filename(data: bytes) -> str:
    return "message.bin" if as_text(data) is None else "message.txt"


def preview(scroll: str) -> str:
    """Return the start of a long scroll, cut after a whole character of either alphabet."""
    names = scroll[:PREVIEW_LENGTH].split(SEPARATOR)[:-1]
    whole = lcm(*(alphabet.width for alphabet in ALPHABETS.values()))
    return SEPARATOR.join(names[: len(names) - len(names) % whole])


def width_in_ems(text: str) -> float:
    """Estimate how wide text is set: half an em for a letter, and one for a Chinese character."""
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.5 for c in text)


def hex_rows(data: bytes) -> list[HexRow]:
    """Return the start of `data` as a hex dump."""
    starts = range(0, min(len(data), _HEX_VIEW_BYTES), _HEX_ROW_BYTES)
    rows = ((start, data[start : start + _HEX_ROW_BYTES]) for start in starts)
    return [
        HexRow(
            f"{start:04x}",
            row.hex(" "),
            "".join(chr(byte) if 32 <= byte < 127 else "·" for byte in row),
        )
        for start, row in rows
    ]


def excerpts(scroll: str, problems: Sequence[Problem]) -> Iterator[Excerpt]:
    """Cut a scroll at its problems, leaving out the middle of each long stretch."""
    done = 0
    for number, problem in enumerate(problems, 1):
        start = max(problem.start, done)
        if start < problem.end:
            yield Excerpt(_shortened(scroll[done:start]))
            yield Excerpt(_shortened(scroll[start : problem.end]), number)
            done = problem.end
    yield Excerpt(_shortened(scroll[done:]))


def partial_text(partial: Sequence[int | None]) -> str:
    """Return a partly read message, with U+FFFD for whatever is lost or cannot be shown."""
    never_valid = 0xFF
    data = bytes(never_valid if byte is None else byte for byte in partial)
    return _CONTROL_CHARACTER.sub("\ufffd", data.decode(errors="replace"))


def _shortened(text: str) -> str:
    if len(text) <= 3 * _CONTEXT_LENGTH:
        return text
    return f"{text[:_CONTEXT_LENGTH]} […] {text[-_CONTEXT_LENGTH:]}"
