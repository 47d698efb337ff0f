"""Finding which spells a scroll names."""

from codec.core.format import SEPARATOR, Alphabet
from codec.core.options import known_alphabet
from codec.core.reading import read
from codec.core.reading.lexicon import Lexicon, lexicons_of
from codec.core.reading.markup import without_markers, without_markup
from codec.core.reading.passage import Passage
from codec.core.reading.sources import text_source
from translations.core.catalogue import Catalogue, Name


def spells_in(
    scroll: str, lang: str | None, catalogue: Catalogue, alphabet: str = "bytes"
) -> list[Name]:
    """Return a scroll's spells, in order. Raises what `decode` raises, and needs no keyword."""
    lang = read(scroll, lang, catalogue, alphabet=alphabet).lang
    lexicon = lexicons_of(catalogue)[lang]
    by_text = {name.text: name for name in lexicon.names}
    texts = scroll.rstrip().split(SEPARATOR)
    if all(text in by_text for text in texts):
        return [by_text[text] for text in texts]
    return _by_letters(scroll, lexicon, known_alphabet(alphabet))


def _by_letters(scroll: str, lexicon: Lexicon, alphabet: Alphabet) -> list[Name]:
    plain = without_markup(text_source(scroll))
    passages = (Passage("".join(text()), lexicon) for text in (plain, without_markers(plain)))
    parse = next(parse for passage in passages for parse in passage.parses(alphabet))
    return [span.name for span in parse.spans if span.name]
