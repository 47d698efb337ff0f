"""Judging a player's answer."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum, auto

from rapidfuzz.distance import OSA

from translations.core.letters import fold

# What phones put in place of the plain characters, and what they add unseen.
_TYPOGRAPHY = str.maketrans("‘’“”–—。", "''\"\"--.", "\u200b\u200e\u200f\u2060\ufe0f\ufeff")
# Three digits after the mark may be thousands, as in 1,000.
_NUMBER = re.compile(r"-?[0-9]+([.,](?![0-9]{3}$)[0-9]+)?")
# A near miss has at most one typo in every five characters. In a shorter answer, "close" would
# give away too much.
_CHARACTERS_PER_TYPO = 5
_MOST_TYPOS = 4
# Counting typos takes quadratic time.
_LONGEST_COMPARED = 2000


class Verdict(StrEnum):
    RIGHT = auto()
    # The guess is the scroll's message, but the message is a riddle with another answer.
    KEEP_GOING = auto()
    CLOSE = auto()
    WRONG = auto()


def judge(guess: str, answers: Sequence[str], message: str) -> Verdict:
    """Compare a guess with the right answers or, if there are none, with the message."""
    typed, decoded = comparable(guess), comparable(message)
    right = [comparable(answer) for answer in answers] or [decoded]
    if not typed:
        return Verdict.WRONG
    if any(_is_same(guess, answer) for answer in answers or [message]):
        return Verdict.RIGHT
    if answers and typed == decoded:
        return Verdict.KEEP_GOING
    if any(_is_close(typed, answer) for answer in right):
        return Verdict.CLOSE
    return Verdict.KEEP_GOING if _is_close(typed, decoded) else Verdict.WRONG


def comparable(answer: str) -> str:
    """Return an answer's letters and digits or, if it has none, its other characters.

    >>> comparable("Don’t OPEN the café's door 4!"), comparable(" ?！ ")
    ('dontopenthecafesdoor4', '?!')
    """
    plain = _plain(answer)
    kept = {ord(c): str(int(c)) if c.isdecimal() else fold(c) for c in set(plain)}
    return plain.translate(kept) or "".join(plain.split())


def _is_same(guess: str, answer: str) -> bool:
    """Punctuation counts only when both are numbers: 15 is not 1.5, and 5 is not -5."""
    one, other = _plain(guess), _plain(answer)
    if _NUMBER.fullmatch(one) and _NUMBER.fullmatch(other):
        return one.replace(",", ".") == other.replace(",", ".")
    return comparable(guess) == comparable(answer)


def _plain(answer: str) -> str:
    # One character at a time: normalising a long run of accents at once takes quadratic time.
    plain = answer.translate({ord(c): unicodedata.normalize("NFKD", c) for c in set(answer)})
    return plain.translate(_TYPOGRAPHY).strip()


def _is_close(typed: str, answer: str) -> bool:
    typos = min(len(answer) // _CHARACTERS_PER_TYPO, _MOST_TYPOS)
    return len(answer) <= _LONGEST_COMPARED and OSA.distance(typed, answer) <= typos
