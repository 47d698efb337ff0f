"""Splitting a scroll into numbered parts that each fit in a chat message."""

from bisect import bisect_right
from itertools import accumulate

from basednd_common.core.translation import gettext as _
from codec.core.errors import OptionError
from codec.core.format import DIGITS_PER_BYTE, LETTERS, SEPARATOR, Alphabet
from codec.core.options import known_alphabet

CHAT_PART_LENGTH = 2000


def chat_parts(
    scroll: str, length: int = CHAT_PART_LENGTH, *, alphabet: str = "bytes"
) -> list[str]:
    """Split a scroll from `encode` into parts of at most `length` characters.

    Each part starts with its number, such as `(2/3)`. A scroll that fits is returned as it is.
    """
    scroll, chosen = scroll.strip(), known_alphabet(alphabet)
    if len(scroll) <= length:
        return [scroll]
    names = scroll.split(SEPARATOR)
    total = 9
    # The numbers take room, and so may make more parts, whose numbers take more room.
    while len(parts := _split(names, length - len(f"({total}/{total}) "), chosen)) > total:
        total = 10 * total + 9
    return [f"({number}/{len(parts)}) {part}" for number, part in enumerate(parts, 1)]


def _split(names: list[str], room: int, alphabet: Alphabet) -> list[str]:
    def is_whole(count: int) -> bool:
        passes_for_bytes = alphabet is LETTERS and count % DIGITS_PER_BYTE == 0
        return count % alphabet.width == 0 and not passes_for_bytes

    offsets = list(accumulate((len(name) + len(SEPARATOR) for name in names), initial=0))
    parts, start = [], 0
    while start < len(names):
        end = bisect_right(offsets, offsets[start] + room + len(SEPARATOR)) - 1
        while start < end < len(names) and not (
            is_whole(end - start) and is_whole(len(names) - end)
        ):
            end -= 1
        if end <= start:
            raise OptionError(
                _("The scroll cannot be split: the parts are too short, or it is not as written.")
            )
        parts.append(SEPARATOR.join(names[start:end]))
        start = end
    return parts
