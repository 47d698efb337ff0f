"""Reading scrolls, without ever guessing.

A scroll is tried in up to three ways: exactly as written, by its letters once markup is blanked
out, and again without what may be list markers. The first way in which it consists of names
decides. If that gives no message, `diagnosis` says why.
"""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from basednd_common.core.translation import gettext as _
from codec.core.errors import AmbiguousScrollError, DamagedScrollError, ScrollError
from codec.core.format import BYTES, LETTERS, SEPARATOR, Alphabet, keyword_shifts
from codec.core.options import known_alphabet, languages_to_try
from codec.core.reading.diagnosis import diagnose
from codec.core.reading.lexicon import Lexicon, lexicons_of
from codec.core.reading.markup import without_markers, without_markup
from codec.core.reading.part_numbers import problem_with_parts
from codec.core.reading.passage import Parse
from codec.core.reading.sources import CHUNK_SIZE, Source, text_source
from codec.core.reading.windows import windows
from translations.core.bundled import bundled_catalogue
from translations.core.catalogue import Catalogue
from translations.core.letters import fold

_BYTES_IN_MEMORY = 4 << 20
_BYTES_DESCRIBED = 24
_NAMES_DESCRIBED = 6


class Reading(NamedTuple):
    data: bytes
    lang: str


class _Attempt(NamedTuple):
    """The text as last tried, the languages whose names it is, and its numbers where sound."""

    text: Source
    readable: list[Lexicon]
    sound: dict[str, SpooledTemporaryFile[bytes]]


class _NotNamesError(Exception):
    """The text does not consist of one language's names."""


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
    """Like `decode`, but also tell the language."""
    reading = read_source(text_source(scroll), lang, catalogue, alphabet=alphabet, keyword=keyword)
    with reading as (blocks, found):
        return Reading(b"".join(blocks), found)


@contextmanager
def read_source(
    source: Source,
    lang: str | None,
    catalogue: Catalogue,
    *,
    alphabet: str = "bytes",
    keyword: str | None = None,
) -> Iterator[tuple[Iterator[bytes], str]]:
    """Yield the message in blocks, once the whole scroll has proved sound, and its language."""
    chosen, keyword = known_alphabet(alphabet), keyword or ""
    has_keyword = bool(keyword_shifts(keyword))
    every = lexicons_of(catalogue)
    lexicons = [every[code] for code in languages_to_try(catalogue, lang)]
    with ExitStack() as files:
        text, readable, sound = _attempt(source, lexicons, chosen, files)
        if not sound:
            error = diagnose(source, text, chosen, keyword, readable or lexicons, [*every.values()])
            other = LETTERS if chosen is BYTES else BYTES
            with suppress(AmbiguousScrollError):
                if readable and _attempt(source, readable, other, files).sound:
                    error.other_alphabet = other.name
            raise error
        messages = {found: chosen.read(_blocks(file), keyword) for found, file in sound.items()}
        if len(sound) > 1 and len(set(map(_digest, sound.values()))) > 1:
            raise AmbiguousScrollError([_describe(*each) for each in messages.items()])
        found = next(iter(messages))
        if problem := problem_with_parts(text, has_keyword=has_keyword):
            raise DamagedScrollError([problem], found)
        yield messages[found], found


def _attempt(
    source: Source, lexicons: Sequence[Lexicon], alphabet: Alphabet, files: ExitStack
) -> _Attempt:
    """Try each way of reading, until the text consists of some language's names."""

    def new_file() -> SpooledTemporaryFile[bytes]:
        return files.enter_context(SpooledTemporaryFile(_BYTES_IN_MEMORY))

    if _is_blank(source):
        return _Attempt(source, [], {lexicons[0].lang: new_file()})
    plain = without_markup(source)
    ways = [(_exactly, source), (_by_letters, plain), (_by_letters, without_markers(plain))]
    for levels_of, text in ways:
        attempt = _Attempt(text, [], {})
        for lexicon in lexicons:
            with suppress(_NotNamesError):
                if _write_numbers(levels_of(text, lexicon, alphabet), alphabet, file := new_file()):
                    attempt.sound[lexicon.lang] = file
                attempt.readable.append(lexicon)
        if attempt.readable:
            break
    return attempt


def _is_blank(source: Source) -> bool:
    characters = (each for chunk in source() for each in set(chunk))
    return all(each.isspace() or unicodedata.category(each) == "Cf" for each in characters)


def _write_numbers(blocks: Iterator[bytes], alphabet: Alphabet, file: IO[bytes]) -> bool:
    """Write the numbers that some levels make. Return whether all are whole and valid."""
    pending, is_valid = b"", True
    for levels in blocks:
        numbers = alphabet.numbers(pending + levels)
        file.write(numbers or b"")
        pending, is_valid = alphabet.left_over(pending + levels), is_valid and numbers is not None
    return is_valid and not pending and file.tell() > 0


def _exactly(source: Source, lexicon: Lexicon, alphabet: Alphabet) -> Iterator[bytes]:
    level_of = lexicon.level_by_text.__getitem__
    rest = ""
    try:
        for chunk in source():
            names = (rest + chunk).split(SEPARATOR)
            rest = names.pop()
            if len(rest) > CHUNK_SIZE:
                raise _NotNamesError
            yield bytes(map(level_of, names))
        yield bytes([level_of(rest.rstrip())])
    except KeyError:
        raise _NotNamesError from None


def _by_letters(source: Source, lexicon: Lexicon, alphabet: Alphabet) -> Iterator[bytes]:
    # Rules out the other languages before each has examined a whole window.
    start = fold(next(source(), "")[: 4 * lexicon.longest_key])
    if len(start) >= lexicon.longest_key and not lexicon.keys_at(start, 0):
        raise _NotNamesError
    pending = b""
    for window in windows(source, lexicon):
        levels = lexicon.intact_levels(window.text)
        if levels is None:
            parses = window.passage(lexicon).parses(alphabet, pending, is_last=window.is_last)
            if not parses:
                raise _NotNamesError
            if len(parses) > 1:
                raise AmbiguousScrollError(_describe_rivals(*parses[:2]))
            levels = parses[0].levels
        pending = alphabet.left_over(pending + levels)
        yield levels


def _digest(message: SpooledTemporaryFile[bytes]) -> bytes:
    message.seek(0)
    return hashlib.file_digest(message, "sha256").digest()


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    yield from iter(lambda: file.read(CHUNK_SIZE), b"")


def _describe(lang: str, message: Iterator[bytes]) -> str:
    start = next(message)[:_BYTES_DESCRIBED].decode(errors="backslashreplace")
    return _("%(message)s in %(lang)s") % {"message": repr(start), "lang": lang}


def _describe_rivals(*rivals: Parse) -> list[str]:
    """Name the first spells that each parse has and the other lacks."""
    shared = set(rivals[0].spans) & set(rivals[1].spans)
    own = ([span.name for span in parse.spans if span not in shared] for parse in rivals)
    return [
        " + ".join(repr(name.text) for name in names[:_NAMES_DESCRIBED] if name) for names in own
    ]
