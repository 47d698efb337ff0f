"""What it takes to solve a scroll by hand."""

from itertools import cycle
from typing import NamedTuple

from codec.core.format import LETTERS, SEPARATOR, keyword_shifts
from codec.core.options import known_alphabet


class Effort(NamedTuple):
    """`lookups` is the number of different spells, each of which a player looks up once."""

    spells: int
    lookups: int


class Step(NamedTuple):
    """One character's spells, solved. In the bytes alphabet there is one for each byte.

    `written` is the number that the `digits` make, and `number` is what it was before the keyword's
    letter `key` added `shift`. `byte` is the byte of the message that this stands for.
    """

    digits: bytes
    written: int
    key: str
    shift: int
    number: int
    byte: int


def effort(scroll: str) -> Effort:
    """Count the spells of a scroll as `encode` wrote it."""
    names = scroll.split(SEPARATOR) if scroll else []
    return Effort(len(names), len(set(names)))


def as_read(data: bytes, alphabet: str = "bytes") -> bytes:
    """Return a message as its scroll will read, or raise `OptionError` if it cannot be written."""
    return known_alphabet(alphabet).as_read(data)


def digits_of(data: bytes, alphabet: str = "bytes", keyword: str | None = None) -> bytes:
    """Return the level of each spell in a message's scroll."""
    return b"".join(known_alphabet(alphabet).write([data], keyword or ""))


def steps(digits: bytes, alphabet: str = "bytes", keyword: str | None = None) -> list[Step]:
    """Solve the levels of a sound scroll. A letters scroll's added space is its last step."""
    chosen = known_alphabet(alphabet)
    written = chosen.numbers(digits) or b""
    message = b"".join(chosen.read([written], keyword or "")).ljust(len(written))
    shifts = cycle(keyword_shifts(keyword or "") or [0])
    solved = []
    for at, (number, byte) in enumerate(zip(written, message, strict=True)):
        is_shifted = chosen is not LETTERS or chr(byte).isalpha()
        shift = next(shifts) if is_shifted else 0
        key = chr(ord("A") - 1 + shift) if shift else ""
        plain = byte if chosen is not LETTERS else byte - ord("A") + 1 if is_shifted else number
        own_digits = digits[chosen.width * at : chosen.width * (at + 1)]
        solved.append(Step(own_digits, number, key, shift, plain, byte))
    return solved
