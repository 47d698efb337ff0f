"""Find the valid mantras near a refused one.

The checksum is a sum, so for any one position it tells which character would have to stand
there. The search therefore tries places, not characters, and decodes a few dozen strings.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import chain, combinations, product
from typing import Literal, NamedTuple

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import listed
from faxanadu.core import alphabet, pastes, report, slips
from faxanadu.core.alphabet import ADDENDS, LONGEST, SHORTEST, UNREADABLE, VALUES, byte_sum, spoken
from faxanadu.core.errors import FieldError, MantraError, quoted
from faxanadu.core.plausibility import surprise
from faxanadu.core.slips import LOOK_ALIKES
from faxanadu.core.state import GameState, decode

MAX_UNREADABLE = 2
MAX_REPAIRS = 50
MAX_SCORED = 200  # candidates decoded and scored, cheapest slips first

# For each position modulo 4: the character that adds a given amount to the byte sum.
_BY_ADDEND = tuple({addend: c for c, addend in addends.items()} for addends in ADDENDS)

Kind = Literal["look-alike", "wrong", "swapped", "dropped", "doubled", "stray", "unreadable"]


@dataclass(frozen=True)
class Change:
    """At `index` of the repaired mantra, counted from 0, `new` stands where `old` was typed."""

    kind: Kind
    index: int
    old: str
    new: str

    def __str__(self) -> str:
        old, new = (listed([*map(spoken, text)]) for text in (self.old, self.new))
        places = {"place": self.index + 1, "next": self.index + 2}
        return self._wording() % {"old": old, "new": new, "text": quoted(self.old), **places}

    def _wording(self) -> str:
        match self.kind:
            case "swapped":
                return _("characters %(place)s and %(next)s were swapped")
            case "dropped":
                return _("%(new)s was left out at character %(place)s")
            case "doubled":
                return _("%(old)s was written twice at character %(place)s")
            case "stray" if len(self.old) > 1:
                return _("%(text)s is not part of the mantra")
            case "stray":
                return _("an extra %(old)s was written at character %(place)s")
            case "unreadable":
                return _("character %(place)s is %(new)s")
            case _:
                return _("character %(place)s is %(new)s, not %(old)s")


@dataclass(frozen=True)
class Repair:
    """A mantra the game accepts, the state it loads, and how it differs from what was typed."""

    mantra: str
    state: GameState
    changes: tuple[Change, ...]

    @property
    def explanation(self) -> str:
        pasted = self._pasted
        parts = [str(change) for change in self.changes if change not in pasted]
        if pasted:
            extras = dict.fromkeys(quoted(change.old) for change in pasted)
            parts.insert(0, _("read without %(extras)s") % {"extras": listed([*extras])})
        text = "; ".join(parts)
        return f"{text[:1].upper()}{text[1:]}."

    @property
    def marked(self) -> set[int]:
        """The indexes to highlight: what is new, or the neighbour of what was removed."""
        last = len(self.mantra) - 1
        return {
            min(change.index + offset, last)
            for change in self.changes
            if change not in self._pasted
            for offset in range(len(change.new) or 1)
        }

    @property
    def _pasted(self) -> list[Change]:
        """The removals of a label, markup or separators, which are not worth listing one by one."""
        strays = [change for change in self.changes if change.kind == "stray"]
        is_pasted = len(strays) > 2 or any(len(change.old) > 1 for change in strays)
        return strays if is_pasted else []

    def to_dict(self) -> dict[str, object]:
        changes = [asdict(change) for change in self.changes]
        return report.as_json(self.state) | {"explanation": self.explanation, "changes": changes}


class _Draft(NamedTuple):
    """A possible mantra, in which unreadable characters may remain."""

    text: str
    cost: float = 0.0
    changes: tuple[Change, ...] = ()

    def edited(self, kind: Kind, index: int, old: str, new: str, cost: float) -> "_Draft":
        text = self.text[:index] + new + self.text[index + len(old) :]
        before, typed, after = [], list(old), []
        for change in self.changes:
            if change.index >= index + len(old):
                after.append(replace(change, index=change.index + len(new) - len(old)))
            elif change.index >= index and change.new:
                # A second change in one place replaces the first, but quotes what was typed.
                typed[change.index - index] = change.old
            else:
                before.append(change)
        changes = (*before, Change(kind, index, "".join(typed), new), *after)
        return _Draft(text, self.cost + cost, changes)


def repair(password: str, *, limit: int = 5) -> list[Repair]:
    """Return up to `limit` valid mantras near a refused one, the likeliest first.

    Write `_` for up to two unreadable characters. A label, markup or separators may come with the
    mantra. The list is empty if nothing valid is near, or if the game accepts the text as it is.
    """
    if not isinstance(limit, int) or not 1 <= limit <= MAX_REPAIRS:
        raise FieldError(f"expected 1 to {MAX_REPAIRS}, not {quoted(limit)}.", "limit")
    typed = alphabet.strip_spacing(password)
    if _decode_or_none(typed):
        return []
    starts = [_excerpted(typed, excerpt) for excerpt in pastes.excerpts(password)]
    unreadable = 0
    if SHORTEST - 1 <= len(typed) <= LONGEST + 1:
        starts.insert(0, _Draft(typed))
        unreadable = _within_alphabet(starts[0]).text.count(UNREADABLE)
    repairs = _ranked(chain.from_iterable(map(_candidates, map(_within_alphabet, starts))))
    if unreadable > MAX_UNREADABLE and not repairs:
        problem = _(
            "Repair can fill in at most %(most)s unreadable characters, but this has %(count)s."
        )
        raise MantraError(problem % {"most": MAX_UNREADABLE, "count": unreadable}, "alphabet")
    return repairs[:limit]


def _ranked(drafts: Iterable[_Draft]) -> list[Repair]:
    cheapest: dict[str, _Draft] = {}
    for draft in sorted(drafts, key=lambda draft: draft.cost):
        if len(draft.text) >= SHORTEST and len(draft.text) == alphabet.stated_length(draft.text):
            cheapest.setdefault(draft.text, draft)
    scored = [
        (draft.cost + surprise(state), Repair(draft.text, state, draft.changes))
        for draft in list(cheapest.values())[:MAX_SCORED]
        if (state := _decode_or_none(draft.text))
    ]
    scored.sort(key=lambda pair: (pair[0], pair[1].mantra))
    return [found for _cost, found in scored]


def diagnose(password: str, *, limit: int = 5) -> tuple[MantraError | None, list[Repair]]:
    """Return why the game refuses a mantra, or None if it does not, and the repairs."""
    try:
        repairs = repair(password, limit=limit)
    except MantraError as error:
        return error, []
    try:
        decode(password)
    except MantraError as error:
        return error, repairs
    return None, []


def diagnosis_as_json(refusal: MantraError | None, repairs: list[Repair]) -> dict[str, object]:
    return {
        "valid": refusal is None,
        "rule": refusal.rule if refusal else None,
        "reason": str(refusal) if refusal else None,
        "repairs": [found.to_dict() for found in repairs],
    }


def _decode_or_none(mantra: str) -> GameState | None:
    try:
        return decode(mantra)
    except MantraError:
        return None


def _excerpted(typed: str, excerpt: pastes.Excerpt) -> _Draft:
    """Remove what lies around and between the excerpt's words."""
    draft = _Draft(typed)
    edges = [0, *chain.from_iterable(excerpt.spans), len(typed)]
    for start, end in reversed(list(zip(edges[::2], edges[1::2], strict=True))):
        if extra := typed[start:end]:
            cost = slips.PASTED_WORDS if any(c in VALUES for c in extra) else slips.PASTED_MARKS
            draft = draft.edited("stray", start, extra, "", cost)
    return draft


