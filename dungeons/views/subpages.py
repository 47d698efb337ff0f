"""The pages below a dungeon's own: downloads, roll log, players' map, clues and encounters."""

import secrets
from http import HTTPStatus
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from basednd_common.downloads import attachment
from codec.core.options import ScrollOptions
from dungeons.core.contents import players_title
from dungeons.core.dice import Dice
from dungeons.core.exports import export
from dungeons.core.key.occupants import roll_text
from dungeons.core.maps.pictures import LEAST_FOR_A_TABLETOP, RESOLUTIONS, tabletop_grid
from dungeons.core.model import Area, DungeonError
from dungeons.core.wandering import roll_wandering
from dungeons.forms import DownloadForm, TabletopForm
from dungeons.services import find_area
from dungeons.site_limits import queue_painting
from dungeons.views.pages import DungeonPage, players_html, style_of
from puzzles.clues import Clue
from puzzles.props.pages import PLAYERS_PROPS, Source, prop_response

ROLLS_ON_A_PAGE = 500


def subpage(request: HttpRequest, page: DungeonPage, name: str) -> HttpResponse:
    """Respond with the game master's subpage that `name` asks for."""
    match name.partition("-"):
        case ("download", "", ""):
            return download(request, page)
        case ("players", "", ""):
            return _players_preview(request, page)
        case ("log", "", ""):
            return _roll_log(request, page)
        case ("wandering", "-", depth):
            return _wandering_monsters(request, page, depth)
        case (prop, "-", area_id) if prop in PLAYERS_PROPS:
            area = find_area(page.dungeon, area_id)
            return clue_prop(request, page, prop, area, back_url=f"{page.url()}#{area.anchor}")
    raise Http404


def download(request: HttpRequest, page: DungeonPage, *, for_players: bool = False) -> HttpResponse:
    """Respond with the file that is asked for, or else with the forms."""
    # Players must not learn from the forms or an error which levels there are.
    known = page.players_map() if for_players else page.dungeon
    style, data = style_of(request), request.GET if "format" in request.GET else None
    form = DownloadForm(known, data, for_players=for_players, initial={"style": style})
    if form.is_valid():
        options: dict[str, Any] = form.cleaned_data | {"style": style}
        if for_players:
            options |= {"players": True, "seen": known}
        try:
            with queue_painting(options["format"]):
                file = export(page.dungeon, notes=page.notes, **options)
        except DungeonError as error:
            form.add_error(None, str(error))
        else:
            return attachment(file.content, file.name, file.content_type)
    context = {
        "form": form,
        "tabletop_form": TabletopForm(known, style, for_players=for_players),
        "grids": {square: tabletop_grid(known, square) for square in RESOLUTIONS},
        "for_players": for_players,
        "least_pixels": LEAST_FOR_A_TABLETOP,
        "title": page.notes.title,
        "query": page.query,
        "back_url": page.url(),
    }
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "dungeons/download.html", context, status=status)


def clue_prop(
    request: HttpRequest, page: DungeonPage, prop: str, area: Area, *, back_url: str
) -> HttpResponse:
    if area.clue is None:
        raise Http404
    source = Source(
        clue=Clue.read(area.clue.scroll, ScrollOptions(alphabet=area.clue.alphabet)),
        for_players=page.exploration is not None,
        back_url=back_url,
        urls={name: page.url(f"{name}-{area.id}") for name in PLAYERS_PROPS},
    )
    return prop_response(request, prop, source)


def _players_preview(request: HttpRequest, page: DungeonPage) -> HttpResponse:
    context = {
        "title": players_title(page.dungeon, page.notes.title),
        "style": style_of(request),
        "levels": players_html(page, style_of(request)),
        "path": page.path,
        "query": page.query,
        "back_url": page.url(),
    }
    return render(request, "dungeons/players.html", context)


def _roll_log(request: HttpRequest, page: DungeonPage) -> HttpResponse:
    rolls = Paginator(page.dungeon.log, ROLLS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"title": page.notes.title, "back_url": page.url(), "page": rolls}
    return render(request, "dungeons/log.html", context)


def _wandering_monsters(request: HttpRequest, page: DungeonPage, depth: str) -> HttpResponse:
    if depth not in [str(level.depth) for level in page.dungeon.levels]:
        raise Http404
    roll = roll_wandering(page.dungeon, int(depth), Dice(secrets.token_hex()))
    context = {"depth": depth, "row": roll.row, "text": roll_text(roll), "back_url": page.url()}
    response = render(request, "dungeons/wandering.html", context)
    add_never_cache_headers(response)
    return response
