"""Saying what is wrong with a scroll, and where. No message is ever read from this."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice, pairwise, takewhile
from typing import Any

from codec.core.errors import DamagedScrollError, Problem
from codec.core.format import Alphabet
from codec.core.reading.hints import original_advice, other_language_advice, with_other_language
from codec.core.reading.lexicon import Lexicon
from codec.core.reading.passage import NONE, WIDE, Passage, Span, width
from translations.core.catalogue import Name
from translations.core.letters import fold

MOST_UNKNOWN_NAMES = 50
# One lost spell puts most later triples above 255, so more of these would say nothing new.
MOST_BAD_TRIPLES = 10
_PARTIAL_BYTES = 4096
_SAMPLE_LENGTH = 4096
_TOO_FAR = 99
# Before one of these there may be a speaker's name.
_COLONS = {":", "："}


def diagnose(
    given: str,
    text: str,
    alphabet: Alphabet,
    keyword: str,
    candidates: dict[Lexicon, list[Name]],
    every: Sequence[Lexicon],
) -> DamagedScrollError:
    """Examine a scroll in the likeliest of `candidates`, each with the names read in it, if any.

    `text` is `given` without markup.
    """
    sample = text.strip()[:_SAMPLE_LENGTH]
    letters = fold(sample)
    lexicon = max(candidates, key=lambda each: each.letters_in_names(letters))
    passage, advice = Passage(text, lexicon), other_language_advice(letters, lexicon, every)

    def problem(spans: list[Span], **details: Any) -> Problem:
        start, end = passage.index(spans[0].start), passage.index(spans[-1].end - 1) + 1
        end += text[end : end + 1] == ")" and "(" in text[start:end]
        quote = _quote(text[start:end]) if details["kind"] == "unknown" else ""
        details |= {"start": start, "end": end, "line": 1 + text.count("\n", 0, start)}
        return Problem(text=quote, alphabet=alphabet.name, **details)

    names = candidates[lexicon]
    spans = list(_placed(names, passage)) if names else _names_and_faults(passage)
    suggestions = {span: _suggestions(passage, span) for span in spans if not span.name}
    spells = [span for span in spans if span.name or suggestions[span]]
    if not spells:
        none = Problem(kind="no_spells", start=0, end=0, line=1, spell=1, text=_quote(given))
        return DamagedScrollError([none], lexicon.lang, advice=advice)
    # Unknown text may be a header or stand for a spell. Take what makes fewer faults.
    named = [span for span in spans if span.name]
    spells = min(spells, spans, named or spans, key=lambda each: len(_bad_groups(each, alphabet)))

    problems = []
    for span, near in islice(suggestions.items(), MOST_UNKNOWN_NAMES):
        number = 1 + bisect_left(spells, span.start, key=lambda spell: spell.start)
        unknown = problem([span], kind="unknown", spell=number, suggestions=near)
        problems.append(with_other_language(unknown, lexicon, every))
    bad = [at for at in _bad_groups(spells, alphabet) if at + alphabet.width <= len(spells)]
    for at in bad[:MOST_BAD_TRIPLES]:
        group = spells[at : at + alphabet.width]
        value = int("".join(map(str, _levels(group))))
        problems.append(problem(group, kind="range", spell=at + 1, value=value))
    truncated = len(problems) < len(suggestions) + len(bad)
    problems.sort(key=lambda each: each.start)
    if (extra := len(spells) % alphabet.width) and len(suggestions) <= MOST_UNKNOWN_NAMES:
        first = len(spells) - extra + 1
        problems.append(problem(spells[-extra:], kind="count", spell=first, value=len(spells)))

    start = _partial(spells, alphabet, keyword)
    if extra and not suggestions:
        # After a lost spell every character is out of step, and what they spell is noise.
        start = list(takewhile(lambda byte: byte is not None, start))
    advice = advice or original_advice(sample, problems, lexicon, len(sample) < _SAMPLE_LENGTH)
    return DamagedScrollError(problems, lexicon.lang, start, truncated, advice)


def _placed(names: list[Name], passage: Passage) -> Iterator[Span]:
    end = 0
    for name in names:
        start, key = end, fold(name.text)
        if not passage.letters.startswith(key, start):  # It has & for "and".
            key = max(passage.lexicon.keys_at(passage.letters, start), key=len)
        yield Span(start, end := start + len(key), name)


def _levels(spells: list[Span]) -> bytes:
    return bytes(span.name.level for span in spells if span.name)


def _bad_groups(spells: list[Span], alphabet: Alphabet) -> list[int]:
    """Return where the first few groups of spells start that are short or make no number in use."""
    numbers = cache(alphabet.numbers)
    starts = range(0, len(spells), alphabet.width)
    groups = ((at, spells[at : at + alphabet.width]) for at in starts)
    bad = (
        at for at, each in groups if len(each) < alphabet.width or numbers(_levels(each)) is None
    )
    return list(islice(bad, MOST_BAD_TRIPLES + 1))


def _partial(spells: list[Span], alphabet: Alphabet, keyword: str) -> list[int | None]:
    ends = range(alphabet.width, len(spells) + 1, alphabet.width)[:_PARTIAL_BYTES]
    numbers = [alphabet.numbers(_levels(spells[end - alphabet.width : end])) for end in ends]
    # A lost character is taken to have been a letter, which moved the keyword on.
    message = b"".join(alphabet.read([number or b"\1" for number in numbers], keyword))
    return [byte if number else None for number, byte in zip(numbers, message, strict=False)]


def _names_and_faults(passage: Passage) -> list[Span]:
    """Join each fault to its neighbours, up to the scroll's usual separator or a near name.

    So `Mas Heal` is one misspelt Mass Heal, and not a stray `Mas` before the spell Heal.
    """
    widths = Counter(map(width, passage.separators.elements()))
    if widths.total() > 1:
        usual = widths.most_common(1)[0][0]
    else:
        # With no wide gap to go by, single spaces may all be inside names.
        gaps = passage.inner_gaps(0, min(len(passage.letters), _SAMPLE_LENGTH)).values()
        usual = min((width(gap) for gap in gaps if width(gap) >= WIDE), default=NONE)

    def belong_together(left: Span, right: Span) -> bool:
        fault, other = (right, left) if left.name else (left, right)
        if fault.name or (other.name and _has_break(passage, other)):
            return False
        if width(gap := passage.gap(right.start)) < usual and not _COLONS & set(gap):
            return True
        # Joining must take fewer edits than mending the fault alone, or than deleting it.
        apart = min(_nearest(passage, fault)[0], max(2, fault.end - fault.start))
        edits = _nearest(passage, Span(left.start, right.end))[0]
        return width(gap) < WIDE and edits < (2 if _COLONS & set(gap) else apart)

    spans: list[Span] = []
    faults = 0
    for span in _longest_names_and_rest(passage):
        if spans and belong_together(spans[-1], span):
            faults -= not spans[-1].name
            spans[-1] = Span(spans[-1].start, span.end)
        else:
            spans.append(span)
        if (faults := faults + (not spans[-1].name)) > MOST_UNKNOWN_NAMES:
            break
    return spans


def _longest_names_and_rest(passage: Passage) -> Iterator[Span]:
    def rest(start: int, end: int) -> Iterator[Span]:
        if start < end:
            gaps = passage.inner_gaps(start, min(end, start + _SAMPLE_LENGTH))
            cuts = [at for at, gap in gaps.items() if width(gap) >= WIDE]
            yield from (Span(*place) for place in pairwise([start, *cuts, end]))

    done, at, letters, keys = 0, 0, passage.letters, passage.lexicon.key_pattern
    while found := keys.search(letters, at):
        span, at = Span(*found.span(), passage.name_at(*found.span())), found.start() + 1
        # In `Olga⏎Teleport` there is no Gate, and in `Bob⏎Light` no Blight.
        ends_well = (
            keys.match(letters, span.end) or span.end == len(letters) or passage.gap(span.end)
        )
        if (span.name and ends_well) or not _has_break(passage, span):
            yield from [*rest(done, span.start), span]
            done = at = span.end
    yield from rest(done, len(passage.letters))


def _has_break(passage: Passage, span: Span) -> bool:
    gaps = passage.inner_gaps(span.start, span.end).values()
    return any(width(gap) >= WIDE or _COLONS & set(gap) for gap in gaps)


def _nearest(passage: Passage, span: Span) -> tuple[int, list[str]]:
    """Return the fewest edits that make a span a name, and the keys that are so near."""
    # Imported late, so that commands start quickly.
    from rapidfuzz import distance, process

    # Composed, so that a lost ド is one edit, not two.
    compose = partial(unicodedata.normalize, "NFC")
    letters = compose(passage.letters[span.start : min(span.end, span.start + _SAMPLE_LENGTH)])
    found = process.extract(
        letters,
        list(passage.lexicon.name_by_key),
        scorer=distance.OSA.distance,
        processor=compose,
        score_cutoff=max(1, min(len(letters) // 3, 4)),
        limit=6,
    )
    fewest = int(found[0][1]) if found else _TOO_FAR
    return fewest, [key for key, edits, _ in found if edits == fewest]


def _suggestions(passage: Passage, span: Span) -> tuple[str, ...]:
    edits, keys = _nearest(passage, span)
    names = [passage.lexicon.name_by_key[key] for key in keys]
    if edits == 0:
        names += passage.spells_in_pieces(span.start, span.end)
    return tuple(sorted({name.text for name in names}))


def _quote(text: str) -> str:
    shown = "".join(filter(str.isprintable, " ".join(text.strip()[:240].split())))
    return shown if len(shown) <= 60 else shown[:59] + "…"
