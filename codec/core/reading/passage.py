"""Cutting text into names by its letters, and checking the gaps between those letters."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections import Counter
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from codec.core.errors import AmbiguousScrollError
from codec.core.reading.lexicon import BLOCK_SIZE, Lexicon
from codec.core.reading.markup import with_marks_as_damage
from translations.core.catalogue import Name
from translations.core.letters import fold, fold_character

# A gap's width. NARROW is one space, apostrophe, dash or colon, and WIDE is several, or a comma.
NONE, NARROW, WIDE, LINE = range(4)
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_JOINERS = "'’‘ʼ`´＇_・･·\\-‐‑–－"
# Spaces, one apostrophe or hyphen, or a wrapped line. Any other gap is punctuation.
_PLAIN = re.compile(rf"[^\S\t]*|[{_JOINERS}]|[{_JOINERS} ]*\n[\s>]*[{_JOINERS}]?")
# These forms set a letter apart, as in ⓑ or ᵇ.
_LABEL_FORMS = ("CIRCLED", "PARENTHESIZED", "SQUARED", "MODIFIER")


class Span(NamedTuple):
    """A stretch of letters, and the name that it is, if any."""

    start: int
    end: int
    name: Name | None = None


class Letters:
    """Positions count the folded `letters`, and indexes count the characters of `text`."""

    def __init__(self, text: str) -> None:
        self.text = text
        # A lost character may have been the B of Blight, so it counts as a letter of no name.
        self._folded = {each: fold_character(each) for each in set(text)} | {"\ufffd": "\ufffd"}
        self.letters = text.translate({ord(each): to or None for each, to in self._folded.items()})

    @cached_property
    def _letters_so_far(self) -> "array[int]":
        return array("I", accumulate(map(len, map(self._folded.__getitem__, self.text))))

    def index(self, at: int) -> int:
        """Return the index of the character that a letter comes from."""
        return bisect_right(self._letters_so_far, at)

    def gap(self, at: int) -> str:
        """Return what is visible before a letter, with LF for any line break."""
        between = self.text[self.index(at - 1) + 1 : self.index(at)] if at else "\n"
        if between in ("", " ", "  ", "\n"):
            return between
        visible = (each for each in between if unicodedata.category(each) not in ("Cf", "Mn"))
        return _LINE_BREAK.sub("\n", "".join(visible))

    def inner_gaps(self, start: int, end: int) -> dict[int, str]:
        """Return the gaps among some letters, by the position of the letter after each."""
        counts = self._letters_so_far[self.index(start) : self.index(end - 1)]
        places = dict.fromkeys(count for before, count in pairwise(counts) if before == count)
        return {at: gap for at in places if (gap := self.gap(at))}


class Passage(Letters):
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        super().__init__(with_marks_as_damage(text))
        self.lexicon = lexicon

    @cached_property
    def separators(self) -> Counter[str]:
        """The gaps that the start of the text seems to put between its names."""
        found = pairwise(self.lexicon.key_pattern.finditer(self.letters, 0, BLOCK_SIZE))
        return Counter(self.gap(last.end()) for last, name in found if last.end() == name.start())

    def cut(self) -> list[Span]:
        """Return the one way to cut all the letters into names, or [] if there is none."""
        # For each position that names lead to, the last of those names. Two make an ambiguity.
        arrivals: dict[int, list[Span]] = {0: []}
        for start in filter(arrivals.__contains__, range(len(self.letters))):
            for key in self.lexicon.keys_at(self.letters, start):
                if name := self.name_at(start, end := start + len(key)):
                    arrivals.setdefault(end, []).append(Span(start, end, name))
        spans, end = [], len(self.letters)
        while last := arrivals.pop(end, None):
            if len(last) > 1:
                raise AmbiguousScrollError(_rivals(last[0], last[1], arrivals))
            spans.append(last[0])
            end = last[0].start
        return spans[::-1]

    def name_at(self, start: int, end: int) -> Name | None:
        """Return the name that a key's letters spell, unless their gaps show another spell."""
        key = self.letters[start:end]
        text, name = self.lexicon.spellings[key]
        if text != name.text:
            gaps = self.inner_gaps(start, end).values()
            if not any(gap.strip(" \n>") in ("&", "＆") for gap in gaps):
                return None
        if key not in self.lexicon.compound_keys:
            return name
        is_intact = self.text.startswith(text, self.index(start)) and not self._follows_sign(start)
        return name if is_intact or not self.spells_in_pieces(start, end) else None

    def spells_in_pieces(self, start: int, end: int) -> list[Name]:
        """`B: Light` has the letters of Blight, but one of its pieces is Light."""
        text, whole = self.lexicon.spellings[self.letters[start:end]]
        gaps = {
            at: gap
            for at, gap in self.inner_gaps(start, end).items()
            if self._separates(at, start, _own_gaps(text).get(at - start, ""))
        }
        forms = {
            at + 1: unicodedata.name(self.text[self.index(at)], "") for at in range(start, end)
        }
        labels = [at for at, form in forms.items() if form.startswith(_LABEL_FORMS)]
        # Also at each kind of gap alone, which finds Light in `B: L i g h t`.
        by_kind = [[at for at in gaps if gaps[at] == kind] for kind in set(gaps.values())]
        pieces = {
            self.letters[left:right]
            for cuts in [labels, list(gaps), *by_kind]
            for left, right in pairwise([start, *cuts, end])
        }
        names = filter(None, map(self.lexicon.name_by_key.get, sorted(pieces)))
        # Acid Arrow is no other spell than Melf's Acid Arrow.
        return [one for one in names if (one.english or one.text) != (whole.english or whole.text)]

    def _separates(self, at: int, start: int, own_gap: str) -> bool:
        """Say whether a gap inside the name at `start` is more than its spacing or a line wrap."""
        gap, before = self.gap(at), self.gap(start)
        following = self.text[self.index(at) : self.index(at) + 2]
        if not _PLAIN.fullmatch(own_gap):
            return False
        if not _PLAIN.fullmatch(gap):
            return True
        # Scripts with upper and lower case put spaces between words, so this gap is inside one.
        if not own_gap and following[0].lower() != following[0].upper():
            # Only a line's end is forgiven there, and only if case or a hyphen shows a broken word.
            if "\n" not in gap or ("\n" in before and gap.startswith("\n")):
                return True
            goes_on = self.text[self.index(start)].isupper() and following.islower()
            return not (goes_on or (gap[0] not in " \n" and not following.istitle()))
        if "\n" in gap:
            # In a list with one name on each line, no name starts in the middle of one.
            is_listed = before in ("", " ") and self._is_a_list
            return is_listed or (self._follows_sign(start) and self._has_wide_blanks)
        is_out_of_place = self._follows_sign(start) and gap != before
        if gap == own_gap:
            # A name's own space counts only after its first word, in text set apart by spaces.
            is_usual = self.separators[gap] >= self.separators[before]
            is_out_of_place &= is_usual and not self.inner_gaps(start, at)
        return gap in self.separators and (len(gap) > 1 or is_out_of_place)

    def _follows_sign(self, start: int) -> bool:
        """In "Cure Wounds, Mass", the comma may tie Mass to the name before it."""
        return "\n" not in (gap := self.gap(start)) and bool(gap.strip(" "))

    @cached_property
    def _is_a_list(self) -> bool:
        return 2 * sum("\n" in gap for gap in self.separators.elements()) >= self.separators.total()

    @cached_property
    def _has_wide_blanks(self) -> bool:
        return any(width(gap) >= WIDE for gap in self.separators if not gap.strip(" \n>"))


