"""What a change of a hunt's steps does to the teams that are playing it."""

from collections.abc import Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.hunts.models import Hunt, Step, Team


def update_teams(hunt: Hunt, before: Sequence[Step], after: Sequence[Step]) -> dict[str, str]:
    """Mark the teams whose scroll changes, and return a sentence for each thing that is lost.

    A sentence's key is the code of a removed step, or "scrolls". Call this before deleting steps.
    """
    removed: dict[Step, list[Team]] = {step: [] for step in before if step not in after}
    interrupted = []
    for team in hunt.teams.select_related("link").prefetch_related("progress").order_by("id"):
        old, new = team.standing(before), team.standing(after).current
        was = old.current
        if team.link:
            for stage in old.stages:
                if stage.step in removed and (stage is was or any(stage.record)):
                    removed[stage.step].append(team)
        if (was and (was.step, was.step.spells)) == (new and (new.step, new.step.spells)):
            continue
        team.scroll_changed = bool(new)
        team.is_waiting = bool(new) and (team.is_waiting or not was)
        team.save(update_fields=["scroll_changed", "is_waiting"])
        if was and was.step in after and team.link and team.link.is_live:
            interrupted.append(team)
    is_shared = hunt.entry.links.live().exists()
    losses = {
        step.code.hex: _removal(step, teams)
        for step, teams in removed.items()
        if teams or is_shared
    }
    if interrupted:
        losses["scrolls"] = ngettext(
            "%(teams)s will get another scroll and an empty worksheet, in the middle of a step. "
            "The team’s page will say so.",
            "%(teams)s will get another scroll and an empty worksheet, in the middle of a step. "
            "The teams’ pages will say so.",
            len(interrupted),
        ) % {"teams": _names(interrupted)}
    return losses


def _removal(step: Step, teams: list[Team]) -> str:
    loss = _("The step “%(clue)s” will be deleted, and its printed QR code will open nothing.")
    if teams:
        loss += " " + _("Its times, hints and wrong answers will be deleted too, for %(teams)s.")
    return loss % {"clue": Truncator(step.text).chars(40), "teams": _names(teams)}


def _names(teams: list[Team]) -> str:
    names = (f"{t.name} ({t.link.label})" if t.link and t.link.label else t.name for t in teams)
    return Truncator(", ".join(names)).chars(200)
