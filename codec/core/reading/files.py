"""Reading a scroll from a file. One that is exactly as written never has to fit in memory."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from basednd_common.core.charsets import read_text
from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import gettext_noop
from codec.core.errors import ScrollError
from codec.core.format import Alphabet, keyword_shifts
from codec.core.options import known_alphabet, languages_to_try
from codec.core.reading.lexicon import BLOCK_SIZE, Lexicon, lexicons_of
from translations.core.catalogue import Catalogue

_DOCUMENTS = {
    b"%PDF-": gettext_noop("This is a PDF file, not plain text."),
    b"{\\rtf": gettext_noop("This is an RTF file, not plain text."),
    b"PK\x03\x04": gettext_noop("This is a Word file (.docx) or another ZIP file, not plain text."),
    b"\xd0\xcf\x11\xe0": gettext_noop(
        "This is a Word file (.doc) or another Office file, not plain text."
    ),
}


def text_of(data: bytes, encoding: str | None = None) -> str:
    """Return a file's text. Raises `ScrollError` for a document, and else what `read_text` does."""
    for signature, problem in _DOCUMENTS.items():
        if data.startswith(signature):
            advice = _("Open it, copy the spells and paste them, or save it as plain text (.txt).")
            raise ScrollError(f"{_(problem)} {advice}")
    return read_text(data, encoding)


def stream(
    file: IO[bytes], lang: str | None, catalogue: Catalogue, alphabet: str, keyword: str | None
) -> Iterator[bytes] | None:
    """Return a seekable file's message in blocks, if it is sound and as written in one language.

    The file is read twice, so that a damaged scroll gives no bytes at all.
    """
    chosen, every = known_alphabet(alphabet), lexicons_of(catalogue)
    keyword_shifts(keyword or "")
    sound = []
    for code in languages_to_try(catalogue, lang):
        with suppress(KeyError, UnicodeDecodeError):
            if all(block is not None for block in _numbers(file, every[code], chosen)):
                sound.append(every[code])
    if len(sound) != 1:
        return None
    return chosen.read(filter(None, _numbers(file, sound[0], chosen)), keyword or "")


def _numbers(file: IO[bytes], lexicon: Lexicon, alphabet: Alphabet) -> Iterator[bytes | None]:
    """Yield each block's numbers, or None where they are not valid and whole."""
    file.seek(0)
    levels = b""
    blocks = iter(lambda: file.read(BLOCK_SIZE), b"")
    for names in lexicon.split(codecs.iterdecode(blocks, "utf-8")):
        levels += bytes([name.level for name in names])
        yield alphabet.numbers(levels)
        levels = alphabet.left_over(levels)
    if levels:
        yield None
