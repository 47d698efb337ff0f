"""Saying what is wrong with a scroll that could not be read, and where."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from codec.core.errors import DamagedScrollError, Problem
from codec.core.format import Alphabet
from codec.core.reading.gaps import FoldedText
from codec.core.reading.hints import original_advice, other_language_advice, with_other_language
from codec.core.reading.lexicon import Lexicon
from codec.core.reading.passage import Passage, Span
from codec.core.reading.sources import Source
from codec.core.reading.typos import damaged_spans, suggestions
from codec.core.reading.windows import Window, windows

MOST_UNKNOWN_NAMES = 50
# One lost spell puts most later triples above 255, so more of these would say nothing new.
MOST_BAD_TRIPLES = 10
PARTIAL_BYTES = 4096

_LIMITS = {"unknown": MOST_UNKNOWN_NAMES, "range": MOST_BAD_TRIPLES, "count": 1}
_SAMPLE_LENGTH = 4096
_TIE_BREAK_LENGTH = 256
_LONGEST_QUOTE = 60
_SPELLS_LOOKED_AHEAD = 30
_UNKNOWN_LEVEL = 255


class _Place(NamedTuple):
    start: int
    end: int
    line: int


def diagnose(
    given: Source,
    plain: Source,
    alphabet: Alphabet,
    keyword: str,
    candidates: Sequence[Lexicon],
    every: Sequence[Lexicon],
) -> DamagedScrollError:
    """Examine a scroll in the likeliest of `candidates`. `plain` is `given` without markup."""
    sample = _sample(plain)
    lexicon = _likeliest(candidates, sample)
    foreign = {key for other in every for key in other.name_by_key} - lexicon.name_by_key.keys()
    report = _Report(lexicon, alphabet, foreign)
    for window in windows(plain, lexicon):
        report.examine(window)
        is_prose = report.problems and not report.saw_a_spell
        if is_prose or report.counts["unknown"] > MOST_UNKNOWN_NAMES:
            break
    else:
        report.check_count()
    advice = other_language_advice(sample, lexicon, every)
    if not report.saw_a_spell:
        quote = _quote(_sample(given))
        problem = Problem(kind="no_spells", start=0, end=0, line=1, spell=1, text=quote)
        return DamagedScrollError([problem], lexicon.lang, advice=advice)
    problems = [with_other_language(problem, lexicon, every) for problem in report.problems]
    advice = advice or original_advice(sample, problems, lexicon, len(sample) < _SAMPLE_LENGTH)
    truncated = report.counts.total() > len(problems)
    return DamagedScrollError(problems, lexicon.lang, report.partial(keyword), truncated, advice)


def _sample(source: Source) -> str:
    return next((text for chunk in source() if (text := chunk.strip())), "")[:_SAMPLE_LENGTH]


def _likeliest(lexicons: Sequence[Lexicon], sample: str) -> Lexicon:
    # Languages share names such as Tsunami, and then only the misspelt ones tell them apart.
    def near_misses(lexicon: Lexicon) -> int:
        passage = Passage(sample[:_TIE_BREAK_LENGTH], lexicon)
        faults = (span for span in damaged_spans(passage) if not span.name)
        return sum(bool(suggestions(passage, fault)) for fault in faults)

    letters = FoldedText(sample).letters
    scores = {lexicon: lexicon.letters_in_names(letters) for lexicon in lexicons}
    tied = [lexicon for lexicon in lexicons if scores[lexicon] == max(scores.values())]
    return max(tied, key=near_misses) if len(tied) > 1 else tied[0]


class _Report:
    """The problems of a scroll, collected a window at a time."""

    def __init__(self, lexicon: Lexicon, alphabet: Alphabet, foreign: set[str]) -> None:
        self.problems: list[Problem] = []
        self.counts: Counter[str] = Counter()
        self.saw_a_spell = False
        self._lexicon = lexicon
        self._alphabet = alphabet
        self._foreign = foreign
        self._spells = 0
        self._line = 1
        self._first_levels = bytearray()
        # The levels of the unfinished character, and its place so far.
        self._pending = b""
        self._place = _Place(0, 0, 1)

    def examine(self, window: Window) -> None:
        levels = None if window.is_last else self._lexicon.intact_levels(window.text)
        ranges_matter = self.counts["range"] <= MOST_BAD_TRIPLES
        if levels is None or (
            ranges_matter and self._alphabet.numbers(self._pending + levels) is None
        ):
            self._examine_closely(window)
        else:
            self._add_levels(levels)
            self.saw_a_spell |= bool(levels)
            # The unfinished character will be placed from its first spell in the next window.
            self._place = _Place(0, 0, self._line)
        self._line += window.text.count("\n")

    def check_count(self) -> None:
        if self._pending:
            first = self._spells - len(self._pending) + 1
            self._add(self._place, kind="count", spell=first, value=self._spells)

    def partial(self, keyword: str) -> list[int | None]:
        numbers = [
            None if _UNKNOWN_LEVEL in group else self._alphabet.numbers(group)
            for group in self._groups(bytes(self._first_levels))
        ]
        # A lost character is taken to have been a letter, which moved the keyword on.
        stand_in = b"\1"
        message = b"".join(self._alphabet.read([each or stand_in for each in numbers], keyword))
        values = [byte if each else None for each, byte in zip(numbers, message, strict=False)]
        if self._pending and not self.counts["unknown"]:
            # After a lost spell every character is out of step, and what they spell is noise.
            return list(takewhile(lambda value: value is not None, values))
        return values

    def _examine_closely(self, window: Window) -> None:
        passage = window.passage(self._lexicon)
        parses = passage.parses(self._alphabet, self._pending, is_last=window.is_last)
        found = parses[0].spans if parses else damaged_spans(passage, self._foreign)
        spans = list(self._within_limit(found))
        line, counted = self._line, 0
        for index, span in enumerate(spans):
            start, end = passage.place(span)
            line, counted = line + window.text.count("\n", counted, start), start
            place = _Place(window.offset + start, window.offset + end, line)
            if span.name:
                self.saw_a_spell = True
                self._add_spell(span.name.level, place)
                continue
            near = suggestions(passage, span)
            self.saw_a_spell |= bool(near)
            quote = _quote(window.text[start:end])
            self._add(place, kind="unknown", spell=self._spells + 1, text=quote, suggestions=near)
            following = spans[index + 1 : index + 1 + _SPELLS_LOOKED_AHEAD]
            reaches_end = window.is_last and index + 1 + len(following) == len(spans)
            if near or self._stands_for_a_spell(following, reaches_end):
                self._add_spell(_UNKNOWN_LEVEL, place)

    def _within_limit(self, spans: Iterable[Span]) -> Iterator[Span]:
        faults = self.counts["unknown"]
        for span in spans:
            yield span
            faults += not span.name
            if faults > MOST_UNKNOWN_NAMES:
                return

    def _stands_for_a_spell(self, following: Sequence[Span], reaches_end: bool) -> bool:
        """Say whether the characters after some stray text are sounder if it counts as a spell."""
        levels = bytes(span.name.level if span.name else _UNKNOWN_LEVEL for span in following)

        def faults(digits: bytes) -> int:
            ends_short = reaches_end and bool(self._alphabet.left_over(digits))
            return sum(map(self._is_invalid, self._groups(digits))) + ends_short

        as_a_spell = self._pending + bytes([_UNKNOWN_LEVEL]) + levels
        return faults(as_a_spell) < faults(self._pending + levels)

    def _add_spell(self, level: int, place: _Place) -> None:
        goes_on = self._pending and self._place.end
        self._place = self._place._replace(end=place.end) if goes_on else place
        group = self._pending + bytes([level])
        self._add_levels(bytes([level]))
        if not self._pending and self._is_invalid(group):
            first, value = self._spells - len(group) + 1, int("".join(map(str, group)))
            self._add(self._place, kind="range", spell=first, value=value)

    def _groups(self, digits: bytes) -> list[bytes]:
        width = self._alphabet.width
        return [digits[end - width : end] for end in range(width, len(digits) + 1, width)]

    def _is_invalid(self, group: bytes) -> bool:
        return _UNKNOWN_LEVEL not in group and self._alphabet.numbers(group) is None

    def _add_levels(self, levels: bytes) -> None:
        self._spells += len(levels)
        self._pending = self._alphabet.left_over(self._pending + levels)
        self._first_levels += levels[
            : self._alphabet.width * PARTIAL_BYTES - len(self._first_levels)
        ]

    def _add(self, place: _Place, **details: Any) -> None:
        problem = Problem(**place._asdict(), **details, alphabet=self._alphabet.name)
        self.counts[problem.kind] += 1
        if self.counts[problem.kind] <= _LIMITS[problem.kind]:
            self.problems.append(problem)


def _quote(text: str) -> str:
    shown = "".join(filter(str.isprintable, " ".join(text[: 4 * _LONGEST_QUOTE].split())))
    return shown if len(shown) <= _LONGEST_QUOTE else shown[: _LONGEST_QUOTE - 1] + "…"
