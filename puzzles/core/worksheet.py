"""The tables of the worksheet and the answer key.

Tables of only the spells and characters in use would hint at the message, so both are padded with
decoys. The decoys are seeded by the scroll, so comparing two prints does not reveal them.
"""

import random
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from codec.core.format import LETTER_BY_NUMBER, LETTERS, MOVED_DIGITS, Alphabet
from codec.core.solving import symbol
from translations.core.catalogue import Name
from translations.core.letters import fold

T = TypeVar("T")

_FEWEST_SPELLS = 30
_FEWEST_DECOY_SPELLS = 10
_FEWEST_DECOY_CHARACTERS = 30
_DECOYS_PER_CHARACTER = 2

# Words that clues are made of, so that the decoys are as likely as the real characters.
_LIKELY_HANZI = (
    "的一是不了在有人我他你这中大小来上下里后前左右东西南北门窗墙井桥塔山水火石树林月日夜"
    "王龙鬼神死生金银宝藏钥匙剑书密道口开关找去到看心手血黑白红三五七第个间房地底面之要别"
)


class Character(NamedTuple):
    symbol: str
    numbers: str


def in_rows(items: Sequence[T], alphabet: Alphabet) -> list[Sequence[T]]:
    width = alphabet.width
    return [items[start : start + width] for start in range(0, len(items), width)]


def spellbook(spells: Sequence[Name], lang: str, decoys: Sequence[Name]) -> list[Name]:
    """Return the scroll's spells among some of `decoys`, in the order of a dictionary."""
    by_text = {spell.text: spell for spell in spells}
    others = [name for name in decoys if name.text not in by_text]
    wanted = min(max(_FEWEST_SPELLS - len(by_text), _FEWEST_DECOY_SPELLS), len(others))
    dice = random.Random(" ".join(by_text))
    by_text |= {name.text: name for name in dice.sample(others, wanted)}
    # GB 18030 keeps the common characters in pinyin order.
    encoding = "gb18030" if lang.startswith("zh") else "utf-8"
    return sorted(by_text.values(), key=lambda name: fold(name.text).encode(encoding))


def character_table(alphabet: Alphabet, *, has_keyword: bool) -> list[Character]:
    if alphabet is LETTERS:
        numbers = [each for each in LETTER_BY_NUMBER if has_keyword or each not in MOVED_DIGITS]
        return [Character(symbol(LETTER_BY_NUMBER[each]), f"{each:02}") for each in numbers]
    return [_character(chr(code)) for code in (9, 10, 13, *range(32, 127))]


def wide_table(data: bytes) -> list[Character]:
    """Return the message's characters of several bytes among others, in order of their bytes."""
    used = sorted({c for c in data.decode(errors="ignore") if not c.isascii()})
    dice = random.Random(data)
    each = max(_DECOYS_PER_CHARACTER, _FEWEST_DECOY_CHARACTERS // max(len(used), 1))
    has_kana = any("\u3041" <= c <= "\u30ff" for c in used)
    decoys = {dice.choice(dice.choice(_similar(c, has_kana))) for c in used for _ in range(each)}
    return [_character(c) for c in sorted({*used, *decoys})]


def _character(character: str) -> Character:
    return Character(symbol(character), " ".join(f"{byte:03}" for byte in character.encode()))


def _similar(character: str, is_japanese: bool) -> list[str]:
    """Return sets of characters that could as well stand where this one does."""
    if "\u4e00" <= character <= "\u9fff":
        return [_common("euc_jp", 32)] if is_japanese else [_LIKELY_HANZI, _common("gbk", 39)]
    if "\uac00" <= character <= "\ud7a3":
        return [_common("euc_kr", 25)]
    return [_neighbours(ord(character) // 128, unicodedata.category(character))]


@cache
def _common(encoding: str, rows: int) -> str:
    """Return the first level of a national character set, which begins at its 16th row."""
    cells = (bytes([0xB0 + row, cell]) for row in range(rows) for cell in range(0xA1, 0xFF))
    return "".join(filter(str.isalpha, (cell.decode(encoding, "replace")[0] for cell in cells)))


def _neighbours(block: int, category: str) -> str:
    characters = map(chr, range(128 * block, 128 * (block + 1)))
    return "".join(c for c in characters if unicodedata.category(c) == category)
