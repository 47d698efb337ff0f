"""The scroll format.

A message becomes numbers, each number decimal digits, and each digit a spell of that level. Two
spaces join the names. An alphabet gives the numbers, and a keyword shifts them.

- In `bytes`, each byte is three digits: `a` is 097, or `Acid Splash  Wish  Simulacrum`.
- In `letters`, each character is two: 00 is the space, 01 to 26 are A to Z, 30 to 39 are 0 to 9.
  A keyword moves letters and digits, and a moved digit is written as 40 to 49.

Digits are passed around as `bytes` whose values are 0 to 9.
"""

import re
import string
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import cycle

from basednd_common.core.translation import get_language
from basednd_common.core.translation import gettext as _
from codec.core.errors import OptionError
from translations.core.letters import fold

SEPARATOR = "  "
DIGITS_PER_BYTE = 3
A_TO_Z, DIGITS, MOVED_DIGITS = range(1, 27), range(30, 40), range(40, 50)
_CHARACTERS = " " + string.ascii_uppercase + 2 * string.digits
LETTER_BY_NUMBER = dict(zip([0, *A_TO_Z, *DIGITS, *MOVED_DIGITS], _CHARACTERS, strict=True))
# Punctuation between two digits, or a sign or point that starts a number.
_MARK_IN_A_NUMBER = re.compile(r"(?<=\d)[^A-Z\d]+(?=\d)|(?<![A-Z\d.])[-‐‑‒–—﹣－.．,，·](?=\d)")
# Unicode classes these as punctuation, but 50% is not 50.
_PERCENT_SIGNS = "%％﹪٪‰‱"
_PLACES = [bytes(byte // place % 10 for byte in range(256)) for place in (100, 10, 1)]


def _to_digits(data: bytes) -> bytes:
    digits = bytearray(DIGITS_PER_BYTE * len(data))
    for offset, table in enumerate(_PLACES):
        digits[offset::DIGITS_PER_BYTE] = data.translate(table)
    return bytes(digits)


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
        return map(_to_digits, self._shifted(blocks, keyword, 1))

    def numbers(self, digits: bytes) -> bytes | None:
        triples = digits[: len(digits) - len(digits) % self.width]
        # All the sums at once, in one long integer. A triple above 255 spills into its neighbour,
        # and then the way back gives other digits.
        hundreds, tens, units = (int.from_bytes(triples[offset::3]) for offset in range(3))
        data = (100 * hundreds + 10 * tens + units).to_bytes(len(triples) // self.width + 1)[1:]
        return data if _to_digits(data) == triples else None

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
        words = map(_without_punctuation, text.translate(table).split())
        return " ".join(filter(None, words)).encode()

    def write(self, blocks: Iterable[bytes], keyword: str = "") -> Iterator[bytes]:
        text = self.as_read(b"".join(blocks)).decode()
        # With a multiple of three spells, the scroll could pass for bytes.
        if self.width * len(text) % DIGITS_PER_BYTE == 0:
            text += " "
        plain = [letter_number(letter, is_moved=bool(keyword)) for letter in text]
        numbers = list(self._shifted(plain, keyword, 1))
        if set(keyword_shifts(keyword)) == {26} or (keyword and text.strip() and numbers == plain):
            problem = _(
                "The keyword “%(keyword)s” would hide nothing: Z leaves a letter as it is, "
                "and J and T leave a digit as it is. Choose another keyword."
            )
            raise OptionError(problem % {"keyword": keyword})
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
            ring = A_TO_Z if number in A_TO_Z else MOVED_DIGITS
            is_moved = number in ring
            yield ring[(number - ring[0] + sign * next(shifts)) % len(ring)] if is_moved else number


BYTES: Alphabet = _Bytes()
LETTERS: Alphabet = _Letters()
ALPHABETS = {alphabet.name: alphabet for alphabet in (BYTES, LETTERS)}


def keyword_shifts(keyword: str) -> list[int]:
    """Return a keyword's letters as numbers, from 1 for A to 26 for Z. "" is no keyword."""
    if not isinstance(keyword, str):
        raise OptionError(f"A keyword is a str, not {type(keyword).__name__}.")
    # Only letters are folded, since ™ would fold to two more.
    letters = fold("".join(filter(str.isalpha, keyword)))
    shifts = [letter_number(letter.upper()) for letter in letters if "a" <= letter <= "z"]
    if keyword and not shifts:
        raise OptionError(_("The keyword needs at least one letter from A to Z."))
    return shifts


def letter_number(character: str, *, is_moved: bool = False) -> int:
    """Return the number of A to Z, the space or a digit, before any keyword moves it."""
    if character.isdigit():
        return (MOVED_DIGITS if is_moved else DIGITS)[int(character)]
    return _CHARACTERS.index(character)


def _without_punctuation(word: str) -> str:
    if mark := _MARK_IN_A_NUMBER.search(word):
        problem = _(
            "The letters alphabet has no %(character)s (%(name)s), and without it “%(word)s” "
            "would be another number. Use words or spaces, as in “3 point 5”, “minus 5”, "
            "“1 over 2” or “10 30”, or write a classic scroll, in bytes."
        )
        raise OptionError(problem % {"word": word[:40], **_named(mark[0][0])})
    return "".join(filter(str.isalnum, word))


def _as_letters(character: str) -> str:
    category, letters = unicodedata.category(character), fold(character)
    if character.isspace():
        return " "
    if category == "Nd" and (digit := unicodedata.normalize("NFKC", character)).isascii():
        return digit
    # Accents, and apostrophes that Unicode classes as letters, fold to nothing.
    if category[0] in "LM" and letters.isascii():
        return letters.upper()
    if category == "Cf":
        return ""
    if category[0] == "P" and character not in _PERCENT_SIGNS:
        return character
    if category[0] == "L":
        problem = _(
            "A table puzzle has only the letters A to Z, and no %(character)s. Spell the message "
            "in those, as in pinyin or romaji, or write a classic scroll, in bytes."
        )
        raise OptionError(problem % _named(character))
    problem = _(
        "The letters alphabet has no %(character)s (%(name)s): it has only A to Z, 0 to 9 and "
        "the space. Remove it, or write a classic scroll, in bytes."
    )
    raise OptionError(problem % _named(character))


def _named(character: str) -> dict[str, str]:
    code = f"U+{ord(character):04X}"
    # Unicode has names in English only.
    name = unicodedata.name(character, code) if get_language() == "en" else code
    return {"character": repr(character), "name": name}
