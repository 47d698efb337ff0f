"""The game master's pages: the list of hunts, one hunt, its board and its printout."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from basednd_common.addresses import public_url
from basednd_common.heavy import heavy_work
from history.entries import editing
from history.links.services import link_url
from puzzles.hunts import playing
from puzzles.hunts.building import own_hunt
from puzzles.hunts.models import KIND, MOST_STEPS, MOST_TEAMS, Hunt
from puzzles.hunts.reports import board
from puzzles.models import Worksheet
from puzzles.props.pages import Source, prop_context

_MOST_LISTED = 12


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
def show_board(request: HttpRequest, code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    rows = [(row, public_url(request, row.team.get_absolute_url())) for row in board(hunt)]
    context = {"entry": hunt.entry, "rows": rows, "most_teams": MOST_TEAMS}
    return render(request, "hunts/board.html", context)


@login_required
@require_POST
def let_pass(request: HttpRequest, code: UUID, team_code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    team = get_object_or_404(hunt.teams, code=team_code)
    # The button names its step, so a team that has just solved it does not skip the next.
    steps = {str(step.code): step for step in hunt.steps.all()}
    if step := steps.get(request.POST.get("step", "")):
        with suppress(playing.NotOpenError):
            playing.let_pass(team, step)
    return redirect("hunts:board", code)


@login_required
@require_POST
def remove_team(request: HttpRequest, code: UUID, team_code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    if team := hunt.teams.filter(code=team_code).first():
        with editing(hunt.entry):
            team.delete()
        messages.success(request, _("The team “%(name)s” is removed.") % {"name": team.name})
    return redirect("hunts:board", code)


@login_required
@require_safe
@heavy_work()
def print_hunt(request: HttpRequest, code: UUID) -> HttpResponse:
    hunt = own_hunt(request, code)
    steps = list(hunt.steps.all())
    links = list(hunt.entry.links.live().order_by("id"))
    # A link that has since ended gives no QR codes, rather than another link's.
    wanted = request.GET.get("link")
    link = next((each for each in links if wanted in (None, str(each.code))), None)
    url = link_url(request, link) if link else ""
    sources = [
        Source(
            clue=step.clue,
            title=_("Step %(number)d") % {"number": number},
            share_url=url and f"{url}step/{step.code}/",
            texts=step,
        )
        for number, step in enumerate(steps, start=1)
    ]
    with_worksheets = "worksheets" in request.GET
    context = {
        "hunt": hunt,
        "links": links,
        "link": link,
        "url": url,
        "with_worksheets": with_worksheets,
        "handouts": [
            prop_context("handout", source) | {"step": source.texts} for source in sources
        ],
        "worksheets": [
            prop_context("worksheet", source) | {"title": source.title}
            for step, source in zip(steps, sources, strict=True)
            if with_worksheets and step.worksheet != Worksheet.NEVER
        ],
        "keys": [prop_context("key", source) for source in sources],
        "source": {"back_url": hunt.get_absolute_url()},
    }
    return render(request, "hunts/print.html", context)
