"""Writing scrolls."""

import io
import random
import sys
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import IO

from codec.digits import SEPARATOR, to_digits
from codec.errors import OptionError
from codec.options import known_language, known_school
from translations.bundled import bundled_catalogue
from translations.catalogue import ENGLISH, LEVELS, Catalogue, Name

# Even, so that the dice are drawn alike whatever the size; small, to stay in the cache.
_BLOCK_BYTES = 2048

_SLOTS_PER_LEVEL = 1 << 12
# With more names in a level, sharing out the slots would favour some by over a tenth.
_MOST_NAMES_FOR_SLOTS = _SLOTS_PER_LEVEL // 10
_LOW_NIBBLE = bytes(byte & 15 for byte in range(256))
_FEWEST_SHORT_NAMES = 3


def encode(
    data: bytes,
    lang: str = ENGLISH,
    *,
    seed: int | None = None,
    school: str | None = None,
    short: bool = False,
    catalogue: Catalogue | None = None,
) -> str:
    """Return `data` as a scroll.

    The same `seed` and catalogue give the same scroll. With a `school`, other schools fill only
    the levels that it lacks. `short` draws from the shortest quarter of each level's names.
    """
    quill = quill_for(catalogue or bundled_catalogue(), lang, school, short)
    return "".join(quill.write(io.BytesIO(data), seed))


class Quill:
    """Writes scrolls from one pool of names for each level."""

    def __init__(self, lang: str, pools: Sequence[Sequence[str]]) -> None:
        self.lang = lang
        self._pools = pools
        # A level and 12 random bits index this table, which is far quicker than `random.choice`.
        self._slots = tuple(
            pool[slot % len(pool)] for pool in pools for slot in range(_SLOTS_PER_LEVEL)
        )
        self._slots_are_fair = max(map(len, pools)) <= _MOST_NAMES_FOR_SLOTS

    def write(self, source: IO[bytes], seed: int | None = None) -> Iterator[str]:
        """Yield the scroll in pieces, for a buffered `source` of any size."""
        dice = random.Random(seed)
        first = True
        while block := source.read(_BLOCK_BYTES):
            if not first:
                yield SEPARATOR
            yield SEPARATOR.join(self._draw(to_digits(block), dice))
            first = False

    def _draw(self, digits: bytes, dice: random.Random) -> Sequence[str]:
        if not self._slots_are_fair:
            return [dice.choice(self._pools[digit]) for digit in digits]
        count = len(digits)
        # Drawn in whole words, so that a message keeps its first names as it grows.
        pairs = bytearray(dice.randbytes(2 * (count + count % 2))[: 2 * count])
        nibbles = pairs[1::2].translate(_LOW_NIBBLE)
        pairs[1::2] = (int.from_bytes(digits) << 4 | int.from_bytes(nibbles)).to_bytes(count)
        slots = array("H", pairs)
        if sys.byteorder == "big":
            slots.byteswap()
        names: Sequence[str] = itemgetter(*slots)(self._slots)
        return names


@lru_cache(maxsize=32)
def quill_for(catalogue: Catalogue, lang: str, school: str | None, short: bool) -> Quill:
    lang = known_language(catalogue, lang)
    school = known_school(catalogue, school) if school else None
    if missing := catalogue.missing_levels(lang):
        levels = ", ".join(f"level {level}" for level in missing)
        raise OptionError(f"Scrolls cannot be written in {lang}: it has no spell of {levels}.")
    live = [name for name in catalogue.names(lang) if name.live]
    by_level = ([name for name in live if name.level == level] for level in LEVELS)
    return Quill(lang, [_pool(names, school, short) for names in by_level])


def _pool(names: Sequence[Name], school: str | None, short: bool) -> list[str]:
    chosen = [name for name in names if name.school == school] or names
    texts = sorted({name.text for name in chosen}, key=lambda text: (len(text), text))
    return texts[: max(_FEWEST_SHORT_NAMES, len(texts) // 4)] if short else texts
