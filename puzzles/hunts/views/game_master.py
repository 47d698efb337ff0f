"""The game master's pages: the list of hunts, one hunt, its board and its printout."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from basednd_common.addresses import public_url
from basednd_common.heavy import heavy_work
from history.entries import editing
from history.links.services import link_url
from puzzles.hunts import playing
from puzzles.hunts.building import own_hunt
from puzzles.hunts.models import KIND, MOST_STEPS, MOST_TEAMS, Hunt, Team
from puzzles.hunts.reports import board, hunt_download
from puzzles.models import Worksheet
from puzzles.props.pages import UNREADABLE, Source, prop_context, refusal

_MOST_LISTED = 12
_GUESSES_SHOWN = 3


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    hunts = Hunt.objects.filter(entry__owner=request.user.pk).select_related("entry")
    context = {
        "hunts": hunts.annotate(step_count=Count("steps")).order_by("-pk")[:_MOST_LISTED],
        "kind": KIND,
        "most_steps": MOST_STEPS,
        "most_teams": MOST_TEAMS,
    }
    return render(request, "hunts/index.html", context)


@login_required
@require_safe
def detail(request: HttpRequest, code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    context = {
        "entry": hunt.entry,
        "hunt": hunt,
        "team_count": hunt.teams.exclude(link=None).count(),
    }
    return render(request, "hunts/detail.html", context)


@login_required
@require_safe
def download(request: HttpRequest, code: UUID) -> HttpResponse:
    return hunt_download(own_hunt(request, code))


@login_required
@require_safe
def show_board(request: HttpRequest, code: UUID) -> HttpResponse:
    """Show one link's teams. Only those that the query names as `open` have their details."""
    hunt = own_hunt(request, code)
    links = hunt.entry.links.annotate(team_count=Count("teams")).order_by("id")
    link = next((each for each in links if str(each.code) == request.GET.get("link")), None)
    if link is None and "link" in request.GET:
        raise Http404
    if link is None and links:
        # The address names the link, so that a refresh never moves to another group.
        latest = links.annotate(last_team=Max("teams__id", default=0)).latest("last_team", "id")
        return redirect(reverse("hunts:board", args=[code], query={"link": latest.code}))
    teams, steps = hunt.teams.filter(link=link), list(hunt.steps.all())
    rows = board(teams, steps, guesses=_GUESSES_SHOWN)
    opened = [row.team.pk for row in rows if str(row.team.code) in request.GET.getlist("open")]
    details = {row.team: row for row in board(teams.filter(pk__in=opened), steps)}
    context = {
        "entry": hunt.entry,
        "links": links,
        "link": link,
        "rows": [(row, details.get(row.team)) for row in rows],
        "site": public_url(request, "/").removesuffix("/"),
        "step_count": len(steps),
        "most_teams": MOST_TEAMS,
    }
    return render(request, "hunts/board.html", context)


def _back_to_board(code: UUID, team: Team | None) -> HttpResponse:
    query = {"link": team.link.code, "open": team.code} if team and team.link else None
    return redirect(reverse("hunts:board", args=[code], query=query))


@login_required
@require_POST
def let_pass(request: HttpRequest, code: UUID, team_code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    team = get_object_or_404(hunt.teams.select_related("link"), code=team_code)
    # The button names its step, so a team that has just solved it does not skip the next.
    steps = {str(step.code): step for step in hunt.steps.all()}
    if step := steps.get(request.POST.get("step", "")):
        with suppress(playing.NotOpenError):
            playing.let_pass(team, step)
    return _back_to_board(code, team)


@login_required
@require_POST
def remove_team(request: HttpRequest, code: UUID, team_code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    if team := hunt.teams.select_related("link").filter(code=team_code).first():
        with editing(hunt.entry):
            team.delete()
        messages.success(request, _("The team “%(name)s” is removed.") % {"name": team.name})
    return _back_to_board(code, team)


@login_required
@require_safe
@heavy_work()
def print_hunt(request: HttpRequest, code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    links = list(hunt.entry.links.live().order_by("id"))
    # A link that has since ended gives no QR codes, rather than another link's.
    wanted = request.GET.get("link")
    link = next((each for each in links if wanted in (None, str(each.code))), None)
    url = link_url(request, link) if link else ""
    only = request.GET.get("step")
    sources = {
        step: Source(
            clue=step.clue,
            title=_("Step %(number)d") % {"number": step.position + 1},
            share_url=url and f"{url}step/{step.code}/",
            texts=step,
        )
        for step in hunt.steps.all()
        if only in (None, str(step.code))
    }
    if not sources:
        raise Http404
    for source in sources.values():
        if not source.clue.spells:
            return refusal(request, f"{source.title}: {UNREADABLE}")

    def sheets(prop: str) -> list[dict[str, Any]]:
        return [
            prop_context(prop, source) | {"step": step, "title": source.title, "with_title": True}
            for step, source in sources.items()
            if prop != "worksheet" or step.worksheet != Worksheet.NEVER
        ]

    context = {
        "hunt": hunt,
        "links": links,
        "link": link,
        "url": url,
        "handouts": sheets("handout"),
        "slips": sheets("hints") if "slips" in request.GET else [],
        "worksheets": sheets("worksheet") if "worksheets" in request.GET else [],
        "keys": sheets("key"),
        "source": {"back_url": hunt.get_absolute_url()},
    }
    return render(request, "hunts/print.html", context)
