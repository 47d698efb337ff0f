"""What a share link opens."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dungeons.core.dungeon import Notes
from dungeons.services import load_dungeon, load_exploration, load_notes
from dungeons.site_limits import queue_large_dungeon
from dungeons.views.caching import CachedHtml, conditional, etag_of
from dungeons.views.pages import DungeonPage, key_html, players_html, style_of
from dungeons.views.subpages import clue_prop, download, subpage
from history.links.modes import ShareMode
from history.models import ShareLink
from puzzles.props.pages import PLAYERS_PROPS

EXPLORE, PLAYERS, MAP_ONLY, GM = "explore", "players", "map", "gm"


def _title(link: ShareLink) -> str:
    return link.shown_title or gettext("A dungeon")


def _dungeon_page(link: ShareLink) -> DungeonPage:
    title = _title(link)
    return DungeonPage(
        dungeon=load_dungeon(link.entry),
        notes=Notes(title) if link.mode == MAP_ONLY else load_notes(link.entry, title),
        path=link.get_absolute_url(),
        exploration=load_exploration(link.entry) if link.mode == EXPLORE else None,
    )


def _levels(request: HttpRequest, link: ShareLink) -> CachedHtml:
    draw, style = key_html if link.mode == GM else players_html, style_of(request)
    return CachedHtml(link.entry, lambda: draw(_dungeon_page(link), style), link.token, style)


def _page(request: HttpRequest, link: ShareLink) -> HttpResponse:
    levels = _levels(request, link)
    template = f"dungeons/shared_with_{'gm' if link.mode == GM else 'players'}.html"
    context = {
        "link": link,
        "title": _title(link),
        "style": style_of(request),
        "etag": levels.etag,
        "path": link.get_absolute_url(),
        "is_live": link.mode == EXPLORE,
    }
    # The page without its levels is small, and with their ETag it identifies the whole.
    etag = etag_of(render_to_string(template, context, request) + levels.etag)
    return conditional(
        request, etag, lambda: render(request, template, context | {"levels": levels.html})
    )


def _part(request: HttpRequest, link: ShareLink, name: str) -> HttpResponse:
    if link.mode == EXPLORE and name == "map":
        levels = _levels(request, link)
        return conditional(request, levels.etag, lambda: HttpResponse(levels.html))
    with queue_large_dungeon(link.entry):
        page = _dungeon_page(link)
        if link.mode == GM:
            return subpage(request, page, name)
        if name == "download":
            return download(request, page, for_players=True)
    prop, _dash, room_id = name.partition("-")
    for room in page.clues_given():
        if room.id == room_id and prop in PLAYERS_PROPS:
            return clue_prop(request, page, prop, room, back_url=page.url())
    raise Http404


_mode = partial(ShareMode, page=_page, part=_part)
# The first is the default, since it gives nothing away.
MODES = (
    _mode(
        key=EXPLORE,
        label=_("Explore"),
        description=_("Starts at the entrance, and grows as you reveal the dungeon in play."),
    ),
    _mode(
        key=PLAYERS,
        label=_("Players"),
        description=_("The whole players’ map at once, with your read-aloud text."),
    ),
    _mode(
        key=MAP_ONLY,
        label=_("Players, map only"),
        description=_("The players’ map, with nothing that you wrote."),
    ),
    _mode(
        key=GM,
        label=_("Game master"),
        description=_("Everything, with secrets and your GM’s notes. It cannot be edited."),
    ),
)
