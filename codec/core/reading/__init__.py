"""Reading a scroll: text, to names, to bytes. If that fails, `diagnosis` says why."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from basednd_common.core.translation import gettext as _
from codec.core.errors import AmbiguousScrollError, ScrollError
from codec.core.format import BYTES, LETTERS, Alphabet, keyword_shifts
from codec.core.options import known_alphabet, languages_to_try
from codec.core.reading.diagnosis import diagnose
from codec.core.reading.lexicon import Lexicon, lexicons_of
from codec.core.reading.markup import without_markers, without_markup
from codec.core.reading.part_numbers import check_parts, without_part_numbers
from codec.core.reading.passage import names_by_letters
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import Catalogue, Name


class Reading(NamedTuple):
    data: bytes
    lang: str
    spells: list[Name]


def decode(
    scroll: str,
    lang: str | None = None,
    *,
    alphabet: str = "bytes",
    keyword: str | None = None,
    catalogue: Catalogue | None = None,
) -> bytes:
    """Return the bytes that a scroll stands for, finding its language unless given one.

    Raises `DamagedScrollError` or `AmbiguousScrollError` rather than guess.
    """
    if not isinstance(scroll, str):
        raise ScrollError(f"A scroll is a str, not {type(scroll).__name__}.")
    catalogue = catalogue or bundled_catalogue()
    return read(scroll, lang, catalogue, alphabet=alphabet, keyword=keyword).data


def read(
    scroll: str,
    lang: str | None,
    catalogue: Catalogue,
    *,
    alphabet: str = "bytes",
    keyword: str | None = None,
) -> Reading:
    chosen, keyword = known_alphabet(alphabet), keyword or ""
    has_keyword = bool(keyword_shifts(keyword))
    every = lexicons_of(catalogue)
    codes = languages_to_try(catalogue, lang)
    lexicons = [every[code] for code in codes]
    if all(each.isspace() or unicodedata.category(each) == "Cf" for each in scroll):
        return Reading(b"", codes[0], [])
    text, found = scroll, _intact_names(scroll, lexicons)
    if not (is_intact := bool(found)):
        text, found = _pasted_names(scroll, lexicons)
    readings = [
        Reading(data, code, names)
        for code, names in found.items()
        if (data := _message(names, chosen, keyword)) is not None
    ]
    if not readings:
        candidates = {every[code]: found.get(code, []) for code in found or codes}
        error = diagnose(scroll, text, chosen, keyword, candidates, [*every.values()])
        other = LETTERS if chosen is BYTES else BYTES
        if any(_message(names, other, "") is not None for names in found.values()):
            error.other_alphabet = other.name
        raise error
    if len({reading.data for reading in readings}) > 1:
        starts = {each.lang: each.data[:24].decode(errors="backslashreplace") for each in readings}
        words = ({"message": repr(start), "lang": code} for code, start in starts.items())
        raise AmbiguousScrollError([_("%(message)s in %(lang)s") % each for each in words])
    if not is_intact:
        check_parts(text, readings[0].lang, has_keyword)
    return readings[0]


def _intact_names(scroll: str, lexicons: Sequence[Lexicon]) -> dict[str, list[Name]]:
    """Return the names, by language, of a scroll that holds only names and spaces."""
    exact = {each.lang: names for each in lexicons if (names := each.exact_names(scroll))}
    return exact or {each.lang: names for each in lexicons if (names := each.spaced_names(scroll))}


def _pasted_names(scroll: str, lexicons: Sequence[Lexicon]) -> tuple[str, dict[str, list[Name]]]:
    """Try without part numbers, without markup, and without list markers. Return that text too."""
    if found := _intact_names(without_part_numbers(scroll), lexicons):
        return scroll, found
    plain = without_markup(scroll)
    for text in dict.fromkeys([plain, without_markers(plain)]):
        found = {each.lang: names for each in lexicons if (names := names_by_letters(text, each))}
        if found:
            break
    return text, found


def _message(names: list[Name], alphabet: Alphabet, keyword: str) -> bytes | None:
    levels = bytes([name.level for name in names])
    if alphabet.left_over(levels) or (numbers := alphabet.numbers(levels)) is None:
        return None
    return b"".join(alphabet.read([numbers], keyword))
