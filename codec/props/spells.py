"""The spells of a scroll that has been read, one by one, however it was pasted."""

from codec.digits import SEPARATOR, to_digits
from codec.errors import ScrollError
from codec.reading.lexicon import Lexicon, fold_text, lexicons_of
from codec.reading.markup import without_markup
from codec.reading.sources import text_source
from translations.catalogue import Catalogue


def spell_names(scroll: str, data: bytes, lang: str, catalogue: Catalogue) -> list[str]:
    """Return the name of each spell in a scroll that is known to stand for `data`."""
    lexicon = lexicons_of(catalogue)[lang]
    levels = to_digits(data)
    names = scroll.split(SEPARATOR)
    if list(map(lexicon.level_by_text.get, names)) == list(levels):
        return names
    for text in (scroll, "".join(without_markup(text_source(scroll))())):
        if found := _cut(fold_text(text), levels, lexicon):
            return found
    raise ScrollError("The spells of this scroll cannot be told apart.")


def _cut(letters: str, levels: bytes, lexicon: Lexicon) -> list[str] | None:
    """Cut `letters` into names of the given levels."""
    # For each spell: where it may end, and then where it began.
    steps: list[dict[int, int]] = [{0: 0}]
    for level in levels:
        steps.append(
            {
                end: start
                for start in steps[-1]
                for end in range(start + 1, min(start + lexicon.longest_key, len(letters)) + 1)
                if (name := lexicon.name_by_key.get(letters[start:end])) and name.level == level
            }
        )
    end = len(letters)
    if end not in steps[-1]:
        return None
    names = []
    for step in reversed(steps[1:]):
        names.append(lexicon.name_by_key[letters[step[end] : end]].text)
        end = step[end]
    return names[::-1]
