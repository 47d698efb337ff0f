"""The scroll format.

A message becomes numbers, each number decimal digits, and each digit a spell of that level. Two
spaces join the names. An alphabet gives the numbers, and a keyword shifts them.

- In `bytes`, each byte is three digits: `a` is 097, or `Acid Splash  Wish  Simulacrum`.
- In `letters`, each character is two: 00 is the space, 01 to 26 are A to Z, 30 to 39 are 0 to 9.

Digits are passed around as `bytes` whose values are 0 to 9.
"""

import string
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import cycle

from basednd_common.core.translation import gettext as _
from codec.core.errors import OptionError
from translations.core.letters import fold

SEPARATOR = "  "
DIGITS_PER_BYTE = 3
LETTER_BY_NUMBER = dict(enumerate(" " + string.ascii_uppercase)) | dict(
    enumerate(string.digits, 30)
)
NUMBER_BY_LETTER = {letter: number for number, letter in LETTER_BY_NUMBER.items()}
_A_TO_Z = range(1, 27)
_PLACES = [bytes(byte // place % 10 for byte in range(256)) for place in (100, 10, 1)]


def to_digits(data: bytes) -> bytes:
    digits = bytearray(DIGITS_PER_BYTE * len(data))
    for offset, table in enumerate(_PLACES):
        digits[offset::DIGITS_PER_BYTE] = data.translate(table)
    return bytes(digits)


def from_digits(digits: bytes) -> bytes | None:
    """Return the bytes of the whole triples in `digits`, or None if one is above 255."""
    triples = digits[: len(digits) - len(digits) % DIGITS_PER_BYTE]
    # All the sums at once, in one long integer. A triple above 255 spills into its neighbour,
    # and then the way back gives other digits.
    hundreds, tens, units = (int.from_bytes(triples[offset::3]) for offset in range(3))
    data = (100 * hundreds + 10 * tens + units).to_bytes(len(triples) // DIGITS_PER_BYTE + 1)[1:]
    return data if to_digits(data) == triples else None


class Alphabet(ABC):
    """`width` is the number of digits, and so of spells, for one character."""

    name: str
    width: int

    @abstractmethod
    def as_read(self, data: bytes) -> bytes:
        """Return a message as its scroll will read."""

    @abstractmethod
    def write(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        """Yield the digits of a message that arrives in blocks."""

    @abstractmethod
    def numbers(self, digits: bytes) -> bytes | None:
        """Return the numbers of the whole characters in `digits`, or None if one is invalid."""

    @abstractmethod
    def read(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        """Yield the message for blocks of valid numbers."""

    def left_over(self, digits: bytes) -> bytes:
        """Return the digits after the last whole character."""
        return digits[len(digits) - len(digits) % self.width :]


class _Bytes(Alphabet):
    name = "bytes"
    width = DIGITS_PER_BYTE

    def as_read(self, data: bytes) -> bytes:
        return bytes(data)

    def write(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        return map(to_digits, self._shifted(blocks, keyword, 1))

    def numbers(self, digits: bytes) -> bytes | None:
        return from_digits(digits)

    def read(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        return self._shifted(blocks, keyword, -1)

    def _shifted(self, blocks: Iterable[bytes], keyword: str, sign: int) -> Iterator[bytes]:
        shifts = cycle(keyword_shifts(keyword))
        for block in blocks:
            yield bytes((byte + sign * next(shifts)) % 256 for byte in block) if keyword else block


class _Letters(Alphabet):
    """For solving with a pencil. A message in it is held in memory whole."""

    name = "letters"
    width = 2

    def as_read(self, data: bytes) -> bytes:
        try:
            text = bytes(data).decode()
        except UnicodeDecodeError as error:
            raise OptionError(
                _("The letters alphabet takes only UTF-8 text. Write a classic scroll, in bytes.")
            ) from error
        table = {ord(character): _as_letters(character) for character in dict.fromkeys(text)}
        return " ".join(text.translate(table).split()).encode()

    def write(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        text = self.as_read(b"".join(blocks)).decode()
        # With a multiple of three spells, the scroll could pass for bytes.
        if self.width * len(text) % DIGITS_PER_BYTE == 0:
            text += " "
        numbers = self._shifted((NUMBER_BY_LETTER[letter] for letter in text), keyword, 1)
        yield bytes(digit for number in numbers for digit in divmod(number, 10))

    def numbers(self, digits: bytes) -> bytes | None:
        pairs = zip(digits[0::2], digits[1::2], strict=False)
        numbers = bytes(10 * tens + units for tens, units in pairs)
        return numbers if LETTER_BY_NUMBER.keys() >= set(numbers) else None

    def read(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        numbers = self._shifted(b"".join(blocks), keyword, -1)
        text = "".join(LETTER_BY_NUMBER[number] for number in numbers)
        is_padded = self.width * (len(text) - 1) % DIGITS_PER_BYTE == 0
        yield (text.removesuffix(" ") if is_padded else text).encode()

    def _shifted(self, numbers: Iterable[int], keyword: str, sign: int) -> Iterator[int]:
        shifts = cycle(keyword_shifts(keyword) or [0])
        for number in numbers:
            yield (number - 1 + sign * next(shifts)) % 26 + 1 if number in _A_TO_Z else number


BYTES: Alphabet = _Bytes()
LETTERS: Alphabet = _Letters()
ALPHABETS = {alphabet.name: alphabet for alphabet in (BYTES, LETTERS)}


def keyword_shifts(keyword: str) -> list[int]:
    """Return a keyword's letters as numbers, from 1 for A to 26 for Z. "" is no keyword."""
    if not isinstance(keyword, str):
        raise OptionError(f"A keyword is a str, not {type(keyword).__name__}.")
    # Only letters are folded, since ™ would fold to two more.
    letters = fold("".join(filter(str.isalpha, keyword)))
    shifts = [NUMBER_BY_LETTER[letter.upper()] for letter in letters if "a" <= letter <= "z"]
    if keyword and not shifts:
        raise OptionError(_("The keyword needs at least one letter from A to Z."))
    return shifts


def _as_letters(character: str) -> str:
    category, letters = unicodedata.category(character), fold(character)
    if character.isspace():
        return " "
    if category == "Nd" and (digit := unicodedata.normalize("NFKC", character)).isascii():
        return digit
    # Accents, and apostrophes that Unicode classes as letters, fold to nothing.
    if category[0] in "LM" and letters.isascii():
        return letters.upper()
    if category[0] == "P" or category == "Cf":
        return ""
    problem = _(
        "The letters alphabet has no %(character)s (%(name)s): it has only A to Z, 0 to 9 and "
        "the space. Remove it, or write a classic scroll, in bytes."
    )
    name = unicodedata.name(character, f"U+{ord(character):04X}")
    raise OptionError(problem % {"character": repr(character), "name": name})
