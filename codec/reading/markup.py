"""Blanking out the markup that has letters of its own. Other markup is skipped like any gap."""

import re
from collections.abc import Iterator

from codec.reading.sources import CHUNK_SIZE, Source

_LONGEST_MARKUP = 80
_MARKUP = re.compile(
    r"""
      (?:```|~~~)[a-z]{1,12}(?=[ \t]*\r?\n)                  # the language of a code fence
    | \n[ \t>]{0,20}\(?(?:[a-z]|[ivx]{2,7})[.)](?=[ \t])     # a list with letters or numerals
    | \x1b\[[0-9;]{0,20}m                                    # a terminal's colour
    | \[x\]                                                  # a ticked task
    | &(?:nbsp|amp|apos|quot|[lg]t|[lr]squo|[nm]dash|\#x(?:27|20|2f|a0|2019));
    | </?(?:br|p|li|[ou]l|div|pre|code|b|i|em|strong)[ ]?/?>
    | â€[™˜“”] | Â\xa0                                       # UTF-8 shown as Windows-1252
    | \ufffd(?=s\b)                                          # an apostrophe that was lost
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A quick test, since the full pattern is slow to search with.
_SIGNS = ("```", "~~~", ".", ")", "[", "&", "<", "€", "Â", "\ufffd")
# Invisible, so that blanked markup keeps every position and does not widen a gap.
_FILLER = "\u2060"


def without_markup(source: Source) -> Source:
    def chunks() -> Iterator[str]:
        # The first line, too, follows a line break.
        text, skip = "\n", 1
        for chunk in source():
            text += chunk
            if len(text) >= CHUNK_SIZE + _LONGEST_MARKUP:
                text = _blank(text)
                yield text[skip:-_LONGEST_MARKUP]
                text, skip = text[-_LONGEST_MARKUP:], 0
        yield _blank(text)[skip:]

    return chunks


def _blank(text: str) -> str:
    if not any(sign in text for sign in _SIGNS):
        return text
    return _MARKUP.sub(_filler, text)


def _filler(markup: re.Match[str]) -> str:
    return ("\n" if markup[0][0] == "\n" else " ").ljust(len(markup[0]), _FILLER)