def _within_alphabet(draft: _Draft) -> _Draft:
    for index, character in enumerate(draft.text):
        if character not in VALUES and character != UNREADABLE:
            draft = draft.edited("look-alike", index, character, slips.stand_in(character), 0)
    return draft


def _candidates(start: _Draft) -> Iterator[_Draft]:
    """Yield every candidate whose checksum holds."""
    match start.text.count(UNREADABLE):
        case 0:
            yield from _wrong_characters(start)
            yield from _dropped_characters(start)
            yield from _two_look_alikes(start)
            drafts = chain([start], _swaps(start), _removals(start))
        case 1:
            drafts = chain([start], _look_alikes(start), _swaps(start), _removals(start))
        case 2:
            drafts = chain([start])
        case _:
            return
    for draft in drafts:
        yield from _filled(draft)


def _balancing(index: int, total: int) -> str | None:
    """The character that, put at `index`, brings a byte sum of `total` to zero."""
    return _BY_ADDEND[index % 4].get(-total % 256)


def _filled(draft: _Draft) -> Iterator[_Draft]:
    total = byte_sum(draft.text)
    gaps = [index for index, character in enumerate(draft.text) if character == UNREADABLE]
    if not gaps:
        if total == 0:
            yield draft
        return
    *others, last = gaps
    for guess in product(alphabet.ALPHABET, repeat=len(others)):
        guessed = sum(ADDENDS[index % 4][c] for index, c in zip(others, guess, strict=True))
        if needed := _balancing(last, total + guessed):
            filled = draft
            for index, character in zip(gaps, (*guess, needed), strict=True):
                filled = filled.edited("unreadable", index, UNREADABLE, character, 0)
            yield filled


