"""A puzzle's hints: the ready-made ones, which lead to the method, and then the game master's."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from django.utils.translation import gettext as _

from codec.core.format import ALPHABETS, LETTERS
from codec.core.writing import names_to_write
from puzzles.clues import Clue
from puzzles.core import worksheet
from puzzles.models import PuzzleTexts
from translations.core.catalogue import Name
from translations.current import current_catalogue


class Hint(NamedTuple):
    """A hint may come with a table: of `spells` or of `characters`."""

    # What records that a player has opened it. Its place would not do, since hints are edited.
    key: str
    text: str
    spells: Sequence[Name] = ()
    characters: Sequence[worksheet.Character] = ()

    @property
    def plain_text(self) -> str:
        spells = [f"{spell.text} {spell.level}" for spell in self.spells]
        characters = [f"{each.numbers} {each.symbol}" for each in self.characters]
        return f"{self.text} {' • '.join(spells + characters)}".strip()


def hints_of(clue: Clue, texts: PuzzleTexts | None) -> list[Hint]:
    """Return the hints in order, without the worksheet. With no `texts`, the ready-made ones."""
    own = [Hint(f"{crc32(text.encode()):x}", text) for text in texts.hints] if texts else []
    if (texts is None or texts.method_hints) and clue.can_be_solved_by_hand:
        return _method_hints(clue) + own
    return own


def spellbook_of(clue: Clue) -> list[Name]:
    decoys = names_to_write(current_catalogue(), clue.options, beside=clue.spells)
    return worksheet.spellbook(clue.spells, clue.lang, decoys)


def _method_hints(clue: Clue) -> list[Hint]:
    alphabet = ALPHABETS[clue.options.alphabet]
    levels = _(
        "Only the names of spells matter. Every spell has a level, from 0 for a cantrip to 9. "
        "Look up the level of each."
    )
    if alphabet is LETTERS:
        groups = _(
            "The spells go in pairs. Read the two levels side by side as one number: "
            "levels 1 and 5 make 15, and levels 0 and 7 make 07."
        )
        numbers = _("Each number is a letter: 01 is A, 02 is B, and so on. 00 is a space.")
        keyword = _(
            "A keyword has moved the letters. Write it under them, over and over, skipping the "
            "spaces. Count each letter back by the one below it: 1 for A, 2 for B, and so on. "
            "Before A comes Z again, and before the digit 0 comes 9."
        )
    else:
        groups = _(
            "The spells go in threes. Read the three levels side by side as one number: "
            "levels 0, 9 and 7 make 097."
        )
        numbers = _("Each number is a letter or a sign: 065 is A, 097 is a, and 032 is a space.")
        keyword = _(
            "A keyword has moved the numbers. Write it under them, over and over. Take away each "
            "of its letters: 1 for A, 2 for B, and so on. Add 256 if that leaves less than 0."
        )
    characters = worksheet.character_table(alphabet, has_keyword=bool(clue.options.keyword))
    if longer := worksheet.wide_table(clue.data):
        numbers += " " + _(
            "A number above 127 goes with those after it: together they make one of the longer "
            "characters."
        )
    hints = [
        Hint("levels", levels, spellbook_of(clue)),
        Hint("groups", groups),
        Hint("numbers", numbers, characters=characters + longer),
    ]
    return [*hints, Hint("keyword", keyword)] if clue.options.keyword else hints
