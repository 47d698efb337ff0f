"""The pages that a scroll's links open. The message is sent only once revealed or solved."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from codec import saving
from history.links.services import link_url
from history.models import ShareLink
from puzzles import guesses, players
from puzzles.clues import Clue
from puzzles.cookies import Browser
from puzzles.core.answers import Verdict
from puzzles.forms import NamedAnswerForm
from puzzles.models import PLAYER_LENGTH, Puzzle
from puzzles.props.pages import Source, prop_response


def scroll_page(request: HttpRequest, link: ShareLink) -> HttpResponse:
    """Show the scroll. A POST, which only a reveal link takes, opens its message."""
    browser = Browser.at_link(request, link)
    if request.method == "POST":
        browser.solved = True
        return _back_to_page(request, browser)
    return _render(request, link, browser)


def puzzle_page(request: HttpRequest, link: ShareLink) -> HttpResponse:
    link.puzzle = get_object_or_404(Puzzle, link=link)
    browser = Browser.at_link(request, link)
    if request.method != "POST":
        form = NamedAnswerForm(initial={"answer": browser.answer, "player": browser.player})
        response = _render(request, link, browser, form)
        return response if browser.id else browser.store(response)
    browser.verdict = ""
    browser.answer = request.POST.get("answer", "")
    browser.player = request.POST.get("player", "")[:PLAYER_LENGTH]
    if "hint" in request.POST:
        clue = Clue.of(saving.saved_scroll(link.entry))
        players.open_hint(clue, link.puzzle, browser, request.POST["hint"])
    elif not browser.solved:
        return _guess(request, link, browser)
    return _back_to_page(request, browser)


def scroll_part(request: HttpRequest, link: ShareLink, name: str) -> HttpResponse:
    saved = saving.saved_scroll(link.entry)
    browser = Browser.at_link(request, link)
    if name == "scroll":
        return saving.scroll_download(saved, link.shown_title)
    if name == "message" and request.method == "POST" and (link.mode == "reveal" or browser.solved):
        return saving.message_download(saved, saved.filename if link.show_filename else "")
    clue = Clue.of(saved, link.look)
    props = ["handout"]
    if link.mode != "puzzle" or players.has_worksheet(
        clue, get_object_or_404(Puzzle, link=link), browser
    ):
        props.append("worksheet")
    if name not in props:
        raise Http404
    path = link.get_absolute_url()
    source = Source(
        clue=clue.in_language(browser.lang),
        title=link.shown_title,
        share_url=link_url(request, link),
        back_url=path,
        urls={prop: path + prop for prop in props},
        for_players=True,
    )
    return prop_response(request, name, source)


def _guess(request: HttpRequest, link: ShareLink, browser: Browser) -> HttpResponse:
    form = NamedAnswerForm(request.POST)
    if not form.is_valid():
        return _render(request, link, browser, form)
    try:
        verdict = guesses.try_answer(
            link.puzzle,
            form.cleaned_data["answer"],
            address=request.META.get("REMOTE_ADDR", ""),
            browser=browser.id,
            player=form.cleaned_data["player"],
            hints_opened=browser.hints_opened,
        )
    except guesses.ThrottledError as error:
        form.add_error("answer", str(error))
        response = _render(request, link, browser, form)
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        response["Retry-After"] = error.seconds
        return response
    browser.verdict, browser.solved = verdict, verdict is Verdict.RIGHT
    return _back_to_page(request, browser)


def _back_to_page(request: HttpRequest, browser: Browser) -> HttpResponse:
    return browser.store(redirect(request.get_full_path()))


def _render(
    request: HttpRequest, link: ShareLink, browser: Browser, form: NamedAnswerForm | None = None
) -> HttpResponse:
    saved = saving.saved_scroll(link.entry)
    clue = Clue.of(saved, link.look)
    if link.mode == "puzzle":
        context = players.puzzle_context(clue, link.puzzle, browser, browser.lang)
        context["form"] = None if browser.solved else form
        context["reward"] = link.puzzle.reward if browser.solved else ""
        context["verdict"] = guesses.VERDICTS.get(browser.verdict)
    else:
        context = players.scroll_context(clue, browser.lang, with_worksheet=True)
    context |= {
        "link": link,
        "action": link.get_absolute_url(),
        "is_partial": saved.is_long and not clue.fits_props,
        "fits_props": clue.fits_props,
    }
    if browser.solved:
        context["message"] = saving.shown_message(saved.message)
        context["filename"] = saved.filename if link.show_filename else ""
    response = render(request, f"puzzles/{link.mode}.html", context)
    return browser.store(response) if "lang" in request.GET else response
