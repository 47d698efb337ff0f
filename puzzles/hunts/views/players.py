"""The players' pages. `link` is None in the game master's trial.

A template gets only the team's solved steps and its open one, so later steps cannot leak.
"""

from collections.abc import Callable
from http import HTTPStatus
from uuid import UUID
from zlib import crc32

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, resolve
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from basednd_common.addresses import public_url
from basednd_common.core.qr import qr_data_uri
from history.models import ShareLink
from puzzles.cookies import Browser
from puzzles.core.answers import Verdict
from puzzles.core.hunts import Stage, Standing
from puzzles.forms import AnswerForm
from puzzles.guesses import VERDICTS, ThrottledError
from puzzles.hunts import playing
from puzzles.hunts.building import own_hunt
from puzzles.hunts.forms import TeamForm
from puzzles.hunts.models import Hunt, Step, Team
from puzzles.players import has_worksheet, puzzle_context
from puzzles.props.pages import Source, prop_response

_MISSES_SHOWN = 10


def through_link(request: HttpRequest, link: ShareLink, name: str = "") -> HttpResponse:
    hunt = get_object_or_404(Hunt.objects.select_related("entry"), entry=link.entry)
    return _players_page(request, hunt, link, name)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def as_trial(request: HttpRequest, code: UUID, name: str = "") -> HttpResponse:
    return _players_page(request, own_hunt(request, code), None, name)


def _players_page(
    request: HttpRequest, hunt: Hunt, link: ShareLink | None, name: str
) -> HttpResponse:
    """Call one of `urlpatterns`. Those below a team's address are given the team."""
    match = resolve(f"/{name}", urlconf=__name__)
    view: Callable[..., HttpResponse] = match.func
    if "token" not in match.kwargs:
        return view(request, hunt, link, **match.kwargs)
    if team := hunt.teams.filter(link=link, token=match.kwargs.pop("token")).first():
        team.link = link
        return view(request, team, **match.kwargs)
    context = _base_context(hunt, link)
    return render(request, "hunts/no_team.html", context, status=HTTPStatus.NOT_FOUND)


