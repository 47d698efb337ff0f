"""The game master's page during play, where the dungeon is revealed."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from basednd_common.core.qr import qr_data_uri
from dungeons import services
from dungeons.core.exploring import Exploration, secrets_in, stretch_numbers
from dungeons.core.key.entries import write_entry
from dungeons.core.key.markup import entry_body_html
from dungeons.core.key.overview import hook
from dungeons.core.key.text import Reference
from dungeons.core.maps.fog import draw_with_fog, secret_title
from dungeons.core.model import Area, DungeonError
from dungeons.core.players import entrance_area
from dungeons.editors import editing_area
from dungeons.forms import MarkForm
from dungeons.views.pages import DungeonPage, map_context, wandering_table
from dungeons.views.saved import owners_page
from dungeons.views.shared import EXPLORE
from history.entries import StorageFullError
from history.links.services import create_link, link_url, loopback_warning
from history.models import Entry, ShareLink


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def run(request: HttpRequest, code: UUID) -> HttpResponse:
    with services.own_dungeon(request, code) as entry:
        if request.method != "POST":
            return _page(request, entry)
        try:
            if request.POST.get("action") == "link":
                create_link(entry, EXPLORE)
                return redirect(f"{request.get_full_path()}#players-link")
            _act(request, entry)
        except (DungeonError, StorageFullError) as error:
            messages.error(request, str(error))
        except ValidationError as error:
            messages.error(request, error.message)
    return redirect(request.get_full_path())


def _act(request: HttpRequest, entry: Entry) -> None:
    action, form = request.POST.get("action"), MarkForm(request.POST)
    if action == "restart":
        services.update(entry, exploration={})
        messages.success(request, _("The players are back at the entrance."))
    elif action == "describe":
        with editing_area(entry, request.POST.get("area", "")) as editor:
            editor.add_read_aloud(request.POST.get("description", ""))
    elif form.is_valid():
        services.mark_area(entry, form.cleaned_data["area"], **form.marks())
    else:
        raise BadRequest


def _page(request: HttpRequest, entry: Entry) -> HttpResponse:
    page, exploration = owners_page(entry), services.load_exploration(entry)
    dungeon, area_id = page.dungeon, request.GET.get("area")
    area = services.find_area(dungeon, area_id) if area_id else entrance_area(dungeon)
    level = dungeon.level(area.depth)
    drawing = draw_with_fog(dungeon, area, exploration)
    context = {
        "entry": entry,
        "style": "ink",
        "shown": map_context(dungeon, level, drawing, "ink", links=True)
        | {"above": None, "below": None},
        "first_areas": [one.areas[0] for one in dungeon.levels],
        "hook": hook(dungeon),
        "wandering": wandering_table(page, level.depth),
        **_area_context(request, page, exploration, area),
        **_link_context(request, entry),
    }
    return render(request, "dungeons/run.html", context)


def _area_context(
    request: HttpRequest, page: DungeonPage, exploration: Exploration, area: Area
) -> dict[str, object]:
    def address(link: Reference) -> str:
        return page.address(link) if link.to_handout else f"?area={link.area_id}"

    exits = page.dungeon.exits()
    written = write_entry(area, exits[area.id], keyed=exits)
    numbers, shown = stretch_numbers(area), exploration.stretches_shown(page.dungeon, area)
    asked = request.GET.get("stretch") if len(numbers) > 1 else None
    stretch = next((number for number in numbers if str(number) == asked), None)
    return {
        "area": area,
        "name": written.name,
        "text": mark_safe(entry_body_html(written, page.notes, address)),
        "has_read_aloud": area.id in page.notes.read_aloud,
        "is_entrance": area is entrance_area(page.dungeon),
        "is_revealed": len(shown) == len(numbers),
        "is_hidden": not shown,
        "has_stretches": len(numbers) > 1,
        "stretch": stretch,
        "is_stretch_revealed": stretch in shown,
        "is_cleared": area.id in exploration.cleared,
        "is_handed_out": area.id in exploration.handouts,
        "secrets": [
            (secret.id, secret_title(secret), secret.id in exploration.found)
            for secret in secrets_in(area, exits[area.id])
        ],
    }


def _link_context(request: HttpRequest, entry: Entry) -> dict[str, object]:
    link = ShareLink.objects.filter(entry=entry, mode=EXPLORE).live().order_by("id").last()
    if link is None:
        return {}
    url = link_url(request, link)
    return {"link": link, "url": url, "qr": qr_data_uri(url), "warning": loopback_warning(url)}
