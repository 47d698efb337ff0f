from dataclasses import replace
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from basednd_common.submissions.once import repeatable
from codec.core.errors import ScrollError
from codec.core.options import ScrollOptions
from codec.saving import own_scroll
from history.access import own_link
from history.links.modes import mode_of
from history.links.services import link_url
from puzzles.clues import Clue, limit_statement, longest_scroll
from puzzles.models import Look, Puzzle
from puzzles.props.pages import PROPS, Source, prop_response, refusal


@repeatable
@sensitive_post_parameters()
def posted(request: HttpRequest, prop: str) -> HttpResponse:
    """Print a scroll that is stored nowhere. Anyone may."""
    if request.method != "POST":
        return redirect("/")
    scroll = request.POST.get("scroll", "")
    if len(scroll) > longest_scroll():
        return refusal(request, limit_statement())
    try:
        values = {**request.POST.dict(), "books": request.POST.getlist("books")}
        clue = replace(Clue.read(scroll, ScrollOptions.of(values)), look=_look(request.POST))
    except ScrollError as error:
        return refusal(request, str(error))
    urls = {other: reverse("props:posted", args=[other]) for other in PROPS}
    return prop_response(request, prop, Source(clue=clue, urls=urls), {"posted": clue})


@login_required
@require_safe
def saved(request: HttpRequest, code: UUID, prop: str) -> HttpResponse:
    """Print a saved scroll for the link in the query, or else for its newest live link."""
    scroll = own_scroll(request, code)
    entry = scroll.entry
    links = list(entry.links.live().order_by("-id"))
    # A reveal link is the last choice, since its QR code gives the message away.
    link = min(links, key=lambda link: link.mode == "reveal", default=None)
    if "link" in request.GET:
        link = own_link(request, request.GET["link"])
        if link.entry != entry:
            raise Http404
        links += [] if link in links else [link]
    query = f"?link={link.code}" if link else ""
    source = Source(
        clue=Clue.of(scroll, _look(request.GET, link.look if link else Look.SCROLL)),
        title=entry.title,
        share_url=link_url(request, link) if link and link.is_live else "",
        back_url=entry.get_absolute_url(),
        urls={other: reverse("props:saved", args=[code, other]) + query for other in PROPS},
        texts=Puzzle.objects.filter(link=link).first() if link else None,
    )
    choices = [(each, mode_of(each)) for each in links]
    return prop_response(request, prop, source, {"links": choices, "chosen": link})


def _look(given: QueryDict, default: str = Look.SCROLL) -> str:
    return next((look for look in Look.values if look == given.get("look")), default)


app_name = "props"
urlpatterns = [
    path("props/<slug:prop>/", posted, name="posted"),
    path("history/<uuid:code>/props/<slug:prop>/", saved, name="saved"),
]
