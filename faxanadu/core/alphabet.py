"""A mantra as characters: its 64 letters, its length field and its checksum."""

import string
import unicodedata

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import gettext_noop
from faxanadu.core.errors import MantraError, quoted

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + ",?"
VALUES = {character: value for value, character in enumerate(ALPHABET)}
UNREADABLE = "_"
CHARACTER_BITS = 6
CHECKSUM_BITS = 8
LENGTH_BITS = 5
HEADER_BITS = CHECKSUM_BITS + LENGTH_BITS
SHORTEST, LONGEST = 4, 31
ROW = 16  # slots in a row of the game's entry screen
MAX_TYPED = 1000  # characters, spaces included, that are looked at before giving up
_SPOKEN = {
    "0": gettext_noop("zero"),
    "1": gettext_noop("one"),
    "2": gettext_noop("two"),
    "3": gettext_noop("three"),
    "4": gettext_noop("four"),
    "5": gettext_noop("five"),
    "6": gettext_noop("six"),
    "7": gettext_noop("seven"),
    "8": gettext_noop("eight"),
    "9": gettext_noop("nine"),
    ",": gettext_noop("comma"),
    "?": gettext_noop("question mark"),
}


def _addend(position: int, value: int) -> int:
    within_three_bytes = value << CHARACTER_BITS * (3 - position)
    return sum(within_three_bytes.to_bytes(3))


# The checksum adds bytes, and four characters fill three bytes. So what a character adds to
# the sum depends only on its position modulo 4: ADDENDS[position % 4][character].
ADDENDS = tuple({c: _addend(position, v) for c, v in VALUES.items()} for position in range(4))


def byte_sum(mantra: str) -> int:
    """Zero when the checksum holds. Characters outside the alphabet add nothing."""
    return sum(ADDENDS[i % 4].get(character, 0) for i, character in enumerate(mantra)) % 256


def stated_length(mantra: str) -> int:
    """Read the length field, which straddles the second and third characters."""
    return (VALUES[mantra[1]] & 0b1111) << 1 | VALUES[mantra[2]] >> 5


def to_bits(mantra: str) -> str:
    return "".join(f"{VALUES[character]:06b}" for character in mantra)


def _from_bits(bits: str) -> str:
    starts = range(0, len(bits), CHARACTER_BITS)
    return "".join(ALPHABET[int(bits[start : start + CHARACTER_BITS], 2)] for start in starts)


def with_header(body: str) -> str:
    """Make a mantra of the bits of a state, by adding checksum, length and padding."""
    padded = body + "0" * (-(HEADER_BITS + len(body)) % CHARACTER_BITS)
    length = (HEADER_BITS + len(padded)) // CHARACTER_BITS
    rest = f"{length:05b}{padded}"
    checksum = -byte_sum(_from_bits("0" * CHECKSUM_BITS + rest)) % 256
    return _from_bits(f"{checksum:08b}{rest}")


def strip_spacing(typed: str) -> str:
    """Drop spaces, line breaks and invisible marks, none of which a mantra can contain."""
    if not isinstance(typed, str):
        raise MantraError(f"A mantra is text, not {quoted(typed)}.", "alphabet")
    if len(typed) > MAX_TYPED:
        problem = _(
            "A mantra has %(shortest)s to %(longest)s characters, but this has over %(size)s."
        )
        raise _wrong_size(problem, MAX_TYPED)
    return "".join(c for c in typed if not c.isspace() and unicodedata.category(c) != "Cf")


def check(mantra: str) -> None:
    """Apply the game's first three tests, in its order. The fourth needs the fields."""
    for position, character in enumerate(mantra, start=1):
        if character == UNREADABLE:
            problem = _("Character %(position)s is marked as unreadable.")
            raise MantraError(problem % {"position": position}, "alphabet")
        if character not in VALUES:
            problem = _(
                "Character %(position)s, %(character)s, is not in the game's alphabet "
                "(A-Z, a-z, 0-9, comma and question mark)."
            )
            words = {"position": position, "character": repr(character)}
            raise MantraError(problem % words, "alphabet")
    if not SHORTEST <= len(mantra) <= LONGEST:
        problem = _("A mantra has %(shortest)s to %(longest)s characters, but this has %(size)s.")
        raise _wrong_size(problem, len(mantra))
    if (stated := stated_length(mantra)) != len(mantra):
        problem = _("The mantra's length field says %(stated)s characters, but it has %(size)s.")
        raise MantraError(problem % {"stated": stated, "size": len(mantra)}, "length")
    if byte_sum(mantra):
        raise MantraError(_("The checksum fails, so at least one character is wrong."), "checksum")


def _wrong_size(problem: str, size: int) -> MantraError:
    sizes = {"shortest": SHORTEST, "longest": LONGEST, "size": f"{size:,}"}
    return MantraError(problem % sizes, "size")


def spoken(character: str) -> str:
    """Name a character so that it cannot be taken for another: "capital O", "zero"."""
    if character in string.ascii_letters:
        name = _("capital %(letter)s") if character.isupper() else _("small %(letter)s")
        return name % {"letter": character}
    return _(_SPOKEN[character]) if character in _SPOKEN else repr(character)
