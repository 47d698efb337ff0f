"""The looks in which a scroll's spells are shown. `prose/` has the words of the disguises."""

import math
import random
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from codec.core.display import width_in_ems
from codec.core.format import ALPHABETS, LETTERS, SEPARATOR
from codec.core.options import ScrollOptions
from puzzles.core.worksheet import in_rows
from translations.core.catalogue import ENGLISH, Name

_PROSE = Path(__file__).with_name("prose")
# In UTF-8, the first byte of a Chinese character, which is about as much as a word.
_HANZI_LEADS = range(0xE4, 0xEA)


class Character(NamedTuple):
    """The spells of one letter or byte.

    `heading` is set on the first character of an entry. In a diary, `prose` is the text before
    each name and after the last.
    """

    names: Sequence[str]
    heading: str = ""
    prose: Sequence[str] = ()

    @property
    def pieces(self) -> list[tuple[str, str]]:
        return list(zip_longest(self.prose, self.names, fillvalue=""))

    @property
    def scroll(self) -> str:
        return SEPARATOR.join(self.names)

    @property
    def ems(self) -> int:
        """The width of the names with their dots, rounded up to an even number."""
        return 2 * math.ceil((width_in_ems(self.scroll) + 1) / 2)


class Writing(NamedTuple):
    """A scroll in one look. `title` and `note` head a disguise."""

    look: str
    characters: Sequence[Character]
    title: str = ""
    note: str = ""


def in_look(spells: Sequence[Name], options: ScrollOptions, look: str) -> Writing:
    """Set out a sound scroll. The result depends only on what its readers are given."""
    rows = in_rows(spells, ALPHABETS[options.alphabet])
    if look == "scroll":
        return Writing(look, [Character([spell.text for spell in row]) for row in rows])
    prose = _prose(options.lang)
    characters = [
        Character([spell.text for spell in row], "" if place else day)
        for entry, day in zip(_entries(rows, options), cycle(prose["days"]))
        for place, row in enumerate(entry)
    ]
    if look == "diary":
        dice = random.Random(bytes(spell.level for spell in spells))
        characters = list(_in_sentences(characters, prose["diary"], dice))
    return Writing(look, characters, prose[look]["title"], prose[look].get("note", ""))


def _in_sentences(
    characters: Sequence[Character], diary: dict[str, Any], dice: random.Random
) -> Iterator[Character]:
    """Give each character a sentence. An entry runs from morning to evening."""
    kinds = ("mornings", "daytimes", "evenings", "repeats")
    sentences = {kind: cycle(dice.sample(diary[kind], len(diary[kind]))) for kind in kinds}
    for character, following in zip_longest(characters, characters[1:]):
        first, *others = character.names
        if others == [first]:
            kind = "repeats"
        elif character.heading:
            kind = "mornings"
        else:
            kind = "daytimes" if following and not following.heading else "evenings"
        start, middle, end = next(sentences[kind]).split("{}")
        joins = [diary["and"]] * (len(others) - 1)
        yield character._replace(prose=[start, middle, *joins, end + diary["gap"]])


def _entries(
    rows: Sequence[Sequence[Name]], options: ScrollOptions
) -> Iterator[list[Sequence[Name]]]:
    """Yield the rows of each word, with the space after it."""
    is_letters = options.alphabet == LETTERS.name
    if options.keyword and not is_letters:
        # The keyword hides the spaces too.
        yield list(rows)
        return
    spaces = {0} if is_letters else {ord(" "), ord("\n")}
    entry: list[Sequence[Name]] = []
    after_space = False
    for row in rows:
        number = int("".join(str(spell.level) for spell in row))
        if entry and number not in spaces and (after_space or number in _HANZI_LEADS):
            yield entry
            entry = []
        entry.append(row)
        after_space = number in spaces
    yield entry


@cache
def _prose(lang: str) -> dict[str, Any]:
    files = {file.stem: file for file in _PROSE.glob("*.toml")}
    return tomllib.loads(files.get(lang, files[ENGLISH]).read_text("utf-8"))
