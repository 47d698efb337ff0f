"""The three ways to share a scroll, and what a puzzle stores beside its link."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.forms import model_to_dict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from codec.models import SavedScroll
from codec.saving import saved_scroll
from history.links.modes import ModeForm, ShareMode
from history.models import Entry, ShareLink
from puzzles.forms import TextsForm
from puzzles.models import Look, Puzzle
from puzzles.texts import TEXT_FIELDS, check_answerable, checked_texts
from puzzles.views import puzzle_page, scroll_page, scroll_part

_ATTEMPT_FIELDS = ("player", "guess", "is_correct", "hints_opened", "created_at")


class PuzzleForm(TextsForm, ModeForm):
    @staticmethod
    def stored_values(link: ShareLink) -> dict[str, Any]:
        return model_to_dict(get_object_or_404(Puzzle, link=link), TEXT_FIELDS)

    @staticmethod
    def save_values(link: ShareLink, values: Mapping[str, Any]) -> None:
        link.puzzle = Puzzle.objects.update_or_create(link=link, defaults=checked_texts(values))[0]
        check_answerable(link.puzzle.answers, saved_scroll(link.entry).message)


def _exported_puzzle(link: ShareLink) -> dict[str, Any]:
    # The link may have been deleted since the export began.
    puzzle = Puzzle.objects.filter(link=link).first() or Puzzle(link=link)
    return {
        **model_to_dict(puzzle, exclude=["link"]),
        # Format 1 of the export has `answer`.
        "answer": next(iter(puzzle.answers), ""),
        "attempts": list(puzzle.attempts.order_by("id").values(*_ATTEMPT_FIELDS)),
    }


def _has_filename(entry: Entry) -> bool:
    return SavedScroll.objects.filter(entry=entry).exclude(filename="").exists()


_SCROLL = ShareMode(
    key="scroll",
    label=_("Scroll only"),
    description=_("Readers get the spells, and work out the rest themselves."),
    page=scroll_page,
    part=scroll_part,
    looks=Look.choices,
    panel_template="puzzles/_link_props.html",
)
_REVEAL = replace(
    _SCROLL,
    key="reveal",
    label=_("Reveal"),
    description=_("Readers can open the message with a click."),
    takes_posts=True,
    gives_named_file=_has_filename,
)
_PUZZLE = replace(
    _REVEAL,
    key="puzzle",
    label=_("Puzzle"),
    description=_("Players type their answer and open your hints. You see who cracked it."),
    page=puzzle_page,
    panel_template="puzzles/_attempts.html",
    badges_template="puzzles/_badges.html",
    form=PuzzleForm,
    export=_exported_puzzle,
)
SCROLL_MODES = (_SCROLL, _REVEAL, _PUZZLE)
