"""What it takes to solve a scroll by hand."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from codec.core.format import LETTERS, MOVED_DIGITS, Alphabet, keyword_shifts, letter_number
from codec.core.options import known_alphabet
from translations.core.catalogue import Name

_SYMBOLS = {" ": "␣", "\n": "↵", "\t": "⇥", "\r": "⇤"}


class Working(NamedTuple):
    """One byte or letter, solved. `character` is the one that starts there, if one does.

    The levels of `spells` make `written`. Taking the keyword's letter `key` from it leaves `plain`.
    """

    character: str
    plain: str
    key: str
    written: str
    spells: Sequence[Name]


def as_read(data: bytes, alphabet: str = "bytes") -> bytes:
    """Return a message as its scroll will read, or raise `OptionError` if it cannot be written."""
    return known_alphabet(alphabet).as_read(data)


def digits_of(data: bytes, alphabet: str = "bytes", keyword: str | None = None) -> bytes:
    """Return the level of each spell in a message's scroll."""
    return b"".join(known_alphabet(alphabet).write([data], keyword or ""))


def workings(spells: Sequence[Name], alphabet: Alphabet, keyword: str = "") -> Iterator[Working]:
    """Solve the spells of a sound scroll. A letters scroll's added space comes last."""
    written, width = alphabet.numbers(bytes(spell.level for spell in spells)) or b"", alphabet.width
    message = b"".join(alphabet.read([written], keyword)).ljust(len(written))
    keys = cycle([chr(ord("A") - 1 + shift) for shift in keyword_shifts(keyword)] or [""])
    for at, character in enumerate(_symbols(message)):
        is_moved = alphabet is not LETTERS or character.isalpha() or written[at] in MOVED_DIGITS
        key, plain = next(keys) if is_moved else "", message[at]
        if alphabet is LETTERS:
            plain = letter_number(chr(plain), is_moved=is_moved)
        own_spells = spells[width * at : width * (at + 1)]
        yield Working(character, f"{plain:0{width}}", key, f"{written[at]:0{width}}", own_spells)


def symbol(character: str) -> str:
    """Return what stands for a character in print."""
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    return character if character.isprintable() else f"U+{ord(character):04X}"


def _symbols(message: bytes) -> Iterator[str]:
    """Yield, for each byte, the symbol of the character that starts there, or nothing."""
    for character in message.decode(errors="surrogateescape"):
        if unicodedata.category(character) == "Cs":
            yield ""
        else:
            yield from [symbol(character), *[""] * (len(character.encode()) - 1)]