def _misread(draft: _Draft, index: int, meant: str) -> _Draft:
    written = draft.text[index]
    kind: Kind = "look-alike" if meant in LOOK_ALIKES[written] else "wrong"
    return draft.edited(kind, index, written, meant, slips.misreading_cost(written, meant))


def _wrong_characters(start: _Draft) -> Iterator[_Draft]:
    total = byte_sum(start.text)
    for index, written in enumerate(start.text):
        meant = _balancing(index, total - ADDENDS[index % 4][written])
        if meant and meant != written:
            yield _misread(start, index, meant)


def _dropped_characters(start: _Draft) -> Iterator[_Draft]:
    text = start.text
    for index in range(len(text) + 1):
        if dropped := _balancing(index, byte_sum(text[:index] + UNREADABLE + text[index:])):
            yield start.edited("dropped", index, "", dropped, slips.DROPPED)


def _look_alikes(start: _Draft) -> Iterator[_Draft]:
    for index, written in enumerate(start.text):
        for meant in LOOK_ALIKES.get(written, ()):
            yield _misread(start, index, meant)


def _two_look_alikes(start: _Draft) -> Iterator[_Draft]:
    text, total = start.text, byte_sum(start.text)
    for first, second in combinations(range(len(text)), 2):
        without = total - ADDENDS[first % 4][text[first]] - ADDENDS[second % 4][text[second]]
        for meant in LOOK_ALIKES[text[first]]:
            needed = _balancing(second, without + ADDENDS[first % 4][meant])
            if needed and needed in LOOK_ALIKES[text[second]]:
                yield _misread(_misread(start, first, meant), second, needed)


def _swaps(start: _Draft) -> Iterator[_Draft]:
    for index in range(len(start.text) - 1):
        pair = start.text[index : index + 2]
        if pair[0] != pair[1] and UNREADABLE not in pair:
            yield start.edited("swapped", index, pair, pair[::-1], slips.SWAPPED)


def _removals(start: _Draft) -> Iterator[_Draft]:
    for index, written in enumerate(start.text):
        if written == start.text[index + 1 : index + 2]:
            yield start.edited("doubled", index, written, "", slips.DOUBLED)
        else:
            yield start.edited("stray", index, written, "", slips.STRAY)
