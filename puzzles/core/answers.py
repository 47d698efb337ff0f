"""Judging a player's answer."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum, auto

from rapidfuzz.distance import OSA

from translations.core.letters import fold

# What phones put in place of the plain characters, and what they add unseen.
_TYPOGRAPHY = str.maketrans(
    "‘’`“”‐–—−。⁄♯", "'''\"\"----./#", "\u200b\u200e\u200f\u2060\ufe0f\ufeff"
)
# Unicode classes these as punctuation, but they are no part of a sentence's.
_SYMBOLS = "#%‰&*@\\§′"
# Digits with their sign, and the marks among them. A hyphen only sets digits apart, as in 3-1-4.
_NUMBER = re.compile(r"((?:(?<![\dA-Za-zÀ-ɏ-])-)?(?:(?<![\w.])[.,])?\d+(?:(?:[.,:'·]| ?/ ?)\d+)*)")
# Where the layout alone gives a number its meaning: before the fraction in 1 1/2 or 1½, and the
# power in 10².
_BEFORE_FRACTION = re.compile(r"(?<=\d)(?: +(?=\d+ ?[/⁄])| *(?=[¼-¾⅐-⅞]))")
_BEFORE_POWER = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹])")
# Thousands, or a list. Any other comma is a decimal mark.
_GROUPED_BY_COMMAS = re.compile(r"-?(?:[1-9]\d{0,2},\d{3}|\d+(?:,\d+){2,})(?:\.\d+)?")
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
    # The same marks with other spacing, as in "3,4" for "3, 4", are the same answer.
    if typed in right or _unspaced(guess) in map(_unspaced, answers or [message]):
        return Verdict.RIGHT
    if answers and typed == decoded:
        return Verdict.KEEP_GOING
    if any(_is_close(typed, answer) for answer in right):
        return Verdict.CLOSE
    return Verdict.KEEP_GOING if _is_close(typed, decoded) else Verdict.WRONG


def comparable(answer: str) -> str:
    """Return an answer's letters, numbers and symbols or, if it has none, its punctuation.

    >>> comparable("Don’t OPEN the café's door #4!"), comparable("−1,5 °C"), comparable(" ?！ ")
    ('dontopenthecafesdoor#4', '-1.5°c', '?!')
    """
    plain = _plain(answer)
    kept = {ord(c): c if _is_symbol(c) else fold(c) for c in set(plain)}
    pieces = _NUMBER.split(plain)
    pieces[0::2] = [words.translate(kept) for words in pieces[0::2]]
    pieces[1::2] = map(_number, pieces[1::2])
    return "".join(pieces) or _unspaced(answer)


def _is_symbol(character: str) -> bool:
    return character in _SYMBOLS or unicodedata.category(character)[0] in "SN"


def _number(text: str) -> str:
    if _GROUPED_BY_COMMAS.fullmatch(text):
        return text.replace(",", "")
    # A time is 10:30 or 10.30.
    return re.sub(r",|:(?=\d\d)", ".", text.replace(" ", ""))


def _unspaced(answer: str) -> str:
    return "".join(_plain(answer).casefold().split())


def _plain(answer: str) -> str:
    answer = _BEFORE_POWER.sub("^", _BEFORE_FRACTION.sub("+", answer))
    # One character at a time: normalising a long run of accents at once takes quadratic time.
    forms = {
        c: str(int(c)) if c.isdecimal() else unicodedata.normalize("NFKC", c) for c in set(answer)
    }
    return answer.translate(str.maketrans(forms)).translate(_TYPOGRAPHY)


def _is_close(typed: str, answer: str) -> bool:
    """Count typos in the letters and digits alone, so that 15 is close to 1.5."""
    typed, answer = ("".join(filter(str.isalnum, each)) or each for each in (typed, answer))
    typos = min(len(answer) // _CHARACTERS_PER_TYPO, _MOST_TYPOS)
    return len(answer) <= _LONGEST_COMPARED and OSA.distance(typed, answer) <= typos
