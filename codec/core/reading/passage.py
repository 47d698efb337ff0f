"""Cutting a passage of a scroll into names, by its letters and then by its gaps."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from codec.core.format import Alphabet
from codec.core.reading.gaps import FoldedText, Gap, is_punctuation, width
from codec.core.reading.lexicon import Lexicon
from translations.core.catalogue import Name


class Span(NamedTuple):
    """A stretch of a passage's letters, and the name that it is, if any."""

    start: int
    end: int
    name: Name | None = None


class Parse(NamedTuple):
    """One way to cut letters into names.

    `pending` holds the digits of an unfinished character, and is None once one is invalid.
    """

    pending: bytes | None
    levels: bytes = b""
    spans: tuple[Span, ...] = ()


class Passage(FoldedText):
    def __init__(self, text: str, lexicon: Lexicon, *, is_first: bool = True) -> None:
        super().__init__(text)
        self.lexicon = lexicon
        self._is_first = is_first

    def place(self, span: Span) -> tuple[int, int]:
        """Return where a span starts and ends in the text."""
        start, end = self.index(span.start), self.index(span.end - 1) + 1
        closes_bracket = self.text[end : end + 1] == ")" and "(" in self.text[start:end]
        return start, end + closes_bracket

    def gap(self, at: int) -> str:
        return "\n" if at == 0 and self._is_first else super().gap(at)

    def name_at(self, start: int, end: int) -> Name | None:
        """Return the name that some letters spell, unless their pieces show another spell."""
        key = self.letters[start:end]
        name = self.lexicon.name_by_key.get(key)
        if key in self.lexicon.ampersand_keys and not self._has_ampersand(start, end):
            return None
        if name and key in self.lexicon.compound_keys:
            is_intact = self.text.startswith(name.text, self.index(start))
            if (not is_intact or self._follows_a_sign(start)) and self.spells_in_pieces(start, end):
                return None
        return name

    def _has_ampersand(self, start: int, end: int) -> bool:
        return any(gap.strip(" \n>") in ("&", "＆") for gap in self.inner_gaps(start, end).values())

    def spells_in_pieces(self, start: int, end: int) -> list[Name]:
        """Cut a name's letters at its separators, and return the pieces that are other spells.

        `B: Light` has the letters of Blight, but one of its pieces is Light.
        """
        own_gaps = self.lexicon.own_gaps[self.letters[start:end]]
        separators = {
            at: gap
            for at, gap in self.inner_gaps(start, end).items()
            if self._separates(at, start, own_gaps.get(at - start, ""))
        }
        # Also at each kind of separator alone, which finds Light in `B: L i g h t`.
        kinds = set(separators.values())
        ways = [[at for at in separators if separators[at] == kind] for kind in kinds]
        ways.append([at for at in range(start + 1, end) if self.follows_a_label(at)])
        pieces = {
            self.letters[left:right]
            for cuts in [*ways, list(separators)]
            if cuts
            for left, right in pairwise([start, *cuts, end])
        }
        whole = self.lexicon.name_by_key[self.letters[start:end]]
        names = filter(None, map(self.lexicon.name_by_key.get, sorted(pieces)))
        # Acid Arrow is no other spell than Melf's Acid Arrow.
        return [name for name in names if not name.english or name.english != whole.english]

    def _separates(self, at: int, start: int, own_gap: str) -> bool:
        """Say whether a gap inside the name at `start` is more than its spacing or a line wrap."""
        gap = self.gap(at)
        if is_punctuation(own_gap):
            return False
        if is_punctuation(gap):
            return True
        letter = self.text[self.index(at)]
        # Scripts with upper and lower case put spaces between words, so this gap is inside one.
        if not own_gap and letter.lower() != letter.upper():
            return not self._breaks_a_word(at, start)
        if "\n" in gap:
            blanks = (each for each in self.separators if not each.strip(" \n>"))
            return self._follows_a_sign(start) and any(width(each) >= Gap.WIDE for each in blanks)
        before = self.gap(start)
        is_out_of_place = self._follows_a_sign(start) and gap != before
        if gap == own_gap:
            # A name's own space counts only after its first word, in text set apart by spaces.
            is_usual = self.separators[gap] >= self.separators[before]
            is_out_of_place &= is_usual and not self.inner_gaps(start, at)
        return gap in self.separators and (len(gap) > 1 or is_out_of_place)

    def _follows_a_sign(self, start: int) -> bool:
        """In "Cure Wounds, Mass", the comma may tie Mass to the name before it."""
        return "\n" not in (gap := self.gap(start)) and bool(gap.strip(" "))

    def _breaks_a_word(self, at: int, start: int) -> bool:
        """Say whether a gap is a line's end that case or a hyphen shows to be inside a word."""
        gap = self.gap(at)
        is_whole_line = "\n" in self.gap(start) and gap.startswith("\n")
        if "\n" not in gap or is_whole_line:
            return False
        following = self.text[self.index(at) : self.index(at) + 2]
        if self.text[self.index(start)].isupper() and following.islower():
            return True
        return gap[0] not in " \n" and not following.istitle()

    @cached_property
    def separators(self) -> Counter[str]:
        """The gaps that this passage seems to put between its names."""
        found = pairwise(self.lexicon.key_pattern.finditer(self.letters))
        return Counter(self.gap(last.end()) for last, name in found if last.end() == name.start())

    @cached_property
    def longest_names(self) -> list[Span]:
        """The names found by always taking the longest, and skipping what is no name."""
        places = map(re.Match.span, self.lexicon.key_pattern.finditer(self.letters))
        return [Span(*place, name) for place in places if (name := self.name_at(*place))]

    def parses(
        self, alphabet: Alphabet, pending: bytes = b"", *, is_last: bool = True
    ) -> list[Parse]:
        """Return the ways to cut the whole passage into names: none, one, or rivals.

        Among several, the strictest layout that fits decides, and then whether they are valid.
        """
        if self.lexicon.is_unambiguous and self.lexicon.keys_at(self.letters, 0):
            # A shortcut: if the longest names fill the passage, no other cut does.
            spans = self.longest_names
            if sum(span.end - span.start for span in spans) == len(self.letters):
                return [_extended(Parse(pending), spans, alphabet)]
        parses = self._parses_in(Gap.NONE, alphabet, pending)
        if len(parses) > 1:
            gaps = (Gap.LINE, Gap.WIDE, Gap.NARROW)
            layouts = (self._parses_in(weakest, alphabet, pending) for weakest in gaps)
            parses = next(filter(None, layouts), parses)
        valid = [
            each for each in parses if each.pending is not None and not (is_last and each.pending)
        ]
        return valid or parses[:1]

    def _parses_in(self, weakest: Gap, alphabet: Alphabet, pending: bytes) -> list[Parse]:
        """Return the parses of a layout whose separators are at least `weakest`."""
        parses = {0: [Parse(pending)]}
        while parses and (start := min(parses)) < len(self.letters):
            so_far = parses.pop(start)
            for key in self.lexicon.keys_at(self.letters, start):
                span = Span(start, start + len(key), self.name_at(start, start + len(key)))
                if not span.name or (weakest and not self._fits(span, weakest)):
                    continue
                arrived = parses.setdefault(span.end, [])
                for parse in (_extended(parse, [span], alphabet) for parse in so_far):
                    # Two with the same pending digits are enough to show an ambiguity.
                    alike = [each.levels for each in arrived if each.pending == parse.pending]
                    if len(alike) < 2 and parse.levels not in alike:
                        arrived.append(parse)
        return parses.get(len(self.letters), [])

    def _fits(self, span: Span, weakest: Gap) -> bool:
        if span.start and width(self.gap(span.start)) < weakest:
            return False
        own_gaps = self.lexicon.own_gaps[self.letters[span.start : span.end]]
        for at, text in self.inner_gaps(span.start, span.end).items():
            gap, own_gap = width(text), width(own_gaps.get(at - span.start, ""))
            is_wrap = gap is Gap.LINE and weakest is not Gap.LINE
            if gap >= weakest and gap > own_gap and not is_wrap:
                return False
        return True


def _extended(parse: Parse, spans: list[Span], alphabet: Alphabet) -> Parse:
    levels = bytes(span.name.level for span in spans if span.name)
    is_valid = parse.pending is not None and alphabet.numbers(parse.pending + levels) is not None
    pending = alphabet.left_over((parse.pending or b"") + levels) if is_valid else None
    return Parse(pending, parse.levels + levels, (*parse.spans, *spans))