def start(request: HttpRequest, hunt: Hunt, link: ShareLink | None) -> HttpResponse:
    form = TeamForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            team = playing.join(hunt, link, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
        else:
            return _browser(request, team).store(redirect(team))
    context = {
        **_base_context(hunt, link),
        "form": form,
        "intro": hunt.intro,
        "step_count": hunt.steps.count(),
        "team": _remembered_team(request, hunt, link),
    }
    if link and request.user.pk == hunt.entry.owner_id:
        context["trial_path"] = hunt.start_path(None)
    status = HTTPStatus.BAD_REQUEST if form.is_bound else HTTPStatus.OK
    return render(request, "hunts/start.html", context, status=status)


@require_safe
def scanned_step(
    request: HttpRequest, hunt: Hunt, link: ShareLink | None, code: UUID
) -> HttpResponse:
    """Answer the QR code on a step's handout."""
    step = hunt.steps.filter(code=code).first()
    team = _remembered_team(request, hunt, link)
    context = {**_base_context(hunt, link), "team": team}
    if step is None:
        return render(request, "hunts/no_step.html", context, status=HTTPStatus.NOT_FOUND)
    if team and team.standing(list(hunt.steps.all())).stage_of(step).status != "locked":
        return redirect(team)
    if step.position == 0:
        return redirect(hunt.start_path(link))
    return render(request, "hunts/too_early.html", context)


@require_safe
def team_page(request: HttpRequest, team: Team) -> HttpResponse:
    playing.resume(team)
    return _browser(request, team).store(_team_response(request, team))


@require_safe
def team_state(request: HttpRequest, team: Team) -> HttpResponse:
    """Give the text that the team's page polls, to learn when it is out of date."""
    state = _state(team.hunt, team.standing(list(team.hunt.steps.only("pk", "hunt"))))
    return HttpResponse(state, content_type="text/plain")


def answer_or_hint(request: HttpRequest, team: Team, code: UUID) -> HttpResponse:
    """Take an answer or open a hint. The address names the step, as a page may be stale."""
    step = team.hunt.steps.filter(code=code).first()
    browser = _browser(request, team)
    if request.method != "POST" or step is None:
        return browser.store(_back_to_team(team, "top"))
    browser.form_path, browser.answer = request.path, request.POST.get("answer", "")
    browser.verdict = ""
    try:
        if "hint" not in request.POST:
            return _answer(request, team, step, browser)
        playing.open_hint(team, step, request.POST["hint"])
        return browser.store(_back_to_team(team, "last-hint"))
    except playing.NotOpenError:
        messages.info(request, _("Your team has moved on since that page was loaded."))
        return _back_to_team(team, "top")


@require_safe
def worksheet(request: HttpRequest, team: Team, code: UUID) -> HttpResponse:
    step = get_object_or_404(team.hunt.steps, code=code)
    stage = team.standing(list(team.hunt.steps.all())).stage_of(step)
    if stage.status == "locked" or not has_worksheet(step.clue, step, team.progress_at(step)):
        raise Http404
    clue = step.clue.in_language(_browser(request, team).lang)
    source = Source(clue=clue, back_url=team.get_absolute_url(), for_players=True)
    return prop_response(request, "worksheet", source)


def _answer(request: HttpRequest, team: Team, step: Step, browser: Browser) -> HttpResponse:
    form = AnswerForm(request.POST)
    if not form.is_valid():
        return _team_response(request, team, form, HTTPStatus.BAD_REQUEST)
    try:
        verdict = playing.answer(team, step, form.cleaned_data["answer"], browser.id)
    except ThrottledError as error:
        form.add_error("answer", str(error))
        response = _team_response(request, team, form, HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = error.seconds
        return response
    browser.verdict = verdict
    anchor = "top" if verdict is Verdict.RIGHT else "answer"
    return browser.store(_back_to_team(team, anchor))


def _back_to_team(team: Team, anchor: str) -> HttpResponse:
    return redirect(f"{team.get_absolute_url()}#{anchor}")


def _team_response(
    request: HttpRequest, team: Team, form: AnswerForm | None = None, status: int = HTTPStatus.OK
) -> HttpResponse:
    standing = team.standing(list(team.hunt.steps.all()))
    url = public_url(request, team.get_absolute_url())
    context = {
        **_base_context(team.hunt, team.link),
        "team": team,
        "team_url": url,
        "team_qr": qr_data_uri(url),
        "state": _state(team.hunt, standing),
        "statuses": [stage.status for stage in standing.stages],
        "solved": standing.solved,
        "last_solved": standing.last_solved,
        "time": standing.time,
    }
    if standing.current:
        context |= _open_step_context(request, team, standing.current, form)
    return render(request, "hunts/team.html", context, status=status)


def _open_step_context(
    request: HttpRequest, team: Team, stage: Stage[Step], form: AnswerForm | None
) -> dict[str, object]:
    step = stage.step
    form_path = f"{team.get_absolute_url()}{step.code}/"
    browser = _browser(request, team)
    if form or browser.form_path != form_path:
        browser.answer = browser.verdict = ""
    context = puzzle_context(step.clue, step, team.progress_at(step), browser.lang)
    tried = team.misses.filter(step=step).values_list("guess", flat=True)
    return context | {
        "number": stage.number,
        # The step before is solved, though after a new order it may not be the last solved.
        "lock_keyword": step.keyword_from_previous and step.keyword,
        "form": form or AnswerForm(initial={"answer": browser.answer}),
        "verdict": VERDICTS.get(browser.verdict),
        "action": form_path,
        # The levels written for one scroll would be wrong beside the step's next.
        "work_key": f"{team.code}/{step.code}/{crc32(step.spells.encode())}",
        "tried": list(dict.fromkeys(tried))[:_MISSES_SHOWN],
    }


def _state(hunt: Hunt, standing: Standing[Step]) -> str:
    return f"{len(standing.solved)} {standing.hints_opened} {hunt.updated_at.timestamp()}"


def _browser(request: HttpRequest, team: Team) -> Browser:
    """Return the request's cookie, set to remember `team`."""
    browser = Browser.in_hunt(request, team.hunt.start_path(team.link))
    browser.team_token = team.token
    return browser


def _remembered_team(request: HttpRequest, hunt: Hunt, link: ShareLink | None) -> Team | None:
    token = Browser.in_hunt(request, hunt.start_path(link)).team_token
    return hunt.teams.filter(link=link, token=token).first()


def _base_context(hunt: Hunt, link: ShareLink | None) -> dict[str, object]:
    return {
        "title": link.shown_title if link else hunt.entry.title,
        "link": link,
        "start_path": hunt.start_path(link),
        "trial_exit": "" if link else hunt.get_absolute_url(),
    }


# These lie under a hunt's link, and also under the game master's trial.
urlpatterns = [
    path("", start),
    path("step/<uuid:code>/", scanned_step),
    path("team/<slug:token>/", team_page),
    path("team/<slug:token>/state", team_state),
    path("team/<slug:token>/<uuid:code>/", answer_or_hint),
    path("team/<slug:token>/<uuid:code>/worksheet", worksheet),
]
