"""Scrolls and messages, arranged for people to look at."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codec.core.errors import Problem
from codec.core.format import SEPARATOR

PREVIEW_LENGTH = 20_000
# The encode page holds a scroll whole up to this many characters, and the opening of a longer one.
LONGEST_SHOWN = 200_000

_CONTEXT_LENGTH = 120
_OPENING_LENGTH = 6000
_HEX_ROW_BYTES = 8
# A page cannot show these, so a message that has them is offered as bytes.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f]")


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


def opening(scroll: str) -> str:
    """Return the start of a long scroll, cut after a whole name if it has its separators."""
    start = scroll[:_OPENING_LENGTH]
    whole_names = start.rpartition(SEPARATOR)[0]
    return whole_names if len(whole_names) > _OPENING_LENGTH // 2 else start


def width_in_ems(text: str) -> float:
    """Estimate how wide text is set: half an em for a letter, and one for a Chinese character."""
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.5 for c in text)


def hex_dump(data: bytes) -> str:
    lines = []
    for start in range(0, len(data), _HEX_ROW_BYTES):
        row = data[start : start + _HEX_ROW_BYTES]
        text = "".join(chr(byte) if 32 <= byte < 127 else "·" for byte in row)
        lines.append(f"{row.hex(' '):{3 * _HEX_ROW_BYTES}} {text}")
    return "\n".join(lines)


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
