"""A scroll and its hints as messages for a chat."""

import re
import textwrap
from collections.abc import Sequence

from codec.core.format import ALPHABETS, SEPARATOR
from codec.core.options import ScrollOptions
from codec.core.parts import CHAT_PART_LENGTH, chat_parts
from puzzles.core.worksheet import in_rows
from translations.core.catalogue import Catalogue

_DOT = " • "
# Leaves room in a message for a hint's label, its bars and its escapes.
_SPOILER_LENGTH = CHAT_PART_LENGTH // 2 - 50


def scroll_messages(
    names: Sequence[str], options: ScrollOptions, catalogue: Catalogue
) -> list[str]:
    """Put each character on a line, with dots between its names, since chats merge spaces."""
    # A dot is one character longer than the separator, so a part grows by up to one for each name.
    shortest = min(map(len, names)) + len(SEPARATOR)
    length = CHAT_PART_LENGTH * shortest // (shortest + 1)
    alphabet, keyword = options.alphabet, options.keyword
    parts = chat_parts(
        SEPARATOR.join(names), length, alphabet=alphabet, keyword=keyword, catalogue=catalogue
    )
    return [
        "\n".join(map(_DOT.join, in_rows(part.split(SEPARATOR), ALPHABETS[alphabet])))
        for part in parts
    ]


def hint_messages(hints: Sequence[tuple[str, str]]) -> list[str]:
    """Hide the text of each (label, text) between bars, as Discord and Telegram write spoilers."""
    messages: list[str] = []
    for label, text in hints:
        for piece in textwrap.wrap(text, _SPOILER_LENGTH):
            escaped = re.sub(r"[\\|`*_~]", r"\\\g<0>", piece)
            line = f"{label} ||{escaped}||"
            if messages and len(messages[-1]) + len(line) < CHAT_PART_LENGTH:
                messages[-1] += f"\n{line}"
            else:
                messages.append(line)
    return messages
