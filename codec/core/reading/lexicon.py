"""One language's names, indexed for reading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, groupby

from codec.core.format import SEPARATOR
from translations.core.ambiguity import ambiguities
from translations.core.catalogue import Catalogue, Name
from translations.core.letters import fold

BLOCK_SIZE = 1 << 15
_AND = re.compile(" (?:and|et|und|y) ")


class Lexicon:
    """A name's key is its folded letters. Each table is built when a scroll first needs it."""

    def __init__(self, lang: str, names: Sequence[Name]) -> None:
        self.lang = lang
        self.names = names
        # Where a live and a retired name are spelt alike, the tables hold the live one.
        self.name_by_text = {name.text: name for name in sorted(names, key=lambda name: name.live)}

    def exact_names(self, text: str) -> list[Name] | None:
        """Return the names of a scroll that is exactly as written, or None for any other text."""
        blocks = (text[at : at + BLOCK_SIZE] for at in range(0, len(text), BLOCK_SIZE))
        try:
            return list(chain.from_iterable(self.split(blocks)))
        except KeyError:
            return None

    def split(self, blocks: Iterable[str]) -> Iterator[Iterator[Name]]:
        """Yield the names of each block of a scroll. Raises `KeyError` unless it is as written."""
        rest = ""
        for block in blocks:
            *texts, rest = (rest + block).split(SEPARATOR)
            if len(rest) > BLOCK_SIZE:
                raise KeyError(rest)
            yield map(self.name_by_text.__getitem__, texts)
        yield iter([self.name_by_text[rest.rstrip()]])

    def spaced_names(self, text: str) -> list[Name] | None:
        """A shortcut for intact names whose two spaces became one, as on a web page."""
        if not text.startswith(tuple(self.name_by_text)) or not self._is_unambiguous:
            return None
        names, pattern = self._spaced
        found = pattern.findall(text.rstrip().encode(errors="replace"))
        return list(map(names.__getitem__, found)) if found[-1] else None

    @cached_property
    def _spaced(self) -> tuple[dict[bytes, Name], re.Pattern[bytes]]:
        # As UTF-8, a Chinese trie has dozens of branches where it would have hundreds.
        names = {text.encode(): name for text, name in self.name_by_text.items()}
        trie = _trie_pattern(text.decode("latin-1") for text in names)
        return names, re.compile(f"({trie}) ?|.+".encode("latin-1"), re.DOTALL)

    @cached_property
    def _is_unambiguous(self) -> bool:
        return not any(ambiguities(self.name_by_key))

    @cached_property
    def spellings(self) -> dict[str, tuple[str, Name]]:
        """Each key's text and name. "Evil and Good" is also here as "Evil & Good"."""
        short = [(_AND.sub(" & ", text), name) for text, name in self.name_by_text.items()]
        return {fold(text): (text, name) for text, name in [*short, *self.name_by_text.items()]}

    @cached_property
    def name_by_key(self) -> dict[str, Name]:
        return {key: name for key, (_, name) in self.spellings.items()}

    @cached_property
    def key_pattern(self) -> re.Pattern[str]:
        """Matches the longest key."""
        return re.compile(_trie_pattern(self.name_by_key))

    @cached_property
    def compound_keys(self) -> set[str]:
        """The keys that contain another, as Blight contains Light."""
        search = self.key_pattern.search
        return {key for key in self.name_by_key if search(key[1:]) or search(key[:-1])}

    def keys_at(self, letters: str, start: int) -> Iterator[str]:
        longest = self.key_pattern.match(letters, start)
        return filter(self.name_by_key.__contains__, accumulate(longest[0] if longest else ""))

    def letters_in_names(self, letters: str) -> int:
        return sum(map(len, self.key_pattern.findall(letters)))


@lru_cache(maxsize=4)
def lexicons_of(catalogue: Catalogue) -> dict[str, Lexicon]:
    return {lang: Lexicon(lang, catalogue.names(lang)) for lang in catalogue.languages}


def _trie_pattern(words: Iterable[str]) -> str:
    """Return a regular expression for the longest of `words`, with shared starts tried once."""
    ordered = sorted(words)
    if len(ordered) <= 1:
        return re.escape(ordered[0]) if ordered else "(?!)"
    groups = [list(group) for _, group in groupby(filter(None, ordered), lambda word: word[0])]
    branches = [
        re.escape(group[0][0]) + _trie_pattern(word[1:] for word in group)
        for group in sorted(groups, key=len, reverse=True)
    ]
    if not ordered[0]:
        branches.append("")
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
