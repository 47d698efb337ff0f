"""A scroll's text as chunks that can be read more than once."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO

from basednd_common.core.charsets import read_text
from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import gettext_noop
from codec.core.errors import ScrollError

Source = Callable[[], Iterator[str]]

CHUNK_SIZE = 1 << 15

_DOCUMENTS = {
    b"%PDF-": gettext_noop("This is a PDF file, not plain text."),
    b"{\\rtf": gettext_noop("This is an RTF file, not plain text."),
    b"PK\x03\x04": gettext_noop("This is a Word file (.docx) or another ZIP file, not plain text."),
    b"\xd0\xcf\x11\xe0": gettext_noop(
        "This is a Word file (.doc) or another Office file, not plain text."
    ),
}


def text_source(text: str) -> Source:
    return lambda: (text[start : start + CHUNK_SIZE] for start in range(0, len(text), CHUNK_SIZE))


def file_source(file: IO[bytes], encoding: str | None = None) -> tuple[Source, str]:
    """Return a seekable file's text and its encoding. Only UTF-8 is streamed from the file."""
    file.seek(0)
    _refuse_documents(file.read(8))

    def chunks() -> Iterator[str]:
        file.seek(0)
        return codecs.iterdecode(iter(lambda: file.read(CHUNK_SIZE), b""), "utf-8-sig")

    with suppress(UnicodeDecodeError):
        # English in UTF-16 is also valid UTF-8, but full of NULs.
        if encoding in (None, "utf-8") and not any("\0" in chunk for chunk in chunks()):
            return chunks, "utf-8"
    file.seek(0)
    text = read_text(file.read(), encoding)
    return text_source(text), encoding or "utf-8"


def _refuse_documents(start: bytes) -> None:
    for signature, problem in _DOCUMENTS.items():
        if start.startswith(signature):
            advice = _("Open it, copy the spells and paste them, or save it as plain text (.txt).")
            raise ScrollError(f"{_(problem)} {advice}")
