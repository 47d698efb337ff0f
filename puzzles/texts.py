"""Checking what a game master writes for a puzzle, whether it is a link or a step of a hunt."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from basednd_common.core.text import printable
from codec.core.display import as_visible_text
from history.links.services import check_length, checked_line
from puzzles.core.answers import comparable
from puzzles.models import PuzzleTexts

ANSWER_LENGTH = 200
HINT_LENGTH = 500
TEXT_LENGTH = 2000
MOST_ANSWERS = 10
MOST_HINTS = 10
TEXT_FIELDS = tuple(field.name for field in PuzzleTexts._meta.fields)


def checked_texts(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return those of `TEXT_FIELDS` that are given, ready to store. Raises ValidationError."""
    texts = {name: given[name] for name in TEXT_FIELDS if name in given}
    for name in {"intro", "reward"} & texts.keys():
        texts[name] = plain_text(texts[name])
        check_length(texts[name], TEXT_LENGTH, name)
    for name, length, most, too_many in (
        ("answers", ANSWER_LENGTH, MOST_ANSWERS, _("A puzzle has at most %(most)d answers.")),
        ("hints", HINT_LENGTH, MOST_HINTS, _("A puzzle has at most %(most)d hints.")),
    ):
        if name in texts:
            lines = [line for line in texts[name] if line.strip()]
            if len(lines) > most:
                raise ValidationError({name: too_many % {"most": most}})
            texts[name] = [checked_line(line, length, name) for line in lines]
    return texts


def check_answerable(answers: Sequence[str], message: bytes) -> None:
    if not any(map(comparable, answers or [as_visible_text(message) or ""])):
        problem = _("Players cannot type this message. Give the puzzle an answer.")
        raise ValidationError({"answers": problem})


def plain_text(text: str) -> str:
    """Trim a text, unify its line ends, and replace what a database or a page cannot hold."""
    return printable("\n".join(text.strip().splitlines()))
