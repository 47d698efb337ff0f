"""Cutting a run of letters into names, following every way in which it can be done.

Nearly always there is one way, and a regular expression finds it a chunk at a time. At a fork
the ways are followed side by side, name by name, until one is left.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from codec.digits import DIGITS_PER_BYTE, from_digits
from codec.reading.gaps import Gap, GapScanner, Layout
from codec.reading.lexicon import Entry, Lexicon
from codec.reading.sources import Source
from codec.reading.tape import Tape
from translations.catalogue import Name

_NAMES_DESCRIBED = 6


class _Step(NamedTuple):
    """The last name of one way, with a link back as far as the last name on the tape."""

    name: Name
    end: int
    before: _Step | None


class _Way(NamedTuple):
    last: _Step | None = None
    forked: bool = False
    rivals: tuple[str, ...] = ()


# The ways that have reached one position, by `Tape.pending` as it would be after each.
_Ways = dict[bytes | None, _Way]


def read_letters(source: Source, lexicon: Lexicon, layout: Layout, tape: Tape) -> bool:
    """Put the text's digits on `tape`. Return False if it does not consist of names."""
    lattice = _Lattice(lexicon, layout, tape)
    return all(map(lattice.feed, source())) and lattice.finish()


class _Lattice:
    """Positions count the bytes of the scroll's folded letters."""

    def __init__(self, lexicon: Lexicon, layout: Layout, tape: Tape) -> None:
        self._lexicon = lexicon
        self._layout = layout
        self._tape = tape
        self._letters = b""
        self._offset = 0
        self._scanner = GapScanner()
        self._gaps = bytearray()
        self._ways: dict[int, _Ways] = {0: {b"": _Way()}}

    def feed(self, chunk: str) -> bool:
        self._letters += self._lexicon.letters(chunk)
        if self._layout is not Layout.ANY:
            self._gaps += _gaps_by_byte(chunk, self._scanner)
        # The last letters wait for the next chunk, which may continue their name.
        self._advance(len(self._letters) - self._lexicon.longest_token)
        if self._ways:
            done = min(self._ways) - self._offset
            self._letters = self._letters[done:]
            del self._gaps[:done]
            self._offset += done
        return bool(self._ways)

    def finish(self) -> bool:
        self._advance(len(self._letters))
        if not self._ways:
            return False
        (ways,) = self._ways.values()
        self._write_down(ways.get(b"") or next(iter(ways.values())))
        self._tape.forked |= len(ways) > 1
        return True

    def _advance(self, limit: int) -> None:
        """Read on until every way has reached `limit` in the letters at hand, or has ended."""
        if self._layout is Layout.ANY and self._settle():
            self._run(limit)
        while self._ways and (position := min(self._ways)) - self._offset < limit:
            self._step(position)
        self._settle()

    def _run(self, limit: int) -> None:
        """Read up to `limit` in one go, unless there is a fork or a fault before it."""
        tokens = self._lexicon.token_pattern.findall(self._letters)
        end = len(self._letters)
        while tokens and end - len(tokens[-1]) >= limit:
            end -= len(tokens.pop())
        try:
            self._tape.extend(bytes(map(self._lexicon.level_by_token.__getitem__, tokens)))
        except KeyError:
            return
        self._ways = {self._offset + end: {self._tape.pending: _Way()}}

    def _step(self, position: int) -> None:
        ways = self._ways.pop(position)
        start = position - self._offset
        for entry in self._lexicon.entries_at(self._letters, start):
            if self._layout is Layout.ANY or self._fits_layout(entry, start):
                end = position + len(entry.letters)
                for pending, way in ways.items():
                    longer = _Way(_Step(entry.name, end, way.last), way.forked, way.rivals)
                    _arrive(self._ways.setdefault(end, {}), _add(pending, entry.name.level), longer)

    def _fits_layout(self, entry: Entry, start: int) -> bool:
        if self._offset + start and not self._layout.allows_between_names(Gap(self._gaps[start])):
            return False
        gaps = bytes(self._gaps[start + 1 : start + len(entry.letters)])
        return _fits_inside(self._layout, entry.name.text, gaps)

    def _settle(self) -> bool:
        """If just one way is left, write it down and return True."""
        if [len(ways) for ways in self._ways.values()] != [1]:
            return False
        (ways,) = self._ways.values()
        ((pending, way),) = ways.items()
        self._write_down(way)
        ways[pending] = _Way()
        return True

    def _write_down(self, way: _Way) -> None:
        levels = bytearray()
        step = way.last
        while step:
            levels.append(step.name.level)
            step = step.before
        self._tape.extend(bytes(reversed(levels)))
        self._tape.forked |= way.forked
        self._tape.rivals = self._tape.rivals or way.rivals


def _arrive(ways: _Ways, pending: bytes | None, way: _Way) -> None:
    """Add a way to those at its position. Ways with the same future become one."""
    if other := ways.get(pending):
        rivals = other.rivals or way.rivals
        if pending is not None and not rivals:
            rivals = _describe_difference(other.last, way.last)
        way = _Way(
            other.last, other.forked or way.forked or pending is None or bool(rivals), rivals
        )
    ways[pending] = way
    if None in ways and len(ways) > 1:
        # A spoilt way only shows that the letters are names, and now a better way shows that.
        del ways[None]
        ways.update({key: kept._replace(forked=True) for key, kept in ways.items()})


@lru_cache(maxsize=2048)
def _add(pending: bytes | None, digit: int) -> bytes | None:
    if pending is None:
        return None
    digits = pending + bytes([digit])
    if len(digits) < DIGITS_PER_BYTE:
        return digits
    return None if from_digits(digits) is None else b""


def _describe_difference(first: _Step | None, second: _Step | None) -> tuple[str, ...]:
    """Describe two ways from where they part, or return nothing if their levels agree."""
    firsts: list[Name] = []
    seconds: list[Name] = []
    while first is not second:
        if first and (not second or first.end >= second.end):
            firsts.append(first.name)
            first = first.before
        elif second:
            seconds.append(second.name)
            second = second.before
    if [name.level for name in firsts] == [name.level for name in seconds]:
        return ()
    return tuple(
        " + ".join(repr(name.text) for name in names[::-1][:_NAMES_DESCRIBED])
        for names in (firsts, seconds)
    )


def _gaps_by_byte(text: str, scanner: GapScanner) -> bytes:
    """Return the gap before each byte of the text's folded letters."""
    gaps = bytearray()
    for _, gap, letters in scanner.scan(text):
        gaps.append(gap)
        if letters > "z" or len(letters) > 1:
            gaps += bytes(len(letters.encode()) - 1)
    return bytes(gaps)


@lru_cache(maxsize=1 << 12)
def _fits_inside(layout: Layout, name: str, gaps: bytes) -> bool:
    own_gaps = _gaps_by_byte(name, GapScanner())[1:]
    return all(map(layout.allows_inside_name, map(Gap, gaps), map(Gap, own_gaps)))
