"""Turning a file's bytes into text. An encoding is never guessed."""

import webencodings

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import gettext_noop

# What forms offer for a file that is refused: Python's name, and an everyday one to translate.
ENCODINGS = {
    "windows-1252": gettext_noop("Western European (Windows)"),
    "mac-roman": gettext_noop("Western European (Mac)"),
    "windows-1250": gettext_noop("Central European (Windows)"),
    "windows-1251": gettext_noop("Cyrillic (Windows)"),
    "gb18030": gettext_noop("Simplified Chinese (GBK)"),
    "cp950": gettext_noop("Traditional Chinese (Big5)"),
    "cp932": gettext_noop("Japanese (Shift JIS)"),
    "cp949": gettext_noop("Korean (EUC-KR)"),
    "utf-16-le": gettext_noop("Unicode (UTF-16)"),
}


class EncodingError(ValueError):
    """The bytes are not text in that encoding. The caller adds how to name another."""


def read_text(data: bytes, encoding: str | None = None) -> str:
    """Read text in the given encoding, or else in UTF-8 or UTF-16 with a byte order mark.

    >>> read_text("Lumière".encode("utf-16"))
    'Lumière'
    """
    try:
        text = (
            data.decode(encoding) if encoding else webencodings.decode(data, "utf-8", "strict")[0]
        )
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "replace")
        raise _invalid(before, encoding or error.encoding.upper()) from error
    except (LookupError, ValueError) as error:
        message = _("“%(encoding)s” is not a text encoding.")
        raise EncodingError(message % {"encoding": encoding}) from error
    # English in unmarked UTF-16 is valid UTF-8, but full of NULs.
    if "\0" in text:
        raise _invalid(text.partition("\0")[0], encoding or "UTF-8")
    return text.removeprefix("\ufeff")


def _invalid(text_before: str, encoding: str) -> EncodingError:
    line = len(f"{text_before}?".splitlines())
    message = _("Line %(line)s is not valid %(encoding)s.")
    return EncodingError(message % {"line": line, "encoding": encoding})
