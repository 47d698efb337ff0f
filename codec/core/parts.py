"""Splitting a scroll into numbered parts that each fit in a chat message."""

import zlib
from bisect import bisect_right
from contextlib import suppress
from itertools import accumulate

from basednd_common.core.translation import gettext as _
from codec.core.errors import OptionError, ScrollError
from codec.core.format import BYTES, DIGITS_PER_BYTE, LETTERS, SEPARATOR, Alphabet
from codec.core.options import known_alphabet
from codec.core.reading import decode
from translations.core.catalogue import Catalogue
from translations.core.letters import fold

CHAT_PART_LENGTH = 2000


def chat_parts(
    scroll: str,
    length: int = CHAT_PART_LENGTH,
    *,
    alphabet: str = "bytes",
    keyword: str | None = None,
    catalogue: Catalogue | None = None,
) -> list[str]:
    """Split a scroll from `encode` into parts of at most `length` characters.

    Each part starts with its number and the scroll's tag, such as `(2/3) #4821`. A scroll that
    fits is returned as it is. Give the `keyword` and `catalogue` that it was written with, so that
    parts of a UTF-8 message end between characters.
    """
    scroll, chosen = scroll.strip(), known_alphabet(alphabet)
    if len(scroll) <= length:
        return [scroll]
    names, tag, total = scroll.split(SEPARATOR), scroll_tag(scroll), 9
    inside = _inside_characters(scroll, keyword, catalogue) if chosen is BYTES else set()
    # The numbers take room, and so may make more parts, whose numbers take more room.
    while (
        len(parts := _split(names, length - len(f"({total}/{total}) #{tag} "), chosen, inside))
        > total
    ):
        total = 10 * total + 9
    return [f"({number}/{len(parts)}) #{tag} {part}" for number, part in enumerate(parts, 1)]


def scroll_tag(scroll: str) -> str:
    """Return four digits that depend on a scroll's letters, and so survive a change of spacing."""
    return f"{zlib.crc32(fold(scroll).encode()) % 10_000:04}"


def _inside_characters(scroll: str, keyword: str | None, catalogue: Catalogue | None) -> set[int]:
    """Return the numbers of spells after which a cut would split a character of UTF-8 text."""
    with suppress(ScrollError, UnicodeDecodeError):
        data = decode(scroll, keyword=keyword, catalogue=catalogue)
        data.decode()
        return {DIGITS_PER_BYTE * at for at, byte in enumerate(data) if 0x80 <= byte < 0xC0}
    return set()


def _split(names: list[str], room: int, alphabet: Alphabet, inside: set[int]) -> list[str]:
    def is_whole(count: int) -> bool:
        passes_for_bytes = alphabet is LETTERS and count % DIGITS_PER_BYTE == 0
        return count % alphabet.width == 0 and not passes_for_bytes

    offsets = list(accumulate((len(name) + len(SEPARATOR) for name in names), initial=0))
    parts, start = [], 0
    while start < len(names):
        last = bisect_right(offsets, offsets[start] + room + len(SEPARATOR)) - 1
        ends = [
            end
            for end in range(last, start, -1)
            if end == len(names) or (is_whole(end - start) and is_whole(len(names) - end))
        ]
        if not ends:
            raise OptionError(
                _("The scroll cannot be split: the parts are too short, or it is not as written.")
            )
        # A character is cut only if it is too long for one part.
        end = next((end for end in ends if end not in inside), ends[0])
        parts.append(SEPARATOR.join(names[start:end]))
        start = end
    return parts
