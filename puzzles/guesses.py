"""Throttling and recording the answers to a puzzle."""

import math
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from basednd_common.core.text import one_line
from codec.core.display import as_visible_text
from codec.saving import saved_scroll
from history.models import Entry
from history.storage import has_room_for_players
from puzzles.core.answers import Verdict, judge
from puzzles.models import GUESS_LENGTH, MISSES_KEPT, PLAYER_LENGTH, SOLVES_KEPT, Puzzle

WINDOW = timedelta(minutes=1)
# A room of players shares one address, so each browser is counted by itself.
MISSES_PER_BROWSER = 10
# Requests without the cookie can be told apart only by their address.
MISSES_WITHOUT_COOKIE = 40
# Past this many from all players, each browser gets one guess a minute instead of none, so that
# someone who keeps fetching new cookies cannot lock the others out.
MISSES_PER_PUZZLE = 300

VERDICTS: dict[str, StrOrPromise] = {
    Verdict.KEEP_GOING: _("Keep going! You have read the scroll. What is its answer?"),
    Verdict.CLOSE: _("That is close. Check it again."),
    Verdict.WRONG: _("That is not it."),
}


class ThrottledError(ValueError):
    def __init__(self, seconds: int) -> None:
        message = ngettext(
            "Too many wrong answers. Try again in %(seconds)d second.",
            "Too many wrong answers. Try again in %(seconds)d seconds.",
            seconds,
        )
        super().__init__(message % {"seconds": seconds})
        self.seconds = seconds


def throttle(newest_first: QuerySet[Any], most: int) -> None:
    """Raise ThrottledError if `most` of these rows have a `created_at` within the window."""
    oldest_counted = newest_first[most - 1 :].first()
    if oldest_counted:
        wait = (oldest_counted.created_at + WINDOW - timezone.now()).total_seconds()
        if wait > 0:
            raise ThrottledError(math.ceil(wait))


def kept_guess(entry: Entry, guess: str) -> str:
    """Return as much of a wrong answer as is stored for the game master."""
    return one_line(guess, GUESS_LENGTH) if has_room_for_players(entry) else ""


def try_answer(
    puzzle: Puzzle,
    guess: str,
    *,
    address: str,
    browser: str = "",
    player: str = "",
    hints_opened: int = 0,
) -> Verdict:
    """Judge and record an answer, or raise ThrottledError."""
    client = salted_hmac(puzzle.link.token, browser or address, algorithm="sha256").hexdigest()[:16]
    message = as_visible_text(saved_scroll(puzzle.link.entry).message) or ""
    verdict = judge(guess, puzzle.answers, message)
    is_correct = verdict is Verdict.RIGHT
    guess = "" if is_correct else kept_guess(puzzle.link.entry, guess)
    misses = puzzle.attempts.filter(is_correct=False).order_by("-id")
    with transaction.atomic():
        # The lock makes guesses sent at once count against each other.
        solves = get_object_or_404(Puzzle.objects.select_for_update(), pk=puzzle.pk).solve_count
        allowed = MISSES_PER_BROWSER if browser else MISSES_WITHOUT_COOKIE
        own_misses = misses.filter(client=client, created_at__gt=timezone.now() - WINDOW)
        throttle(own_misses, allowed)
        if own_misses.exists():
            throttle(misses, MISSES_PER_PUZZLE)
        Puzzle.objects.filter(pk=puzzle.pk).update(
            attempt_count=F("attempt_count") + 1, solve_count=solves + is_correct
        )
        if not is_correct or solves < SOLVES_KEPT:
            puzzle.attempts.create(
                player=one_line(player, PLAYER_LENGTH),
                guess=guess,
                is_correct=is_correct,
                hints_opened=hints_opened,
                client=client,
            )
        if unlisted := misses[MISSES_KEPT:].first():
            # Those within the window still count towards the throttle.
            misses.filter(id__lte=unlisted.id, created_at__lt=timezone.now() - WINDOW).delete()
    return verdict
