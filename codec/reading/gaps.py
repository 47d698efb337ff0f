"""What lies between letters. It matters only where the letters allow two readings."""

from collections.abc import Iterator
from enum import Enum, IntEnum, auto
from functools import lru_cache

from codec.reading.lexicon import letters_of
from codec.reading.sources import is_invisible

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_WIDE_MARKS = "\t,;|、，；\u3000"


class Gap(IntEnum):
    NONE = 0
    NARROW = 1  # one space, apostrophe or dash
    WIDE = 2  # several of those, or a comma
    LINE = 3


class Layout(Enum):
    """How a scroll sets its names apart, strictest first."""

    LINES = auto()
    WIDE = auto()
    SPACED = auto()
    ANY = auto()

    def allows_between_names(self, gap: Gap) -> bool:
        return gap >= _WEAKEST_SEPARATOR[self]

    def allows_inside_name(self, gap: Gap, own_gap: Gap) -> bool:
        """Say whether `gap` may stand where the name itself is spelt with `own_gap`."""
        if gap is Gap.LINE:
            return self is not Layout.LINES
        return gap <= own_gap or not self.allows_between_names(gap)


_WEAKEST_SEPARATOR = {
    Layout.LINES: Gap.LINE,
    Layout.WIDE: Gap.WIDE,
    Layout.SPACED: Gap.NARROW,
    Layout.ANY: Gap.NONE,
}


class GapScanner:
    """Finds gaps in text that arrives in chunks, which may end in the middle of one."""

    def __init__(self) -> None:
        self._gap = Gap.NONE

    def scan(self, text: str) -> Iterator[tuple[int, Gap, str]]:
        """Yield each character that has letters: its index, the gap before it, its letters."""
        for index, (letters, gap) in enumerate(map(_classify, text)):
            if letters:
                yield index, self._gap, letters
                self._gap = Gap.NONE
            elif gap:
                self._gap = max(gap, self._gap, Gap.WIDE) if self._gap else gap


@lru_cache(maxsize=1 << 12)
def _classify(character: str) -> tuple[str, Gap]:
    letters = letters_of(character)
    if letters or is_invisible(character) or "\u0300" <= character <= "\u036f":
        return letters, Gap.NONE
    if character in _LINE_BREAKS:
        return "", Gap.LINE
    return "", Gap.WIDE if character in _WIDE_MARKS else Gap.NARROW
