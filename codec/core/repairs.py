"""The edits that the decode page offers for a damaged scroll."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from codec.core.errors import Problem
from codec.core.parts import scroll_tag
from codec.core.reading.lexicon import lexicons_of
from codec.core.reading.markup import PART_MARK
from codec.core.reading.passage import Letters
from translations.core.catalogue import Catalogue
from translations.core.letters import fold

# A part ends with its line, or runs on over lines with dots, as “Copy for chat” writes it.
_PART = re.compile(f"{PART_MARK.pattern}.*(?:\n.* • .*)*")
# A line's first word, as in `Dawn:`, `Dawn 10:32` or `<Dawn>`, or alone above a line of many words.
_SPEAKER = re.compile(
    r"^(?:(?!\n)[\W\d_])*+([^\W\d_]++)(?:(?!\n)[\W\d_])*?(?:[:：>]|\n[\W\d_]*+(?:\S++ ++){5})",
    re.MULTILINE,
)
_LONGEST_STRAY_LINE = 200
# How far a wrapped name may run on into the next line.
_NAME_REACH = 50


class Repair(NamedTuple):
    """A button that will "use" the name `text`, or remove "it", its "line" or that "speaker"."""

    kind: Literal["use", "it", "line", "speaker"]
    text: str
    code: str


def repairs_for(scroll: str, problem: Problem, names: Iterable[str]) -> Iterator[Repair]:
    def code(start: int, end: int, replacement: str = "") -> str:
        return f"{start}:{end}:{_fingerprint(scroll, start, end)}:{replacement}"

    start, end = problem.start, problem.end
    if problem.kind == "unknown":
        # In `Wish see you soon`, a spell has been taken for part of the stray text.
        text = scroll[start:end]
        held = [name for name in names if text.startswith(f"{name} ") or text.endswith(f" {name}")]
        for name in dict.fromkeys([*problem.suggestions, *sorted(held, key=len)[-1:]]):
            yield Repair("use", name, code(start, end, name))
        yield Repair("it", "", code(start, end))
        start, end = scroll.rfind("\n", 0, start) + 1, f"{scroll}\n".find("\n", end)
        line = scroll[start:end]
        is_stray = len(line) <= _LONGEST_STRAY_LINE and not PART_MARK.search(line)
        if is_stray and line != scroll.strip() and fold(line) != fold(text):
            yield Repair("line", "", code(start, end))
    elif (speaker := _SPEAKER.search(scroll)) and speaker[1] in names:
        yield Repair("speaker", speaker[1], code(*speaker.span(1)))


def whole_scrolls(chat: str) -> dict[str, str]:
    """Return, by tag, the parts in order of each scroll whose tag shows that it is all there."""
    lines: dict[str, dict[int, str]] = defaultdict(dict)
    # Where a part is there twice the longer is kept, since a reply may quote only its start.
    for part in sorted(_PART.finditer(chat), key=lambda part: len(part[0])):
        lines[part["tag"]][int(part[1])] = part[0]
    scrolls = {
        tag: "\n".join(map(parts.__getitem__, sorted(parts))) for tag, parts in lines.items()
    }
    return {tag: scroll for tag, scroll in scrolls.items() if scroll_tag(scroll) == tag}


def apply_repair(scroll: str, code: str) -> str:
    """Return the scroll repaired, or as it is if that place has been edited since.

    `code` is a `Repair`'s, or a tag from `whole_scrolls`.
    """
    if code.isdigit():
        return whole_scrolls(scroll).get(code, scroll)
    try:
        start, end, fingerprint, replacement = code.split(":", 3)
        if fingerprint == _fingerprint(scroll, int(start), int(end)):
            return scroll[: int(start)] + replacement + scroll[int(end) :]
    except ValueError:
        pass
    return scroll


def without_stray_lines(scroll: str, problems: Sequence[Problem], catalogue: Catalogue) -> str:
    """Return the scroll without each line whose letters all lie in "unknown" problems.

    A line is kept if all of those are near a spell's name, since it is probably a misspelt spell.
    So is one with a spell among other words, like a sentence of a diary.
    """
    unknown = [problem for problem in problems if problem.kind == "unknown"]
    kept = []
    for line in re.finditer(".*\n|.+", scroll):
        faults = [each for each in unknown if each.start < line.end() and each.end > line.start()]
        starts = [line.start(), *(fault.end for fault in faults)]
        ends = [*(fault.start for fault in faults), line.end()]
        rest = (scroll[start:end] for start, end in zip(starts, ends, strict=True))
        is_misspelt = all(fault.suggestions for fault in faults)
        if is_misspelt or any(map(fold, rest)) or _has_name(scroll, *line.span(), catalogue):
            kept.append(line[0])
        else:
            # A header may carry the number of the part below it.
            kept += [f"{mark[0]}\n" for mark in PART_MARK.finditer(line[0])]
    return "".join(kept)


def _has_name(scroll: str, start: int, end: int, catalogue: Catalogue) -> bool:
    """Say whether a name, as a word of its own and with its capital, reaches into a line."""
    offset = max(start - _NAME_REACH, 0)
    near = Letters(f" {scroll[offset : end + _NAME_REACH]} ")
    for lexicon in lexicons_of(catalogue).values():
        for found in lexicon.key_pattern.finditer(near.letters):
            first, last = near.index(found.start()), near.index(found.end() - 1)
            around = near.text[first - 1] + near.text[last + 1]
            is_word = around.lower() == around.upper() and not near.text[first].islower()
            if is_word and start - offset < last and first <= end - offset:
                return True
    return False


def _fingerprint(scroll: str, start: int, end: int) -> str:
    # A browser sends NUL back as U+FFFD.
    text = scroll[start:end].replace("\0", "\ufffd")
    return f"{zlib.crc32(text.encode(errors='surrogatepass')):x}"
