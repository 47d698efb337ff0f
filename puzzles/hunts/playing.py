"""What teams do: join, answer and open hints.

Each change takes the lock of the hunt's entry. So teammates who act at once count once, and
nothing is added to a hunt that is being edited or deleted.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from basednd_common.core.text import one_line, searchable
from history.entries import editing
from history.models import ShareLink
from history.storage import has_room_for_players
from puzzles import players
from puzzles.core.answers import Verdict, judge
from puzzles.guesses import MISSES_PER_BROWSER, kept_guess, throttle
from puzzles.hunts.models import MOST_TEAMS, TEAM_NAME_LENGTH, Hunt, Progress, Step, Team

# Anyone with the link can add misses, so a team keeps this many, and may add as many in a minute.
MISSES_PER_TEAM = 60


class NotOpenError(ValueError):
    """The step is not the team's open one, usually because a teammate has just solved it."""


def join(hunt: Hunt, link: ShareLink | None, name: str) -> Team:
    """Start a team, or without a link, the game master's trial. Raises ValidationError."""
    name = one_line(name, TEAM_NAME_LENGTH)
    with editing(hunt.entry):
        if link is None:
            hunt.teams.filter(link=None).delete()
        elif link.teams.count() >= MOST_TEAMS:
            full = _("This hunt is full: it takes %(most)d teams. Ask the game master for room.")
            raise ValidationError(full % {"most": MOST_TEAMS})
        elif not has_room_for_players(hunt.entry):
            raise ValidationError(_("The game master's storage is full. Ask them to make room."))
        elif searchable(name) in (searchable(team.name) for team in hunt.teams.filter(link=link)):
            raise ValidationError(
                _(
                    "A team already has that name. To join it, scan the code on a teammate's "
                    "phone. Otherwise choose another name."
                )
            )
        return hunt.teams.create(link=link, name=name)


def answer(team: Team, step: Step, guess: str, browser: str = "") -> Verdict:
    """Judge and record an answer. Raises NotOpenError or ThrottledError."""
    verdict = judge(guess, step.answers or [step.answer, step.message], step.message)
    with _open_step(team, step) as progress:
        throttle(team.misses.filter(browser=browser), MISSES_PER_BROWSER)
        throttle(team.misses.all(), MISSES_PER_TEAM)
        if verdict is Verdict.RIGHT:
            progress.solved_at = timezone.now()
            return verdict
        progress.wrong_answers += 1
        team.misses.create(step=step, guess=kept_guess(team.hunt.entry, guess), browser=browser)
        if first_dropped := team.misses.all()[MISSES_PER_TEAM:].first():
            team.misses.filter(id__lte=first_dropped.id).delete()
        return verdict


def open_hint(team: Team, step: Step, number: str) -> None:
    with _open_step(team, step) as progress:
        players.open_hint(step.clue, step, progress, number)


def let_pass(team: Team, step: Step) -> None:
    """Count a team's open step as solved, when the game master asks."""
    with _open_step(team, step) as progress:
        progress.solved_at = timezone.now()


def resume(team: Team) -> None:
    """Start the clock of a team that had finished, now that it has come back for a new step."""
    if team.is_waiting:
        with editing(team.hunt.entry):
            if team.hunt.teams.filter(pk=team.pk, is_waiting=True).update(is_waiting=False):
                last = team.progress.exclude(solved_at=None).order_by("-solved_at")[:1]
                team.progress.filter(pk__in=last).update(resumed_at=timezone.now())
        team.is_waiting = False


@contextmanager
def _open_step(team: Team, step: Step) -> Iterator[Progress]:
    """Yield the team's progress at its open step, and save it afterwards."""
    with editing(team.hunt.entry):
        team = get_object_or_404(team.hunt.teams, pk=team.pk)
        current = team.standing(list(team.hunt.steps.all())).current
        if current is None or current.step != step:
            raise NotOpenError
        resume(team)
        progress = team.progress_at(step)
        yield progress
        progress.save()
        if progress.solved_at and team.scroll_changed:
            team.hunt.teams.filter(pk=team.pk).update(scroll_changed=False)