def names_by_letters(text: str, lexicon: Lexicon) -> list[Name]:
    """Return the names that the text consists of, whatever stands between them, or else []."""
    # Rules out the other languages before each has folded the whole text.
    if len(start := fold(text[:2000])) > 300 and not lexicon.key_pattern.match(start):
        return []
    return [span.name for span in Passage(text, lexicon).cut() if span.name]


def width(gap: str) -> int:
    if "\n" in gap:
        return LINE
    # A colon and its spaces belong inside names, such as "Mot de pouvoir : mort".
    if (len(gap) == 1 and gap not in "\t,;|、，；\u3000") or gap in (": ", " :", " : "):
        return NARROW
    return WIDE if gap else NONE


def _rivals(one: Span, other: Span, arrivals: dict[int, list[Span]]) -> list[str]:
    """Describe two cuts that end together, back to where they part or for a few names."""
    cuts = [[one], [other]]
    while cuts[0][0].start != cuts[1][0].start and len(cuts[0]) + len(cuts[1]) < 12:
        later = max(cuts, key=lambda cut: cut[0].start)
        later.insert(0, arrivals[later[0].start][0])
    return [" + ".join(repr(span.name.text) for span in cut if span.name) for cut in cuts]


@lru_cache(maxsize=4096)
def _own_gaps(text: str) -> dict[int, str]:
    return Letters(text).inner_gaps(0, len(fold(text)))
